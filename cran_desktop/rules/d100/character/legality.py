"""What is not yet legal about a d100 character, in plain words."""

from cran_desktop.rules.core.formatting import counted
from cran_desktop.rules.d100.character import skills, stats
from cran_desktop.rules.d100.character.sheet import Character
from cran_desktop.rules.d100.entries import Skill
from cran_desktop.rules.gear import prices
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.sheet import Problem

D10 = range(1, 11)


def points_left(campaign: Campaign, character: Character) -> int:
    """How many of the points for characteristics the player has yet to spread."""
    return campaign.number("points") - sum(
        character.points.get(key, 0) for key in stats.characteristic_names(campaign)
    )


def problems(campaign: Campaign, character: Character) -> list[Problem]:
    """All that is illegal or unusual about a sheet. A foe has no budgets to break."""
    found = [Problem(f"This campaign has no entry “{one}”.") for one in campaign.missing_entries(character)]
    found += prices.problems(campaign, character)
    if character.role != "party":
        return found
    overrides = (character.scores, character.attack, character.defence)
    if character.armour or any(one is not None for one in overrides):
        found.append(Problem("Some numbers are set by the GM, not earned.", warning=True))
    if character.scores is not None:
        return found
    return [*found, *_characteristic_problems(campaign, character), *_culture_problems(campaign, character)]


def _characteristic_problems(campaign: Campaign, character: Character) -> list[Problem]:
    found = []
    names = stats.characteristic_names(campaign)
    highest = campaign.number("highest")
    unrolled = [name for key, name in names.items() if character.rolls.get(key) not in D10]
    if unrolled:
        which = "each characteristic" if len(unrolled) == len(names) else ", ".join(unrolled)
        found.append(Problem(f"A d10 is still to be rolled for {which}."))
    for key, name in names.items():
        score = stats.as_created(campaign, character, key).value
        if score > highest:
            found.append(Problem(f"{name} is {score}; the most is {highest}."))
        if character.points.get(key, 0) < 0:
            found.append(Problem(f"Points can be added to {name}, not taken from it."))
    left = points_left(campaign, character)
    if left < 0:
        found.append(
            Problem(f"Overspent by {counted(-left, 'point')}: there are {campaign.number('points')}.")
        )
    elif left and not character.finished:
        found.append(Problem(f"{counted(left, 'point')} still to spread.", warning=True, is_caution=True))
    return found


def _culture_problems(campaign: Campaign, character: Character) -> list[Problem]:
    found = [] if character.culture else [Problem("No culture is chosen.")]
    for taught, speciality in skills.culture_points(campaign, character):
        skill = campaign.find(Skill, taught)
        if skill and skill.specialised and not speciality:
            found.append(Problem(f"The culture teaches {skill.name}: say which.", warning=True))
    return found
