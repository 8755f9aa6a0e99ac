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
from cran_desktop.viewmodels.players.presenter import OpenWindow, presenter_of
from cran_desktop.viewmodels.players.true_scale import Display
from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.viewmodels.shell.campaigns import Campaigns
from cran_desktop.views.kit import add_action, column, pop_up_menu
from cran_desktop.views.screens.players.stage import Stage

SETTLE_MS = 300  # After the last move of a drag.


class PlayersWindow(QWidget):
    """The window for a second display. It has no parent, so it stays when the main window is minimised."""

    def __init__(self, main: QWidget, campaigns: Campaigns, preferences: Preferences) -> None:
        super().__init__(windowTitle="Players' window")
        self._campaigns = campaigns
        self._preferences = preferences
        self._placement = Placement(preferences)
        self._moved = QTimer(self, singleShot=True, interval=SETTLE_MS)
        self._moved.timeout.connect(lambda: self._note_place(self.isVisible()))
        self._stage: Stage | None = None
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
            self._stage = None
        workspace = self._campaigns.workspace
        if workspace and not workspace.campaign.info.for_player:
            self._stage = Stage(workspace, presenter_of(workspace, self._preferences))
            self._page.addWidget(self._stage)
            self._tell_presenter(self.isVisible())
        else:
            self.close()

    def _tell_presenter(self, is_open: bool) -> None:
        if self._stage:
            opened = OpenWindow(_display_of(self.screen()), (self.width(), self.height()))
            self._stage.presenter.note_window(opened if is_open else None)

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
        self._tell_presenter(is_open)

    def showEvent(self, event: QShowEvent) -> None:
        self._note_place(is_open=True)

    def moveEvent(self, event: QMoveEvent) -> None:
        self._moved.start()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._moved.start()
        self._tell_presenter(self.isVisible())

    def closeEvent(self, event: QCloseEvent) -> None:
        self._moved.stop()
        self._note_place(is_open=False)
        super().closeEvent(event)


def _display_of(screen: QScreen) -> Display:
    """Its name has its make as well as its socket, since one socket serves many TVs."""
    name = " ".join(filter(None, [screen.manufacturer(), screen.model(), screen.name()]))
    pixels = screen.size()
    millimetres = screen.physicalSize()
    return Display(name, (pixels.width(), pixels.height()), (millimetres.width(), millimetres.height()))
