"""Panels whose type grows with their window, to be read across a room."""

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from cran_desktop.viewmodels.ground.state import Face
from cran_desktop.views.kit import RIGHT, Pane, rounded, smooth_painter, write
from cran_desktop.views.kit.theme import colour, font
from cran_desktop.views.shared.ground.tokens import draw_token

SMALLEST_TYPE = 8
CORNER = 10  # The radius of a card's.


def unit_of(widget: QWidget) -> float:
    """What every length is multiplied by. They are given for a window of 1280 by 720."""
    return min(widget.window().width() / 1280, widget.window().height() / 720)


def type_of(pixels: float, bold: bool = False) -> QFont:
    """The app's font at a size that the GM's text size has no part in."""
    made = font(bold=bold)
    made.setPixelSize(max(SMALLEST_TYPE, round(pixels)))
    return made


def type_to_fit(text: str, room: QRectF, largest: float, smallest: float) -> QFont:
    """The largest bold type, between two sizes, in which a line fits."""
    width = QFontMetricsF(type_of(largest, bold=True)).horizontalAdvance(text)
    fitting = int(0.97 * largest * room.width() / max(1, width))
    return type_of(min(largest, max(smallest, fitting)), bold=True)


def draw_face(painter: QPainter, face: Face, centre: QPointF, radius: float) -> None:
    """Draws someone's token beside their name."""
    draw_token(painter, face, centre, radius, painter.device().devicePixelRatioF())


def draw_spotlight(painter: QPainter, card: QWidget) -> None:
    """Frames the card of whoever is acting."""
    unit = unit_of(card)
    frame = QRectF(card.rect()).adjusted(1.5 * unit, 1.5 * unit, -1.5 * unit, -1.5 * unit)
    painter.strokePath(rounded(frame, (CORNER - 1.5) * unit), QPen(colour("accent"), 3 * unit))


class Board(QWidget):
    """A card that paints itself, which is far quicker than laying out labels at every step of a fight."""

    def __init__(self, name: str = "") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def draw(self, painter: QPainter, room: QRectF, unit: float) -> None:
        """Paints the content into the room inside the card's margin."""
        raise NotImplementedError

    def inside(self) -> QRectF:
        """The room inside the card's margin."""
        margin = 12 * unit_of(self)
        return QRectF(self.rect()).adjusted(margin, margin, -margin, -margin)

    def update_inside(self) -> None:
        """Has the content painted again. That is quicker without the card's round corners."""
        self.update(self._flat_part())

    def _flat_part(self) -> QRect:
        corner = round(3 * unit_of(self)) + 1
        return self.rect().adjusted(corner, corner, -corner, -corner)

    def paintEvent(self, event: QPaintEvent) -> None:
        unit = unit_of(self)
        with smooth_painter(self) as painter:
            if self._flat_part().contains(event.rect()):
                painter.fillRect(event.rect(), colour("card"))
            else:
                painter.fillRect(event.rect(), colour("window"))
                painter.fillPath(rounded(QRectF(self.rect()), CORNER * unit), colour("card"))
            self.draw(painter, self.inside(), unit)


class Banner(Board, Pane[tuple[str, str]]):
    """The title, and at the right the subtitle."""

    def __init__(self) -> None:
        super().__init__()
        self._title = ""
        self._subtitle = ""

    def redraw(self, state: tuple[str, str]) -> None:
        self._title, self._subtitle = state
        self.setAccessibleName(", ".join(filter(None, [self._subtitle, self._title])))
        self.update_inside()

    def draw(self, painter: QPainter, room: QRectF, unit: float) -> None:
        room = room.adjusted(8 * unit, -8 * unit, -8 * unit, 8 * unit)
        taken = write(painter, room, self._subtitle, type_of(28 * unit, bold=True), "muted", RIGHT)
        rest = room.adjusted(0, 0, -taken - 24 * unit, 0)
        write(painter, rest, self._title, type_of(40 * unit, bold=True), "accent")


class NarrowBanner(Banner):
    """The subtitle, and below it the title, in the largest type that fits."""

    def draw(self, painter: QPainter, room: QRectF, unit: float) -> None:
        room = room.adjusted(4 * unit, -2 * unit, -4 * unit, 2 * unit)
        above = QRectF(room.left(), room.top(), room.width(), 20 * unit)
        write(painter, above, self._subtitle.upper(), type_of(15 * unit, bold=True), "muted")
        room.setTop(above.bottom())
        write(painter, room, self._title, type_to_fit(self._title, room, 32 * unit, 20 * unit), "accent")
