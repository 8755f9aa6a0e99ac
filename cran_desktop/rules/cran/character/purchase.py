"""Buying skill levels with exp."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.formatting import plain
from cran_desktop.rules.core.messages import change
from cran_desktop.rules.cran.character import ledger, points
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.cran.entries import MAX_LEVEL
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.sheet import Stamp


def with_levels(character: Character, levels: Mapping[str, int]) -> Character:
    """The character with these skills at these levels. A skill at level 0 leaves the sheet."""
    skills = {skill: level for skill, level in {**character.skills, **levels}.items() if level}
    style = character.style if character.style in skills else ""
    return replace(character, skills=skills, style=style)


@dataclass(frozen=True)
class Basket:
    """The new levels of one purchase. It changes only by `stepped`, so it never holds more than can be paid."""

    campaign: Campaign
    character: Character
    levels: Mapping[str, int] = field(default_factory=dict)

    def owned(self, skill: str) -> int:
        """The level that the character has, before this purchase."""
        return self.character.skills.get(skill, 0)

    def level(self, skill: str) -> int:
        """The level that the character would have after it."""
        return self.levels.get(skill, self.owned(skill))

    def cost_of(self, skill: str) -> int:
        """The exp that this purchase spends on one skill."""
        return points.raise_cost(self.campaign, self.owned(skill), self.level(skill))

    def next_price(self, skill: str) -> int:
        """The exp that one more level would add."""
        return points.raise_cost(self.campaign, self.level(skill), self.level(skill) + 1)

    @property
    def cost(self) -> int:
        return sum(map(self.cost_of, self.levels))

    @cached_property
    def left(self) -> int:
        """The exp that the character would have left."""
        return points.exp(self.campaign, self.character).left - self.cost

    def why_not_higher(self, skill: str) -> str:
        """Why a skill cannot go up a level, or nothing if it can."""
        if self.level(skill) >= MAX_LEVEL:
            return f"Level {MAX_LEVEL} is the highest that a sheet holds."
        if points.has_budgets(self.character) and self.next_price(skill) > self.left:
            return f"Level {self.level(skill) + 1} costs {self.next_price(skill):,} exp, with {plain(self.left)} left."
        return ""

    def why_not_lower(self, skill: str) -> str:
        """Why a skill cannot go down a level, or nothing if it can."""
        if not self.level(skill):
            return "Untrained is the lowest level."
        if points.is_fixed(self.character) and self.level(skill) <= self.owned(skill):
            return "Levels can be sold back only during creation."
        return ""

    def stepped(self, skill: str, step: int) -> "Basket":
        """The basket with a skill one level up or down. Raises Refusal with the reason why not."""
        obstacle = self.why_not_higher(skill) if step > 0 else self.why_not_lower(skill)
        if obstacle:
            raise Refusal(obstacle)
        levels = {**self.levels, skill: self.level(skill) + step}
        return replace(self, levels={one: level for one, level in levels.items() if level != self.owned(one)})

    def bought(self, stamp: Stamp) -> Character:
        """The character with the new levels. After creation, each goes in the history."""
        character = self.character
        if points.is_fixed(character):
            character = ledger.with_creation_history(self.campaign, character)
            for skill, level in self.levels.items():
                raised = change(self.campaign.named(skill, "A skill"), self.owned(skill), level)
                character = character.with_history(stamp, "purchase", raised, -self.cost_of(skill))
        return with_levels(character, self.levels)
