"""An open SQLite file: its sqlmodel session, its transactions, and whether it is still the file that was opened."""

import os
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path
from random import SystemRandom
from typing import Any, NamedTuple

from sqlalchemy import Executable, Insert, Result, StaticPool, event
from sqlmodel import Session, SQLModel, create_engine, insert

from cran_desktop.storage import sqlite_files
from cran_desktop.storage.failures import LibraryFailure, LibraryReplaced, LibraryUnwritable, explained
from cran_desktop.storage.recent_writes import RecentWrites, Write
from cran_desktop.storage.sqlite_files import NO_STAMP

_LARGEST_STAMP = 2**31 - 1
_Values = Mapping[str, Any]


class _FileState(NamedTuple):
    """What can be seen of a file without opening it."""

    identity: tuple[int, int]
    size: int
    times: tuple[int, int]


def _state_of(path: Path) -> _FileState | None:
    try:
        seen = path.stat()
    except OSError:
        return None
    return _FileState((seen.st_dev, seen.st_ino), seen.st_size, (seen.st_mtime_ns, seen.st_ctime_ns))


def execute(
    session: Session, statement: Executable, values: _Values | Sequence[_Values] | None = None
) -> Result[Any]:
    """Runs a statement that needs no row objects, in a third of the time that the session's own `exec` takes."""
    session.flush()
    return session.connection().execute(statement, values)


def add_rows(session: Session, table: type[SQLModel], rows: Sequence[_Values]) -> None:
    """Inserts rows, each with every field, in one statement. An object for each would take ten times as long."""
    if rows:
        execute(session, _insert_into(table), rows)


@cache
def _insert_into(table: type[SQLModel]) -> Insert:
    return insert(table)


class Database:
    """One SQLite file, for one thread. Every method may raise LibraryFailure, and opens it again after `close`.

    The session lasts as long as the connection. Between transactions it holds no lock.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.stamp = NO_STAMP
        self._writes: list[Write] | None = None  # Of the transaction under way.
        self._session: Session | None = None
        self._engine = create_engine("sqlite://", creator=lambda: self._driver, poolclass=StaticPool)
        event.listen(self._engine, "after_cursor_execute", self._note_write)
        with explained(path):
            self._open()
            self.stamp = sqlite_files.stamp_of(self._driver)
        self.recent_writes = RecentWrites(self.stamp)

    def _connect(self) -> sqlite3.Connection:
        return sqlite_files.connect(self.path)

    def _open(self) -> Session:
        self._driver = self._connect()
        self._opened = self._last_seen = _state_of(self.path)
        self._session = Session(self._engine, expire_on_commit=False)
        return self._session

    def close(self) -> None:
        if self._session:
            self._session.close()
            self._engine.dispose()
            self._driver.close()
        self._session = None

    @property
    def writable(self) -> bool:
        """Whether the file and its folder, which takes the journal, allow changes."""
        return os.access(self.path, os.W_OK) and os.access(self.path.parent, os.W_OK)

    def check_in_place(self) -> None:
        """Raises LibraryLost if the file was deleted, cut or replaced since this last wrote to it."""
        state = _state_of(self.path)
        if state and state == self._last_seen:
            return
        self._last_seen = None
        with explained(self.path):
            self._check_stamp(sqlite_files.stamp_at(self.path))
        # It was only touched, or swapped for its equal, in which case the connection is to a file that is gone.
        self.close()
        self._last_seen = state

    def _check_stamp(self, found: int) -> None:
        if found != self.stamp:
            raise LibraryReplaced(f"Another program has replaced or changed the library {self.path}.")

    def copy_moved_file(self, target: Path) -> bool:
        """Copies the file that is still open here after it was deleted or renamed over, if there is one."""
        state = _state_of(self.path)
        in_place = state and self._opened and state.identity == self._opened.identity
        if in_place or not self._session:
            return False
        with explained(self.path), closing(sqlite_files.connect(target)) as duplicate:
            sqlite_files.copy(self._driver, duplicate)
        return True

    @contextmanager
    def reading(self) -> Iterator[Session]:
        """The session, for queries outside a transaction."""
        self.check_in_place()
        with explained(self.path):
            yield self._session or self._open()

    def pragma(self, text: str) -> list[Any]:
        """Runs a PRAGMA outside a transaction, and gives the first column of its answer."""
        with self.reading():
            return [row[0] for row in self._driver.execute(f"PRAGMA {text}")]

    def vacuum(self) -> None:
        """Shrinks the file to what its tables hold."""
        with self.reading():
            self._driver.execute("VACUUM")

    @contextmanager
    def transaction(self) -> Iterator[Session]:
        """The session, for changes that are stored all together or not at all."""
        with self.reading() as session, self._committing(session):
            yield session

    @contextmanager
    def migration(self) -> Iterator[Session]:
        """A transaction that may rebuild tables.

        With foreign keys on, dropping a table would delete the rows that point at it. SQLite ignores the switch inside
        a transaction, so they go off before it, and are checked before the commit.
        """
        with self.reading() as session:
            self._driver.execute("PRAGMA foreign_keys = OFF")
            try:
                with self._committing(session):
                    yield session
                    self._check_foreign_keys()
            finally:
                self._driver.execute("PRAGMA foreign_keys = ON")
        self.recent_writes = RecentWrites(self.stamp)  # A migration cannot be played again.

    @contextmanager
    def _committing(self, session: Session) -> Iterator[None]:
        """One transaction, which leaves a new stamp on the file and is remembered among the recent writes."""
        stamp = SystemRandom().randint(1, _LARGEST_STAMP)
        session.connection()  # Taking it from the pool must come before BEGIN.
        writes = self._writes = []
        try:
            self._driver.execute("BEGIN IMMEDIATE")
            # Over a network, the file's size and times can be out of date.
            self._check_stamp(sqlite_files.stamp_of(self._driver))
            yield
            sqlite_files.set_stamp(self._driver, stamp)
            session.commit()
        except BaseException:
            session.rollback()
            raise
        finally:
            self._writes = None
        self.stamp = stamp
        self._last_seen = _state_of(self.path)
        self.recent_writes.add(stamp, writes)

    def _check_foreign_keys(self) -> None:
        if orphan := self._driver.execute("PRAGMA foreign_key_check").fetchone():
            table, _, parent, _ = orphan
            raise LibraryFailure(
                f"The library {self.path} cannot be upgraded: a row of “{table}” would lose its “{parent}”. "
                "Nothing was changed."
            )

    def _note_write(
        self, _connection: object, cursor: Any, statement: str, values: Any, _context: object, many: bool
    ) -> None:
        if self._writes is not None and cursor.description is None:
            self._writes.append(Write(statement, values if many else [values]))


class Snapshot(Database):
    """A private copy of a file as it was at one moment. It can be upgraded, and is gone once it is closed."""

    def __init__(self, path: Path) -> None:
        self._why_frozen = ""
        # With no name, SQLite keeps a database in memory, spills it to a temporary file, and cleans up after it.
        self._copy = sqlite_files.connect("")
        wait = sqlite_files.COPY_WAIT_SECONDS
        with explained(path), closing(sqlite_files.connect_existing(path, wait)) as original:
            sqlite_files.copy(original, self._copy)
        super().__init__(path)

    def _connect(self) -> sqlite3.Connection:
        return self._copy

    @property
    def writable(self) -> bool:
        return False

    def check_in_place(self) -> None:
        """Nobody else can reach the copy."""

    def freeze(self, why: str) -> None:
        """From now on a change is refused with this message, since it would be lost with the copy."""
        self._why_frozen = why

    @contextmanager
    def transaction(self) -> Iterator[Session]:
        if self._why_frozen:
            raise LibraryUnwritable(self._why_frozen)
        with super().transaction() as session:
            yield session
