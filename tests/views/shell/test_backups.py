import os
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox

from cran_desktop.app.error_reporter import ErrorReporter
from cran_desktop.app.single_instance import SingleInstance
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.storage import backups
from cran_desktop.views.shell.recovery import open_campaigns
from tests.fighting import Table
from tests.gestures import click, click_row, last_toast, opened, pick, texts
from tests.random_play import digest


def spoil(path, start=-60_000):
    content = path.read_bytes()
    path.write_bytes(content[:start] + b"\xff" * len(content[start:]))
    return path.read_bytes()


def press_in_message_boxes(monkeypatch, text):
    said = []

    def answer(box):
        said.append(box.text())
        next(one for one in box.buttons() if one.text() == text).click()

    monkeypatch.setattr(QMessageBox, "exec", answer)
    return said


def test_a_backup_is_restored_from_the_window_and_so_is_what_it_replaced(window, start, qtbot):
    library = start().library
    before = digest(library)
    with qtbot.waitSignal(window.backup_schedule.backed_up):
        window.backup_schedule.timer.timeout.emit()
    Table(window)
    click(window, "Start the fight")
    after = digest(library)
    for reason, expected in (("while in use", before), ("before a restore", after)):
        pick(window.menus.file, "Backups…")
        dialog = opened(window)
        click_row(dialog.table, reason)
        click(dialog, "Restore")
        assert digest(library) == expected
        qtbot.wait(10)
    assert Table(window).scene.fight.status == "running"


def test_at_start_a_damaged_library_is_set_aside_and_the_newest_sound_backup_offered(
    start, monkeypatch, qapp
):
    library = start().library
    good = backups.make(library.path, "at start")
    expected = digest(library)
    good.path.with_name("2020-01-01 00.00.00 at start (2).zip").write_bytes(b"spoilt")
    library.close()
    damaged = spoil(library.path, 0)

    said = press_in_message_boxes(monkeypatch, "Quit")
    assert open_campaigns(library.path) is None
    assert "is damaged" in said[0]
    assert library.path.read_bytes() == damaged

    press_in_message_boxes(monkeypatch, "Restore that backup")
    recovered = open_campaigns(library.path).library
    assert digest(recovered) == expected
    recovered.close()
    assert [path.read_bytes() for path in library.path.parent.glob("library damaged *")] == [damaged]


def test_damage_that_a_backup_finds_is_offered_a_restore(window, start, qtbot):
    library = start().library
    backups.make(library.path, "at start")
    library.close()
    damaged = spoil(library.path)
    with qtbot.waitSignal(window.backup_schedule.lost):
        window.backup_schedule.back_up("while in use")
    assert "is damaged" in texts(opened(window))
    click(opened(window), "Restore")
    assert len(window.workspace.headings(Sheet, "party")) == 6
    assert [path.read_bytes() for path in library.path.parent.glob("library damaged *")] == [damaged]


def test_a_replaced_library_is_no_longer_called_saved_and_is_reloaded_from_the_dialog(window, start):
    workspace = start(bare=True)
    path = workspace.library.path
    earlier = path.read_bytes()
    window.campaigns.rename("Renamed here")
    path.write_bytes(earlier)
    window.backup_schedule.look_at_file()
    assert "Another program" in window.statusBar().text.text()
    assert "Nothing is lost" in texts(opened(window))
    QTest.keyClick(
        opened(window).focusWidget(), Qt.Key.Key_Return
    )  # Meant for the fight, it must choose nothing.
    click(opened(window), "Reload")
    assert "under File ▸ Backups" in last_toast(window)
    assert window.statusBar().text.text() == "All changes saved"
    assert not window.windowTitle().startswith("Renamed here")


def test_the_chosen_row_stays_when_a_timed_backup_ends(window, start, qtbot):
    path = start(bare=True).library.path
    wanted = backups.make(path, "by hand")
    backups.make(path, "at start")
    window.campaigns.rename("Changed")
    pick(window.menus.file, "Backups…")
    table = opened(window).table
    click_row(table, "by hand")
    with qtbot.waitSignal(window.backup_schedule.backed_up):
        window.backup_schedule.timer.timeout.emit()
    assert (len(table.rows), table.chosen_key()) == (3, wanted.path.name)


@pytest.mark.parametrize(
    ("pragma", "cause"), [("max_page_count = 1", "the disk is full"), ("query_only = ON", "is read-only")]
)
def test_what_could_not_be_saved_is_never_shown_as_saved(window, start, pragma, cause):
    workspace = start()
    table = Table(window)
    workspace.library.database.pragma(pragma)
    notes = table.screen.preparation.notes
    notes.setFocus()
    notes.setPlainText("Far more than fits. " * 5000)
    notes.clearFocus()
    assert cause in last_toast(window)
    assert "was not saved" in window.statusBar().text.text()
    assert workspace.history.to_undo is None
    assert notes.toPlainText().startswith("Far more than fits.")


def test_an_unexpected_error_is_logged_shown_once_and_can_be_copied(window, tmp_path):
    error_reporter = ErrorReporter(tmp_path / "errors.log")
    error_reporter.window = window
    for _ in range(2):
        error_reporter.report(ZeroDivisionError, ZeroDivisionError("100% <odd>"), None)
        dialog = opened(window)
    click(dialog, "Copy the details")
    assert "ZeroDivisionError: 100% <odd>" in QGuiApplication.clipboard().text()
    assert (tmp_path / "errors.log").read_text(encoding="utf-8").count("100% <odd>") == 1


def test_a_second_start_hands_its_files_to_the_first_and_ends(tmp_path, qtbot):
    library, file = tmp_path / "library.sqlite", tmp_path / "Żaneta Łoś.cranchar"
    first = SingleInstance(library)
    assert first.claim([])
    command = [sys.executable, "-m", "cran_desktop", "--library", library, file]
    environment = {**os.environ, "XDG_DATA_HOME": str(tmp_path)}
    with qtbot.waitSignal(first.summoned, timeout=60_000) as summons:
        second = subprocess.Popen(command, cwd=Path(__file__).parents[3], env=environment)
    assert (summons.args, second.wait(60)) == ([[file]], 0)
    first.release()
    assert not library.exists()
