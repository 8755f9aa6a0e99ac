"""Things, tasks, holds and conditions in a fight, through the window."""

from dataclasses import replace

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from cran_desktop.rules.model.effects import HealingEffect
from tests.fighting import fight_of
from tests.gestures import click, opened, texts, type_in
from tests.rules.fighting import fight, hurt

each_system = pytest.mark.parametrize("system", ["cran", "d100"])


def duel(window, start, system, potions=0):
    """Ansa, who is hurt and acts first, against Bram."""
    workspace = start(system, bare=True)
    ansa, bram = hurt(fight(system), "Ansa", 4).sheets.values()
    if potions:
        potion = workspace.system.entry_type("gear")(
            id="potion", name="Potion", effects=(HealingEffect(heals="1d4"),), used_up=True
        )
        ansa = ansa.with_item(type(ansa.items[0])(id="vial", own=potion, quantity=potions))
    return fight_of(window, [replace(ansa, role="party")], [bram])


def more(table, label):
    """Two inputs: M, and the digit of that line."""
    table.play("M")
    menu = QApplication.activePopupWidget()
    [digit] = [one.text()[1] for one in menu.actions() if label in one.text()]
    QTest.keyClick(menu, digit)
    table.inputs += 1
    table.window.activateWindow()
    QApplication.processEvents()


def conditions_of(table, name):
    return [one.name for one in table.sheet(name).conditions]


@each_system
def test_drinking_a_potion_is_three_inputs_and_one_undo(window, start, system):
    table = duel(window, start, system, potions=2)

    def damage_and_potions():
        ansa = table.sheet("Ansa")
        return table.scene.vitals(ansa.id).damage, ansa.items[-1].quantity

    more(table, "Potion ×2")
    table.play(3)
    assert (table.inputs, damage_and_potions(), table.acting) == (3, (1, 1), "Bram")
    assert "Ansa uses the potion and is healed by 3." in table.log
    table.play("Ctrl+Z")
    assert (damage_and_potions(), table.acting) == ((4, 2), "Ansa")


def test_a_grab_shows_its_odds_and_holds_until_let_go(window, start):
    table = duel(window, start, "cran")
    more(table, "Grab")
    assert "On a hit: causes Held" in texts(table.screen)
    assert "Effect 50%" in texts(table.screen)  # With no defence: 3d6 over a Strength of 10.
    table.play("D", 18, 18)
    assert "Ansa gets past Bram's guard with the grab. Bram is held." in table.log
    more(table, "Break free")
    table.play(18)
    assert "Bram fails to break free." in table.log
    more(table, "Let go of Bram")
    assert (conditions_of(table, "Ansa"), conditions_of(table, "Bram"), table.acting) == ([], [], "Ansa")


def test_a_ready_condition_is_given_by_its_first_letters_and_a_skill_is_tried(window, start):
    table = duel(window, start, "d100")
    click(table.screen, "Condition…")
    type_in(opened(window).focusWidget(), "bli", enter=True)
    assert "Bram is blinded for 2 turns." in table.log
    window.activateWindow()
    more(table, "Try a skill")
    type_in(opened(window).focusWidget(), "dodge", enter=True)
    window.activateWindow()
    assert "Ansa tries Dodge" in texts(table.screen)
    table.play(1)
    assert table.acting == "Bram"
