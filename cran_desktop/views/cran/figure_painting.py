"""Paints a figure's pieces in the colours of their wounds, for the screen and for paper."""

from collections.abc import Callable, Mapping
from functools import cache, lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QTransform

from cran_desktop.exchange.interface.figure import (
    BONE,
    HATCH_STEP,
    INK,
    LINE_WIDTH,
    OUTLINE_WIDTH,
    SHADE_OFFSET,
    WASHES,
    Figure,
    Piece,
    steps_of,
)
from cran_desktop.views.cran.figure_parts import Part
from cran_desktop.views.kit.theme import Colours, blend

FINER = 8  # Qt joins paths as polygons, whose corners would show at the figure's own scale.


@cache
def path_of(data: str) -> QPainterPath:
    """SVG path data as a path. It is shared, so do not change it."""
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    draw: dict[str, Callable[..., None]] = {
        "M": path.moveTo,
        "L": path.lineTo,
        "C": path.cubicTo,
        "Z": path.closeSubpath,
    }
    for command, numbers in steps_of(data):
        draw[command](*numbers)
    return path


def paint_figure(
    painter: QPainter, figure: Figure, parts: Mapping[str, Part], theme: Colours, pixel: float
) -> None:
    """Paints in the figure's own units, in which the thinnest line worth drawing is `pixel` wide.

    A location that is not in `parts` is one that this body lacks, and is only a dotted outline.
    """
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for lacking in {piece.location for piece in figure.pieces if not piece.is_patch} - parts.keys():
        dotted = pen(theme.disabled, max(LINE_WIDTH, pixel), Qt.PenStyle.DotLine)
        painter.strokePath(visible_outline(figure, lacking, frozenset(parts)), dotted)
    for piece in figure.pieces:
        if piece.location in parts:
            _paint_piece(painter, piece, parts[piece.location], theme, pixel)


def paint_swatch(painter: QPainter, square: QRectF, part: Part, theme: Colours) -> None:
    """Paints what stands for a location that has no drawing."""
    shape = QPainterPath()
    shape.addRoundedRect(square, 2, 2)
    painter.fillPath(shape, fill_of(part, theme))
    if part.is_out:
        painter.save()
        painter.setClipPath(shape, Qt.ClipOperation.IntersectClip)
        _hatch(painter, shape, 5, crossed=part.state == "permanent")
        painter.restore()


@lru_cache(maxsize=256)
def visible_outline(figure: Figure, location: str, present: frozenset[str]) -> QPainterPath:
    """A location's pieces as one shape, less those of the other `present` locations that lie in front."""
    larger = QTransform.fromScale(FINER, FINER)
    shape = QPainterPath()
    for piece in figure.pieces:
        outline = larger.map(path_of(piece.outline))
        if piece.location == location:
            shape = shape.united(outline)
        elif piece.location in present and not piece.is_patch and shape.intersects(outline):
            shape = shape.subtracted(outline)
    return larger.inverted()[0].map(shape)


def pen(ink: str | QColor, width: float, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> QPen:
    """A pen with round ends and corners."""
    return QPen(QColor(ink), width, style, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)


def fill_of(part: Part, theme: Colours) -> QColor:
    """A location's colour, which tells its heat, or else its wound, or else whether it has armour."""
    if part.heat is not None:
        if part.heat < 0.5:
            return blend(theme.skin, theme.hurt, 2 * part.heat)
        return blend(theme.hurt, theme.hit, min(1, 2 * part.heat - 1))
    if part.is_out:
        return blend(theme.hit, "black", 0.3 if part.state == "permanent" else 0)
    if part.is_hurt:
        return blend(theme.skin, theme.hurt, min(1, 0.7 + 0.4 * part.damage / part.hp) if part.hp else 0.75)
    return QColor(theme.armour if part.dr else theme.skin)


def _paint_piece(painter: QPainter, piece: Piece, part: Part, theme: Colours, pixel: float) -> None:
    outline = path_of(piece.outline)
    fill = fill_of(part, theme)
    ink = blend(fill, INK, 0.78)
    if not piece.is_patch or part.is_hurt or part.heat is not None:
        painter.fillPath(outline, fill)
    painter.save()
    painter.setClipPath(outline, Qt.ClipOperation.IntersectClip)
    if not piece.is_patch:
        painter.fillPath(_rim(piece.outline), _wash("shade"))
    for mark in piece.marks:
        if mark.kind == "line":
            painter.strokePath(path_of(mark.path), pen(ink, LINE_WIDTH))
        else:
            painter.fillPath(path_of(mark.path), _wash(mark.kind))
    if part.is_out:
        _hatch(painter, outline, max(HATCH_STEP, 5 * pixel), crossed=part.state == "permanent")
    painter.restore()
    if not piece.is_patch:
        painter.strokePath(outline, pen(ink, max(OUTLINE_WIDTH, 0.7 * pixel)))


@cache
def _rim(outline: str) -> QPainterPath:
    """What differs between a shape and itself moved towards the light."""
    rim = path_of(outline).translated(*SHADE_OFFSET)
    rim.addPath(path_of(outline))
    rim.setFillRule(Qt.FillRule.OddEvenFill)
    return rim


def _wash(kind: str) -> QColor:
    name, share = WASHES[kind]
    wash = QColor(name)
    wash.setAlphaF(share)
    return wash


def _hatch(painter: QPainter, shape: QPainterPath, step: float, *, crossed: bool) -> None:
    """Strokes that tell a wound's state without colour. They line up from one piece to the next."""
    box = shape.boundingRect()
    painter.setPen(pen(BONE, step / 7))
    for slope in (1, -1) if crossed else (1,):
        ends = [x + slope * y for x in (box.left(), box.right()) for y in (box.top(), box.bottom())]
        for index in range(int(min(ends) // step), int(max(ends) // step) + 1):
            painter.drawLine(*(QPointF(index * step - slope * y, y) for y in (box.top(), box.bottom())))
