"""The GM's fog, ping and TV controls on the Fight screen, by pointer and keys."""

from dataclasses import replace

import pytest
from PySide6.QtGui import QCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDoubleSpinBox

from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.ground.overlays import Ping
from cran_desktop.viewmodels.players import presenter
from cran_desktop.views.screens.players.ground import GroundBoard
from tests.gestures import click, find, opened, pick, press, type_in
from tests.rules.ground.fields import square
from tests.viewmodels.players.dungeon import Dungeon
from tests.views.ground.pointing import LEFT, NO_KEYS, drag


class Table(Dungeon):
    """A Dungeon on the Fight screen, with the players' window open."""

    def open(self, window):
        self.window = window
        window.reveal(ScreenLink("fight", "f"))
        self.canvas = window.current_screen.ground.canvas
        press("F5")
        self.players = window.menus.players
        self.players.resize(600, 340)
        self.board = find(self.players, "Ground", GroundBoard)
        self.come_back()
        self.canvas.fit_map()

    def come_back(self):
        self.window.activateWindow()
        QTest.qWaitForWindowActive(self.window)

    def choose(self, text):
        pick(find(self.window, "Players"), text)
        QApplication.processEvents()

    def drawn(self):
        return {one.id for one in self.board.state.tokens}


@pytest.fixture
def table(window, start, preferences, monkeypatch):
    monkeypatch.setattr(presenter, "PING_MS", 200)
    made = Table(start(), preferences, others={"far": (20.25, 2.25)}, kind="none")
    made.open(window)
    return made


def test_fog_is_lifted_and_laid_with_a_box_and_a_lasso_and_undone(table):
    table.choose("Fog, lifted by hand")
    assert table.drawn() == {table.first, table.second}
    drag(table.canvas, (17.9, 0.9), (22.6, 4.4))
    assert table.scene.fight.ground.fog_marks[0].points == square(18, 0.75, 22.5, 4.5)
    assert "far" in table.drawn()

    click(table.window, "Cover")
    assert "Drag to cover." in table.window.current_screen.ground.hint.text()
    click(table.window, "Lasso")
    first, *others = (table.canvas.pixel_of(point) for point in ((17, 1), (23, 1), (20, 6)))
    QTest.mousePress(table.canvas, LEFT, NO_KEYS, first)
    for pixel in others:
        QTest.mouseMove(table.canvas, pixel)
    QTest.mouseRelease(table.canvas, LEFT, NO_KEYS, others[-1])
    assert "far" not in table.drawn()
    press("Ctrl+Z")
    assert "far" in table.drawn()

    table.canvas.setFocus()
    press("Esc")
    drag(table.canvas, (8.25, 9.75), (18.75, 3.75))
    assert len(table.scene.fight.ground.fog_marks) == 1
    assert "near" in table.drawn()


def test_a_double_click_and_a_key_ping_both_screens_for_a_while(table, qtbot):
    QTest.mouseMove(table.canvas, table.canvas.pixel_of((6, 3)))
    before = table.canvas.grab().toImage()
    steps = table.workspace.history.to_undo
    QTest.mouseDClick(table.canvas, LEFT, NO_KEYS, table.canvas.pixel_of((6, 3)))
    [ping] = table.board.state.overlays
    assert ping.at == pytest.approx((6, 3), abs=0.1)
    assert table.canvas.grab().toImage() != before

    QCursor.setPos(table.canvas.mapToGlobal(table.canvas.pixel_of((8.4, 9.6))))
    press("F6")
    assert table.board.state.overlays == (Ping((8.25, 9.75), 2),)
    qtbot.waitUntil(lambda: not table.board.state.overlays)
    assert table.gm.pointing.overlays() == ()
    assert table.workspace.history.to_undo == steps


def test_a_flat_tv_is_corrected_and_its_box_is_dragged(table):
    table.choose("TV laid flat, at true scale")
    table.choose("Correct the scale…")
    form = opened(table.window)
    ruler = find(table.players, "Ruler")
    type_in(find(form, "The TV's diagonal, in inches", QDoubleSpinBox), "24", enter=True)
    typed = table.board.camera.box
    inches = 600 / table.presenter.true_scale.pixels_per_inch
    assert table.presenter.true_scale.diagonal == 24
    assert typed.right - typed.left == pytest.approx(1.5 * inches)
    click(form, "Make the ruler longer")
    assert table.board.camera.box.right < typed.right
    form.close()
    assert not ruler.isVisible()

    table.come_back()
    box = table.gm.pointing.tv.box
    assert box == pytest.approx(table.board.camera.box)
    view = table.canvas.camera
    drag(table.canvas, (box.right, 8), (box.right + 3, 6))
    assert table.board.camera.centre == pytest.approx((box.centre[0] + 3, box.centre[1] - 2), abs=0.1)
    assert table.canvas.camera == view

    table.choose("Show tokens")
    assert not table.drawn()
    table.players.close()
    assert table.gm.pointing.overlays() == ()


def test_a_palisade_drawn_over_a_picture_is_seen_by_the_players(table):
    table.change(lambda scene: replace(scene, map=replace(scene.map, picture="lost")))
    before = table.board.grab().toImage()
    click(table.window, "Draw")
    click(table.window, "Parapet")
    drag(table.canvas, (6, 3), (6, 12))
    assert table.board.grab().toImage() != before


def test_the_players_menu_closes_and_opens_their_window(table):
    table.choose("Players' window")
    assert not table.players.isVisible()
    table.choose("Players' window")
    assert table.players.isVisible()


def test_someone_healed_outside_the_fight_looks_round_in_the_same_step(table):
    workspace = table.workspace
    well = table.scene.sheets[table.second]

    def store(sheet):
        with workspace.step("the sheet", ScreenLink()) as step:
            step.put(sheet)

    store(replace(well, wounds=replace(well.wounds, general=table.scene.vitals(well.id).limit)))
    table.put(well.id, (18.75, 6.75))
    table.choose("Fog, lifted by the party's sight")
    assert "far" not in table.drawn()
    store(well)
    QApplication.processEvents()
    assert "far" in table.drawn()
    workspace.undo()
    assert table.scene.combatant("far").unseen
