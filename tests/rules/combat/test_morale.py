from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest

from cran_desktop.rules.combat import escape, morale, play, rulings, turn_order
from cran_desktop.rules.combat.fight import Position
from cran_desktop.rules.ground.maps import GroundMap, Wall
from cran_desktop.rules.model.effects import Condition
from tests.fighting import answered
from tests.rules.fighting import carried_out, edited, fight, hurt, wait

STAYS = {"cran": 3, "d100": 1}
BREAKS = {"cran": 18, "d100": 100}
systems = pytest.mark.parametrize("system", ["cran", "d100"])


def four(system):
    """Ansa and Cai against Bram and Dov, who check morale."""
    return morale.with_checking(fight(system, {}, {}, {}, {}), ["Bram", "Dov"], True)


def rolled(scene, total):
    return carried_out(scene, scene.fight.pending, [total])[0]


def wounded(scene, who, amount):
    """With no stun, which would put the roll off."""
    scene = hurt(scene, who, amount)
    return scene.with_fighter(scene.fighter(who).with_stance(stunned=False))


def test_half_of_ones_health_calls_for_a_roll_as_the_next_turn_begins_and_only_once():
    scene = wait(wounded(four("cran"), "Bram", 4))
    assert (scene.fight.acting, scene.fight.pending) == ("Bram", None)
    scene = wounded(scene, "Bram", 1)
    assert scene.fight.pending is None
    scene = wait(scene, 4)
    assert (scene.fight.pending.who, scene.fight.pending.morale) == ("Bram", "hurt")
    scene = rolled(scene, 10)
    assert scene.log[-1].line.text == "Bram stands firm."
    assert scene.log[-1].line.detail.startswith("shaken by wounds · ")
    scene = wait(wounded(scene, "Bram", 1), 4)
    assert (scene.fight.acting, scene.fight.pending) == ("Bram", None)


def test_healing_does_not_undo_the_fright():
    scene = rulings.heal(wounded(four("cran"), "Bram", 5), "Bram", 5, "")
    assert wait(scene).fight.pending.morale == "hurt"


def test_nobody_rolls_who_is_not_set_to():
    scene = wait(wounded(fight("cran"), "Bram", 5))
    assert (scene.fight.acting, scene.fight.pending) == ("Bram", None)


@systems
def test_with_half_the_side_down_a_failed_roll_ends_the_fight(system):
    scene = wait(rulings.set_state(four(system), "Dov", "dead"))
    assert scene.fight.pending.morale == "losses"
    assert rolled(scene, STAYS[system]).fight.acting == "Bram"
    scene = rolled(scene, BREAKS[system])
    assert (scene.log[-1].line.text, scene.absence("Bram"), scene.fight.acting) == (
        "Bram flees.",
        "fled",
        "Cai",
    )
    assert turn_order.is_decided(scene)


def test_one_who_flees_counts_among_the_losses():
    scene = rolled(wait(wounded(four("cran"), "Bram", 5)), 11)
    assert wait(scene).fight.pending.morale == "losses"


def test_the_stunned_roll_when_they_can_next_act():
    scene = rulings.toggle_stun(rulings.set_state(four("cran"), "Dov", "dead"), "Bram")
    scene = wait(scene)
    assert (scene.fight.acting, scene.fight.pending) == ("Cai", None)
    assert wait(scene, 2).fight.pending.who == "Bram"


def test_the_house_rules_set_the_thresholds_and_the_roll():
    scene = four("cran")
    campaign = scene.campaign.with_house_rule("morale_hurt", 20).with_house_rule("morale_modifier", 3)
    scene = wait(wounded(replace(scene, campaign=campaign), "Bram", 2))
    assert [rolled(scene, total).absence("Bram") for total in (13, 14)] == ["", "fled"]


@systems
def test_the_gm_can_ask_several_to_roll_at_once(system):
    scene = morale.asked(fight(system, {}, {}, {}, {}), ["Bram", "Dov"]).with_combatant("Dov", auto_roll=True)
    scene = scene.with_fight(pending=morale.next_asked(scene))
    scene = play.advance(scene, answered(scene, scene.fight.pending, BREAKS[system]), Random(1))
    assert [one.line.about[0][0] for one in scene.log[-2:]] == ["Bram", "Dov"]
    assert (scene.fight.acting, scene.fight.pending, scene.absence("Bram")) == ("Ansa", None, "fled")


def test_the_held_yield():
    scene = edited(four("cran"), "Bram", conditions=(Condition(name="Held", held_by="Ansa"),))
    assert morale.way_out(scene, "Bram") == "yielded"


def in_a_room(ansa, door, size=40):
    """Bram in a room of 6 m by 6 m, with an opening of 1.5 m in its right wall."""
    corners = [(6, 2.25), (6, 0), (0, 0), (0, 6), (6, 6), (6, 3.75)]
    walls = [Wall(start=start, end=end) for start, end in pairwise(corners)]
    walls.append(Wall(start=corners[0], end=corners[-1], kind=door, id="door"))
    room = GroundMap(id="room", name="Room", width=size, height=size, walls=tuple(walls))
    scene = replace(fight("cran"), map=room).with_ground(on=True)
    for who, at in (("Ansa", ansa), ("Bram", (1, 1))):
        scene = scene.with_combatant(who, position=Position(at=at))
    return scene


@pytest.mark.parametrize(
    ("ansa", "opening", "flees"),
    [((3, 5), "door", True), ((6, 3), "door", False), ((3, 5), "wall", False)],
    ids=["through a closed door", "an enemy in the doorway", "walled in at the map's edge"],
)
def test_whoever_has_nowhere_to_go_yields(ansa, opening, flees):
    assert escape.can_flee(in_a_room(ansa, opening), "Bram") is flees


def test_the_edge_of_a_small_map_is_a_way_out():
    assert escape.can_flee(in_a_room((3, 5), "door", size=9), "Bram")
