import pytest
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog, QLineEdit

from cran_desktop.rules.model.sheet import Sheet
from tests.fighting import Table
from tests.gestures import click, find, last_toast, opened, pick, press, texts, type_in


def more(table, name, *path):
    table.click_card(name)
    menu = find(table.screen, "Combatant menu")
    for text in path:
        menu = pick(menu, text)


def deal(table, name, amount):
    table.click_card(name)
    click(table.screen, "Damage…")
    type_in(find(opened(table.window), "Amount"), amount, enter=True)
    table.window.activateWindow()


def test_five_goblins_with_the_third_wounded_are_the_same_after_a_restart(window, start, open_window):
    start()
    table = Table(window)
    pick(table.screen.switcher, "New fight")
    type_in(find(table.screen, "Who joins"), "5 goblins", enter=True)
    click(table.screen, "Start the fight")
    deal(table, "Goblin 3", "4")
    order = table.names()
    table = Table(open_window())
    assert table.names() == order
    hurt = {sheet.name: sheet.wounds.general for sheet in table.scene.sheets.values() if sheet.role == "copy"}
    assert hurt == {"Goblin 1": 0, "Goblin 2": 0, "Goblin 3": 3, "Goblin 4": 0, "Goblin 5": 0}


def test_a_quick_foe_and_an_object_join_in_mid_round(table):
    table.play("W", "Return")
    for source in ("Quick foe", "Quick object"):
        click(table.screen, "Add combatants")
        click(opened(table.window), source)
        click(opened(table.window), "Add to the fight")
    assert (table.names(), table.acting) == (["Ansa", "Orc", "Troll", "Thug", "Door"], "Orc")


def test_whoever_is_acting_can_fall_or_leave_and_nobody_is_skipped(table):
    deal(table, "Ansa", "10")
    assert table.acting == "Orc"
    more(table, "Orc", "Leave the fight")
    assert table.acting == "Troll"
    assert table.window.workspace.find(Sheet, "Orc") is None


@pytest.mark.parametrize("command", ["End this fight", "Delete this fight", "Pause this fight"])
def test_one_undo_takes_back_a_stray_click(table, command):
    table.play("P", 16)
    before = table.scene
    pick(table.screen.switcher, command)
    assert table.scene is None or table.scene.fight != before.fight
    table.window.menus.undo.trigger()
    assert (table.scene.fight, table.scene.sheets) == (before.fight, before.sheets)


def test_holding_and_reordering(table):
    pick(table.screen.order_card.hold, "Until after Orc")
    assert (table.names(), table.acting) == (["Orc", "Ansa", "Troll"], "Orc")
    table.play("Ctrl+T", "End", "Ctrl+Up")
    assert (table.names(), table.acting) == (["Orc", "Troll", "Ansa"], "Orc")
    more(table, "Ansa", "Act now")
    assert (table.names(), table.acting) == (["Ansa", "Orc", "Troll"], "Ansa")


def test_direct_damage_asks_for_its_health_roll_and_healing_takes_it_away(table):
    table.click_card("Ansa")
    table.screen.close_up.figure.spot("left arm").click()
    type_in(find(opened(table.window), "Amount"), "4", enter=True)
    type_in(table.screen.pane.prompts.field, "8", enter=True)
    assert table.sheet("Ansa").wounds.at("left arm").damage == 4
    table.click_card("Ansa")
    click(table.screen, "Heal…")
    type_in(find(opened(table.window), "Amount"), "3", enter=True)
    assert table.sheet("Ansa").wounds.at("left arm").damage == 1


def test_a_bad_dice_expression_is_named_and_changes_nothing(table):
    before = table.scene.sheets
    deal(table, "Orc", "2d")
    assert "2d" in last_toast(table.window)
    assert table.scene.sheets == before


def test_a_condition_of_two_turns_ends_on_its_owners_second_turn(table):
    table.click_card("Orc")
    click(table.screen, "Condition…")
    type_in(find(opened(table.window), "Name", QLineEdit), "Dazzled", enter=True)
    lasts = []
    for _ in range(6):
        click(table.screen, "Skip the turn")
        lasts.append(bool(table.sheet("Orc").conditions))
    assert lasts == [True, True, True, True, False, False]


def test_the_gms_word_is_logged(table):
    pick(pick(find(table.screen, "Situation"), "Lasting, for Orc"), "Prone")
    more(table, "Troll", "State", "Dead")
    assert "Orc is prone." in table.log
    assert "Troll is dead.\nthe GM's word" in table.log


def test_a_finished_fight_can_be_reread_and_prepared_again_unhurt(table):
    table.play("N", 2)
    pick(table.screen.switcher, "End this fight")
    click(table.screen, "Prepare it again")
    assert (table.sheet("Orc").wounds.general, table.log) == (0, "")
    pick(pick(table.screen.switcher, "Earlier fights"), "Test")
    assert "Ansa hits Orc with the sword for 4." in table.log
    assert "Ended in round 1" in texts(table.screen)


def test_the_log_is_filtered_annotated_copied_and_exported(table, tmp_path, monkeypatch):
    table.play("N", 2, "Alt+1", 3, "Ctrl+J")
    table.enter("*Ominous* drums")
    menu = find(table.screen, "Log menu")
    pick(menu, "Copy")
    assert "## Round 1" in QGuiApplication.clipboard().text()
    assert r"\*Ominous\* drums" in QGuiApplication.clipboard().text()
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "log"), ""))
    pick(menu, "Export without secrets…")
    exported = (tmp_path / "log.md").read_text(encoding="utf-8")
    assert "- Ansa hits Orc with the sword.\n" in exported
    assert "drums" not in exported
    table.screen.log.who.setFocus()
    press("End")
    assert (table.screen.log.who.currentText(), table.log) == ("Troll", "")
