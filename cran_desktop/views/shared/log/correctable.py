"""Log lines of which one can be picked, by mouse or keyboard, to be corrected."""

from bisect import bisect
from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QEvent, QPoint, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QFocusEvent, QKeyEvent, QMouseEvent, QTextCursor, QTextFormat
from PySide6.QtWidgets import QMenu, QTextEdit

from cran_desktop.rules.model.log import StoredLogLine
from cran_desktop.views.kit import BY_KEYBOARD, ENTER, add_action, announce, button, pop_up_menu
from cran_desktop.views.kit.keys import held_keys
from cran_desktop.views.kit.theme import colour
from cran_desktop.views.shared.log.lines import LogLines

_STEPS: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


class CorrectableLines(LogLines):
    """Pointing at a result shows its Correct button. With the keyboard, Up and Down pick a line and Enter corrects it.

    `picked` has the line's number, and is sent with the `button` beside that line.
    """

    picked = Signal(int)

    def __init__(self, name: str, heading_of: Callable[[StoredLogLine], str]) -> None:
        super().__init__(name, heading_of)
        self._at: int | None = None
        self.button = button(
            "Correct…", self._pick, small=True, tip="Change this result, and keep the turns since."
        )
        self.button.setParent(self.viewport())
        self.button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.button.setCursor(Qt.CursorShape.ArrowCursor)
        self.button.hide()
        self.viewport().setMouseTracking(True)
        self.verticalScrollBar().valueChanged.connect(self._place_button)

    def show_lines(self, lines: Sequence[StoredLogLine]) -> None:
        if self._at is not None and list(lines) != self.lines:
            self._mark(None)
        super().show_lines(lines)

    def mark_latest_result(self) -> None:
        """Marks the last line that has a result, or else the last of all."""
        results = [at for at, one in enumerate(self.lines) if one.impact]
        if self.lines:
            self._step_to(results[-1] if results else len(self.lines) - 1)

    def _cursor_over(self, at: int) -> QTextCursor:
        """A selection of a line and its arithmetic, without the heading above it."""
        cursor = QTextCursor(self.document())
        cursor.setPosition(self._start_of_words(at))
        cursor.setPosition(self._end_of(at), QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def _start_of_words(self, at: int) -> int:
        # Each line but the first begins with the break that ends the one before.
        block = self.document().findBlock(self._starts[at] + 1 if at else 0)
        heading = self.heading_of(self.lines[at])
        if heading and (not at or heading != self.heading_of(self.lines[at - 1])):
            block = block.next()
        return block.position()

    def _line_at(self, point: QPoint) -> int | None:
        if not self.lines:
            return None
        return max(0, bisect(self._starts, self.cursorForPosition(point).position() - 1) - 1)

    def _mark(self, at: int | None) -> None:
        self._at = at
        selections = []
        if at is not None:
            marked = QTextEdit.ExtraSelection()
            marked.cursor = self._cursor_over(at)
            marked.format.setBackground(colour("track"))
            marked.format.setProperty(QTextFormat.Property.FullWidthSelection, True)
            selections.append(marked)
        self.setExtraSelections(selections)
        self._place_button()

    def _place_button(self) -> None:
        """Puts the button at the end of the marked line's last row, where there is least to cover."""
        at = self._at
        self.button.setVisible(at is not None and bool(self.lines[at].impact or self.lines[at].revision))
        if at is not None:
            self.button.adjustSize()
            room = self.viewport().rect()
            bottom = min(self.cursorRect(self._cursor_over(at)).bottom() + 2, room.bottom())
            if self.detail == "latest":
                # The arithmetic is then a tooltip, which opens below the pointer and would cover the button.
                start = QTextCursor(self.document())
                start.setPosition(self._start_of_words(at))
                bottom = self.cursorRect(start).top() + self.button.height() // 3
            self.button.move(room.right() - self.button.width(), max(0, bottom - self.button.height()))

    def _step_to(self, at: int) -> None:
        at = max(0, min(at, len(self.lines) - 1))
        self._at_end = False
        for position in (self._end_of(at), self._start_of_words(at)):
            cursor = QTextCursor(self.document())
            cursor.setPosition(position)
            self.setTextCursor(cursor)
        self._mark(at)
        announce(self, self.lines[at].line.text)

    def _pick(self) -> None:
        if self._at is not None:
            self.picked.emit(self.lines[self._at].number)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        at = None if event.buttons() else self._line_at(event.position().toPoint())
        if at is not None and not (self.lines[at].impact or self.lines[at].revision):
            at = None
        if at != self._at:
            self._mark(at)

    def leaveEvent(self, event: QEvent) -> None:
        super().leaveEvent(event)
        if not self.hasFocus():
            self._mark(None)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() in BY_KEYBOARD:
            self.mark_latest_result()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self._mark(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_plain = not held_keys(event)
        if is_plain and event.key() in _STEPS and self.lines:
            self._step_to(len(self.lines) if self._at is None else self._at + _STEPS[event.key()])
        elif is_plain and event.key() in ENTER and self._at is not None:
            self._pick()
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if event.reason() == QContextMenuEvent.Reason.Mouse:
            self._mark(self._line_at(event.pos()))
        pop_up_menu(self, self._fill_menu, event.globalPos())

    def _fill_menu(self, menu: QMenu) -> None:
        if self._at is not None:
            add_action(menu, "Correct this line…", partial(self.picked.emit, self.lines[self._at].number))
        add_action(
            menu, "Copy", self.copy, "" if self.textCursor().hasSelection() else "Nothing is selected."
        )
        add_action(menu, "Select all", self.selectAll)
