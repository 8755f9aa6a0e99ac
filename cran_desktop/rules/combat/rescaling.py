"""Changing how large a map is. All that is on it keeps its place on the picture."""

from dataclasses import replace

from cran_desktop.rules.combat import fog, formation
from cran_desktop.rules.combat.fight import Position, Scene
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.ground.geometry import Point
from cran_desktop.rules.ground.maps import MAX_METRES, GroundMap, Zone


def scaled_map(ground_map: GroundMap, factor: float) -> GroundMap:
    """The map with its walls and zones that many times as large. Its grid is left as it is."""
    if max(ground_map.width, ground_map.height) * factor > MAX_METRES:
        raise Refusal(f"The map would be over {MAX_METRES:,} m across, which is the limit.")
    width, height = _point((ground_map.width, ground_map.height), factor)
    walls = (
        replace(wall, start=_point(wall.start, factor), end=_point(wall.end, factor))
        for wall in ground_map.walls
    )
    zones = (_zone(zone, factor) for zone in ground_map.zones)
    return replace(ground_map, width=width, height=height, walls=tuple(walls), zones=tuple(zones))


def on_scaled_map(scene: Scene, ground_map: GroundMap, factor: float) -> Scene:
    """The fight once its map has been scaled: its positions, its fog, its zones and a move that is under way.

    Sides that nobody has arranged line up again, at the opening distance.
    """
    fight = scene.fight
    combatants = tuple(
        one.but(
            position=_position(one.position, factor), first_position=_position(one.first_position, factor)
        )
        for one in fight.combatants
    )
    pending = fight.pending
    if pending and pending.command:
        point = pending.command.point and _point(pending.command.point, factor)
        command = replace(pending.command, path=_points(pending.command.path, factor), point=point)
        pending = replace(pending, command=command)
    marks = tuple(replace(mark, points=_points(mark.points, factor)) for mark in fight.ground.fog_marks)
    scene = replace(scene, map=ground_map).with_fight(combatants=combatants, pending=pending)
    zones = tuple(replace(one, zone=_zone(one.zone, factor)) for one in fight.ground.zones)
    scene = scene.with_ground(fog_marks=marks, zones=zones, last_blast=())
    if fight.status == "prepared" and not fight.ground.arranged:
        return fog.looked_round(formation.placed(scene))
    return scene


def _point(point: Point, factor: float) -> Point:
    """Finer than a millimetre, so that walls which touch still do after scaling down and up again."""
    return round(point[0] * factor, 6), round(point[1] * factor, 6)


def _points(points: tuple[Point, ...], factor: float) -> tuple[Point, ...]:
    return tuple(_point(point, factor) for point in points)


def _zone(zone: Zone, factor: float) -> Zone:
    return replace(zone, corners=_points(zone.corners, factor))


def _position(position: Position | None, factor: float) -> Position | None:
    return replace(position, at=_point(position.at, factor)) if position else None
