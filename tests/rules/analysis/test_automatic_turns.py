from random import Random

import pytest

from cran_desktop.rules.analysis import automatic_turns
from cran_desktop.rules.combat import morale, turn_order
from tests.rules.fighting import starter_fights
from tests.rules.ground.fields import laid_out, wall


def played_out(scene, random):
    """With the app in everyone's place, and everyone checking morale."""
    for sheet in scene.sheets.values():
        scene = scene.with_sheet(sheet.but(role="copy"))
    scene = scene.with_combatants(scene.sheets, auto_roll=True, auto_defend=True, hidden=False, unseen=False)
    scene = turn_order.start(morale.with_checking(scene.with_ground(fog="none"), scene.sheets, True))
    while not turn_order.is_decided(scene) and scene.fight.round < 40:
        before = scene
        scene = automatic_turns.finished(automatic_turns.turns(scene, random))
        assert len(scene.log) > len(before.log)
        assert scene.fight.round <= before.fight.round + 2
        assert all(scene.absence(who) == "fled" for who in scene.sheets if before.absence(who) == "fled")
    return scene


@pytest.mark.parametrize(("system", "on_ground"), [("cran", False), ("d100", True)])
def test_automatic_sides_fight_the_sample_fight_to_its_end(system, on_ground):
    scene = played_out(starter_fights(system)[0].with_ground(on=on_ground), Random(2))
    assert turn_order.is_decided(scene)
    assert any(one.morale_rolled for one in scene.fight.combatants)


def test_an_automatic_foe_opens_the_door_between_it_and_the_party():
    walls = [wall((2, -30), (2, -1)), wall((2, -1), (2, 1), "door"), wall((2, 1), (2, 30))]
    scene = laid_out((0, 0), (9, 0), walls=walls)
    scene = scene.with_sheet(scene.sheets["Bram"].but(role="copy"))
    scene = turn_order.move(scene.with_combatant("Bram", auto_roll=True, auto_defend=True), "Bram", 0)
    after = automatic_turns.finished(automatic_turns.turns(turn_order.start(scene), Random(1)))
    assert after.fight.ground.open_doors == ("door",)
    assert after.log[-1].line.text == "Bram opens a door."
    assert not after.combatant("Bram").last_command.opens
