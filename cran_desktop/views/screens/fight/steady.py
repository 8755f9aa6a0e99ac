"""A holder that keeps what is around it in place."""

from PySide6.QtCore import QEvent, QSize
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from cran_desktop.views.kit import scrolled
from cran_desktop.views.kit.theme import look, scaled

LOWEST_SCROLLED = 60


class Steady(QWidget):
    """Keeps the greatest height that its content has needed at this width, and gives way only when room is short.

    So the controls below stay where the hand expects them, though the content differs from turn to turn. It has no
    layout, so that a new text inside lays out only the content and not the whole window. With `scrolls`, the
    content scrolls when it cannot have its height.
    """

    def __init__(self, content: QWidget, *, scrolls: bool = False) -> None:
        super().__init__()
        self._content = content
        self._child = scrolled(content) if scrolls else content
        self._child.setParent(self)
        self._least = QSize(0, 0)
        self._kept_height = 0
        self._kept_for: object = None
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)

    def sizeHint(self) -> QSize:
        return QSize(self._least.width(), self._kept_height)

    def minimumSizeHint(self) -> QSize:
        return self._least

    def _measure(self) -> None:
        content = self._content
        height = (
            content.heightForWidth(self.width())
            if content.hasHeightForWidth()
            else content.sizeHint().height()
        )
        least_height = height if content is self._child else min(height, scaled(LOWEST_SCROLLED))
        least = QSize(self._child.minimumSizeHint().width(), least_height)
        kept_for = (self.width(), look())
        if kept_for == self._kept_for:
            height = max(height, self._kept_height)
            least.setWidth(max(least.width(), self._least.width()))
        self._kept_for = kept_for
        if (least, height) != (self._least, self._kept_height):
            self._least = least
            self._kept_height = height
            self.updateGeometry()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self._measure()
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._child.resize(self.size())
        if event.size().width() != event.oldSize().width():
            self._measure()

    def showEvent(self, event: QShowEvent) -> None:
        self._measure()
