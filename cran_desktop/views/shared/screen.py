"""What the window expects of a screen."""

import sys
from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence, QShowEvent
from PySide6.QtWidgets import QWidget

from cran_desktop.rules.ground.maps import GroundMap
from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.viewmodels.workspace import Workspace
from cran_desktop.views.kit import guarded


class Screen(QWidget):
    """The base of a screen, which is refreshed after every step while it shows, and does no work while hidden.

    It is made when it is first shown. When its workspace closes it is hidden, its timers stop, and it is deleted.
    """

    # Keys that are no command, each as what it does and the key, for the list of shortcuts.
    other_keys: tuple[tuple[str, str], ...] = ()
    sheet_id = ""  # The sheet on show, if there is one, which printing begins with.

    def __init__(self, workspace: Workspace, preferences: Preferences) -> None:
        super().__init__()
        self.workspace = workspace
        self.preferences = preferences
        self._stale = True
        workspace.changed.connect(self._outdated)
        preferences.changed.connect(self._preference_changed)

    def refresh(self) -> None:
        """Shows the campaign as it is now. Called after every step, so it must be quick."""
        raise NotImplementedError

    def reveal(self, subject: str) -> None:
        """Brings the subject of a ScreenLink into view, if it still exists."""

    def show_part(self, part: str) -> None:
        """Brings a part of what was just revealed into view, such as its "notes"."""

    def manual_topic(self) -> str:
        """The manual's page on the part that shows, without its ".md", if that has one of its own."""
        return ""

    def map_receiver(self) -> Callable[[GroundMap], None] | None:
        """What takes a map that is opened while this screen shows, if it has a use for one."""
        return None

    def add_command(self, text: str, shortcut: str, run: Callable[[], object]) -> QAction:
        """Adds a command that works while this screen shows, and is listed with the window's own commands."""
        action = QAction(text, self, shortcut=QKeySequence(shortcut))
        action.setShortcutContext(Qt.ShortcutContext.WindowShortcut)
        action.triggered.connect(guarded(self, run))
        self.addAction(action)
        return action

    def _preference_changed(self, key: str) -> None:
        if key in ("show_odds", "theme", "text_scale"):
            self._outdated()

    def _outdated(self) -> None:
        self._stale = not self.isVisible()
        if not self._stale:
            self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        if self._stale:
            self._stale = False
            try:
                self.refresh()
            except Exception as error:
                # Raised on, it would end the app as the window first shows, and again at every start.
                sys.excepthook(type(error), error, error.__traceback__)
        super().showEvent(event)
