"""The zones that areas leave in a fight."""

from dataclasses import replace

import pytest

from cran_desktop.rules.combat import blasts, play, sides, turn_order
from cran_desktop.rules.model.area import Remains
from tests.area_fights import FLASK, GRENADE, area_fight
from tests.rules.fighting import carried_out, edited, turn, wait


def burning(system, **remains):
    """Foe 1's turn has come in the fire that Ansa's flask has left round 8, 0. It was dodged, or did 3 at most."""
    weapon, rolls = {"cran": (FLASK, [3]), "d100": (GRENADE, [1, 3, 1])}[system]
    scene = area_fight(system, weapon, (8, 0), (20, 0))
    [item] = scene.sheets["Ansa"].items
    area = replace(item.own.area, stays=Remains(**remains))
    scene = edited(scene, "Ansa", items=(replace(item, own=replace(item.own, area=area)),))
    return turn(scene, *rolls, point=(8, 0))[0]


@pytest.mark.parametrize("system", ["cran", "d100"])
def test_it_harms_whoever_begins_a_turn_in_it_and_ends_as_its_makers_turn_begins(system):
    scene = burning(system, rounds=1, harm="1d4")
    before = scene.vitals("Foe 1").damage
    assert play.progress_of(scene, scene.fight.pending).prompt.who == "Foe 1"
    scene, _ = carried_out(scene, scene.fight.pending, [2])
    assert scene.vitals("Foe 1").damage == before + 2
    assert not scene.map.zones

    scene = wait(scene)
    assert (scene.fight.acting, scene.fight.pending, len(scene.terrain.zones)) == ("Foe 2", None, 1)
    scene = wait(scene)
    assert (scene.fight.round, scene.terrain.zones) == (2, ())
    assert scene.log[-1].line.text == "The area is clear of fire again."


def test_with_no_rounds_it_lasts_until_it_is_removed_or_the_fight_ends_and_no_rematch_has_it():
    scene = wait(burning("cran", looks="mud", slow=True), 9)
    assert scene.terrain.cost((7, 0), (9, 0)) == pytest.approx(4)
    [zone] = scene.fight.ground.own_zones
    assert blasts.remove_zone(scene, zone.id).terrain.cost((7, 0), (9, 0)) == 2
    assert not turn_order.finish(scene).terrain.zones
    assert not sides.rematch(scene, iter("abcdef").__next__).terrain.zones


@pytest.mark.parametrize("system", ["cran", "d100"])
def test_it_causes_its_condition_for_whoever_begins_a_turn_in_it(system):
    scene = burning(system, looks="smoke", causes="blinded")
    assert [one.name for one in scene.sheets["Foe 1"].conditions] == ["Blinded"]
    assert not scene.sheets["Foe 2"].conditions
