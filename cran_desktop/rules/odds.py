"""Exact odds, by following an action down every branch of its rolls."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeVar

from cran_desktop.rules.prompts import Action, Choice, Given, run
from cran_desktop.rules.turn import Mark, Outcome

T = TypeVar("T")


def endings(start: Callable[[], Action[T]], given: Sequence[Given] = ()) -> Iterator[tuple[T, Fraction]]:
    """Every way that the action can end after the answers given. Open choices take their best option."""
    progress = run(start(), given)
    prompt = progress.prompt
    if prompt is None:
        assert progress.result is not None
        yield progress.result, Fraction(1)
        return
    branches = {prompt.best: Fraction(1)} if isinstance(prompt, Choice) else prompt.branches()
    for answer, chance in branches.items():
        for result, share in endings(start, (*progress.given, Given(prompt.key, answer))):
            yield result, chance * share


@dataclass(frozen=True)
class Odds:
    results: dict[str, Fraction]
    marks: dict[Mark, Fraction]
    expected_damage: Fraction


def odds_of(start: Callable[[], Action[Outcome[Any]]], given: Sequence[Given] = ()) -> Odds:
    results = defaultdict[str, Fraction](Fraction)
    marks = defaultdict[Mark, Fraction](Fraction)
    damage = Fraction(0)
    for outcome, chance in endings(start, given):
        results[outcome.result] += chance
        damage += chance * outcome.damage
        for mark in outcome.marks:
            marks[mark] += chance
    return Odds(dict(results), dict(marks), damage)
