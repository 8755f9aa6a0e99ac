"""Opening the library at the start, and what can be done when that fails."""

from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.storage import backups, opening
from cran_desktop.storage.backups import Backup
from cran_desktop.storage.database import Database
from cran_desktop.storage.failures import LibraryDamaged
from cran_desktop.storage.library import Library
from cran_desktop.viewmodels.shell.backup_list import when
from cran_desktop.viewmodels.shell.campaigns import Campaigns


@dataclass(frozen=True)
class Remedy:
    """Something to try, under the words of its button."""

    text: str
    attempt: Callable[[], "Campaigns | Obstacle"]


@dataclass(frozen=True)
class Obstacle:
    """Why the library is not open, with the remedies, the best first. Until one is tried, nothing is changed."""

    title: str
    text: str
    remedies: tuple[Remedy, ...]


def open_library(path: Path, open_database: opening.Opener = opening.open_for_use) -> Campaigns | Obstacle:
    """The library's campaigns, or what stands in the way."""
    try:
        with ExitStack() as on_failure:
            campaigns = Campaigns(on_failure.enter_context(closing(Library(path, open_database))))
            on_failure.pop_all()
    except LibraryDamaged as damage:
        return _offer_to_restore(path, str(damage))
    except Refusal as refusal:
        again = Remedy("Try again", partial(open_library, path))
        return Obstacle("The library cannot be opened", str(refusal), (again,))
    return campaigns


def _offer_to_restore(path: Path, damage: str) -> Obstacle:
    remedies = [Remedy("Start an empty library", partial(open_library, path, _start_empty))]
    news = "There is no sound backup."
    if backup := next(filter(backups.is_sound, backups.listed(path)), None):
        remedies.insert(
            0, Remedy("Restore that backup", partial(open_library, path, partial(_restore, backup)))
        )
        news = f"The newest sound backup is from {when(backup)}."
    if path.exists():
        news += " The damaged file will be kept beside the new one, under another name."
    return Obstacle("The library is missing or damaged", f"{damage}\n\n{news}", tuple(remedies))


def _restore(backup: Backup, path: Path) -> Database:
    backups.restore(backup, path)
    return opening.open_for_use(path)


def _start_empty(path: Path) -> Database:
    backups.set_aside(path)
    return opening.open_new(path)
