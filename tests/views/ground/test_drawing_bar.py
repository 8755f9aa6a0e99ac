"""Drawing a map by clicking and typing."""

from functools import partial
from types import SimpleNamespace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QPushButton

from cran_desktop.rules.ground.maps import GroundMap
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.ground.building import map_state
from cran_desktop.viewmodels.ground.drawing.model import Drawing
from cran_desktop.viewmodels.ground.tool import Tool
from cran_desktop.views.kit import column, holder
from cran_desktop.views.shared.ground import DrawingBar, GroundCanvas
from tests.gestures import choose, click, find, opened, press, texts, type_in
from tests.views.ground.pointing import LEFT, NO_KEYS, click_at, drag


@pytest.fixture
def desk(qtbot, start):
    workspace = start(bare=True)

    def save(ground_map, undo_name):
        with workspace.step(undo_name, ScreenLink("campaign")) as step:
            step.put(ground_map)

    save(GroundMap(id="inn", name="Inn", width=24, height=15), "adding a map")
    canvas = GroundCanvas()
    drawing = Drawing(save)
    bar = DrawingBar(canvas, drawing)
    stored = partial(workspace.get, GroundMap, "inn")

    def refresh():
        canvas.show_state(map_state(workspace.system, workspace.campaign, stored()))
        drawing.show(workspace.system, workspace.campaign, stored())
        bar.refresh()

    workspace.changed.connect(refresh)
    window = holder(column(bar, canvas))
    qtbot.addWidget(window)
    window.resize(560, 440)
    refresh()
    bar.start()
    with qtbot.waitActive(window):
        window.show()
        window.activateWindow()
    return SimpleNamespace(workspace=workspace, window=window, canvas=canvas, bar=bar, stored=stored)


def test_a_tavern_is_drawn_changed_and_undone(desk):
    canvas = desk.canvas
    size = canvas.size()
    assert desk.window.width() == 560
    drag(canvas, (3, 3), (15, 12))
    click(desk.bar, "Door")
    click_at(canvas, (15, 6.7))
    click(desk.bar, "Parapet")
    click_at(canvas, (6, 3), (6, 7.5), (3, 7.5))
    QTest.mouseDClick(canvas, LEFT, NO_KEYS, canvas.pixel_of((3, 7.5)))
    assert sorted(one.kind for one in desk.stored().walls) == ["door"] + ["parapet"] * 2 + ["wall"] * 5

    click(desk.bar, "Select")
    click_at(canvas, (6, 5))
    choose(find(desk.bar, "Kind of wall", QComboBox), "Low wall")
    assert [one.end for one in desk.stored().walls if one.kind == "low"] == [(6, 7.5)]
    press("Del")
    assert len(desk.stored().walls) == 7
    desk.workspace.undo()
    assert (len(desk.stored().walls), canvas.size()) == (8, size)


def test_a_zone_is_changed_in_its_form(desk):
    click(desk.bar, "Zone")
    choose(find(desk.bar, "Kind of zone", QComboBox), "Fire")
    choose(find(desk.bar, "Shape that a drag makes", QComboBox), "Circle")
    drag(desk.canvas, (9, 6), (12, 6))
    click(desk.bar, "Edit the zone")
    form = opened(desk.window)
    type_in(find(form, "Name", QLineEdit), "Hearth", enter=True)
    type_in(find(form, "Harm each turn", QLineEdit), "2d6", enter=True)
    choose(find(form, "Those in it have", QComboBox), "Dim light")
    choose(find(form, "Causes", QComboBox), "Burning")
    choose(find(form, "Ends", QComboBox), "Asleep")
    click(form, "Secret")
    (zone,) = desk.stored().zones
    assert (zone.causes, zone.ends) == ("burning", "asleep")
    assert (zone.name, zone.each_turn[0].dice, zone.situation, zone.secret) == (
        "Hearth",
        "2d6",
        "dim-light",
        True,
    )
    desk.workspace.undo()
    assert not find(form, "Secret", QCheckBox).isChecked()
    form.close()


def test_the_bar_sets_the_surface(desk):
    menu = find(desk.bar, "Surface", QPushButton).menu()
    menu.aboutToShow.emit()
    surfaces = {action.text(): action for action in menu.actions()}
    assert [name for name, action in surfaces.items() if action.isChecked()] == ["Grass"]
    surfaces["Snow"].trigger()
    assert desk.stored().surface == "snow"


def test_leaving_keeps_a_wall_that_was_begun_and_gives_the_canvas_back(desk):
    click_at(desk.canvas, (3, 3), (9, 3))
    desk.bar.stop()
    drag(desk.canvas, (3, 6), (9, 9))
    QTest.keyClick(desk.canvas, Qt.Key.Key_Return)
    assert [(one.start, one.end) for one in desk.stored().walls] == [((3, 3), (9, 3))]


def test_the_hint_forgets_an_outline_that_another_tool_has_interrupted(desk):
    click(desk.bar, "Zone")
    click_at(desk.canvas, (6, 3))
    assert "next corner" in texts(desk.bar)
    desk.canvas.set_extra_tools(Tool(), instead=Tool())
    assert "next corner" not in texts(desk.bar)
