"""Drawing on a map, with no widget."""

from dataclasses import replace
from functools import partial

import pytest

from cran_desktop.exchange.files.starters import starter_campaign
from cran_desktop.rules.combat import movement
from cran_desktop.rules.combat.fight import Fight
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.ground.maps import OPEN_GROUND, GroundMap
from cran_desktop.rules.systems import SYSTEMS
from cran_desktop.viewmodels.ground.drawing.model import Drawing
from cran_desktop.viewmodels.ground.drawing.presets import PRESETS
from cran_desktop.viewmodels.ground.drawing.saving import ScreenLink, save_in_fight
from cran_desktop.viewmodels.ground.tool import Pointer
from tests.rules.ground.fields import square, wall


class Hand:
    """Draws as the canvas would have it done, and keeps each step."""

    def __init__(self, system="cran", **fields):
        self.map = GroundMap(id="map", name="Map", **fields)
        self.steps = []
        self.system = SYSTEMS[system]
        self.drawing = Drawing(self._save)
        self.show(self.map)

    def _save(self, ground_map, name):
        self.steps.append(str(name))
        self.show(ground_map)

    def show(self, ground_map):
        self.map = ground_map
        self.drawing.show(self.system, starter_campaign(self.system), ground_map)

    def take(self, tool):
        self.drawing.choose(tool)
        return self

    def click(self, *points, **keys):
        tool = self.drawing.tool
        for pointer in (Pointer(point, **keys) for point in points):
            (tool.release if tool.press(pointer) else tool.click)(pointer)

    def drag(self, start, end, **keys):
        tool = self.drawing.tool
        assert tool.press(Pointer(start, **keys))
        tool.move(Pointer(end, **keys))
        tool.release(Pointer(end, **keys))

    def key(self, name):
        assert name in self.drawing.tool.wanted_keys()
        self.drawing.tool.key(name)

    @property
    def walls(self):
        return sorted((*sorted((one.start, one.end)), one.kind) for one in self.map.walls)


def test_a_palisade_is_clicked_corner_by_corner_and_is_one_step():
    hand = Hand().take("parapet")
    hand.click((0.1, -0.1), (6.1, 0.2), (20, 20))
    hand.key("Backspace")
    hand.click((6, 4.4))
    assert hand.steps == []
    hand.key("Return")
    assert hand.walls == [((0, 0), (6, 0), "parapet"), ((6, 0), (6, 4.5), "parapet")]
    assert hand.steps == ["drawing a parapet"]


def test_an_outline_ends_at_its_start_or_its_end_or_with_another_tool_and_escape_drops_it():
    hand = Hand()
    hand.click((0, 0), (3, 0), (3, 3), (0.1, 0.1))
    assert len(hand.walls) == 3
    hand.click((9, 0), (12, 0), (12, 0))
    hand.click((9, 3), (12, 3))
    hand.key("Esc")
    hand.click((9, 6), (12, 6))
    hand.take("door")
    assert (hand.walls[3:], len(hand.steps)) == ([((9, 0), (12, 0), "wall"), ((9, 6), (12, 6), "wall")], 3)


def test_corners_snap_to_wall_ends_and_onto_walls_and_stay_on_the_map_unless_freed():
    hand = Hand(walls=(wall((1.1, 1.2), (7.1, 1.2)),), width=9, height=9)
    hand.click((1.2, 1.3), (30, 6), (4.4, 1.3))
    hand.click((7.15, 1.25), free=True)
    hand.key("Return")
    assert [one.end for one in hand.map.walls[1:]] == [(9, 6), (4.5, 1.2), (7.15, 1.25)]
    assert hand.map.walls[1].start == (1.1, 1.2)


def test_a_door_cuts_its_gap_and_the_next_room_shares_the_wall_and_keeps_the_door():
    hand = Hand()
    hand.drag((0, 0), (6, 6))
    hand.take("secret door").click((6.1, 2))
    hand.take("wall").drag((6, 0), (12, 6))
    hand.take("low").drag((6, 4.5), (6, 6))
    assert [one for one in hand.walls if one[0][0] == one[1][0] == 6] == [
        ((6, 0), (6, 1.5), "wall"),
        ((6, 1.5), (6, 3), "door"),
        ((6, 3), (6, 4.5), "wall"),
        ((6, 4.5), (6, 6), "low"),
    ]
    (secret,) = (one for one in hand.map.walls if one.secret)
    hand.take("door").click((6, 2), (6, 2), (3, 3))
    assert replace(secret, secret=False) in hand.map.walls
    assert len(hand.steps) == 5


def test_a_door_in_a_slanting_wall_leaves_no_crack_and_a_dragged_one_is_as_wide_as_the_drag():
    hand = Hand(walls=(wall((0, 0), (10, 3.7)), wall((0, 9), (9, 9)))).take("door")
    hand.click((5, 1.9))
    hand.drag((3, 9), (6, 9.1))
    first, door, last = (one for one in hand.walls if one[0][1] < 9)
    assert (first[1], door[2], door[1]) == (door[0], "door", last[0])
    assert ((3, 9), (6, 9), "door") in hand.walls


def test_selected_walls_move_change_kind_and_are_deleted():
    hand = Hand()
    hand.drag((0, 0), (6, 6))
    hand.take("select").drag((6.1, 6.1), (9, 7.6))
    assert [one for one in hand.walls if (9, 7.5) in one] == [
        ((0, 6), (9, 7.5), "wall"),
        ((6, 0), (9, 7.5), "wall"),
    ]
    hand.drag((2, 0), (2.1, -1.6))
    hand.key("Left")
    hand.drawing.set_wall_kind("secret door")
    assert hand.walls[0] == ((-0.75, -1.5), (5.25, -1.5), "door")
    assert hand.drawing.state().wall_kind == "secret door"
    hand.click((0, 3), adding=True)
    assert hand.drawing.state().wall_kind == ""
    hand.key("Del")
    assert (len(hand.walls), hand.drawing.state().can_delete, len(hand.steps)) == (2, False, 6)


def test_a_rubber_band_or_a_double_click_selects_several_and_an_undo_unselects_what_is_gone():
    hand = Hand(walls=(wall((20, 0), (20, 6)),))
    before = hand.map
    hand.drag((0, 0), (6, 6))
    hand.take("select").drawing.tool.double_click(Pointer((3, 0)))
    hand.drawing.set_wall_kind("low")
    assert [one[2] for one in hand.walls] == ["low"] * 4 + ["wall"]
    hand.show(before)
    assert not hand.drawing.state().can_delete
    hand.drag((18, 2), (22, 3))
    hand.drawing.delete()
    assert hand.walls == []


@pytest.mark.parametrize(
    ("system", "preset", "rules"),
    [
        ("cran", "mud", ("bad-footing", True, False)),
        ("cran", "undergrowth", ("light-cover", False, False)),
        ("cran", "hill", ("", False, True)),
        ("cran", "darkness", ("darkness", False, False)),
        ("d100", "mud", ("", True, False)),
        ("d100", "undergrowth", ("light_cover", False, False)),
        ("d100", "hill", ("", False, False)),
    ],
)
def test_a_preset_has_the_rules_that_the_system_knows(system, preset, rules):
    hand = Hand(system).take("zone")
    hand.drawing.choose_preset(preset)
    hand.drag((0, 0), (3, 6))
    zone = hand.drawing.state().zone
    assert ((zone.situation, zone.slow, zone.higher), zone.corners) == (rules, square(0, 0, 3, 6))
    assert hand.steps == [f"drawing {PRESETS[preset].name}"]


def test_zones_are_circles_or_polygons_and_a_floor_goes_under_what_stands_on_it():
    hand = Hand().take("zone")
    hand.drawing.choose_preset("fire")
    hand.drawing.choose_shape("circle")
    hand.drag((3, 3), (4.5, 3))
    hand.drawing.choose_preset("floor")
    hand.click((0, 0), (12, 0), (0, 12), (0, 0))
    floor, fire = hand.map.zones
    assert (len(floor.corners), floor.has_rules, fire.corners[0]) == (3, False, (3, 1.5))
    hand.click((20, 0), (23, 0), (26, 0))
    with pytest.raises(Refusal, match="only a line"):
        hand.key("Return")


def test_a_zone_is_moved_reshaped_and_changed():
    hand = Hand().take("zone")
    hand.drawing.choose_preset("fire")
    hand.drag((0, 0), (6, 6))
    hand.take("select").drag((2, 2), (3.5, 2))
    hand.drawing.tool.double_click(Pointer((4.5, 0.1)))
    hand.drag((4.5, 0), (4.5, -3))
    hand.drawing.set_zone_harm("2d6")
    hand.drawing.change_zone(name="Oil", secret=True)
    for refused in (partial(hand.drawing.set_zone_harm, "lots"), partial(hand.drawing.change_zone, name=" ")):
        with pytest.raises(Refusal):
            refused()
    (zone,) = hand.map.zones
    assert zone.corners == ((1.5, 0), (4.5, -3), (7.5, 0), (7.5, 6), (1.5, 6))
    assert (zone.name, zone.each_turn[0].dice, zone.each_turn[0].damage_type) == ("Oil", "2d6", "fire")
    hand.drawing.set_zone_harm("")
    assert not hand.map.zones[0].has_rules


@pytest.mark.parametrize("system", SYSTEMS)
def test_drawing_on_open_ground_gives_the_fight_a_map_of_its_own_until_it_is_undone(start, system):
    workspace = start(system)
    fight = workspace.headings(Fight)[0]
    with workspace.step("clearing", ScreenLink("fight")) as step:
        workspace.put_scene(step, movement.on_map(workspace.scene(fight.id), OPEN_GROUND))
    before = workspace.scene(fight.id)
    hand = Hand(system)
    hand.drawing = Drawing(partial(save_in_fight, workspace, fight.id, ScreenLink("fight")))
    hand.show(before.map)
    workspace.changed.connect(lambda: hand.show(workspace.scene(fight.id).map))
    hand.take("zone").drag((0, 0), (3, 3))
    assert hand.drawing.state().zone.name == "Mud"
    hand.take("wall").drag((30, 0), (36, 6))
    after = workspace.scene(fight.id)
    assert (after.map.name, len(after.map.walls), len(after.map.zones)) == (fight.name, 4, 1)
    assert after.circles == before.circles
    workspace.undo()
    workspace.undo()
    assert (workspace.scene(fight.id).fight, workspace.find(GroundMap, after.map.id)) == (before.fight, None)
