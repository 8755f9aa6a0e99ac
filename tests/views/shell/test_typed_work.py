"""What is typed in the window is never lost, and never taken for something else."""

import pytest
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication, QTabBar

from cran_desktop.rules.model.fields import MAX_TEXT
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.shell import save_status
from cran_desktop.viewmodels.workspace import Workspace
from cran_desktop.views.kit import BoundText
from tests.gestures import click, click_tab, find, last_toast, opened, press, type_in

both_systems = pytest.mark.parametrize("system", ["cran", "d100"])
ENDLESS = "All work and no play.\n" * (MAX_TEXT // 20)
SAVED = "All changes saved"


@pytest.fixture(autouse=True)
def quick_retry(monkeypatch):
    monkeypatch.setattr(save_status, "RETRY_MS", 10)


def open_tab(window, sheet, title):
    window.reveal(ScreenLink("characters", sheet.id))
    QApplication.processEvents()
    for bar in window.current_screen.findChildren(QTabBar):
        if title in map(bar.tabText, range(bar.count())):
            click_tab(bar, title)
            return
    click(window, title)


def notes_of(window, sheet):
    open_tab(window, sheet, "Notes")
    return find(window, "Notes", BoundText)


def stored(workspace, sheet):
    return Workspace(workspace.library, workspace.campaign.info).get(Sheet, sheet.id)


def paste_in(field, text):
    QGuiApplication.clipboard().setText(text)
    type_in(field, "")
    press("Ctrl+V")


@both_systems
def test_money_takes_changes_and_either_mark(window, start, system):
    workspace = start(system)
    sheet = workspace.sheets("party")[0]
    open_tab(window, sheet, "Gear")
    totals = []
    for typed in ("100", "+50", "-60", "20+5", "12,5", "=-3"):
        type_in(find(window, "Money"), typed, enter=True)
        totals.append(workspace.get(Sheet, sheet.id).money)
    assert totals == [100, 150, 90, 25, 12.5, -3]


@both_systems
def test_notes_that_the_library_cannot_take_stay_until_it_can(window, start, system, qtbot):
    workspace = start(system)
    first, second = workspace.sheets("party")[:2]
    workspace.library.database.pragma("query_only = ON")
    type_in(notes_of(window, first), "Owes Bram a horse")
    assert notes_of(window, second).toPlainText() == second.notes
    assert "read-only" in last_toast(window)
    window.reveal(ScreenLink("campaign"))
    assert notes_of(window, first).toPlainText() == "Owes Bram a horse"
    assert "not saved" in window.statusBar().text.text()
    workspace.library.database.pragma("query_only = OFF")
    qtbot.waitUntil(lambda: window.statusBar().text.text() == SAVED)
    assert (stored(workspace, first).notes, stored(workspace, second)) == ("Owes Bram a horse", second)


@both_systems
def test_notes_past_the_limit_stay_with_their_sheet_until_they_are_shortened(window, start, system):
    workspace = start(system)
    first, second = workspace.sheets("party")[:2]
    paste_in(notes_of(window, first), ENDLESS)
    assert "at most 200,000 characters" in last_toast(window)
    assert "not saved" in window.statusBar().text.text()
    assert notes_of(window, second).toPlainText() == second.notes
    notes = notes_of(window, first)
    assert notes.toPlainText() == ENDLESS
    type_in(notes, "Shorter")
    press("Tab")
    assert window.statusBar().text.text() == SAVED
    assert (stored(workspace, first).notes, stored(workspace, second)) == ("Shorter", second)


def test_a_long_text_stays_with_its_entry_too(window, start):
    workspace = start()
    entry = next(one for one in workspace.campaign.entries.values() if one.kind == "weapon")
    other = [one for one in workspace.campaign.entries.values() if one.kind == "weapon"][1]
    window.reveal(ScreenLink("campaign", entry.id))
    paste_in(find(window, "Description", BoundText), ENDLESS)
    window.reveal(ScreenLink("campaign", other.id))
    assert find(window, "Description", BoundText).toPlainText() == other.description
    window.reveal(ScreenLink("campaign", entry.id))
    assert find(window, "Description", BoundText).toPlainText() == ENDLESS
    window.save_status.discard()
    assert find(window, "Description", BoundText).toPlainText() == entry.description


def test_undo_takes_back_a_paste_that_is_too_long_and_nothing_else(window, start):
    workspace = start()
    sheet = workspace.sheets("party")[0]
    window.campaigns.rename("Harbour")
    notes = notes_of(window, sheet)
    paste_in(notes, ENDLESS)
    press("Ctrl+Z")
    assert (notes.toPlainText(), window.statusBar().text.text()) == (sheet.notes, SAVED)
    assert workspace.campaign.info.name == "Harbour"


def test_quitting_asks_while_a_text_is_unsaved(window, start):
    workspace = start()
    workspace.library.database.pragma("query_only = ON")
    type_in(notes_of(window, workspace.sheets("party")[0]), "Not to be lost")
    window.menus.players.toggle()
    window.close()
    click(opened(window), "Copy the text")
    click(opened(window), "Do not quit")
    assert (window.isVisible(), QGuiApplication.clipboard().text()) == (True, "Not to be lost")
    assert window.menus.players.isVisible()
    window.close()
    click(opened(window), "Discard all and quit")
    assert (window.isVisible(), window.menus.players.isVisible()) == (False, False)
