"""Storing a map that has been drawn on. With its first arguments bound, `save_in_fight` is a Drawing's `save`."""

from dataclasses import replace

from cran_desktop.rules.combat import movement
from cran_desktop.rules.core.messages import Message
from cran_desktop.rules.ground.maps import GroundMap
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.draft import new_id
from cran_desktop.viewmodels.workspace import Workspace


def save_in_fight(
    workspace: Workspace, fight_id: str, place: ScreenLink, ground_map: GroundMap, undo_name: Message
) -> None:
    """Stores a fight's map. Open ground becomes a map of its own, named after the fight."""
    scene = workspace.scene(fight_id)
    if not ground_map.id:
        ground_map = replace(ground_map, id=new_id(), name=scene.fight.name)
    with workspace.step(undo_name, place) as step:
        workspace.put_scene(step, movement.with_map_changed(scene, ground_map))
