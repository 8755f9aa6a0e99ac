"""A roll on a skill or characteristic outside a fight."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction

from cran_desktop.rules.core.dice import D100
from cran_desktop.rules.core.engine import Action
from cran_desktop.rules.core.explained import (
    Sum,
)
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.d100 import percentile
from cran_desktop.rules.d100.character import skills
from cran_desktop.rules.d100.character.ratings import Ability, as_rolled, named
from cran_desktop.rules.d100.character.sheet import Character
from cran_desktop.rules.interface.action import Outcome, Result
from cran_desktop.rules.interface.turn import Fighter
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.log import say

# Circumstances are normal only with all four.
NEEDS = ("references", "equipment", "materials", "time")

_NORMAL = message("d100.term.normal", "normal circumstances")
RATING = message("d100.term.rating", "rating")
_MODIFIER = message("d100.term.modifier", "modifier")


@dataclass(frozen=True, kw_only=True)
class Circumstances:
    """What helps or hinders a roll: which of the NEEDS are at hand, and the GM's modifier."""

    at_hand: frozenset[str] = frozenset()
    modifier: int = 0

    @property
    def lacking(self) -> list[str]:
        """The needs that are not at hand."""
        return [need for need in NEEDS if need not in self.at_hand]

    def applied_to(self, campaign: Campaign, target: Sum) -> Sum:
        """The target with the modifier, and the bonus for normal circumstances if nothing is lacking."""
        bonus = 0 if self.lacking else campaign.number("normal_circumstances")
        return target.plus(_NORMAL, bonus).plus(_MODIFIER, self.modifier)


@dataclass(frozen=True)
class Check:
    """One character's roll on a skill or characteristic.

    `resistance` is the opposing rating, where there is one.
    """

    character: Character
    ability: Ability
    circumstances: Circumstances
    resistance: int | None = None


def target_of(campaign: Campaign, check: Check) -> Sum:
    """The number to roll against: the rating, with wounds, circumstances and any resistance."""
    rating = as_rolled(campaign, check.character, check.ability)
    target = check.circumstances.applied_to(campaign, rating)
    if check.resistance is None:
        return target
    return percentile.resisted(target, RATING, check.resistance)


def degree_odds(campaign: Campaign, target: int) -> dict[int, Fraction]:
    """The chance of each number of degrees that can come up, from fewest; 0 is a failure."""
    ways = Counter(percentile.degrees(campaign, target, roll) for roll in D100.totals)
    return {count: Fraction(ways[count], len(D100.totals)) for count in sorted(ways)}


def with_use_noted(character: Character, ability: Ability) -> Character:
    """The character with a skill noted for the next award. A characteristic gains no experience."""
    return skills.with_use_noted(character, ability) if isinstance(ability, tuple) else character


def resolve(campaign: Campaign, check: Check) -> Action[Outcome[Character]]:
    """The roll, which also notes that the skill was used."""
    character = check.character
    what = named(campaign, check.ability)
    roll = yield from percentile.check(campaign, "check", character.id, what.name, target_of(campaign, check))
    if roll.degrees:
        sentence = message(
            "d100.check.succeeds",
            "{who} succeeds at {what} with {degrees:degree|degrees}.",
            public="{who} succeeds at {what}.",
            degrees=character.amount(roll.degrees),
        )
    else:
        sentence = message("d100.check.fails", "{who} fails at {what}.")
    line = say(
        sentence.filled(who=character.person, what=what),
        arithmetic=[roll.arithmetic],
        tone="good" if roll.degrees else "plain",
    )
    result = Result(character.id, "success" if roll.degrees else "failure", degrees=roll.degrees)
    return Outcome((Fighter(with_use_noted(character, check.ability)),), (line,), (result,))
