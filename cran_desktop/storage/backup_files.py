"""One backup as a file: a zip of the library without its pictures, which all backups share in a folder beside it.

A library of another revision is kept as a plain SQLite file instead, which the app that made it can restore.
"""

import os
import re
import shutil
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from typing import BinaryIO
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from sqlmodel import Session, col, select

from cran_desktop.rules.model.records import Portrait
from cran_desktop.storage.database import Database
from cran_desktop.storage.failures import LibraryDamaged
from cran_desktop.storage.tables import PictureRow, RecordRow

PACKED = ".zip"
PLAIN = ".sqlite"
UNFINISHED = ".unfinished"
PICTURES = "pictures"  # The folder, in which each is named by its digest.
PICTURE_SHELVES = (Portrait.shelf,)  # Of records that are large and never change.
_LIBRARY = "library.sqlite"
_PICTURE_LIST = "pictures.txt"
_STAMP = "stamp.txt"
_DIGEST = re.compile("[0-9a-f]{64}")
_BROKEN_ZIP = (BadZipFile, zlib.error, EOFError, KeyError, ValueError, NotImplementedError)


def write(draft: Database, target: Path) -> None:
    """Makes a backup of a private copy of the library, which this uses up. The target's suffix says of which form."""
    if target.suffix == PLAIN:
        with draft.path.open("rb") as source, _written_whole(target) as file:
            shutil.copyfileobj(source, file)
        return
    stamp = draft.stamp
    digests = _take_out_pictures(draft, target.with_name(PICTURES))
    draft.vacuum()
    with _written_whole(target) as file, ZipFile(file, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        archive.write(draft.path, _LIBRARY)
        archive.writestr(_PICTURE_LIST, "\n".join(digests))
        archive.writestr(_STAMP, str(stamp))


def read(backup: Path, draft: Path) -> int:
    """Writes the library that a backup holds to `draft`, and says how many of its pictures could not be found."""
    if backup.suffix == PLAIN:
        shutil.copyfile(backup, draft)
        return 0
    try:
        with ZipFile(backup) as archive, archive.open(_LIBRARY) as source, draft.open("wb") as file:
            shutil.copyfileobj(source, file)
    except _BROKEN_ZIP as error:
        raise LibraryDamaged(f"The backup {backup.name} is damaged: {error}.") from error
    with closing(Database(draft)) as database:
        return _put_back_pictures(database, backup.with_name(PICTURES))


def stamp_in(backup: Path) -> int | None:
    """The stamp of the library that was backed up, if the backup tells it."""
    text = _member(backup, _STAMP)
    return int(text) if text.isdecimal() else None


def pictures_of(backup: Path) -> set[str]:
    """The names of the files that a backup needs from the folder of pictures."""
    return set(_member(backup, _PICTURE_LIST).split())


def _member(backup: Path, name: str) -> str:
    if backup.suffix == PACKED:
        with suppress(*_BROKEN_ZIP), ZipFile(backup) as archive:
            return archive.read(name).decode()
    return ""


def _pictures(session: Session) -> Iterator[RecordRow | PictureRow]:
    """The rows that hold portraits and maps' pictures, one in memory at a time."""
    keys = select(RecordRow.campaign, RecordRow.shelf, RecordRow.id)
    for key in session.exec(keys.where(col(RecordRow.shelf).in_(PICTURE_SHELVES))).all():
        yield session.get_one(RecordRow, tuple(key))
    for picture_id in session.exec(select(PictureRow.id)).all():
        yield session.get_one(PictureRow, picture_id)


def _held_by(row: RecordRow | PictureRow) -> bytes:
    return row.content if isinstance(row, PictureRow) else row.body.encode()


def _fill(row: RecordRow | PictureRow, content: bytes) -> None:
    if isinstance(row, PictureRow):
        row.content = content
    else:
        row.body = content.decode()


def _take_out_pictures(draft: Database, folder: Path) -> list[str]:
    """Leaves a digest in the place of each. A file that is already there is checked, and mended if it must be."""
    digests = []
    with draft.transaction() as session:
        for row in _pictures(session):
            content = _held_by(row)
            digest = sha256(content).hexdigest()
            if _picture(folder, digest) is None:
                folder.mkdir(exist_ok=True)
                with _written_whole(folder / digest) as file:
                    file.write(content)
            _fill(row, digest.encode())
            digests.append(digest)
    return digests


def _put_back_pictures(draft: Database, folder: Path) -> int:
    """Returns how many are lost. A campaign without a picture is worth far more than none."""
    lost = 0
    with draft.transaction() as session:
        for row in _pictures(session):
            if content := _picture(folder, _held_by(row).decode(errors="replace")):
                _fill(row, content)
            else:
                session.delete(row)
                lost += 1
    return lost


def _picture(folder: Path, digest: str) -> bytes | None:
    """What is kept under a digest, if it is there and whole."""
    if not _DIGEST.fullmatch(digest) or not (folder / digest).is_file():
        return None
    content = (folder / digest).read_bytes()
    return content if sha256(content).hexdigest() == digest else None


@contextmanager
def _written_whole(path: Path) -> Iterator[BinaryIO]:
    """A file that gets its name only once all of it is on the disk."""
    unfinished = path.with_suffix(UNFINISHED)
    try:
        with unfinished.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)
