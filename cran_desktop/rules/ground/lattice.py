"""The lattice on which paths are searched: the places where a walker fits, and the steps between them."""

import math
from collections.abc import Iterable
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from cran_desktop.rules.ground import geometry
from cran_desktop.rules.ground.geometry import TOLERANCE, Point
from cran_desktop.rules.ground.maps import Wall
from cran_desktop.rules.ground.wall_index import WallIndex

Cell = tuple[int, int]

_FINEST = 0.5  # In metres.
_NEIGHBOURS = [(right, down) for right in (-1, 0, 1) for down in (-1, 0, 1) if right or down]
# A place too near a wall is pushed this many clearances out, which lets steps round a corner keep their clearance.
_PUSHED_TO = 1.2
_MOST_CELLS = 100_000


class Step(NamedTuple):
    """A step to a neighbouring cell. It can be taken only while all of its `doors` are open."""

    cell: Cell
    point: Point
    length: float
    doors: frozenset[str]


def brushes(wall: Wall, start: Point, end: Point, clearance: float) -> bool:
    """Whether a leg crosses a wall or passes one of its ends too closely.

    Someone who starts or ends nearer to the wall than the clearance need only keep that distance.
    """
    if geometry.crossing(start, end, wall.start, wall.end) is not None:
        return True
    passing = min(
        geometry.distance_to_segment(wall.start, start, end),
        geometry.distance_to_segment(wall.end, start, end),
    )
    if passing >= clearance - TOLERANCE:
        return False
    standing = min(geometry.distance_to_segment(point, wall.start, wall.end) for point in (start, end))
    return passing < standing - TOLERANCE


class Lattice:
    """The places on a map for a walker of one width, worked out as searches reach them.

    A walker keeps a quarter of their width from every wall, and so avoids openings narrower than half of it.
    """

    def __init__(self, index: WallIndex, width: float, flying: bool) -> None:
        self._index = index
        self._flying = flying
        self.spacing = max(_FINEST, width / 2)
        self.clearance = width / 4
        self._places: dict[Cell, tuple[Point | None, list[Wall]]] = {}
        self._steps: dict[Cell, list[Step]] = {}

    def cells_around(self, point: Point) -> list[Cell]:
        column = round(point[0] / self.spacing)
        row = round(point[1] / self.spacing)
        return [(column + right, row + down) for right, down in ((0, 0), *_NEIGHBOURS)]

    def cells_within(self, point: Point, metres: float) -> Iterable[Cell]:
        """Every cell from or to which a step could come within so many metres of a point."""
        span = math.ceil((metres + 2 * self.clearance) / self.spacing) + 1
        column = round(point[0] / self.spacing)
        row = round(point[1] / self.spacing)
        return product(range(column - span, column + span + 1), range(row - span, row + span + 1))

    def point(self, cell: Cell) -> Point | None:
        """Where in a cell the walker fits, if anywhere."""
        return self._place(cell)[0]

    def steps(self, cell: Cell) -> list[Step]:
        """The steps from a cell in which the walker fits."""
        known = self._steps.get(cell)
        if known is None:
            if len(self._places) > _MOST_CELLS:
                self._places.clear()
                self._steps.clear()
            known = self._steps[cell] = list(self._find_steps(cell))
        return known

    def _find_steps(self, cell: Cell) -> Iterable[Step]:
        start, walls = self._place(cell)
        assert start
        for right, down in _NEIGHBOURS:
            other = (cell[0] + right, cell[1] + down)
            end = self.point(other)
            if end is None:
                continue
            doors = set()
            for wall in walls:
                if brushes(wall, start, end, self.clearance):
                    if wall.kind != "door":
                        break
                    doors.add(wall.id)
            else:
                yield Step(other, end, math.dist(start, end), frozenset(doors))

    def _place(self, cell: Cell) -> tuple[Point | None, list[Wall]]:
        """A cell's point, and the walls that a step from it could meet, the nearest first."""
        known = self._places.get(cell)
        if known is None:
            centre = (cell[0] * self.spacing, cell[1] * self.spacing)
            margin = math.sqrt(2) * self.spacing + (1 + _PUSHED_TO) * self.clearance
            near = [
                (metres, wall)
                for wall in self._index.near(centre, centre, margin)
                if (wall.is_full or not self._flying)
                and (metres := geometry.distance_to_segment(centre, wall.start, wall.end)) <= margin
            ]
            walls = [wall for _, wall in sorted(near, key=lambda pair: pair[0])]
            known = self._places[cell] = (self._clear_point(centre, walls), walls)
        return known

    def _clear_point(self, centre: Point, walls: list[Wall]) -> Point | None:
        fixed = [wall for wall in walls if wall.kind != "door"]
        if not fixed:
            return centre
        touching = geometry.nearest_point(centre, fixed[0].start, fixed[0].end)
        metres = math.dist(centre, touching)
        if metres >= _PUSHED_TO * self.clearance:
            return centre
        if metres < TOLERANCE:
            return None
        pushed = geometry.along(touching, centre, _PUSHED_TO * self.clearance / metres)
        fits = all(
            geometry.distance_to_segment(pushed, wall.start, wall.end) >= self.clearance for wall in fixed
        )
        return pushed if fits else None


lattice_for = lru_cache(maxsize=8)(Lattice)
