"""Exact odds, by following an action down every branch of its rolls."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from math import lcm
from typing import Any, NamedTuple, TypeVar

from cran_desktop.rules.core.engine import Action, Answer, Choice, GivenAnswer, resume, run
from cran_desktop.rules.interface.action import NO_VERDICT, Context, Mark, Outcome, Start
from cran_desktop.rules.interface.system import RuleSystem

T = TypeVar("T")


class _Branch(NamedTuple):
    """Answers that come about in so many `ways` `out_of` so many. `decided` is the total of a decisive roll."""

    answers: list[Answer]
    ways: int
    out_of: int
    decided: int | None = None


def _ways(
    start: Callable[[], Action[T]], given: Sequence[GivenAnswer], only: str = "", merged: bool = False
) -> Iterator[tuple[T, int, int]]:
    """Each ending, and in how many ways out of how many it comes about.

    With `only`, no other roll branches. With `merged`, the first ending after a total of a decisive roll stands for
    the others after that total, and ways that meet at a junction go on as one.
    """
    fitting = []
    if given:
        fitting = [answer for _, answer in run(start(), given, lambda _: None).asked]
    unexplored = [_Branch(fitting, 1, 1)]
    known: dict[int | None, T] = {}
    meeting: dict[Hashable, tuple[list[Answer], Fraction]] = {}
    met: set[Hashable] = {None}

    def meet(junction: Hashable, answers: list[Answer], ways: int, out_of: int) -> None:
        first, chance = meeting.get(junction, (answers, Fraction(0)))
        meeting[junction] = first, chance + Fraction(ways, out_of)

    while unexplored or meeting:
        if not unexplored:
            junction = next(iter(meeting))  # The oldest, since the later ones may yet be come to from it.
            answers, chance = meeting.pop(junction)
            met.add(junction)
            unexplored.append(_Branch(answers, chance.numerator, chance.denominator))
        answers, ways, out_of, decided = unexplored.pop()
        if decided in known:
            yield known[decided], ways, out_of
            continue
        action = start()
        try:
            prompt = resume(action, answers)
            while True:
                answer: Answer
                if isinstance(prompt, Choice):
                    answer = prompt.best
                elif merged and prompt.junction not in met:
                    meet(prompt.junction, answers, ways, out_of)
                    break
                elif only and prompt.key != only:
                    answer = prompt.dice.totals[0]
                else:
                    # A generator cannot be copied: one branch goes on from here and the others start again.
                    branches = prompt.distinct_totals()
                    out_of *= sum(weight for _, weight in branches)
                    if merged and prompt.leads_to:
                        for total, weight in branches:
                            meet(prompt.leads_to(total), [*answers, total], ways * weight, out_of)
                        break
                    merges = merged and prompt.decisive
                    for total, weight in reversed(branches[1:]):
                        later = _Branch([*answers, total], ways * weight, out_of, total if merges else None)
                        unexplored.append(later)
                    answer, weight = branches[0]
                    ways *= weight
                answers.append(answer)
                prompt = action.send(answer)
        except StopIteration as finished:
            if decided is not None:
                known[decided] = finished.value
            yield finished.value, ways, out_of


def endings(start: Callable[[], Action[T]]) -> Iterator[tuple[T, Fraction]]:
    """Every way that the action can end, low rolls first. Choices take their best option."""
    return ((result, Fraction(ways, out_of)) for result, ways, out_of in _ways(start, ()))


def attack_results(start: Start, given: Sequence[GivenAnswer]) -> dict[str, Fraction]:
    """An attack's `Odds.results` for far less work: the attack roll alone decides them."""
    results: dict[str, Fraction] = {}
    for outcome, ways, out_of in _ways(start, given, only="attack"):
        verdict = outcome.result.verdict
        results[verdict] = results.get(verdict, 0) + Fraction(ways, out_of)
    return results


@dataclass(frozen=True)
class Odds:
    """The chance of each verdict and each mark for one target, and the damage to expect."""

    results: dict[str, Fraction]
    marks: dict[Mark, Fraction]
    expected_damage: Fraction

    @property
    def average_damage(self) -> str:
        """The expected damage for display, such as "≈2.4"."""
        damage = float(self.expected_damage)
        if damage >= 0.05:
            return f"≈{damage:.1f}"
        return "<0.1" if damage else "0"


def odds_of(start: Start, given: Sequence[GivenAnswer] = ()) -> Odds:
    """The odds for an action's first target, from the answers already given."""
    return _summed(list(_ways(start, given, merged=True)))


def _summed(found: Sequence[tuple[Outcome[Any], int, int]]) -> Odds:
    # Whole numbers over one denominator add up far faster than fractions do.
    common = lcm(*(out_of for _, _, out_of in found))
    results = Counter[str]()
    marks = Counter[Mark]()
    damage = 0
    for outcome, ways, out_of in found:
        share = ways * (common // out_of)
        result = outcome.result
        results[result.verdict] += share
        damage += share * result.damage
        for mark in result.marks:
            marks[mark] += share
    return Odds(
        {result: Fraction(share, common) for result, share in results.items()},
        {mark: Fraction(share, common) for mark, share in marks.items()},
        Fraction(damage, common),
    )


def odds_for_each(system: RuleSystem[Any], context: Context[Any]) -> dict[str, Odds]:
    """The odds for each of an action's targets, by id.

    Each is worked out as if they were alone. Together, their rolls would multiply each other's branches.
    """
    return {one.fighter.sheet.id: odds_alone(system, context.narrowed_to(one)) for one in context.targets}


def odds_alone(system: RuleSystem[Any], context: Context[Any]) -> Odds:
    """The odds for the one target of a narrowed context. An area that comes down clear of them is a miss."""
    return next(filter(None, odds_alone_in_steps(system, context)))


def odds_alone_in_steps(system: RuleSystem[Any], context: Context[Any]) -> Iterator[Odds | None]:
    """`odds_alone` for a caller that must not be held up: None after each way of ending, and last the odds."""
    found = []
    for way in _ways(partial(system.act, context), (), merged=True):
        found.append(way)
        yield None
    odds = _summed(found)
    results = dict(odds.results)
    if NO_VERDICT in results and context.targets:
        results["miss"] = results.get("miss", 0) + results.pop(NO_VERDICT)
    yield replace(odds, results=results)
