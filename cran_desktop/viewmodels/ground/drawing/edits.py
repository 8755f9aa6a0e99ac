"""Changes to a map's walls and zones. Each gives a new map."""

import math
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, replace

from cran_desktop.rules.ground import geometry
from cran_desktop.rules.ground.geometry import Box, Point
from cran_desktop.rules.ground.maps import GroundMap, Wall, Zone
from cran_desktop.viewmodels.ground.grid import rounded

_CLOSE = 0.02  # In metres. What is nearer than this to a line is on it, and a shorter piece is none.


@dataclass(frozen=True)
class Selection:
    """Some walls, and the ids of some zones."""

    walls: frozenset[Wall] = frozenset()
    zones: frozenset[str] = frozenset()

    def __len__(self) -> int:
        return len(self.walls) + len(self.zones)

    def __or__(self, other: "Selection") -> "Selection":
        return Selection(self.walls | other.walls, self.zones | other.zones)

    def __xor__(self, other: "Selection") -> "Selection":
        return Selection(self.walls ^ other.walls, self.zones ^ other.zones)

    def holds(self, other: "Selection") -> bool:
        return other.walls <= self.walls and other.zones <= self.zones

    def on(self, ground_map: GroundMap) -> "Selection":
        """Those of them that a map has."""
        if not self:
            return self
        zones = self.zones.intersection(zone.id for zone in ground_map.zones)
        return Selection(self.walls.intersection(ground_map.walls), zones)


def with_walls(ground_map: GroundMap, new: Iterable[Wall]) -> GroundMap:
    """The map with more walls. Each takes the place of whatever it lies along, but only a door replaces a door.

    So a door cuts its own gap, a low wall makes a window, and two rooms share one wall.
    """
    walls = list(ground_map.walls)
    for wall in new:
        pieces = [wall] if _length(wall) > _CLOSE else []
        if wall.kind != "door":
            for door in (one for one in walls if one.kind == "door"):
                pieces = [rest for piece in pieces for rest in _outside(piece, door)]
        for piece in pieces:
            walls = [*(rest for one in walls for rest in _outside(one, piece)), piece]
    return replace(ground_map, walls=tuple(walls))


def _length(wall: Wall) -> float:
    return math.dist(wall.start, wall.end)


def _outside(wall: Wall, other: Wall) -> Iterator[Wall]:
    """What is left of a wall without the part that another lies along. Of a door, nothing is."""
    length = _length(wall)
    if not length:
        yield wall
        return
    x = (wall.end[0] - wall.start[0]) / length
    y = (wall.end[1] - wall.start[1]) / length
    offsets = [(end[0] - wall.start[0], end[1] - wall.start[1]) for end in (other.start, other.end)]
    if any(abs(across * y - down * x) > _CLOSE for across, down in offsets):
        yield wall
        return
    along = [across * x + down * y for across, down in offsets]
    (low, first), (high, last) = sorted(zip(along, (other.start, other.end), strict=True))
    if min(high, length) - max(low, 0) <= _CLOSE:
        yield wall
    elif wall.kind != "door":
        if low > _CLOSE:
            yield replace(wall, end=first)
        if high < length - _CLOSE:
            yield replace(wall, start=last)


def with_zone(ground_map: GroundMap, zone: Zone) -> GroundMap:
    """The map with a zone changed, or added. A new one goes under any that it surrounds, as a floor does."""
    zones = list(ground_map.zones)
    ids = [one.id for one in zones]
    if zone.id in ids:
        zones[ids.index(zone.id)] = zone
    else:
        inside = (
            at
            for at, one in enumerate(zones)
            if all(geometry.is_inside(corner, zone.corners) for corner in one.corners)
            and Box.around(one.corners) != Box.around(zone.corners)
        )
        zones.insert(next(inside, len(zones)), zone)
    return replace(ground_map, zones=tuple(zones))


def without(ground_map: GroundMap, selection: Selection) -> GroundMap:
    walls = tuple(wall for wall in ground_map.walls if wall not in selection.walls)
    zones = tuple(zone for zone in ground_map.zones if zone.id not in selection.zones)
    return replace(ground_map, walls=walls if selection.walls else ground_map.walls, zones=zones)


def with_walls_replaced(ground_map: GroundMap, changed: dict[Wall, Wall]) -> GroundMap:
    """The map with some walls exchanged for others. One that has shrunk to a point goes."""
    if not changed:
        return ground_map
    gone = {old for old, new in changed.items() if _length(new) <= _CLOSE}
    return replace(
        ground_map, walls=tuple(changed.get(one, one) for one in ground_map.walls if one not in gone)
    )


def moved(
    ground_map: GroundMap, selection: Selection, where_to: Callable[[Point], Point]
) -> tuple[GroundMap, Selection]:
    """The map with the corners of some things moved, and those things as they now are."""
    walls = {
        wall: replace(wall, start=rounded(where_to(wall.start)), end=rounded(where_to(wall.end)))
        for wall in selection.walls
    }
    zones = tuple(
        replace(zone, corners=tuple(rounded(where_to(corner)) for corner in zone.corners))
        if zone.id in selection.zones
        else zone
        for zone in ground_map.zones
    )
    changed = replace(with_walls_replaced(ground_map, walls), zones=zones)
    return changed, Selection(frozenset(walls.values()), selection.zones)


def joined_to(wall: Wall, walls: Collection[Wall]) -> frozenset[Wall]:
    """A wall, and all that can be reached from it from end to end."""
    by_end: dict[Point, list[Wall]] = {}
    for one in walls:
        for end in (one.start, one.end):
            by_end.setdefault(end, []).append(one)
    found = {wall}
    ends = [wall.start, wall.end]
    while ends:
        for one in by_end.pop(ends.pop(), ()):
            found.add(one)
            ends += [one.start, one.end]
    return frozenset(found)
