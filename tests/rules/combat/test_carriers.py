"""Mounts and vehicles, in both systems."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import count
from random import Random
from uuid import uuid4

import pytest

from cran_desktop.exchange.files.starters import starter_campaign, starter_records
from cran_desktop.rules.analysis import automatic_turns
from cran_desktop.rules.combat import (
    approach,
    boarding,
    carriers,
    fog,
    morale,
    movement,
    planning,
    play,
    positions,
    public,
    reinforcements,
    rulings,
    sides,
    turn_order,
)
from cran_desktop.rules.combat.fight import PARTY, Fight, Pending, Position, Scene
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.interface.turn import Command
from cran_desktop.rules.model.effects import Condition
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.rules.systems import system_named
from tests.rules.fighting import BOW, RIFLE, edited, hurt, rating, turn, wait
from tests.rules.ground.fields import laid_out, offered, wall


def with_carrier(scene, name, form, *aboard, at=None, **changes):
    """A carrier where the first of those aboard stands, facing east."""
    sheet = replace(scene.system.from_quick(form, name), name=name, role="copy", **changes)
    leader = scene.combatant(aboard[0] if aboard else "Ansa")
    scene = sides.join(scene.with_ground(arranged=True), sheet, leader.side)
    scene = scene.with_combatant(name, position=Position(at=at or leader.position.at, facing=90))
    for who in aboard:
        scene = boarding.board(scene, who, name)
    return scene


def with_car(scene, name, *aboard, speed=100, at=None):
    form = scene.system.quick_object(size=4, speed=speed, cover="light")
    return with_carrier(scene, name, form, *aboard, at=at)


def gunners(*points, **ground):
    return laid_out(*({"at": at, "weapon": RIFLE} for at in points), system="d100", **ground)


def motoring(**ground):
    """Ansa drives Cai, 100 m from Bram."""
    return turn_order.start(with_car(gunners((0, 0), (0, 100), (5, 0), **ground), "Car", "Ansa", "Cai"))


def riding(bram=(30, 0)):
    """Ansa on a horse with Move 10, which acts last."""
    scene = laid_out((0, 0), bram)
    scene = with_carrier(
        scene, "Horse", scene.system.quick_foe(), "Ansa", size=2.4, body="four-legs", overrides={"Move": 10}
    )
    return turn_order.start(turn_order.move(scene, "Horse", 2))


def drive(scene, *path):
    return turn(scene, manoeuvre="run", path=path, steered=True)[0]


def as_offered(scene):
    pending = Pending(who=scene.fight.acting, command=offered(scene).command)
    return play.advance(scene, pending, Random(1), roll_all=True)


def allowance(scene, manoeuvre):
    return planning.plan(scene, Command(manoeuvre=manoeuvre)).movement.value


def told(scene):
    return [" ".join(map(str, one.line.sentences)) for one in scene.log]


def test_a_driver_has_what_the_manoeuvre_would_allow_the_carrier():
    assert [allowance(motoring(), one) for one in ("run", "attack", "wait")] == [100, 50, 5]
    assert [allowance(riding(), one) for one in ("attack", "charge", "run")] == [5, 10, 20]


def test_passengers_go_and_turn_with_the_carrier_and_do_not_move_it():
    scene = motoring()
    facing = scene.position("Cai").facing
    scene = drive(scene, (0, -80))
    assert {scene.position(who).at for who in ("Ansa", "Cai", "Car")} == {(0, -80)}
    assert (scene.position("Car").facing, scene.position("Cai").facing) == (0, (facing - 90) % 360)
    assert told(scene)[-1] == "Ansa drives Car 80 m."
    plan = planning.plan(wait(scene), Command(manoeuvre="run", path=((9, 9),), steered=True))
    assert (plan.movement.value, plan.command.path) == (0, ())


def test_a_carrier_moves_once_a_round_whoever_drives():
    scene = boarding.take_control(wait(drive(motoring(), (80, 0))), "Cai")
    assert allowance(scene, "run") == 0
    assert allowance(wait(scene, 3), "run") == 100


def test_a_vehicle_gives_cover_against_shots_from_outside_and_only_the_best_counts():
    scene = wait(motoring())
    bare = rating(boarding.get_off(scene, "Cai"), target="Cai", distance=10)
    assert rating(scene, target="Cai", distance=10) == bare - 10
    assert positions.engagement(scene, "Ansa", "Cai").cover == "none"
    assert positions.engagement(scene.with_ground(on=False), "Bram", "Cai").cover == "light"
    walled = motoring(walls=[wall((-3, 2), (3, 2), "parapet")])
    assert positions.engagement(walled, "Bram", "Cai").cover == "heavy"


def test_a_cran_wagon_has_a_move_and_gives_cover():
    scene = laid_out((0, 0), {"at": (10, 0), "weapon": BOW})
    wagon = scene.system.quick_object(size=4, move=7, cover="heavy")
    scene = turn_order.start(with_carrier(scene, "Wagon", wagon, "Ansa"))
    assert allowance(scene, "run") == 14
    assert "Heavy cover" in [one.label for one in offered(wait(scene)).ground_terms]


def test_a_rider_charges_as_far_as_the_mount_can_and_strikes_from_its_edge():
    plan = offered(riding((12.5, 0)))
    assert (plan.command.manoeuvre, plan.faults) == ("charge", ())
    assert plan.metres_moved == pytest.approx(12.5 - 0.6 - 0.5 - 1.5, abs=0.01)


def test_a_ridden_mount_has_a_turn_only_with_an_enemy_in_reach_or_at_the_gms_word():
    far = wait(riding(), 2)
    assert (far.fight.round, far.fight.acting) == (2, "Ansa")
    assert rulings.give_turn(far, "Horse").fight.acting == "Horse"
    near = wait(riding((2, 0)), 2)
    assert (near.fight.acting, offered(near).attacks, allowance(near, "run")) == ("Horse", True, 0)


def test_a_mount_that_was_ridden_in_this_round_does_not_run_on_by_itself():
    scene = wait(boarding.get_off(drive(riding(), (10, 0)), "Ansa"))
    assert (scene.fight.acting, allowance(scene, "run")) == ("Horse", 0)


def test_one_runs_to_a_carrier_and_gets_in_at_the_end():
    scene = turn_order.start(with_car(gunners((0, 0), (0, 100)), "Car", at=(10, 0)))
    command = Command(manoeuvre="run", target="Car", boards=True)
    after = play.advance(scene, Pending(who="Ansa", command=planning.plan(scene, command).command), Random(1))
    assert (carriers.driven_by(after, "Ansa"), after.position("Ansa").at) == ("Car", (10, 0))
    assert told(after)[-1] == "Ansa gets into Car."
    far = movement.place(scene, {"Car": Position(at=(90, 0))})
    after = play.advance(far, Pending(who="Ansa", command=planning.plan(far, command).command), Random(1))
    assert not after.carrier_of("Ansa")


def test_only_a_larger_friend_or_an_object_that_moves_or_covers_carries():
    scene = laid_out((0, 0), {"at": (9, 0), "size": 5}, (3, 0))
    scene = with_carrier(scene, "Door", scene.system.quick_object(), at=(0, 3))
    assert boarding.offered(scene, "Ansa") == []
    assert boarding.offered(scene.with_combatant("Bram", side=PARTY), "Ansa") == ["Bram"]
    with pytest.raises(Refusal, match="Door cannot carry Ansa"):
        boarding.board(scene, "Ansa", "Door")
    with pytest.raises(Refusal, match="Whoever is aboard must be in the fight"):
        scene.with_combatant("Bram", aboard=("Bram",))


def test_the_next_aboard_takes_over_from_a_fallen_driver_at_the_cost_of_a_move():
    scene = hurt(drive(motoring(), (80, 0)), "Ansa", 60)
    assert told(scene)[-1] == "Cai takes over the driving of Car."
    assert scene.combatant("Car").aboard == ("Cai", "Ansa")
    scene = wait(scene)
    assert (scene.fight.acting, allowance(scene, "run")) == ("Cai", 0)
    assert allowance(wait(scene, 2), "run") == 100


def test_a_rider_who_is_knocked_prone_is_unhorsed_and_can_mount_again():
    scene = rulings.toggle_situation(riding(), "Ansa", "prone", "Prone")
    assert told(scene)[-1] == "Ansa is thrown from Horse, and lands prone."
    assert turn_order.settled(boarding.board(scene, "Ansa", "Horse")).carrier_of("Ansa") == "Horse"


def test_a_rider_who_goes_down_falls_off():
    scene = rulings.set_state(riding(), "Ansa", "unconscious")
    assert "Ansa falls from Horse." in told(scene)
    assert 0 < scene.circles["Ansa"].gap_to(scene.circles["Horse"]) < 0.1


@pytest.mark.parametrize("system", ["cran", "d100"])
def test_all_are_thrown_prone_from_a_carrier_that_goes_down(system):
    if system == "cran":
        scene, thrown = rulings.set_state(riding(), "Horse", "dead"), ["Ansa"]
    else:
        scene, thrown = hurt(motoring(), "Car", 40), ["Ansa", "Cai"]
    assert all(scene.combatant(who).stance.situations == ("prone",) for who in thrown)
    assert not any(scene.carrier_of(who) for who in thrown)
    assert len({one.centre for one in scene.circles.values()}) == len(scene.circles)


def test_a_driver_who_flees_takes_everyone_along():
    scene = turn_order.settled(morale.given_up(motoring(), "Ansa", "fled"))
    assert [scene.absence(who) for who in ("Car", "Cai")] == ["fled", "fled"]


def chase(speed):
    """Ansa has driven off at 100, with Bram 30 m behind where she began."""
    scene = with_car(with_car(gunners((0, 0), (-30, 0)), "Car", "Ansa"), "Van", "Bram", speed=speed)
    scene = turn_order.start(scene)
    command = approach.heading(scene, offered(scene).command, 90)
    return play.advance(scene, Pending(who="Ansa", command=command), Random(1))


def test_a_chase_goes_on_as_offered_and_the_faster_gains():
    scene = chase(speed=110)
    gaps = []
    for _ in range(3):
        scene = as_offered(scene)
        gaps.append(scene.position("Car").at[0] - scene.position("Van").at[0])
        scene = as_offered(scene)
    assert gaps == pytest.approx([20, 10, 3.5], abs=0.01)


def test_automatic_drivers_keep_up_a_chase():
    scene = chase(speed=110).with_combatant("Bram", auto_roll=True, auto_defend=True)
    scene = automatic_turns.finished(automatic_turns.turns(scene, Random(1)))
    assert scene.position("Van").at == pytest.approx((80, 0))


def test_with_no_positions_a_driver_runs_at_the_carriers_speed_and_a_passenger_cannot():
    scene = turn(motoring().with_ground(on=False), manoeuvre="run")[0]
    assert told(scene)[-1] == "Ansa drives Car 100 m."
    [run] = [one for one in offered(wait(scene)).manoeuvres if one.key == "run"]
    assert run.unavailable == "Cai cannot run: carried by Car."


def test_a_pursuer_with_speed_to_spare_shoots_on_the_way():
    plan = offered(chase(speed=240))
    assert (plan.command.manoeuvre, plan.metres_moved) == ("attack", pytest.approx(120))


def test_full_speed_stops_short_of_a_wall_and_is_then_not_kept_up():
    scene = motoring(walls=[wall((60, -9), (60, 9))])
    command = approach.heading(scene, Command(), 90)
    assert 57 < command.path[-1][0] < 59
    scene = wait(play.advance(scene, Pending(who="Ansa", command=command), Random(1)), 2)
    assert not offered(scene).command.path


@pytest.mark.parametrize(("metres", "next_move"), [(33, 0), (34, 34)])
def test_a_carrier_keeps_going_from_a_third_of_its_run(metres, next_move):
    assert offered(wait(drive(motoring(), (metres, 0)), 2)).metres_moved == pytest.approx(next_move)


def test_the_gm_places_a_carrier_by_anyone_aboard():
    for held in ("Car", "Cai"):
        scene = movement.place(motoring(), {held: Position(at=(7, 7))})
        assert {scene.position(who).at for who in ("Ansa", "Cai", "Car")} == {(7, 7)}


def test_a_rematch_and_a_line_up_begin_mounted():
    ids = count()
    scene = sides.rematch(boarding.get_off(motoring(), "Ansa"), lambda: str(next(ids)))
    scene = movement.line_up(scene)
    [car] = [one for one in scene.fight.combatants if one.aboard]
    assert [scene.sheets[who].name for who in car.aboard] == ["Ansa", "Cai"]
    assert {scene.position(who) for who in car.aboard} == {car.position}


def test_reinforcements_arrive_aboard():
    scene = with_car(gunners((0, 0), (50, 0), (3, 0), (50, 3)), "Van", "Bram", "Dov")
    scene = turn_order.start(reinforcements.scheduled(scene, ["Dov"], 2))
    assert {scene.absence(who) for who in ("Van", "Bram", "Dov")} == {"awaited"}
    scene = wait(scene, 2)
    assert (scene.absence("Van"), scene.combatant("Van").aboard) == ("", ("Bram", "Dov"))


def test_all_aboard_come_into_sight_together_and_a_hidden_passenger_stays_secret():
    scene = gunners((0, 0), (20, 0), (0, 3), (20, 3), walls=[wall((10, -9), (10, 9))])
    scene = with_car(scene, "Van", "Bram", "Dov").with_combatant("Dov", hidden=True)
    scene = wait(turn_order.start(fog.with_fog(scene, "by sight")))
    assert "Van" not in public.without_the_hidden(scene).sheets
    seen = public.without_the_hidden(drive(scene, (20, 40)))
    assert (seen.combatant("Van").aboard, "Dov" in seen.sheets) == (("Bram",), False)


def test_those_aboard_a_carrier_that_leaves_the_fight_are_put_down():
    scene = sides.leave(motoring(), "Car")
    assert scene.circles["Ansa"].gap_to(scene.circles["Cai"]) > 0


@pytest.mark.parametrize("seed", range(4))
def test_those_aboard_stay_with_their_carrier_whatever_happens(seed):
    random = Random(seed)
    scene = gunners((0, 0), (40, 0), (0, 3), (40, 3), walls=[wall((20, -4), (20, 4))])
    scene = with_car(with_car(scene, "Car", "Ansa", "Cai", speed=30), "Van", "Bram", "Dov", speed=30)
    scene = turn_order.start(fog.with_fog(scene, "by sight"))
    for _ in range(25):
        who = random.choice(["Ansa", "Bram", "Cai", "Dov"])
        changes = [
            as_offered,
            as_offered,
            partial(boarding.board, who=who, carrier=random.choice(["Car", "Van"])),
            partial(boarding.get_off, who=who),
            partial(boarding.take_control, who=who),
            partial(rulings.set_state, who=who, state=random.choice(["active", "unconscious"])),
            partial(movement.place, positions={who: Position(at=(random.randint(0, 40), 9))}),
        ]
        if scene.fight.acting:
            with suppress(Refusal):
                scene = turn_order.settled(random.choice(changes)(scene))
        for one in scene.fight.combatants:
            assert all(scene.position(rider).at == one.position.at for rider in one.aboard)
            assert not one.aboard or one.id in scene.standing


@pytest.mark.parametrize(
    ("system", "rides"),
    [
        (
            "cran",
            {
                "goblin": ["horse", "ogre"],
                "bandit": ["horse", "ogre"],
                "war-dog": [],
                "horse": [],
                "ogre": [],
                "rat-swarm": [],
            },
        ),
        ("d100", {"dock-thug": ["horse"], "guard-dog": [], "horse": []}),
    ],
)
def test_only_people_ride_and_no_swarm_or_slightly_larger_person_carries(system, rides):
    system = system_named(system)
    scene = Scene(system, starter_campaign(system), Fight(id="stable", name="Stable"))
    for sheet in starter_records(system, lambda: uuid4().hex):
        if isinstance(sheet, Sheet) and sheet.id in rides:
            scene = sides.join(scene, sheet, PARTY)
    assert {who: sorted(boarding.offered(scene, who)) for who in rides} == rides


def test_a_vehicles_cover_can_be_unticked_with_no_positions():
    scene = turn_order.start(with_car(gunners((0, 0), (0, 20)), "Car", "Bram")).with_ground(on=False)
    covered = planning.plan(scene, Command(target="Bram", distance=20))
    [cover] = covered.ground_terms
    exposed = planning.plan(scene, covered.command.but(unticked=(cover.key,)))
    assert exposed.rating.value > covered.rating.value


@pytest.mark.parametrize(("metres", "is_held"), [(0.2, True), (20, False)])
def test_a_hold_ends_when_a_car_carries_the_held_off(metres, is_held):
    scene = turn_order.start(with_car(gunners((0, 0), (0, 2), (5, 0)), "Car", "Ansa", "Cai"))
    scene = edited(scene, "Bram", conditions=(Condition(name="Holding", holding="Cai"),))
    scene = edited(scene, "Cai", conditions=(Condition(name="Held", held_by="Bram"),))
    scene = drive(scene, (metres, 0))
    assert [bool(scene.sheets[who].conditions) for who in ("Bram", "Cai")] == [is_held, is_held]
