import shutil
import sqlite3
from base64 import b64encode
from contextlib import closing
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import pairwise
from pathlib import Path, PureWindowsPath
from random import Random
from unittest.mock import Mock

import pytest

from cran_desktop.rules.model.records import Portrait
from cran_desktop.rules.systems import SYSTEMS
from cran_desktop.storage import backup_budget, backups, sqlite_files
from cran_desktop.storage.failures import LibraryDamaged, LibraryFailure
from cran_desktop.storage.library import Library
from cran_desktop.storage.opening import open_snapshot
from cran_desktop.viewmodels.shell.campaigns import Campaigns
from tests.random_play import digest
from tests.storage.libraries import describe, execute, library_of_format_1, put

MB = 10**6
PICTURE = Portrait(id="map", image=b64encode(Random(1).randbytes(MB)).decode())


@pytest.fixture
def workspace(start):
    return start(bare=True)


@pytest.fixture
def library(workspace):
    return workspace.library


def restore(backup, library):
    library.close()
    pictures_lost = backups.restore(backup, library.path)
    library.reopen()
    return pictures_lost


def pictures(library):
    return list(backups.folder_of(library.path).glob("pictures/*"))


def test_a_damaged_library_is_not_kept_as_a_backup(library):
    library.close()
    content = library.path.read_bytes()
    library.path.write_bytes(content[:-20_000] + bytes(20_000))
    with pytest.raises(LibraryDamaged, match=library.path.parent.parent.name):
        backups.make(library.path, "at start")
    assert backups.listed(library.path) == []


def test_only_a_changed_library_needs_a_backup(workspace, library):
    assert backups.has_changed(library.path)
    backups.make(library.path, "at start")
    library.path.touch()
    assert not backups.has_changed(library.path)
    describe(workspace, "Changed")
    assert backups.has_changed(library.path)


def test_the_order_of_backups_does_not_depend_on_the_clock(library, monkeypatch):
    clock = Mock(wraps=datetime)
    monkeypatch.setattr(backups, "datetime", clock)
    monkeypatch.setattr(backup_budget, "MOST_BACKUPS", 4)
    monkeypatch.setattr(backup_budget, "RECENT", 3)
    made = []
    for hours in (0, 0, 90_000, 3, -5, -90_000, -5):
        clock.now.return_value = datetime(2030, 6, 30) + timedelta(hours=hours)
        made.insert(0, backups.make(library.path, "while in use"))
        backups.thin(library.path)
    assert backups.listed(library.path) == [*made[:3], made[-1]]


def test_backups_of_format_1_are_listed_as_the_oldest_and_can_be_restored(library, tmp_path):
    ours = backups.make(library.path, "at start")
    for name in ("2999-01-01 00.00.00 at start.sqlite", "2998-01-01 00.00.00 by hand.sqlite"):
        shutil.copy(library_of_format_1(tmp_path / "old"), ours.path.with_name(name))
    listed = backups.listed(library.path)
    assert [(one.number, one.time.year) for one in listed[1:]] == [(0, 2999), (-1, 2998)]
    restore(listed[1], library)
    assert len(library.campaigns()) == 2


def kept_after(count, size_of, reason_of=lambda number: "while in use"):
    """Yields what is kept after each of so many backups."""
    kept = []
    for number in range(1, count + 1):
        kept.insert(0, backups.Backup(Path(), datetime.min, reason_of(number), number, size_of(number)))
        dropped = backup_budget.to_drop(kept)
        kept = [one for one in kept if one not in dropped]
        yield list(kept)


def test_the_newest_ten_are_kept_and_older_ones_ever_further_apart():
    *_, kept = kept_after(1200, lambda number: MB)
    ages = [1200 - one.number for one in kept]
    assert (len(ages), ages[:10], ages[-1]) == (20, list(range(10)), 1199)
    assert all(older <= 3 * newer for newer, older in pairwise(ages[9:]))


def test_the_backups_of_a_growing_library_stay_within_the_budget():
    """Eight backups an evening, each 0.2 MB larger than those of the evening before."""
    history = list(kept_after(8 * 500, lambda number: 25_000 * number))
    totals = [sum(one.size for one in kept) for kept in history]
    assert max(totals[: 8 * 150]) <= 150 * MB
    assert totals[-1] <= 3 * history[-1][0].size
    assert [one.number for one in history[-1]] == [4000, 3999, 3998]


def test_a_safeguard_outlasts_the_budget_for_a_hundred_backups():
    def reason_of(number):
        return backups.BEFORE_A_RESTORE if number == 7 else "at start"

    history = kept_after(200, lambda number: 100 * MB, reason_of)
    assert [kept[0].number for kept in history if any(one.number == 7 for one in kept)] == list(range(7, 107))


def test_a_picture_is_kept_once_for_all_backups_and_comes_back(workspace, library):
    put(workspace, PICTURE)
    before = digest(library)
    made = [backups.make(library.path, "by hand") for _ in range(3)]
    assert len(pictures(library)) == 1
    assert max(one.size for one in made) < MB / 20
    describe(workspace, "Later")
    assert (restore(made[0], library), digest(library)) == (0, before)


def test_a_picture_goes_with_the_last_backup_that_needs_it(workspace, library):
    put(workspace, PICTURE, replace(PICTURE, id="face", image="AAAA"))
    first = backups.make(library.path, "by hand")
    with workspace.step("removing", workspace.history.to_undo.place) as step:
        step.delete(PICTURE)
    backups.make(library.path, "by hand")
    backups.thin(library.path)
    assert len(pictures(library)) == 2
    first.path.unlink()
    backups.thin(library.path)
    assert len(pictures(library)) == 1


def test_a_spoilt_picture_is_mended_by_the_next_backup_and_costs_no_restore(workspace, library):
    put(workspace, PICTURE)
    backup = backups.make(library.path, "by hand")
    (picture,) = pictures(library)
    picture.write_bytes(b"spoilt")
    assert restore(backup, library) == 1
    assert Campaigns(library).workspace.everything(Portrait) == []
    assert restore(backup, library) == 0  # The backup before the first restore has mended it.
    assert Campaigns(library).workspace.everything(Portrait) == [PICTURE]


@pytest.mark.parametrize("place", [0, 2000, -10])
def test_a_damaged_backup_is_refused_and_changes_nothing(library, place):
    backup = backups.make(library.path, "at start")
    before = digest(library)
    backup.path.write_bytes(backup.path.read_bytes()[:place])
    assert not backups.is_sound(backup)
    with pytest.raises(LibraryFailure, match="Choose another"):
        restore(backup, library)
    assert (digest(library), len(backups.listed(library.path))) == (before, 1)


def test_a_copy_ends_even_if_the_library_is_saved_between_all_its_batches(workspace, library, monkeypatch):
    class Interrupted(sqlite3.Connection):
        def backup(self, target, progress, **options):
            def save_too(status, left, total):
                progress(status, left, total)
                if left:
                    describe(workspace, f"{workspace.campaign.info.description}+")

            super().backup(target, progress=save_too, **options)

    monkeypatch.setattr(sqlite_files, "_PAGES_AT_A_TIME", 2)
    with (
        closing(sqlite3.connect(library.path, factory=Interrupted)) as source,
        closing(sqlite3.connect("")) as target,
    ):
        sqlite_files.copy(source, target)
        assert sqlite_files.stamp_of(target) == library.database.stamp
    assert workspace.campaign.info.description == "+++"


def test_a_library_on_a_windows_network_path_is_saved_backed_up_restored_and_exported(tmp_path, monkeypatch):
    """Its URI would name a host, which SQLite refuses."""
    share = PureWindowsPath(r"\\nas\games")
    monkeypatch.setattr(Path, "as_uri", lambda path: (share / path.name).as_uri())
    path = tmp_path / "100% #1 Żaneta" / "library.sqlite"
    with pytest.raises(sqlite3.OperationalError, match="authority"):
        sqlite3.connect(path.as_uri(), uri=True)
    with closing(Library(path)) as library:
        workspace = Campaigns(library).start(SYSTEMS["d100"], bare=True)
        before = digest(library)
        backup = backups.make(path, "at start")
        describe(workspace, "Later")
        restore(backup, library)
    with closing(Library(path, open_snapshot)) as snapshot:
        assert digest(snapshot) == before
    assert execute(path, "PRAGMA integrity_check") == [("ok",)]
