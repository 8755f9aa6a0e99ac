"""The GM's fog, ping and TV, and what the players' window is then given, with no widget."""

import math
from dataclasses import replace

import pytest

from cran_desktop.rules.combat import movement, rulings
from cran_desktop.rules.combat.fog import with_first_fog
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.ground.maps import MAX_CORNERS, OPEN_GROUND
from cran_desktop.viewmodels.ground.tool import Pointer
from cran_desktop.viewmodels.players.presenter import Presenter
from cran_desktop.viewmodels.players.true_scale import GUESSED_DIAGONAL, Display, TrueScale
from tests.rules.ground.fields import square
from tests.viewmodels.players.dungeon import TV

FAR = {"far": (20.25, 2.25)}


def told(world):
    return [line.text for _, line in world.shown().log]


def test_a_move_lifts_the_fog_and_undo_puts_it_back(dungeon):
    world = dungeon(others=FAR)
    world.skip()
    world.change(movement.toggle_door, "door")
    before = world.shown()
    world.walk((9, 6.75), (12.75, 6.75))
    assert "far" in world.tokens()
    assert world.shown().ground.state.fog != before.ground.state.fog
    world.workspace.undo()
    assert world.shown() == before


@pytest.mark.parametrize("edges", [{}, {"width": 0, "height": 0}])
def test_each_change_of_the_fog_is_one_step(dungeon, edges):
    world = dungeon(others=FAR, kind="none", **edges)
    fog = world.gm.fog
    steps = [
        (lambda: fog.set_kind("by hand"), set()),
        (lambda: fog.mark(square(18, 0, 24, 5), True), {"far"}),
        (fog.reveal_all, {"near", "far"}),
        (lambda: fog.mark(square(18, 0, 24, 5), False), {"near"}),
        (fog.cover_all, set()),
        (lambda: fog.set_kind("by sight"), {"near"}),
        (fog.reveal_all, {"near", "far"}),
        (fog.lay_afresh, {"near"}),
    ]
    states = []
    for step, foes in steps:
        states.append(world.shown())
        step()
        assert world.tokens().keys() - {world.first, world.second} == foes
        assert world.shown().ground.state.fog.extent.right < 200
    for state in reversed(states):
        world.workspace.undo()
        assert world.shown() == state


def test_a_lasso_of_any_length_is_one_mark_and_a_click_or_a_line_is_none(dungeon):
    world = dungeon(kind="by hand")
    brush = world.gm.brush
    brush.set_lasso(True)
    ring = [(8 + 5 * math.cos(at / 320), 8 + 5 * math.sin(at / 320)) for at in range(2000)]
    for points in ([(1, 1)], [(1, 1), (2, 2), (5, 5)], ring):
        brush.press(Pointer(points[0]))
        for point in points[1:]:
            brush.move(Pointer(point, slack=0.01))
        brush.release(Pointer(points[-1]))
    [mark] = world.scene.fight.ground.fog_marks
    assert 100 < len(mark.points) <= MAX_CORNERS
    assert "near" in world.tokens()


@pytest.mark.parametrize("system", ["cran", "d100"])
def test_whoever_wakes_spots_foes_at_once(dungeon, system):
    world = dungeon(system, others=FAR)
    world.change(rulings.set_state, world.first, "unconscious")
    world.put(world.first, (18, 6))
    assert "far" not in world.tokens()
    world.change(rulings.set_state, world.first, "active")
    assert "far" in world.tokens()
    assert "Goblin 2 comes into sight." in told(world)


@pytest.mark.parametrize("system", ["cran", "d100"])
def test_a_foe_who_comes_into_sight_does_not_betray_where_from(dungeon, system):
    states = []
    for start in ((13, 1), (14, 10)):
        world = dungeon(system, others={"far": start})
        world.change(movement.toggle_door, "door")
        assert "far" not in world.tokens()
        world.walk((13.5, 6.75), (11.25, 6.75))
        states.append(world.shown())
    assert states[0] == states[1]
    assert told(world)[-2:] == ["Goblin 2 comes into sight.", "Goblin 2 runs."]


def test_a_foe_who_goes_off_into_the_fog_keeps_their_turn_but_is_not_drawn(dungeon):
    world = dungeon()
    world.put("near", (20, 2))
    there = world.shown().ground
    world.put("near", (22, 13))
    assert world.shown().ground == there
    assert "near" not in world.tokens()
    assert "Goblin" in [one.name for one in world.shown().turns]


def test_a_prepared_ground_is_explored_without_its_name_and_stays_lifted(dungeon):
    world = dungeon(others=FAR, started=False, kind="none")
    assert world.shown().ground is None
    world.gm.toggle_shown()
    assert (world.shown().turns, world.shown().ground.focus.known.right) == ((), 12)
    world.put(world.first, (15, 6))
    world.put(world.first, (3, 6))
    assert world.shown().ground.focus.known.right == 24
    assert "The trap" not in repr(world.shown())
    for _ in range(3):
        world.workspace.undo()
    assert world.shown().ground is None


def test_a_paused_ground_is_shown_until_the_gm_ends_that(dungeon):
    world = dungeon()
    world.fights.pause()
    for is_shown in (False, True, False):
        assert (world.shown().ground is not None) == is_shown
        world.gm.toggle_shown()


def test_only_a_map_with_walls_starts_with_fog(dungeon):
    scene = dungeon(kind="none").scene
    assert with_first_fog(scene).fight.ground.fog == "by sight"
    assert with_first_fog(replace(scene, map=OPEN_GROUND)).fight.ground.fog == "none"


def test_a_ping_is_brought_into_view_and_the_key_never_pings_the_unseen(dungeon):
    world = dungeon(others=FAR)
    with pytest.raises(Refusal, match="Point at a place"):
        world.gm.ping_the_acting()
    with pytest.raises(Refusal, match="No ping was sent"):
        world.gm.pointing.double_click(Pointer(FAR["far"], token="far"))
    assert not world.shown().ground.state.overlays
    world.gm.pointing.ping((23, 1))
    ground = world.shown().ground
    assert ground.state.overlays == world.gm.pointing.overlays()
    assert ground.focus.action.contains(ground.state.overlays[0].at)


def test_without_tokens_their_sight_still_lifts_the_fog(dungeon):
    world = dungeon(others=FAR)
    world.presenter.toggle_tokens()
    world.put(world.first, (15, 6))
    assert (world.tokens(), world.shown().ground.focus.known.right) == ({}, 24)


def test_a_flat_tv_has_an_inch_to_a_cell_and_stays_put(dungeon, preferences):
    world = dungeon()
    world.presenter.note_window(TV)
    world.presenter.toggle_flat()
    tv = world.shown().ground.tv
    assert tv.scale * 1.5 == pytest.approx(1920 / 1217.6 * 25.4, rel=1e-4)
    world.put(world.first, (22, 14))
    world.gm.pointing.ping((0, 0))
    world.presenter.note_window(replace(TV, size=(900, 500)))
    assert world.shown().ground.tv == replace(tv, width=900, height=500)

    world.gm.pointing.move_tv((3.5, -2))
    world.presenter.true_scale.correct(27.5)
    restarted = Presenter(world.workspace, preferences)
    restarted.note_window(TV)
    again = restarted.tv_camera(world.scene)
    assert (again.centre, again.scale) == ((3.5, -2), pytest.approx(2 * tv.scale, rel=1e-3))


def test_a_scale_is_corrected_for_one_display_and_a_senseless_size_is_not_believed(preferences):
    scale = TrueScale(TV.display, preferences)
    before = scale.pixels_per_inch
    scale.nudge(1)
    assert scale.pixels_per_inch == pytest.approx(before * 1.002)
    assert (
        TrueScale(replace(TV.display, pixels=(3840, 2160)), preferences).pixels_per_inch
        == 2 * scale.pixels_per_inch
    )
    assert TrueScale(Display("Another", (1920, 1080), (16, 9)), preferences).diagonal == GUESSED_DIAGONAL
    with pytest.raises(Refusal, match="from 5 to 200 inches"):
        scale.correct(0)
    scale.forget_correction()
    assert scale.pixels_per_inch == before
