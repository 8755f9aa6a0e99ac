"""Making a character: dice, points and culture. Only party members have a budget, and only until they are finished."""

from dataclasses import replace
from random import Random

from cran_desktop.rules.core.dice import parse_dice
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.formatting import counted
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.d100.character import legality, stats
from cran_desktop.rules.d100.character.sheet import CareerTerm, Character
from cran_desktop.rules.d100.entries import Characteristic, Culture, Grant, Skill
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.sheet import Stamp

_D10 = parse_dice("1d10")


def being_created(character: Character) -> bool:
    return character.role == "party" and not character.finished and character.scores is None


def check_open(character: Character) -> None:
    if character.role == "party" and character.finished:
        raise Refusal(f"{character.name} is finished: change this by a GM edit, or reopen creation.")


def unrolled(campaign: Campaign, character: Character) -> list[Characteristic]:
    return [key for key in stats.characteristic_names(campaign) if key not in character.rolls]


def with_die(character: Character, key: Characteristic, die: int) -> Character:
    """A finished character still gets a d10 for a tenth characteristic that is named later."""
    if key in character.rolls:
        check_open(character)
    if die not in legality.D10:
        raise Refusal(f"A d10 gives 1 to 10, not {die}.")
    return replace(character, rolls={**character.rolls, key: die})


def with_die_rolled(character: Character, key: Characteristic, random: Random) -> Character:
    return with_die(character, key, _D10.roll(random))


def with_dice_rolled(campaign: Campaign, character: Character, random: Random) -> Character:
    """Rolls those still missing; with none missing, all of them afresh."""
    for key in unrolled(campaign, character) or list(stats.characteristic_names(campaign)):
        character = with_die_rolled(character, key, random)
    return character


def why_not_points(campaign: Campaign, character: Character, key: Characteristic, points: int) -> str:
    """Taking points back is always allowed, so that a sheet which a house rule made illegal can be mended."""
    name = stats.characteristic_names(campaign)[key]
    more = points - character.points.get(key, 0)
    if points < 0:
        return f"Points can be added to {name}, not taken from it."
    if more <= 0 or character.role != "party":
        return ""
    left = legality.points_left(campaign, character)
    highest = campaign.number("highest")
    if more > left:
        budget = f"{max(0, left)} of {campaign.number('points')} left"
        return f"That overspends by {counted(more - left, 'point')}: {budget}."
    score = stats.as_created(campaign, character, key).value + more
    return f"{name} would be {score}; the most is {highest}." if score > highest else ""


def with_points(campaign: Campaign, character: Character, key: Characteristic, points: int) -> Character:
    check_open(character)
    if why_not := why_not_points(campaign, character, key, points):
        raise Refusal(why_not)
    return replace(character, points={k: n for k, n in {**character.points, key: points}.items() if n})


def with_rest_spread(campaign: Campaign, character: Character) -> Character:
    """Deals the points that are left, one at a time, to whichever characteristic has had fewest."""
    for _ in range(legality.points_left(campaign, character)):
        raised = {key: character.points.get(key, 0) + 1 for key in stats.characteristic_names(campaign)}
        if able := [key for key in raised if not why_not_points(campaign, character, key, raised[key])]:
            key = min(able, key=raised.__getitem__)
            character = with_points(campaign, character, key, raised[key])
    return character


def with_culture(campaign: Campaign, character: Character, culture_id: str) -> Character:
    """The native language follows the culture, unless the player chose another."""
    check_open(character)
    culture = campaign.get(Culture, culture_id)
    before = campaign.find(Culture, character.culture)
    usual = character.language in ("", before.language if before else "")
    return replace(character, culture=culture.id, language=culture.language if usual else character.language)


def with_language(character: Character, language: str) -> Character:
    check_open(character)
    return replace(character, language=" ".join(language.split()))


def open_grants(campaign: Campaign, character: Character) -> list[Grant]:
    """Those of the culture's skills whose speciality is the player's to choose."""
    culture = campaign.find(Culture, character.culture)
    return [
        grant
        for grant in (culture.grants if culture else ())
        if not grant.speciality and (skill := campaign.find(Skill, grant.skill)) and skill.specialised
    ]


def with_culture_speciality(character: Character, skill: str, speciality: str) -> Character:
    check_open(character)
    chosen = Grant(skill=skill, speciality=" ".join(speciality.split()))
    return replace(
        character, culture_specialities={**character.culture_specialities, skill: chosen.speciality}
    )


def with_terms(character: Character, terms: tuple[CareerTerm, ...]) -> Character:
    check_open(character)
    return replace(character, terms=terms)


def finish(campaign: Campaign, character: Character, stamp: Stamp) -> Character:
    """Points not spread are lost."""
    check_open(character)
    if faults := [one.text for one in legality.problems(campaign, character) if not one.warning]:
        raise Refusal(f"{character.name} cannot be finished yet. {' '.join(faults)}")
    careers = tuple(campaign.named(term.career, "a career") for term in character.terms)
    story = message(
        "d100.history.created",
        "Created at {age}: {culture}; {careers}",
        age=stats.age(campaign, character).value,
        culture=campaign.named(character.culture, "a culture"),
        careers=careers or message("d100.history.no_career", "no career"),
    )
    return replace(character, finished=True).with_history(stamp, "start", story)


def reopen(character: Character, stamp: Stamp) -> Character:
    told = message("d100.history.reopened", "Creation reopened")
    return replace(character, finished=False).with_history(stamp, "edit", told)
