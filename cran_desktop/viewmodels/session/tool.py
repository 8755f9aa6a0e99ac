"""The base of the view-model of a tool, which is a tab of the Session screen."""

from typing import Generic, TypeVar

from PySide6.QtCore import QObject, Signal

from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.viewmodels.workspace import Workspace

State = TypeVar("State")


class ToolModel(QObject, Generic[State]):
    """The GM's choices in one tool, and its verbs. Undoing one of its steps leads to `place`.

    `changed` is sent when a choice changes. A change of the campaign is for the tool's screen to pass on.
    """

    changed = Signal()

    def __init__(self, workspace: Workspace, preferences: Preferences, place: ScreenLink) -> None:
        super().__init__()
        self.workspace = workspace
        self.preferences = preferences
        self.place = place

    def state(self) -> State:
        """All that the tool shows now."""
        raise NotImplementedError

    def reveal(self, key: str) -> None:
        """Turns to what a link names, in a tool that has several things to show."""
