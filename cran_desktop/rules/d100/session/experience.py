"""What time does: hours of use raise skills, with no dice, and years age people."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.messages import Message, change, message
from cran_desktop.rules.d100.character import careers, skills, stats
from cran_desktop.rules.d100.character.sheet import DAYS_A_YEAR, Activity, Character
from cran_desktop.rules.d100.character.skills import SkillKey
from cran_desktop.rules.d100.combat import healing
from cran_desktop.rules.interface.action import Outcome
from cran_desktop.rules.interface.turn import Fighter
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.log import say
from cran_desktop.rules.model.sheet import Stamp

ACTIVITIES: dict[Activity, str] = {"work": "work", "tuition": "tuition", "danger": "dangerous use"}
_SPENT: dict[Activity, Message] = {
    "work": message("d100.experience.work", "{hours:hour|hours} of work"),
    "tuition": message("d100.experience.tuition", "{hours:hour|hours} of tuition"),
    "danger": message("d100.experience.danger", "{hours:hour|hours} of dangerous use"),
}


@dataclass(frozen=True)
class Gain:
    """What some hours bring one skill: its new points, and the hours carried towards the next."""

    points: int
    carried: int


def time_spent(activity: Activity, hours: int) -> Message:
    """So many hours of an activity, as in "100 hours of work"."""
    return _SPENT[activity].filled(hours=hours)


def hours_for_a_point(campaign: Campaign, activity: Activity) -> int:
    return campaign.number(f"hours_{activity}")


def last_award(character: Character) -> tuple[Activity, int] | None:
    """The activity and the hours of the character's latest award. Format 1 kept them only as words."""
    activities = {spent.key: activity for activity, spent in _SPENT.items()}
    for line in reversed(character.history):
        spent = line.message.arguments.get("time") if line.kind == "award" and line.message else None
        if isinstance(spent, Message) and spent.key in activities:
            hours = spent.arguments.get("hours")
            if isinstance(hours, int) and hours > 0:
                return activities[spent.key], hours
    return None


def used(character: Character) -> list[SkillKey]:
    """The skills rolled since they last gained hours."""
    return [one.key for one in character.practice if one.used]


def with_use_forgotten(character: Character) -> Character:
    """The character with no skill noted as used."""
    return replace(character, practice=tuple(replace(one, used=False) for one in character.practice))


def gain(campaign: Campaign, character: Character, key: SkillKey, activity: Activity, hours: int) -> Gain:
    """What so many more hours would bring one skill. Each skill carries its own remainder for each activity."""
    carried = character.practice_of(*key).hours.get(activity, 0)
    points, remainder = divmod(carried + hours, hours_for_a_point(campaign, activity))
    return Gain(points, remainder)


def award(
    campaign: Campaign,
    character: Character,
    keys: Sequence[SkillKey],
    activity: Activity,
    hours: int,
    stamp: Stamp,
) -> Outcome[Character]:
    """Gives hours of one activity to some skills, and writes it in the history.

    Every one of the skills gets all the hours.
    """
    if hours < 1:
        raise Refusal("Enter at least one hour.")
    if not keys:
        raise Refusal(f"Choose the skills that {character.name} spent the time on.")
    gains = {key: gain(campaign, character, key, activity, hours) for key in keys}
    for key, gained in gains.items():
        practice = character.practice_of(*key)
        remainders = {**practice.hours, activity: gained.carried}
        carried = {one: left for one, left in remainders.items() if left}
        points = practice.points + gained.points
        character = character.with_practice(replace(practice, points=points, hours=carried, used=False))

    spent = time_spent(activity, hours)
    raised = tuple(
        message(
            "d100.experience.gain",
            "{skill} {points:signed}",
            skill=skills.named(campaign, key),
            points=character.amount(one.points),
        )
        for key, one in gains.items()
    )
    carried_over = tuple(
        message(
            "d100.experience.carried",
            "{skill} carries {hours} h",
            skill=skills.named(campaign, key),
            hours=one.carried,
        )
        for key, one in gains.items()
        if one.carried
    )
    history = message("d100.history.experience", "{time}: {gains}", time=spent, gains=raised)
    character = character.with_history(
        stamp, "award", history, sum(one.points for one in gains.values()), "points"
    )
    sentence = message(
        "d100.experience", "{who} has {time}: {gains}.", who=character.person, time=spent, gains=raised
    )
    return Outcome((Fighter(character),), (say(sentence, arithmetic=[carried_over], tone="good"),))


def older(campaign: Campaign, character: Character, years: int) -> Character:
    """The character so many years later.

    Wounds heal first, as they would, so that aging alone never knocks anyone out. The dead stay as they are.
    """
    if character.is_object or stats.state(campaign, character) == "dead":
        return character
    rested = healing.rest(campaign, character, years * DAYS_A_YEAR).fighters[0].sheet
    return replace(rested, years_since=character.years_since + years)


def pass_years(campaign: Campaign, character: Character, years: int, stamp: Stamp) -> Outcome[Character]:
    """Ages a character, and writes it in the history with what it cost them."""
    if years < 1:
        raise Refusal("Enter at least one year.")
    aged = older(campaign, character, years)
    if aged is character:
        return Outcome((Fighter(character),))
    return _told_of_aging(campaign, character, aged, stamp)


def pass_days(campaign: Campaign, character: Character, days: int, stamp: Stamp) -> Outcome[Character]:
    """Ages a character by some days, which add up to years. Only a whole year is written in the history.

    Aging alone never knocks anyone out.
    """
    state = stats.state(campaign, character)
    if character.is_object or state == "dead":
        return Outcome((Fighter(character),))
    years, days = divmod(character.days_since + days, DAYS_A_YEAR)
    aged = replace(character, years_since=character.years_since + years, days_since=days)
    if stats.state(campaign, aged) != state:
        aged = healing.set_state(campaign, aged, state)
    return _told_of_aging(campaign, character, aged, stamp) if years else Outcome((Fighter(aged),))


def _told_of_aging(
    campaign: Campaign, character: Character, aged: Character, stamp: Stamp
) -> Outcome[Character]:
    years = aged.years_since - character.years_since
    age = stats.age(campaign, aged).value
    losses = tuple(
        change(one.name, one.before, one.after) for one in careers.losses(campaign, character, aged)
    )
    if losses:
        history = message(
            "d100.history.aged_with_losses",
            "{years:year|years} older, at {age}: {losses}",
            years=years,
            age=age,
            losses=losses,
        )
    else:
        history = message("d100.history.aged", "{years:year|years} older, at {age}", years=years, age=age)
    sentence = message(
        "d100.aged",
        "{who} is {years:year|years} older, at {age}.",
        who=aged.person,
        years=years,
        age=aged.amount(age),
    )
    aged = aged.with_history(stamp, "edit", history)
    return Outcome((Fighter(aged),), (say(sentence, arithmetic=[losses]),))
