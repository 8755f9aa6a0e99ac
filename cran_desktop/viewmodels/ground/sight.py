"""The polygon that can be seen from a point.

Walls are taken in clusters, the nearest first, so that those behind others are passed over together.
"""

import math
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection, Sequence

from cran_desktop.rules.ground import geometry
from cran_desktop.rules.ground.geometry import TOLERANCE, Box, Point
from cran_desktop.rules.ground.maps import Wall

_WALLS_IN_A_CLUSTER = 8
_BEYOND_THE_WALLS = 1000  # In metres: how far one sees where nothing is in the way.
_LEVEL = 1e-11
# A straight line as (a, b), where ax + by = 1. In the direction t it is 1 / (a cos t + b sin t) away.
_Line = tuple[float, float]


class Sight:
    """The walls of a map that stop sight, sorted for looking round from many points."""

    def __init__(self, walls: Sequence[Wall]) -> None:
        full = [wall for wall in walls if wall.is_full]
        box = _box_of(full) if full else Box(0, 0, 0, 0)
        self._centre = box.centre
        self._extent = max(box.right - box.left, box.bottom - box.top, 1)
        size = self._extent / max(1, math.isqrt(len(full) // _WALLS_IN_A_CLUSTER))
        clusters = defaultdict(list)
        for wall in full:
            x, y = geometry.along(wall.start, wall.end, 0.5)
            clusters[x // size, y // size].append(wall)
        self._clusters = []
        for cluster in clusters.values():
            box = _box_of(cluster)
            self._clusters.append((box.centre, math.dist(box.centre, (box.left, box.top)), cluster))

    def polygon(self, eye: Point, open_doors: Collection[str] = ()) -> tuple[Point, ...]:
        """The corners of all that is in sight. There are none for an eye that is in a wall."""
        x, y = eye
        horizon = _Horizon(math.dist(eye, self._centre) + self._extent + _BEYOND_THE_WALLS)
        for centre, radius, walls in sorted(self._clusters, key=lambda one: math.dist(eye, one[0]) - one[1]):
            if horizon.hides(centre[0] - x, centre[1] - y, radius):
                continue
            for wall in walls:
                if wall.kind == "door" and wall.id in open_doors:
                    continue
                in_line = not horizon.add(
                    wall.start[0] - x, wall.start[1] - y, wall.end[0] - x, wall.end[1] - y
                )
                if in_line and geometry.distance_to_segment(eye, wall.start, wall.end) <= TOLERANCE:
                    return ()
        corners = _without_straight_corners(horizon.corners())
        return tuple((round(x + across, 3), round(y + down, 3)) for across, down in corners)


def _box_of(walls: Sequence[Wall]) -> Box:
    return Box.around([end for wall in walls for end in (wall.start, wall.end)])


class _Horizon:
    """The nearest wall in each direction from 0, 0: `_lines[n]` from `_angles[n]` to `_angles[n + 1]`."""

    def __init__(self, far: float) -> None:
        quarter = math.pi / 2
        self._angles = [-math.pi, -quarter, 0.0, quarter, math.pi]
        near = 1 / (far * math.sqrt(2))
        self._lines: list[_Line] = [(-near, -near), (near, -near), (near, near), (-near, near)]

    def hides(self, x: float, y: float, radius: float) -> bool:
        """Whether all of a circle is behind walls."""
        distance = math.hypot(x, y)
        if distance <= radius:
            return False
        middle = math.atan2(y, x)
        half = math.asin(radius / distance)
        nearness = 1 / (distance - radius)
        angles = self._angles
        for low, high in _unwrapped(
            math.remainder(middle - half, math.tau), math.remainder(middle + half, math.tau)
        ):
            at = bisect_right(angles, low) - 1
            while angles[at] < high:
                a, b = self._lines[at]
                for angle in (max(low, angles[at]), min(high, angles[at + 1])):
                    if a * math.cos(angle) + b * math.sin(angle) < nearness:
                        return False
                at += 1
        return True

    def add(self, x1: float, y1: float, x2: float, y2: float) -> bool:
        """Adds a wall. False if it is seen edge on, and hides nothing."""
        cross = x1 * y2 - x2 * y1
        if abs(cross) < TOLERANCE:
            return False
        line = ((y2 - y1) / cross, (x1 - x2) / cross)
        one = math.atan2(y1, x1)
        other = math.atan2(y2, x2)
        for low, high in _unwrapped(one, other) if cross > 0 else _unwrapped(other, one):
            self._insert(low, high, line)
        return True

    def _insert(self, low: float, high: float, line: _Line) -> None:
        angles = self._angles
        at = bisect_right(angles, low) - 1
        while angles[at] < high:
            start = max(low, angles[at])
            end = min(high, angles[at + 1])
            a = line[0] - self._lines[at][0]
            b = line[1] - self._lines[at][1]
            lead_at_start = a * math.cos(start) + b * math.sin(start)
            lead_at_end = a * math.cos(end) + b * math.sin(end)
            if start < end and max(lead_at_start, lead_at_end) > _LEVEL:
                if lead_at_start < -_LEVEL:
                    start = _crossing(start, end, -lead_at_start, lead_at_end)
                elif lead_at_end < -_LEVEL:
                    end = _crossing(start, end, lead_at_start, -lead_at_end)
                at = self._replace(at, start, end, line)
            at += 1

    def _replace(self, at: int, start: float, end: float, line: _Line) -> int:
        """Gives a part of one span to another line. Returns the index of the last piece of that span."""
        angles = self._angles
        lines = self._lines
        has_rest = end < angles[at + 1]
        if has_rest:
            angles.insert(at + 1, end)
            lines.insert(at + 1, lines[at])
        if start > angles[at]:
            at += 1
            angles.insert(at, start)
            lines.insert(at, line)
        elif at and lines[at - 1] is line:
            del angles[at], lines[at]
            at -= 1
        else:
            lines[at] = line
        return at + 1 if has_rest else at

    def corners(self) -> list[Point]:
        found = []
        for at, (a, b) in enumerate(self._lines):
            for angle in self._angles[at : at + 2]:
                x = math.cos(angle)
                y = math.sin(angle)
                nearness = a * x + b * y
                found.append((x / nearness, y / nearness))
        return found


def _unwrapped(low: float, high: float) -> tuple[tuple[float, float], ...]:
    """A range of directions, in two if it passes the place where angles begin again."""
    return ((low, high),) if low <= high else ((low, math.pi), (-math.pi, high))


def _crossing(start: float, end: float, lead_at_start: float, lead_at_end: float) -> float:
    """The direction in which two lines cross, from how far apart they are in the directions to either side."""
    y = lead_at_end * math.sin(start) + lead_at_start * math.sin(end)
    x = lead_at_end * math.cos(start) + lead_at_start * math.cos(end)
    return min(end, max(start, math.atan2(y, x)))


def _without_straight_corners(corners: list[Point]) -> list[Point]:
    """Such a corner would mark where a secret door meets its wall."""
    kept = corners[:1]
    for corner, following in zip(corners[1:], [*corners[2:], corners[0]], strict=True):
        if geometry.distance_to_segment(corner, kept[-1], following) > 0.002:
            kept.append(corner)
    return kept
