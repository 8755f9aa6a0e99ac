"""The print preview, by clicks and keys."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QPageRanges
from PySide6.QtPrintSupport import QPrintDialog
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QComboBox, QFileDialog

from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.files import incoming_files
from tests.gestures import click, find, opened, pick, press, texts
from tests.paper import pages_in, size_in


@pytest.fixture
def saved(monkeypatch, tmp_path):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "saved"), ""))
    return lambda suffix: tmp_path / f"saved{suffix}"


@pytest.fixture
def winnie(window, start):
    start("d100")
    window.reveal(ScreenLink("characters", "winnie-lau"))
    press("Ctrl+P")
    return opened(window)


def test_ctrl_p_saves_the_sheet_on_show_on_the_paper_that_is_then_remembered(window, winnie, saved):
    click(winnie, "Letter")
    click(winnie, "Save as PDF…")
    pages = pages_in(saved(".pdf"))
    assert len(pages) == len(winnie.preview.pages)
    assert all("Winnie Lau" in page for page in pages)
    assert size_in(saved(".pdf")) == (612, 792)
    click(winnie, "Close")
    pick(find(window, "Share"), "Print, PDF or Markdown…")
    assert find(opened(window), "Letter").isChecked()


def test_the_whole_party_joins_the_preview_sheet_by_sheet(qtbot, winnie):
    who = find(winnie, "Who", QComboBox)
    QTest.keyClick(who, Qt.Key.Key_Home)
    assert (who.currentText(), len(winnie.preview.pages)) == ("The whole party", 2)
    qtbot.waitUntil(lambda: "8 pages" in texts(winnie).splitlines(), timeout=30_000)


def test_each_document_is_copied_or_saved_as_markdown(winnie, saved):
    for kind, title in (("Blank sheet", "Character sheet"), ("Party summary", "The party")):
        click(winnie, kind)
        click(winnie, "Copy as Markdown")
        assert QGuiApplication.clipboard().text().startswith(f"# {title}\n")
    click(winnie, "Rules reference")
    click(winnie, "Save as Markdown…")
    assert saved(".md").read_text("utf-8").startswith("# Rules at a glance\n")
    assert not find(winnie, "Who", QComboBox).isEnabled()


def test_the_printer_gets_the_pages_asked_for(winnie, monkeypatch, tmp_path):
    def choose_page_two(dialog):
        dialog.printer().setOutputFileName(str(tmp_path / "printed.pdf"))
        dialog.printer().setPageRanges(QPageRanges.fromString("2"))
        return 1

    monkeypatch.setattr(QPrintDialog, "exec", choose_page_two)
    click(winnie, "Print…")
    (page,) = pages_in(tmp_path / "printed.pdf")
    assert "2of2" in "".join(page.split())
    assert "Sent 1 page to the printer." in texts(winnie)


def test_zooming_in_makes_the_page_larger(winnie):
    before = winnie.preview.places[0].width()
    click(winnie, "Zoom in")
    assert winnie.preview.places[0].width() > before
    assert find(winnie, "Zoom", QComboBox).currentText() == winnie.preview.zoom != "Whole page"


def test_a_file_that_cannot_be_written_is_named(winnie, monkeypatch, tmp_path):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "gone" / "w.pdf"), ""))
    click(winnie, "Save as PDF…")
    assert "w.pdf: " in texts(winnie)


def test_a_player_with_no_character_yet_gets_the_blank_sheet_and_no_gms_summary(window, start, campaigns):
    incoming_files.start_players_copy(campaigns, start().campaign)
    press("Ctrl+P")
    dialog = opened(window)
    assert find(dialog, "Blank sheet").isChecked()
    assert "Make a character first." in find(dialog, "Character sheet").toolTip()
    assert "Party summary" not in [one.text() for one in dialog.findChildren(QAbstractButton)]
