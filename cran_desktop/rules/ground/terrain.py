"""A map as it stands in a fight: what stops walking and sight, what gives cover, and what the zones do."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal

from cran_desktop.rules.core.caching import cached_by_identity
from cran_desktop.rules.ground import geometry
from cran_desktop.rules.ground.geometry import TOLERANCE, Box, Circle, Point, Polygon
from cran_desktop.rules.ground.maps import GroundMap, Wall, Zone
from cran_desktop.rules.ground.wall_index import WallIndex
from cran_desktop.rules.model.campaign import Campaign

Shelter = Literal["none", "light", "heavy", "total"]  # Cover, or so much of it that there is no shot.
_BY_LINES_CUT: tuple[Shelter, ...] = ("none", "light", "heavy", "total")
_BEHIND: dict[str, Shelter] = {"low": "light", "parapet": "heavy"}
_MOST_REMEMBERED = 2**14

# Indexes are large, so only those of the last few maps are kept.
index_of = cached_by_identity(WallIndex, most=8)


@dataclass(frozen=True, eq=False)
class Terrain:
    """A map with its doors as they stand, under a campaign's rules. `zones` are those that have rules."""

    campaign: Campaign
    index: WallIndex
    open_doors: frozenset[str]
    zones: tuple[Zone, ...]
    edges: Box | None

    def is_open(self, wall: Wall) -> bool:
        return wall.kind == "door" and wall.id in self.open_doors

    def obstacles_near(
        self, start: Point, end: Point, margin: float = TOLERANCE, flying: bool = False
    ) -> Iterator[Wall]:
        """The walls that may stop someone within the margin of a segment. Only full ones stop a flyer."""
        for wall in self.index.near(start, end, margin):
            if (wall.is_full or not flying) and not self.is_open(wall):
                yield wall

    def obstacle(self, start: Point, end: Point, flying: bool = False) -> Wall | None:
        """A wall that stops a leg of a path, if any does."""
        for wall in self.obstacles_near(start, end, flying=flying):
            if geometry.crossing(start, end, wall.start, wall.end) is not None:
                return wall
        return None

    def in_sight(self, start: Point, end: Point) -> bool:
        """Whether no full wall lies between two points."""
        return not self.index.walls or _is_in_sight(self, start, end)

    def has_room(self, point: Point, clearance: float, flying: bool = False) -> bool:
        """Whether no wall that would stop someone is nearer to a point than the clearance."""
        return not self.index.walls or _has_room(self, point, clearance, flying)

    def shelter(self, shooter: Point, target: Circle, flying: bool = False) -> Shelter:
        """The best cover that a target has from a shot. If either is `flying`, only full walls give any."""
        if not self.index.walls:
            return "none"
        direction = geometry.bearing(shooter, target.centre)
        spread = self.campaign.number("cover_spread") / 100
        aimed_at = (
            target.centre,
            geometry.ahead(target.centre, direction - 90, spread),
            geometry.ahead(target.centre, direction + 90, spread),
        )
        found = [_BY_LINES_CUT[sum(not self.in_sight(shooter, point) for point in aimed_at)]]

        if flying:
            return found[0]

        # A low wall shelters only whoever is close behind it.
        close = self.low_walls_before(shooter, target, self.campaign.number("cover_within") / 100)
        return max([*found, *(_BEHIND[wall.kind] for wall in close)], key=_BY_LINES_CUT.index)

    def low_walls_before(self, shooter: Point, target: Circle, within: float) -> list[Wall]:
        """The low walls and parapets that a shot passes in its last metres."""
        length = min(math.dist(shooter, target.centre), target.radius + within + TOLERANCE)
        near_end = geometry.ahead(target.centre, geometry.bearing(shooter, target.centre) + 180, length)
        return [
            wall
            for wall in self.index.near(target.centre, near_end)
            if not wall.is_full
            and geometry.crossing(target.centre, near_end, wall.start, wall.end) is not None
        ]

    @cached_property
    def _boxed_zones(self) -> list[tuple[Box, Zone]]:
        return [(Box.around(zone.corners), zone) for zone in self.zones]

    def zones_at(self, point: Point) -> list[Zone]:
        return [
            zone
            for box, zone in self._boxed_zones
            if box.contains(point) and geometry.is_inside(point, zone.corners)
        ]

    @cached_property
    def has_slow_going(self) -> bool:
        return any(zone.slow for zone in self.zones)

    def going_at(self, point: Point) -> int:
        """What each metre costs at a point."""
        for box, zone in self._boxed_zones:
            if zone.slow and box.contains(point) and geometry.is_inside(point, zone.corners):
                return self.campaign.number("slow_going")
        return 1

    def cost(self, start: Point, end: Point, flying: bool = False) -> float:
        """The metres of movement that a straight leg takes, which slow going makes more than its length."""
        length = math.dist(start, end)
        if flying or not self.has_slow_going:
            return length
        slow: list[Polygon] = [
            zone.corners for box, zone in self._boxed_zones if zone.slow and box.clip(start, end)
        ]
        if not slow:
            return length
        return length + (self.campaign.number("slow_going") - 1) * geometry.length_inside(start, end, slow)

    def path_cost(self, start: Point, path: Sequence[Point], flying: bool = False) -> float:
        return sum(self.cost(*leg, flying) for leg in geometry.legs_of(start, path))


# Most combatants stay where they are from one turn to the next, so the same points are asked about again and again.
@lru_cache(maxsize=_MOST_REMEMBERED)
def _is_in_sight(terrain: Terrain, start: Point, end: Point) -> bool:
    return terrain.obstacle(start, end, flying=True) is None


@lru_cache(maxsize=_MOST_REMEMBERED)
def _has_room(terrain: Terrain, point: Point, clearance: float, flying: bool) -> bool:
    return all(
        geometry.distance_to_segment(point, wall.start, wall.end) >= clearance - TOLERANCE
        for wall in terrain.obstacles_near(point, point, clearance, flying)
    )


def terrain_of(
    campaign: Campaign,
    ground_map: GroundMap,
    open_doors: tuple[str, ...] = (),
    more_zones: tuple[Zone, ...] = (),
) -> Terrain:
    """The same Terrain for as long as nothing about it changes, so that the paths found on it are remembered."""
    zones = _with_rules(ground_map.zones) + _with_rules(more_zones)
    return _terrain(campaign, index_of(ground_map.walls), open_doors, zones, ground_map.edges)


@cached_by_identity
def _with_rules(zones: tuple[Zone, ...]) -> tuple[Zone, ...]:
    return tuple(zone for zone in zones if zone.has_rules)


@lru_cache(maxsize=8)
def _terrain(
    campaign: Campaign,
    index: WallIndex,
    open_doors: tuple[str, ...],
    zones: tuple[Zone, ...],
    edges: Box | None,
) -> Terrain:
    return Terrain(campaign, index, frozenset(open_doors), zones, edges)
