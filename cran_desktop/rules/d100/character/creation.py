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
    """Whether this is a party member who is still being made from dice and points."""
    return character.role == "party" and not character.finished and character.scores is None


def check_open(character: Character) -> None:
    """Raises Refusal once creation is over."""
    if character.role == "party" and character.finished:
        raise Refusal(f"{character.name} is finished: change this by a GM edit, or reopen creation.")


def unrolled(campaign: Campaign, character: Character) -> list[Characteristic]:
    """The characteristics whose d10 is still to be rolled."""
    return [key for key in stats.characteristic_names(campaign) if key not in character.rolls]


def with_die(character: Character, key: Characteristic, die: int) -> Character:
    """The character with the d10 of one characteristic as it fell.

    A finished character still gets a d10 for a tenth characteristic that is named later.
    """
    if key in character.rolls:
        check_open(character)
    if die not in legality.D10:
        raise Refusal(f"A d10 gives 1 to 10, not {die}.")
    return replace(character, rolls={**character.rolls, key: die})


def with_die_rolled(character: Character, key: Characteristic, random: Random) -> Character:
    return with_die(character, key, _D10.roll(random))


def with_dice_rolled(campaign: Campaign, character: Character, random: Random) -> Character:
    """The character with the missing d10s rolled by the app; with none missing, all of them again."""
    for key in unrolled(campaign, character) or list(stats.characteristic_names(campaign)):
        character = with_die_rolled(character, key, random)
    return character


def why_not_points(campaign: Campaign, character: Character, key: Characteristic, points: int) -> str:
    """Why a characteristic cannot have that many of the player's points, or nothing if it can.

    Taking points back is always allowed, so that a sheet which a house rule made illegal can be mended.
    """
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
    """The character with that many points in one characteristic. Raises Refusal with the reason why not."""
    check_open(character)
    if why_not := why_not_points(campaign, character, key, points):
        raise Refusal(why_not)
    spread = {**character.points, key: points}
    return replace(character, points={one: spent for one, spent in spread.items() if spent})


def with_rest_spread(campaign: Campaign, character: Character) -> Character:
    """Deals the points that are left, one at a time, to whichever characteristic has had fewest."""
    for _ in range(legality.points_left(campaign, character)):
        raised = {key: character.points.get(key, 0) + 1 for key in stats.characteristic_names(campaign)}
        able = [key for key in raised if not why_not_points(campaign, character, key, raised[key])]
        if able:
            key = min(able, key=lambda one: raised[one])
            character = with_points(campaign, character, key, raised[key])
    return character


def with_culture(campaign: Campaign, character: Character, culture_id: str) -> Character:
    """The character in another culture.

    The native language follows the culture, unless the player chose another.
    """
    check_open(character)
    culture = campaign.get(Culture, culture_id)
    before = campaign.find(Culture, character.culture)
    language = character.language
    if not language or (before and language == before.language):
        language = culture.language
    return replace(character, culture=culture.id, language=language)


def with_language(character: Character, language: str) -> Character:
    check_open(character)
    return replace(character, language=" ".join(language.split()))


def open_grants(campaign: Campaign, character: Character) -> list[Grant]:
    """Those of the culture's skills whose speciality is the player's to choose."""
    culture = campaign.find(Culture, character.culture)
    if culture is None:
        return []
    found = []
    for grant in culture.grants:
        skill = campaign.find(Skill, grant.skill)
        if skill and skill.specialised and not grant.speciality:
            found.append(grant)
    return found


def with_culture_speciality(character: Character, skill: str, speciality: str) -> Character:
    """The character with their choice of speciality for one of the culture's skills."""
    check_open(character)
    chosen = Grant(skill=skill, speciality=" ".join(speciality.split()))
    return replace(
        character, culture_specialities={**character.culture_specialities, skill: chosen.speciality}
    )


def with_terms(character: Character, terms: tuple[CareerTerm, ...]) -> Character:
    check_open(character)
    return replace(character, terms=terms)


def finish(campaign: Campaign, character: Character, stamp: Stamp) -> Character:
    """Ends creation, or raises Refusal if the character is not legal. Points not spread are lost."""
    check_open(character)
    faults = [one.text for one in legality.problems(campaign, character) if not one.warning]
    if faults:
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
    """Opens creation again, and notes that in the history."""
    what = message("d100.history.reopened", "Creation reopened")
    return replace(character, finished=False).with_history(stamp, "edit", what)
