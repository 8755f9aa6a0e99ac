"""The odds of an attack or spell for every option of one choice, side by side."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from cran_desktop.viewmodels.fight.comparison import ComparedOption, Comparison, ComparisonState
from cran_desktop.views.kit import (
    RIGHT,
    STRETCH,
    Chips,
    Legend,
    OddsBar,
    Pane,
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

MOST_IN_SIGHT = 12


class ComparisonPopover(Popover, Pane[ComparisonState]):
    """A Comparison's tables. `choose` is given the field and the key of the option that is clicked."""

    def __init__(self, anchor: QWidget, comparison: Comparison, choose: Callable[[str, str], object]) -> None:
        super().__init__(anchor, "The odds, against the best defence")
        self._choose = choose
        self._chips = Chips("Compare")
        self._chips.set_options(list(comparison.fields.items()))
        self._chips.chosen.connect(lambda field: self.show_state(comparison.state(field)))
        self._legend = Legend()
        self._grid = QGridLayout()
        self._grid.setVerticalSpacing(4)
        self._grid.setHorizontalSpacing(scaled(12))
        self._grid.setColumnMinimumWidth(1, scaled(280))
        self._grid.setColumnStretch(1, 1)
        self._list = scrolled(column(self._grid, STRETCH))
        self._list.setFixedWidth(scaled(760))
        self.body.addLayout(column(self._chips, self._list, self._legend))
        self.show_state(comparison.state(comparison.first_field()))

    def redraw(self, state: ComparisonState) -> None:
        clear(self._grid)
        self._chips.set_chosen(state.field)
        for line, option in enumerate(state.options, 1):
            self._add_row(line, state.field, option)
        for at, figures in enumerate(state.columns, 2):
            heading = label(figures.title, "small")
            set_tip(heading, figures.tip)
            self._grid.addWidget(heading, 0, at, RIGHT)
            for line, (text, is_best) in enumerate(figures.cells, 1):
                cell = label(text, "strong" if is_best else "muted")
                cell.setAccessibleName(f"{state.options[line - 1].label}, {figures.title}: {text}")
                self._grid.addWidget(cell, line, at, RIGHT)
        self._legend.set_entries(state.legend)
        self._list.setFixedHeight(scaled(28) * (min(len(state.options), MOST_IN_SIGHT) + 1))

    def _add_row(self, line: int, field: str, option: ComparedOption) -> None:
        take = button("", partial(self._take, field, option.key), small=True)
        show_keyed(take, option.label)
        set_tip(take, option.tip)
        take.setCheckable(True)
        take.setChecked(option.chosen)
        self._grid.addWidget(take, line, 0)
        if option.parts:
            bar = OddsBar(option.label)
            bar.set_parts(option.parts)
            self._grid.addWidget(bar, line, 1, Qt.AlignmentFlag.AlignVCenter)
        else:
            self._grid.addWidget(label("No attack", "small"), line, 1)

    def _take(self, field: str, key: str) -> None:
        self.close()
        self._choose(field, key)
