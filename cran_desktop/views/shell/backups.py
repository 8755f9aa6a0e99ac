"""The list of backups, to restore one."""

from PySide6.QtCore import QLocale, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QWidget

from cran_desktop.storage import backups
from cran_desktop.storage.backups import Backup
from cran_desktop.viewmodels.shell.backup_schedule import MINUTES_BETWEEN_BACKUPS, BackupSchedule
from cran_desktop.views.kit import Dialog, Row, SimpleTable, allow, button, label, toast
from cran_desktop.views.kit.theme import scaled


def when(backup: Backup) -> str:
    return f"{backup.time:%A} {backup.time.day} {backup.time:%B %Y, %H:%M}"


class BackupsDialog(Dialog):
    """With `damage`, it is offered unasked, and the newest sound backup is chosen."""

    def __init__(self, parent: QWidget, backup_schedule: BackupSchedule, damage: str = "") -> None:
        super().__init__(parent, "The library is damaged" if damage else "Backups")
        self._safekeeping = backup_schedule
        self._parent = parent
        self._listed: dict[str, Backup] = {}
        about = (
            f"{damage} Restoring a backup sets the damaged file aside, under a new name."
            if damage
            else f"The whole library is backed up at each start and every {MINUTES_BETWEEN_BACKUPS} minutes, if it has "
            "changed. Restoring takes every campaign back to that moment. The library as it is now is backed up "
            "first, so you can return to it."
        )
        self.table = SimpleTable("Backups", ["Made", "Why", "Size"], right=[2], empty_text="No backup yet.")
        self.table.setMinimumSize(scaled(560), scaled(260))
        for widget in (
            label(about, wrap=True),
            self.table,
            label(f"The library is {backup_schedule.path}", "small", wrap=True),
        ):
            self.body.addWidget(widget)
        self.footer.insertWidget(0, button("Back up now", lambda: backup_schedule.back_up("by hand")))
        self.footer.insertWidget(1, button("Show the folder", self._show_folder))
        self.add_buttons("Restore", self._restore, "Close").setDefault(False)
        backup_schedule.backed_up.connect(self._refresh)
        backup_schedule.failed.connect(self.show_problem)
        self._refresh()
        if damage:
            self.table.choose(next((key for key, one in self._listed.items() if backups.is_sound(one)), ""))

    def _refresh(self) -> None:
        self._listed = {backup.path.name: backup for backup in backups.listed(self._safekeeping.path)}
        self.table.set_rows(
            Row(key, [when(one), one.reason, QLocale().formattedDataSize(one.path.stat().st_size, 1)])
            for key, one in self._listed.items()
        )
        self.table.choose(next(iter(self._listed), ""))
        allow(self.ok, "" if self._listed else "There is no backup yet.")

    def _show_folder(self) -> None:
        QDesktopServices.openUrl(QUrl.fromLocalFile(self._safekeeping.path.resolve().parent))

    def _restore(self) -> None:
        if backup := self._listed.get(self.table.chosen_key()):
            self._safekeeping.restore(backup)
            toast(self._parent, f"The library is as it was on {when(backup)}.", "good")
