import math
from dataclasses import replace
from itertools import combinations, count, pairwise

import pytest

from cran_desktop.rules.combat import fog, movement, public, rulings, sides, turn_order
from cran_desktop.rules.combat.fight import PARTY, Position
from cran_desktop.rules.ground.maps import GroundMap
from tests.rules.fighting import BOW, fight, prepared, turn, wait
from tests.rules.ground.fields import field, laid_out, offered, square, wall

DOORWAY = [wall((3, -9), (3, -1)), wall((3, -1), (3, 1), "door"), wall((3, 1), (3, 9))]
IDS = (f"copy {number}" for number in count())


def with_more(scene, number, side="B", **changes):
    return sides.join_copies(scene, replace(scene.sheets["Bram"], **changes), number, side, lambda: next(IDS))


def unseen(scene):
    return [one.id for one in scene.fight.combatants if one.unseen]


def assert_apart(scene):
    assert all(one.gap_to(other) >= 0 for one, other in combinations(scene.circles.values(), 2))


@pytest.mark.parametrize(("opening", "apart"), [(None, 4.5), (60, 60)])
def test_sides_line_up_facing_each_other_at_the_opening_distance(opening, apart):
    scene = movement.with_ground_on(prepared("cran").with_fight(opening_distance=opening), True)
    ansa, bram = scene.position("Ansa"), scene.position("Bram")
    assert (bram.at[0] - ansa.at[0], bram.at[1] - ansa.at[1], ansa.facing, bram.facing) == (apart, 0, 90, 270)


@pytest.mark.parametrize("opening", [0, 5])
def test_nobody_is_lined_up_on_anyone(opening):
    scene = movement.with_ground_on(prepared("cran").with_fight(opening_distance=opening), True)
    assert_apart(with_more(with_more(with_more(scene, 18), 2, size=14), 5, "Wolves"))


def test_a_side_is_lined_up_within_the_room_however_large_one_of_them_is():
    corners = [(-6, -5), (14, -5), (14, 5), (-6, 5), (-6, -5)]
    room = GroundMap(id="room", name="Room", walls=tuple(wall(*ends) for ends in pairwise(corners)))
    scene = with_more(with_more(movement.on_map(prepared("cran"), room), 4), 1, size=14)
    assert_apart(scene)
    assert not any(scene.terrain.obstacle((0, 0), one.centre) for one in scene.circles.values())


def test_once_arranged_nobody_is_moved_by_a_newcomer_who_stands_by_their_own_side():
    scene = movement.place(movement.with_ground_on(prepared("cran"), True), {"Bram": Position(at=(40, 40))})
    later = with_more(scene, 3)
    assert {who: later.circles[who] for who in scene.circles} == scene.circles
    assert all(
        math.dist(later.circles[who].centre, (40, 40)) < 3 for who in later.circles.keys() - scene.circles
    )
    assert_apart(later)


def test_a_fight_without_positions_stays_so_and_a_campaign_can_turn_them_off():
    assert not fight("cran").on_ground
    scene = field((0, 0), (60, 0))
    mat = replace(
        scene, campaign=replace(scene.campaign, info=replace(scene.campaign.info, uses_ground=False))
    )
    assert (offered(mat).command.manoeuvre, offered(mat).faults) == ("attack", ())


def test_a_rematch_starts_from_where_the_fight_began():
    scene, _ = turn(field((0, 0), (60, 0)), manoeuvre="run", path=((9, 0),))
    assert sides.rematch(scene, lambda: next(IDS)).position("Ansa").at == (0, 0)


def test_the_gm_can_put_anyone_anywhere_and_the_log_says_so():
    scene = movement.place(field((0, 0), (6, 0), walls=DOORWAY), {"Bram": Position(at=(-50, 0))})
    assert (scene.position("Bram").at, scene.log[-1].line.text) == ((-50, 0), "The GM moves Bram.")


def test_a_foe_under_the_fog_leaves_no_trace_until_a_door_opens():
    scene = wait(fog.with_fog(field((0, 0), (6, 0), (0, 2), (9, 8), walls=DOORWAY), "by sight"))
    assert unseen(scene) == ["Bram", "Dov"]
    assert offered(scene).command.manoeuvre == "wait"
    scene = wait(scene)
    assert scene.log[-1].secret
    assert [one.side for one in public.without_the_hidden(scene).fight.combatants] == [PARTY, PARTY]

    scene = movement.toggle_door(scene, "door")
    assert unseen(scene) == ["Dov"]
    assert (scene.log[-1].line.text, scene.log[-1].secret) == ("Bram comes into sight.", False)


def test_a_move_lifts_the_fog_from_what_is_then_in_sight():
    scene = fog.with_fog(field((0, 0), (6, 0), walls=[wall((3, -2), (3, 2))]), "by sight")
    after, _ = turn(scene, manoeuvre="wait", path=((2, 4),))
    assert (unseen(scene), unseen(after)) == (["Bram"], [])
    assert [mark.points for mark in after.fight.ground.fog_marks] == [((0, 0),), ((2, 4),)]


def test_fog_is_lifted_and_laid_by_hand():
    scene = fog.with_fog(field((0, 0), (6, 0)), "by hand")
    lifted = fog.marked(scene, square(5, -1, 7, 1), lifted=True)
    assert [
        unseen(one) for one in (scene, lifted, fog.marked(lifted, square(0, -5, 9, 5), lifted=False))
    ] == [["Bram"], [], ["Bram"]]


def test_setting_the_party_down_in_preparation_explores_nothing():
    scene = fog.with_fog(laid_out((0, 0), (6, 0), walls=DOORWAY), "by sight")
    for x in (5, 1):
        scene = movement.place(scene, {"Ansa": Position(at=(x, 0))})
    scene = turn_order.start(scene)
    assert (unseen(scene), len(scene.fight.ground.fog_marks)) == (["Bram"], 1)


def test_reinforcements_arrive_under_the_fog_in_secret():
    scene = with_more(fog.with_fog(field((0, 0), (6, 0), walls=DOORWAY), "by sight"), 2)
    assert len(unseen(scene)) == 3
    assert [one.secret for one in scene.log[-2:]] == [True, True]


def test_what_passes_between_the_unseen_gives_neither_away():
    scene = field((0, 0), (6, 5), {"at": (7.5, 5), "side": "Wolves"}, walls=DOORWAY)
    scene, _ = turn(wait(fog.with_fog(scene, "by sight")), "dodge", 3, target="Cai")
    assert (unseen(scene), scene.log[-1].secret) == (["Bram", "Cai"], True)


def test_an_attack_on_someone_whom_the_move_brings_into_sight_is_no_secret():
    scene = field({"at": (2, 0), "weapon": BOW}, (9, 0), walls=[wall((3, -1), (3, 1))])
    scene, _ = turn(fog.with_fog(scene, "by sight"), "dodge", 3, path=((2, 2.5),))
    assert [(one.line.text.split()[0], one.secret) for one in scene.log[-2:]] == [
        ("Bram", False),
        ("Ansa", False),
    ]


def test_when_a_campaign_turns_the_ground_off_the_unseen_are_hidden_until_the_gm_shows_them():
    scene = fog.with_fog(field((0, 0), (6, 0), walls=DOORWAY), "by sight")
    campaign = replace(scene.campaign, info=replace(scene.campaign.info, uses_ground=False))
    scene = sides.without_absent(replace(scene, campaign=campaign))
    assert scene.combatant("Bram").is_secret
    assert not rulings.toggle_hidden(scene, "Bram").combatant("Bram").is_secret
