"""The base of a tool's panel, and the prompt in which it asks for dice."""

from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QWidget

from cran_desktop.viewmodels.session.tool import ToolModel
from cran_desktop.viewmodels.shared.roller import OpenRoll
from cran_desktop.views.kit import Pane, flush_typing
from cran_desktop.views.shared.prompts.panel import PromptPanel

State = TypeVar("State")


class ToolPanel(QWidget, Pane[State]):
    """A tab of the Session screen, which shows the state of its ToolModel. A subclass writes `redraw`.

    When the panel is given the keyboard, it hands it on to its `first_stop`.
    """

    first_stop: QWidget | None = None

    def __init__(self, model: ToolModel[State]) -> None:
        super().__init__()
        self._tool = model
        model.changed.connect(self.refresh)

    def refresh(self) -> None:
        self.show_state(self._tool.state())

    def reveal(self, key: str) -> None:
        flush_typing()
        self._tool.reveal(key)

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Not by a focus proxy, with which Tab would skip all that stands before the first stop."""
        if self.first_stop:
            self.first_stop.setFocus(Qt.FocusReason.TabFocusReason)  # Which selects a number, to type over.


class RollPrompt(Pane[OpenRoll | None]):
    """Keeps a prompt `panel` asking for a tool's open roll, and empty while there is none."""

    def __init__(self) -> None:
        self.panel = PromptPanel()

    def redraw(self, state: OpenRoll | None) -> None:
        if state:
            self.panel.follow(state.rolling, state.shows_odds)
        else:
            self.panel.clear()
