"""The field that a search is typed in."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from cran_desktop.rules.core.text import matches
from cran_desktop.views.kit.autosave import leaves_undo_to_app


class SearchBox(QLineEdit):
    """A search field: connect `textChanged`, and keep what `matches`. Escape empties it, and Down moves on."""

    def __init__(self, name: str = "Search", placeholder: str = "Search…") -> None:
        super().__init__(placeholderText=placeholder, clearButtonEnabled=True)
        self.setAccessibleName(name)
        self._results: QWidget | None = None

    def event(self, event: QEvent) -> bool:
        return leaves_undo_to_app(event) or super().event(event)

    def steer(self, results: QWidget) -> None:
        """Makes Up and Down move through that list, while the keyboard stays here."""
        self._results = results

    def matches(self, *texts: str) -> bool:
        """Whether every word typed is somewhere in the texts."""
        return matches(self.text(), *texts)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.text():
            self.clear()
        elif self._results and event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self._results.keyPressEvent(event)
        elif event.key() == Qt.Key.Key_Down:
            self.focusNextChild()
        else:
            super().keyPressEvent(event)
