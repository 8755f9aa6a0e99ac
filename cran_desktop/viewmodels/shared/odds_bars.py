"""Exact odds as bars and words."""

from collections.abc import Iterable, Mapping
from fractions import Fraction

from cran_desktop.rules.analysis.odds import Odds
from cran_desktop.rules.core.formatting import percent
from cran_desktop.rules.interface.action import Mark

BarParts = tuple[tuple[str, Fraction, str], ...]  # Each with its name, its chance and the name of its colour.
LegendEntries = tuple[tuple[str, str], ...]

_COLOURS = {
    **{result: result for result in ("miss", "defended", "shield", "hit")},
    "failure": "miss",
    "resisted": "shield",
    "2 degrees": "shield",
    "3 degrees": "hit",
}
_WORST_FIRST = ("miss", "failure", "resisted", "defended", "shield")
MARKS: dict[Mark, str] = {
    "wounded": "wound",
    "stunned": "stun",
    "crippled": "cripple",
    "shattered": "shatter",
    "dropped": "drop",
    "affected": "effect",
}


def bar_parts(chances: Mapping[str, Fraction]) -> BarParts:
    """The parts of an odds bar, worst first, from the chance of each result or verdict."""
    worst = [name for name in _WORST_FIRST if name in chances]
    others = [name for name in chances if name not in _WORST_FIRST]
    return tuple((name, chances[name], _COLOURS.get(name, "defended")) for name in (*worst, *others))


def legend_for(all_odds: Iterable[Odds]) -> LegendEntries:
    """Each result that these odds have, with its colour."""
    results = {result: chance for odds in all_odds for result, chance in odds.results.items()}
    return tuple((name, colour) for name, _, colour in bar_parts(results))


def forecast(odds: Odds) -> str:
    """Such as "Damage ≈2.4 · stun 12% · drop 3%", or nothing for an action that can do no harm."""
    parts = [f"damage {odds.average_damage}"] if odds.expected_damage else []
    parts += [f"{verb} {percent(odds.marks[mark])}" for mark, verb in MARKS.items() if odds.marks.get(mark)]
    return " · ".join(parts).capitalize()
