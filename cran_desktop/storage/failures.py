"""What can go wrong with a library, in plain words."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy.exc import DBAPIError

from cran_desktop.rules.core.errors import Refusal

_WHY_UNWRITABLE = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_READONLY: "the file or its folder is read-only",
    sqlite3.SQLITE_CANTOPEN: "the file or its folder is missing or read-only",
    sqlite3.SQLITE_IOERR: "the disk reported an error, or is full",
}


class LibraryFailure(Refusal):
    """A library could not be read or written. Whatever was being saved was not."""


class LibraryUnwritable(LibraryFailure):
    """The disk takes no change. What it holds may well be readable."""


class LibraryLost(LibraryFailure):
    """The file no longer holds what was saved in it."""


class LibraryDamaged(LibraryLost):
    """The file is missing, cut short or corrupt."""


class LibraryReplaced(LibraryLost):
    """Another program, such as a sync tool, has put a different library in the place of the open one."""


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turns the errors of SQLite and of the disk into a LibraryFailure about the library at `path`."""
    try:
        yield
    except DBAPIError as error:
        raise _failure_of(path, error.orig or error) from error
    except sqlite3.Error as error:
        raise _failure_of(path, error) from error
    except UnicodeDecodeError as error:
        raise garbled(path) from error
    except OSError as error:
        raise LibraryUnwritable(f"{error.filename or path} cannot be used: {error.strerror}.") from error


def _failure_of(path: Path, error: BaseException) -> LibraryFailure:
    # The driver has no code for this error of its own, and quotes the whole text.
    if str(error).startswith("Could not decode to UTF-8"):
        return garbled(path)
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
        return LibraryDamaged(f"The library {path} is damaged: {error}.")
    if code in _WHY_UNWRITABLE:
        return LibraryUnwritable(_unusable(path, _WHY_UNWRITABLE[code]))
    if code == sqlite3.SQLITE_BUSY:
        return LibraryFailure(_unusable(path, "another program has locked it"))
    return LibraryFailure(_unusable(path, error))


def garbled(path: Path) -> LibraryDamaged:
    return LibraryDamaged(f"The library {path} is damaged: some of its text cannot be read.")


def _unusable(path: Path, cause: object) -> str:
    return f"The library {path} cannot be used: {cause}. Nothing was changed."
