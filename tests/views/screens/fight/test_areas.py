"""Areas on the Fight screen, by mouse and keyboard."""

from dataclasses import replace
from fractions import Fraction

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from cran_desktop.rules.combat import movement
from cran_desktop.rules.combat.fight import Position
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.cran.equipment import Item, Weapon
from cran_desktop.rules.model.area import Area
from cran_desktop.viewmodels.ground.overlays import Patch, TokenTag
from tests.area_fights import FIREBALL, learn, make_grenadier, make_mage
from tests.fighting import Table, fight_of, make_swordsman
from tests.fighting_on_ground import store_fight
from tests.gestures import press, texts
from tests.views.ground.pointing import click_at, drag

ORCS = {"Orc 1": (9, 0), "Orc 2": (11, 2), "Orc 3": (12, -1)}
PLACING = message("test.placing", "the placing")


class AreaTable(Table):
    @property
    def canvas(self):
        QApplication.processEvents()
        return self.screen.ground.canvas

    @property
    def point(self):
        return self.screen.turn.plan.command.point

    @property
    def rows(self):
        """The victims by name, once their odds are known."""
        while self.screen.model.victims.is_busy:
            QApplication.processEvents()
        return {one.name: one for one in self.screen.model.state().middle.victims}

    def overlays(self, kind):
        return [one for one in self.canvas.tool.overlays() if isinstance(one, kind)]

    def choose(self, letter, digit):
        """Opens a menu by its letter, and picks from it by a digit."""
        self.play(letter)
        QTest.keyClick(QApplication.activePopupWidget(), digit)
        self.inputs += 1
        self.window.activateWindow()  # With no window manager, nothing else does.
        QTest.qWaitForWindowActive(self.window)


@pytest.fixture
def table(window, start):
    workspace = start(bare=True)
    learn(workspace, replace(FIREBALL, id="dart", name="Dart", area=None), FIREBALL)
    party = [(make_mage(), (0, 0), 90), (make_swordsman("Bram", 9, "party"), (7.5, 0), 90)]
    store_fight(workspace, party, [(make_swordsman(name, 8), at, 270) for name, at in ORCS.items()])
    return AreaTable(window)


def test_a_fireball_on_three_takes_four_inputs_spares_a_friend_and_is_one_undo_step(table):
    table.play("S")
    table.choose("O", "2")
    assert list(table.rows) == list(ORCS)
    assert {row.chance for row in table.rows.values()} == {"100%"}
    table.play("Shift+Return")
    assert table.inputs <= 4
    assert "Ansa casts Fireball." in table.log
    [damage] = {table.scene.vitals(name).damage for name in ORCS}
    assert damage >= 2
    assert not table.scene.vitals("Bram").damage
    assert [one.look for one in table.overlays(Patch)] == ["past"]
    press("Ctrl+Z")
    assert not any(table.scene.vitals(name).damage for name in ORCS)


def test_an_area_is_moved_by_click_drag_and_key_and_a_friend_in_it_is_marked(table):
    table.screen.model.intention.change(manoeuvre="cast-spell", spell="fireball")
    best = table.point
    click_at(table.canvas, (6, 1))
    assert {name: row.mark for name, row in table.rows.items()} == {"Bram": "friend", "Orc 1": ""}
    assert "It also catches Bram." in texts(table.screen.pane)
    assert [one.text for one in table.overlays(TokenTag)] == ["friend", "100%", "100%"]
    drag(table.canvas, (5, 2), (10, 3))
    assert table.point == pytest.approx((11, 2), abs=0.1)
    table.play("Alt+3", "Alt+Right", "Alt+Shift+Up")
    assert table.point == (13, -1.25)
    assert list(table.rows) == ["Orc 3"]
    table.play("Alt+Home")
    assert table.point == best


def test_a_grenade_scatters_with_real_dice_and_a_restart_in_mid_action(window, start, open_window):
    party = [(make_grenadier("Ansa", "party"), (0, 0), 90), (make_grenadier("Bram"), (4, 8), 90)]
    store_fight(start("d100", bare=True), party, [(make_grenadier("Thug"), (0, 8), 0)])
    table = AreaTable(window)
    table.play("Alt+1")
    rows = table.rows
    assert rows["Thug"].parts[-1][:2] == ("hit", Fraction(4, 10) + Fraction(6, 10) * Fraction(2, 10))
    assert not rows["Bram"].is_caught
    assert "IF IT SCATTERS" in texts(table.screen).upper()
    table.play(100, 9, 3)

    table = AreaTable(open_window())
    [patch] = table.overlays(Patch)
    assert patch.points[0] == (4, 6)
    assert table.screen.turn.targets == ("Bram",)
    table.play(21, 50)
    assert "It lands 4 m off, at 3 o'clock." in table.log
    assert "Bram dives aside but takes 10 damage." in table.log
    assert table.sheet("Ansa").items[0].quantity == 2


def test_one_who_is_offered_a_run_can_take_a_weapon_that_reaches(window, start):
    mage = make_mage()
    breath = Weapon(id="breath", name="Breath", damage="2d6", natural=True, area=Area(shape="cone", size=12))
    mage = mage.but(items=(*mage.items, Item(id="breath", own=breath, place="worn")))
    store_fight(start(bare=True), [(mage, (0, 0), 90)], [(make_swordsman("Orc", 8), (11, 0), 270)])
    table = AreaTable(window)
    assert table.screen.turn.plan.command.manoeuvre == "run"
    table.choose("O", "2")
    assert list(table.rows) == ["Orc"]


def test_with_no_positions_the_victims_are_ticked(window, start):
    workspace = start(bare=True)
    learn(workspace, FIREBALL)
    fight_of(window, [make_mage()], [make_swordsman(name, 8) for name in ORCS])
    table = AreaTable(window)
    if table.scene.on_ground:
        table.screen.fights.change("no ground", lambda scene: scene.with_ground(on=False))
    table.play("S")
    assert list(table.rows) == list(ORCS)  # So a fireball on three takes no more inputs than on the ground.
    table.play("Alt+2", "Alt+2")
    table.click_card("Ansa")
    assert {name: row.mark for name, row in table.rows.items()} == {"Ansa": "self"} | dict.fromkeys(ORCS, "")
    table.click_card("Ansa")
    table.play("Alt+1", 10, 2)
    assert [table.scene.vitals(name).damage for name in ("Ansa", *ORCS)] == [0, 0, 2, 2]


def test_a_victims_odds_wrap_and_are_never_cut(table):
    table.play("S")
    table.choose("O", "2")
    note = table.rows["Orc 1"].note
    table.screen.refresh()
    QApplication.processEvents()
    shown = [one for one in table.screen.findChildren(QLabel) if one.text().replace("\xa0", " ") == note]
    assert shown
    assert all(one.wordWrap() and one.height() >= one.heightForWidth(one.width()) for one in shown)


def test_a_mage_is_first_offered_a_spell_that_gets_to_the_nearest_enemy(table):
    assert table.screen.turn.plan.title == "Ansa casts Dart on Orc 1"
    table.screen.fights.change(PLACING, lambda scene: movement.place(scene, {"Ansa": Position(at=(-60, 0))}))
    assert table.screen.turn.plan.title == "Ansa: Run"
