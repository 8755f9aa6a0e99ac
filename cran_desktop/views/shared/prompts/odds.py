"""Exact odds as bars and words."""

from collections.abc import Mapping
from fractions import Fraction

from cran_desktop.rules.analysis.odds import Odds
from cran_desktop.rules.core.formatting import percent
from cran_desktop.rules.interface.action import Mark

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
}


def bar_parts(chances: Mapping[str, Fraction]) -> list[tuple[str, Fraction, str]]:
    """For an OddsBar, from the chance of each result or verdict."""
    names = sorted(
        chances, key=lambda name: _WORST_FIRST.index(name) if name in _WORST_FIRST else len(_WORST_FIRST)
    )
    return [(name, chances[name], _COLOURS.get(name, "defended")) for name in names]


def forecast(odds: Odds) -> str:
    """ "Damage ≈2.4 · stun 12% · drop 3%", or nothing for an action that can do no harm."""
    parts = [f"damage {odds.average_damage}"] if odds.expected_damage else []
    parts += [f"{verb} {percent(chance)}" for mark, verb in MARKS.items() if (chance := odds.marks.get(mark))]
    return " · ".join(parts).capitalize()
