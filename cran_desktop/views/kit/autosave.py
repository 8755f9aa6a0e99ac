"""Saving what is typed, with no Save button."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QWidget
from shiboken6 import isValid

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.viewmodels.refused_texts import RefusedTexts, TextPlace
from cran_desktop.views.kit.guards import attempt
from cran_desktop.views.kit.layout import outermost
from cran_desktop.views.kit.toasts import toast

PAUSE_MS = 600
Commit = Callable[[str], object]
_unsaved: set["Autosave"] = set()


def flush_typing() -> None:
    """Commits all typing now. Call it before undo, closing, or showing another record in the same fields."""
    if isinstance(focused := QApplication.focusWidget(), QAbstractSpinBox):
        focused.interpretText()
    for typing in list(_unsaved):
        if isValid(typing):
            typing.finish()
        _unsaved.discard(typing)


def leaves_undo_to_app(event: QEvent) -> bool:
    """Whether the event is a field's chance to claim Undo or Redo for itself, which it must then pass up."""
    if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
        return False
    if not (event.matches(QKeySequence.StandardKey.Undo) or event.matches(QKeySequence.StandardKey.Redo)):
        return False
    flush_typing()
    event.ignore()
    return True


def refused_texts(widget: QWidget) -> RefusedTexts:
    """The refused texts of the widget's main window."""
    window = outermost(widget)
    found = window.findChild(RefusedTexts, options=Qt.FindChildOption.FindDirectChildrenOnly)
    return found or RefusedTexts(window)


class Autosave(QObject):
    """Commits a field's text at each pause and when the user leaves it. A text refused then is put back."""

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
        """Takes note of a change in the field."""
        # A text area also reports a change of its margins or font as a change of text.
        if not self._writing and (self in _unsaved or self._read() != self._text_at_rest()):
            _unsaved.add(self)
            self._timer.start()

    def show(self, text: str) -> None:
        """Shows the stored text, unless that would disturb someone who is typing."""
        self._saved = text
        self._redraw()

    def finish(self) -> None:
        """Commits now whatever is still to be committed."""
        if self in _unsaved and not attempt(self._field, self._save):
            self._redraw()

    def takes(self, event: QEvent) -> bool:
        """Hears one of the field's events, and says whether the field must leave it alone."""
        if event.type() in (QEvent.Type.FocusOut, QEvent.Type.Hide):
            self.finish()
        return leaves_undo_to_app(event)

    def _text_at_rest(self) -> str:
        return self._saved

    def _redraw(self) -> None:
        text = self._text_at_rest()
        # A space just typed stays, though the record dropped it.
        in_mid_sentence = self._field.hasFocus() and text.strip() == self._read().strip()
        if self not in _unsaved and not in_mid_sentence and text != self._read():
            self._writing = True
            self._write(text)
            self._writing = False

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


class LongAutosave(Autosave):
    """The Autosave of a text that is too much work to type again. If it is refused, it stays, with a warning."""

    subject = ""  # The id of the record on show.

    @property
    def _place(self) -> TextPlace:
        return TextPlace(self._field.accessibleName(), self.subject)

    def takes(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show:
            self._redraw()  # The text may have been given before the field had a window.
        elif isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Undo):
            self.finish()
            if self._place in refused_texts(self._field).texts:
                self._undo_refused_text(event)
                return True
        return super().takes(event)

    def _undo_refused_text(self, event: QKeyEvent) -> None:
        """The last thing done was to type this text, so Undo takes it back, and not the step before it."""
        event.accept()
        if event.type() == QEvent.Type.KeyPress:
            refused_texts(self._field).forget(self._place)
            self._redraw()

    def _text_at_rest(self) -> str:
        refused = refused_texts(self._field).texts.get(self._place)
        return refused.text if refused else self._saved

    def _redraw(self) -> None:
        refused_texts(self._field).cleared.connect(self.show_stored, Qt.ConnectionType.UniqueConnection)
        super()._redraw()

    def show_stored(self) -> None:
        super()._redraw()

    def _save(self) -> None:
        refused = refused_texts(self._field)
        was_refused = refused.forget(self._place)
        try:
            super()._save()
        except Refusal as refusal:
            refused.keep(self._place, self._read(), str(refusal))
            self._redraw()
            if not was_refused:
                toast(self._field, f"{refusal} The text stays here, but it is not saved.", "harm")
