"""A map's walls and zones as they are drawn, for the GM or for the players."""

import math
from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache

from cran_desktop.rules.ground import geometry
from cran_desktop.rules.ground.geometry import Box, Point, Polygon
from cran_desktop.rules.ground.maps import GroundMap, Wall, Zone
from cran_desktop.rules.ground.terrain import index_of
from cran_desktop.rules.ground.wall_index import WallIndex
from cran_desktop.viewmodels.ground.state import Scenery, Sign, WallLook, WallShape, ZoneShape

_TOUCHING = 0.02  # In metres.
_LABEL_WIDTH = 4


def scenery_for_gm(
    ground_map: GroundMap,
    names: Mapping[str, str],
    open_doors: tuple[str, ...] = (),
    more_zones: Collection[Zone] = (),
) -> Scenery:
    """All of a map. `names` has the situations and conditions that zones can give, by key."""
    walls = _all_walls(index_of(ground_map.walls), open_doors)
    return _scenery(ground_map, walls, (*ground_map.zones, *more_zones), names)


def scenery_for_players(
    ground_map: GroundMap,
    names: Mapping[str, str],
    open_doors: tuple[str, ...],
    more_zones: Collection[Zone] = (),
) -> Scenery:
    """A map without its secrets. The full walls that came with a picture are left for it to show."""
    public = _public_over_picture if ground_map.picture else _public_walls
    walls = public(index_of(ground_map.walls), open_doors)
    zones = [zone for zone in (*ground_map.zones, *more_zones) if not zone.secret]
    return _scenery(ground_map, walls, zones, names)


def _scenery(
    ground_map: GroundMap,
    walls: tuple[WallShape, ...],
    zones: Collection[Zone],
    names: Mapping[str, str],
) -> Scenery:
    shapes = tuple(_zone_shape(zone, names, ground_map.edges) for zone in zones)
    return Scenery(ground_map.edges, ground_map.surface, ground_map.picture, ground_map.grid, walls, shapes)


@lru_cache(maxsize=4)
def _all_walls(index: WallIndex, open_doors: tuple[str, ...]) -> tuple[WallShape, ...]:
    return tuple(_wall_shape(wall, open_doors) for wall in index.walls)


def _wall_shape(wall: Wall, open_doors: tuple[str, ...]) -> WallShape:
    if wall.kind != "door":
        return WallShape(wall.start, wall.end, wall.kind)
    look: WallLook = "open door" if wall.id in open_doors else "door"
    return WallShape(wall.start, wall.end, look, wall.id, wall.secret)


@lru_cache(maxsize=4)
def _public_walls(index: WallIndex, open_doors: tuple[str, ...]) -> tuple[WallShape, ...]:
    """The walls, with each closed secret door made one piece with the wall that it is in.

    They are sorted, since their order would tell where a door had been put in.
    """
    plain = set()
    secret_doors = []
    others = []
    for shape in _all_walls(index, open_doors):
        if shape.look == "wall":
            plain.add(_piece(shape.start, shape.end))
        elif shape.look == "door" and shape.secret:
            secret_doors.append(_piece(shape.start, shape.end))
        else:
            others.append(WallShape(shape.start, shape.end, shape.look))
    joined: list[WallShape] = []
    for piece in secret_doors:
        near = [_piece(wall.start, wall.end) for wall in index.near(piece.start, piece.end, _TOUCHING)]
        for neighbour in [*near, *joined]:
            if neighbour in plain and (longer := _in_one_piece(piece, neighbour)):
                plain.remove(neighbour)
                piece = longer
        plain.add(piece)
        joined.append(piece)
    return tuple(sorted([*plain, *others]))


@lru_cache(maxsize=4)
def _public_over_picture(index: WallIndex, open_doors: tuple[str, ...]) -> tuple[WallShape, ...]:
    """A closed secret door is drawn only as part of a wall that is, since it would stand out in any other."""

    def is_drawn(wall: Wall) -> bool:
        if wall.kind == "door" and wall.secret and wall.id not in open_doors:
            near = index.near(wall.start, wall.end, _TOUCHING)
            return any(one.kind == "wall" and not one.in_picture and _touch(wall, one) for one in near)
        return not (wall.kind == "wall" and wall.in_picture)

    return _public_walls(WallIndex([wall for wall in index.walls if is_drawn(wall)]), open_doors)


def _touch(door: Wall, wall: Wall) -> bool:
    ends = (door.start, door.end)
    return any(geometry.distance_to_segment(end, wall.start, wall.end) <= _TOUCHING for end in ends)


def _piece(one: Point, other: Point) -> WallShape:
    return WallShape(min(one, other), max(one, other))


def _in_one_piece(one: WallShape, other: WallShape) -> WallShape | None:
    """Two pieces as one, if they touch and lie on one line."""
    ends = (one.start, one.end, other.start, other.end)
    first, last = max(((start, end) for start in ends for end in ends), key=lambda pair: math.dist(*pair))
    both = math.dist(one.start, one.end) + math.dist(other.start, other.end)
    in_line = all(geometry.distance_to_segment(end, first, last) <= _TOUCHING for end in ends)
    return _piece(first, last) if in_line and math.dist(first, last) <= both + _TOUCHING else None


def _zone_shape(zone: Zone, names: Mapping[str, str], edges: Box | None) -> ZoneShape:
    rules: dict[Sign, str] = {}
    if zone.each_turn:
        harms = (f"{one.dice} {one.damage_type}".strip() for one in zone.each_turn)
        rules["harm"] = f"{' and '.join(harms)} each turn"
    if zone.higher:
        rules["higher"] = "Higher ground"
    if zone.slow:
        rules["slow"] = "Slow going"
    given = {"": zone.situation, "Causes ": zone.causes, "Ends ": zone.ends}
    if told := [verb + names[key] for verb, key in given.items() if key in names]:
        rules["situation"] = " · ".join(told)
    box, label_at, room = _measured(zone.corners, edges)
    words = " · ".join(rules.values())
    return ZoneShape(
        zone.id, zone.name, zone.corners, zone.surface, box, label_at, room, tuple(rules), words, zone.secret
    )


@lru_cache(maxsize=1024)
def _measured(corners: tuple[Point, ...], edges: Box | None) -> tuple[Box, Point, float]:
    """A polygon's box, and the middle and the width of a place for its label, which is in it and on the map.

    That is as high up as leaves room, where it is out of the way.
    """
    box = Box.around(corners)
    limits = edges or box
    top = max(box.top, limits.top)
    height = min(box.bottom, limits.bottom) - top
    rows = (top + height * share for share in (0.22, 0.36, 0.5, 0.64, 0.78))
    chords = [chord for y in rows for chord in _chords(corners, y, limits)] or [(box.centre, 0)]
    enough = min(_LABEL_WIDTH, 0.8 * max(width for _, width in chords))
    return box, *next(chord for chord in chords if chord[1] >= enough)


def _chords(corners: Polygon, y: float, limits: Box) -> Iterator[tuple[Point, float]]:
    """The middle and the width of each part of a level line that is inside a polygon, and within limits."""
    crossings = sorted(
        start[0] + (y - start[1]) / (end[1] - start[1]) * (end[0] - start[0])
        for start, end in geometry.edges_of(corners)
        if (start[1] > y) != (end[1] > y)
    )
    for enters, leaves in zip(crossings[::2], crossings[1::2], strict=True):
        left = max(enters, limits.left)
        right = min(leaves, limits.right)
        if left < right:
            yield ((left + right) / 2, y), right - left
