"""Helpers for widgets that paint themselves."""

from functools import lru_cache
from math import ceil

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QPainterPath, QStaticText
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
    line, width, height = _set_line(text, face, max(0, ceil(room.width())))
    left: float = room.left()
    top: float = room.top()
    if align & Qt.AlignmentFlag.AlignRight:
        left += room.width() - width
    elif align & Qt.AlignmentFlag.AlignHCenter:
        left += (room.width() - width) / 2
    if align & Qt.AlignmentFlag.AlignBottom:
        top += room.height() - height
    elif align & Qt.AlignmentFlag.AlignVCenter:
        top += (room.height() - height) / 2
    painter.setFont(face)
    painter.setPen(colour(ink))
    painter.drawStaticText(QPointF(left, top), line)
    return round(width)


@lru_cache(maxsize=1024)
def _set_line(text: str, face: QFont, widest: int) -> tuple[QStaticText, float, float]:
    """A line that is ready to draw, with its width and height. Setting it takes far longer than drawing it."""
    metrics = QFontMetricsF(face)
    one_line = in_reading_order(text.replace("\n", " "))
    width = metrics.horizontalAdvance(one_line)
    if width > widest:
        one_line = metrics.elidedText(one_line, Qt.TextElideMode.ElideRight, widest)
        width = metrics.horizontalAdvance(one_line)
    line = QStaticText(one_line)
    line.setTextFormat(Qt.TextFormat.PlainText)
    return line, width, metrics.height()
