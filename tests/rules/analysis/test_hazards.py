"""Under any tactics, people keep out of fire and beat out flames."""

from dataclasses import replace

import pytest

from cran_desktop.exchange.files.starters import starter_campaign
from cran_desktop.rules.analysis.tactics import TACTICS, command_for
from cran_desktop.rules.combat import planning
from cran_desktop.rules.ground import geometry
from cran_desktop.rules.ground.maps import Zone
from cran_desktop.rules.model.effects import DamageEffect
from tests.rules.analysis.grounds import played_as_at_the_table, told
from tests.rules.fighting import edited, prepared, with_entries
from tests.rules.ground.fields import field, square
from tests.rules.test_effects import given

each_tactics = pytest.mark.parametrize("tactics", TACTICS)


def with_fire(scene, *box):
    """The fire comes after Ansa's turn has begun, so she is not yet burning."""
    return replace(
        scene, map=replace(scene.map, zones=(Zone(id="fire", corners=square(*box), causes="burning"),))
    )


def turn_of(scene, tactics):
    """Ansa's command, once it is checked to be legal, and whether it ends in the map's zone."""
    command = command_for(scene, tactics)
    plan = planning.plan(scene, command)
    assert (plan.faults, plan.refusal) == ((), "")
    end = (scene.position("Ansa").at, *command.path)[-1]
    return command, geometry.is_inside(end, scene.map.zones[0].corners)


@each_tactics
@pytest.mark.parametrize(
    ("bram", "box", "target"),
    [
        ((1.5, 0), (-1, -1, 0.8, 1), "Bram"),
        ((4.5, 0), (1.5, -0.5, 4, 0.5), "Bram"),
        ((40, 0), (9, -9, 16, 9), ""),
        ((1.5, 0), (-2, -5, 6, 5), ""),
    ],
    ids=["steps out and strikes", "strikes from beside it", "stops short", "gives up the blow"],
)
def test_nobody_ends_a_turn_in_a_fire(tactics, bram, box, target):
    scene = with_fire(field((0, 0), bram), *box)
    command, is_in_it = turn_of(scene, tactics)
    assert (command.target, is_in_it) == (target, False)
    assert command.path


@each_tactics
def test_a_slight_harm_is_borne_to_get_at_an_enemy(tactics):
    thorns = Zone(id="thorns", corners=square(-2, -5, 6, 5), each_turn=(DamageEffect(dice="1"),))
    command, is_in_it = turn_of(field((0, 0), (1.5, 0), zones=[thorns]), tactics)
    assert (command.target, is_in_it) == ("Bram", True)


@each_tactics
def test_the_fireproof_fight_on_in_a_fire(tactics):
    scene = with_fire(field((0, 0), (1.5, 0)), -2, -5, 6, 5)
    scene = with_entries(scene, starter_campaign(scene.system).entries["immune-to-fire"])
    command, is_in_it = turn_of(edited(scene, "Ansa", abilities=("immune-to-fire",)), tactics)
    assert (command.target, is_in_it) == ("Bram", True)


@each_tactics
def test_flames_are_beaten_out_only_once_out_of_the_fire(tactics):
    def burning_in(*box):
        command, is_in_it = turn_of(given(with_fire(field((0, 0), (9, 0)), *box), "Ansa", "burning"), tactics)
        return command.use, is_in_it

    assert burning_in(20, 20, 21, 21) == ("shake Burning", False)
    assert burning_in(-2.5, -2.5, 2.5, 2.5) == ("", False)


def test_flames_are_beaten_out_with_no_positions_too():
    [sample] = played_as_at_the_table(given(prepared("cran"), "Ansa", "burning"), "plain", 1)
    assert told(sample).count("Ansa is burning and takes") == 1
