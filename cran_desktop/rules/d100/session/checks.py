"""A roll on a skill or characteristic outside a fight."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction

from cran_desktop.rules.core.dice import D100
from cran_desktop.rules.core.engine import Action
from cran_desktop.rules.core.explained import Sum
from cran_desktop.rules.core.formatting import counted
from cran_desktop.rules.d100 import percentile
from cran_desktop.rules.d100.character import skills
from cran_desktop.rules.d100.character.ratings import Ability, as_rolled, name_of
from cran_desktop.rules.d100.character.sheet import Character
from cran_desktop.rules.interface.action import Outcome
from cran_desktop.rules.interface.turn import Fighter
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.log import say

# Circumstances are normal only with all four.
NEEDS = ("references", "equipment", "materials", "time")


@dataclass(frozen=True, kw_only=True)
class Circumstances:
    at_hand: frozenset[str] = frozenset()
    modifier: int = 0

    @property
    def lacking(self) -> list[str]:
        return [need for need in NEEDS if need not in self.at_hand]

    def applied_to(self, campaign: Campaign, target: Sum) -> Sum:
        bonus = 0 if self.lacking else campaign.number("normal_circumstances")
        return target.plus("normal circumstances", bonus).plus("modifier", self.modifier)


@dataclass(frozen=True)
class Check:
    """`resistance` is the opposing rating, where there is one."""

    character: Character
    ability: Ability
    circumstances: Circumstances
    resistance: int | None = None


def target_of(campaign: Campaign, attempt: Check) -> Sum:
    target = attempt.circumstances.applied_to(
        campaign, as_rolled(campaign, attempt.character, attempt.ability)
    )
    return target if attempt.resistance is None else percentile.resisted(target, "rating", attempt.resistance)


def degree_odds(campaign: Campaign, target: int) -> dict[int, Fraction]:
    """The chance of each number of degrees that can come up, from fewest; 0 is a failure."""
    ways = Counter(percentile.degrees(campaign, target, roll) for roll in D100.totals)
    return {count: Fraction(ways[count], len(D100.totals)) for count in sorted(ways)}


def having_tried(character: Character, ability: Ability) -> Character:
    return skills.having_used(character, ability) if isinstance(ability, tuple) else character


def resolve(campaign: Campaign, attempt: Check) -> Action[Outcome[Character]]:
    character = attempt.character
    name = name_of(campaign, attempt.ability)
    check = yield from percentile.check(campaign, "check", character.id, name, target_of(campaign, attempt))
    told = (
        f"succeeds at {name} with {counted(check.degrees, 'degree')}" if check.degrees else f"fails at {name}"
    )
    line = say(
        f"{character.name} {told}.", character, detail=check.detail, tone="good" if check.degrees else "plain"
    )
    tried = Fighter(having_tried(character, attempt.ability))
    return Outcome((tried,), (line,), "success" if check.degrees else "failure", degrees=check.degrees)
