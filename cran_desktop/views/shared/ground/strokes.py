"""Pens, shapes and small pictures that all parts of the ground are drawn with."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from math import ceil

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen, QPixmap, QPolygonF

from cran_desktop.rules.ground.geometry import Box, Point
from cran_desktop.viewmodels.ground.state import Sign
from cran_desktop.views.kit.painting import rounded, write
from cran_desktop.views.kit.theme import colour, font, look, scaled

NO_PEN = Qt.PenStyle.NoPen
NO_BRUSH = Qt.BrushStyle.NoBrush
FLAT = Qt.PenCapStyle.FlatCap
ROUND = Qt.PenCapStyle.RoundCap
SMOOTH = QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
_WIDEST_LABEL = 220


def faded(shade: str | QColor, opacity: float) -> QColor:
    made = QColor(shade)
    made.setAlphaF(opacity)
    return made


def pen(shade: str | QColor, width: float, dashes: Sequence[float] = (), cap: Qt.PenCapStyle = ROUND) -> QPen:
    """A pen. `dashes` are the lengths of dash and gap, in widths."""
    made = QPen(QColor(shade), width, Qt.PenStyle.SolidLine, cap, Qt.PenJoinStyle.RoundJoin)
    if dashes:
        made.setDashPattern(list(dashes))
    return made


def polygon(points: Iterable[Point], scale: float = 1) -> QPolygonF:
    return QPolygonF([QPointF(x * scale, y * scale) for x, y in points])


def rect_of(box: Box, scale: float) -> QRectF:
    return QRectF(QPointF(box.left, box.top) * scale, QPointF(box.right, box.bottom) * scale)


def box_of(rect: QRectF, scale: float) -> Box:
    return Box(rect.left() / scale, rect.top() / scale, rect.right() / scale, rect.bottom() / scale)


def overlap(one: Box, other: Box) -> bool:
    return (
        one.left <= other.right
        and other.left <= one.right
        and one.top <= other.bottom
        and other.top <= one.bottom
    )


@contextmanager
def kept(painter: QPainter) -> Iterator[None]:
    """Puts the painter's state back afterwards."""
    painter.save()
    try:
        yield
    finally:
        painter.restore()


def blank(width: float, height: float, ratio: float) -> QPixmap:
    """A transparent picture for a screen with that pixel ratio."""
    made = QPixmap(ceil(width * ratio), ceil(height * ratio))
    made.setDevicePixelRatio(ratio)
    made.fill(Qt.GlobalColor.transparent)
    return made


def painter_on(picture: QPixmap) -> QPainter:
    """A painter that is antialiased and has no pen. Use it in a `with`."""
    painter = QPainter(picture)
    painter.setRenderHints(SMOOTH)
    painter.setPen(NO_PEN)
    return painter


def centred(picture: QPixmap, centre: QPointF) -> QRectF:
    """The place of a picture whose middle is at a point."""
    rect = QRectF(QPointF(), picture.deviceIndependentSize())
    rect.moveCenter(centre)
    return rect


def stamp(painter: QPainter, picture: QPixmap, centre: QPointF) -> None:
    """Draws a picture with its middle at a point, on whole pixels so that it stays sharp."""
    ratio = picture.devicePixelRatio()
    corner = centred(picture, centre).topLeft() * ratio
    painter.drawPixmap(QPointF(corner.toPoint()) / ratio, picture)


def pill(text: str, ink: str, ratio: float, signs: tuple[Sign, ...] = (), size: int = 12) -> QPixmap:
    """A label on a ground of its own, after any signs. `ink` is the name of a theme's colour."""
    return _pill(text, ink, ratio, signs, size, look())


@lru_cache(maxsize=512)
def _pill(text: str, ink: str, ratio: float, signs: tuple[Sign, ...], size: int, _look: object) -> QPixmap:
    face = font(size, bold=True)
    height = scaled(size + 7)
    sign_width = scaled(size + 1)
    text_width = (
        min(scaled(_WIDEST_LABEL), ceil(QFontMetricsF(face).horizontalAdvance(text)) + 1) if text else 0
    )
    padding = height * (0.36 if text else 0.16)
    width = 2 * padding + len(signs) * sign_width + text_width
    made = blank(width, height, ratio)
    with painter_on(made) as painter:
        painter.setBrush(faded(colour("card"), 0.92))
        painter.setPen(pen(faded(colour("outline"), 0.7), 1))
        painter.drawPath(rounded(QRectF(0.5, 0.5, width - 1, height - 1), height / 2 - 0.5))
        for place, sign in enumerate(signs):
            with kept(painter):
                painter.translate(padding + (place + (0.35 if text else 0.5)) * sign_width, height / 2)
                painter.scale(sign_width / 12, sign_width / 12)
                _draw_sign(painter, sign)
        write(painter, QRectF(padding + len(signs) * sign_width, 0, text_width, height), text, face, ink)
    return made


def _draw_sign(painter: QPainter, sign: Sign) -> None:
    """An hourglass, a peak, a bolt or a half moon, about 9 units across."""
    shade = colour("harm" if sign == "harm" else "accent")
    painter.setPen(pen(shade, 1))
    painter.setBrush(shade)
    match sign:
        case "slow":
            painter.drawPolygon(polygon([(0, 0), (2.8, 3.8), (-2.8, 3.8)]))
            painter.setBrush(NO_BRUSH)
            painter.drawPolygon(polygon([(0, 0), (2.8, -3.8), (-2.8, -3.8)]))
        case "higher":
            painter.drawPolygon(polygon([(0, -3.4), (3.9, 3.2), (-3.9, 3.2)]))
        case "harm":
            painter.drawPolygon(
                polygon([(1.4, -4.4), (-2.8, 0.7), (-0.2, 0.7), (-1.4, 4.4), (2.8, -0.7), (0.2, -0.7)])
            )
        case "situation":
            disc = QRectF(-3.7, -3.7, 7.4, 7.4)
            painter.drawPie(disc, 90 * 16, 180 * 16)
            painter.setBrush(NO_BRUSH)
            painter.drawEllipse(disc)
