"""Making a new library, and bringing an older one up to date."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from cran_desktop.storage.database import Database, LibraryFailure

if TYPE_CHECKING:
    from sqlalchemy import Connection

# Revisions are numbered in order, so a newer library is known for one without loading Alembic.
REVISION = "0001"
MIGRATIONS = Path(__file__).parent / "migrations"
APPLICATION_ID = int.from_bytes(b"CRAN")


def prepare(database: Database, before_migrating: Callable[[], object]) -> None:
    """Raises LibraryFailure, with the file untouched, if it is newer or not a library."""
    revision = revision_of(database)
    if revision is None:
        with database.transaction() as writer:
            _create(writer.connection)
    elif revision < REVISION:
        before_migrating()
        with database.transaction() as writer:
            migrate(writer.connection)


def revision_of(database: Database) -> str | None:
    """None for an empty file."""
    if not database.value("SELECT count(*) FROM sqlite_master"):
        return None
    if database.value("PRAGMA application_id") != APPLICATION_ID:
        raise LibraryFailure(f"{database.path} is another program's database, not a library.")
    revision = str(database.value("SELECT version_num FROM alembic_version"))
    if revision > REVISION:
        raise LibraryFailure(
            f"The library {database.path} was saved by a newer version of CRAN Desktop. "
            "It has not been touched: install the newer version to open it."
        )
    return revision


def _create(connection: "Connection") -> None:
    """What the migrations would make (a test compares the two), without the wait for Alembic."""
    from cran_desktop.storage.tables import METADATA

    METADATA.create_all(connection)
    connection.exec_driver_sql(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.exec_driver_sql("CREATE TABLE alembic_version (version_num VARCHAR(32) NOT NULL PRIMARY KEY)")
    connection.exec_driver_sql("INSERT INTO alembic_version VALUES (?)", (REVISION,))


def migrate(connection: "Connection") -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")
