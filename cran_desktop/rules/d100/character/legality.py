"""What is not yet legal about a d100 character, in plain words."""

from cran_desktop.rules.core.formatting import counted
from cran_desktop.rules.d100.character import skills, stats
from cran_desktop.rules.d100.character.sheet import Character
from cran_desktop.rules.d100.entries import Skill
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.sheet import Problem

D10 = range(1, 11)


def points_left(campaign: Campaign, character: Character) -> int:
    return campaign.number("points") - sum(
        character.points.get(key, 0) for key in stats.characteristic_names(campaign)
    )


def problems(campaign: Campaign, character: Character) -> list[Problem]:
    found = [Problem(f"This campaign has no entry “{one}”.") for one in campaign.missing_entries(character)]
    if character.role != "party":
        return found
    if (
        character.scores is not None
        or character.attack is not None
        or character.defence is not None
        or character.armour
    ):
        found.append(Problem("Some numbers are set by the GM, not earned.", warning=True))
    if character.scores is not None:
        return found
    return [*found, *_of_characteristics(campaign, character), *_of_culture(campaign, character)]


def _of_characteristics(campaign: Campaign, character: Character) -> list[Problem]:
    found = []
    names = stats.characteristic_names(campaign)
    highest = campaign.number("highest")
    if unrolled := [name for key, name in names.items() if character.rolls.get(key) not in D10]:
        which = "each characteristic" if len(unrolled) == len(names) else ", ".join(unrolled)
        found.append(Problem(f"A d10 is still to be rolled for {which}."))
    for key, name in names.items():
        if (score := stats.as_created(campaign, character, key).value) > highest:
            found.append(Problem(f"{name} is {score}; the most is {highest}."))
        if character.points.get(key, 0) < 0:
            found.append(Problem(f"Points can be added to {name}, not taken from it."))
    left = points_left(campaign, character)
    if left < 0:
        found.append(
            Problem(f"Overspent by {counted(-left, 'point')}: there are {campaign.number('points')}.")
        )
    elif left and not character.finished:
        found.append(Problem(f"{counted(left, 'point')} still to spread.", warning=True))
    return found


def _of_culture(campaign: Campaign, character: Character) -> list[Problem]:
    found = [] if character.culture else [Problem("No culture is chosen.")]
    for taught, speciality in skills.culture_points(campaign, character):
        if not speciality and (skill := campaign.find(Skill, taught)) and skill.specialised:
            found.append(Problem(f"The culture teaches {skill.name}: say which.", warning=True))
    return found
