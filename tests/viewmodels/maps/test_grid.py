"""The scale of a map, and fitting its grid."""

from dataclasses import replace

import pytest

from cran_desktop.rules.combat.fight import Fight, Pending
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.ground.maps import Grid, GroundMap, Wall, Zone
from cran_desktop.rules.ground.state import FogMark
from cran_desktop.rules.interface.turn import Command
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.ground.tool import Pointer
from cran_desktop.viewmodels.maps.grid_settings import GridSettings
from cran_desktop.viewmodels.maps.picture_loader import pictures_of
from tests.map_files import add_map, as_file, drawn
from tests.rules.ground.fields import field
from tests.storage.libraries import put

TRIANGLE = ((0, 0), (2, 0), (0, 2))
YARD = GroundMap(
    id="yard",
    name="Yard",
    width=30,
    height=15,
    grid=Grid(origin=(0.5, 0)),
    walls=(Wall(start=(1, 1), end=(1, 4)),),
    zones=(Zone(id="pond", corners=TRIANGLE),),
)


def settings_for(workspace, ground_map):
    settings = GridSettings(workspace)
    settings.follow(ground_map.id, ScreenLink())
    return settings


def add_fight(workspace, fight_id, map_id, **changes):
    scene = field((3, 3), (9, 3)).with_fight(id=fight_id, **changes)
    scene = scene.with_ground(map=map_id, fog="by hand", fog_marks=(FogMark(kind="reveal", points=TRIANGLE),))
    put(workspace, scene.fight, *scene.sheets.values())
    return scene.fight


def places(workspace, fight_id):
    return sorted(one.position.at for one in workspace.get(Fight, fight_id).combatants)


def test_the_scale_takes_along_all_that_is_on_the_map_in_one_step(workspace):
    put(workspace, YARD)
    walking = Pending(who="Ansa", command=Command(path=((4, 3),)))
    fights = [
        add_fight(workspace, "raid", "yard", pending=walking),
        add_fight(workspace, "other", "", notes="yard"),
    ]
    settings_for(workspace, YARD).set_scale(3)

    yard = workspace.get(GroundMap, "yard")
    assert (yard.width, yard.height, yard.grid) == (60, 30, Grid(cell=3, origin=(1, 0)))
    assert (yard.walls[0].end, yard.zones[0].corners[1]) == ((2, 8), (4, 0))
    raid = workspace.get(Fight, "raid")
    assert places(workspace, "raid") == [(6, 6), (18, 6)]
    assert (raid.ground.fog_marks[0].points[2], raid.pending.command.path) == ((0, 4), ((8, 6),))
    assert workspace.get(Fight, "other") == fights[1]
    workspace.undo()
    assert (workspace.get(GroundMap, "yard"), workspace.everything(Fight)) == (YARD, fights)


def test_sides_that_nobody_has_arranged_keep_their_opening_distance(workspace):
    put(workspace, YARD)
    fight = add_fight(workspace, "raid", "yard", status="prepared", opening_distance=6)
    put(workspace, replace(fight, ground=replace(fight.ground, arranged=False)))
    settings_for(workspace, YARD).set_scale(3)
    assert places(workspace, "raid") == [(27, 15), (33, 15)]


def test_a_scale_past_the_limit_changes_nothing(workspace):
    put(workspace, wide := replace(YARD, width=300))
    with pytest.raises(Refusal, match="over 100,000 m across"):
        settings_for(workspace, wide).set_scale(1000)
    assert workspace.get(GroundMap, "yard") == wide


class Fitting:
    """Fit grid on a new picture of 900 by 600 pixels, in which all is measured."""

    def __init__(self, workspace, shape="", **lines):
        self.workspace = workspace
        self.first = add_map(workspace, as_file(drawn(900, 600, **lines)))
        pictures_of(workspace).picture(self.first.picture)
        pictures_of(workspace).finish()
        self.settings = settings_for(workspace, self.first)
        if shape:
            self.settings.set_shape(shape)
        self.settings.toggle_fitting()

    @property
    def map(self):
        return self.workspace.get(GroundMap, self.first.id)

    def drag(self, *pixels, free=False):
        metres = self.map.width / 900
        start, end = (Pointer((x * metres, y * metres), slack=6 * metres, free=free) for x, y in pixels)
        self.settings.fit.press(start)
        self.settings.fit.move(end)
        self.settings.fit.release(end)

    def grid(self):
        """Its cell and its origin."""
        grid = self.map.grid
        return [length * 900 / self.map.width for length in (grid.cell, *grid.origin)]


@pytest.mark.parametrize(
    ("ends", "count"),
    [(((70, 62), (584, 70)), 11), (((586, 349), (113, 115)), 10), (((64, 540), (160, 17)), 11)],
)
def test_a_rough_drag_is_put_on_the_pictures_lines_and_counted_by_them(workspace, ends, count):
    fitting = Fitting(workspace, square=47.3, offset=19)
    fitting.drag(*ends)
    cell, *origin = fitting.grid()
    assert (fitting.settings.state().count, fitting.map.grid.shape, fitting.map.grid.cell) == (
        count,
        "square",
        1.5,
    )
    assert "a guess" not in fitting.settings.fit.hint()
    assert cell == pytest.approx(47.3, abs=0.1)
    assert origin == pytest.approx([19.5, 19.5], abs=1.2)


@pytest.mark.parametrize(("lines", "free"), [({}, False), ({"square": 50}, True)])
def test_a_guess_without_lines_is_corrected_within_the_same_step(workspace, lines, free):
    fitting = Fitting(workspace, **lines)
    fitting.drag((100, 100), (401, 100), free=free)
    assert fitting.settings.state().count == 10
    assert "a guess" in fitting.settings.fit.hint()
    fitting.settings.fit.set_cells(4)
    assert fitting.grid() == pytest.approx([75.25, 24.75, 24.75], abs=0.001)
    workspace.undo()
    assert fitting.map == fitting.first


def test_the_squares_across_the_map_can_be_typed_with_no_drag(workspace):
    fitting = Fitting(workspace)
    assert (fitting.settings.state().count, fitting.settings.state().count_caption) == (
        30,
        "squares across the map",
    )
    fitting.settings.fit.set_cells(12)
    assert (fitting.map.width, fitting.map.height, fitting.map.grid) == (18, 12, Grid())


@pytest.mark.parametrize(
    ("end", "shape"), [((400, 100), "hex rows"), ((250, 359.81), "hex rows"), ((100, 400), "hex columns")]
)
def test_a_drag_between_hexes_also_tells_which_way_they_lie(workspace, end, shape):
    fitting = Fitting(workspace, "hex columns")
    fitting.drag((100, 100), end)
    fitting.settings.fit.set_cells(5)
    assert (fitting.map.grid.shape, fitting.grid()) == (shape, pytest.approx([60, 100, 100], abs=0.01))


def test_a_click_fits_nothing_and_says_how_to_drag(workspace):
    fitting = Fitting(workspace)
    with pytest.raises(Refusal, match="Drag from a corner"):
        fitting.drag((100, 100), (104, 100))
    assert fitting.map == fitting.first
