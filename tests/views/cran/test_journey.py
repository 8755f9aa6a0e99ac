"""From an empty library to a finished fight and back after a restart, by mouse and keyboard alone."""

from PySide6.QtTest import QTest

from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.views.shared.gear.page import GearPage
from tests.fighting import Table
from tests.gestures import click, find, opened, pick, press, texts, type_in


def build_ansa(window):
    """ST 12 and AG 12, with Sword and shield 5, a sword, a shield and leather armour."""
    pick(find(window, "New"), "Blank character")
    type_in(find(window, "Name"), "Ansa", enter=True)
    for attribute in ("Strength", "Strength", "Agility", "Agility"):
        click(window, f"Raise {attribute}")
    click(window, "Next")
    type_in(window.focusWidget(), "quick off the mark", enter=True)
    press("Ctrl+Return")
    QTest.keyClicks(window.focusWidget(), "sword and shield++++++-spy++")
    press("Ctrl+Return")
    add(window, "Add gear", "sword", "small shield", "leather armour")
    click(window, "Finish creation")
    window.activateWindow()


def add(window, opener, *names):
    click(window, opener)
    for name in names:
        type_in(opened(window).search, name, enter=True)
    click(opened(window), "Close")


def test_a_character_is_built_buys_skills_fights_undoes_and_is_found_after_a_restart(open_window):
    window = open_window()
    click(window, "A CRAN Fantasy fight")
    press("Ctrl+1")
    for _ in window.workspace.sheets("party"):
        pick(find(window, "This character"), "Delete")
    build_ansa(window)

    press("Ctrl+2")
    table = Table(window)
    pick(table.screen.switcher, "New fight")
    type_in(find(table.screen, "Who joins"), "goblin", enter=True)
    click(table.screen, "Start the fight")
    table.play("D", 3)
    table.play("N", 4)
    table.play("N", 1)
    assert "Ansa hits Goblin with the sword for 4." in table.log
    press("Ctrl+Z")
    assert "Ansa hits" not in table.log
    table.play(6)
    assert "Ansa hits Goblin with the sword for 9. Goblin falls unconscious." in table.log
    ansa, goblin, log = table.sheet("Ansa"), table.sheet("Goblin"), table.log
    assert (ansa.wounds.general, goblin.wounds.general) == (3, 9)

    window = open_window()
    table = Table(window)
    assert (table.sheet("Ansa"), table.sheet("Goblin"), table.log) == (ansa, goblin, log)
    press("Ctrl+1")
    type_in(find(window, "Search characters"), "ansa", enter=True)
    shown = texts(window).splitlines()
    for fact in ("26 exp left", "Quick off the mark", "Sword and shield", "Spy", "9/12 HP"):
        assert fact in shown
    assert all(find(window, number) for number in ("HP 9/12", "AT 6", "DEF 6", "DR 2", "Initiative 14"))
    press("Ctrl+Z")
    assert window.workspace.get(Character, goblin.id).wounds.general == 0


def test_the_gear_step_gives_the_gear_room_and_a_search_is_not_kept_for_the_next_character(window, start):
    start()
    press("Ctrl+1")
    for name in ("Ansa", "Bera"):
        pick(find(window, "New"), "Blank character")
        type_in(find(window, "Name"), name, enter=True)
        click(window, "Next")
        assert find(window, "Search special abilities").text() == ""
        type_in(window.focusWidget(), "quick")
    press("Ctrl+Return")
    press("Ctrl+Return")
    add(window, "Add gear", "backpack")
    gear = window.findChild(GearPage).table
    assert gear.rows[0].cells[:2] == ("Backpack", "carried")
    assert gear.viewport().height() >= 6 * gear.rowHeight(0)
