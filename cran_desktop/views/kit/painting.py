"""Helpers for widgets that paint themselves."""

from math import ceil

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QFont, QPainter, QPainterPath
from PySide6.QtWidgets import QWidget

from cran_desktop.views.kit.bidi import in_reading_order
from cran_desktop.views.kit.theme import colour

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRED = Qt.AlignmentFlag.AlignCenter


def smooth_painter(widget: QWidget) -> QPainter:
    """A painter that is antialiased and has no pen. Use it in a `with`."""
    painter = QPainter(widget)
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
    painter.setPen(Qt.PenStyle.NoPen)
    return painter


def rounded(rect: QRectF, radius: float) -> QPainterPath:
    """The outline of a rectangle with round corners."""
    path = QPainterPath()
    path.addRoundedRect(rect, radius, radius)
    return path


def write(
    painter: QPainter, room: QRect | QRectF, text: str, face: QFont, ink: str, align: Qt.AlignmentFlag = LEFT
) -> int:
    """Draws one line, cut short if it must be, in the colour named `ink`. Returns its width."""
    painter.setFont(face)
    painter.setPen(colour(ink))
    text = in_reading_order(text)
    shown = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, max(0, ceil(room.width())))
    painter.drawText(room, align | Qt.TextFlag.TextSingleLine, shown)
    return painter.fontMetrics().horizontalAdvance(shown)
