"""Damage, healing, a condition or a roll for several at once."""

import pytest

from cran_desktop.rules.combat import group, rulings, several
from cran_desktop.rules.core.engine import result_of
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.interface.turn import Harm
from cran_desktop.rules.model.effects import Condition
from tests.area_fights import FLASK, GRENADE, area_fight

FOES = ["Foe 1", "Foe 2", "Foe 3"]


def damage(scene):
    return [scene.vitals(who).damage for who in FOES]


def test_each_has_their_own_armour_and_healing_and_the_dead_are_left_out():
    scene = area_fight("d100", GRENADE, {"at": [4, 0], "armour": 4}, (6, 0), (8, 0))
    scene = rulings.set_state(scene, "Foe 3", "dead")
    dead = scene.vitals("Foe 3").damage
    scene = group.concluded(scene, result_of(several.harm(scene, FOES, Harm(amount=10))))
    assert damage(scene) == [6, 10, dead]
    assert damage(group.heal(scene, ["Ansa", *FOES], 7)) == [0, 3, dead]
    with pytest.raises(Refusal, match="None of them is alive"):
        group.heal(scene, ["Foe 3"], 1)


def test_a_roll_is_made_by_each_in_turn_order_with_the_gms_modifier():
    scene = area_fight("cran", FLASK, (4, 0), (6, 0))
    rolls = [9, 8]
    outcome = result_of(several.roll(scene, ["Foe 2", "Foe 1"], "AG", -2), lambda _: rolls.pop())
    assert [(one.who, one.verdict) for one in outcome.results] == [("Foe 1", "success"), ("Foe 2", "failure")]


def test_sleep_for_the_one_who_acts_and_the_next_passes_the_turn_over_both():
    scene = area_fight("cran", FLASK, (4, 0), (6, 0))
    scene = group.add_condition(scene, ["Ansa", "Foe 1"], Condition(name="Asleep", cannot_act=True))
    assert scene.fight.acting == "Foe 2"
    assert "Foe 1 is asleep and loses the turn." in [one.line.text for one in scene.log]
