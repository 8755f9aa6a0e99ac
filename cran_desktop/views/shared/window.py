"""What dialogs, menus and screens may ask of the window."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent
from PySide6.QtWidgets import QMainWindow, QWidget

from cran_desktop.storage.history import ScreenKey, ScreenLink
from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.viewmodels.shell.campaigns import Campaigns
from cran_desktop.viewmodels.shell.navigation import Navigation
from cran_desktop.viewmodels.workspace import Workspace
from cran_desktop.views.kit import flush_typing
from cran_desktop.views.kit.keys import pass_on_as_delete
from cran_desktop.views.kit.tab_order import without_focus_proxies
from cran_desktop.views.shared.key_positions import pass_on_as_latin
from cran_desktop.views.shared.screen import Screen


class AppWindow(QMainWindow):
    """The base of the shell's MainWindow, which imports the dialogs and screens and so cannot be imported by them."""

    def __init__(self, campaigns: Campaigns, preferences: Preferences) -> None:
        super().__init__()
        self.campaigns = campaigns
        self.preferences = preferences
        self.navigation = Navigation(campaigns, preferences)
        self.screen_key: ScreenKey = ""
        self._screens: dict[str, Screen] = {}
        # A Mac's own setting would leave Tab only the text fields and lists.
        QGuiApplication.styleHints().setTabFocusBehavior(Qt.TabFocusBehavior.TabFocusAllControls)

    @property
    def workspace(self) -> Workspace:
        """The workspace of the open campaign. There must be one."""
        assert self.campaigns.workspace
        return self.campaigns.workspace

    @property
    def current_screen(self) -> Screen | None:
        return self._screens.get(self.screen_key)

    def reveal(self, place: ScreenLink) -> None:
        """Shows a screen, and something on it. A screen that this campaign lacks leaves the window as it is."""
        raise NotImplementedError

    def preview_spreadsheet(self, path: Path) -> None:
        """Turns to the Campaign screen, and shows what the file would bring in. Raises Refusal."""
        raise NotImplementedError

    def toggle_players_window(self) -> None:
        """Opens the players' window, or closes it."""
        raise NotImplementedError

    def undo(self) -> None:
        flush_typing()
        self.workspace.undo()

    def redo(self) -> None:
        flush_typing()
        self.workspace.redo()

    def focusNextPrevChild(self, forward: bool) -> bool:
        with without_focus_proxies(self):
            return super().focusNextPrevChild(forward)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not (pass_on_as_delete(event) or pass_on_as_latin(event)):
            super().keyPressEvent(event)


def window_of(widget: QWidget) -> AppWindow:
    """The window that holds a screen or a part of one."""
    window = widget.window()
    assert isinstance(window, AppWindow)
    return window
