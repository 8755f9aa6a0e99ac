"""A card of the Session screen's tools."""

from collections.abc import Collection, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QWidget

from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.viewmodels.workspace import Workspace
from cran_desktop.views.interface.session import SessionTool
from cran_desktop.views.kit import Card, LazyTabs
from cran_desktop.views.shared.tool_panel import ToolPanel


class ToolsCard(Card):
    """A tab for each tool. Only the open one is kept up to date."""

    def __init__(
        self, name: str, tools: Sequence[SessionTool[Any]], workspace: Workspace, preferences: Preferences
    ) -> None:
        super().__init__()
        self.keys = [tool.key for tool in tools]
        self._open_panel: QWidget | None = None
        pages = [(tool.title, partial(tool.make, workspace, preferences)) for tool in tools]
        self.tabs = LazyTabs(name, pages, top_margin=12)
        self.tabs.currentChanged.connect(self.refresh)
        self.tabs.tabBarClicked.connect(self._open_tool)
        self.body.addWidget(self.tabs)
        self._whole.setContentsMargins(12, 2, 12, 12)
        self._whole.setSpacing(0)

    @property
    def open_key(self) -> str:
        return self.keys[self.tabs.currentIndex()]

    def refresh(self) -> None:
        self._open_panel = self.tabs.refresh_page()

    def leave_out(self, keys: Collection[str]) -> None:
        """Hides the tabs of these tools, and shows the others."""
        with QSignalBlocker(self.tabs):
            if self.open_key in keys:
                self.tabs.setCurrentIndex(0)
            for index, key in enumerate(self.keys):
                self.tabs.setTabVisible(index, key not in keys)

    def reveal(self, key: str, subject: str = "") -> None:
        self.tabs.setCurrentIndex(self.keys.index(key))
        if subject and isinstance(panel := self.tabs.refresh_page(), ToolPanel):
            panel.reveal(subject)

    def enter(self, reason: Qt.FocusReason) -> None:
        """Gives the keyboard to the open tool."""
        if self._open_panel:
            self._open_panel.setFocus(reason)

    def _open_tool(self, index: int) -> None:
        self.tabs.setCurrentIndex(index)
        self.enter(Qt.FocusReason.ShortcutFocusReason)
