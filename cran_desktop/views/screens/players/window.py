"""The players' window, which follows the open campaign and closes with the main window."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import (
    QCloseEvent,
    QContextMenuEvent,
    QGuiApplication,
    QKeySequence,
    QMouseEvent,
    QMoveEvent,
    QResizeEvent,
    QScreen,
    QShortcut,
    QShowEvent,
)
from PySide6.QtWidgets import QMenu, QWidget

from cran_desktop.viewmodels.players.placement import Placement
from cran_desktop.viewmodels.players.screen import PlayersView
from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.viewmodels.shell.campaigns import Campaigns
from cran_desktop.viewmodels.workspace import Workspace
from cran_desktop.views.kit import add_action, column, pop_up_menu, row
from cran_desktop.views.screens.players.board import Banner, unit_of
from cran_desktop.views.screens.players.log import LogBoard
from cran_desktop.views.screens.players.party import PartyBoard
from cran_desktop.views.screens.players.turns import TurnsBoard
from cran_desktop.views.systems import views_of

SETTLE_MS = 300  # After the last move of a drag.


class _Stage(QWidget):
    """One campaign's boards."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._view = PlayersView(workspace)
        self._banner = Banner()
        self._turns = TurnsBoard()
        self._log = LogBoard()
        self._party = PartyBoard(views_of(workspace.system.key).public_body)
        self._boards = row((self._turns, 28), (self._party, 44), (self._log, 28))
        self._page = column((self._banner, 11), (self._boards, 89))
        self.setLayout(self._page)
        workspace.changed.connect(self.refresh)

    def refresh(self) -> None:
        if not self.isVisible():
            return
        showing = self._view.showing()
        self._banner.show_state((showing.title, showing.subtitle))
        self._turns.show_state(showing.turns)
        self._party.show_state(tuple((member, self._view.likeness(member)) for member in showing.party))
        self._log.show_state(showing.log)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        gap = round(10 * unit_of(self))
        self._page.setContentsMargins(gap, gap, gap, gap)
        self._page.setSpacing(gap)
        self._boards.setSpacing(gap)


class PlayersWindow(QWidget):
    """The window for a second display. It has no parent, so it stays when the main window is minimised."""

    def __init__(self, main: QWidget, campaigns: Campaigns, preferences: Preferences) -> None:
        super().__init__(windowTitle="Players' window")
        self._campaigns = campaigns
        self._placement = Placement(preferences)
        self._moved = QTimer(self, singleShot=True, interval=SETTLE_MS)
        self._moved.timeout.connect(lambda: self._note_place(self.isVisible()))
        self._stage: _Stage | None = None
        self._page = column()
        self.setLayout(self._page)
        self.setMinimumSize(480, 270)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        if not self.restoreGeometry(self._placement.geometry):
            self.resize(960, 540)
        for keys, run in (("F11", self._toggle_full_screen), ("Esc", self.showNormal), ("F5", self.close)):
            QShortcut(QKeySequence(keys), self).activated.connect(run)
        main.installEventFilter(self)
        campaigns.switched.connect(self._enter_campaign)
        self._enter_campaign()

    def _enter_campaign(self) -> None:
        if self._stage:
            self._stage.hide()
            self._stage.deleteLater()
        workspace = self._campaigns.workspace
        self._stage = _Stage(workspace) if workspace and not workspace.campaign.info.for_player else None
        if self._stage:
            self._page.addWidget(self._stage)
        else:
            self.close()

    def toggle(self) -> None:
        if self.isVisible():
            self.close()
        else:
            self.show()

    def come_back(self) -> None:
        """Opens as it was before a crash. If its display is gone, it does not cover the GM's."""
        if self._placement.display not in (display.name() for display in QGuiApplication.screens()):
            self.setWindowState(Qt.WindowState.WindowNoState)
        self.setVisible(True)

    def fill_menu(self, menu: QMenu) -> None:
        """Adds the commands that put the window on a display, or close it."""
        for number, display in enumerate(QGuiApplication.screens(), 1):
            size = f"{display.size().width()} × {display.size().height()}"
            name = ", ".join(filter(None, [display.name(), size]))
            add_action(menu, f"Full screen on display {number} ({name})", partial(self._fill, display))
        add_action(menu, "In a window", self.showNormal)
        add_action(menu, "Close", self.close, "" if self.isVisible() else "It is not open.")

    def _fill(self, display: QScreen) -> None:
        # A window that is already full screen will not move to another display.
        self.hide()
        self.setWindowState(Qt.WindowState.WindowNoState)
        self.setScreen(display)
        self.move(display.availableGeometry().topLeft())
        self.showFullScreen()

    def _toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._toggle_full_screen()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        pop_up_menu(self, self.fill_menu, event.globalPos())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # Not at its Close, which may yet be called off, and not when the system hides it by minimising.
        if event.type() == QEvent.Type.Hide and not event.spontaneous():
            self.close()
        return False

    def _note_place(self, is_open: bool) -> None:
        self._placement.note(self.saveGeometry(), self.screen().name(), is_open)

    def showEvent(self, event: QShowEvent) -> None:
        self._note_place(is_open=True)

    def moveEvent(self, event: QMoveEvent) -> None:
        self._moved.start()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._moved.start()

    def closeEvent(self, event: QCloseEvent) -> None:
        self._moved.stop()
        self._note_place(is_open=False)
        super().closeEvent(event)
