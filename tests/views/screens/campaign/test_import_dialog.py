import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication, QComboBox, QFileDialog

from cran_desktop.storage.history import ScreenLink
from tests.exchange.spreadsheets.tables import AWKWARD
from tests.gestures import (
    choose,
    click,
    click_row,
    find,
    last_toast,
    open_windows,
    opened,
    pick,
    press,
    texts,
    type_in,
)
from tests.views.screens.campaign.campaign_gestures import enter, names, reached, settle, turn_to
from tests.views.test_every_screen import reached_one_way_only


def paste(window, text):
    QApplication.clipboard().setText(text)
    press("Ctrl+V")
    settle(window)
    return opened(window)


def preview(dialog):
    settle(dialog)
    return [list(row.cells) for row in dialog.preview.rows]


def test_pasted_cells_are_previewed_and_imported_as_one_step(start, window):
    workspace = start()
    before = workspace.campaign.entries
    page = turn_to(window, "Weapons")
    dialog = paste(window, "Weapon\tDmg\nsword\tD6 + 2\n=Doom\t2d6\nStaff\t1d4+1")
    assert preview(dialog) == [
        ["2", "update", "Sword", "1d6 → 1d6+2"],
        ["3", "add", "=Doom", "2d6"],
        ["4", "same", "Staff", "1d4+1"],
    ]
    assert reached(window, dialog.panel)["Maud Harrow"].startswith("Damage ")
    assert workspace.campaign.entries == before
    click(dialog, "Import")
    assert last_toast(window) == "Weapons: 1 added, 1 updated."
    assert "=Doom" in names(page)
    window.undo()
    assert workspace.campaign.entries == before


def test_one_bad_cell_stops_everything_until_it_is_corrected(start, window):
    start(bare=True)
    page = turn_to(window, "Gear")
    dialog = paste(window, "Name\tWeight\nRope\t2 kg\nTent\theavy")
    assert [list(row.cells) for row in dialog.faults.rows] == [
        ["⚠ Row 3, column B (Weight): “heavy” is not a number."]
    ]
    assert not dialog.ok.isEnabled()
    QApplication.clipboard().setText("Name\tWeight\nRope\t2 kg\nTent\t8")
    click(dialog, "Paste again")
    settle(window)
    click(dialog, "Import")
    assert names(page) == ["Rope", "Tent"]


def test_a_subheading_is_left_out_by_hand(start, window):
    start(bare=True)
    page = turn_to(window, "Weapons")
    dialog = paste(window, "Name\tDamage\nSwords\nSabre\t1d6")
    click_row(dialog.faults, dialog.faults.rows[0].cells[0])
    click(dialog, "Leave this row out")
    assert [cells[1] for cells in preview(dialog)] == ["left out", "add"]
    click(dialog, "Import")
    assert names(page) == ["Sabre"]


def test_spells_bring_their_colleges_in_the_same_step_when_asked(start, window):
    workspace = start(bare=True)
    before = workspace.campaign.entries
    turn_to(window, "Spells")
    dialog = paste(window, "Spell\tCollege\nRime\tFrost\nHail\tfrost\nSpark\tFire")
    assert "no college “Frost”" in dialog.faults.rows[0].cells[0]
    click(dialog, "Also add the missing entries that these rows need")
    assert [cells[1:] for cells in preview(dialog)] == [
        ["add", "Rime", "Frost"],
        ["add", "Hail", "Frost"],
        ["add", "Spark", "Fire"],
    ]
    click(dialog, "Import")
    assert names(turn_to(window, "Colleges")) == ["Fire", "Frost"]
    window.undo()
    assert workspace.campaign.entries == before


def test_the_gm_matches_headings_that_the_app_does_not_know(start, window):
    start(bare=True)
    turn_to(window, "Gear")
    dialog = paste(window, "Objet;Poids\nCorde;2,5")
    assert "1 column left out" in texts(dialog)
    enter(dialog, "Headings in row", 1)
    choose(find(dialog, "Column B", QComboBox), "Weight")
    assert preview(dialog) == [["2", "add", "Corde", "2.5 kg"]]


def test_a_dropped_file_goes_to_the_list_that_it_fits(tmp_path, start, window):
    start(bare=True)
    turn_to(window, "Overview")
    path, data = tmp_path / "kit.csv", QMimeData()
    path.write_text("Name,PR,HP\nBuckler,1,8")
    data.setUrls([QUrl.fromLocalFile(str(path))])
    keys = Qt.KeyboardModifier.NoModifier
    window.current_screen.dropEvent(
        QDropEvent(QPointF(5, 5), Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, keys)
    )
    settle(window)
    click(opened(window), "Import")
    assert (window.current_screen.contents.section, names(window.current_screen.page)) == (
        "shield",
        ["Buckler"],
    )


def test_an_export_imports_again_with_nothing_to_change(tmp_path, monkeypatch, start, window):
    start()
    path = str(tmp_path / "lists.xlsx")
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (path, ""))
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([path], ""))
    click(turn_to(window, "Overview"), "Export all lists…")
    page = turn_to(window, "Tasks")
    pick(find(page, "Spreadsheet"), "Import a file…")
    dialog = opened(window)
    assert [cells[1] for cells in preview(dialog)] == ["same"] * len(page.table.rows)
    assert find(dialog, "Worksheet").currentText() == "Tasks"
    assert "already has all of this" in dialog.ok.toolTip()
    choose(find(dialog, "Worksheet", QComboBox), "Shields")
    assert find(dialog, "Into").currentText() == "Shields"


@pytest.mark.parametrize(
    ("system", "heading", "number"), [("cran", "ST", "hp"), ("d100", "Endurance", "endurance")]
)
def test_rows_become_quick_foes_and_never_replace_a_sheet(start, window, system, heading, number):
    workspace = start(system, bare=True)
    turn_to(window, "Foes")
    cells = f"Name\t{heading}\tThreat\nOgre\t18\tdeadly"
    click(paste(window, cells), "Import")
    (ogre,) = workspace.sheets("foe")
    assert (ogre.threat, workspace.system.key_numbers(workspace.campaign, ogre)[number].value) == (
        "deadly",
        18,
    )
    pick(find(window.current_screen, "Spreadsheet"), "Paste cells…")
    settle(window)
    assert "already a foe of this name" in opened(window).faults.rows[0].cells[0]


def test_an_empty_clipboard_says_what_to_do(start, window):
    start(bare=True)
    turn_to(window, "Gear")
    QApplication.clipboard().clear()
    press("Ctrl+V")
    assert "Copy some in a spreadsheet first" in last_toast(window)


def preview_file(window, section, name):
    turn_to(window, section)
    window.current_screen.spreadsheets.preview(AWKWARD / name)
    settle(window)
    dialog = opened(window)
    dialog.activateWindow()
    QApplication.processEvents()
    return dialog


def test_the_rate_between_coins_is_typed_in_straight_away(start, window):
    start(bare=True)
    dialog = preview_file(window, "Weapons", "mixed-coins.csv")
    assert preview(dialog)[0] == ["2", "waits", "Cosh", "1d4", "2 sp ?"]
    assert not dialog.ok.isEnabled()
    type_in(QApplication.focusWidget(), "lots", enter=True)
    settle(window)
    assert "Give a number above 0" in texts(dialog)
    type_in(QApplication.focusWidget(), "0,1", enter=True)
    assert [cells[-1] for cells in preview(dialog)] == ["0.2", "12", "9"]
    click(dialog, "Import")
    assert last_toast(window) == "Weapons: 3 added, 0 updated."


def test_an_answer_moves_the_columns_and_can_be_changed(start, window):
    start(bare=True)
    dialog = preview_file(window, "Gear", "side-by-side.csv")
    assert preview(dialog)[0][1] == "waits"
    question = QApplication.focusWidget()
    choose(question, "Columns D–E, from “Animal”")
    assert preview(dialog)[0] == ["2", "add", "Mule", "40"]
    assert find(dialog, "Column D").currentText() == "Name"
    choose(question, "Columns A–B, from “Item”")
    assert preview(dialog)[0] == ["2", "add", "Rope", "2"]
    assert dialog.ok.isEnabled()


def test_a_table_with_every_kind_of_trouble_fits_and_is_walked_in_order(start, window):
    start()
    turn_to(window, "Weapons")
    dialog = paste(
        window,
        "Weapon;Damage (small);Cost;Notes;Text;Ammo;HP\nSword;1d8;2 gp;a;b;Peas;x\nPike;1d4;2 sp;c;d;;1",
    )
    height = dialog.height()
    dialog.activateWindow()
    QApplication.processEvents()
    type_in(QApplication.focusWidget(), "0.1", enter=True)
    settle(window)
    assert (dialog.height(), dialog.faults.isVisible()) == (height, True)
    find(dialog, "Column G").setFocus()
    stops = []
    for _ in range(4):
        press("Tab")
        stops.append(QApplication.focusWidget().accessibleName())
    assert ["Description" in stops[0], "1 gp" in stops[1], "1 sp" in stops[2], stops[3]] == [
        True,
        True,
        True,
        "Preview",
    ]


def test_a_spreadsheet_that_is_opened_on_another_screen_is_previewed(tmp_path, start, window, qtbot):
    start(bare=True)
    window.reveal(ScreenLink("characters"))
    path = tmp_path / "kit.csv"
    path.write_text("Name,PR,HP\nBuckler,1,8")
    window.open_files([path])
    qtbot.waitUntil(lambda: window.screen_key == "campaign")
    settle(window)
    click(opened(window), "Import")
    assert names(window.current_screen.page) == ["Buckler"]


def test_a_spreadsheet_that_is_opened_with_no_campaign_says_what_to_do(tmp_path, window, qtbot):
    path = tmp_path / "kit.csv"
    path.write_text("Name,PR,HP\nBuckler,1,8")
    window.open_files([path])
    qtbot.waitUntil(lambda: bool(open_windows(window)))
    assert "kit.csv is a spreadsheet. Open a campaign" in texts(opened(window))


def test_tab_and_shift_tab_reach_the_same_controls_once_the_rows_are_read(start, window):
    start(bare=True)
    turn_to(window, "Weapons")
    dialog = paste(window, "Name\tDamage\nClub\t1d6")
    assert len(preview(dialog)) == 1
    assert reached_one_way_only(dialog) == []
