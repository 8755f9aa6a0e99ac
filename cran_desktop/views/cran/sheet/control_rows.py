"""Lists whose rows hold controls. Rows are reused, since making widgets is what is slow."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from PySide6.QtWidgets import QFrame, QPushButton, QWidget

from cran_desktop.views.kit import STRETCH, Item, Pane, Pool, column, holder, label, row, tab_through
from cran_desktop.views.kit.theme import scaled

State = TypeVar("State")


def at_end(width: int, *widgets: QWidget) -> QWidget:
    """A cell as wide in every row. The style sheet would undo a width that was set on a button itself."""
    cell = holder(row(*widgets, spacing=0))
    cell.setFixedWidth(scaled(width))
    return cell


class ControlRow(QFrame, Pane[State]):
    """A ruled row of controls."""

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "line")

    def hold(self, *items: Item) -> None:
        """Lays out the row's controls."""
        layout = row(*items, spacing=6)
        layout.setContentsMargins(2, 1, 0, 2)
        self.setLayout(layout)


class ControlRows(QWidget, Generic[State]):
    """A row for each of some states. Tab reaches the first row `after` that control."""

    def __init__(self, make: Callable[[], ControlRow[State]], after: QWidget) -> None:
        super().__init__()
        self._make = make
        self._lines: Pool[ControlRow[State]] = Pool(self._make_line)
        self._last_stop = after
        self._empty = label(role="muted", wrap=True)
        self._column = column(self._empty, STRETCH, spacing=0)
        self.setLayout(self._column)

    @property
    def line_height(self) -> int:
        return self._lines.made[0].sizeHint().height() if self._lines.made else scaled(20)

    @property
    def line_count(self) -> int:
        return len(self._lines.shown)

    def show_lines(self, states: Sequence[State], empty_text: str) -> None:
        for line, state in self._lines.show_for(states):
            line.show_state(state)
        self._empty.setText(empty_text)
        self._empty.setVisible(not states)

    def _make_line(self, index: int) -> ControlRow[State]:
        line = self._make()
        self._column.insertWidget(index, line)
        tab_through(self._last_stop, line)
        self._last_stop = line.findChildren(QPushButton)[-1]
        return line
