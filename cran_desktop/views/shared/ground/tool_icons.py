"""The icons of the drawing tools, which are drawn in the theme's colours."""

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QIcon, QPainter, QPainterPath

from cran_desktop.views.kit.painting import CENTRED
from cran_desktop.views.kit.theme import colour, font
from cran_desktop.views.shared.ground.strokes import FLAT, NO_BRUSH, blank, faded, painter_on, pen, polygon

SIDE = 18


def tool_icon(tool: str, size: int, ratio: float) -> QIcon:
    """The icon of one of the drawing `TOOLS`, for a button that is up and for one that is down."""
    icon = QIcon()
    for state, ink in ((QIcon.State.Off, "text"), (QIcon.State.On, "on_accent")):
        picture = blank(size, size, ratio)
        with painter_on(picture) as painter:
            painter.scale(size / SIDE, size / SIDE)
            _draw(painter, tool, colour(ink))
        icon.addPixmap(picture, QIcon.Mode.Normal, state)
    return icon


def _draw(painter: QPainter, tool: str, ink: QColor) -> None:
    painter.setPen(pen(ink, 3, cap=FLAT))
    jambs = [QLineF(0, 14.5, 4, 14.5), QLineF(14, 14.5, 18, 14.5)]
    match tool:
        case "select":
            painter.setPen(pen(ink, 1))
            painter.setBrush(ink)
            arrow = [(4.5, 2), (14, 10.5), (9.8, 11), (12, 15.5), (10.2, 16.3), (8, 11.8), (4.5, 14.5)]
            painter.drawPolygon(polygon(arrow))
        case "wall":
            painter.drawPolyline(polygon([(3.5, 17), (3.5, 3.5), (17, 3.5)]))
        case "low":
            painter.setPen(pen(ink, 2, cap=FLAT))
            painter.drawLines(
                [QLineF(3, 17, 3, 13), QLineF(3, 11, 3, 7), QLineF(7, 3, 11, 3), QLineF(13, 3, 17, 3)]
            )
            painter.drawPolyline(polygon([(3, 5), (3, 3), (5, 3)]))
        case "parapet":
            painter.setPen(pen(ink, 3.6))
            steps = (3, 7.2, 11.4, 15.6)
            painter.drawPoints([*(QPointF(3, step) for step in steps), *(QPointF(step, 3) for step in steps)])
        case "door":
            painter.drawLines(jambs)
            painter.setPen(pen(ink, 1.8))
            painter.drawLine(QLineF(4.5, 14, 4.5, 3.5))
            painter.setPen(pen(ink, 1))
            painter.drawArc(QRectF(-5.5, 3.5, 20, 21), 0, 90 * 16)
        case "secret door":
            painter.drawLine(QLineF(0, 15.5, 18, 15.5))
            face = font(bold=True)
            face.setPixelSize(14)
            painter.setFont(face)
            painter.drawText(QRectF(0, -1, SIDE, 15), CENTRED, "S")
        case "zone":
            blob = QPainterPath(QPointF(2, 9))
            blob.cubicTo(1, 2, 8, 1, 10, 4)
            blob.cubicTo(12, 6, 17, 4, 16.5, 10)
            blob.cubicTo(16, 18, 3, 17, 2, 9)
            painter.fillPath(blob, faded(ink, 0.3))
            painter.setBrush(NO_BRUSH)
            painter.strokePath(blob, pen(ink, 1.4))
