"""The conditions that a character is under."""

from typing import Any

from PySide6.QtWidgets import QWidget

from cran_desktop.viewmodels.characters.conditions import Conditions, ConditionState
from cran_desktop.views.kit import ElidedLabel, Pane, Pool, button, column, label, row, set_tip
from cran_desktop.views.shared.sheet.pane import SheetPane, tab_within


class _ConditionLine(QWidget, Pane[ConditionState]):
    def __init__(self, conditions: Conditions[Any]) -> None:
        super().__init__()
        self._name = ElidedLabel(role="strong")
        self._time_left = label(role="small")
        self.end = button(
            "×", lambda: conditions.end(self._name.text()), small=True, flat=True, tip="End it now"
        )
        self.setLayout(row((self._name, 1), self._time_left, self.end))

    def redraw(self, state: ConditionState) -> None:
        self._name.setText(state.name)
        set_tip(self._name, state.tip)
        self._time_left.setText(state.time_left)
        self.end.setAccessibleName(f"End {state.name}")


class ConditionList(QWidget, SheetPane[tuple[ConditionState, ...]]):
    """A line for each condition, with its time and a button that ends it."""

    part: Conditions[Any]

    def __init__(self, conditions: Conditions[Any]) -> None:
        super().__init__()
        self.part = conditions
        self._lines = Pool(self._make_line)
        self._column = column(spacing=2)
        self.setLayout(self._column)

    def redraw(self, state: tuple[ConditionState, ...]) -> None:
        for line, condition in self._lines.show_for(state):
            line.show_state(condition)
        tab_within(self, [line.end for line in self._lines.shown])

    def _make_line(self, index: int) -> _ConditionLine:
        line = _ConditionLine(self.part)
        self._column.addWidget(line)
        return line
