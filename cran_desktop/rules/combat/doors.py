"""Doors that combatants open for themselves. The GM's hand is `movement.toggle_door`."""

from dataclasses import replace
from functools import lru_cache

from cran_desktop.rules.combat import movement
from cran_desktop.rules.combat.fight import Scene
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.ground import geometry
from cran_desktop.rules.ground.engagement import USUAL_REACH
from cran_desktop.rules.ground.geometry import TOLERANCE, Circle
from cran_desktop.rules.ground.maps import Wall
from cran_desktop.rules.ground.terrain import Terrain
from cran_desktop.rules.model.log import say


@lru_cache(maxsize=8)
def with_all_opened(terrain: Terrain) -> Terrain:
    """The terrain as it would be with every door open that is not secret. With none to open, it is the same object."""
    doors = [wall for wall in terrain.index.walls if wall.kind == "door"]
    opened = {one.id for one in doors} - {one.id for one in doors if one.secret} - terrain.open_doors
    return replace(terrain, open_doors=terrain.open_doors | opened) if opened else terrain


def is_at_hand(own: Circle, door: Wall) -> bool:
    """Whether someone is near enough to a piece of a door to open it."""
    gap = geometry.distance_to_segment(own.centre, door.start, door.end) - own.radius
    return gap <= USUAL_REACH + TOLERANCE


def opened_by(scene: Scene, who: str, door: str) -> Scene:
    """The scene once someone has opened a door, if it is still closed and they are at it."""
    pieces = (wall for wall in scene.map.walls if wall.kind == "door" and wall.id == door)
    if door in scene.fight.ground.open_doors or not any(
        is_at_hand(scene.circles[who], one) for one in pieces
    ):
        return scene
    opens = message("door.opens", "{who} opens a door.", who=scene.sheets[who].person)
    return movement.toggle_door(scene, door).saying(say(opens))
