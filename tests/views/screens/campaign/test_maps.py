"""The Maps page, and importing in the window."""

import pytest
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QFileDialog

from cran_desktop.rules.ground.maps import GroundMap
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.maps.importer import importer_of
from cran_desktop.viewmodels.maps.picture_loader import pictures_of
from cran_desktop.views.shared.maps.importing import ImportBar
from tests.gestures import choose, click, find, last_toast, pick, press, texts, type_in
from tests.map_files import RED, add_map, as_file, drawn, picture, universal_vtt, written
from tests.storage.libraries import execute
from tests.views.ground.pointing import drag
from tests.views.screens.campaign.campaign_gestures import enter, names, turn_to


@pytest.fixture
def workspace(window, start):
    return start(bare=True)


@pytest.fixture
def page(window, workspace):
    return turn_to(window, "Maps")


def finish(workspace):
    importer_of(workspace).finish()
    pictures_of(workspace).finish()


def colour_at(canvas, point):
    return canvas.grab().toImage().pixelColor(canvas.pixel_of(point)).getRgb()[:3]


def test_a_file_becomes_a_map_with_its_picture_which_undoes_and_redoes(
    page, workspace, tmp_path, monkeypatch
):
    path = written(tmp_path, "Mill [4x3].png", picture())
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([str(path)], ""))
    click(page, "Add from a file…")
    bar = page.window().findChild(ImportBar)
    assert bar.isVisible()
    finish(workspace)
    assert not bar.isVisible()
    assert last_toast(page) == "“Mill” is added. The grid is from the file's name: 4 × 3 squares."
    assert (names(page), colour_at(page.canvas, (0.7, 0.7))) == (["Mill"], RED)
    page.window().undo()
    assert "No maps yet" in texts(page)
    page.window().redo()
    assert colour_at(page.canvas, (0.7, 0.7)) == RED


def test_a_file_that_is_opened_elsewhere_leads_to_the_page_and_a_bad_one_says_why(
    window, workspace, tmp_path, qtbot
):
    workspace.revealed.emit(ScreenLink("characters"))
    window.open_files([written(tmp_path, "Cave.uvtt", universal_vtt())])
    qtbot.waitUntil(lambda: window.screen_key == "campaign")
    assert "12 × 9 m · 2 pieces of wall · 1 door" in texts(window)
    window.open_files([written(tmp_path, "Cut.png", picture()[:99])])
    qtbot.waitUntil(lambda: "Cut.png: The picture is damaged" in last_toast(window))


def test_cancel_ends_an_import(page, workspace):
    QGuiApplication.clipboard().setImage(QImage.fromData(picture()))
    pick(find(page, "Add"), "From the clipboard")
    page.window().findChild(ImportBar).cancel.click()
    finish(workspace)
    assert workspace.headings(GroundMap) == []


def test_a_pasted_picture_gets_its_grid_by_a_drag_and_its_scale_in_feet(page, workspace):
    QGuiApplication.clipboard().setImage(QImage.fromData(as_file(drawn(900, 600, square=50))))
    press("Ctrl+V")
    finish(workspace)
    assert "No grid was found" in last_toast(page)
    click(page, "Fit the grid")
    drag(page.canvas, (5.1, 5), (29.9, 10))
    assert find(page, "Number of cells").value() == 10
    enter(page, "Number of cells", 5)
    page.canvas.setFocus()
    press("Return")
    assert not find(page, "Fit the grid").isChecked()
    assert page.canvas.tool is not page.grid.model.fit
    enter(page, "Size of one cell", "5 ft")
    choose(find(page, "Grid"), "Hexes in rows")
    (fitted,) = workspace.everything(GroundMap)
    assert (fitted.grid.cell, fitted.grid.shape, fitted.width) == (
        1.524,
        "hex rows",
        pytest.approx(9 * 1.524),
    )


def test_a_blank_map_is_named_sized_copied_and_deleted(page, workspace):
    click(page, "New blank map")
    type_in(find(page, "Name of the map"), "Tavern", enter=True)
    enter(page, "Width", "60 ft")
    click(page, "Duplicate")
    assert [(one.name, one.width) for one in workspace.everything(GroundMap)] == [
        ("Tavern", 18.288),
        ("Tavern 2", 18.288),
    ]
    click(page, "Delete map")
    assert names(page) == ["Tavern"]


def test_drawing_measuring_and_fitting_take_turns_on_the_canvas(page, workspace):
    ground_map = add_map(workspace, picture())
    click(page, "Fit the grid")
    click(page, "Draw")
    drag(page.canvas, (6, 6), (18, 15))
    drawn_on = workspace.get(GroundMap, ground_map.id)
    assert (bool(drawn_on.walls), drawn_on.width) == (True, ground_map.width)
    click(page, "Measure")
    assert [find(page, name).isChecked() for name in ("Draw", "Fit the grid", "Measure")] == [
        False,
        False,
        True,
    ]
    drag(page.canvas, (6, 6), (18, 6))
    assert page.canvas.tool.length() == pytest.approx(12, abs=0.2)
    assert workspace.get(GroundMap, ground_map.id) == drawn_on


def test_a_measured_line_goes_with_its_map_and_its_scale(page):
    pick(find(page, "Add"), "Blank map")
    click(page, "Measure")
    drag(page.canvas, (6, 6), (18, 6))
    click(page, "Duplicate")
    assert page.canvas.tool.length() == 0
    drag(page.canvas, (6, 6), (18, 6))
    assert page.canvas.tool.length() > 0
    type_in(find(page, "Size of one cell"), "10 ft", enter=True)
    assert page.canvas.tool.length() == 0


def test_a_missing_picture_is_said_to_be(window, workspace):
    add_map(workspace, picture())
    execute(workspace.library.path, "DELETE FROM picture")
    assert "picture is missing" in last_toast(turn_to(window, "Maps"))
