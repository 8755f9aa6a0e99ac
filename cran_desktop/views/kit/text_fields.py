"""Text fields that save themselves."""

from PySide6.QtCore import QEvent, QMimeData, QRect, Qt
from PySide6.QtGui import QFocusEvent, QHelpEvent, QPainter, QPaintEvent, QTextCursor
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QStyle, QStyleOptionFrame, QToolTip

from cran_desktop.rules.model.fields import MAX_TEXT
from cran_desktop.views.kit.autosave import Autosave, Commit, LongAutosave, leaves_undo_to_app
from cran_desktop.views.kit.styled_text import qt_length
from cran_desktop.views.kit.text import tip_html

_TEXT_MARGIN = 2  # What QLineEdit leaves on each side of its text.


class BoundLine(QLineEdit):
    """A line that saves itself. Text that `commit` refuses is put back, with the reason, when the user leaves."""

    _typing: Autosave | None = None

    def __init__(self, name: str, commit: Commit, placeholder: str = "", at_pauses: bool = True) -> None:
        super().__init__(placeholderText=placeholder)
        self.setAccessibleName(name)
        self._typing = Autosave(self, self.text, self._write, commit)
        self._typing.at_pauses = at_pauses
        self.textEdited.connect(self._typing.typed)
        self.returnPressed.connect(self._typing.finish)

    def show_text(self, text: str) -> None:
        """Shows a stored text, unless that would disturb someone who is typing."""
        assert self._typing
        self._typing.show(text)

    def _write(self, text: str) -> None:
        position = self.cursorPosition() if self.hasFocus() else 0
        self.setText(text)
        self.setCursorPosition(position)

    def _frame(self) -> QStyleOptionFrame:
        frame = QStyleOptionFrame()
        self.initStyleOption(frame)
        return frame

    def _text_area(self) -> QRect:
        inside = self.style().subElementRect(QStyle.SubElement.SE_LineEditContents, self._frame(), self)
        return inside.adjusted(_TEXT_MARGIN, 0, -_TEXT_MARGIN, 0)

    def shown_text(self) -> str:
        """Its text, which ends in … if it is too long for the field and nobody is typing there."""
        if self.hasFocus():
            return self.text()
        return self.fontMetrics().elidedText(
            self.text(), Qt.TextElideMode.ElideRight, self._text_area().width()
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        shown = self.shown_text()
        if shown == self.text():
            super().paintEvent(event)
            return
        with QPainter(self) as painter:
            self.style().drawPrimitive(QStyle.PrimitiveElement.PE_PanelLineEdit, self._frame(), painter, self)
            painter.setPen(self.palette().text().color())
            painter.drawText(self._text_area(), self.alignment() | Qt.TextFlag.TextSingleLine, shown)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and not self.toolTip() and self.shown_text() != self.text():
            QToolTip.showText(event.globalPos(), tip_html(self.text()), self)
            return True
        return bool(self._typing and self._typing.takes(event)) or super().event(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        """Goes back to the start, from where a text that is too long for the field is read."""
        super().focusOutEvent(event)
        if event.reason() not in (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason):
            self.setCursorPosition(0)


class BoundText(QPlainTextEdit):
    """A long text that saves itself. Text that `commit` refuses stays, and the window warns of it."""

    _typing: LongAutosave | None = None

    def __init__(self, name: str, commit: Commit, placeholder: str = "") -> None:
        super().__init__(placeholderText=placeholder, tabChangesFocus=True, undoRedoEnabled=False)
        # Its lines wrap. In a low field the two bars would bring on and take away each other without end.
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setAccessibleName(name)
        self._typing = LongAutosave(self, self.toPlainText, self._write, commit)
        self.textChanged.connect(self._typing.typed)

    def show_text(self, text: str, subject: str = "") -> None:
        """Shows a stored text. A field that serves several records must be told the id of this one, its `subject`."""
        assert self._typing
        self._typing.subject = subject
        self._typing.show(text)

    def select(self, start: int, end: int) -> None:
        """Selects a part of its text, and scrolls to it."""
        text = self.toPlainText()
        cursor = self.textCursor()
        cursor.setPosition(qt_length(text[:start]))
        cursor.setPosition(qt_length(text[:end]), QTextCursor.MoveMode.KeepAnchor)
        self.setTextCursor(cursor)

    def insertFromMimeData(self, source: QMimeData) -> None:
        """Pastes, and commits at once a text that is too long, so that the warning does not wait for a pause."""
        super().insertFromMimeData(source)
        if self._typing and self.document().characterCount() > MAX_TEXT:
            self._typing.finish()

    def _write(self, text: str) -> None:
        position = self.textCursor().position() if self.hasFocus() else 0
        self.setPlainText(text)
        cursor = self.textCursor()
        cursor.setPosition(min(position, self.document().characterCount() - 1))
        self.setTextCursor(cursor)

    def event(self, event: QEvent) -> bool:
        return bool(self._typing and self._typing.takes(event)) or super().event(event)


class CommandLine(QLineEdit):
    """A line that Enter acts on. Once `setText` has left it no typing to take back, Undo is the app's again."""

    def event(self, event: QEvent) -> bool:
        return (not self.isUndoAvailable() and leaves_undo_to_app(event)) or super().event(event)
