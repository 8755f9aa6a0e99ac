"""A choice, with the odds that each option leads to."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from cran_desktop.viewmodels.shared.odds_bars import LegendEntries
from cran_desktop.viewmodels.shared.prompting import ChoiceState, OptionState
from cran_desktop.views.kit import (
    Legend,
    OddsBar,
    Pane,
    Pool,
    allow,
    button,
    column,
    holder,
    set_tip,
)
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.shared.prompts.keys import show_keyed
from cran_desktop.views.shared.steady import SteadyLabel

_LEGEND_ROW = 100  # Below any option.


class _OptionRow(Pane[OptionState]):
    """An option's button, and beside it its odds and a note."""

    def __init__(self, press: Callable[[], object]) -> None:
        self.button = button("", press)
        self.button.setCheckable(True)
        self.button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.button.setMinimumWidth(scaled(112))
        self._on_button: object = None
        self._bar = OddsBar()
        self._note = SteadyLabel("small")
        self.beside = holder(column(self._bar, self._note, spacing=1))

    def setVisible(self, visible: bool) -> None:
        self.button.setVisible(visible)
        self.beside.setVisible(visible)

    def redraw(self, state: OptionState) -> None:
        key = f"Key: {state.letter.upper()}"
        # From turn to turn, it is mostly the odds that differ.
        on_button = (state.label, state.letter, state.detail, state.why_not, bool(state.parts))
        if on_button != self._on_button:
            self._on_button = on_button
            show_keyed(self.button, state.label, state.letter)
            set_tip(self.button, f"{state.detail}\n{key}".strip())
            allow(self.button, state.why_not)
        self.button.setChecked(state.taken)
        self._note.setText(state.note)
        self._bar.setVisible(bool(state.parts))
        if state.parts:
            self._bar.set_parts(state.parts)
            self.button.setAccessibleDescription(f"{self._bar.accessibleName()}. {state.note}. {key}")


class _Legend(Legend, Pane[LegendEntries]):
    def redraw(self, state: LegendEntries) -> None:
        self.set_entries(state)
        self.setVisible(bool(state))


class ChoiceRows(QWidget, Pane[ChoiceState]):
    """A row for each option of a choice. `chosen` sends the key of the one that is pressed."""

    chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._heading = SteadyLabel("heading")
        self._legend = _Legend()
        self._options: tuple[OptionState, ...] = ()
        self._rows = Pool(self._make_row)
        self._grid = QGridLayout()
        self._grid.setColumnStretch(1, 1)
        self._grid.setVerticalSpacing(5)
        self._grid.addWidget(self._legend, _LEGEND_ROW, 1)
        self.setLayout(column(self._heading, self._grid))

    def redraw(self, state: ChoiceState) -> None:
        self._options = state.options
        self._heading.setText(state.heading)
        for row, option in self._rows.show_for(state.options):
            row.show_state(option)
        self._legend.show_state(state.legend)

    def _make_row(self, index: int) -> _OptionRow:
        row = _OptionRow(partial(self._press, index))
        self._grid.addWidget(row.button, index, 0, Qt.AlignmentFlag.AlignTop)
        self._grid.addWidget(row.beside, index, 1)
        return row

    def _press(self, index: int) -> None:
        option = self._options[index]
        # A click ticks the button, but only the next state may.
        self._rows.shown[index].button.setChecked(option.taken)
        self.chosen.emit(option.key)

    def press_letter(self, letter: str) -> bool:
        """Presses the option with that letter, and says whether one in sight has it."""
        letters = [option.letter for option in self._options]
        if not self.isVisible() or letter not in letters:
            return False
        self._press(letters.index(letter))
        return True
