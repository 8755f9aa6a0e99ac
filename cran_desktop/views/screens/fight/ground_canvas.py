"""The canvas of the Fight screen, which follows the play and tells a screen reader what is on it."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import (
    QAccessible,
    QContextMenuEvent,
    QFocusEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
)
from PySide6.QtWidgets import QLabel

from cran_desktop.rules.ground.geometry import Point
from cran_desktop.views.kit.theme import colour
from cran_desktop.views.shared.ground import GroundCanvas

_WORTH_COMING_CLOSER = 1.7  # Times the scale. Any less would make the view restless.


class _Words(QLabel):
    """Text that only a screen reader meets."""

    def paintEvent(self, event: QPaintEvent) -> None:
        """The canvas shows the same."""


class FightCanvas(GroundCanvas):
    """A ground on which a fight is played. `in_words` gives all that is on it."""

    let_go = Signal()  # A click or a drag has ended.
    keyboard_changed = Signal()
    menu_key_pressed = Signal(QPoint)

    def __init__(self, in_words: Callable[[], str]) -> None:
        self.has_keyboard = False  # The focus that a click gives it in passing does not count.
        super().__init__()
        self._in_words = in_words
        self.words = _Words(self, textFormat=Qt.TextFormat.PlainText)
        self.words.setGeometry(0, 0, 1, 1)

    def tell(self) -> None:
        """Brings its words up to date, if anyone may be listening."""
        if self.has_keyboard or QAccessible.isActive():
            self.words.setText(self._in_words())

    def follow(self, points: Sequence[Point]) -> None:
        """Keeps points in view: by fitting it again, or once the GM has moved the view, by panning."""
        if self._drag or not points:
            return
        everyone = self.state.box_of_tokens()
        if self._fit_again and everyone:
            in_view = self.camera.box.grown(-0.5)
            closest = min(self.camera.fitted(everyone.grown(3)).scale, 40)
            if not all(map(in_view.contains, points)) or closest > _WORTH_COMING_CLOSER * self.camera.scale:
                self._fit_again()
            if all(map(self.camera.box.contains, points)):
                return
        for point in points:
            self.keep_in_view(point)

    def take_keyboard(self) -> None:
        self.setFocus()
        self._note_keyboard(True)

    def _note_keyboard(self, has_keyboard: bool) -> None:
        if has_keyboard != self.has_keyboard:
            self.has_keyboard = has_keyboard
            self.tell()
            self.update()
            self.keyboard_changed.emit()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._note_keyboard(event.reason() != Qt.FocusReason.MouseFocusReason)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._note_keyboard(False)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if self._drag is None and event.button() != Qt.MouseButton.RightButton:
            self.let_go.emit()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if event.reason() == QContextMenuEvent.Reason.Keyboard:
            self.menu_key_pressed.emit(self.mapToGlobal(self.rect().center()))
        else:
            super().contextMenuEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.has_keyboard:
            with QPainter(self) as painter:
                painter.setPen(QPen(colour("accent"), 4))
                painter.drawRect(self.rect())
