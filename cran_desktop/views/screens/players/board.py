"""Panels whose type grows with their window, to be read across a room."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QFont, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from cran_desktop.views.kit import RIGHT, rounded, smooth_painter, write
from cran_desktop.views.kit.theme import colour, font


def unit_of(widget: QWidget) -> float:
    """Every length is given for a window of 1280 by 720, and multiplied by this."""
    return min(widget.window().width() / 1280, widget.window().height() / 720)


def type_of(pixels: float, bold: bool = False) -> QFont:
    made = font(bold=bold)
    made.setPixelSize(max(8, round(pixels)))
    return made


class Board(QWidget):
    """A card that paints itself, which is far quicker than laying out labels at every step of a fight."""

    def __init__(self, name: str = "") -> None:
        super().__init__()
        self.setAccessibleName(name)

    def draw(self, painter: QPainter, room: QRectF, unit: float) -> None:
        raise NotImplementedError

    def inside(self) -> QRectF:
        margin = 12 * unit_of(self)
        return QRectF(self.rect()).adjusted(margin, margin, -margin, -margin)

    def paintEvent(self, event: QPaintEvent) -> None:
        with smooth_painter(self) as painter:
            painter.fillPath(rounded(QRectF(self.rect()), 10 * unit_of(self)), colour("card"))
            self.draw(painter, self.inside(), unit_of(self))


class Banner(Board):
    def __init__(self) -> None:
        super().__init__()
        self._title = self._subtitle = ""

    def show_titles(self, title: str, subtitle: str) -> None:
        if (title, subtitle) != (self._title, self._subtitle):
            self._title = title
            self._subtitle = subtitle
            self.setAccessibleName(", ".join(filter(None, [subtitle, title])))
            self.update()

    def draw(self, painter: QPainter, room: QRectF, unit: float) -> None:
        room = room.adjusted(8 * unit, -8 * unit, -8 * unit, 8 * unit)
        taken = write(painter, room, self._subtitle, type_of(28 * unit, bold=True), "muted", RIGHT)
        write(
            painter,
            room.adjusted(0, 0, -taken - 24 * unit, 0),
            self._title,
            type_of(40 * unit, bold=True),
            "accent",
        )
