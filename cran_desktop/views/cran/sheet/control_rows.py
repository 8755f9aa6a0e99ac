"""Lists whose rows hold controls. Rows are reused, since making widgets is what is slow."""

from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtWidgets import QFrame, QPushButton, QWidget

from cran_desktop.views.kit import STRETCH, Item, Pool, column, holder, label, row, tab_through
from cran_desktop.views.kit.theme import scaled


def at_end(width: int, *widgets: QWidget) -> QWidget:
    """A cell as wide in every row. The style sheet would undo a width that was set on a button itself."""
    cell = holder(row(*widgets, spacing=0))
    cell.setFixedWidth(scaled(width))
    return cell


class ControlRow(QFrame):
    """A ruled row about the entry whose id is `key`."""

    def __init__(self) -> None:
        super().__init__()
        self.key = ""
        self.setProperty("role", "line")

    def hold(self, *items: Item) -> None:
        layout = row(*items, spacing=6)
        layout.setContentsMargins(2, 1, 0, 2)
        self.setLayout(layout)


L = TypeVar("L", bound=ControlRow)


class ControlRows(QWidget, Generic[L]):
    def __init__(self, make: Callable[[], L]) -> None:
        super().__init__()
        self._make = make
        self._lines: Pool[L] = Pool(self._make_line)
        self._after: QWidget = self
        self.empty = label(role="muted", wrap=True)
        self._column = column(self.empty, STRETCH, spacing=0)
        self.setLayout(self._column)

    @property
    def line_height(self) -> int:
        return self._lines.made[0].sizeHint().height() if self._lines.made else scaled(20)

    def lines_for(self, keys: list[str], after: QWidget) -> list[L]:
        """One visible row for each key, for the caller to fill. Tab reaches the first `after` that control."""
        self._after = after
        for line in self._lines.shown[len(keys) :]:
            line.key = ""
        for line, key in self._lines.show_for(keys):
            line.key = key
        self.empty.setVisible(not keys)
        return self._lines.shown

    def _make_line(self, index: int) -> L:
        line = self._make()
        self._column.insertWidget(index, line)
        tab_through(self._lines.made[-1].findChildren(QPushButton)[-1] if index else self._after, line)
        return line
