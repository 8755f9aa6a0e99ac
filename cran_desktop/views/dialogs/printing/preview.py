"""Pages on the screen, painted as the printer would paint them."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent, QPixmap, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame

from cran_desktop.views.dialogs.printing.pages import PrintedPage
from cran_desktop.views.kit.theme import colour
from cran_desktop.views.shared.paper.ink import PAPER

GAP = 14
PIXELS_A_POINT = 96 / 72
WHOLE_PAGE = "Whole page"
PAGE_WIDTH = "Page width"
PERCENTAGES = (50, 75, 100, 125, 150, 200, 300)
_FIXED_ZOOMS = {f"{percentage}%": percentage for percentage in PERCENTAGES}
ZOOMS = (WHOLE_PAGE, PAGE_WIDTH, *_FIXED_ZOOMS)


class Preview(QAbstractScrollArea):
    """The scrolling view of the pages, as many side by side as fit. `zoom` is one of ZOOMS."""

    zoomed = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Preview")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        # Always there, or its coming and going would change the page's width.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.pages: list[PrintedPage] = []
        self.zoom = WHOLE_PAGE
        self.places: list[QRect] = []
        self._pictures: dict[int, QPixmap] = {}

    def clear(self) -> None:
        self.pages = []
        self.places = []
        self._pictures = {}
        self.verticalScrollBar().setRange(0, 0)
        self.viewport().update()

    def add_pages(self, pages: Sequence[PrintedPage]) -> None:
        top = self.verticalScrollBar().value()
        self.pages += pages
        self._arrange()
        self.verticalScrollBar().setValue(top)

    def set_zoom(self, zoom: str) -> None:
        self.zoom = zoom
        self._arrange()
        self.zoomed.emit(zoom)

    def step_zoom(self, step: int) -> None:
        if not self.pages:
            return
        now = round(100 * self._scale() / PIXELS_A_POINT)
        if beyond := [one for one in PERCENTAGES[::step] if (one - now) * step > 0]:
            self.set_zoom(f"{beyond[0]}%")

    def _scale(self) -> float:
        paper = self.pages[0].size
        room = self.viewport().size() - QSize(2 * GAP, 2 * GAP)
        wide = room.width() / paper.width()
        high = room.height() / paper.height()
        fits = {WHOLE_PAGE: min(wide, high), PAGE_WIDTH: wide}
        if self.zoom in fits:
            return max(0.1, fits[self.zoom])
        return _FIXED_ZOOMS[self.zoom] / 100 * PIXELS_A_POINT

    def _arrange(self) -> None:
        if not self.pages:
            return
        size = (self.pages[0].size * self._scale()).toSize()
        room = self.viewport().size()
        if self.places and self.places[0].size() != size:
            self._pictures = {}
        wide = size.width() + GAP
        high = size.height() + GAP
        across = max(1, min(len(self.pages), (room.width() - GAP) // wide))
        left = max(GAP, (room.width() - across * wide + GAP) // 2)
        self.places = [
            QRect(left + index % across * wide, GAP + index // across * high, size.width(), size.height())
            for index in range(len(self.pages))
        ]
        for bar, extent, shown in (
            (self.horizontalScrollBar(), across * wide + GAP, room.width()),
            (self.verticalScrollBar(), self.places[-1].top() + high, room.height()),
        ):
            middle = (
                (bar.value() + bar.pageStep() / 2) / (bar.maximum() + bar.pageStep()) if bar.value() else 0
            )
            bar.setRange(0, max(0, extent - shown))
            bar.setPageStep(shown - GAP)
            bar.setSingleStep(40)
            bar.setValue(round(middle * extent - shown / 2))
        self.viewport().update()

    def _picture(self, index: int) -> QPixmap:
        size = self.places[index].size()
        ratio = self.devicePixelRatioF()
        picture = QPixmap(size * ratio)
        picture.fill(QColor(PAPER.card))
        with QPainter(picture) as painter:
            self.pages[index].paint(painter, picture.width())
        picture.setDevicePixelRatio(ratio)
        return picture

    def paintEvent(self, event: QPaintEvent) -> None:
        view = self.viewport().rect()
        x = self.horizontalScrollBar().value()
        y = self.verticalScrollBar().value()
        seen = [index for index, place in enumerate(self.places) if place.intersects(view.translated(x, y))]
        self._pictures = {index: self._pictures.get(index) or self._picture(index) for index in seen}
        with QPainter(self.viewport()) as painter:
            painter.fillRect(view, colour("track"))
            for index, picture in self._pictures.items():
                place = self.places[index].translated(-x, -y)
                painter.fillRect(place.adjusted(-1, -1, 1, 2), colour("outline"))
                painter.drawPixmap(place.topLeft(), picture)
            if self.hasFocus():
                painter.setPen(colour("accent"))
                painter.drawRect(view.adjusted(0, 0, -1, -1))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Home, Qt.Key.Key_End):
            bar = self.verticalScrollBar()
            bar.setValue(0 if event.key() == Qt.Key.Key_Home else bar.maximum())
        else:
            super().keyPressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier and event.angleDelta().y():
            self.step_zoom(1 if event.angleDelta().y() > 0 else -1)
        else:
            super().wheelEvent(event)
