import re

from PySide6.QtWidgets import QApplication, QLineEdit

from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.shell.manual import MANUAL, pages
from cran_desktop.views.dialogs.help.manual import Manual
from cran_desktop.views.dialogs.help.page import anchor_of
from tests.gestures import opened, press, type_in


def test_f1_opens_the_manual_at_the_current_screen(window, start):
    start()
    window.reveal(ScreenLink("fight"))
    press("F1")
    manual = window.findChild(Manual)
    assert manual.page.toPlainText().startswith("Running a fight")
    type_in(manual.search, "damaged read-only backups")
    assert [row.key for row in manual.contents.rows] == ["safety.md"]


def test_the_command_search_runs_commands_and_finds_characters(window, start, qtbot):
    start()
    for typed, done in (
        ("fight", lambda: window.screen_key == "fight"),
        ("new fi", lambda: window.workspace.history.to_undo is not None),
        ("ysolde", lambda: window.screen_key == "characters"),
    ):
        window.activateWindow()
        qtbot.waitUntil(lambda: QApplication.activeWindow() is window)
        press("Ctrl+K")
        type_in(opened(window).search, typed, enter=True)
        qtbot.waitUntil(done)
    assert window.workspace.history.to_undo.name == "the new fight"


def test_the_command_search_has_the_buttons_in_sight_and_their_menus(window, start, qtbot):
    start("d100")
    window.reveal(ScreenLink("characters", "anders-quill"))
    for typed, step in (("reopen", "reopening creation"), ("finish creation", "finishing Anders Quill")):
        window.activateWindow()
        qtbot.waitUntil(lambda: QApplication.activeWindow() is window)
        press("Ctrl+K")
        type_in(opened(window).search, typed, enter=True)
        history = window.workspace.history
        qtbot.waitUntil(lambda: getattr(history.to_undo, "name", "") == step)  # noqa: B023


def test_the_list_of_shortcuts_has_the_screens_own_and_the_menus(window, start):
    start()
    window.reveal(ScreenLink("fight"))
    press("Ctrl+/")
    assert {"Aim at the left foot or left leg 4", "New fight", "Larger text"} <= {
        row.cells[0] for row in opened(window).table.rows
    }


def anchors_in(page):
    return map(anchor_of, re.findall(r"^#+ (.+)", page.read_text("utf-8"), re.MULTILINE))


def test_every_page_is_in_the_contents_and_every_link_leads_somewhere():
    assert set(pages()) == {page.name for page in MANUAL.glob("*.md")}
    broken = []
    for page in MANUAL.glob("*.md"):
        for name, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            target = MANUAL / (name or page.name)
            if not target.is_file() or (anchor and anchor not in anchors_in(target)):
                broken.append((page.name, name, anchor))
    assert broken == []


def test_the_command_search_leads_to_the_maps_where_f1_opens_their_page(window, start, qtbot):
    start(bare=True)
    press("Ctrl+K")
    type_in(opened(window).findChild(QLineEdit), "maps campaign", enter=True)
    qtbot.waitUntil(lambda: window.screen_key == "campaign")
    window.activateWindow()
    qtbot.waitUntil(window.isActiveWindow)
    press("F1")
    assert window.findChild(Manual).page.toPlainText().startswith("Maps")
