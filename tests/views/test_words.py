"""Notes, search, handouts, recaps and portraits, in the window."""

from dataclasses import replace

import pytest
from pypdf import PdfReader
from PySide6.QtGui import QColor, QGuiApplication, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit

from cran_desktop.rules.combat import turn_order
from cran_desktop.rules.model.log import note
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.rules.model.writings import GmNotes, Handout
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.characters.sheet import SheetModel
from cran_desktop.viewmodels.shared.portraits import stored_picture
from cran_desktop.views.kit import NoteField, flush_typing
from cran_desktop.views.shared.handout_board import HandoutBoard
from tests.gestures import click, click_tab, find, last_toast, opened, pick, press, texts, type_in
from tests.played_fights import prepared

GREEN = QColor("#00ff00")


def green_picture():
    picture = QImage(90, 60, QImage.Format.Format_RGB32)
    picture.fill(GREEN)
    return picture


def shows_green(widget):
    seen = widget.grab().toImage()
    colours = (seen.pixelColor(x, y) for x in range(0, seen.width(), 9) for y in range(0, seen.height(), 9))
    return any(one.green() > 245 and one.red() < 10 for one in colours)


def search(qtbot, window, words):
    window.activateWindow()
    qtbot.waitUntil(window.isActiveWindow)
    press("Ctrl+K")
    dialog = opened(window)
    type_in(dialog.search, words)
    qtbot.waitUntil(lambda: not dialog.texts.busy)
    press("Return")
    window.activateWindow()
    QTest.qWait(20)


@pytest.mark.parametrize("system", ["cran", "d100"])
def test_search_leads_to_a_note_which_keys_format(window, start, qtbot, system):
    workspace = start(system)
    hero = workspace.sheets("party")[1]
    with workspace.step("notes", ScreenLink()) as step:
        step.put(replace(hero, notes="🐉 Owes Éowyn gold"), GmNotes(id=hero.id, text="A changeling"))
    search(qtbot, window, "eowyn")
    field = find(window, "Notes", NoteField)
    assert field.textCursor().selectedText() == "Éowyn"
    field.setFocus()
    for keys in ("Ctrl+B", "Ctrl+U", "End", "Return", "Ctrl+I", "X", "Ctrl+I", "Y"):
        press(keys)
    type_in(find(window, "Player", QLineEdit), "Jo", enter=True)
    saved = workspace.get(Sheet, hero.id)
    assert (saved.notes, saved.player) == ("* 🐉 Owes **Éowyn** gold\n* *x*y", "Jo")
    formats = field.document().firstBlock().layout().formats()
    assert [(one.start, one.length) for one in formats if one.format.fontWeight() > 400] == [(12, 5)]

    search(qtbot, window, "CHANGELING")
    type_in(find(window, "The GM's notes", NoteField), "A spy")
    flush_typing()
    assert (workspace.get(GmNotes, hero.id).text, workspace.get(Sheet, hero.id)) == ("A spy", saved)


def test_search_leads_to_a_line_far_back_in_the_journal(window, start, qtbot):
    workspace = start(bare=True)
    with workspace.step("notes", ScreenLink()) as step:
        step.say(*(note("The heron knows" if number == 100 else f"line {number}") for number in range(500)))
        step.put(replace(workspace.campaign.info, evening=2))
    search(qtbot, window, "heron")
    journal = window.current_screen.journal
    qtbot.waitUntil(lambda: "The heron knows" in journal.text.textCursor().selectedText())
    assert journal.text.viewport().rect().contains(journal.text.cursorRect().center())
    journal.note.setFocus()
    type_in(journal.note, "a heron")
    press("Ctrl+B")
    assert journal.note.text() == "a **heron**"
    click(journal, "Go to the evening's end")
    assert journal.text.toPlainText().endswith("line 499")


def test_a_handout_is_put_up_part_by_part_and_taken_down_and_a_recap_is_copied(
    window, start, tmp_path, monkeypatch
):
    workspace = start(bare=True)
    window.reveal(ScreenLink("session", "handouts"))
    screen = window.current_screen
    click(screen, "Write a text")
    click(screen, "Show the players")
    assert last_toast(window) == "Write its text first."
    find(screen, "Text of the handout").setPlainText("The door **opens**.\n---\nA <b>troll</b>!")
    click(screen, "Show the players")
    players = window.menus.players
    board = find(players, "The handout", HandoutBoard)
    assert board.accessibleDescription() == "The door opens."
    click(screen, "Part 2")
    assert board.accessibleDescription() == "A <b>troll</b>!"
    assert "The players see “Text to read aloud”" in texts(window.statusBar())
    click(window, "Take down the handout")
    assert not board.isVisible()

    path = tmp_path / "map.png"
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([str(path)], ""))
    path.write_text("no picture")
    pick(window.menus.view, "Show a picture to the players…")
    assert "is not a picture" in last_toast(window)
    green_picture().save(str(path))
    pick(window.menus.view, "Show a picture to the players…")
    assert board.isVisible()
    assert shows_green(find(screen, "The handout", HandoutBoard))
    pick(window.menus.view, "Take down the handout")
    assert ([one.name for one in workspace.headings(Handout)][-1], board.isVisible()) == ("map", False)

    click_tab(screen.tabs.tabBar(), "Recap")
    type_in(find(screen, "Title of the evening"), "The <ford>")
    type_in(find(screen, "The story"), "We **won**")
    flush_typing()
    click(screen, "Copy the recap")
    copied = QGuiApplication.clipboard().mimeData()
    assert "We **won**" in copied.text()
    assert "The &lt;ford&gt;" in copied.html()
    assert "<strong>won</strong>" in copied.html()
    QGuiApplication.clipboard().clear()
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "recap"), ""))
    pick(find(screen, "Save as"), "PDF…")
    assert "We won" in PdfReader(tmp_path / "recap.pdf").pages[0].extract_text()


@pytest.mark.parametrize("system", ["cran", "d100"])
def test_a_portrait_shows_in_the_roster_the_turn_order_and_the_players_window(window, start, system):
    workspace = start(system)
    hero = workspace.sheets("party")[0]
    assert not shows_green(window.current_screen.list)
    SheetModel(workspace, hero.id).set_picture(stored_picture(green_picture()))
    assert shows_green(window.current_screen.list)
    with workspace.step("no ground", ScreenLink()) as step:
        step.put(replace(workspace.campaign.info, uses_ground=False))
    scene = prepared(
        workspace.system, workspace.campaign, workspace.sheets("party")[:1], workspace.sheets("foe")[:1]
    )
    with workspace.step("a fight", ScreenLink()) as step:
        workspace.put_scene(step, turn_order.start(scene))
    window.reveal(ScreenLink("fight", scene.fight.id))
    window.toggle_players_window()
    QApplication.processEvents()
    assert shows_green(window.current_screen.order_card)
    assert all(shows_green(find(window.menus.players, name)) for name in ("Turn order", "The party"))
