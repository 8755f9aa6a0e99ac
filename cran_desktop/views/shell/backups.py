"""The dialog that lists the backups, to restore one."""

from PySide6.QtCore import QLocale, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QWidget

from cran_desktop.viewmodels.shell.backup_list import BackupList, BackupListState
from cran_desktop.viewmodels.shell.backup_schedule import BackupSchedule
from cran_desktop.views.kit import Dialog, Row, SimpleTable, allow, button, label, toast
from cran_desktop.views.kit.theme import scaled


class BackupsDialog(Dialog):
    """The list of backups. It opens unasked when the library's file is lost, and then says what happened."""

    def __init__(self, parent: QWidget, schedule: BackupSchedule) -> None:
        super().__init__(parent, "Backups")
        self._parent = parent
        self._folder = schedule.path.absolute().parent
        self._shown: BackupListState | None = None
        self.model = BackupList(schedule, self)
        self._about = label(wrap=True)
        self.table = SimpleTable("Backups", ["Made", "Why", "Size"], right=[2], empty_text="No backup yet.")
        self.table.setMinimumWidth(scaled(600))
        for widget in (self._about, self.table, label(f"The library is {schedule.path}", "small", wrap=True)):
            self.body.addWidget(widget)
        self._back_up = button("Back up now", self.model.back_up)
        self._reload = button("Reload", lambda: self._confirm(self._reload_library), primary=True)
        self.footer.insertWidget(0, self._back_up)
        self.footer.insertWidget(1, button("Show the folder", self._show_folder))
        self.add_buttons("Restore", self._restore, "Close").setDefault(False)
        self.footer.addWidget(self._reload)
        self.table.chosen.connect(self.model.choose)
        self.model.changed.connect(self._refresh)
        schedule.failed.connect(self.show_problem)
        self._refresh()

    def _refresh(self) -> None:
        state = self.model.state
        if state == self._shown:
            return
        self._shown = state
        self.setWindowTitle(state.title)
        self.title.setText(state.title)
        self._about.setText(state.about)
        self.table.set_rows(
            Row(one.key, [one.made, one.reason, QLocale().formattedDataSize(one.size, 1)])
            for one in state.rows
        )
        self.table.choose(state.chosen)
        self._back_up.setVisible(state.can_back_up)
        self._reload.setVisible(state.can_reload)
        allow(self.ok, "" if state.rows else "There is no backup yet.")

    def _show_folder(self) -> None:
        QDesktopServices.openUrl(QUrl.fromLocalFile(self._folder))

    def _restore(self) -> None:
        toast(self._parent, self.model.restore(), "good")

    def _reload_library(self) -> None:
        toast(self._parent, self.model.reload(), "good")
