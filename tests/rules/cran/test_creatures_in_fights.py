"""Routines, recharge, swarms and flight."""

from dataclasses import replace
from random import Random

import pytest

from cran_desktop.exchange.files.encounter import encounter_from
from cran_desktop.rules.combat import (
    flight,
    planning,
    play,
    positions,
    routine,
    rulings,
    suggestions,
    turn_order,
)
from cran_desktop.rules.combat.fight import Pending
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.cran import overview
from cran_desktop.rules.cran.body import Injury, Wounds
from cran_desktop.rules.cran.character import reshaping, stats
from cran_desktop.rules.ground.maps import Zone
from cran_desktop.rules.interface.turn import CHOOSE_EACH, Command
from cran_desktop.rules.model.conditions import is_flying
from cran_desktop.rules.model.effects import Condition, ConditionEffect
from tests.rules.cran.creatures import BITE, BREATH, CLAW
from tests.rules.fighting import carried_out, edited, fight, hurt, turn, wait, written

WINGED = {"body": "winged", "attributes": {"ST": 20}}


def dragon_fight(*others, at=None, walls=()):
    """Ansa is the dragon, and all the others are against her."""
    first = WINGED | ({"at": at} if at else {})
    data = written("cran", first, *(one | {"side": "B"} for one in others), ground={"walls": list(walls)})
    return edited(turn_order.start(encounter_from(data).scene), "Ansa", items=(BITE, CLAW, BREATH))


def as_offered(scene, *answers, **changes):
    command = planning.plan(scene, replace(suggestions.usual_command(scene), **changes)).command
    return carried_out(scene, Pending(who=scene.fight.acting, command=command), answers)[0]


def damage(scene):
    return [sheet.wounds.general for sheet in scene.sheets.values()][1:]


def test_each_attack_of_a_routine_has_its_own_target_defence_and_rolls():
    scene = as_offered(dragon_fight({}, {}), "parry", 3, manoeuvre="heavy-blow")
    assert (scene.fight.acting, scene.combatant("Bram").stance.defences_used) == ("Ansa", 1)
    plan = planning.plan(scene, Command(manoeuvre="run", weapon="bite", target="Cai"))
    assert (plan.command.manoeuvre, plan.command.weapon, plan.movement.value) == ("heavy-blow", "claw", 0)
    scene = as_offered(scene, "none", 1, target="Cai")
    assert (scene.fight.acting, damage(scene)) == ("Bram", [0, 5])
    again = suggestions.usual_command(wait(scene))
    assert (again.weapon, again.target) == ("routine", "Bram")


def test_one_weapon_of_a_routine_can_be_used_alone():
    assert as_offered(dragon_fight({}), "none", 1, weapon="claw").fight.acting == "Bram"


def test_a_routine_goes_on_to_another_in_reach_when_its_target_falls_or_else_ends():
    frail = {"at": [2, 0], "attributes": {"ST": 2}}
    scene = as_offered(dragon_fight(frail, {"at": [0, 2]}, at=[0, 0]), "none", 1, target="Bram")
    assert routine.next_attack(scene).target == "Cai"
    scene = as_offered(dragon_fight(frail, {"at": [0, 4]}, at=[0, 0]), "none", 1, target="Bram")
    assert scene.fight.acting == "Cai"
    assert "can get at nobody else" in str(scene.log[-1])


@pytest.mark.parametrize(("then", "acting"), [("", "Bram"), (CHOOSE_EACH, "Ansa")], ids=["on", "one by one"])
def test_the_app_rolls_the_rest_of_a_routine_unless_told_to_stop(then, acting):
    scene = as_offered(dragon_fight({"dr": 20}), "dodge", 3, then=then)
    assert play.roll_routine(scene, "Ansa", Random(1)).fight.acting == acting


def test_a_weapon_is_ready_again_after_so_many_of_its_owners_turns():
    scene = turn(dragon_fight({}), 3, weapon="breath")[0]
    labels = []
    for _ in range(3):
        scene = wait(scene)
        [weapons] = [one for one in planning.plan(scene, Command()).pickers if one.field == "weapon"]
        labels.append(weapons.options[-1].label)
        scene = wait(scene)
    assert labels == ["Breath: ready in 2 turns", "Breath: ready next turn", "Breath 1d3+2"]
    spent = turn(wait(scene), 3, weapon="breath")[0]
    assert not any(one.recharging for one in turn_order.finish(spent).sheets["Ansa"].items)


def test_a_flyer_ignores_low_walls_lameness_and_what_is_underfoot():
    walls = [{"from": [1, -9], "to": [1, 9], "kind": "parapet"}, {"from": [-1, -9], "to": [-1, 9]}]
    scene = dragon_fight({"at": [9, 0]}, at=[0, 0], walls=walls)
    corners = ((-5, -5), (5, -5), (5, 5), (-5, 5))
    bog = Zone(id="bog", name="Bog", corners=corners, situation="bad-footing", slow=True)
    dark = Zone(id="dark", name="Dark", corners=corners, situation="darkness")
    lame = Wounds(
        injuries=tuple(Injury(location=f"{one} foreleg", permanent=True) for one in ("left", "right"))
    )
    scene = edited(replace(scene, map=replace(scene.map, zones=(bog, dark))), "Ansa", wounds=lame)

    def hindrances(scene):
        shot = positions.engagement(scene, "Bram", "Ansa")
        return (
            [positions.move_fault(scene, "Ansa", [end], 99) for end in ((2, 0), (-2, 0))],
            positions.walker_of(scene, "Ansa").cost([(0, 2)]),
            stats.is_lame(scene.campaign, scene.sheets["Ansa"]),
            shot.cover,
            shot.target_in,
        )

    parapet, wall = "The move goes through a parapet.", "The move goes through a wall."
    assert hindrances(scene) == ([parapet, wall], 4, True, "heavy", ("bad-footing", "darkness"))
    assert hindrances(flight.toggle(scene, "Ansa")) == (["", wall], 2, False, "none", ("darkness",))


def test_a_flyer_is_said_to_fly_and_a_weapon_with_no_damage_says_so():
    scene = flight.toggle(dragon_fight({"at": [30, 0]}, at=[0, 0]), "Ansa")
    _, flown = turn(scene, manoeuvre="run", path=((5, 0),), steered=True)
    assert flown.lines[0].text == "Ansa flies 5 m."
    web = replace(
        BITE,
        own=replace(
            BITE.own, name="Web", damage="0", adds_st=False, effects=(ConditionEffect(causes="held"),)
        ),
    )
    spider = edited(scene, "Ansa", items=(web,)).fighter("Ansa")
    assert ("Web", "no damage") in overview.facts(scene.campaign, spider)


def test_a_wing_out_of_action_grounds_a_flyer_until_it_heals():
    scene = hurt(flight.toggle(dragon_fight({}), "Ansa"), "Ansa", 7, "left wing")
    assert is_flying(scene.sheets["Ansa"])
    scene = hurt(scene, "Ansa", 1, "left wing")
    assert not is_flying(scene.sheets["Ansa"])
    with pytest.raises(Refusal, match="cannot fly with a wing out of action"):
        flight.toggle(scene, "Ansa")
    healed = scene.after(scene.system.heal(scene.campaign, scene.fighter("Ansa"), 1, ""))
    assert is_flying(flight.toggle(healed, "Ansa").sheets["Ansa"])


def test_the_unconscious_fall_and_the_wingless_cannot_take_off():
    assert not is_flying(hurt(flight.toggle(dragon_fight({}), "Ansa"), "Ansa", 20).sheets["Ansa"])
    assert flight.offer(fight("cran"), "Ansa") is None


def test_a_body_without_wings_ends_a_flight_and_the_edit_says_so():
    scene = flight.toggle(dragon_fight({}), "Ansa")
    dragon = scene.sheets["Ansa"]
    assert is_flying(reshaping.with_body(scene.campaign, dragon, "bird"))
    snake = reshaping.with_body(scene.campaign, dragon, "serpent")
    assert not is_flying(snake)
    assert list(map(str, reshaping.consequences(scene.campaign, dragon, snake))) == ["the flight ends"]


@pytest.mark.parametrize("system", ["cran", "d100"])
def test_whoever_flies_by_a_spell_falls_with_their_senses(system):
    scene = edited(fight(system), "Bram", conditions=(Condition(name="Levitating", flying=True),))
    assert is_flying(hurt(scene, "Bram", 1).sheets["Bram"])
    assert not is_flying(hurt(scene, "Bram", 200).sheets["Bram"])
    assert not is_flying(rulings.set_state(scene, "Bram", "unconscious").sheets["Bram"])


def test_a_swarms_card_gives_its_limit():
    scene = edited(fight("cran"), "Bram", body="swarm")
    assert ("Takes", "at most 1 with no area") in overview.facts(scene.campaign, scene.fighter("Bram"))


def test_an_aim_is_kept_only_while_the_target_has_that_location():
    scene = wait(turn(fight("cran"), "dodge", 3, location="left arm")[0])
    assert suggestions.usual_command(scene).location == "left arm"
    changed = edited(scene, "Bram", body="serpent")
    assert not planning.plan(changed, suggestions.usual_command(changed)).refusal
