"""The Session screen: the party, the tools for all that is not a fight, and the journal."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent, QResizeEvent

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
from cran_desktop.views.kit import CARD_GAP, column, flush_typing, holder, row
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.screens.session.dice_box import DiceBox
from cran_desktop.views.screens.session.handouts import HandoutsPanel
from cran_desktop.views.screens.session.journal import Journal
from cran_desktop.views.screens.session.party import PartyCard
from cran_desktop.views.screens.session.passing_time import TimePanel
from cran_desktop.views.screens.session.recap import RecapPanel
from cran_desktop.views.screens.session.tools_card import ToolsCard
from cran_desktop.views.shared.screen import Screen
from cran_desktop.views.systems import views_of

_RECAP = SessionTool(places.RECAP, "Recap", RecapModel, RecapPanel)
_PARTY = SessionTool(
    "party", "Party", lambda workspace, *_: PartyModel(workspace), partial(PartyCard, in_a_tab=True)
)
_SHARED_TOOLS = (
    SessionTool(downtime.TIME, "Time", TimeModel, TimePanel),
    SessionTool(places.HANDOUTS, "Handouts", HandoutsModel, HandoutsPanel),
)
_WIDE = 1880  # From this width, the tools that roll stand beside the others.
_NARROW = 1130  # Below this width, the party is a tab and leaves its column to the tools.
_PARTY_SHARE = 27
_TOOLS_SHARE = 73


class SessionScreen(Screen):
    """The party, a tab for each tool, and the dice box over the journal. A wide window has two cards of tools."""

    def __init__(self, workspace: Workspace, preferences: Preferences) -> None:
        super().__init__(workspace, preferences)
        parts = views_of(workspace.system.key).session()
        later_tools = [parts.rest, *_SHARED_TOOLS, *parts.last_tools, _RECAP]
        self._can_open_out = bool(parts.first_tools)
        self._is_wide = False
        self._is_narrow = False

        self.party = PartyCard(PartyModel(workspace))
        self._tools = ToolsCard("Tools", [*parts.first_tools, *later_tools, _PARTY], workspace, preferences)
        self._tools.leave_out([_PARTY.key])
        self.tabs = self._tools.tabs
        self._beside = ToolsCard("More tools", later_tools, workspace, preferences)
        self.dice = DiceBox(DiceBoxModel(workspace), parts.usual_dice)
        self.journal = Journal(JournalModel(workspace, preferences))
        self._lay_out()

        self.add_command("Find what to roll, or go to the open tool", "Ctrl+F", self._enter_tool)
        self.add_command("Go to the dice box", "Ctrl+R", self.dice.take_focus)

    def _lay_out(self) -> None:
        right = holder(column(self.dice, (self.journal, 1), spacing=CARD_GAP))
        self.setLayout(row(self.party, self._tools, self._beside, right, spacing=CARD_GAP, margin=CARD_GAP))
        self._beside.hide()
        # The columns keep their shares of the width, whatever is in them.
        for part, share in (
            (self.party, _PARTY_SHARE),
            (self._tools, _TOOLS_SHARE),
            (self._beside, 62),
            (right, 32),
        ):
            policy = part.sizePolicy()
            policy.setHorizontalPolicy(policy.Policy.Ignored)
            policy.setHorizontalStretch(share)
            part.setSizePolicy(policy)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._open_out()

    def _open_out(self) -> None:
        is_wide = self._can_open_out and self.window().width() >= scaled(_WIDE)
        is_narrow = self.window().width() < scaled(_NARROW)
        if (is_wide, is_narrow) == (self._is_wide, self._is_narrow):
            return
        flush_typing()
        self._is_wide = is_wide
        self._is_narrow = is_narrow
        if is_wide and self._tools.open_key in self._beside.keys:
            self._beside.reveal(self._tools.open_key)
        elsewhere = [*(self._beside.keys if is_wide else ()), *(() if is_narrow else [_PARTY.key])]
        self._tools.leave_out(elsewhere)
        self.party.setVisible(not is_narrow)
        policy = self._tools.sizePolicy()
        policy.setHorizontalStretch(_TOOLS_SHARE + (_PARTY_SHARE if is_narrow else 0))
        self._tools.setSizePolicy(policy)
        self._beside.setVisible(is_wide)
        self._refresh_tools()

    def _refresh_tools(self) -> None:
        self._tools.refresh()
        if self._is_wide:
            self._beside.refresh()

    def refresh(self) -> None:
        self._open_out()
        self.party.refresh()
        self._refresh_tools()
        self.dice.refresh()
        self.journal.refresh()

    def reveal(self, subject: str) -> None:
        """Opens the tool that has that key, or the journal, and in it what follows a slash."""
        key, _, rest = subject.partition("/")
        self._open_out()
        if key == places.JOURNAL:
            self.journal.reveal(rest)
        elif self._is_wide and key in self._beside.keys:
            self._beside.reveal(key, rest)
        elif key in self._tools.keys:
            self._tools.reveal(key, rest)

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Hands the keyboard to the open tool. As a focus proxy, that would make Tab skip the party."""
        self._tools.enter(event.reason())

    def _enter_tool(self) -> None:
        self._tools.enter(Qt.FocusReason.ShortcutFocusReason)
