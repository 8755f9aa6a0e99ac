import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from cran_desktop.storage import schema
from cran_desktop.storage.database import Database, LibraryDamaged, LibraryFailure
from cran_desktop.storage.library import Library
from cran_desktop.storage.tables import METADATA


def execute(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def test_the_migrations_make_the_tables_of_a_new_library(tmp_path):
    with closing(Database(tmp_path / "migrated")) as database:
        with database.transaction() as writer:
            schema.migrate(writer.connection)
            assert compare_metadata(MigrationContext.configure(writer.connection), METADATA) == []
        assert schema.revision_of(database) == schema.REVISION


def test_a_failed_migration_leaves_no_table_behind(tmp_path):
    def migrate_and_fail(database):
        with database.transaction() as writer:
            schema.migrate(writer.connection)
            raise KeyboardInterrupt

    with closing(Database(tmp_path / "migrated")) as database, pytest.raises(KeyboardInterrupt):
        migrate_and_fail(database)
    assert execute(tmp_path / "migrated", "SELECT name FROM sqlite_master") == []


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


def test_a_file_that_is_no_database_is_called_damaged(tmp_path):
    (tmp_path / "text").write_text("Dear diary. " * 100)
    with pytest.raises(LibraryDamaged):
        Library(tmp_path / "text")
