"""Drawing zones: each surface's texture, with the edge that suits it."""

import math
from functools import lru_cache
from random import Random

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainter, QPainterPath, QPixmap, QTransform

from cran_desktop.rules.ground import geometry
from cran_desktop.rules.ground.geometry import Box, Point
from cran_desktop.viewmodels.ground.state import ZoneShape
from cran_desktop.views.kit.ground_theme import Shades, ground_colours
from cran_desktop.views.kit.theme import blend
from cran_desktop.views.shared.ground.strokes import (
    FLAT,
    blank,
    faded,
    kept,
    painter_on,
    pen,
    polygon,
    stamp,
)
from cran_desktop.views.shared.ground.textures import texture

_BUILT = ("stone", "wood", "paving", "roof", "metal")  # These keep their sharp corners.
_ROUNDING = 1.2  # In metres along each side of a corner, at most.
_LEAST_PATCH = 3  # A narrower zone is a thing, with an outline. A wider one blends into the ground.
_TREE_SPACING = 1.7
_CLOSEST_TREES = 20  # In pixels.
_MOST_HACHURES = 400


def overhang(scale: float) -> float:
    """How many metres beyond its corners the drawing of a zone may reach."""
    return 2 * _tree_spacing(scale)


def draw_zone(painter: QPainter, zone: ZoneShape, view: Box, scale: float, ratio: float, faint: bool) -> None:
    """Draws the part of a zone that is in view. A `faint` one lets a picture show through."""
    colours = ground_colours()
    shades = colours.surfaces[zone.surface]
    outline = QTransform.fromScale(scale, scale).map(_outline(zone.corners, zone.surface not in _BUILT))
    brush = texture(zone.surface, scale, ratio)
    line = min(2.5, max(1.0, 0.05 * scale))
    with kept(painter):
        if faint or zone.secret or zone.surface in ("shadow", "smoke"):
            painter.setOpacity(0.7 if zone.surface == "smoke" else 0.42)
            painter.fillPath(outline, brush)
            painter.setOpacity(1)
            if zone.secret:
                painter.strokePath(outline, pen(faded(colours.ink, 0.8), 1.5, (3, 3), FLAT))
            else:
                painter.strokePath(outline, pen(faded(shades.light, 0.6), line))
            return
        match zone.surface:
            case "water":
                painter.strokePath(outline, pen(faded(colours.surfaces["sand"].base, 0.75), 0.6 * scale))
                painter.fillPath(outline, brush)
                painter.strokePath(outline, pen(faded(shades.light, 0.6), line * 1.4))
            case "fire":
                for width in (1.6, 1.0, 0.5):
                    painter.strokePath(outline, pen(faded(shades.light, 0.11), width * scale))
                painter.fillPath(outline, brush)
                painter.strokePath(outline, pen(shades.dark, line))
            case "trees":
                painter.fillPath(outline, brush)
                _draw_trees(painter, zone, view, scale, ratio)
            case "wood" | "stone" | "roof" | "metal":
                drop = (0.25 if zone.surface == "roof" else 0.1) * scale
                painter.fillPath(outline.translated(drop, drop), faded(colours.shadow, 0.25))
                painter.fillPath(outline, brush)
                painter.strokePath(outline, pen(shades.dark, line))
            case "paving":
                painter.fillPath(outline, brush)
                painter.strokePath(outline, pen(shades.dark, line))
            case _ if zone.surface == "hill" or "higher" in zone.signs:
                painter.strokePath(outline, pen(faded(colours.shadow, 0.1), 0.5 * scale))
                painter.fillPath(outline, brush)
                painter.setPen(pen(shades.dark, line * 0.8, cap=FLAT))
                slope = _hachures(zone.corners)
                painter.drawLines([QLineF(one.p1() * scale, one.p2() * scale) for one in slope])
                painter.strokePath(outline, pen(shades.dark, line))
            case _:
                is_thing = min(zone.box.right - zone.box.left, zone.box.bottom - zone.box.top) < _LEAST_PATCH
                if not is_thing:
                    painter.strokePath(outline, pen(faded(shades.base, 0.4), 0.4 * scale))
                painter.fillPath(outline, brush)
                if zone.signs or is_thing:
                    painter.strokePath(outline, pen(faded(shades.dark, 0.8), line))


@lru_cache(maxsize=1024)
def _outline(corners: tuple[Point, ...], soft: bool) -> QPainterPath:
    """A zone's edge, in metres. A `soft` one has its corners rounded off, and sharp ones the least."""
    path = QPainterPath()
    if not soft:
        path.addPolygon(polygon(corners))
    else:
        for at, corner in enumerate(corners):
            before = corners[at - 1]
            after = corners[(at + 1) % len(corners)]
            bend = geometry.angle_between(geometry.bearing(before, corner), geometry.bearing(corner, after))
            rounding = _ROUNDING * min(3, 45 / max(1, bend))
            start = QPointF(*_towards(corner, before, rounding))
            if at:
                path.lineTo(start)
            else:
                path.moveTo(start)
            path.quadTo(QPointF(*corner), QPointF(*_towards(corner, after, rounding)))
    path.closeSubpath()
    return path


def _towards(corner: Point, other: Point, metres: float) -> Point:
    """The point so many metres along a side, but not past its middle."""
    return geometry.along(corner, other, metres / max(2 * metres, math.dist(corner, other)))


@lru_cache(maxsize=64)
def _hachures(corners: tuple[Point, ...]) -> list[QLineF]:
    """The short strokes that mark a slope, inwards from a hill's edge."""
    outline = _outline(corners, True)
    clockwise = sum(one[0] * other[1] - other[0] * one[1] for one, other in geometry.edges_of(corners)) > 0
    count = min(_MOST_HACHURES, round(outline.length() / 0.7) * 2)
    strokes = []
    for step in range(count):
        stroke = QLineF.fromPolar(
            0.3 if step % 2 else 0.6, outline.angleAtPercent(step / count) + (-90 if clockwise else 90)
        )
        strokes.append(stroke.translated(outline.pointAtPercent(step / count)))
    return strokes


def _tree_spacing(scale: float) -> float:
    spacing = _TREE_SPACING
    while spacing * scale < _CLOSEST_TREES:
        spacing *= 2
    return spacing


def _draw_trees(painter: QPainter, zone: ZoneShape, view: Box, scale: float, ratio: float) -> None:
    """Whole crowns, which hang over the edge. Each place has its own, whichever part is being drawn."""
    colours = ground_colours()
    spacing = _tree_spacing(scale)
    box = zone.box
    narrowest = min(box.right - box.left, box.bottom - box.top)

    def draw(at: QPointF, metres: float, kind: int) -> None:
        radius = round(metres * scale)
        stamp(painter, _crown(colours.surfaces["trees"], colours.shadow, radius, kind, ratio), at * scale)

    if max(box.right - box.left, box.bottom - box.top) < 2.2 * _TREE_SPACING:
        draw(QPointF(*box.centre), narrowest * 0.56, 0)
        return
    outline = _outline(zone.corners, True)
    near = view.grown(2 * spacing)
    for row in range(
        int(max(near.top, box.top) // spacing), int(min(near.bottom, box.bottom) // spacing) + 1
    ):
        for column in range(
            int(max(near.left, box.left) // spacing) - 1, int(min(near.right, box.right) // spacing) + 1
        ):
            luck = hash((column * 7919, row * 104729, column ^ row)) >> 8
            x = column + row % 2 / 2 + 0.25 + luck % 16 / 32
            y = row + 0.25 + luck // 16 % 16 / 32
            if outline.contains(at := QPointF(x, y) * spacing):
                kind = luck // 256 % 4
                draw(at, spacing * (0.56 + 0.07 * kind), kind)


@lru_cache(maxsize=32)
def _crown(shades: Shades, shadow: str, radius: int, kind: int, ratio: float) -> QPixmap:
    chance = Random(kind)
    lobes = [
        QPointF(*geometry.ahead((0, 0), 45 * step + kind * 11, chance.uniform(0.55, 0.7)))
        for step in range(8)
    ]
    shape = QPainterPath()
    shape.addEllipse(QRectF(-70, -70, 140, 140))
    for lobe in lobes:
        one = QPainterPath()
        one.addEllipse(lobe * 100, 34, 34)
        shape = shape.united(one)
    made = blank(2.6 * radius + 2, 2.6 * radius + 2, ratio)
    with painter_on(made) as painter:
        painter.translate(1.3 * radius + 1, 1.3 * radius + 1)
        painter.scale(radius / 100, radius / 100)
        painter.fillPath(shape.translated(14, 18), faded(shadow, 0.22))
        leaves = blend(shades.base, shades.light, 0.12 * kind)
        painter.fillPath(shape, leaves)
        painter.strokePath(shape, pen(shades.dark, 5))
        for size, share in ((0.68, 0.4), (0.36, 0.85)):
            lit = (
                QTransform().translate(-22 * (1 - size), -28 * (1 - size)).rotate(20 / size).scale(size, size)
            )
            painter.fillPath(lit.map(shape), blend(leaves, shades.light, share))
    return made
