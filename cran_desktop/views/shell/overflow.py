"""Lets the window be smaller than what it holds."""

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QScrollArea, QStackedWidget


class Overflow(QScrollArea):
    """A frame in which the screens scroll, where very large text or a very small display would cut them off.

    Qt's own resizing would give wrapped text its preferred height, and so scroll when all could fit.
    """

    def __init__(self, content: QStackedWidget) -> None:
        super().__init__()
        self._content = content
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setFrameShape(QScrollArea.Shape.NoFrame)
        self.setWidget(content)
        content.currentChanged.connect(self._fit)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
        super().resizeEvent(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is self._content and event.type() == QEvent.Type.LayoutRequest:
            self._fit()
        return super().eventFilter(watched, event)

    def _fit(self) -> None:
        page = self._content.currentWidget() or self._content
        room = self.contentsRect().size()
        needed = page.minimumSizeHint()
        bar = self.verticalScrollBar().sizeHint().width()
        bars = QSize(0, 0)
        if needed.height() > room.height():
            bars.setWidth(bar)
        if needed.width() > room.width():
            bars.setHeight(bar)
        self._content.resize((room - bars).expandedTo(needed))
