"""A small panel that opens beside a control."""

from PySide6.QtCore import QEvent, QPoint, QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QFrame, QWidget

from cran_desktop.views.kit.autosave import flush_typing
from cran_desktop.views.kit.layout import column
from cran_desktop.views.kit.tab_order import without_focus_proxies
from cran_desktop.views.kit.text import ElidedLabel
from cran_desktop.views.kit.theme import scaled

_WIDEST_TITLE = 340  # A long name in the title must not stretch the panel.


class Popover(QFrame):
    """A small panel beside its anchor. Fill `body`, then `open()`. Escape or a click outside closes and deletes it."""

    closed = Signal()

    def __init__(self, anchor: QWidget, title: str = "") -> None:
        super().__init__(anchor.window(), Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setProperty("role", "popover")
        self.setAccessibleName(title)
        # Remembered now, since what is done in the popover may rebuild its anchor.
        self._below = anchor.mapToGlobal(QPoint(0, anchor.height() + 4))
        self._above = anchor.mapToGlobal(QPoint(0, -4)).y()
        self._room = anchor.screen().availableGeometry().adjusted(8, 8, -8, -8)
        self.body = column(margin=12)
        self.setLayout(self.body)
        if title:
            heading = ElidedLabel(title, "heading")
            heading.setMaximumWidth(scaled(_WIDEST_TITLE))
            self.body.addWidget(heading)

    def open(self) -> None:
        self.show()

    def setVisible(self, visible: bool) -> None:
        if visible:
            self._place()
        super().setVisible(visible)
        if visible and not self.focusWidget():
            self.focusNextChild()

    def focusNextPrevChild(self, forward: bool) -> bool:
        with without_focus_proxies(self):
            return super().focusNextPrevChild(forward)

    def sizeHint(self) -> QSize:
        # Qt works out the height of wrapped text at this width, so it must be one that the panel can have.
        return super().sizeHint().boundedTo(self.maximumSize())

    def _place(self) -> None:
        self.adjustSize()
        room = self._room
        top = (
            self._below.y()
            if self._below.y() + self.height() <= room.bottom()
            else self._above - self.height()
        )
        left = min(self._below.x(), room.right() - self.width())
        self.move(max(left, room.left()), max(top, room.top()))

    def event(self, event: QEvent) -> bool:
        handled = super().event(event)
        if event.type() == QEvent.Type.LayoutRequest and self.isVisible():
            self._place()
        return handled

    def closeEvent(self, event: QCloseEvent) -> None:
        flush_typing()
        self.closed.emit()
        super().closeEvent(event)
