"""The list of backups: choosing one to restore, also after the library's file was lost."""

from dataclasses import dataclass

from PySide6.QtCore import QObject, Signal

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.formatting import counted
from cran_desktop.storage import backups
from cran_desktop.storage.backups import Backup
from cran_desktop.viewmodels.shell.backup_schedule import MINUTES_BETWEEN_BACKUPS, BackupSchedule, Loss

_ABOUT_BACKUPS = (
    f"The whole library is backed up at each start and every {MINUTES_BETWEEN_BACKUPS} minutes, if it has changed. "
    "Restoring takes every campaign back to that moment. The library as it is now is backed up first, so you can "
    "return to it."
)


def when(backup: Backup) -> str:
    """When a backup was made, in words."""
    return f"{backup.time:%A} {backup.time.day} {backup.time:%B %Y, %H:%M}"


@dataclass(frozen=True)
class BackupRow:
    """A backup as the list shows it. `size` is in bytes."""

    key: str
    made: str
    reason: str
    size: int


@dataclass(frozen=True)
class BackupListState:
    """All that the dialog shows. `chosen` is a row's key."""

    title: str
    about: str
    rows: tuple[BackupRow, ...]
    chosen: str
    can_back_up: bool
    can_reload: bool


class BackupList(QObject):
    """The backups, with one of them chosen. The choice stays while others are made."""

    changed = Signal()

    def __init__(self, schedule: BackupSchedule, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._schedule = schedule
        self._listed: dict[str, Backup] = {}
        self._chosen = ""
        schedule.rescue_latest_work()
        schedule.backed_up.connect(self._read)
        schedule.loss_changed.connect(self._choose_afresh)
        self._choose_afresh()

    @property
    def state(self) -> BackupListState:
        loss = self._schedule.loss
        return BackupListState(
            title=_title(loss),
            about=_about(loss),
            rows=tuple(BackupRow(key, when(one), one.reason, one.size) for key, one in self._listed.items()),
            chosen=self._chosen,
            can_back_up=loss is None,
            can_reload=loss is not None and loss.replaced,
        )

    def choose(self, key: str) -> None:
        self._chosen = key
        self.changed.emit()

    def back_up(self) -> None:
        self._schedule.back_up("by hand")

    def restore(self) -> str:
        """Restores the chosen backup, and returns what to tell the user."""
        backup = self._listed.get(self._chosen)
        if backup is None:
            raise Refusal("Choose a backup first.")
        pictures_lost = self._schedule.restore(backup)
        news = f"The library is as it was on {when(backup)}."
        return f"{news} {counted(pictures_lost, 'picture')} could not be found." if pictures_lost else news

    def reload(self) -> str:
        """Loads the library that another program put in the place of ours, and returns what to tell the user."""
        loss = self._schedule.loss
        self._schedule.reload()
        news = "The library is reloaded."
        return f"{news} What was here before is under File ▸ Backups." if loss and loss.rescued else news

    def _choose_afresh(self) -> None:
        loss = self._schedule.loss
        listed = backups.listed(self._schedule.path)
        candidates = filter(backups.is_sound, listed) if loss else iter(listed)
        first = loss.rescued if loss and loss.rescued else next(candidates, None)
        self._chosen = first.path.name if first else ""
        self._read()

    def _read(self) -> None:
        self._listed = {backup.path.name: backup for backup in backups.listed(self._schedule.path)}
        if not self._chosen and not self._schedule.loss:
            self._chosen = next(iter(self._listed), "")
        self.changed.emit()


def _title(loss: Loss | None) -> str:
    if loss is None:
        return "Backups"
    return "The library was replaced" if loss.replaced else "The library is missing or damaged"


def _about(loss: Loss | None) -> str:
    if loss is None:
        return _ABOUT_BACKUPS
    if loss.rescued:
        ours = f"Nothing is lost: all that you did here is in the backup “{backups.RESCUED}”."
    else:
        ours = f"What you did here since the last backup could not be rescued. {loss.why_not_rescued}"
    if loss.replaced:
        choice = "Reload goes on with the other version. Restore goes on with yours, and backs up the other."
    else:
        choice = "Restore a backup to go on. What is left of the file is kept beside it, under a new name."
    return f"{loss.cause}\n\n{ours}\n\n{choice}"
