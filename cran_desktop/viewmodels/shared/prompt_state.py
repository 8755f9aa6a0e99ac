"""An action as far as it has been answered."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from random import Random
from typing import Any

from cran_desktop.rules.analysis.odds import Odds, odds_of
from cran_desktop.rules.core.engine import (
    Action,
    Answer,
    Choice,
    GivenAnswer,
    Progress,
    Roll,
    automatic_answer,
    run,
)
from cran_desktop.rules.core.errors import Refusal


@dataclass(frozen=True)
class PromptState:
    """An action, as the way to `start` it and the answers `given` so far."""

    start: Callable[[], Action[Any]]
    given: tuple[GivenAnswer, ...] = ()

    @cached_property
    def progress(self) -> Progress[Any]:
        return run(self.start(), self.given)

    def answered(self, index: int, answers: tuple[Answer | None, ...], random: Random) -> "PromptState":
        """The action with new answers from the prompt that has `index` others before it.

        None leaves one to the app.
        """
        asking = replace(self, given=self.progress.given[:index])
        for answer in answers:
            prompt = asking.progress.prompt
            if prompt is None:
                raise Refusal("Nothing is being asked.")
            chosen = automatic_answer(prompt, random) if answer is None else answer
            prompt.check(chosen)
            asking = asking.with_answer(len(asking.progress.asked), GivenAnswer(prompt.key, chosen))
        return asking

    def with_answer(self, index: int, given: GivenAnswer) -> "PromptState":
        """The action with this answer after its first `index`, and none after that."""
        return replace(self, given=(*self.progress.given[:index], given))

    @cached_property
    def assumed(self) -> "PromptState":
        """The action with an open choice taken at its best, so that the roll after it can be asked with it."""
        prompt = self.progress.prompt
        if not isinstance(prompt, Choice):
            return self
        return self.with_answer(len(self.progress.asked), GivenAnswer(prompt.key, prompt.best))

    @cached_property
    def odds(self) -> Odds:
        """The exact odds from here on. Only for an action that ends in an Outcome."""
        return odds_of(self.start, self.given)


def verdict_chances(roll: Roll) -> dict[str, Fraction]:
    """The chance of each verdict, by its key, from the worst to the best."""
    weights = roll.dice.weights
    ways = {verdict.key: 0 for verdict in roll.verdicts}
    for total, weight in weights.items():
        ways[roll.verdict(total).key] += weight
    all_ways = sum(weights.values())
    return {key: Fraction(count, all_ways) for key, count in ways.items()}
