"""Plane geometry, in metres: x is to the right and y is down. Angles are in degrees, clockwise from up.

Limits are inclusive, so whatever touches counts as crossing.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

Point = tuple[float, float]
Polygon = Sequence[Point]

# Lengths that differ by less than this are equal, so that rounding never decides a rule.
TOLERANCE = 1e-6
_ON_THE_LINE = 1e-9


class Circle(NamedTuple):
    """The room that someone takes up."""

    centre: Point
    radius: float

    def gap_to(self, other: "Circle") -> float:
        """The distance less both radii. It is negative where they overlap."""
        return math.dist(self.centre, other.centre) - self.radius - other.radius


class Box(NamedTuple):
    """An upright rectangle."""

    left: float
    top: float
    right: float
    bottom: float

    @staticmethod
    def around(points: Sequence[Point]) -> "Box":
        xs = [x for x, _ in points]
        ys = [y for _, y in points]
        return Box(min(xs), min(ys), max(xs), max(ys))

    @property
    def centre(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def grown(self, margin: float) -> "Box":
        return Box(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)

    def contains(self, point: Point) -> bool:
        return self.left <= point[0] <= self.right and self.top <= point[1] <= self.bottom

    def clip(self, start: Point, end: Point) -> tuple[Point, Point] | None:
        """The part of a segment that is inside, if any is."""
        first = 0.0
        last = 1.0
        for axis, low, high in ((0, self.left, self.right), (1, self.top, self.bottom)):
            run = end[axis] - start[axis]
            if run:
                enters, leaves = sorted(((low - start[axis]) / run, (high - start[axis]) / run))
                first = max(first, enters)
                last = min(last, leaves)
            elif not low <= start[axis] <= high:
                return None
        if first > last:
            return None
        return along(start, end, first), end if last == 1 else along(start, end, last)


def along(start: Point, end: Point, share: float) -> Point:
    """The point that share of the way from start to end."""
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def bearing(start: Point, end: Point) -> float:
    """The direction from one point to another."""
    return math.degrees(math.atan2(end[0] - start[0], start[1] - end[1])) % 360


def ahead(start: Point, direction: float, metres: float) -> Point:
    """The point so many metres off in a direction."""
    angle = math.radians(direction)
    return start[0] + metres * math.sin(angle), start[1] - metres * math.cos(angle)


def angle_between(one: float, other: float) -> float:
    """How far apart two directions are, from 0 to 180."""
    return abs((one - other + 180) % 360 - 180)


def legs_of(start: Point, path: Sequence[Point]) -> Iterator[tuple[Point, Point]]:
    """The straight legs of a path, which is given as their ends."""
    return pairwise((start, *path))


def nearest_point(point: Point, start: Point, end: Point) -> Point:
    """The point of a segment that is nearest to another point."""
    run_x = end[0] - start[0]
    run_y = end[1] - start[1]
    share = (point[0] - start[0]) * run_x + (point[1] - start[1]) * run_y
    if share <= 0:
        return start
    square = run_x * run_x + run_y * run_y
    if share >= square:
        return end
    share /= square
    return start[0] + run_x * share, start[1] + run_y * share


def distance_to_segment(point: Point, start: Point, end: Point) -> float:
    return math.dist(point, nearest_point(point, start, end))


def crossing(start: Point, end: Point, one: Point, other: Point) -> float | None:
    """The share of the way from start to end at which the segment from one to other is first touched, if it is."""
    run_x = end[0] - start[0]
    run_y = end[1] - start[1]
    side_of_one = run_x * (one[1] - start[1]) - run_y * (one[0] - start[0])
    side_of_other = run_x * (other[1] - start[1]) - run_y * (other[0] - start[0])
    if side_of_one > _ON_THE_LINE and side_of_other > _ON_THE_LINE:
        return None
    if side_of_one < -_ON_THE_LINE and side_of_other < -_ON_THE_LINE:
        return None

    square = run_x * run_x + run_y * run_y
    if square < TOLERANCE**2:
        return 0.0 if distance_to_segment(start, one, other) <= _ON_THE_LINE else None
    share_of_one = (run_x * (one[0] - start[0]) + run_y * (one[1] - start[1])) / square
    share_of_other = (run_x * (other[0] - start[0]) + run_y * (other[1] - start[1])) / square
    if abs(side_of_one - side_of_other) <= _ON_THE_LINE:  # Both lie on one line.
        first, last = sorted((share_of_one, share_of_other))
    else:
        weight = min(1, max(0, side_of_one / (side_of_one - side_of_other)))
        first = last = share_of_one + (share_of_other - share_of_one) * weight
    if first > 1 + _ON_THE_LINE or last < -_ON_THE_LINE:
        return None
    return min(1.0, max(0.0, first))


def edges_of(polygon: Polygon) -> Iterator[tuple[Point, Point]]:
    return legs_of(polygon[-1], polygon)


def is_inside(point: Point, polygon: Polygon) -> bool:
    """Whether a point is in a polygon or on its edge."""
    x, y = point
    above = y - TOLERANCE
    below = y + TOLERANCE
    inside = False
    for start, end in edges_of(polygon):
        if (start[1] < above and end[1] < above) or (start[1] > below and end[1] > below):
            continue
        if distance_to_segment(point, start, end) <= _ON_THE_LINE:
            return True
        if (start[1] > y) != (end[1] > y):
            edge_x = start[0] + (y - start[1]) / (end[1] - start[1]) * (end[0] - start[0])
            if x < edge_x:
                inside = not inside
    return inside


def length_inside(start: Point, end: Point, polygons: Sequence[Polygon]) -> float:
    """How much of a segment lies in at least one of the polygons."""
    shares = {0.0, 1.0}
    for polygon in polygons:
        for edge in edges_of(polygon):
            if (share := crossing(start, end, *edge)) is not None:
                shares.add(share)
    inside = 0.0
    for first, last in pairwise(sorted(shares)):
        middle = along(start, end, (first + last) / 2)
        if any(is_inside(middle, polygon) for polygon in polygons):
            inside += last - first
    return inside * math.dist(start, end)
