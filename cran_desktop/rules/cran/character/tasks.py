"""Rolls of 3d6 at or under a target: tasks, and plain attribute rolls."""

from dataclasses import dataclass
from fractions import Fraction

from cran_desktop.rules.core.dice import THREE_D6
from cran_desktop.rules.core.engine import Action, Roll
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.explained import Sum
from cran_desktop.rules.core.formatting import plain
from cran_desktop.rules.cran.character import stats
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.cran.entries import ATTRIBUTE_NAMES, Approach, Task
from cran_desktop.rules.interface.action import Outcome
from cran_desktop.rules.interface.turn import Fighter
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.log import say

# The author's guideline: the lowest minimum level that each degree of training stands for.
TRAINING = {0: "no", 1: "basic", 3: "intermediate", 5: "advanced", 8: "exceptional"}
MASTERY = 11


def training_for(level: int) -> str:
    if level >= MASTERY:
        return "absolute mastery"
    return f"{TRAINING[max(lowest for lowest in TRAINING if lowest <= level)]} training"


def guideline(minimum: int) -> str:
    """What one minimum level stands for, and then where each degree of training begins."""
    degrees = [*(f"{level}\xa0{word}" for level, word in TRAINING.items() if level), f"{MASTERY}\xa0mastery"]
    return f"Level {minimum} is {training_for(minimum)}.\nGuideline: {', '.join(degrees)}."


@dataclass(frozen=True)
class RollResult:
    succeeded: bool
    margin: int
    detail: str


def check(key: str, who: Character, title: str, target: Sum, why: str = "") -> Action[RollResult]:
    """A roll where only success matters. `why` tells the table what has called for it."""
    needed = target.value

    def read(total: int) -> str:
        return "success" if total <= needed else "failure"

    answer = yield Roll(
        key, who.id, title, THREE_D6, f"{why} {needs(needed)}".lstrip(), read, ("failure", "success")
    )
    if isinstance(answer, str):
        return RollResult(answer == "success", 0, f"{key} roll: the GM rules a {answer}")
    return rolled(key, answer, needed)


def needs(target: int) -> str:
    return f"Succeeds on {plain(target)} or less."


def rolled(key: str, total: int, target: int) -> RollResult:
    return RollResult(
        total <= target,
        target - total,
        f"{key} roll {total} {'≤' if total <= target else '>'} {plain(target)}",
    )


@dataclass(frozen=True)
class Attempt:
    """A character's prospects with one approach. Below the minimum level there is no target."""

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
    level, skill = (
        character.skills.get(approach.skill, 0),
        campaign.name_of(approach.skill) or "a skill at level",
    )
    if level < approach.minimum:
        return Attempt(
            approach, None, f"needs {skill} {approach.minimum}" + (f", has {level}" if level else "")
        )
    key = "IQ" if nature == "mental" else "AG"
    target = (
        Sum.of(approach.difficulty, campaign.number(f"task_{approach.difficulty}"))
        .plus(key, stats.score(campaign, character, key) - 10)
        .plus(skill, level)
        .plus("minimum level", -approach.minimum)
        .plus_all(stats.bonuses(campaign, character, stat))
        .plus("GM", modifier)
    )
    return Attempt(approach, target)


def best_attempt(campaign: Campaign, character: Character, task: Task, modifier: int = 0) -> Attempt:
    """With the character's best skill for the task, or else the one that they are nearest to."""
    attempts = [
        attempt(campaign, character, one, task.nature, modifier) for one in task.approaches or [Approach()]
    ]

    def merit(one: Attempt) -> tuple[bool, int]:
        short = one.approach.minimum - character.skills.get(one.approach.skill, 0)
        return (True, one.target.value) if one.target else (False, -short)

    return max(attempts, key=merit)


def try_task(
    campaign: Campaign, character: Character, task: Task, modifier: int = 0
) -> Action[Outcome[Character]]:
    best = best_attempt(campaign, character, task, modifier)
    if best.target is None:
        raise Refusal(f"{character.name} cannot try “{task.name}”: it {best.obstacle}.")
    return (yield from _try(character, f"“{task.name}”", best.target))


def roll_attribute(
    campaign: Campaign, character: Character, key: str, modifier: int = 0
) -> Action[Outcome[Character]]:
    target = stats.attribute(campaign, character, key).plus("GM", modifier)
    return (yield from _try(character, ATTRIBUTE_NAMES[key], target))


def _try(character: Character, what: str, target: Sum) -> Action[Outcome[Character]]:
    result = yield from check("task", character, f"{character.name}: {what}", target)
    margin = abs(result.margin)
    by = f" by {margin}" if margin else ""
    text = f"{character.name} {'succeeds' if result.succeeded else 'fails'} at {what}{by}."
    detail = f"{result.detail.removeprefix('task ')} ({target})"
    line = say(text, character, detail=detail, tone="good" if result.succeeded else "plain")
    return Outcome(
        (Fighter(character),), (line,), "success" if result.succeeded else "failure", margin=margin
    )
