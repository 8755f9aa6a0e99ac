"""Where everyone stands when a fight gets its ground."""

from cran_desktop.rules.combat import movement, positions, sides
from tests.fighting import make_swordsman
from tests.rules.fighting import fight


def test_a_ground_that_is_turned_on_in_mid_fight_keeps_those_in_melee_together():
    scene = fight("cran").with_fight(opening_distance=40)
    [ansa, foe] = scene.sheets
    for name, side in (("Cai", ansa), ("Archer", foe)):
        scene = sides.join(scene, make_swordsman(name, 5), scene.combatant(side).side)
    scene = scene.with_distance("Cai", foe, 1).with_distance(foe, ansa, 1).with_distance("Archer", ansa, 40)
    scene = movement.with_ground_on(scene, True)
    circles = scene.circles
    assert 0 < circles[ansa].gap_to(circles[foe]) < 1
    assert 0 < circles["Cai"].gap_to(circles[foe]) < 1
    assert circles["Cai"].gap_to(circles[ansa]) >= 0
    assert circles["Archer"].gap_to(circles[ansa]) > 35
    assert positions.arc_of(scene, foe, circles[ansa].centre) == "front"
