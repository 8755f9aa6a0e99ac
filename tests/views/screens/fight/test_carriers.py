"""Mounts, vehicles and gunfire on the Fight screen."""

from dataclasses import replace

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from cran_desktop.rules.d100.character.quick import QuickObject, object_sheet, quick_character
from cran_desktop.rules.d100.entries import Weapon
from cran_desktop.viewmodels.fight.rulings import Rulings
from tests.area_fights import make_grenadier
from tests.fighting import Table, make_swordsman, menu_item
from tests.fighting_on_ground import store_fight
from tests.gestures import press, texts
from tests.views.ground.pointing import drag

GUN = Weapon(id="gun", name="Gun", damage="1d10+1d4", max_range=100, magazine=3, burst=3)


def gunman(name, reflexes, role="copy"):
    return replace(quick_character(name, name, {"Reflexes": reflexes}, (100, 50), GUN, 0, 1.8), role=role)


def vehicle(name, role="copy"):
    form = QuickObject(name=name, structure=150, size=4, speed=60, cover="light")
    return replace(object_sheet(form, name), role=role)


def decree(table, who, *path):
    menu_item(Rulings(table.screen.fights, who).menu(), *path).run()


def more(table, *keys):
    """Picks from the turn's More actions by keyboard."""
    table.play("M")
    for key in keys:
        QTest.keyClick(QApplication.activePopupWidget(), key)
    table.window.activateWindow()  # With no window manager, nothing else does.
    QTest.qWaitForWindowActive(table.window)


def place(table, who):
    return pytest.approx(table.scene.position(who).at, abs=0.01)


def test_a_gunfight_from_a_moving_car_with_a_grenade(window, start, open_window):
    party = [gunman("Ansa", 90, "party"), make_grenadier("Cai", "party"), vehicle("Car", "companion")]
    foes = [gunman("Bram", 70), gunman("Dov", 40), vehicle("Van")]
    store_fight(
        start("d100", bare=True),
        [(one, (0, 3 * row), 90) for row, one in enumerate(reversed(party))],
        [(one, (-15, 3 * row), 90) for row, one in enumerate(reversed(foes))],
    )
    table = Table(window)
    decree(table, "Car", "Take aboard", "All 2 of Party")
    decree(table, "Van", "Take aboard", "All 2 of Foes")

    # A drag of the car steers it, and its driver fires a burst on the way: 100 + 10 − 30 for range − 10 for cover.
    canvas = table.screen.ground.canvas
    canvas.look_through(replace(canvas.camera, centre=(8, 0), scale=8))
    canvas.setFocus()
    drag(canvas, (3.7, 0), (24, 0))
    table.play("B")
    assert "Target 70" in texts(table.screen)
    table.play(20, 5, 6)
    assert "Ansa drives Car 24" in table.log
    assert "with 2 of 3 rounds" in table.log
    assert table.scene.vitals("Bram").damage == 11
    assert place(table, "Cai") == table.scene.position("Car").at

    # The van gives chase unasked.
    table.play(100)
    assert "Bram drives Van 30 m" in table.log

    # The passenger's grenade catches the van and both in it. Dov dodges.
    assert "Carried by Car" in texts(table.screen)
    table.play(1, 20, 100, 1)
    assert [table.scene.vitals(who).damage for who in ("Bram", "Dov", "Van", "Car")] == [31, 10, 20, 0]
    press("Ctrl+Z")
    assert table.scene.vitals("Van").damage == 0
    table.play(1, 100)

    # After a restart the car is still under way, and its driver is offered a new magazine.
    table = Table(open_window())
    before = table.scene.position("Car").at
    assert table.screen.turn.plan.command.manoeuvre == "ready"
    table.play("Return")
    assert table.sheet("Ansa").items[0].fired == 0
    assert table.scene.position("Cai").at[0] == pytest.approx(2 * before[0], abs=0.01)


def test_a_knight_runs_to_a_horse_charges_on_it_and_gets_off(window, start):
    horse = replace(make_swordsman("Horse", 5, "companion"), size=2.4, overrides={"Move": 12})
    party = [(make_swordsman("Ansa", 14, "party"), (0, 0), 90), (horse, (6, 0), 90)]
    store_fight(start(bare=True), party, [(make_swordsman("Orc", 8), (20, 0), 270)])
    table = Table(window)
    more(table, "M")
    table.play("Return", "W", "Return")
    assert "Ansa mounts Horse." in table.log
    assert (table.scene.fight.round, table.acting) == (2, "Ansa")
    assert table.screen.turn.plan.command.manoeuvre == "charge"
    assert "Rides 11.4 m of 12" in texts(table.screen)
    more(table, "E")
    assert "Ansa gets off Horse." in table.log
    assert table.screen.turn.plan.command.manoeuvre == "run"
