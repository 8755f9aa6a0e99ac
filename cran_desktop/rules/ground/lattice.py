"""The lattice on which paths are searched: the places where a walker fits, and the steps between them."""

import math
from collections.abc import Iterable
from functools import lru_cache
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
# An opening up to this many clearances wide could fall between the lattice's lines, so a place is put in its middle.
_NARROW = 3.2
_MOST_MOVED = 0.75  # How far a place may be from its cell's centre, in spacings.
_MOST_JAMBS = 24  # The nearest walls that are tried as the other side of an opening.
# So many walls beside a place, or to be sorted through to find those, take as long as an ordinary place does.
_WALLS_BESIDE = 12
_WALLS_SORTED = 100
_MOST_CELLS = 100_000


class Place(NamedTuple):
    """Where in a cell the walker fits, if anywhere, and the walls that a step from there could meet, the nearest first.

    `effort` is how many ordinary places it counts for in a search.
    """

    point: Point | None
    walls: list[Wall]
    effort: float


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
    # Most walls that are asked about lie well to one side of the leg's line.
    across = end[0] - start[0]
    down = end[1] - start[1]
    well_aside = (clearance + TOLERANCE) * math.hypot(across, down)
    first = across * (wall.start[1] - start[1]) - down * (wall.start[0] - start[0])
    second = across * (wall.end[1] - start[1]) - down * (wall.end[0] - start[0])
    if (first > well_aside and second > well_aside) or (first < -well_aside and second < -well_aside):
        return False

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
        self.longest_step = (math.sqrt(2) + 2 * _MOST_MOVED) * self.spacing
        self._places: dict[Cell, Place] = {}
        self._steps: dict[Cell, list[Step]] = {}

    def cells_around(self, point: Point) -> list[Cell]:
        column = round(point[0] / self.spacing)
        row = round(point[1] / self.spacing)
        return [(column + right, row + down) for right, down in ((0, 0), *_NEIGHBOURS)]

    def place(self, cell: Cell) -> Place:
        known = self._places.get(cell)
        if known is None:
            known = self._places[cell] = self._find_place(cell)
        return known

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
        start, walls, _ = self.place(cell)
        assert start
        for right, down in _NEIGHBOURS:
            other = (cell[0] + right, cell[1] + down)
            end = self.place(other).point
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

    def _find_place(self, cell: Cell) -> Place:
        centre = (cell[0] * self.spacing, cell[1] * self.spacing)
        margin = (math.sqrt(2) + _MOST_MOVED) * self.spacing + self.clearance
        about = list(self._index.near(centre, centre, margin))
        near = [
            (metres, wall)
            for wall in about
            if (wall.is_full or not self._flying)
            and (metres := geometry.distance_to_segment(centre, wall.start, wall.end)) <= margin
        ]
        walls = [wall for _, wall in sorted(near, key=lambda pair: pair[0])]
        effort = max(1, len(walls) / _WALLS_BESIDE + len(about) / _WALLS_SORTED)
        return Place(self._clear_point(centre, walls), walls, effort)

    def _clear_point(self, centre: Point, walls: list[Wall]) -> Point | None:
        fixed = [wall for wall in walls if wall.kind != "door"]
        if not fixed:
            return centre
        touching = geometry.nearest_point(centre, fixed[0].start, fixed[0].end)
        if middle := self._middle_of_opening(centre, touching, fixed):
            return middle
        metres = math.dist(centre, touching)
        if metres >= _PUSHED_TO * self.clearance:
            return centre
        if metres < TOLERANCE:
            return None
        pushed = geometry.along(touching, centre, _PUSHED_TO * self.clearance / metres)
        return pushed if self._fits(pushed, fixed) else None

    def _middle_of_opening(self, centre: Point, jamb: Point, walls: list[Wall]) -> Point | None:
        """The middle of a narrow opening between a point of wall and another wall, if one is by a cell's centre."""
        for wall in walls[1:_MOST_JAMBS]:
            other_jamb = geometry.nearest_point(jamb, wall.start, wall.end)
            if math.dist(jamb, other_jamb) <= _NARROW * self.clearance:
                middle = geometry.along(jamb, other_jamb, 0.5)
                if math.dist(centre, middle) <= _MOST_MOVED * self.spacing and self._fits(middle, walls):
                    return middle
        return None

    def _fits(self, point: Point, walls: list[Wall]) -> bool:
        return all(
            geometry.distance_to_segment(point, wall.start, wall.end) > self.clearance for wall in walls
        )


lattice_for = lru_cache(maxsize=8)(Lattice)
