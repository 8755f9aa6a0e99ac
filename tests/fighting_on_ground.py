"""Fights on the ground, for the tests of the Fight screen and its view-models."""

from cran_desktop.rules.combat import movement, sides, turn_order
from cran_desktop.rules.combat.fight import FOES, PARTY, Fight, Position, Scene
from cran_desktop.rules.ground.maps import GroundMap
from cran_desktop.rules.ground.state import Ground
from cran_desktop.storage.history import ScreenLink


def store_fight(workspace, party, foes, walls=(), zones=()):
    """Starts the fight "test". Each of a side is a sheet, a point and a facing."""
    ground_map = GroundMap(id="map", name="Map", walls=tuple(walls), zones=tuple(zones))
    fight = Fight(id="test", name="Test", ground=Ground(on=True, map="map"))
    scene = Scene(workspace.system, workspace.campaign, fight, map=ground_map)
    for side, people in ((PARTY, party), (FOES, foes)):
        scene = sides.join_all(scene, [sheet for sheet, _, _ in people], side)
    places = {sheet.id: Position(at=at, facing=facing) for sheet, at, facing in (*party, *foes)}
    with workspace.step("the fight", ScreenLink("fight", "test")) as step:
        workspace.put_scene(step, turn_order.start(movement.place(scene, places)))
