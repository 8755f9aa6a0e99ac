"""Reading any of the app's files with all its checks. The window and the commands both come here."""

from pathlib import Path

from cran_desktop.exchange.files.any_file import AnyFile, read_any
from cran_desktop.exchange.files.character_file import CharacterFile
from cran_desktop.exchange.files.documents import about_file
from cran_desktop.exchange.files.pack import Pack
from cran_desktop.rules.model.records import Portrait


def read_file(path: Path) -> AnyFile:
    """The file, once its portraits and pictures too are found sound. Raises Refusal, with the file's name."""
    file = read_any(path)
    if portraits := _portraits_of(file):
        # Most files have none, and a command then needs no Qt.
        from cran_desktop.viewmodels.shared.portraits import check_portraits

        with about_file(path):
            check_portraits(portraits)
    if isinstance(file, Pack) and file.pictures:
        from cran_desktop.viewmodels.maps.images import check_stored

        with about_file(path):
            for picture in file.pictures:
                check_stored(picture)
    return file


def _portraits_of(file: AnyFile) -> list[Portrait]:
    if isinstance(file, CharacterFile):
        return [one.portrait for one in (file, *file.companions) if one.portrait]
    return [one for one in file.records if isinstance(one, Portrait)] if isinstance(file, Pack) else []
