"""The one window."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QByteArray, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QStackedWidget

from cran_desktop.storage.failures import LibraryLost
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.campaign.starter_updates import first_notice
from cran_desktop.viewmodels.players.placement import Placement
from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.viewmodels.shared.dropped_files import files_in
from cran_desktop.viewmodels.shell.backup_schedule import BackupSchedule
from cran_desktop.viewmodels.shell.campaigns import Campaigns
from cran_desktop.viewmodels.shell.save_status import SaveStatus
from cran_desktop.viewmodels.shell.top_bar import TopBarState, top_bar_state
from cran_desktop.views import APP_NAME
from cran_desktop.views.dialogs.campaigns import fill_campaign_menu
from cran_desktop.views.kit import (
    column,
    flush_typing,
    has_toast,
    holder,
    toast,
    withdraw_toast,
)
from cran_desktop.views.kit.autosave import refused_texts
from cran_desktop.views.kit.file_dialogs import ask_to_open
from cran_desktop.views.kit.theme import apply_theme
from cran_desktop.views.shared.window import AppWindow
from cran_desktop.views.shell.lifetime import close_campaign_windows, stop_timers
from cran_desktop.views.shell.menus import Menus
from cran_desktop.views.shell.overflow import Overflow
from cran_desktop.views.shell.screens import SCREEN_CLASSES
from cran_desktop.views.shell.status_line import StatusLine
from cran_desktop.views.shell.top_bar import TopBar
from cran_desktop.views.shell.unsaved_dialog import UnsavedDialog
from cran_desktop.views.shell.welcome import Welcome

FIRST_SIZE = QSize(1440, 860)
SMALLEST_SIZE = QSize(640, 400)


class MainWindow(AppWindow):
    """The menus, the top bar, the status line, and the open campaign's screens or else the welcome page."""

    def __init__(self, campaigns: Campaigns, preferences: Preferences) -> None:
        super().__init__(campaigns, preferences)
        self._apply_theme()
        self.setAcceptDrops(True)
        self.backup_schedule = BackupSchedule(campaigns, self)
        self.backup_schedule.failed.connect(self._warn)
        self.backup_schedule.lost.connect(self.show_backups)
        campaigns.switching.connect(flush_typing)
        self.save_status = SaveStatus(campaigns, self.backup_schedule, refused_texts(self), self)
        self.save_status.changed.connect(self._show_save_status)
        self.save_status.warned.connect(self._warn)
        self.menus = Menus(self, self.ask_for_files, self.show_backups)
        self.bar = TopBar(partial(fill_campaign_menu, self), self.menus.undo, self.menus.redo)
        self.bar.chosen.connect(lambda key: self.reveal(ScreenLink(key)))
        self.pages = QStackedWidget()
        self.setCentralWidget(holder(column(self.bar, (Overflow(self.pages), 1), spacing=0)))
        self._status_line = StatusLine(self._show_unsaved)
        self.setStatusBar(self._status_line)
        campaigns.switched.connect(self._enter_campaign)
        preferences.changed.connect(self._preference_changed)
        self._restore_size()
        self._enter_campaign()
        if self.menus.as_gm() and Placement(preferences).was_left_open:
            self.menus.players.come_back()

    def _restore_size(self) -> None:
        self.setMinimumSize(SMALLEST_SIZE)
        if not self.restoreGeometry(self.preferences.get("geometry", QByteArray())):
            room = self.screen().availableSize()
            self.resize((room * 0.9).boundedTo(FIRST_SIZE))
            if room.height() < FIRST_SIZE.height():
                self.setWindowState(Qt.WindowState.WindowMaximized)

    def reveal(self, place: ScreenLink) -> None:
        flush_typing()
        place = self.navigation.follow(place)
        if place.screen not in self._screens:
            made = SCREEN_CLASSES[place.screen]()(self.workspace, self.preferences)
            self._screens[place.screen] = made
            self.pages.addWidget(made)
        screen = self._screens[place.screen]
        if place.subject:
            screen.reveal(place.subject)
        if place.screen != self.screen_key:
            self.screen_key = place.screen
            self.pages.setCurrentWidget(screen)
            self.bar.show_screens(self.navigation.tabs, place.screen)
            screen.setFocus()

    def open_files(self, paths: Sequence[Path]) -> None:
        """Opens characters, packs, encounters, maps and spreadsheets. Each waits for the one before it."""
        if paths:
            from cran_desktop.views.dialogs.files.opening import Opener

            (self.findChild(Opener) or Opener(self)).open(paths)

    def toggle_players_window(self) -> None:
        self.menus.players.toggle()

    def preview_spreadsheet(self, path: Path) -> None:
        from cran_desktop.views.screens.campaign.screen import CampaignScreen

        self.reveal(ScreenLink("campaign"))
        screen = self.current_screen
        assert isinstance(screen, CampaignScreen)
        screen.spreadsheets.preview(path)

    def come_forward(self, paths: Sequence[Path]) -> None:
        """Brings the window to the front, and opens the files that a second start was given."""
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.raise_()
        self.activateWindow()
        self.open_files(paths)

    def show_backups(self) -> None:
        from cran_desktop.views.shell.backups import BackupsDialog

        if not self.findChild(BackupsDialog):
            BackupsDialog(self, self.backup_schedule).open()

    def _warn(self, text: str) -> None:
        toast(self, text, "harm")

    def ask_for_files(self) -> None:
        from cran_desktop.viewmodels.files.opening import FILE_FILTER

        self.open_files(ask_to_open(self, "Open a file", FILE_FILTER))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if files_in(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.open_files(files_in(event.mimeData()))

    def _preference_changed(self, key: str) -> None:
        if key in ("theme", "text_scale"):
            self._apply_theme()

    def _apply_theme(self) -> None:
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        apply_theme(app, self.preferences.theme, self.preferences.text_scale)

    def _enter_campaign(self) -> None:
        self._remove_pages()
        workspace = self.campaigns.workspace
        self.bar.setVisible(workspace is not None)
        self.menus.refresh()
        self._show_titles()
        self.save_status.follow_campaign()
        if workspace is None:
            self.pages.addWidget(Welcome(self, self.ask_for_files))
            return
        workspace.changed.connect(self._after_step)
        workspace.revealed.connect(self.reveal)
        workspace.closed.connect(self._leave_campaign)
        try:
            self.reveal(ScreenLink())
        except Exception as error:
            # A screen that cannot be built must not keep the user from the others, or from the backups.
            self.bar.show_screens(self.navigation.tabs, "")
            sys.excepthook(type(error), error, error.__traceback__)
        QTimer.singleShot(0, self, self._mention_starter_updates)

    def _mention_starter_updates(self) -> None:
        """Any other message matters more, so then this one waits until the campaign is next opened."""
        workspace = self.campaigns.workspace
        with suppress(LibraryLost):  # The status line tells of that, and offers the remedy.
            if workspace and not has_toast(self) and (text := first_notice(workspace, self.preferences)):
                toast(self, text)

    def _leave_campaign(self) -> None:
        """Ends all that belongs to the workspace. Its screens end their own work as they are hidden."""
        workspace = self.workspace
        close_campaign_windows(self)
        self._remove_pages()
        stop_timers(workspace)
        workspace.revealed.disconnect(self.reveal)

    def _remove_pages(self) -> None:
        self._screens = {}
        self.screen_key = ""
        pages = [self.pages.widget(index) for index in range(self.pages.count())]
        # The one on show goes last, or each of the others would be shown and refreshed in its place.
        pages.sort(key=lambda page: page is self.pages.currentWidget())
        for page in filter(None, pages):
            self.pages.removeWidget(page)
            stop_timers(page)
            page.deleteLater()

    def _after_step(self) -> None:
        withdraw_toast(self)  # What a message says of Undo holds only until the next step.
        self._show_titles()

    def _show_titles(self) -> None:
        workspace = self.campaigns.workspace
        state = top_bar_state(workspace) if workspace else TopBarState()
        self.bar.show_state(state)
        # Qt reads "[*]" in a title as a marker, unless it is doubled.
        name = state.campaign.replace("[*]", "[*][*]")
        self.setWindowTitle(f"{name} – {APP_NAME}" if name else APP_NAME)

    def _show_save_status(self) -> None:
        self._status_line.show_state(self.save_status.state)

    def _show_unsaved(self) -> None:
        if self.save_status.unsaved():
            UnsavedDialog(self, self.save_status).open()

    def closeEvent(self, event: QCloseEvent) -> None:
        flush_typing()
        self.save_status.try_again()
        if self.save_status.unsaved():
            event.ignore()
            UnsavedDialog(self, self.save_status, self.close).open()
            return
        self.preferences.set("geometry", self.saveGeometry())
        super().closeEvent(event)
