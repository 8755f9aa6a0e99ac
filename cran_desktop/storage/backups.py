"""Verified copies of a library, in a folder beside it. Safe to make from any thread."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import count
from pathlib import Path

from cran_desktop.storage.database import LOCK_WAIT_SECONDS, LibraryDamaged, LibraryFailure, failure_of

ALWAYS_KEPT = 10
# Up to each age, the newest backup of each such period is kept.
_PERIODS = (
    (timedelta(days=1), "%Y-%m-%d %H"),
    (timedelta(days=14), "%Y-%m-%d"),
    (timedelta(days=90), "%Y week %W"),
    (timedelta.max, "%Y %m"),
)
_STAMP = "%Y-%m-%d %H.%M.%S"
_NAME = re.compile(r"(\d{4}-\d\d-\d\d \d\d\.\d\d\.\d\d) (.+)\.sqlite")
_PAGES_AT_A_TIME = 1024  # Between two batches the app can save.


@dataclass(frozen=True)
class Backup:
    path: Path
    time: datetime
    reason: str


def folder_of(library: Path) -> Path:
    return library.with_name(f"{library.stem} backups")


def listed(library: Path) -> list[Backup]:
    """The newest first."""
    found = []
    for path in folder_of(library).glob("*.sqlite"):
        if name := _NAME.fullmatch(path.name):
            with suppress(ValueError):  # Digits that are no date.
                found.append(Backup(path, datetime.strptime(name[1], _STAMP), name[2]))
    return sorted(found, key=lambda backup: (backup.time, backup.path.stat().st_mtime), reverse=True)


def has_changed(library: Path) -> bool:
    """Since its newest backup was begun."""
    backups = listed(library)
    if not backups or backups[0].time > datetime.now():  # The clock was set back.
        return True
    return library.stat().st_mtime >= backups[0].time.timestamp()


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        raise failure_of(path, error) from error
    except OSError as error:
        raise LibraryFailure(f"{error.filename or path} cannot be written: {error.strerror}.") from error


def _existing(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=rw", uri=True, timeout=LOCK_WAIT_SECONDS))


def _copy(source: Path, target: Path) -> None:
    """One transaction on the target. SQLite would wait for ever on a locked file, so that is refused here."""

    def refuse_if_locked(status: int, _left: int, _total: int) -> None:
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            raise LibraryFailure(
                f"{source.name} cannot be copied to {target.name}: another program has locked one of them."
            )

    with _existing(source) as original, closing(sqlite3.connect(target, timeout=LOCK_WAIT_SECONDS)) as copy:
        original.backup(copy, pages=_PAGES_AT_A_TIME, progress=refuse_if_locked)


def _check(path: Path) -> str:
    with _existing(path) as connection:
        connection.execute("SELECT version_num FROM alembic_version").fetchone()
        return str(connection.execute("PRAGMA integrity_check(1)").fetchone()[0])


def is_sound(backup: Backup) -> bool:
    try:
        return _check(backup.path) == "ok"
    except sqlite3.Error:
        return False


def _unused(library: Path, reason: str) -> Backup:
    """A second backup within one second must not replace the first, which may be the one being restored."""
    time = datetime.now().replace(microsecond=0)
    while (path := folder_of(library) / f"{time:{_STAMP}} {reason}.sqlite").exists():
        time += timedelta(seconds=1)
    return Backup(path, time, reason)


def make(library: Path, reason: str) -> Backup:
    """Raises LibraryDamaged if the library turns out to be, and then keeps no copy."""
    with _explained(library):
        backup = _unused(library, reason)
        draft = backup.path.with_suffix(".unfinished")
        folder_of(library).mkdir(exist_ok=True)
        try:
            _copy(library, draft)
            if (verdict := _check(draft)) != "ok":
                raise LibraryDamaged(f"The library {library} is damaged: {verdict.splitlines()[-1]}.")
            draft.replace(backup.path)
        finally:
            draft.unlink(missing_ok=True)
    return backup


def to_drop(backups: list[Backup], now: datetime) -> list[Backup]:
    """Of backups listed newest first."""
    seen = set()
    surplus = []
    for number, backup in enumerate(backups):
        period = backup.time.strftime(next(form for age, form in _PERIODS if now - backup.time < age))
        if period in seen and number >= ALWAYS_KEPT:
            surplus.append(backup)
        seen.add(period)
    return surplus


def thin(library: Path) -> None:
    """Also clears away what a crash left of an unfinished backup."""
    with _explained(library):
        surplus = [backup.path for backup in to_drop(listed(library), datetime.now())]
        for path in [*surplus, *folder_of(library).glob("*.unfinished*")]:
            path.unlink()


def set_aside(library: Path) -> Path:
    """Renames a damaged library, which must be closed, and says to what."""
    stem = f"{library.stem} damaged {datetime.now():{_STAMP}}"
    names = (library.with_stem(stem + (f" {number}" if number else "")) for number in count())
    aside = next(name for name in names if not name.exists())
    with _explained(library):
        # Its journal goes first: left behind, it would be played into whatever takes the library's place.
        with suppress(FileNotFoundError):
            Path(f"{library}-journal").rename(f"{aside}-journal")
        library.rename(aside)
    return aside


def put_back(backup: Backup, library: Path) -> None:
    """All or nothing."""
    if not is_sound(backup):
        raise LibraryFailure(f"The backup {backup.path.name} is damaged. Choose another.")
    with _explained(library):
        _copy(backup.path, library)
