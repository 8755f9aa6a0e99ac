"""Helpers for widgets that paint themselves."""

import re
from functools import cache, lru_cache
from math import ceil
from typing import NamedTuple, cast

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QPainterPath, QTextLayout, QTextOption
from PySide6.QtWidgets import QWidget

from cran_desktop.views.kit.bidi import in_reading_order
from cran_desktop.views.kit.theme import colour

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRED = Qt.AlignmentFlag.AlignCenter
_COPY_NUMBER = re.compile(r" (?:× )?[0-9]{1,3}$")
_WITH_TRAILING_SPACES = QTextOption()
_WITH_TRAILING_SPACES.setFlags(QTextOption.Flag.IncludeTrailingSpaces)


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
    left, top, room_width, room_height = cast(tuple[float, float, float, float], room.getRect())
    line, width, height = _set_line(text, face)
    if width > ceil(room_width):
        line, width, height = _set_cut_line(text, face, max(0, ceil(room_width)))
    across, down = _shares_of_spare_room(align)
    painter.setPen(colour(ink))
    line.draw(painter, QPointF(left + across * (room_width - width), top + down * (room_height - height)))
    return round(width)


@lru_cache(maxsize=256)
def shrunk_to_fit(text: str, face: QFont, widest: float, least_share: float = 0.8) -> QFont:
    """The face, or a smaller one in which the text fits, but no smaller than a share of it."""
    for pixels in range(face.pixelSize(), round(face.pixelSize() * least_share) - 1, -1):
        face = QFont(face)
        face.setPixelSize(pixels)
        if text_width(text, face) <= widest:
            break
    return face


def text_width(text: str, face: QFont) -> int:
    """The width that `write` needs for the whole text."""
    return round(_set_line(text, face).width)


@cache
def _shares_of_spare_room(align: Qt.AlignmentFlag) -> tuple[float, float]:
    """How much of the spare room an alignment leaves to the left, and above."""
    flag = Qt.AlignmentFlag
    across = {flag.AlignRight: 1.0, flag.AlignHCenter: 0.5}.get(align & flag.AlignHorizontal_Mask, 0.0)
    down = {flag.AlignBottom: 1.0, flag.AlignVCenter: 0.5}.get(align & flag.AlignVertical_Mask, 0.0)
    return across, down


class _Line(NamedTuple):
    """A line that is ready to draw. Setting it takes far longer than drawing it."""

    layout: QTextLayout
    width: float
    height: float


@lru_cache(maxsize=1024)
def _set_line(text: str, face: QFont) -> _Line:
    return _laid_out(_on_one_line(text), face)


@lru_cache(maxsize=256)
def _set_cut_line(text: str, face: QFont, widest: int) -> _Line:
    return _laid_out(cut_to_fit(_on_one_line(text), face, widest), face)


def cut_to_fit(text: str, face: QFont, widest: float) -> str:
    """The text, ending in … if it is too wide. A number at its end is kept, since that tells copies apart."""
    metrics = QFontMetricsF(face)
    if metrics.horizontalAdvance(text) <= widest:
        return text
    number = found[0] if (found := _COPY_NUMBER.search(text)) else ""
    start = metrics.elidedText(
        text.removesuffix(number), Qt.TextElideMode.ElideRight, widest - metrics.horizontalAdvance(number)
    )
    return start + number if start else metrics.elidedText(text, Qt.TextElideMode.ElideRight, widest)


def _on_one_line(text: str) -> str:
    return in_reading_order(" ".join(text.splitlines()))


def _laid_out(text: str, face: QFont) -> _Line:
    layout = QTextLayout(text, face)
    layout.setTextOption(_WITH_TRAILING_SPACES)
    layout.setCacheEnabled(True)
    layout.beginLayout()
    line = layout.createLine()
    layout.endLayout()
    return _Line(layout, line.horizontalAdvance(), QFontMetricsF(face).height())
