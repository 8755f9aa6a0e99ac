"""Checked copies of a library, in a folder beside it. They can be made from any thread."""

import re
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from cran_desktop.storage import backup_budget, backup_files, schema, sqlite_files
from cran_desktop.storage.database import Database
from cran_desktop.storage.failures import LibraryDamaged, LibraryFailure, explained

# Reasons are part of the files' names. These are the ones of safeguards.
BEFORE_AN_UPGRADE = "before an upgrade"
BEFORE_A_RESTORE = "before a restore"
RESCUED = "rescued from this window"

_TIME = "%Y-%m-%d %H.%M.%S"
_NAME = re.compile(r"(\d{4}-\d\d-\d\d \d\d\.\d\d\.\d\d) (.+?)(?: \((\d+)\))?\.(?:zip|sqlite)")


@dataclass(frozen=True)
class Backup:
    """One backup. Its `number` gives the order; its `time` is what the clock said, and is only shown."""

    path: Path
    time: datetime
    reason: str
    number: int
    size: int

    @property
    def is_safeguard(self) -> bool:
        return self.reason in (BEFORE_AN_UPGRADE, BEFORE_A_RESTORE, RESCUED)


def folder_of(library: Path) -> Path:
    return library.with_name(f"{library.stem} backups")


def listed(library: Path) -> list[Backup]:
    """The library's backups, newest first. Those of format 1 have no number, and are counted down from 0."""
    found = []
    for path in folder_of(library).glob("*"):
        if name := _NAME.fullmatch(path.name):
            with suppress(ValueError, FileNotFoundError):  # Digits that are no date; one just thinned away.
                time = datetime.strptime(name[1], _TIME)
                found.append(Backup(path, time, name[2], int(name[3] or 0), path.stat().st_size))
    found.sort(key=lambda backup: (backup.number, backup.time), reverse=True)
    countdown = count(0, -1)
    return [backup if backup.number else replace(backup, number=next(countdown)) for backup in found]


def has_changed(library: Path) -> bool:
    """Whether the library differs from its newest backup."""
    with explained(library):
        newest = next(iter(listed(library)), None)
        return newest is None or backup_files.stamp_in(newest.path) != sqlite_files.stamp_at(library)


def make(library: Path, reason: str, write_draft: Callable[[Path], None] | None = None) -> Backup:
    """Backs up the library, or what `write_draft` puts at the path that it is given.

    Raises LibraryDamaged if the copy turns out to be, and then keeps nothing.
    """
    write_draft = write_draft or partial(sqlite_files.copy_file, library)
    with explained(library), _draft_path() as path:
        write_draft(path)
        with closing(Database(path)) as draft:
            revision = _checked_revision(draft, f"The library {library}")
            suffix = backup_files.PACKED if revision == schema.REVISION else backup_files.PLAIN
            number = max((backup.number for backup in listed(library)), default=0) + 1
            time = datetime.now().replace(microsecond=0)
            target = folder_of(library) / f"{time:{_TIME}} {reason} ({number}){suffix}"
            target.parent.mkdir(parents=True, exist_ok=True)
            backup_files.write(draft, target)
        return Backup(target, time, reason, number, target.stat().st_size)


def thin(library: Path) -> None:
    """Deletes the backups that are over the budget, the pictures that none needs, and what a crash left unfinished."""
    folder = folder_of(library)
    with explained(library):
        for backup in backup_budget.to_drop(listed(library)):
            backup.path.unlink()
        needed = {name for backup in listed(library) for name in backup_files.pictures_of(backup.path)}
        unneeded = [path for path in folder.glob(f"{backup_files.PICTURES}/*") if path.name not in needed]
        for path in [*unneeded, *folder.glob(f"*{backup_files.UNFINISHED}*")]:
            path.unlink()


def is_sound(backup: Backup) -> bool:
    """Whether it could be restored."""
    try:
        with _unpacked(backup):
            return True
    except LibraryFailure:
        return False


def restore(backup: Backup, library: Path) -> int:
    """Makes a closed library what the backup holds, and says how many pictures could not be found.

    The library as it is becomes a backup first, or if it is damaged is set aside.
    """
    with _unpacked(backup) as (draft, pictures_lost):
        try:
            make(library, BEFORE_A_RESTORE)
        except LibraryDamaged:
            set_aside(library)
        with explained(library):
            sqlite_files.copy_file(draft, library)
    return pictures_lost


def set_aside(library: Path) -> None:
    """Renames a damaged library, which must be closed, if anything is left of it."""
    stem = f"{library.stem} damaged {datetime.now():{_TIME}}"
    names = (library.with_stem(f"{stem} {number}" if number else stem) for number in count())
    aside = next(name for name in names if not name.exists())
    # Its journal goes first: left behind, it would be played into whatever takes the library's place.
    for ending in ("-journal", ""):
        with explained(library), suppress(FileNotFoundError):
            Path(f"{library}{ending}").rename(f"{aside}{ending}")


@contextmanager
def _draft_path() -> Iterator[Path]:
    """A place for a working copy, away from sync tools and off the network."""
    with TemporaryDirectory(prefix="cran-backup-", ignore_cleanup_errors=True) as folder:
        yield Path(folder, "library.sqlite")


@contextmanager
def _unpacked(backup: Backup) -> Iterator[tuple[Path, int]]:
    """A checked working copy of what the backup holds, and how many pictures it lacks."""
    with explained(backup.path), _draft_path() as path:
        try:
            pictures_lost = backup_files.read(backup.path, path)
            with closing(Database(path)) as draft:
                revision = _checked_revision(draft, "It")
        except LibraryDamaged as damage:
            raise LibraryFailure(f"The backup {backup.path.name} is damaged. Choose another.") from damage
        if revision > schema.REVISION:
            raise LibraryFailure(f"The backup {backup.path.name} is from a newer version of CRAN Desktop.")
        yield path, pictures_lost


def _checked_revision(draft: Database, what: str) -> str:
    """The revision of a working copy. Raises LibraryDamaged, about `what`, unless all of it is sound."""
    try:
        (verdict,) = draft.pragma("integrity_check(1)")
        revision = schema.stored_revision(draft)
    except LibraryDamaged as damage:
        raise LibraryDamaged(f"{what} is damaged: part of it cannot be read.") from damage
    if verdict != "ok":
        raise LibraryDamaged(f"{what} is damaged: {verdict.splitlines()[-1]}.")
    if revision is None:
        raise LibraryDamaged(f"{what} is damaged: it holds no library.")
    return revision
