import os
from datetime import datetime, timedelta
from pathlib import Path

import pytest

from cran_desktop.storage import backups, schema
from cran_desktop.storage.database import LibraryDamaged, LibraryFailure
from tests.random_play import digest
from tests.storage.upgrade import NEXT, next_revision


@pytest.fixture
def library(start):
    return start().library


def test_an_upgrade_is_backed_up_first(library, open_library, tmp_path):
    with next_revision(tmp_path):
        assert schema.revision_of(open_library().database) == NEXT
    (backup,) = backups.listed(library.path)
    assert (backup.reason, backups.is_sound(backup)) == ("before an upgrade", True)


def test_an_upgrade_that_fails_leaves_the_library_as_it_was(library, open_library, tmp_path):
    before = digest(library)
    with next_revision(tmp_path, "SELECT * FROM nowhere"), pytest.raises(LibraryFailure, match="nowhere"):
        open_library()
    assert digest(open_library()) == before


def test_a_damaged_library_is_not_kept_as_a_backup(library):
    library.close()
    content = library.path.read_bytes()
    library.path.write_bytes(content[:-40_000] + bytes(40_000))
    with pytest.raises(LibraryDamaged):
        backups.make(library.path, "at start")
    assert list(backups.folder_of(library.path).iterdir()) == []


def test_a_library_that_has_lost_its_content_is_not_taken_for_a_new_one(library, open_library):
    backups.make(library.path, "at start")
    library.close()
    library.path.write_bytes(b"")
    with pytest.raises(LibraryDamaged, match="it is empty"):
        open_library()


def test_only_a_changed_library_needs_a_backup(library):
    assert backups.has_changed(library.path)
    os.utime(library.path, (1e9, 1e9))
    backups.make(library.path, "at start")
    assert not backups.has_changed(library.path)
    library.mark_deleted(library.campaigns()[0].info.id)
    assert backups.has_changed(library.path)


def test_backups_are_thinned_by_age():
    now = datetime(2030, 6, 30, 23, 59)
    every = [backups.Backup(Path(), now - timedelta(minutes=30 * n), "") for n in range(48 * 365)]
    kept = sorted(set(every) - set(backups.to_drop(every, now)), key=lambda one: one.time, reverse=True)
    ages = [(now - one.time).days for one in kept]
    assert kept[:10] == every[:10]
    assert [age for age in ages if 0 < age < 14] == list(range(1, 14))
    assert len({(one.time.year, one.time.month) for one in kept}) == 12
    assert len(kept) < 70


def test_backups_made_within_one_second_are_all_kept(start):
    path = start(bare=True).library.path
    made = [backups.make(path, "before a restore") for _ in range(3)]
    assert backups.listed(path) == made[::-1]
