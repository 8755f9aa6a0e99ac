"""The ground of an encounter file: its walls or its map, and where its combatants stand."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Literal

from pydantic import Field

from cran_desktop.exchange.files.documents import about_file
from cran_desktop.exchange.files.json_size import check_size, check_sizes
from cran_desktop.exchange.files.universal_vtt import read_map
from cran_desktop.exchange.interface.combatants import FileCombatant, FileObject, FilePoint
from cran_desktop.rules.combat.fight import Position, Scene
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.ground import geometry
from cran_desktop.rules.ground.geometry import Point
from cran_desktop.rules.ground.maps import MAX_WALLS, GroundMap, Wall


class _FileWall(FileObject):
    start: FilePoint = Field(alias="from")
    end: FilePoint = Field(alias="to")
    kind: Literal["wall", "low", "parapet"] = "wall"


class FileGround(FileObject):
    """The file's `ground`. `map` is the path of a Universal VTT file."""

    walls: list[_FileWall] = Field(default_factory=list, fail_fast=True)
    map: str = ""


def check_ground_size(data: object) -> None:
    """Refuses a `ground` that is too large to validate. It may be larger than any other part of the file."""
    if not isinstance(data, dict):
        return
    check_size(list(data), "The ground")
    if isinstance(walls := data.get("walls"), list):
        if len(walls) > MAX_WALLS:
            raise Refusal(f"There are too many walls: the limit is {MAX_WALLS:,}.")
        check_sizes(walls, "A wall", at_a_time=2000)


def as_point(written: FilePoint) -> Point:
    return written[0], written[1]


def on_ground(scene: Scene, combatants: Sequence[FileCombatant], ground: FileGround, folder: Path) -> Scene:
    """The scene with the file's positions, if it gives any. `folder` is where its map is looked for."""
    points = {one.name: as_point(one.at) for one in combatants if one.at}
    if not points:
        if ground.walls or ground.map or any(one.facing is not None for one in combatants):
            raise Refusal("Walls, a map and facings need positions: give every combatant an “at”.")
        return scene
    if lacking := [one.name for one in combatants if one.name not in points]:
        raise Refusal(f"{lacking[0]} has no “at”: give a position to all combatants or to none.")

    for one in combatants:
        facing = one.facing
        if facing is None:
            first_enemy = next((other.name for other in combatants if other.side != one.side), None)
            facing = geometry.bearing(points[one.name], points[first_enemy]) if first_enemy else 0
        scene = scene.with_combatant(one.name, position=Position(at=points[one.name], facing=facing % 360))
    return replace(scene.with_ground(on=True, arranged=True), map=_map_of(ground, folder))


def _map_of(ground: FileGround, folder: Path) -> GroundMap:
    walls = tuple(
        Wall(start=as_point(one.start), end=as_point(one.end), kind=one.kind) for one in ground.walls
    )
    if not ground.map:
        return GroundMap(id="", name="Encounter", walls=walls)
    path = folder / ground.map
    with about_file(path):
        if "\0" in ground.map or not path.is_file():
            raise Refusal("The map is not there. Its path is taken from the encounter file's folder.")
        from_file = read_map(path).map
    return replace(from_file, walls=from_file.walls + walls)
