"""Rolls of 3d6 at or under a target: tasks, and plain attribute rolls."""

from dataclasses import dataclass
from fractions import Fraction

from cran_desktop.rules.core.dice import THREE_D6
from cran_desktop.rules.core.engine import FAILURE, SUCCESS, Action, Roll, Verdict
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.explained import (
    GM,
    Sum,
)
from cran_desktop.rules.core.formatting import plain
from cran_desktop.rules.core.messages import Message, Text, message
from cran_desktop.rules.cran.character import stats
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.cran.entries import ATTRIBUTE_NAMES, Approach, Task
from cran_desktop.rules.interface.action import Outcome, Result
from cran_desktop.rules.interface.turn import Fighter
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.log import say

# The author's guideline: the lowest minimum level that each degree of training stands for.
TRAINING = {0: "no", 1: "basic", 3: "intermediate", 5: "advanced", 8: "exceptional"}
MASTERY = 11


def training_for(level: int) -> str:
    """What a level stands for in the author's guideline, such as "basic training"."""
    if level >= MASTERY:
        return "absolute mastery"
    return f"{TRAINING[max(lowest for lowest in TRAINING if lowest <= level)]} training"


def guideline(minimum: int) -> str:
    """What one minimum level stands for, and then where each degree of training begins."""
    degrees = [*(f"{level}\xa0{word}" for level, word in TRAINING.items() if level), f"{MASTERY}\xa0mastery"]
    return f"Level {minimum} is {training_for(minimum)}.\nGuideline: {', '.join(degrees)}."


# What each kind of roll is called in the log's arithmetic, by the key of its prompt.
_ROLL = message("cran.roll.task", "roll")
_ROLL_NAMES = {
    "task": _ROLL,
    "health": message("cran.roll.health", "health roll"),
    "willpower": message("cran.roll.willpower", "willpower roll"),
    "casting": message("cran.roll.casting", "casting roll"),
    "resistance": _ROLL,
}
_DIFFICULTIES = {
    "easy": message("cran.term.easy", "easy"),
    "average": message("cran.term.average", "average"),
    "hard": message("cran.term.hard", "hard"),
}
_MINIMUM_LEVEL = message("cran.term.minimum_level", "minimum level")


@dataclass(frozen=True)
class RollResult:
    """How a roll at or under a target came out. `margin` is the target less the roll."""

    succeeded: bool
    margin: int
    arithmetic: Message

    def with_terms(self, target: Sum) -> Message:
        """The arithmetic, followed by the terms of the target."""
        return message("cran.roll.with_terms", "{roll}{terms}", roll=self.arithmetic, terms=target.aside())


def check(
    key: str, who: Character, title: str, target: Sum, why: str = "", margin_counts: bool = False
) -> Action[RollResult]:
    """A roll of 3d6 at or under the target. `why` tells the table what has called for it."""
    needed = target.value

    def read(total: int) -> Verdict:
        return SUCCESS if total <= needed else FAILURE

    def margin(total: int) -> int | None:
        return needed - total if total <= needed else None

    hint = f"{why} Succeeds on {plain(needed)} or less.".lstrip()
    roll = Roll(
        key, who.id, title, THREE_D6, hint, read, (FAILURE, SUCCESS), margin=margin if margin_counts else None
    )
    answer = yield roll

    name = _ROLL_NAMES[key]
    verdict = roll.verdict(answer)
    if isinstance(answer, str):
        ruled = message(
            "cran.roll.ruled", "{roll}: the GM rules a {verdict}", roll=name, verdict=verdict.name
        )
        return RollResult(verdict is SUCCESS, 0, ruled)
    sign = "≤" if verdict is SUCCESS else ">"
    rolled = message(
        "cran.roll.rolled",
        "{roll} {total} {sign} {target}",
        roll=name,
        total=answer,
        sign=sign,
        target=needed,
    )
    return RollResult(verdict is SUCCESS, needed - answer, rolled)


@dataclass(frozen=True)
class Attempt:
    """What a character needs to roll with one approach. Below the minimum level there is an `obstacle` instead."""

    approach: Approach
    target: Sum | None
    obstacle: str = ""

    @property
    def chance(self) -> Fraction:
        return THREE_D6.chance_at_most(self.target.value) if self.target else Fraction(0)


def attempt(
    campaign: Campaign,
    character: Character,
    approach: Approach,
    nature: str,
    modifier: int = 0,
    stat: str = "tasks",
) -> Attempt:
    """The target for a task or a spell: its difficulty + IQ or AG − 10 + level − minimum level + any modifier.

    `stat` says whose bonuses count: those for "tasks" or for "spells".
    """
    level = character.skills.get(approach.skill, 0)
    skill = campaign.name_of(approach.skill) or "a skill at level"
    if level < approach.minimum:
        obstacle = f"needs {skill} {approach.minimum}"
        if level:
            obstacle += f", has {level}"
        return Attempt(approach, None, obstacle)

    key = "IQ" if nature == "mental" else "AG"
    target = (
        Sum.of(_DIFFICULTIES[approach.difficulty], campaign.number(f"task_{approach.difficulty}"))
        .plus(key, stats.score(campaign, character, key) - 10)
        .plus(skill, level)
        .plus(_MINIMUM_LEVEL, -approach.minimum)
        .plus_all(stats.bonuses(campaign, character, stat))
        .plus(GM, modifier)
    )
    return Attempt(approach, target)


def best_attempt(campaign: Campaign, character: Character, task: Task, modifier: int = 0) -> Attempt:
    """The attempt with the character's best skill for the task, or else with the one that they are nearest to."""
    approaches = task.approaches or (Approach(),)
    attempts = [attempt(campaign, character, one, task.nature, modifier) for one in approaches]

    def merit(one: Attempt) -> tuple[bool, int]:
        if one.target:
            return True, one.target.value
        levels_short = one.approach.minimum - character.skills.get(one.approach.skill, 0)
        return False, -levels_short

    return max(attempts, key=merit)


def try_task(
    campaign: Campaign, character: Character, task: Task, modifier: int = 0
) -> Action[Outcome[Character]]:
    """Rolls for a task. Raises Refusal if the character is below the minimum level in every skill for it."""
    best = best_attempt(campaign, character, task, modifier)
    if best.target is None:
        raise Refusal(f"{character.name} cannot try “{task.name}”: it {best.obstacle}.")
    name = message("cran.task.name", "“{task}”", task=task.named("a task"))
    return (yield from _roll_and_log(character, name, best.target))


def roll_attribute(
    campaign: Campaign, character: Character, key: str, modifier: int = 0
) -> Action[Outcome[Character]]:
    """Rolls 3d6 at or under an attribute."""
    target = stats.attribute(campaign, character, key).plus(GM, modifier)
    return (yield from _roll_and_log(character, ATTRIBUTE_NAMES[key], target))


def _roll_and_log(character: Character, what: Text, target: Sum) -> Action[Outcome[Character]]:
    roll = yield from check("task", character, f"{character.name}: {what}", target)
    margin = abs(roll.margin)
    sentence = _sentence(character, what, roll.succeeded, margin)
    line = say(sentence, arithmetic=[roll.with_terms(target)], tone="good" if roll.succeeded else "plain")
    result = Result(character.id, "success" if roll.succeeded else "failure", margin=margin)
    return Outcome((Fighter(character),), (line,), (result,))


def _sentence(character: Character, what: Text, succeeded: bool, margin: int) -> Message:
    who = character.person
    if succeeded and margin:
        return message(
            "cran.task.succeeds_by",
            "{who} succeeds at {what} by {margin}.",
            public="{who} succeeds at {what}.",
            who=who,
            what=what,
            margin=character.amount(margin),
        )
    if succeeded:
        return message("cran.task.succeeds", "{who} succeeds at {what}.", who=who, what=what)
    if margin:
        return message(
            "cran.task.fails_by",
            "{who} fails at {what} by {margin}.",
            public="{who} fails at {what}.",
            who=who,
            what=what,
            margin=character.amount(margin),
        )
    return message("cran.task.fails", "{who} fails at {what}.", who=who, what=what)
