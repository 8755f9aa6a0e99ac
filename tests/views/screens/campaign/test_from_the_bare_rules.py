"""A GM fleshes out the bare rules and sees each piece on a character, with nothing but the window."""

from PySide6.QtWidgets import QComboBox, QLineEdit

from cran_desktop.viewmodels.cran.purchase.basket import RAISE
from cran_desktop.views.kit import SimpleTable
from tests.gestures import choose, click, click_row, click_tab, find, opened, pick, texts, type_in
from tests.views.screens.campaign.campaign_gestures import add_entry, enter, reached, turn_to

MOVE = "Move, metres a turn"


def close(window):
    opened(window).close()
    window.activateWindow()


def buy(dialog, skill, levels):
    for _ in range(levels):
        click_row(dialog.table, skill, RAISE)


def test_a_style_a_weapon_a_college_a_spell_and_a_house_rule_each_take_effect(window):
    click(window, "New CRAN Fantasy campaign…")
    click(opened(window), "The bare rules")
    click(opened(window), "Start the campaign")
    window.activateWindow()

    page = add_entry(window, "Weapons", "Glaive")
    enter(page, "Damage", "D8 + 1")
    page = add_entry(window, "Fighting styles", "Reaping")
    enter(page, "Levels per +1 damage", 1)
    click(page, "Add to Weapons covered")
    type_in(find(opened(window), "Search"), "glaive", enter=True)
    close(window)
    add_entry(window, "Colleges", "Frost")
    page = add_entry(window, "Spells", "Rime")
    choose(find(page, "College", QComboBox), "Frost")
    choose(find(page, "Difficulty", QComboBox), "easy")
    enter(page, "Minimum level", 1)
    type_in(find(turn_to(window, "House rules", MOVE), MOVE, QLineEdit), "AG + 3", enter=True)

    click_tab(window.bar.tabs, "Characters")
    pick(find(window, "New"), "Blank character")
    click(window, "4 Gear and sheet")
    sheet = window.current_screen.sheet_view
    assert find(sheet, "Move 13")
    click(sheet, "Add gear")
    type_in(opened(window).search, "glaive")
    click(opened(window), "Take")
    close(window)
    assert find(sheet, "AT 0")
    assert find(sheet, "Damage 1d8+1")

    click(sheet, "Buy skills…")
    buy(opened(window), "Reaping", 3)
    buy(opened(window), "Frost", 2)
    click(opened(window), "Spend 18 exp")
    window.activateWindow()
    click(sheet, "Finish creation")
    assert find(sheet, "AT 3")
    assert find(sheet, "Damage 1d8+4")

    # Easy is 11, with IQ 10, level 2 and minimum 1.
    click_tab(sheet.body.tabs.tabs.tabBar(), "Spells")
    click_row(sheet.body.tabs.tabs.currentWidget().findChild(SimpleTable), "Rime")
    pick(find(sheet, "Cast the spell"), "On no one else")
    assert "12 or less" in texts(opened(window))
    type_in(opened(window).focusWidget(), "12", enter=True)
    assert "casts Rime" in texts(window)
    window.activateWindow()

    page = turn_to(window, "House rules", MOVE)
    click(page, "Reset")
    assert reached(window, page.panel) == {"New character": "Move 13 → 6"}
    click_tab(window.bar.tabs, "Characters")
    assert find(sheet, "Move 6")
