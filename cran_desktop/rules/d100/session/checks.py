"""A roll on a skill or characteristic outside a fight."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction

from cran_desktop.rules.core.dice import D100
from cran_desktop.rules.core.engine import Action
from cran_desktop.rules.core.explained import Sum, counted
from cran_desktop.rules.d100 import percentile
from cran_desktop.rules.d100.character import skills, stats
from cran_desktop.rules.d100.character.sheet import Character
from cran_desktop.rules.d100.character.skills import SkillKey
from cran_desktop.rules.d100.entries import Characteristic
from cran_desktop.rules.interface.turn import Fighter, Outcome
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.log import say

# What is rolled against.
Ability = SkillKey | Characteristic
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


def name_of(campaign: Campaign, ability: Ability) -> str:
    if isinstance(ability, tuple):
        return skills.title(campaign, ability)
    return stats.in_play(campaign).get(ability, ability)


def rating(campaign: Campaign, character: Character, ability: Ability) -> Sum:
    if isinstance(ability, tuple):
        return skills.rating(campaign, character, ability)
    return stats.characteristic(campaign, character, ability)


def as_rolled(campaign: Campaign, character: Character, ability: Ability) -> Sum:
    """The rating with wounds and conditions."""
    whole = Sum.of(name_of(campaign, ability), rating(campaign, character, ability).value)
    return stats.hindered(campaign, character, whole)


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
    character, name = attempt.character, name_of(campaign, attempt.ability)
    check = yield from percentile.check(campaign, "check", character.id, name, target_of(campaign, attempt))
    told = (
        f"succeeds at {name} with {counted(check.degrees, 'degree')}" if check.degrees else f"fails at {name}"
    )
    line = say(
        f"{character.name} {told}.", character, detail=check.detail, tone="good" if check.degrees else "plain"
    )
    tried = Fighter(having_tried(character, attempt.ability))
    return Outcome((tried,), (line,), "success" if check.degrees else "failure", degrees=check.degrees)
