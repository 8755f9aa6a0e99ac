"""What happens to a library on a bad day, with no widget."""

import shutil
import sys
from contextlib import closing
from random import Random

import pytest

from cran_desktop.exchange.files.any_file import read_any
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.storage import backups, sqlite_files
from cran_desktop.storage.failures import LibraryLost, LibraryUnwritable
from cran_desktop.storage.library import Library
from cran_desktop.viewmodels.files.exports import export_whole_campaign
from cran_desktop.viewmodels.shell.backup_list import BackupList
from cran_desktop.viewmodels.shell.backup_schedule import BackupSchedule
from cran_desktop.viewmodels.shell.campaigns import Campaigns
from cran_desktop.viewmodels.shell.recovery import open_library as try_to_open
from tests.random_play import digest, gesture
from tests.storage.libraries import describe, make_read_only

moves_an_open_file = pytest.mark.skipif(
    sys.platform == "win32", reason="Windows lets nobody move or delete it"
)
REPLACEMENTS = {
    "in place": lambda other, path: path.write_bytes(other.read_bytes()),
    "by rename": pytest.param(lambda other, path: other.replace(path), marks=moves_an_open_file),
}
MISHAPS = {
    "deleted": lambda path: path.unlink(),
    "emptied": lambda path: path.write_bytes(b""),
    "cut to one byte": lambda path: path.write_bytes(b"S"),
    "cut in half": lambda path: path.write_bytes(path.read_bytes()[: path.stat().st_size // 2]),
}


@pytest.fixture
def schedule(qapp, start, open_library):
    """On a library that was opened again, as at the start of an evening."""
    start(bare=True)
    made = BackupSchedule(Campaigns(open_library()))
    yield made
    made.wait()


@pytest.fixture
def opened(schedule):
    return schedule._campaigns


def back_up(schedule, qtbot):
    with qtbot.waitSignal(schedule.backed_up):
        schedule.back_up_if_changed("at start")


def changed_elsewhere(path):
    """A copy in which another computer has made one step."""
    other = shutil.copyfile(path, path.with_name("other.sqlite"))
    with closing(Library(other)) as library:
        describe(Campaigns(library).workspace, "Theirs")
    return other


def description(campaigns):
    return campaigns.workspace.campaign.info.description


@pytest.mark.parametrize("replace", REPLACEMENTS.values(), ids=REPLACEMENTS)
def test_a_library_that_is_replaced_while_open_is_noticed_and_both_are_kept(schedule, opened, qtbot, replace):
    back_up(schedule, qtbot)
    other = changed_elsewhere(schedule.path)
    theirs = other.read_bytes()
    describe(opened.workspace, "Ours!!")  # As many commits and bytes as theirs, so SQLite sees no difference.
    replace(other, schedule.path)
    with qtbot.waitSignal(schedule.lost, timeout=0), pytest.raises(LibraryLost, match="Another program"):
        describe(opened.workspace, "Too late")
    assert schedule.path.read_bytes() == theirs

    listing = BackupList(schedule)
    assert listing.state.can_reload
    listing.reload()
    assert (description(opened), schedule.warning) == ("Theirs", "")
    listing.choose(next(row.key for row in listing.state.rows if row.reason == backups.RESCUED))
    listing.restore()
    assert description(opened) == "Ours!!"
    opened.workspace.undo()
    assert description(opened) == ""


@moves_an_open_file
def test_keeping_our_version_backs_the_other_up_first(schedule, opened):
    """Here no backup was ever made, so ours comes from the file that is still open."""
    other = changed_elsewhere(schedule.path)
    describe(opened.workspace, "Ours")
    other.replace(schedule.path)
    schedule.look_at_file()
    BackupList(schedule).restore()
    assert description(opened) == "Ours"
    schedule.restore(next(one for one in backups.listed(schedule.path) if one.reason == "before a restore"))
    assert description(opened) == "Theirs"


def test_work_that_cannot_be_rescued_is_not_called_safe(schedule):
    REPLACEMENTS["in place"](changed_elsewhere(schedule.path), schedule.path)
    schedule.look_at_file()
    listing = BackupList(schedule)
    assert "could not be rescued" in listing.state.about
    with pytest.raises(Refusal, match="Choose a backup"):
        listing.restore()


@pytest.mark.parametrize("replace", REPLACEMENTS.values(), ids=REPLACEMENTS)
def test_a_library_that_is_replaced_by_its_equal_goes_on_being_saved(schedule, opened, open_library, replace):
    replace(shutil.copyfile(schedule.path, schedule.path.with_name("same")), schedule.path)
    describe(opened.workspace, "Ours")
    assert (schedule.loss, description(Campaigns(open_library()))) == (None, "Ours")


@moves_an_open_file
def test_a_library_that_was_away_for_a_while_goes_on_being_saved(schedule, opened, open_library):
    away = schedule.path.rename(schedule.path.with_name("away"))
    schedule.look_at_file()
    assert "is missing" in schedule.warning
    away.rename(schedule.path)
    schedule.look_at_file()
    describe(opened.workspace, "Ours")
    assert (schedule.warning, description(Campaigns(open_library()))) == ("", "Ours")


@moves_an_open_file
def test_a_library_that_only_a_step_found_missing_is_no_longer_called_so_once_it_is_back(schedule, opened):
    away = schedule.path.rename(schedule.path.with_name("away"))
    with pytest.raises(LibraryLost):
        describe(opened.workspace, "Ours")
    assert "is missing" in schedule.warning
    away.rename(schedule.path)
    schedule.look_at_file()
    assert schedule.warning == ""


@pytest.mark.parametrize(
    "mishap",
    [
        pytest.param(one, id=name, marks=moves_an_open_file if name == "deleted" else ())
        for name, one in MISHAPS.items()
    ],
)
def test_a_library_that_is_lost_while_open_is_restored_to_its_last_step(schedule, opened, qtbot, mishap):
    random = Random(3)
    for _ in range(2):
        describe(opened.workspace, str(random.random()))
        back_up(schedule, qtbot)
        for _ in range(6):
            gesture(opened.workspace, random)
        opened.workspace.undo()
    before = digest(opened.library), opened.workspace.history.to_redo
    mishap(schedule.path)
    with qtbot.waitSignal(schedule.lost, timeout=0):
        schedule.back_up_if_changed("while in use")
    listing = BackupList(schedule)
    assert not listing.state.can_reload
    listing.restore()
    assert (digest(opened.library), opened.workspace.history.to_redo) == before


def test_a_new_library_is_rescued_before_its_first_backup(qapp, campaigns, start):
    schedule = BackupSchedule(campaigns)
    describe(start(bare=True), "Ours")
    schedule.path.write_bytes(b"")
    schedule.look_at_file()
    BackupList(schedule).restore()
    schedule.wait()
    assert description(campaigns) == "Ours"


@pytest.mark.parametrize("mishap", MISHAPS.values(), ids=MISHAPS)
@pytest.mark.parametrize(
    ("remedy", "campaign_count"), [("Restore that backup", 1), ("Start an empty library", 0)]
)
def test_a_library_that_is_lost_between_evenings_is_offered_a_restore(start, mishap, remedy, campaign_count):
    library = start(bare=True).library
    backups.make(library.path, "at start")
    library.close()
    mishap(library.path)
    left = [library.path.read_bytes()] if library.path.exists() else []
    obstacle = try_to_open(library.path)
    assert "newest sound backup" in obstacle.text
    assert library.path.exists() == bool(left)
    recovered = next(one for one in obstacle.remedies if one.text == remedy).attempt()
    with closing(recovered.library):
        assert len(recovered.listed()) == campaign_count
    assert [path.read_bytes() for path in library.path.parent.glob("library damaged *")] == left


def test_a_library_that_cannot_be_written_opens_every_campaign_for_export(
    qapp, start, open_library, monkeypatch, tmp_path
):
    start("cran", bare=True)
    make_read_only(monkeypatch, start("d100", bare=True).library.path)
    campaigns = Campaigns(open_library())
    assert "cannot be written" in BackupSchedule(campaigns).warning
    for info in reversed(campaigns.listed()):
        workspace = campaigns.open(info)
        export_whole_campaign(workspace, tmp_path / "out.cranpack")
        assert read_any(tmp_path / "out.cranpack").system.key == campaigns.listed()[0].system == info.system
        with pytest.raises(LibraryUnwritable, match="read-only"):
            describe(workspace, "Changed")


def test_a_change_by_another_computer_is_noticed_even_if_the_files_times_are_stale(opened, monkeypatch):
    database = opened.library.database
    with closing(sqlite_files.connect(database.path)) as other:
        sqlite_files.set_stamp(other, database.stamp - 1)
    monkeypatch.setattr(database, "check_in_place", lambda: None)
    with pytest.raises(LibraryLost, match="Another program"):
        describe(opened.workspace, "Ours")


def test_the_chosen_backup_stays_chosen_when_another_is_made(schedule, opened, qtbot):
    listing = BackupList(schedule)
    back_up(schedule, qtbot)
    (first,) = listing.state.rows
    describe(opened.workspace, "Changed")
    back_up(schedule, qtbot)
    assert (len(listing.state.rows), listing.state.chosen) == (2, first.key)


def test_a_restore_ends_the_workspace_and_one_that_fails_does_not(schedule, opened):
    workspace = opened.workspace
    spoilt, sound = (backups.make(schedule.path, "by hand") for _ in range(2))
    spoilt.path.write_bytes(b"spoilt")
    with pytest.raises(Refusal, match="Choose another"):
        schedule.restore(spoilt)
    describe(workspace, "Still open")
    schedule.restore(sound)
    with pytest.raises(Refusal, match="closed or reloaded"):
        describe(workspace, "From a dialog that was left open")
    assert description(opened) == ""
