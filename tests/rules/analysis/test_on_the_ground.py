"""The simulator on a fight's ground. Each sample is checked to be legal, and to be the simulated fight."""

from functools import cache

import pytest

from cran_desktop.exchange.files.encounter import read_encounter
from cran_desktop.rules.analysis import assumptions
from cran_desktop.rules.analysis.simulator import SimulationSetup, Simulator
from cran_desktop.rules.analysis.tactics import TACTICS
from cran_desktop.rules.combat import boarding, planning, reinforcements, turn_order
from cran_desktop.rules.combat.fight import PARTY
from cran_desktop.rules.ground.maps import Zone
from cran_desktop.rules.interface.turn import Command
from cran_desktop.rules.model.area import Area, Remains
from cran_desktop.rules.model.effects import ConditionEffect, DamageEffect
from cran_desktop.rules.systems import SYSTEMS
from tests.rules.analysis.grounds import armed, played_as_at_the_table, prepared_fights, told
from tests.rules.fighting import BOW, EXAMPLES, RIFLE, edited
from tests.rules.ground.fields import laid_out, square, wall

each_system = pytest.mark.parametrize("system", ["cran", "d100"])
MISSILE = {"cran": BOW, "d100": RIFLE}


def tally(scene, fights=20, tactics="plain"):
    return Simulator(SimulationSetup(scene, tactics)).play(range(fights))


def all_told(scene, tactics="plain", fights=2):
    return " ".join(map(told, played_as_at_the_table(scene, tactics, fights)))


@pytest.mark.parametrize("tactics", TACTICS)
@pytest.mark.parametrize("system", SYSTEMS)
def test_a_prepared_fight_on_its_map_is_the_tables_fight_with_the_same_dice(system, tactics):
    [sample] = played_as_at_the_table(prepared_fights(system)[0], tactics, 1)
    assert sample.ending.sides_standing() == {sample.winner}
    assert any(step.action.command.path for step in sample.steps[1:] if step.action.command)


@pytest.mark.parametrize("tactics", TACTICS)
@pytest.mark.parametrize("example", ["cran-creatures", "cran-flask", "d100-grenades"])
def test_a_file_with_positions_is_played_as_at_the_table(example, tactics):
    samples = played_as_at_the_table(read_encounter(EXAMPLES / f"ground/{example}.json").scene, tactics, 1)
    assert samples[0].winner


def test_a_blade_against_a_gun_has_the_chance_that_the_rules_give_at_each_distance():
    """Any hit fells, so the chance follows from how many shots the gun has while the blade runs up."""
    gun = {"attack": 30, "defence": 50, "weapon": {"name": "Gun", "damage": "1000", "max_range": 800}}
    blade = {"attack": 50, "defence": 50, "weapon": {"name": "Blade", "damage": "1000"}}
    for metres in (2, 12, 25, 60):
        scene = laid_out({"at": (0, 0), **gun}, {"at": (metres, 0), **blade}, system="d100")
        run = planning.plan(turn_order.start(scene), Command(manoeuvre="run")).movement.value

        @cache
        def gun_wins(apart, run=run):
            hit = (30 - 10 * sum(apart >= band for band in (3, 10, 30))) / 100
            if (
                apart - 2.5 <= run // 2
            ):  # The blade steps up and strikes, at even odds, until one of them falls.
                return hit + (1 - hit) * 0.5 * 0.3 / (1 - 0.7 * 0.5)
            return hit + (1 - hit) * gun_wins(max(2.5, apart - run))

        assert tally(scene, 6000).chance(PARTY).share == pytest.approx(gun_wins(metres), abs=0.025), metres


@each_system
def test_cover_counts(system):
    def chance(metres, *walls):
        archer = {"at": (0, 0), "weapon": MISSILE[system]}
        scene = laid_out(archer, {"at": (metres, 0), "weapon": MISSILE[system]}, system=system, walls=walls)
        return tally(scene, 100).chance(PARTY).share

    assert chance(9, wall((1, -2), (1, 2), "parapet")) > chance(9) + 0.1


def shut_in(system, inside=(0, 0), outside=(6, 0), secret=False):
    """One in a room with a closed door, and their enemy outside it."""
    room = [wall(*ends) for ends in [((-2, -2), (2, -2)), ((-2, -2), (-2, 2)), ((-2, 2), (2, 2))]]
    door = wall((2, -2), (2, 2), "door").but(secret=secret)
    return laid_out(inside, outside, system=system, walls=[*room, door])


@each_system
@pytest.mark.parametrize(("tactics", "secret"), [("plain", False), ("smart", True)])
def test_sides_that_a_closed_door_keeps_apart_draw_at_once_and_say_why(system, tactics, secret):
    scene = shut_in(system, secret=secret)
    result = tally(scene, tactics=tactics)
    assert result.draws == "100%: walls or closed doors keep the sides apart"
    assert max(result.rounds) < 5
    assert ("opening secret doors" in assumptions.not_simulated(scene)) == secret
    assert not tally(scene.with_ground(open_doors=("door",)), tactics=tactics).wins[None]


@each_system
@pytest.mark.parametrize("places", [((0, 0), (6, 0)), ((1.5, 0), (2.5, 0)), ((-1, 1), (-30, 9))])
def test_smart_tactics_open_the_door_that_is_their_way_to_the_enemy(system, places):
    [sample] = played_as_at_the_table(shut_in(system, *places), "smart", 1)
    assert told(sample).count("opens a door") == 1
    assert sample.winner


def test_those_with_no_hands_open_no_door():
    wolves = {"body": "four legs", "weapon": {"name": "Bite", "damage": "1d6"}}
    scene = shut_in("cran", {"at": (0, 0), **wolves}, {"at": (6, 0), **wolves})
    assert tally(scene, tactics="smart").stalemates == {"cut off": 20}


@pytest.mark.parametrize(("length", "opens"), [(3, False), (30, True)])
def test_a_door_is_opened_only_if_the_way_round_is_longer_by_a_run(length, opens):
    walls = [wall((2, -length), (2, -1)), wall((2, -1), (2, 1), "door"), wall((2, 1), (2, length))]
    [sample] = played_as_at_the_table(laid_out((0, 0), (20, 0), walls=walls), "smart", 1)
    assert ("opens a door" in told(sample)) == opens


@each_system
@pytest.mark.parametrize("metres", [2.1, 2.3, 2.45])
@pytest.mark.parametrize("start", [(9, 0), (7, 5)])
def test_a_sword_strikes_across_a_low_wall_that_leaves_it_only_just_in_reach(system, metres, start):
    archer = {"at": (0, 0), "weapon": MISSILE[system]}
    scene = laid_out(start, archer, system=system, walls=[wall((metres, -12), (metres, 12), "low")])
    [sample] = played_as_at_the_table(scene, "plain", 1)
    blow = next(one for one in sample.steps[1:] if one.action.who == "Ansa" and one.action.command.target)
    assert metres < blow.scene.position("Ansa").at[0] <= 2.5


def test_sides_that_both_hold_their_ground_are_in_a_standoff():
    scene = laid_out((0, 0), (9, 0)).with_combatants(("Ansa", "Bram"), manner="holds its ground")
    assert tally(scene).stalemates == {"standoff": 20}


@each_system
def test_a_zone_harms_whoever_begins_a_turn_in_it(system):
    fire = Zone(id="fire", name="Fire", corners=square(-1, -1, 1, 1), each_turn=(DamageEffect(dice="1d6"),))
    assert "Ansa begins the turn in Fire" in all_told(laid_out((0, 0), (2, 0), system=system, zones=[fire]))


@each_system
def test_an_area_leaves_a_zone_that_runs_out(system):
    area = Area(size=2, stays=Remains(rounds=1, harm="1d4"))
    scene = laid_out({"at": (0, 0), "weapon": MISSILE[system]}, (30, 0), (0, 3), (32, 0), system=system)
    assert "The area is clear of" in all_told(armed(scene, area=area, damage="1"), fights=1)


@each_system
def test_reinforcements_are_waited_for(system):
    scene = reinforcements.scheduled(laid_out((0, 0), (2, 0), (0, 2), (9, 0), system=system), ["Dov"], 20)
    assert "Dov arrives" in all_told(scene)
    assert tally(scene).rounds_within(0.5) >= 20


@each_system
@pytest.mark.parametrize("on_ground", [True, False])
def test_those_who_check_morale_may_flee(system, on_ground):
    scene = laid_out((0, 0), (2, 0), (0, 2), (2, 2), system=system).with_ground(on=on_ground)
    said = all_told(scene.with_combatants(scene.sheets, checks_morale=True), fights=4)
    assert "flees" in said
    assert "stands firm" in said


@each_system
def test_nobody_goes_for_the_hidden_until_they_strike(system):
    scene = laid_out((0, 0), (14, 0), system=system).with_combatant("Bram", hidden=True)
    [sample] = played_as_at_the_table(scene, "plain", 1)
    seen = next(at for at, step in enumerate(sample.steps) if not step.scene.combatant("Bram").hidden)
    assert sample.steps[seen].scene.position("Ansa").at == (0, 0)
    assert any(step.action.command.target == "Bram" for step in sample.steps[seen:])


@each_system
def test_a_rider_goes_with_the_mount(system):
    scene = edited(laid_out((0, 0), (30, 0), (0, 3), system=system), "Cai", size=3)
    [sample] = played_as_at_the_table(boarding.board(scene, "Ansa", "Cai"), "plain", 1)
    assert "Ansa rides Cai" in told(sample)


@pytest.mark.parametrize(("system", "name"), [("cran", "Wether Fold"), ("d100", "saltings")])
def test_fights_from_the_saddle_and_from_cars_are_the_tables(system, name):
    [scene] = [one for one in prepared_fights(system) if name in one.fight.name]
    assert any(one.aboard for one in scene.fight.combatants)
    assert played_as_at_the_table(scene, "plain", 1)[0].winner


@each_system
def test_a_weapon_that_holds_ties_the_two_together(system):
    scene = armed(
        laid_out((0, 0), (2, 0), (0, 2), (2, 2), system=system), effects=(ConditionEffect(causes="held"),)
    )
    samples = played_as_at_the_table(scene, "smart", 2)
    held = (
        one
        for sample in samples
        for step in sample.steps
        for sheet in step.scene.sheets.values()
        for one in sheet.conditions
    )
    assert {one.held_by for one in held if one.held_by} == {"Ansa"}


@pytest.mark.parametrize("tactics", TACTICS)
def test_a_routine_is_several_attacks_in_a_turn(tactics):
    scene = armed(laid_out((0, 0), (2, 0), (0, 9), (2, 1)), routine=3)
    sample = played_as_at_the_table(scene, tactics, 3)[0]
    assert [step.action.who == "Ansa" for step in sample.steps[1:5]] == [True, True, True, False]


def test_the_tally_has_where_the_party_fell_and_the_chance_of_a_death():
    giant = {"at": (6.5, 4.5), "attributes": {"ST": 60}, "weapon": {"damage": "1d6"}, "level": 30}
    result = tally(laid_out((4.5, 4.5), giant))
    assert result.falls == {(4, 4): 20}
    assert result.risk_of_a_death(PARTY).share == 1
    assert result.risk_of_a_death("B").share == 0


def test_what_is_left_out_of_a_fight_is_named():
    scene = prepared_fights("cran")[0]
    names = assumptions.left_out(scene)
    assert "Night eyes" in names
    assert "Ember dart" not in names
    assert "Night eyes" in assumptions.not_simulated(scene)
    assert "within reach" not in assumptions.not_simulated(scene)
    assert "within reach" in assumptions.not_simulated(scene.with_ground(on=False))


def test_the_unaware_have_no_defence_against_the_first_blow():
    scene = laid_out((0, 0), (2, 0))
    caught = scene.with_fighter(scene.fighter("Bram").with_stance(situations=("unaware",)))
    [sample] = played_as_at_the_table(caught, "plain", 1)
    assert sum("no defence" in one.line.detail for one in sample.ending.log) == 1


@pytest.mark.parametrize("tactics", TACTICS)
def test_a_run_of_fights_does_not_hang_on_what_was_cached_before_it(tactics):
    """So a seed gives the same result on any number of cores."""
    setup = SimulationSetup(read_encounter(EXAMPLES / "ground/cran-skirmish.json").scene, tactics)
    warm = Simulator(setup)
    warm.play(range(20))
    assert warm.play(range(20, 40)) == Simulator(setup).play(range(20, 40))
