"""The table that compares the odds of every option of one choice."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache, partial

from cran_desktop.rules.core.formatting import percent
from cran_desktop.viewmodels.fight import option_odds
from cran_desktop.viewmodels.fight.option_odds import OptionOdds
from cran_desktop.viewmodels.fight.turn import Turn
from cran_desktop.viewmodels.shared.odds_bars import MARKS, BarParts, LegendEntries, bar_parts, legend_for

_Figure = tuple[Fraction, str]  # How good it is for whoever is acting, and its text.
_NOTHING: _Figure = (Fraction(0), "–")


@dataclass(frozen=True)
class ComparedOption:
    """A row of the table. It has no `parts` if the option makes no attack."""

    key: str
    label: str
    tip: str
    chosen: bool
    parts: BarParts


@dataclass(frozen=True)
class ComparedColumn:
    """A column of the table: for each row its text, and whether no other is better."""

    title: str
    tip: str
    cells: tuple[tuple[str, bool], ...]


@dataclass(frozen=True)
class ComparisonState:
    """The table for one field of the command."""

    field: str
    options: tuple[ComparedOption, ...]
    columns: tuple[ComparedColumn, ...]
    legend: LegendEntries


class Comparison:
    """The tables for the turn as it is now. `fields` maps those that can be compared to their labels."""

    def __init__(self, turn: Turn) -> None:
        self._command = turn.amended()
        self._rows_of = cache(partial(option_odds.compared, turn))
        offered = [
            one for one in option_odds.fields(turn) if one != "manoeuvre" or len(self._rows_of(one)) > 1
        ]
        self.fields = {field: option_odds.FIELDS[field] for field in offered or ["manoeuvre"]}

    def first_field(self) -> str:
        """The first with a real choice. An archer, for one, has only one manoeuvre to shoot with."""
        for field in self.fields:
            if sum(row.odds is not None for row in self._rows_of(field)) > 1:
                return field
        return list(self.fields)[-1]

    def state(self, field: str) -> ComparisonState:
        rows = self._rows_of(field)
        options = tuple(
            ComparedOption(
                key=row.option.key,
                label=row.option.label,
                tip=row.option.detail or row.option.label,
                chosen=row.option.key == getattr(self._command, field),
                parts=bar_parts(row.odds.results) if row.odds else (),
            )
            for row in rows
        )
        return ComparisonState(
            field, options, _columns(rows), legend_for(row.odds for row in rows if row.odds)
        )


def _columns(rows: list[OptionOdds]) -> tuple[ComparedColumn, ...]:
    """The columns that tell something."""
    columns = [_column("Damage", [_damage(row) for row in rows])]
    for mark, verb in MARKS.items():
        chances = [row.odds.marks.get(mark) if row.odds else None for row in rows]
        columns.append(
            _column(verb.capitalize(), [(one, percent(one)) if one else _NOTHING for one in chances])
        )
    replies = [_NOTHING if row.hit_back is None else (-row.hit_back, percent(row.hit_back)) for row in rows]
    columns.append(_column("Hit back", replies, "The chance that a plain attack by the target then hits."))
    columns.append(_column("Turns", [(Fraction(1 - row.turns), str(row.turns)) for row in rows]))
    return tuple(column for column in columns if column)


def _damage(row: OptionOdds) -> _Figure:
    odds = row.odds
    return (odds.expected_damage, odds.average_damage) if odds and odds.expected_damage else _NOTHING


def _column(title: str, figures: list[_Figure], tip: str = "") -> ComparedColumn | None:
    if not any(worth for worth, _ in figures):
        return None
    best = max(worth for worth, _ in figures)
    return ComparedColumn(title, tip, tuple((text, worth == best) for worth, text in figures))
