import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QTabBar

from cran_desktop.exchange.files.any_file import read_any
from cran_desktop.exchange.files.starters import STARTERS
from cran_desktop.rules.combat.fight import Fight
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.rules.systems import SYSTEMS
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.shell.campaigns import Campaigns
from cran_desktop.views.kit import SimpleTable
from tests.gestures import click, click_tab, find, last_toast, opened, pick, texts
from tests.post import Person

ODO = STARTERS / "cran" / "characters" / "brother-odo.cranchar"
DUEL = STARTERS.parents[1] / "tests" / "examples" / "duel.json"


@pytest.fixture
def here(campaigns, tmp_path):
    """Whoever sits at the window."""
    return Person(campaigns, tmp_path, "brother-odo")


@pytest.fixture
def away(open_library, tmp_path):
    return Person(Campaigns(open_library("away")), tmp_path, "brother-odo")


@pytest.fixture
def as_gm(here, away, window):
    here.campaigns.start(SYSTEMS["cran"])
    away.join(here.send_pack())
    away.receive(here.send())


@pytest.fixture
def save_as(monkeypatch, tmp_path):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "saved"), ""))
    return lambda suffix: read_any(tmp_path / f"saved{suffix}")


def drop(window, *paths):
    mime = QMimeData()
    mime.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
    rest = (Qt.DropAction.CopyAction, mime, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    QApplication.sendEvent(window, QDragEnterEvent(window.rect().center(), *rest))
    QApplication.sendEvent(window, QDropEvent(QPointF(window.rect().center()), *rest))


def open_files(window, paths):
    window.open_files(paths)
    QApplication.processEvents()


def no_dialog(window):
    QApplication.processEvents()
    return not any(one.isVisible() for one in window.findChildren(QDialog))


def test_a_player_opens_the_pack_from_the_welcome_page(window, here, away, monkeypatch):
    away.campaigns.start(SYSTEMS["cran"])
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([str(away.send_pack())], ""))
    click(window, "Open a file…")
    assert no_dialog(window)
    assert here.campaign.info.for_player
    assert "Export the players' &pack…" not in [
        one.text() for one in window.menus.file.actions() if one.isVisible()
    ]


def test_dropped_files_queue_with_the_pack_first_and_a_bad_one_stops_no_other(window, here, away, tmp_path):
    away.campaigns.start(SYSTEMS["cran"])
    (bad := tmp_path / "bad.cranchar").write_text("{")
    drop(window, bad, away.send(), away.send_pack())
    assert "bad.cranchar: The file is damaged" in texts(opened(window))
    click(opened(window), "Close")
    assert "✓ Legal" in texts(opened(window))
    click(opened(window), "Import")
    assert here.sheet == away.sheet
    assert no_dialog(window)


def test_the_gm_rejects_one_change_and_settles_a_conflict(window, here, away, as_gm):
    away.edit(name="<b>Tom & Jerry", money=2, skills={**away.sheet.skills, "priest": 9})
    here.edit(name="Father Odo")
    open_files(window, [away.send()])
    dialog = opened(window)
    assert "✗ Not legal" in texts(dialog)
    assert "Take the file's: <b>Tom & Jerry" in texts(dialog)
    assert "1 conflict" in find(dialog, "Import").toolTip()
    click(dialog, "Priest: level 2 → level 9, for 106 exp")
    assert "✓ Legal" in texts(dialog)
    click(dialog, "Name. Take the file's")
    click(dialog, "Import")
    assert (here.sheet.name, here.sheet.money, here.sheet.skills["priest"]) == ("<b>Tom & Jerry", 2, 2)
    assert here.workspace.history.to_undo.name == "importing <b>Tom & Jerry"


def test_accepting_all_keeps_the_notes_of_both_sides(window, here, away, as_gm):
    away.edit(notes="Buy rope.", money=2)
    here.edit(notes="Owes the ferryman.")
    open_files(window, [away.send()])
    click(opened(window), "Accept all")
    click(opened(window), "Import")
    assert (here.sheet.notes, here.sheet.money) == ("Owes the ferryman.\nBuy rope.", 2)


def test_cancelling_changes_nothing_and_a_second_import_says_so(window, here, away, as_gm):
    away.earn(5)
    open_files(window, [path := away.send()] * 3)
    click(opened(window), "Cancel")
    assert here.workspace.history.to_undo is None
    click(opened(window), "Import")
    assert no_dialog(window)
    assert "Nothing has changed" in last_toast(window)
    here.earn(1)
    open_files(window, [path])
    click(opened(window), "Compare anyway")
    assert "Money: 18 → 17 (−1)" in texts(opened(window))


def test_a_character_in_an_empty_library_gets_a_players_copy_that_a_pack_then_fills(window, here, away):
    away.campaigns.start(SYSTEMS["cran"])
    open_files(window, [away.send()])
    click(opened(window), "Continue")
    click(opened(window), "Import")
    assert (here.campaign.info.for_player, here.sheet) == (True, away.sheet)
    open_files(window, [away.send_pack()])
    assert "Dagger (weapon)" in texts(opened(window))
    assert len(here.campaigns.listed()) == 1


def test_a_character_from_elsewhere_is_offered_to_the_open_campaign(window, here, start):
    start("cran", bare=True)
    open_files(window, [ODO])
    click(opened(window), "Continue")
    assert "Mace (weapon)" in texts(opened(window))
    click(opened(window), "Import")
    assert here.sheet == read_any(ODO).sheet
    assert here.campaign.entries["mace"].offered


def test_an_older_pack_is_used_only_when_asked_for(window, here, away):
    away.campaigns.start(SYSTEMS["cran"])
    older = away.send_pack()
    away.edit_entry("mace", name="Club of office")
    open_files(window, [away.send_pack(), older])
    assert here.campaign.name_of("mace") == "Club of office"
    click(opened(window), "Use the older pack")
    assert "Name Club of office → Mace" in texts(opened(window))


@pytest.mark.parametrize(
    ("send", "answer", "for_player"),
    [(Person.send_pack, "Open a player's copy", True), (Person.send_everything, "Open as a copy", False)],
)
def test_the_gms_own_files_open_beside_the_campaign(window, here, start, send, answer, for_player):
    original = start().campaign.info
    open_files(window, [send(here)])
    assert here.campaigns.listed() == [original]
    click(opened(window), answer)
    assert no_dialog(window)
    copy, kept = here.campaigns.listed()
    assert (kept, copy.for_player, copy.shared_id) == (original, for_player, original.id)


def test_an_encounter_becomes_a_prepared_fight(window, start):
    workspace = start(bare=True)
    open_files(window, [DUEL])
    (fight,) = workspace.everything(Fight)
    assert (fight.name, fight.status, len(workspace.scene(fight.id).sheets)) == ("duel", "prepared", 2)


def test_the_file_menu_exports_a_pack_and_the_whole_campaign(window, start, save_as):
    start()
    pick(window.menus.file, "Export the players' pack…")
    assert not save_as(".cranpack").whole
    pick(window.menus.file, "Export the whole campaign…")
    assert any(isinstance(one, Sheet) for one in save_as(".cranpack").records)


def test_sharing_a_sheet_that_uses_a_secret_says_so_first(window, here, start, save_as):
    start()
    here.edit_entry("hand-bell", secret=True, name="Bell of the drowned")
    window.reveal(ScreenLink("characters", here.who))
    pick(find(window, "Share"), "Export character file…")
    assert "Bell of the drowned (gear)" in texts(opened(window))
    click(opened(window), "Export…")
    assert save_as(".cranchar").sheet == here.sheet


def test_a_page_for_a_phone_names_a_secret_in_use_but_does_not_describe_it(
    window, here, start, tmp_path, monkeypatch
):
    start()
    here.edit_entry("hand-bell", secret=True, name="Bell of the drowned", description="It calls them up.")
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "Odo.html"), ""))
    window.reveal(ScreenLink("characters", here.who))
    pick(find(window, "Share"), "For a phone…")
    assert "Bell of the drowned (gear)" in texts(opened(window))
    click(opened(window), "Export…")
    page = (tmp_path / "Odo.html").read_text("utf-8")
    assert "Bell of the drowned" in page
    assert "It calls them up." not in page
    assert "Saved Odo.html" in last_toast(window)


def test_the_whole_party_is_sent_home_at_once_and_overwrites_nothing(
    window, here, start, tmp_path, monkeypatch
):
    party = start().sheets("party")
    here.edit_entry("hand-bell", secret=True, name="Bell of the drowned")
    here.edit(name="Tam / Sedge")
    (out := tmp_path / "out").mkdir()
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(out))
    window.reveal(ScreenLink("session"))
    click(window, "Send sheets home…")
    assert "Bell of the drowned (gear)" in texts(opened(window))
    click(opened(window), "Export…")
    pick(window.menus.file, "Export the party's sheets…")
    click(opened(window), "Export…")
    first, second = sorted(out.iterdir())
    assert second.name == f"{first.name} 2" == "Evening 1, The Ashen Marches 2"
    assert {read_any(one).sheet.id for one in first.glob("*.cranchar")} == {one.id for one in party}
    assert (first / "Tam Sedge 2.cranchar").exists()
    for file in first.glob("*.cranchar"):
        assert f">{read_any(file).sheet.name}</h1>" in file.with_suffix(".html").read_text("utf-8")


def test_a_gm_who_opened_their_own_pack_still_imports_into_their_campaign(window, here, away, as_gm):
    campaign = here.campaign.info
    here.join(here.send_pack())
    away.edit(money=2)
    open_files(window, [away.send()])
    click(opened(window), "Continue")
    click(opened(window), "Import")
    assert (here.campaign.info.id, here.sheet.money) == (campaign.id, 2)


def test_enter_on_an_older_file_takes_nothing_away(window, here, as_gm):
    old = here.send()
    here.edit(money=99, notes="Owes the ferryman.")
    now = here.sheet
    open_files(window, [old, old])
    QTest.keyClick(opened(window).focusWidget(), Qt.Key.Key_Return)
    assert "Nothing new" in opened(window).windowTitle()
    click(opened(window), "Compare anyway")
    QTest.keyClick(opened(window).focusWidget(), Qt.Key.Key_Return)
    assert here.sheet == now
    click(opened(window), "Money: 99 → 12 (−87)")
    click(opened(window), "Import")
    assert (here.sheet.money, here.sheet.notes) == (12, now.notes)


def test_the_gm_says_that_the_same_change_happened_twice(window, here, away, as_gm):
    here.earn(100)
    away.earn(100)
    open_files(window, [away.send()])
    click(opened(window), "Money: 12 → 112 (+100). It happened twice")
    click(opened(window), "Import")
    assert here.sheet.money == 212


def test_a_mage_with_only_a_character_file_is_sent_to_the_pack(window, here, away):
    away.campaigns.start(SYSTEMS["cran"])
    away.who = "ysolde-venn"
    away.edit(spell_book=())
    open_files(window, [away.send()])
    click(opened(window), "Continue")
    click(opened(window), "Import")
    bar = next(
        one for one in window.findChildren(QTabBar) if "Spells" in map(one.tabText, range(one.count()))
    )
    click_tab(bar, "Spells")
    assert "Open your GM's pack" in find(window, "Spells", SimpleTable).empty_text
