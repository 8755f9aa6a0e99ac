import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QAbstractItemView, QLineEdit

from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.storage.history import ScreenLink
from cran_desktop.views.dialogs.help.manual import Manual
from cran_desktop.views.kit import keys
from tests.gestures import click, find, opened, pick, press, type_in


def test_the_window_asks_for_tab_to_stop_at_every_control(qapp, open_window):
    qapp.styleHints().setTabFocusBehavior(Qt.TabFocusBehavior.TabFocusTextControls)
    open_window()
    assert qapp.styleHints().tabFocusBehavior() == Qt.TabFocusBehavior.TabFocusAllControls


def test_the_edit_menu_cuts_copies_pastes_and_selects_in_the_field(window, start):
    start(bare=True)
    search = find(window, "Search characters", QLineEdit)
    type_in(search, "ab")
    for command in ("Select All", "Cut", "Paste", "Paste", "Select All", "Copy"):
        pick(window.menus.edit, command)
    assert (search.text(), QGuiApplication.clipboard().text()) == ("abab", "abab")


@pytest.mark.parametrize(
    "paste", [lambda _: press("Ctrl+V"), lambda window: pick(window.menus.edit, "Paste")]
)
def test_paste_still_reaches_a_screen_that_has_a_use_for_it(window, start, paste):
    start(bare=True)
    window.reveal(ScreenLink("campaign", "weapon/"))
    QGuiApplication.clipboard().setText("Name\tDamage\nClub\t1d6")
    paste(window)
    assert opened(window).isModal()


def test_ctrl_w_closes_the_window_in_front_and_ctrl_m_minimises(window, start, qtbot):
    start(bare=True)
    for key in ("Ctrl+K", "F1"):
        press(key)
        in_front = opened(window)
        qtbot.waitUntil(in_front.isActiveWindow)
        press("Ctrl+W")
        assert (in_front.isVisible(), window.isVisible()) == (False, True)
        window.activateWindow()
        qtbot.waitUntil(window.isActiveWindow)
    assert window.findChild(Manual)
    press("Ctrl+M")
    assert window.isMinimized()


def test_find_anything_has_a_close_button(window):
    pick(window.menus.edit, "Find anything…")
    dialog = opened(window)
    assert dialog.focusWidget() is dialog.search
    click(dialog, "Close")
    assert not dialog.isVisible()


@pytest.mark.parametrize("on_a_mac", [False, True])
def test_on_a_mac_backspace_deletes_where_delete_does(window, start, monkeypatch, on_a_mac):
    monkeypatch.setattr(keys, "BACKSPACE_DELETES", on_a_mac)
    workspace = start()
    sheet = workspace.sheets("party")[0]
    window.reveal(ScreenLink("characters", sheet.id))
    find(window, "Search characters", QLineEdit).setFocus()
    press("Backspace")
    assert workspace.history.to_undo is None
    find(window, "Characters", QAbstractItemView).setFocus()
    press("Backspace")
    assert (workspace.find(Sheet, sheet.id) is None) == on_a_mac
