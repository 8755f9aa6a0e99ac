"""Text fields that save themselves, and the search box."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QLineEdit, QPlainTextEdit, QWidget
from shiboken6 import isValid

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.text import matches
from cran_desktop.views.kit.messages import attempt

PAUSE_MS = 600
Commit = Callable[[str], object]
_unsaved: set["_Typing"] = set()


def flush_typing() -> None:
    """Commits all typing now. Call it before undo, closing, or showing another record in the same fields."""
    if isinstance(focused := QApplication.focusWidget(), QAbstractSpinBox):
        focused.interpretText()
    for typing in list(_unsaved):
        if isValid(typing):
            typing.finish()
        _unsaved.discard(typing)


def leaves_undo_to_app(event: QEvent) -> bool:
    """True for a field's chance to claim Undo or Redo for itself, which it must then pass up."""
    if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
        return False
    if not (event.matches(QKeySequence.StandardKey.Undo) or event.matches(QKeySequence.StandardKey.Redo)):
        return False
    flush_typing()
    event.ignore()
    return True


class _Typing(QObject):
    """Commits a field's text at each pause, and when the user leaves it."""

    def __init__(
        self, field: QWidget, read: Callable[[], str], write: Callable[[str], None], commit: Commit
    ) -> None:
        super().__init__(field)
        field.setAcceptDrops(False)  # A dropped file is for the window to open, not a path to type in.
        self._field = field
        self._read = read
        self._write = write
        self._commit = commit
        self._saved = ""
        self._writing = False
        self.at_pauses = True
        self._timer = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._timer.timeout.connect(self._paused)

    def typed(self) -> None:
        # A text area also reports a change of its margins or font as a change of text.
        if not self._writing and (self in _unsaved or self._read() != self._saved):
            _unsaved.add(self)
            self._timer.start()

    def show(self, text: str) -> None:
        self._saved = text
        # A space just typed stays, though the record dropped it.
        in_mid_sentence = self._field.hasFocus() and text.strip() == self._read().strip()
        if self not in _unsaved and not in_mid_sentence and text != self._read():
            self._writing = True
            self._write(text)
            self._writing = False

    def finish(self) -> None:
        if self in _unsaved and not attempt(self._field, self._save):
            self.show(self._saved)

    def takes(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.FocusOut, QEvent.Type.Hide):
            self.finish()
        return leaves_undo_to_app(event)

    def _paused(self) -> None:
        try:
            if self.at_pauses:
                self._save()
        except Refusal:
            # Half of "2d6" is no mistake yet: it is judged when the user leaves the field.
            _unsaved.add(self)

    def _save(self) -> None:
        self._timer.stop()
        _unsaved.discard(self)
        before = self._saved
        text = self._read()
        if text != before:
            self._commit(text)
            if self._saved == before:
                self._saved = text


class BoundLine(QLineEdit):
    """One line. Text that `commit` refuses is put back, with the reason, when the user leaves."""

    _typing: _Typing | None = None

    def __init__(self, name: str, commit: Commit, placeholder: str = "", at_pauses: bool = True) -> None:
        super().__init__(placeholderText=placeholder)
        self.setAccessibleName(name)
        self._typing = _Typing(self, self.text, self._write, commit)
        self._typing.at_pauses = at_pauses
        self.textEdited.connect(self._typing.typed)
        self.returnPressed.connect(self._typing.finish)

    def show_text(self, text: str) -> None:
        assert self._typing
        self._typing.show(text)

    def _write(self, text: str) -> None:
        position = self.cursorPosition() if self.hasFocus() else 0
        self.setText(text)
        self.setCursorPosition(position)

    def event(self, event: QEvent) -> bool:
        return bool(self._typing and self._typing.takes(event)) or super().event(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        """A text that is too long for the field is read from its start."""
        super().focusOutEvent(event)
        if event.reason() not in (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason):
            self.setCursorPosition(0)


class BoundText(QPlainTextEdit):
    """Many lines; otherwise like BoundLine."""

    _typing: _Typing | None = None

    def __init__(self, name: str, commit: Commit, placeholder: str = "") -> None:
        super().__init__(placeholderText=placeholder, tabChangesFocus=True, undoRedoEnabled=False)
        self.setAccessibleName(name)
        self._typing = _Typing(self, self.toPlainText, self._write, commit)
        self.textChanged.connect(self._typing.typed)

    def show_text(self, text: str) -> None:
        assert self._typing
        self._typing.show(text)

    def _write(self, text: str) -> None:
        position = self.textCursor().position() if self.hasFocus() else 0
        self.setPlainText(text)
        cursor = self.textCursor()
        cursor.setPosition(min(position, self.document().characterCount() - 1))
        self.setTextCursor(cursor)

    def event(self, event: QEvent) -> bool:
        return bool(self._typing and self._typing.takes(event)) or super().event(event)


class CommandLine(QLineEdit):
    """For text that Enter acts on. Once `setText` has left it no typing to take back, Undo is the app's again."""

    def event(self, event: QEvent) -> bool:
        return (not self.isUndoAvailable() and leaves_undo_to_app(event)) or super().event(event)


class SearchBox(QLineEdit):
    """Connect `textChanged`, and keep what `matches`. Escape empties it; Down moves on to what follows."""

    def __init__(self, name: str = "Search", placeholder: str = "Search…") -> None:
        super().__init__(placeholderText=placeholder, clearButtonEnabled=True)
        self.setAccessibleName(name)
        self._results: QWidget | None = None

    def event(self, event: QEvent) -> bool:
        return leaves_undo_to_app(event) or super().event(event)

    def steer(self, results: QWidget) -> None:
        """Up and Down then move through that list, and the keyboard stays here."""
        self._results = results

    def matches(self, *texts: str) -> bool:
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
