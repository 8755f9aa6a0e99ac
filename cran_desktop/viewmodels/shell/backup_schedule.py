"""When backups are made, and going back to one."""

from concurrent.futures import Future, ThreadPoolExecutor

from PySide6.QtCore import QObject, QTimer, Signal

from cran_desktop.storage import backups
from cran_desktop.storage.backups import Backup
from cran_desktop.storage.database import LibraryDamaged, LibraryFailure
from cran_desktop.viewmodels.shell.campaigns import Campaigns

MINUTES_BETWEEN_BACKUPS = 30
MS_AFTER_START = 1500


class BackupSchedule(QObject):
    """Backups are made off the window's thread, and only of a library that has changed since the last."""

    backed_up = Signal()
    failed = Signal(str)
    found_damaged = Signal(str)

    def __init__(self, campaigns: Campaigns, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._campaigns = campaigns
        self.path = campaigns.library.path
        self._worker = ThreadPoolExecutor(1)
        self._latest: Future[None] | None = None
        self.timer = QTimer(self, interval=MINUTES_BETWEEN_BACKUPS * 60_000)
        self.timer.timeout.connect(lambda: self.back_up_if_changed("while in use"))

    def begin(self) -> None:
        QTimer.singleShot(MS_AFTER_START, self, lambda: self.back_up_if_changed("at start"))
        self.timer.start()

    def back_up_if_changed(self, reason: str) -> None:
        if self._campaigns.library.campaigns() and backups.has_changed(self.path):
            self.back_up(reason)

    def back_up(self, reason: str) -> None:
        self._latest = self._worker.submit(self._make, reason)

    def _make(self, reason: str) -> None:
        try:
            backups.make(self.path, reason)
            backups.thin(self.path)
        except LibraryDamaged as damage:
            self.found_damaged.emit(str(damage))
        except LibraryFailure as failure:
            self.failed.emit(f"No backup could be made. {failure}")
        else:
            self.backed_up.emit()

    def wait(self) -> None:
        if self._latest:
            self._latest.result()

    def restore(self, backup: Backup) -> None:
        """The library as it is becomes a backup first, or if it is damaged is set aside."""
        campaigns = self._campaigns
        campaigns.switching.emit()
        self.wait()
        campaigns.library.close()
        try:
            try:
                backups.make(self.path, "before a restore")
            except LibraryDamaged:
                if backups.is_sound(backup):
                    backups.set_aside(self.path)
            backups.put_back(backup, self.path)
        finally:
            campaigns.library.open()
        campaigns.open_latest()
