from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlmodel import SQLModel

from cran_desktop.storage import backups, schema
from cran_desktop.storage.database import Database
from cran_desktop.storage.failures import LibraryDamaged, LibraryFailure
from cran_desktop.storage.library import Library
from cran_desktop.viewmodels.shell.campaigns import Campaigns
from tests.random_play import digest
from tests.storage.libraries import describe, execute, library_of_format_1
from tests.storage.upgrade import NEXT, next_revision


@pytest.fixture
def library(start):
    """With one step to undo."""
    workspace = start(bare=True)
    describe(workspace, "Changed")
    return workspace.library


@pytest.mark.parametrize("older", [False, True], ids=["from nothing", "from format 1"])
def test_the_migrations_make_the_tables_of_a_new_library(tmp_path, older):
    path = library_of_format_1(tmp_path) if older else tmp_path / "migrated"
    with closing(Database(path)) as database:
        schema.upgrade(database)
        with database.reading() as session:
            context = MigrationContext.configure(session.connection())
            assert compare_metadata(context, SQLModel.metadata) == []
        assert schema.revision_of(database) == schema.REVISION


def test_a_commit_is_durable_and_leaves_one_file(library):
    extra = 3  # Also syncs the folder, after the journal is deleted.
    assert library.database.pragma("synchronous") == [extra]
    assert library.database.pragma("journal_mode") == ["delete"]
    assert list(library.path.parent.iterdir()) == [library.path]


def test_an_upgrade_is_backed_up_first(library, open_library, tmp_path):
    with next_revision(tmp_path):
        assert schema.revision_of(open_library().database) == NEXT
    (backup,) = backups.listed(library.path)
    assert (backup.reason, backups.is_sound(backup)) == ("before an upgrade", True)


def test_rebuilding_the_steps_keeps_their_changes(library, open_library, tmp_path):
    with next_revision(tmp_path):
        upgraded = open_library()
    workspace = Campaigns(upgraded).workspace
    workspace.undo()
    assert workspace.campaign.info.description == ""
    assert upgraded.database.pragma("foreign_keys") == [1]


@pytest.mark.parametrize(
    ("statement", "cause"),
    [("SELECT * FROM nowhere", "nowhere"), ("DELETE FROM step", "a row of “change” would lose its “step”")],
)
def test_an_upgrade_that_fails_leaves_the_library_as_it_was(
    library, open_library, tmp_path, statement, cause
):
    before = digest(library), execute(library.path, "SELECT sql FROM sqlite_master")
    with next_revision(tmp_path, statement), pytest.raises(LibraryFailure, match=cause):
        open_library()
    assert (digest(open_library()), execute(library.path, "SELECT sql FROM sqlite_master")) == before


def test_a_newer_library_is_refused_untouched(open_library):
    path = open_library().path
    execute(path, "UPDATE alembic_version SET version_num = '9000'")
    before = path.read_bytes()
    with pytest.raises(LibraryFailure, match="newer version"):
        open_library()
    assert path.read_bytes() == before


def test_another_programs_database_is_refused(tmp_path):
    execute(tmp_path / "other", "CREATE TABLE recipes (name)")
    with pytest.raises(LibraryFailure, match="another program's database"):
        Library(tmp_path / "other")


@pytest.mark.parametrize("text", ["S", "Dear diary. " * 100], ids=["one byte", "prose"])
def test_a_file_that_is_no_database_is_called_damaged(tmp_path, text):
    (tmp_path / "text").write_text(text)
    with pytest.raises(LibraryDamaged):
        Library(tmp_path / "text")


@pytest.mark.parametrize("text", [b"CREATE TABLE record", b"Changed"], ids=["in its schema", "in a record"])
def test_a_library_whose_text_is_garbled_is_called_damaged(library, tmp_path, text):
    garbled = tmp_path / "garbled.sqlite"
    garbled.write_bytes(library.path.read_bytes().replace(text, text[:3] + b"\x82" + text[4:]))
    with pytest.raises(LibraryDamaged, match="text cannot be read"), closing(Library(garbled)) as opened:
        Campaigns(opened)


@pytest.mark.parametrize("body", ["{[", '{"name": 5}'], ids=["no JSON", "no campaign"])
def test_a_library_whose_campaign_cannot_be_read_is_called_damaged(library, body):
    execute(library.path, f"UPDATE record SET body = '{body}' WHERE shelf = 'campaign'")
    with pytest.raises(LibraryDamaged, match="text cannot be read"):
        library.campaigns()
