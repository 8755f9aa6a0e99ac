"""Keeping the open library safe: timed backups, a watch on its file, and going back to a backup."""

from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass

from PySide6.QtCore import QObject, QTimer, Signal

from cran_desktop.storage import backup_files, backups
from cran_desktop.storage.backups import Backup
from cran_desktop.storage.failures import LibraryFailure, LibraryLost, LibraryReplaced
from cran_desktop.storage.rescue import rescue
from cran_desktop.viewmodels.shell.campaigns import Campaigns

MINUTES_BETWEEN_BACKUPS = 30
MS_AFTER_START = 1500
MS_BETWEEN_LOOKS = 2000


@dataclass(frozen=True)
class Loss:
    """What happened to the open library's file, and the backup that has all it held, if one could be made."""

    cause: LibraryLost
    rescued: Backup | None
    why_not_rescued: str = ""

    @property
    def replaced(self) -> bool:
        """Whether another library is in its place, which could be loaded. Otherwise it is missing or damaged."""
        return isinstance(self.cause, LibraryReplaced)


class BackupSchedule(QObject):
    """Makes backups off the window's thread, and notices when the library's file is lost.

    `loss` is set from then until a backup is restored, the library is reloaded, or the file is back as it was.
    """

    backed_up = Signal()
    failed = Signal(str)
    lost = Signal()  # The user must now choose how to go on.
    loss_changed = Signal()
    _finished = Signal(object, object)  # From the worker: the backup's stamp, or else the failure.

    def __init__(self, campaigns: Campaigns, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._campaigns = campaigns
        self._library = campaigns.library
        self.path = campaigns.library.path
        self.loss: Loss | None = None
        self._last_look = ""
        self._worker = ThreadPoolExecutor(1)
        self._latest: Future[None] | None = None
        self._finished.connect(self._after_backup)
        self.timer = QTimer(self, interval=MINUTES_BETWEEN_BACKUPS * 60_000)
        self.timer.timeout.connect(lambda: self.back_up_if_changed("while in use"))
        self._watch = QTimer(self, interval=MS_BETWEEN_LOOKS)
        self._watch.timeout.connect(self.look_at_file)
        campaigns.switched.connect(self._follow_workspace)
        self._follow_workspace()

    def begin(self) -> None:
        """Starts the timers, once the window is open."""
        QTimer.singleShot(MS_AFTER_START, self, lambda: self.back_up_if_changed("at start"))
        self.timer.start()
        self._watch.start()

    @property
    def warning(self) -> str:
        """Why changes cannot be saved, if that is known before one is tried."""
        if self.loss:
            return f"{self.loss.cause} See File ▸ Backups."
        if not self._library.database.writable:
            return "The library cannot be written. You can read, print and export."
        return ""

    def back_up_if_changed(self, reason: str) -> None:
        self.look_at_file()
        if self._last_look or not self._library.database.writable:
            return
        with suppress(LibraryFailure):  # They can as well go the next time.
            self._library.drop_unreachable_pictures()
        if self._library.campaigns() and backups.has_changed(self.path):
            self.back_up(reason)

    def back_up(self, reason: str) -> None:
        self._latest = self._worker.submit(self._make, reason)

    def wait(self) -> None:
        """Returns once no backup is being made."""
        if self._latest:
            self._latest.result()

    def _make(self, reason: str) -> None:
        try:
            backup = backups.make(self.path, reason)
            backups.thin(self.path)
        except LibraryFailure as failure:
            self._finished.emit(None, failure)
        else:
            self._finished.emit(backup_files.stamp_in(backup.path), None)

    def _after_backup(self, stamp: int | None, failure: LibraryFailure | None) -> None:
        if isinstance(failure, LibraryLost):
            self._after_loss(failure)
        elif failure:
            self.failed.emit(f"No backup could be made. {failure}")
        else:
            self._library.database.recent_writes.forget_up_to(stamp)
            self.backed_up.emit()

    def look_at_file(self) -> None:
        """Reports what has happened to the library's file since the last look."""
        try:
            self._library.database.check_in_place()
        except LibraryLost as failure:
            if str(failure) != self._last_look:
                self._last_look = str(failure)
                self._report(failure)
        except LibraryFailure:
            pass  # It is locked for the moment, and the next look will tell.
        else:
            if self._last_look:
                self._end_loss()

    def _follow_workspace(self) -> None:
        if self._campaigns.workspace:
            self._campaigns.workspace.library_lost.connect(self._after_loss)

    def _after_loss(self, cause: LibraryLost) -> None:
        """Reports a loss that a step or a backup ran into. If a look sees it too, a later look can see it end."""
        self._last_look = ""
        self.look_at_file()
        if not self._last_look:
            self._report(cause)

    def _report(self, cause: LibraryLost) -> None:
        self._rescue(cause)
        self.lost.emit()

    def rescue_latest_work(self) -> None:
        """Brings a rescue up to date. A damaged library can go on taking changes after it was made."""
        if self.loss:
            self._rescue(self.loss.cause)

    def _rescue(self, cause: LibraryLost) -> None:
        self.wait()
        database = self._library.database
        rescued = self.loss.rescued if self.loss else None
        try:
            if not (
                rescued and rescued.path.exists() and backup_files.stamp_in(rescued.path) == database.stamp
            ):
                rescued = rescue(database)
            self.loss = Loss(cause, rescued)
        except LibraryFailure as failure:
            self.loss = Loss(cause, None, str(failure))
        self.loss_changed.emit()

    def _end_loss(self) -> None:
        self.loss = None
        self._last_look = ""
        self.loss_changed.emit()

    def restore(self, backup: Backup) -> int:
        """Takes the whole library back to a backup, and says how many pictures could not be found."""
        self._campaigns.switching.emit()
        self.look_at_file()
        self.wait()
        self._library.close()
        pictures_lost = backups.restore(backup, self.path)
        self.reload()
        return pictures_lost

    def reload(self) -> None:
        """Goes on with whatever library is now in the file."""
        self.wait()
        self._campaigns.reload()
        self._end_loss()
        self.back_up_if_changed("after loading")
