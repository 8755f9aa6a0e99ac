"""What time does: hours of use raise skills, with no dice, and years age people."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.formatting import counted, signed
from cran_desktop.rules.d100.character import careers, skills, stats
from cran_desktop.rules.d100.character.sheet import Activity, Character
from cran_desktop.rules.d100.character.skills import SkillKey
from cran_desktop.rules.d100.combat import wounds
from cran_desktop.rules.interface.action import Outcome
from cran_desktop.rules.interface.turn import Fighter
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.log import say
from cran_desktop.rules.model.sheet import Stamp

ACTIVITIES: dict[Activity, str] = {"work": "work", "tuition": "tuition", "danger": "dangerous use"}
DAYS_A_YEAR = 365


@dataclass(frozen=True)
class Gain:
    points: int
    carried: int


def hours_for_a_point(campaign: Campaign, activity: Activity) -> int:
    return campaign.number(f"hours_{activity}")


def used(character: Character) -> list[SkillKey]:
    """The skills rolled since they last gained hours."""
    return [one.key for one in character.practice if one.used]


def with_use_forgotten(character: Character) -> Character:
    return replace(character, practice=tuple(replace(one, used=False) for one in character.practice))


def gain(campaign: Campaign, character: Character, key: SkillKey, activity: Activity, hours: int) -> Gain:
    """Each skill carries its own remainder for each activity."""
    carried = character.practice_of(*key).hours.get(activity, 0)
    return Gain(*divmod(carried + hours, hours_for_a_point(campaign, activity)))


def award(
    campaign: Campaign,
    character: Character,
    keys: Sequence[SkillKey],
    activity: Activity,
    hours: int,
    stamp: Stamp,
) -> Outcome[Character]:
    """Every one of the skills gets all the hours."""
    if hours < 1:
        raise Refusal("Enter at least one hour.")
    if not keys:
        raise Refusal(f"Choose the skills that {character.name} spent the time on.")
    gains = {key: gain(campaign, character, key, activity, hours) for key in keys}
    for key, gained in gains.items():
        practice = character.practice_of(*key)
        carried = {one: n for one, n in {**practice.hours, activity: gained.carried}.items() if n}
        points = practice.points + gained.points
        character = character.with_practice(replace(practice, points=points, hours=carried, used=False))
    spent = f"{counted(hours, 'hour')} of {ACTIVITIES[activity]}"
    raised = ", ".join(f"{skills.title(campaign, key)} {signed(one.points)}" for key, one in gains.items())
    detail = ", ".join(
        f"{skills.title(campaign, key)} carries {one.carried} h" for key, one in gains.items() if one.carried
    )
    total = sum(one.points for one in gains.values())
    character = character.with_history(stamp, "award", f"{spent}: {raised}", total, "points")
    line = say(f"{character.name} has {spent}: {raised}.", character, detail=detail, tone="good")
    return Outcome((Fighter(character),), (line,))


def older(campaign: Campaign, character: Character, years: int) -> Character:
    """Wounds heal first, as they would, so that aging alone never knocks anyone out. The dead stay as they are."""
    if character.is_object or stats.state(campaign, character) == "dead":
        return character
    rested = wounds.rest(campaign, character, years * DAYS_A_YEAR).fighters[0].sheet
    return replace(rested, years_since=character.years_since + years)


def pass_years(campaign: Campaign, character: Character, years: int, stamp: Stamp) -> Outcome[Character]:
    if years < 1:
        raise Refusal("Enter at least one year.")
    aged = older(campaign, character, years)
    if aged is character:
        return Outcome((Fighter(character),))
    passed = f"{counted(years, 'year')} older, at {stats.age(campaign, aged).value}"
    detail = ", ".join(
        f"{one.name} {one.before} → {one.after}" for one in careers.losses(campaign, character, aged)
    )
    aged = aged.with_history(stamp, "edit", f"{passed}: {detail}" if detail else passed)
    return Outcome((Fighter(aged),), (say(f"{aged.name} is {passed}.", aged, detail=detail),))
