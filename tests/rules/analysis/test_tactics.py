from dataclasses import replace

import pytest

from cran_desktop.rules.analysis.battlefield import anonymous
from cran_desktop.rules.analysis.simulator import SimulationSetup, Simulator
from cran_desktop.rules.analysis.state_cache import StateCache
from cran_desktop.rules.analysis.tactics import TACTICS, command_for
from cran_desktop.rules.analysis.tally import Estimate
from cran_desktop.rules.combat import planning, positions
from cran_desktop.rules.combat.fight import FOES, PARTY
from cran_desktop.rules.cran.entries import College, Spell
from cran_desktop.rules.interface.turn import Fighter
from cran_desktop.rules.model.area import Area
from cran_desktop.rules.model.effects import HealingEffect, Modifier
from tests.rules.analysis.grounds import armed, mirrored, played_as_at_the_table, told
from tests.rules.fighting import BOW, RIFLE, edited, hurt, starter_fights, with_entries
from tests.rules.ground.fields import field, wall

each_system = pytest.mark.parametrize("system", ["cran", "d100"])
MISSILE = {"cran": BOW, "d100": RIFLE}


def test_an_archer_has_one_repertoire_for_a_full_quiver_and_another_for_an_empty_one():
    scene = starter_fights("cran")[0]
    states = StateCache(scene.system, scene.campaign)
    party = (anonymous(scene, who) for who, sheet in scene.sheets.items() if sheet.role == "party")
    archer = next(one for one in party if states.repertoire(states.of(one)).usual.max_range)
    arrows = max(archer.sheet.items, key=lambda item: item.quantity)

    def repertoire(left):
        return states.repertoire(states.of(Fighter(archer.sheet.with_item(replace(arrows, quantity=left)))))

    assert repertoire(20) is repertoire(19)
    assert repertoire(1).usual.max_range
    assert not repertoire(0).usual.max_range


def chosen(scene, tactics="smart"):
    command = command_for(scene, tactics)
    plan = planning.plan(scene, command)
    assert (plan.faults, plan.refusal) == ((), "")
    return command


@pytest.mark.parametrize(("metres", "manoeuvre"), [(5.5, "attack"), (8.5, "charge"), (8.6, "run")])
def test_plain_tactics_attack_charge_or_run_and_go_no_nearer_than_reach(metres, manoeuvre):
    command = chosen(field((0, 0), (metres, 0)), "plain")
    assert command.manoeuvre == manoeuvre
    assert command.path[-1] == pytest.approx((metres - 2.5, 0))


def test_plain_tactics_go_for_the_nearest_by_the_path_and_the_first_among_equals():
    people = ((0, 0), (4, 0), (0, 20), (-4, 0))
    assert chosen(field(*people), "plain").target == "Bram"
    assert chosen(field(*people, walls=[wall((2, -9), (2, 9))]), "plain").target == "Dov"


@each_system
def test_with_no_walls_plain_tactics_go_for_the_nearest_even_round_a_friend(system):
    scene = field((0, 0), (4, 0), (1.5, 0), (-4.1, 0), system=system)
    assert chosen(scene, "plain").target == "Bram"


@each_system
def test_plain_tactics_shoot_from_where_they_stand_and_run_when_there_is_no_shot(system):
    people = ({"at": (0, 0), "weapon": MISSILE[system]}, (30, 0))
    shot = chosen(field(*people, system=system), "plain")
    assert (shot.target, shot.path) == ("Bram", ())
    assert chosen(field(*people, system=system, walls=[wall((9, -3), (9, 3))]), "plain").manoeuvre == "run"


@each_system
def test_a_smart_shooter_steps_behind_a_parapet(system):
    shooters = [{"at": at, "weapon": MISSILE[system]} for at in ((-3, 0), (20, 0))]
    scene = field(*shooters, system=system, walls=[wall((0, -3), (0, 3), "parapet")])
    assert -2 < chosen(scene).path[-1][0] < 0


def test_a_smart_archer_backs_away_from_a_sword():
    command = chosen(field({"at": (0, 0), "weapon": BOW}, (2, 0)))
    assert command.target == "Bram"
    assert command.path[-1][0] < -1


def test_smart_tactics_work_round_an_enemy_who_is_busy_with_a_friend():
    scene = field((0.6, -1.8), {"at": (2, 0), "facing": 270}, (0, 0))
    assert positions.arc_of(scene, "Bram", (0.6, -1.8)) == "front"
    assert positions.arc_of(scene, "Bram", chosen(scene).path[-1]) != "front"


@each_system
def test_smart_tactics_aim_an_area_to_spare_a_friend_and_plain_ones_do_not(system):
    scene = field({"at": (0, 0), "weapon": MISSILE[system]}, (12, 0), (10, 0), (13, 1), system=system)
    scene = armed(scene, area=Area(size=2))
    assert set(planning.victims_of(scene, chosen(scene))) == {"Bram", "Dov"}
    assert "Cai" in planning.victims_of(scene, chosen(scene, "plain"))


@each_system
def test_smart_tactics_bring_a_fallen_friend_round_with_a_potion(system):
    scene = field((0, 0), (30, 0), (0, 2), system=system)
    potion = scene.system.entry_type("gear")(
        id="potion", name="Potion", effects=(HealingEffect(heals="40"),), used_up=True
    )
    sheet = scene.sheets["Ansa"]
    scene = with_entries(
        scene.with_sheet(sheet.with_item(type(sheet.items[0])(id="vial", entry="potion"))), potion
    )
    assert not chosen(scene).use
    scene = hurt(scene, "Cai", scene.vitals("Cai").limit)
    assert (chosen(scene).use, chosen(scene).target) == ("thing vial", "Cai")
    assert not chosen(scene, "plain").use
    assert "uses the potion on Cai" in told(played_as_at_the_table(scene, "smart", 1)[0])


def test_smart_tactics_cast_a_spell_that_hinders_an_enemy_whom_they_cannot_hurt():
    scene = field({"at": (0, 0), "attributes": {"IQ": 14}}, {"at": (2, 0), "dr": 20}, (0, 2))
    college = College(id="curses", name="Curses")
    hex = Spell(
        id="hex",
        name="Hex",
        college=college.id,
        range=20,
        duration=3,
        effects=(Modifier(stat="AT", amount=-6),),
    )
    scene = with_entries(edited(scene, "Ansa", skills={college.id: 4}, spell_book=("hex",)), college, hex)
    assert (chosen(scene).spell, chosen(scene).target) == ("hex", "Bram")


@each_system
def test_smart_tactics_trip_an_enemy_whom_they_cannot_hurt(system):
    armoured = {"dr": 20} if system == "cran" else {"armour": 200}
    assert chosen(field((0, 0), {"at": (2, 0), **armoured}, (0, 2), system=system)).manoeuvre == "trip"


@each_system
@pytest.mark.parametrize("tactics", TACTICS)
def test_a_manner_changes_what_any_tactics_do(system, tactics):
    def in_manner(scene, manner):
        return chosen(scene.with_combatant("Ansa", manner=manner), tactics)

    scene = hurt(field((0, 0), (2, 0), (0, 20), (-4, 0), system=system), "Dov", 3)
    assert in_manner(scene, "goes for the nearest").target == "Bram"
    assert in_manner(scene, "goes for the weakest").target == "Dov"
    assert not in_manner(field((0, 0), (9, 0), system=system), "holds its ground").path
    shot = in_manner(field({"at": (0, 0), "weapon": MISSILE[system]}, (5, 0), system=system), "keeps away")
    assert shot.path[-1][0] < 0


@pytest.mark.parametrize(("system", "foe"), [("cran", "bandit"), ("d100", "dock-thug")])
def test_with_sides_alike_smart_tactics_beat_plain_ones(system, foe):
    wins = sum(
        Simulator(SimulationSetup(mirrored(system, [foe] * 2, side), "smart")).play(range(100)).wins[side]
        for side in (PARTY, FOES)
    )
    assert Estimate(wins, 200).bounds[0] > 0.5
