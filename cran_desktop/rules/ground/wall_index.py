"""Finding the walls near a point or a line without looking at all of them."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import product

from cran_desktop.rules.ground.geometry import TOLERANCE, Box, Point
from cran_desktop.rules.ground.maps import Wall

_SMALLEST_BUCKET = 2.0  # In metres.
_MOST_ACROSS = 250
_MOST_ENTRIES = 100_000
_MOST_BLOCKS = 4096
_FEW = 4  # So many walls are quicker to try than to look up.


class WallIndex:
    """A map's walls, sorted into square buckets. It is equal only to itself, and so a cheap key for caches.

    Buckets grow with the map, so that neither building it nor asking it takes long however the walls lie.
    """

    def __init__(self, walls: Sequence[Wall]) -> None:
        self.walls = walls
        self.box = Box.around([end for wall in walls for end in (wall.start, wall.end)] or [(0, 0)])
        extent = max(self.box.right - self.box.left, self.box.bottom - self.box.top)
        total_length = sum(math.dist(wall.start, wall.end) for wall in walls)
        self._size = max(_SMALLEST_BUCKET, extent / _MOST_ACROSS, total_length / _MOST_ENTRIES)

        buckets: dict[tuple[int, int], list[int]] = defaultdict(list)
        for number, wall in enumerate(walls):
            for bucket in self._buckets_along(wall.start, wall.end, TOLERANCE):
                buckets[bucket].append(number)
        self._buckets = dict(buckets)
        self._in_block = lru_cache(_MOST_BLOCKS)(self._find_in_block)

    def near(self, start: Point, end: Point, margin: float = TOLERANCE) -> Iterable[Wall]:
        """Each wall that may come within the margin of a segment, once. Some that do not are among them."""
        if len(self.walls) <= _FEW:
            return self.walls
        size = self._size
        left, right = (start[0], end[0]) if start[0] < end[0] else (end[0], start[0])
        top, bottom = (start[1], end[1]) if start[1] < end[1] else (end[1], start[1])
        if right - left + 2 * margin > size or bottom - top + 2 * margin > size:
            return self._along(start, end, margin)
        return self._in_block(
            (left - margin) // size,
            (top - margin) // size,
            (right + margin) // size,
            (bottom + margin) // size,
        )

    def _find_in_block(self, left: float, top: float, right: float, bottom: float) -> list[Wall]:
        """The walls in a block of buckets. Most questions are about a point or a short step, so these are kept."""
        block = product(range(int(left), int(right) + 1), range(int(top), int(bottom) + 1))
        numbers = dict.fromkeys(number for bucket in block for number in self._buckets.get(bucket, ()))
        return [self.walls[number] for number in numbers]

    def _along(self, start: Point, end: Point, margin: float) -> Iterator[Wall]:
        inside = self.box.grown(margin).clip(start, end)
        if inside is None:
            return
        seen: set[int] = set()
        for bucket in self._buckets_along(*inside, margin):
            for number in self._buckets.get(bucket, ()):
                if number not in seen:
                    seen.add(number)
                    yield self.walls[number]

    def _buckets_along(self, start: Point, end: Point, margin: float) -> Iterator[tuple[int, int]]:
        """Column by column, the buckets within the margin of a segment."""
        (left, left_y), (right, right_y) = sorted((start, end))
        size = self._size
        slope = (right_y - left_y) / (right - left) if right - left > TOLERANCE else None
        first_column = int(max(left - margin, self.box.left - TOLERANCE) // size)
        last_column = int(min(right + margin, self.box.right + TOLERANCE) // size)
        for column in range(first_column, last_column + 1):
            top = left_y
            bottom = right_y
            if slope is not None:
                top = left_y + slope * (max(left, column * size - margin) - left)
                bottom = left_y + slope * (min(right, (column + 1) * size + margin) - left)
            if top > bottom:
                top, bottom = bottom, top
            first_row = int(max(top - margin, self.box.top - TOLERANCE) // size)
            last_row = int(min(bottom + margin, self.box.bottom + TOLERANCE) // size)
            for row in range(first_row, last_row + 1):
                yield column, row
