"""The game evening: the party, the tools for all that is not a fight, and the journal."""

from functools import partial

from PySide6.QtCore import Qt

from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.viewmodels.session import downtime
from cran_desktop.viewmodels.session.evening import Evening
from cran_desktop.viewmodels.workspace import Workspace
from cran_desktop.views.interface.session import SessionTool
from cran_desktop.views.kit import CARD_GAP, Card, LazyTabs, column, holder, row
from cran_desktop.views.screens.session.dice_box import DiceBox
from cran_desktop.views.screens.session.journal import Journal
from cran_desktop.views.screens.session.party import PartyCard
from cran_desktop.views.screens.session.passing import TimePanel
from cran_desktop.views.screens.session.rest import RestPanel
from cran_desktop.views.shared.screen import Screen
from cran_desktop.views.systems import views_of


class SessionScreen(Screen):
    def __init__(self, workspace: Workspace, preferences: Preferences) -> None:
        super().__init__(workspace, preferences)
        evening = Evening(workspace)
        parts = views_of(workspace.system.key).session()
        self._tools: list[SessionTool] = [
            *parts.first_tools,
            SessionTool(downtime.REST, "Rest", RestPanel),
            SessionTool(downtime.TIME, "Time", TimePanel),
            *parts.last_tools,
        ]
        self.party = PartyCard(workspace)
        pages = [(tool.title, partial(tool.make, workspace, preferences)) for tool in self._tools]
        self.tabs = LazyTabs("Tools", pages, top_margin=12)
        self.dice = DiceBox(evening, parts.usual_dice)
        self.journal = Journal(evening, preferences)
        self.tabs.currentChanged.connect(self._refresh_tool)
        self.tabs.tabBarClicked.connect(self._open_tool)
        tools = Card()
        tools.body.addWidget(self.tabs)
        if layout := tools.layout():
            layout.setContentsMargins(12, 2, 12, 12)
            layout.setSpacing(0)
        right = holder(column(self.dice, (self.journal, 1), spacing=CARD_GAP))
        self.setLayout(row(self.party, tools, right, spacing=CARD_GAP, margin=CARD_GAP))
        for part, share in ((self.party, 27), (tools, 73), (right, 32)):
            policy = part.sizePolicy()
            policy.setHorizontalPolicy(policy.Policy.Ignored)
            policy.setHorizontalStretch(share)
            part.setSizePolicy(policy)
        self.add_command("Find what to roll, or go to the open tool", "Ctrl+F", self._enter_tool)
        self.add_command("Go to the dice box", "Ctrl+R", self.dice.take_focus)

    def refresh(self) -> None:
        self.party.refresh()
        self._refresh_tool()
        self.dice.refresh()
        self.journal.refresh()

    def reveal(self, subject: str) -> None:
        keys = [tool.key for tool in self._tools]
        if subject in keys:
            self.tabs.setCurrentIndex(keys.index(subject))

    def _open_tool(self, index: int) -> None:
        self.tabs.setCurrentIndex(index)
        self._enter_tool()

    def _enter_tool(self) -> None:
        self.setFocus(Qt.FocusReason.ShortcutFocusReason)

    def _refresh_tool(self) -> None:
        """Only the open one is kept up to date."""
        self.setFocusProxy(self.tabs.refresh_page())
