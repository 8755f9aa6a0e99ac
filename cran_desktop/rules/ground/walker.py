"""Someone about to move, and the rules for where they may go."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from cran_desktop.rules.ground import geometry
from cran_desktop.rules.ground.geometry import TOLERANCE, Box, Circle, Point
from cran_desktop.rules.ground.lattice import brushes
from cran_desktop.rules.ground.maps import MAX_METRES
from cran_desktop.rules.ground.terrain import Terrain

Path = tuple[Point, ...]  # The ends of its legs.

_BACK_OFF = 0.1  # In metres.
_HALVINGS = 24
_EVERYWHERE = Box(-MAX_METRES, -MAX_METRES, MAX_METRES, MAX_METRES)


@dataclass(frozen=True)
class Walker:
    """Someone on a terrain, with the others who are up. They may pass `friends`, but not `enemies`."""

    terrain: Terrain
    at: Point
    radius: float
    enemies: tuple[Circle, ...] = ()
    friends: tuple[Circle, ...] = ()
    flying: bool = False

    @property
    def bounds(self) -> Box:
        """What the app's paths keep within: the map's edges, unless it has none or the walker is already off it."""
        edges = self.terrain.edges
        return edges if edges and edges.contains(self.at) else _EVERYWHERE

    def among_those_within(self, metres: float) -> "Walker":
        """The walker with only the others whom they could touch on a path of that length."""

        def near(others: tuple[Circle, ...]) -> tuple[Circle, ...]:
            own = Circle(self.at, self.radius)
            return tuple(other for other in others if own.gap_to(other) <= metres)

        return replace(self, enemies=near(self.enemies), friends=near(self.friends))

    def cost(self, path: Sequence[Point]) -> float:
        """The metres of movement that a path takes."""
        return self.terrain.path_cost(self.at, path, self.flying)

    def enemy_in_the_way(self, start: Point, end: Point) -> Circle | None:
        """An enemy whom a leg would bring the walker to overlap. Walking out of an overlap is allowed."""
        length = math.dist(start, end)
        for enemy in self.enemies:
            apart = enemy.radius + self.radius - TOLERANCE
            from_start = math.dist(enemy.centre, start)
            if (
                apart <= from_start <= length + apart
                and geometry.distance_to_segment(enemy.centre, start, end) < apart
            ):
                return enemy
        return None

    def overlapped_at(self, point: Point) -> Circle | None:
        """Someone who is up, and whom the walker would overlap at a point."""
        for other in (*self.enemies, *self.friends):
            if math.dist(other.centre, point) < other.radius + self.radius - TOLERANCE:
                return other
        return None

    def fits_at(self, point: Point) -> bool:
        """Whether the app would let a path end at a point: on the map, clear of walls and of everyone."""
        if self.overlapped_at(point) or not self.bounds.contains(point):
            return False
        return self.terrain.has_room(point, self.radius / 2, self.flying)

    def is_clear(self, start: Point, end: Point) -> bool:
        """Whether the app would take a straight leg: a legal one, that also squeezes through no narrow opening."""
        if self.enemy_in_the_way(start, end):
            return False
        clearance = self.radius / 2
        walls = self.terrain.obstacles_near(start, end, clearance, self.flying)
        return not any(brushes(wall, start, end, clearance) for wall in walls)

    def straight_on(self, degrees: float, metres: float) -> Path:
        """A straight leg in one direction, which stops short of a wall, an enemy or the map's edge."""

        def is_open(length: float) -> bool:
            end = geometry.ahead(self.at, degrees, length)
            return self.bounds.contains(end) and self.is_clear(self.at, end)

        reached = metres
        if not is_open(metres):
            reached = 0.0
            for halving in range(1, _HALVINGS):
                if is_open(tried := reached + metres * 0.5**halving):
                    reached = tried
            reached -= self.radius
        return (geometry.ahead(self.at, degrees, reached),) if reached > _BACK_OFF else ()

    def cut_short(self, path: Path, allowance: float) -> Path:
        """As much of a path as the allowance covers, and less where that would end on someone."""
        walked = self._first(path, allowance)
        while walked and self.overlapped_at(walked[-1]):
            allowance = self.cost(walked) - _BACK_OFF
            walked = self._first(path, allowance)
        return walked

    def _first(self, path: Path, allowance: float) -> Path:
        """The first metres of a path."""
        walked: list[Point] = []
        for start, end in geometry.legs_of(self.at, path):
            if allowance < TOLERANCE:
                break
            cost = self.terrain.cost(start, end, self.flying)
            if cost > allowance + TOLERANCE:
                walked.append(self._as_far_as(start, end, cost, allowance))
                break
            walked.append(end)
            allowance -= cost
        return tuple(walked)

    def _as_far_as(self, start: Point, end: Point, cost: float, allowance: float) -> Point:
        if cost == math.dist(start, end):
            return geometry.along(start, end, allowance / cost)
        # The going is uneven, so the place is found by halving.
        reached = 0.0
        for halving in range(1, _HALVINGS):
            tried = reached + 0.5**halving
            if self.terrain.cost(start, geometry.along(start, end, tried)) <= allowance:
                reached = tried
        return geometry.along(start, end, reached)
