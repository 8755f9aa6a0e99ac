"""Drawing walls and doors. Each kind has a shape of its own: solid, in blocks, in stakes, or a slab."""

import math
from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainter, QPainterPath

from cran_desktop.rules.core.caching import cached_by_identity
from cran_desktop.rules.ground.geometry import Box, angle_between
from cran_desktop.viewmodels.ground.state import WallLook, WallShape
from cran_desktop.views.kit.ground_theme import ground_colours
from cran_desktop.views.shared.ground.strokes import FLAT, NO_BRUSH, faded, kept, pen, pill, stamp

_THICKNESS = 0.28  # In metres.
_SWING = 70  # In degrees.


def wall_width(scale: float) -> float:
    """How many pixels thick a wall is drawn."""
    return max(3.0, _THICKNESS * scale)


def draw_walls(
    painter: QPainter, walls: Sequence[WallShape], view: Box, scale: float, ratio: float, faint: bool
) -> None:
    """Draws the walls that are in view. With `faint`, for over a picture, full walls are thin lines."""
    width = wall_width(scale)
    left, top, right, bottom = view.grown((2 * width + 24) / scale)
    lines: dict[WallLook, list[QLineF]] = defaultdict(list)
    doors = []
    in_view = [
        wall
        for x1, y1, x2, y2, wall in _boxed(walls)
        if x2 > left and x1 < right and y2 > top and y1 < bottom
    ]
    for wall in in_view:
        if wall.look in ("door", "open door"):
            doors.append(wall)
        else:
            lines[wall.look].append(_line(wall, scale))
    with kept(painter):
        if faint:
            _draw_faint(painter, lines.pop("wall", []))
        _draw_solid(painter, lines, width)
        for door in doors:
            _draw_door(painter, door, scale, ratio, width)


def box_of_wall(wall: WallShape) -> Box:
    """The box that holds a wall's line, and the leaf of an open door."""
    swing = math.dist(wall.start, wall.end) if wall.look == "open door" else 0
    return Box.around([wall.start, wall.end]).grown(swing)


def _with_boxes(walls: Sequence[WallShape]) -> list[tuple[float, float, float, float, WallShape]]:
    return [(*box_of_wall(wall), wall) for wall in walls]


_boxed = cached_by_identity(_with_boxes, most=4)


def _line(wall: WallShape, scale: float) -> QLineF:
    return QLineF(wall.start[0] * scale, wall.start[1] * scale, wall.end[0] * scale, wall.end[1] * scale)


def _draw_faint(painter: QPainter, lines: list[QLineF]) -> None:
    """A light line beside a dark one shows on any picture. Lines of one pixel are much the quickest to draw."""
    colours = ground_colours()
    for shade, shift in ((colours.halo, 0.7), (colours.ink, -0.7)):
        with kept(painter):
            painter.translate(shift, shift)
            painter.setPen(pen(faded(shade, 0.85), 1, cap=FLAT))
            painter.drawLines(lines)


def _draw_solid(painter: QPainter, lines: dict[WallLook, list[QLineF]], width: float) -> None:
    colours = ground_colours()
    edge = faded(colours.wall_edge, 0.75)
    if low := lines.get("low"):
        painter.setPen(pen(edge, width * 0.62 + 2))
        painter.drawLines(low)
        painter.setPen(pen(colours.low_wall, width * 0.62, cap=FLAT))
        painter.drawLines([block for line in low for block in _blocks(line, width * 1.7)])
    if parapets := lines.get("parapet"):
        painter.setPen(pen(edge, width + 2))
        painter.drawLines(parapets)
        painter.setPen(pen(colours.timber, width * 0.3, cap=FLAT))
        painter.drawLines(parapets)
        painter.setPen(pen(colours.timber, width))
        painter.drawPoints([stake for line in parapets for stake in _stakes(line, width * 1.15)])
    if full := lines.get("wall"):
        # As one shape with flat ends: anything else leaves a faint mark where a wall joins from behind.
        path = QPainterPath()
        for line in full:
            path.moveTo(line.p1())
            path.lineTo(line.p2())
        bends = _bends(full)
        for shade, thickness in ((edge, width + 2), (faded(colours.wall, 1), width)):
            painter.strokePath(path, pen(shade, thickness, cap=FLAT))
            painter.setPen(pen(shade, thickness))
            painter.drawPoints(bends)


def _bends(lines: list[QLineF]) -> list[QPointF]:
    """The points where lines meet and none goes straight on."""
    directions = defaultdict(list)
    for line in lines:
        directions[line.x1(), line.y1()].append(line.angle())
        directions[line.x2(), line.y2()].append(line.angle() + 180)
    return [
        QPointF(*point)
        for point, ways in directions.items()
        if len(ways) > 1 and all(angle_between(*pair) < 179 for pair in combinations(ways, 2))
    ]


def _parts(line: QLineF, length: float) -> int:
    """Into how many parts of about that length a line divides. A line of kilometres gets longer ones."""
    return min(400, max(1, round(line.length() / length)))


def _blocks(line: QLineF, length: float) -> list[QLineF]:
    count = _parts(line, length)
    return [
        QLineF(line.pointAt((at + 0.09) / count), line.pointAt((at + 0.91) / count)) for at in range(count)
    ]


def _stakes(line: QLineF, spacing: float) -> list[QPointF]:
    count = _parts(line, spacing)
    return [line.pointAt(at / count) for at in range(count + 1)]


def _draw_door(painter: QPainter, door: WallShape, scale: float, ratio: float, width: float) -> None:
    colours = ground_colours()
    gap = _line(door, scale)
    leaf = QLineF(gap)
    thickness = width * 1.15
    if door.look == "open door":
        leaf.setAngle(gap.angle() + _SWING)
        thickness = max(2.5, width * 0.55)
        reach = gap.length()
        painter.setPen(pen(faded(colours.ink, 0.55), 1, (3, 3), FLAT))
        painter.setBrush(NO_BRUSH)
        swept = QRectF(gap.x1() - reach, gap.y1() - reach, 2 * reach, 2 * reach)
        painter.drawArc(swept, round(gap.angle() * 16), _SWING * 16)
    with kept(painter):
        painter.translate(leaf.p1())
        painter.rotate(math.degrees(math.atan2(leaf.dy(), leaf.dx())))
        painter.setPen(pen(faded(colours.shadow, 0.85), 1.2))
        painter.setBrush(faded(colours.low_wall if door.secret else colours.door, 1))
        painter.drawRoundedRect(QRectF(0, -thickness / 2, leaf.length(), thickness), 1.5, 1.5)
    if door.secret and gap.length() > 14:
        stamp(painter, pill("S", "accent", ratio, size=9), leaf.center())
