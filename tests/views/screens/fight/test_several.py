"""Several combatants selected at once."""

from PySide6.QtCore import Qt

from tests.fighting import Table
from tests.gestures import click, find, opened, type_in

CONTROL = Qt.KeyboardModifier.ControlModifier
FOES = ("Orc", "Troll")


def damage(table):
    return [table.scene.vitals(name).damage for name in FOES]


def test_damage_healing_and_a_condition_are_each_one_step_for_all_who_are_selected(table):
    for name in FOES:
        table.click_card(name, CONTROL)
    card = table.screen.close_up
    assert card.accessibleName() == "2 selected"

    click(card, "Damage…")
    type_in(opened(table.window).amount, "6", enter=True)
    assert damage(table) == [6, 6]

    click(card, "Heal…")
    type_in(opened(table.window).amount, "2", enter=True)
    assert damage(table) == [4, 4]
    click(card, "Condition…")
    type_in(find(opened(table.window), "Name"), "asleep", enter=True)
    assert all(table.sheet(name).conditions for name in FOES)
    for _ in range(3):
        table.window.workspace.undo()
    assert damage(table) == [0, 0]


def test_they_are_selected_by_keyboard_and_a_roll_leaves_those_who_failed_selected(table):
    table.play("Ctrl+T", "Shift+Up", "Shift+Down", "Shift+Down", "Ctrl+Shift+Y")
    form = opened(table.window)
    assert [chance for _, chance in find(form, "Facts").facts] == ["50%"] * 3
    click(form, "Roll")
    for total in ("3", "18", "18"):
        type_in(form.focusWidget(), total, enter=True)
    assert "Troll rolls Strength and fails." in table.log
    click(form, "Select those who failed")
    assert [name for name, _ in table.screen.close_up.facts.facts] == list(FOES)
    table.click_card("Orc")
    assert table.screen.close_up.accessibleName() == "Orc · target"


def test_dice_typed_for_several_outlast_a_restart(table, open_window):
    for name in FOES:
        table.click_card(name, CONTROL)
    click(table.screen.close_up, "Roll…")
    form = opened(table.window)
    click(form, "Roll")
    type_in(form.focusWidget(), "3", enter=True)
    form.close()

    table = Table(open_window())
    table.play(18)
    assert "Orc rolls Strength and succeeds." in table.log
    assert "Troll rolls Strength and fails." in table.log
    assert (table.acting, table.scene.fight.pending) == ("Ansa", None)
