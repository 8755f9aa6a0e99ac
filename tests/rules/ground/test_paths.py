import math
from random import Random

import pytest

from cran_desktop.rules.analysis.odds import odds_of
from cran_desktop.rules.analysis.where_to_stand import spots
from cran_desktop.rules.combat import approach, movement, planning, play, positions, sides
from cran_desktop.rules.combat.fight import Pending, Position
from cran_desktop.rules.ground import geometry, paths
from cran_desktop.rules.ground.maps import MAX_METRES, Zone
from cran_desktop.rules.ground.search import Search
from cran_desktop.rules.interface.turn import Command
from tests.rules.fighting import BOW, RIFLE, turn
from tests.rules.ground.fields import field, offered, square, wall


def room(*corners):
    return [wall(*edge) for edge in geometry.edges_of(square(*corners))]


@pytest.mark.parametrize(
    ("apart", "manoeuvre", "moved"),
    [(2, "attack", 0), (5.5, "attack", 3), (8.5, "charge", 6), (8.6, "run", 6.1), (60, "run", 12)],
)
def test_the_manoeuvre_is_what_the_distance_needs_and_nobody_goes_nearer_than_reach(apart, manoeuvre, moved):
    plan = offered(field((0, 0), (apart, 0)))
    assert (plan.command.manoeuvre, plan.faults) == (manoeuvre, ())
    assert plan.metres_moved == pytest.approx(moved)


@pytest.mark.parametrize(("apart", "manoeuvre"), [(12.5, "attack"), (12.6, "run")])
def test_d100_has_no_charge(apart, manoeuvre):
    assert offered(field((0, 0), (apart, 0), system="d100")).command.manoeuvre == manoeuvre


@pytest.mark.parametrize(
    ("apart", "walls", "manoeuvre"),
    [(20, [], "attack"), (150, [], "aim"), (151, [], "run"), (20, [wall((9, -4), (9, 4))], "run")],
)
def test_an_archer_stands_if_there_is_a_shot_and_else_runs(apart, walls, manoeuvre):
    plan = offered(field({"at": (0, 0), "weapon": BOW}, (apart, 0), walls=walls))
    assert (plan.command.manoeuvre, bool(plan.command.path)) == (manoeuvre, manoeuvre == "run")


def test_the_nearest_enemy_is_the_nearest_on_foot():
    people = ((0, 0), (4, 0), (0, 30), (-9, 0))
    assert offered(field(*people)).command.target == "Bram"
    assert offered(field(*people, walls=[wall((2, -9), (2, 9))])).command.target == "Dov"


def test_someone_shut_off_waits_until_a_door_opens():
    walls = [
        *room(-3, -3, 3, 3)[:2],
        *room(-3, -3, 3, 3)[3:],
        wall((3, -3), (3, 1)),
        wall((3, 1), (3, 2), "door"),
        wall((3, 2), (3, 3)),
    ]
    scene = field((0, 0), (7, 0), walls=walls)
    assert offered(scene).command.manoeuvre == "wait"
    plan = offered(movement.toggle_door(scene, "door"))
    assert (plan.command.manoeuvre, plan.faults) == ("charge", ())


@pytest.mark.parametrize("offset", [0, 0.13, 0.25, 0.37])
@pytest.mark.parametrize(("opening", "passes"), [(0.45, False), (0.75, True)])
def test_openings_narrower_than_half_ones_width_are_avoided(offset, opening, passes):
    x = 3 + offset
    walls = [wall((x, -8), (x, 2 + offset)), wall((x, 2 + offset + opening), (x, 8))]
    walker = positions.walker_of(field((0, 0), (50, 0), walls=walls), "Ansa")
    assert (walker.cost(paths.path_to(walker, (6, 0))) < 10) == passes


@pytest.mark.parametrize("size", [1.8, 5])
@pytest.mark.parametrize("seed", range(8))
def test_an_opening_a_little_over_half_ones_width_is_found_however_it_lies(size, seed):
    random = Random(seed)
    middle = (random.uniform(0, 3), random.uniform(0, 3))
    direction = random.choice([0, random.uniform(0, 180)])

    def point(along, across):
        return geometry.ahead(geometry.ahead(middle, direction, along), direction + 90, across)

    jamb = 0.3 * max(1, size / 2)
    walls = [wall(point(side * jamb, 0), point(side * 20, 0)) for side in (1, -1)]
    walker = positions.walker_of(field({"at": point(4, 3), "size": size}, (90, 0), walls=walls), "Ansa")
    assert walker.cost(paths.path_to(walker, point(4, -3))) < 14


def test_the_way_round_a_long_wall_is_found():
    walker = positions.walker_of(field((0, 0), (500, 0), walls=[wall((5, -60), (5, 90))]), "Ansa")
    assert walker.cost(paths.path_to(walker, (10, 0))) < 1.06 * 2 * math.hypot(5, 60)


def test_a_crowd_that_is_shut_in_does_not_draw_one_from_an_enemy_round_a_corner():
    scene = field((0, 0), (8, 0), (-50, 0), (0, -16), walls=[*room(3, -3, 14, 3), wall((-5, -8), (5, -8))])
    ids = map(str, range(8))
    scene = sides.join_copies(scene, scene.sheets["Bram"], 8, "B", lambda: next(ids))
    scene = movement.place(scene, {str(number): Position(at=(5 + number, 2)) for number in range(8)})
    assert offered(scene).command.target == "Dov"


def test_one_runs_up_to_wait_behind_a_friend_who_fills_a_passage():
    scene = field((0, 0), (12, 0), (10.3, 0), walls=room(-1, -0.6, 20, 0.6))
    plan = offered(scene)
    assert (plan.command.manoeuvre, plan.faults) == ("run", ())
    assert plan.metres_moved == pytest.approx(9, abs=0.5)


def test_a_path_keeps_within_the_limit_of_positions():
    x = MAX_METRES - 0.1
    scene = field((x, 0), (x, 6), walls=[wall((MAX_METRES - 4, 3), (MAX_METRES, 3))])
    scene, _ = turn(scene, manoeuvre="run", path=offered(scene).command.path)
    assert scene.position("Ansa").at[1] > 3


def test_a_path_goes_round_a_wall_with_the_widest_of_enemies_about():
    scene = field((0, 0), (10, 0), (0, 9), {"at": (0, 900), "size": 2000}, walls=[wall((5, -4), (5, 4))])
    plan = offered(scene)
    assert (plan.command.manoeuvre, plan.command.target, plan.faults) == ("run", "Bram", ())


def test_a_search_among_a_heap_of_walls_gives_up_sooner():
    heap = [wall((1, number / 5000), (1.2, number / 5000)) for number in range(2000)]
    walkers = [positions.walker_of(field((0, 0), (500, 0), walls=walls), "Ansa") for walls in (heap, [])]
    by_the_heap, in_the_open = (len(list(Search(walker))) for walker in walkers)
    assert by_the_heap < 0.6 * in_the_open


def test_a_path_round_a_wall_is_nearly_the_shortest():
    walker = positions.walker_of(field((0, 0), (50, 0), walls=[wall((5, -4), (5, 9))]), "Ansa")
    assert walker.cost(paths.path_to(walker, (10, 0))) < 1.06 * 2 * math.hypot(5, 4)


def test_a_path_goes_round_slow_going_where_that_is_quicker():
    bog = Zone(id="bog", corners=square(2, -1, 10, 1), slow=True)
    walker = positions.walker_of(field((0, 0), (50, 0), zones=[bog]), "Ansa")
    assert walker.cost(paths.path_to(walker, (12, 0))) < 14


def test_a_search_for_a_place_that_is_shut_in_ends():
    walker = positions.walker_of(field((0, 0), (50, 0), walls=room(10, 10, 12, 12)), "Ansa")
    assert paths.path_to(walker, (11, 11)) is None


def test_a_drag_chooses_the_manoeuvre_and_the_target_that_suit_where_it_ends():
    scene = field((0, 0), (4, 0), (0, 30), (-7, 0))
    usual = offered(scene).command
    dragged = [approach.along(scene, usual, (end,)) for end in ((2, 1), (-5, 0), (0, 5), (0, 11))]
    plans = [planning.plan(scene, command) for command in dragged]
    assert [(one.command.manoeuvre, one.command.target) for one in plans[:2]] == [
        ("attack", "Bram"),
        ("charge", "Dov"),
    ]
    assert [one.command.manoeuvre for one in plans[2:]] == ["wait", "run"]
    assert not any(one.faults for one in plans)


def crowd(system, seed):
    random = Random(seed)

    def point():
        return round(random.uniform(0, 25), 2), round(random.uniform(0, 25), 2)

    starts = [point() for _ in range(10)]
    walls = [
        wall(
            one,
            geometry.ahead(one, random.uniform(0, 360), 5),
            random.choice(["wall", "low", "parapet", "door"]),
        )
        for one in starts
    ]
    shooter = {"at": point(), "weapon": BOW if system == "cran" else RIFLE}
    bog = Zone(id="bog", corners=square(8, 8, 15, 13), slow=True)
    scene = field(
        point(), {"at": point(), "size": 4}, shooter, point(), system=system, walls=walls, zones=[bog]
    )
    ids = map(str, range(9))
    return sides.join_copies(scene, scene.sheets["Dov"], 4, "B", lambda: next(ids)), random


@pytest.mark.parametrize("system", ["cran", "d100"])
@pytest.mark.parametrize("seed", range(6))
def test_what_the_app_offers_never_breaks_a_rule_of_the_ground(system, seed):
    scene, random = crowd(system, seed)
    for who in scene.sheets:
        scene = scene.with_combatant(who, auto_roll=True, auto_defend=True)
    for _ in range(40):
        if len(scene.sides_standing()) < 2:
            break
        plan = offered(scene)
        assert (plan.faults, plan.refusal) == ((), "")
        scene = play.advance(scene, Pending(who=scene.fight.acting, command=plan.command), random)
    assert any(scene.vitals(who).damage for who in scene.sheets)


@pytest.mark.parametrize(
    ("system", "weapon"), [("cran", {}), ("cran", {"weapon": BOW}), ("d100", {"weapon": RIFLE})]
)
def test_where_to_stand_gives_the_exact_odds_of_a_legal_attack_from_each_place(system, weapon):
    walls = [wall((3, -0.2), (3, -3)), wall((4.5, 1.5), (7, 1.5), "low")]
    scene = field({"at": (0, 0), **weapon}, {"at": (5, 0), "facing": 0}, system=system, walls=walls)
    found = list(spots(scene, Command(target="Bram")))
    assert len({spot.chance for spot in found}) > 2
    for spot in found[::7]:
        plan = planning.plan(scene, spot.command)
        assert not positions.move_fault(scene, "Ansa", spot.command.path, plan.movement.value)
        assert bool(plan.faults) == (spot.chance is None)
        if spot.chance is not None:
            odds = odds_of(play.start_of(scene, Pending(who="Ansa", command=spot.command)))
            assert odds.results.get("hit", 0) == spot.chance


def test_a_place_across_a_low_wall_does_not_come_before_a_nearer_enemy():
    scene = field((0, 0), (40, 0), walls=[wall((3, -9), (3, 1)), wall((10, 3), (10, 4), "low")])
    goals = (paths.Goal((12, 0), 3.1), paths.Goal((13, 3), 3.1))
    assert paths.route_to(positions.walker_of(scene, "Ansa"), goals).goal == 0
