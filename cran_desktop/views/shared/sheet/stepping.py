"""Raising and lowering the chosen row of a list from the keyboard."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from cran_desktop.rules.core.text import matches
from cran_desktop.views.kit import SearchBox, SimpleTable

_STEP_OF_ARROW: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}
# By what a key types, since + and − are on other keys in other layouts. On some, = is + without Shift.
_STEP_OF_SIGN = {"+": 1, "=": 1, "-": -1, "−": -1}


def step_of(event: QKeyEvent) -> int:
    """1 for a key that raises, −1 for one that lowers, and else 0."""
    return _STEP_OF_SIGN.get(event.text()) or _STEP_OF_ARROW.get(event.key(), 0)


class SteppingSearch(SearchBox):
    """A search box whose + and − go to `on_step`. A minus is typed only where a listed name has a hyphen."""

    def __init__(self, name: str, table: SimpleTable, on_step: Callable[[int], object]) -> None:
        super().__init__(name)
        self._listed = table
        self._on_step = on_step

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text() in _STEP_OF_SIGN and not self._is_hyphen(event):
            self._on_step(step_of(event))
            self.selectAll()
        else:
            super().keyPressEvent(event)

    def _is_hyphen(self, event: QKeyEvent) -> bool:
        typed = self.text()[: self.cursorPosition()]
        if event.text() != "-" or self.hasSelectedText() or not typed[-1:].isalnum():
            return False
        return any(matches(f"{typed}-", one.cells[0]) for one in self._listed.rows)
