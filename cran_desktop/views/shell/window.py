"""The one window."""

import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QByteArray, QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QStackedWidget

from cran_desktop.rules.systems import SYSTEMS
from cran_desktop.storage.history import ScreenKey, ScreenLink
from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.viewmodels.shell.backup_schedule import BackupSchedule
from cran_desktop.viewmodels.shell.campaigns import Campaigns
from cran_desktop.viewmodels.shell.top_bar import TopBarState, top_bar_state
from cran_desktop.views import APP_NAME
from cran_desktop.views.dialogs.campaigns import NewCampaign, fill_campaign_menu, play_sample
from cran_desktop.views.kit import (
    ElidedLabel,
    button,
    column,
    flush_typing,
    holder,
    set_role,
    toast,
    withdraw_toast,
)
from cran_desktop.views.kit.file_dialogs import ask_to_open
from cran_desktop.views.kit.theme import apply_theme
from cran_desktop.views.shared.window import AppWindow
from cran_desktop.views.shell.menus import Menus
from cran_desktop.views.shell.overflow import Overflow
from cran_desktop.views.shell.screens import screens_of
from cran_desktop.views.shell.top_bar import TopBar
from cran_desktop.views.shell.welcome import Offer, Welcome

FIRST_SIZE = QSize(1440, 860)
SMALLEST_SIZE = QSize(640, 400)


class MainWindow(AppWindow):
    """The menus, the top bar, and the open campaign's screens or else the welcome page."""

    def __init__(self, campaigns: Campaigns, preferences: Preferences) -> None:
        super().__init__(campaigns, preferences)
        self._faults_told = 0
        self._dress()
        self.setAcceptDrops(True)
        self.backup_schedule = BackupSchedule(campaigns, self)
        self.backup_schedule.failed.connect(self._warn)
        self.backup_schedule.lost.connect(self.show_backups)
        self.backup_schedule.loss_changed.connect(self._show_saved)
        self.menus = Menus(self, self.ask_for_files, self.show_backups)
        self.bar = TopBar(partial(fill_campaign_menu, self), self.menus.undo, self.menus.redo)
        self.bar.chosen.connect(lambda key: self.reveal(ScreenLink(key)))
        self.pages = QStackedWidget()
        self.saved = ElidedLabel(role="small")
        self.saved.setContentsMargins(12, 0, 0, 0)
        self.setCentralWidget(holder(column(self.bar, (Overflow(self.pages), 1), spacing=0)))
        self.setMinimumSize(SMALLEST_SIZE)
        self.statusBar().addWidget(self.saved, 1)
        self.statusBar().setSizeGripEnabled(False)
        campaigns.switching.connect(flush_typing)
        campaigns.switched.connect(self._enter_campaign)
        preferences.changed.connect(self._dress)
        if not self.restoreGeometry(preferences.get("geometry", QByteArray())):
            room = self.screen().availableSize()
            self.resize((room * 0.9).boundedTo(FIRST_SIZE))
            if room.height() < FIRST_SIZE.height():
                self.setWindowState(Qt.WindowState.WindowMaximized)
        self._enter_campaign()

    def reveal(self, place: ScreenLink) -> None:
        kinds = screens_of(self.workspace.campaign.info)
        by_key = {kind.key: kind for kind in kinds}
        kind = by_key.get(place.screen) or by_key.get(self.screen_key) or kinds[0]
        flush_typing()
        if kind.key not in self._screens:
            self._screens[kind.key] = kind.load()(self.workspace, self.preferences)
            self.pages.addWidget(self._screens[kind.key])
        screen = self._screens[kind.key]
        moves = kind.key != self.screen_key
        if place.subject and kind.key == place.screen:
            screen.reveal(place.subject)
        if moves:
            self.screen_key = kind.key
            self.pages.setCurrentWidget(screen)
            self.bar.show_screens(kinds, kind.key)
            self.preferences.set("screen", kind.key)
            screen.setFocus()

    def open_files(self, paths: Sequence[Path]) -> None:
        """Characters, packs and encounters. Each waits until the one before it is dealt with."""
        if paths:
            from cran_desktop.views.dialogs.files.opening import Opener

            (self.findChild(Opener) or Opener(self)).open(paths)

    def come_forward(self, paths: Sequence[Path]) -> None:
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
        kinds = "Characters, packs and encounters (*.cranchar *.cranpack *.json)"
        self.open_files(ask_to_open(self, "Open a file", kinds))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.open_files([Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()])

    def _dress(self, key: str = "theme") -> None:
        app = QApplication.instance()
        if key in ("theme", "text_scale") and isinstance(app, QApplication):
            apply_theme(app, self.preferences.get("theme", "system"), self.preferences.get("text_scale", 1.0))

    def _enter_campaign(self) -> None:
        self._screens = {}
        self.screen_key = ""
        self._faults_told = 0
        while page := self.pages.widget(0):
            self.pages.removeWidget(page)
            page.deleteLater()
        workspace = self.campaigns.workspace
        self.bar.setVisible(workspace is not None)
        self.menus.refresh()
        if workspace is None:
            self.pages.addWidget(Welcome(self._offers()))
            self.setWindowTitle(APP_NAME)
            self.bar.show_state(TopBarState())
            self.saved.setText("")
            return
        workspace.changed.connect(self._withdraw_news)
        workspace.changed.connect(self._show_saved)
        workspace.revealed.connect(self.reveal)
        workspace.save_failed.connect(self._show_not_saved)
        self._show_saved()
        try:
            last_shown: ScreenKey = self.preferences.get("screen", "")
            self.reveal(ScreenLink(last_shown))
        except Exception as error:
            # A screen that cannot be built must not keep the user from the others, or from the backups.
            self.bar.show_screens(screens_of(workspace.campaign.info), "")
            sys.excepthook(type(error), error, error.__traceback__)

    def _offers(self) -> list[Offer]:
        systems = list(SYSTEMS.values())
        return [
            (
                "Play the sample",
                "A ready party in a ready fight. The quickest way to see how it all works.",
                [
                    button(f"A {one.title} fight", partial(play_sample, self, one), primary=one is systems[0])
                    for one in systems
                ],
            ),
            (
                "Start a campaign",
                "For the GM. Begin with the starter's lists or the bare rules, and change whatever you like.",
                [
                    button(f"New {one.title} campaign…", partial(self._new_campaign, one.key))
                    for one in systems
                ],
            ),
            (
                "Open a file",
                "For a player: the pack or the character that your GM sent. You can also drop it on this window.",
                [button("Open a file…", self.ask_for_files)],
            ),
        ]

    def _new_campaign(self, system: str) -> None:
        NewCampaign(self, system).open()

    def _withdraw_news(self) -> None:
        """What a message says of Undo holds only until the next step."""
        withdraw_toast(self)

    def _show_saved(self) -> None:
        workspace = self.campaigns.workspace
        if workspace is None:
            return
        name = workspace.campaign.info.name
        # Qt reads "[*]" in a title as a marker, unless it is doubled.
        self.setWindowTitle(f"{name.replace('[*]', '[*][*]')} – {APP_NAME}")
        self.bar.show_state(top_bar_state(workspace))
        warning = self.backup_schedule.warning
        self.saved.setText(f"⚠ {warning}" if warning else "All changes saved")
        set_role(self.saved, "harm" if warning else "small")
        if untold := workspace.faults[self._faults_told :]:
            self._faults_told = len(workspace.faults)
            toast(
                self,
                "Part of this campaign cannot be read, and is left as it is. " + " ".join(untold),
                "harm",
            )

    def _show_not_saved(self, cause: str) -> None:
        self.saved.setText(f"⚠ The last change was not saved. {cause}")
        set_role(self.saved, "harm")

    def closeEvent(self, event: QCloseEvent) -> None:
        flush_typing()
        self.preferences.set("geometry", self.saveGeometry())
        super().closeEvent(event)
