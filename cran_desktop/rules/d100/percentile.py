"""The d100 roll: success, and its degrees."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from cran_desktop.rules.core.caching import cached_by_identity
from cran_desktop.rules.core.dice import D100
from cran_desktop.rules.core.engine import FAILURE, Action, Roll, Verdict, ruled
from cran_desktop.rules.core.explained import Sum
from cran_desktop.rules.core.formatting import counted
from cran_desktop.rules.core.messages import Message, Text, message
from cran_desktop.rules.d100.character.stats import AVERAGE
from cran_desktop.rules.model.campaign import Campaign


def resisted(target: Sum, by: Text, opposing: int) -> Sum:
    """A target that is resisted: + 50 − the opposing rating."""
    return target.plus(
        message("d100.term.resisted", "resisted by {by} {rating}:", by=by, rating=opposing),
        AVERAGE - opposing,
    )


def highest_success(campaign: Campaign, target: int) -> int:
    """The highest roll that succeeds: the target itself, or one less where equal rolls fail."""
    return target if campaign.text("equal_roll") == "succeeds" else target - 1


def degrees(campaign: Campaign, target: int, roll: int) -> int:
    """The degrees of a roll: 0 for a failure, and else 1, with 1 more for each full step under the target."""
    if roll > highest_success(campaign, target):
        return 0
    return 1 + (target - roll) // campaign.number("degree_step")


def chance(campaign: Campaign, target: int) -> Fraction:
    """The chance of any success."""
    return Fraction(min(100, max(0, highest_success(campaign, target))), 100)


@lru_cache(maxsize=256)
def verdict(count: int) -> Verdict:
    """The verdict of so many degrees."""
    if not count:
        return FAILURE
    return Verdict(
        counted(count, "degree"), message("d100.verdict.degrees", "{degrees:degree|degrees}", degrees=count)
    )


@dataclass(frozen=True)
class RollResult:
    """How a d100 roll came out: its degrees, which are 0 for a failure."""

    degrees: int
    arithmetic: Message


@lru_cache(maxsize=256)
def _prompt(campaign: Campaign, key: str, who: str, title: str, needed: int) -> Roll:
    """The prompt for a roll against that target."""
    highest = highest_success(campaign, needed)
    if highest < 1:
        hint = "Impossible: even 01 fails."
    elif highest >= 100:
        hint = "Certain; the roll gives the degrees."
    else:
        hint = f"Succeeds on {highest} or less."

    def read(total: int) -> Verdict:
        return verdict(degrees(campaign, needed, total))

    # The GM may rule up to three degrees, even where the dice could not give them.
    most = max(3, degrees(campaign, needed, 1))
    verdicts = tuple(verdict(count) for count in range(most + 1))
    return Roll(key, who, title, D100, hint, read, verdicts)


def check(campaign: Campaign, key: str, who: str, title: str, target: Sum) -> Action[RollResult]:
    """A roll of 1 to 100 against a target. `who` is the id of the character who rolls."""
    roll = _prompt(campaign, key, who, title, target.value)
    answer = yield roll
    if isinstance(answer, str):
        ruling = roll.verdict(answer)
        return RollResult(roll.verdicts.index(ruling), ruled(ruling))
    return _result(campaign, target, answer)


@cached_by_identity
def _result(campaign: Campaign, target: Sum, total: int) -> RollResult:
    needed = target.value
    count = degrees(campaign, needed, total)
    rolled = message(
        "d100.roll",
        "rolled {roll:percentile} against {target}: {verdict}{terms}",
        roll=total,
        target=needed,
        verdict=verdict(count).name,
        terms=target.aside(),
    )
    return RollResult(count, rolled)
