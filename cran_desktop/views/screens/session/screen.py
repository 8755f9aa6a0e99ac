"""The Session screen: the party, the tools for all that is not a fight, and the journal."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QWidget

from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.viewmodels.session import downtime, places
from cran_desktop.viewmodels.session.dice_box import DiceBoxModel
from cran_desktop.viewmodels.session.handouts import HandoutsModel
from cran_desktop.viewmodels.session.journal import JournalModel
from cran_desktop.viewmodels.session.party import PartyModel
from cran_desktop.viewmodels.session.passing_time import TimeModel
from cran_desktop.viewmodels.session.recap import RecapModel
from cran_desktop.viewmodels.workspace import Workspace
from cran_desktop.views.interface.session import SessionTool
from cran_desktop.views.kit import CARD_GAP, Card, LazyTabs, column, holder, row
from cran_desktop.views.screens.session.dice_box import DiceBox
from cran_desktop.views.screens.session.handouts import HandoutsPanel
from cran_desktop.views.screens.session.journal import Journal
from cran_desktop.views.screens.session.party import PartyCard
from cran_desktop.views.screens.session.passing_time import TimePanel
from cran_desktop.views.screens.session.recap import RecapPanel
from cran_desktop.views.shared.screen import Screen
from cran_desktop.views.shared.tool_panel import ToolPanel
from cran_desktop.views.systems import views_of

_RECAP = SessionTool(places.RECAP, "Recap", RecapModel, RecapPanel)
_SHARED_TOOLS = (
    SessionTool(downtime.TIME, "Time", TimeModel, TimePanel),
    SessionTool(places.HANDOUTS, "Handouts", HandoutsModel, HandoutsPanel),
)


class SessionScreen(Screen):
    """Three columns: the party, a tab for each tool, and the dice box over the journal."""

    def __init__(self, workspace: Workspace, preferences: Preferences) -> None:
        super().__init__(workspace, preferences)
        parts = views_of(workspace.system.key).session()
        tools = [*parts.first_tools, parts.rest, *_SHARED_TOOLS, *parts.last_tools, _RECAP]
        self._tool_keys = [tool.key for tool in tools]
        self._open_panel: QWidget | None = None

        self.party = PartyCard(PartyModel(workspace))
        pages = [(tool.title, partial(tool.make, workspace, preferences)) for tool in tools]
        self.tabs = LazyTabs("Tools", pages, top_margin=12)
        self.tabs.currentChanged.connect(self._refresh_tool)
        self.tabs.tabBarClicked.connect(self._open_tool)
        self.dice = DiceBox(DiceBoxModel(workspace), parts.usual_dice)
        self.journal = Journal(JournalModel(workspace, preferences))
        self._lay_out()

        self.add_command("Find what to roll, or go to the open tool", "Ctrl+F", self._enter_tool)
        self.add_command("Go to the dice box", "Ctrl+R", self.dice.take_focus)

    def _lay_out(self) -> None:
        middle = Card()
        middle.body.addWidget(self.tabs)
        if layout := middle.layout():
            layout.setContentsMargins(12, 2, 12, 12)
            layout.setSpacing(0)
        right = holder(column(self.dice, (self.journal, 1), spacing=CARD_GAP))
        self.setLayout(row(self.party, middle, right, spacing=CARD_GAP, margin=CARD_GAP))
        # The columns keep their shares of the width, whatever is in them.
        for part, share in ((self.party, 27), (middle, 73), (right, 32)):
            policy = part.sizePolicy()
            policy.setHorizontalPolicy(policy.Policy.Ignored)
            policy.setHorizontalStretch(share)
            part.setSizePolicy(policy)

    def refresh(self) -> None:
        self.party.refresh()
        self._refresh_tool()
        self.dice.refresh()
        self.journal.refresh()

    def reveal(self, subject: str) -> None:
        """Opens the tool that has that key, or the journal, and in it what follows a slash."""
        key, _, rest = subject.partition("/")
        if key == places.JOURNAL:
            self.journal.reveal(rest)
        elif key in self._tool_keys:
            self.tabs.setCurrentIndex(self._tool_keys.index(key))
            if rest and isinstance(panel := self.tabs.refresh_page(), ToolPanel):
                panel.reveal(rest)

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Hands the keyboard to the open tool. As a focus proxy, that would make Tab skip the party."""
        if self._open_panel:
            self._open_panel.setFocus(event.reason())

    def _open_tool(self, index: int) -> None:
        self.tabs.setCurrentIndex(index)
        self._enter_tool()

    def _enter_tool(self) -> None:
        self.setFocus(Qt.FocusReason.ShortcutFocusReason)

    def _refresh_tool(self) -> None:
        """Only the open one is kept up to date."""
        self._open_panel = self.tabs.refresh_page()
