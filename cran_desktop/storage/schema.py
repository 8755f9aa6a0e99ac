"""The revision of a library's tables: making a new library, and bringing an older one up to date."""

from pathlib import Path

from sqlalchemy import inspect
from sqlmodel import Session, SQLModel, select

from cran_desktop.storage.database import Database
from cran_desktop.storage.failures import LibraryFailure
from cran_desktop.storage.tables import RevisionRow

# It rises with the format's version. Revisions are numbered in order, so a newer library is known for one without
# loading Alembic.
REVISION = "0002"
MIGRATIONS = Path(__file__).parent / "migrations"
APPLICATION_ID = int.from_bytes(b"CRAN")


def stored_revision(database: Database) -> str | None:
    """The revision that the file says it has, or None if it is no library."""
    if database.pragma("application_id") != [APPLICATION_ID]:
        return None
    with database.reading() as session:
        return session.exec(select(RevisionRow.version_num)).first()


def revision_of(database: Database) -> str | None:
    """The revision of a library that this app can open, or None for a file with no tables.

    Raises LibraryFailure if it is newer, or another program's.
    """
    revision = stored_revision(database)
    if revision is None:
        with database.reading() as session:
            if inspect(session.connection()).get_table_names():
                raise LibraryFailure(f"{database.path} is another program's database, not a library.")
    elif revision > REVISION:
        raise LibraryFailure(
            f"The library {database.path} was saved by a newer version of CRAN Desktop. "
            "It has not been touched: install the newer version to open it."
        )
    return revision


def create(database: Database) -> None:
    """Makes what the migrations would make (a test compares the two), without the wait for Alembic."""
    with database.transaction() as session:
        connection = session.connection()
        SQLModel.metadata.create_all(connection, checkfirst=False)
        connection.exec_driver_sql(f"PRAGMA application_id = {APPLICATION_ID}")
        session.add(RevisionRow(version_num=REVISION))


def upgrade(database: Database) -> None:
    """Runs every migration that the library lacks, all or nothing."""
    with database.migration() as session:
        _migrate(session)


def _migrate(session: Session) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": session.connection()})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")
