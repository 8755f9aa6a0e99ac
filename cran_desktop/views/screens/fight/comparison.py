"""The odds of an attack or spell for every option of one choice, side by side."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache, partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from cran_desktop.rules.core.formatting import percent
from cran_desktop.viewmodels.fight import option_odds
from cran_desktop.viewmodels.fight.option_odds import OptionOdds
from cran_desktop.viewmodels.fight.turn import Turn
from cran_desktop.views.kit import (
    RIGHT,
    STRETCH,
    Chips,
    Legend,
    OddsBar,
    Popover,
    button,
    clear,
    column,
    label,
    scrolled,
    set_tip,
)
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.shared.prompts.keys import show_keyed
from cran_desktop.views.shared.prompts.odds import MARKS, bar_parts

MOST_IN_SIGHT = 12
_HIT_BACK = "Hit back"
Cell = tuple[Fraction, str]  # How good it is for whoever is acting, and its text.


def _columns(rows: list[OptionOdds]) -> dict[str, list[Cell]]:
    """Only those that tell something."""
    nothing = (Fraction(0), "–")
    found = {
        "Damage": [
            (one.odds.expected_damage, one.odds.average_damage)
            if one.odds and one.odds.expected_damage
            else nothing
            for one in rows
        ]
    }
    for mark, verb in MARKS.items():
        chances = (one.odds.marks.get(mark) if one.odds else None for one in rows)
        found[verb.capitalize()] = [(chance, percent(chance)) if chance else nothing for chance in chances]
    found[_HIT_BACK] = [
        nothing if one.hit_back is None else (-one.hit_back, percent(one.hit_back)) for one in rows
    ]
    found["Turns"] = [(Fraction(1 - one.turns), str(one.turns)) for one in rows]
    return {title: cells for title, cells in found.items() if any(worth for worth, _ in cells)}


class Comparison(Popover):
    def __init__(self, anchor: QWidget, turn: Turn, intend: Callable[[dict[str, str]], object]) -> None:
        super().__init__(anchor, "The odds, against the best defence")
        self._turn = turn
        self._intend = intend
        rows_of = cache(partial(option_odds.compared, turn))
        fields = [one for one in option_odds.fields(turn) if one != "manoeuvre" or len(rows_of(one)) > 1] or [
            "manoeuvre"
        ]
        self._chips = Chips("Compare")
        self._legend = Legend()
        self._chips.set_options([(field, option_odds.FIELDS[field]) for field in fields])
        self._chips.chosen.connect(lambda field: self._show(field, rows_of(field)))
        self._grid = QGridLayout()
        self._grid.setVerticalSpacing(4)
        self._grid.setHorizontalSpacing(scaled(12))
        self._grid.setColumnMinimumWidth(1, scaled(280))
        self._grid.setColumnStretch(1, 1)
        self._list = scrolled(column(self._grid, STRETCH))
        self._list.setFixedWidth(scaled(760))
        self.body.addLayout(column(self._chips, self._list, self._legend))
        # An archer has one manoeuvre to shoot with, so it opens on the first real choice.
        for field in fields:
            rows = rows_of(field)
            if sum(one.odds is not None for one in rows) > 1 or field == fields[-1]:
                self._show(field, rows)
                break

    def _show(self, field: str, rows: list[OptionOdds]) -> None:
        clear(self._grid)
        self._chips.set_chosen(field)
        for line, prospect in enumerate(rows, 1):
            self._add_row(line, field, prospect)
        for at, (title, cells) in enumerate(_columns(rows).items(), 2):
            heading = label(title, "small")
            best = max(worth for worth, _ in cells)
            if title == _HIT_BACK:
                set_tip(heading, "The chance that a plain attack by the target then hits.")
            self._grid.addWidget(heading, 0, at, RIGHT)
            for line, (worth, text) in enumerate(cells, 1):
                cell = label(text, "strong" if worth == best else "muted")
                cell.setAccessibleName(f"{rows[line - 1].option.label}, {title}: {text}")
                self._grid.addWidget(cell, line, at, RIGHT)
        results = {name: chance for one in rows if one.odds for name, chance in one.odds.results.items()}
        self._legend.set_entries((name, colour) for name, _, colour in bar_parts(results))
        self._list.setFixedHeight(scaled(28) * (min(len(rows), MOST_IN_SIGHT) + 1))

    def _add_row(self, line: int, field: str, prospect: OptionOdds) -> None:
        option = prospect.option
        take = button("", partial(self._take, field, option.key), small=True)
        show_keyed(take, option.label, "")
        set_tip(take, option.detail or option.label)
        take.setCheckable(True)
        take.setChecked(option.key == getattr(self._turn.amended(), field))
        self._grid.addWidget(take, line, 0)
        if prospect.odds:
            bar = OddsBar(option.label)
            bar.set_parts(bar_parts(prospect.odds.results))
            self._grid.addWidget(bar, line, 1, Qt.AlignmentFlag.AlignVCenter)
        else:
            self._grid.addWidget(label("No attack", "small"), line, 1)

    def _take(self, field: str, key: str) -> None:
        self.close()
        self._intend({field: key})
