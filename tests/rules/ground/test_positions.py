import pytest

from cran_desktop.rules.combat import planning, positions
from cran_desktop.rules.ground.geometry import ahead
from cran_desktop.rules.ground.maps import Zone
from cran_desktop.rules.interface.turn import Command
from cran_desktop.rules.model.effects import DamageEffect
from tests.rules.fighting import BOW, RIFLE, SWORD, carried_out, hurt, prompt_after, turn, wait
from tests.rules.ground.fields import field, square, wall

ARCHER = {"at": (0, 0), "weapon": BOW}


def plan(scene, **command):
    return planning.plan(scene, Command(**{"target": "Bram", "steered": True, **command}))


def zone(*corners, **rules):
    return Zone(id="zone", name="Bog", corners=square(*corners), **rules)


@pytest.mark.parametrize(("size", "width"), [(0.4, 1), (1.8, 1), (3, 1.5), (14, 7)])
def test_width_is_half_the_size_and_at_least_a_metre(size, width):
    assert 2 * field({"at": (0, 0), "size": size}, (20, 0)).radius("Ansa") == width


@pytest.mark.parametrize(
    ("reach", "apart", "reached"), [(1.5, 2.5, True), (1.5, 2.51, False), (2.5, 3.5, True)]
)
def test_reach_is_from_circle_to_circle_and_inclusive(reach, apart, reached):
    scene = field({"at": (0, 0), "weapon": {**SWORD, "reach": reach}}, (apart, 0))
    assert (not plan(scene).faults) == reached


@pytest.mark.parametrize(("kind", "faults"), [("wall", 1), ("door", 1), ("low", 0), ("parapet", 0)])
def test_one_strikes_over_a_low_wall_and_not_through_a_full_one(kind, faults):
    assert len(plan(field((0, 0), (2, 0), walls=[wall((1, -1), (1, 1), kind)])).faults) == faults


@pytest.mark.parametrize(
    ("path", "fault"),
    [
        ([(0, 6)], ""),
        ([(0, 3), (0, 6.01)], "The move is too long: it takes 6.01 m, and Ansa has 6 m."),
        ([(0, -2)], "The move goes through a low wall."),
        ([(4, 0)], "The move goes through Bram."),
        ([(1, 0)], ""),
        ([(-4, 0)], ""),
        ([(-2.5, 0)], "The move ends on Cai."),
    ],
)
def test_what_a_move_may_not_do(path, fault):
    scene = field((0, 0), (2, 0), (-2, 0), walls=[wall((0, -2), (3, -2), "low")])
    assert plan(scene, manoeuvre="wait", path=tuple(path)).faults == ((fault,) if fault else ())


def test_one_may_walk_over_the_fallen_and_out_of_an_overlap():
    assert not plan(hurt(field((0, 0), (2, 0)), "Bram", 10), manoeuvre="wait", path=((2, 0),)).faults
    assert not plan(field((0, 0), (0.5, 0)), manoeuvre="wait", path=((-2, 0),)).faults


@pytest.mark.parametrize(
    ("piece", "cover"),
    [
        (wall((9, 0.3), (9, 5)), "light"),
        (wall((9, 0), (9, 5)), "heavy"),
        (wall((9, -1), (9, 5)), "total"),
        (wall((8, -1), (8, 1), "low"), "light"),
        (wall((7.99, -1), (7.99, 1), "low"), "none"),
        (wall((8, -1), (8, 1), "parapet"), "heavy"),
        (wall((1, -1), (1, 1), "parapet"), "none"),
        (wall((11, -1), (11, 1), "parapet"), "none"),
    ],
)
def test_cover(piece, cover):
    scene = field(ARCHER, (10, 0), walls=[piece])
    assert scene.terrain.shelter((0, 0), scene.circles["Bram"]) == cover
    assert bool(plan(scene).faults) == (cover == "total")


@pytest.mark.parametrize(("degrees", "arc"), [(70, "front"), (71, "flank"), (-140, "flank"), (141, "behind")])
def test_arcs(degrees, arc):
    scene = field(ahead((0, 0), 30 + degrees, 2), {"at": (0, 0), "facing": 30})
    assert positions.engagement(scene, "Ansa", "Bram").arc == arc


@pytest.mark.parametrize(("apart", "at"), [(3, 1), (3.01, 4)])
def test_a_shot_is_crowded_by_an_enemy_within_two_metres(apart, at):
    assert plan(field(ARCHER, (apart, 0))).rating.value == at


@pytest.mark.parametrize(
    ("system", "weapon", "terms", "ratings"),
    [
        ("cran", BOW, ["Range 20 m", "Flank", "Heavy cover"], (-2, 4)),
        ("d100", RIFLE, ["Range 20 m", "Heavy cover"], (10, 60)),
    ],
)
def test_the_grounds_terms_are_labelled_and_can_be_unticked(system, weapon, terms, ratings):
    walls = [wall((19, -1), (19, 1), "parapet")]
    scene = field({"at": (0, 0), "weapon": weapon}, {"at": (20, 0), "facing": 0}, system=system, walls=walls)
    full = plan(scene)
    bare = plan(scene, unticked=tuple(term.key for term in full.ground_terms))
    assert [term.label for term in full.ground_terms] == [term.label for term in bare.ground_terms] == terms
    assert (full.rating.value, bare.rating.value) == ratings


def test_a_zones_situation_is_for_whoever_is_in_it():
    mire = zone(-1, -1, 1, 1, situation="bad-footing")
    assert plan(field((0, 0), (2, 0), zones=[mire])).rating.value == 3
    outside = field((2, 0), (0, 0), zones=[mire])
    assert plan(outside).rating.value == 4
    assert "Parry DEF 3" in [option.label for option in prompt_after(outside).options]


def test_a_zone_of_cover_shelters_those_in_it_and_does_not_hinder_them():
    thicket = zone(-1, -1, 1, 1, situation="light-cover")
    assert plan(field(ARCHER, (9, 0), zones=[thicket])).rating.value == 4
    assert plan(field({**ARCHER, "at": (9, 0)}, (0, 0), zones=[thicket])).rating.value == 2


@pytest.mark.parametrize(("target", "at"), [((2, 0), 5), ((1, 0), 4)])
def test_higher_ground_counts_against_those_outside_it(target, at):
    assert plan(field((0, 0), target, zones=[zone(-1, -1, 1, 1, higher=True)])).rating.value == at


def test_each_metre_of_slow_going_costs_two():
    scene = field((0, 0), (20, 0), zones=[zone(1, -1, 3, 1, slow=True)])
    assert plan(scene, manoeuvre="wait", path=((4, 0),)).metres_moved == pytest.approx(6)


@pytest.mark.parametrize("system", ["cran", "d100"])
def test_a_zones_harm_is_rolled_as_a_turn_in_it_begins(system):
    scene = wait(
        field(
            (0, 0), (9, 0), system=system, zones=[zone(8, -1, 10, 1, each_turn=(DamageEffect(dice="1d4"),))]
        )
    )
    scene, _ = carried_out(scene, scene.fight.pending, [3])
    assert scene.log[-1].line.text == "Bram begins the turn in Bog and takes 3 damage."


def test_one_faces_whom_one_attacked_else_as_one_says_else_along_the_last_leg():
    scene = field({"at": (0, 0), "facing": 10}, (2, 1))
    step = {"path": ((0, 1),), "steered": True}
    turns = [
        turn(scene, "dodge", 3, face=45, **step),
        turn(scene, manoeuvre="wait", face=45, **step),
        turn(scene, manoeuvre="wait", **step),
        turn(scene, manoeuvre="wait"),
    ]
    assert [after.position("Ansa").facing for after, _ in turns] == [90, 45, 180, 10]
    assert turns[0][0].log[-1].line.text == "Ansa moves 1 m and misses Bram with the sword."
    assert turns[0][0].position("Bram") == scene.position("Bram")


def test_a_position_in_words():
    scene = field({"at": (0, 0), "facing": 0}, (4, 0), walls=[wall((3, -1), (3, 1), "low")])
    assert positions.in_words(scene, "Ansa", "Bram") == "Bram, 4 m, on your flank, light cover"
