"""The d100 system's part of the Session screen."""

from collections.abc import Callable

from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.viewmodels.session.evening import SCREEN
from cran_desktop.viewmodels.workspace import Workspace
from cran_desktop.views.d100.session.contest import ContestPanel
from cran_desktop.views.d100.session.experience import ExperiencePanel
from cran_desktop.views.d100.session.rolls import RollPanel
from cran_desktop.views.interface.session import SessionParts, SessionTool

Panel = RollPanel | ContestPanel | ExperiencePanel


def _tool(key: str, title: str, panel_type: Callable[[Workspace, Preferences], Panel]) -> SessionTool:
    def make(workspace: Workspace, preferences: Preferences) -> Panel:
        panel = panel_type(workspace, preferences)
        panel.place = ScreenLink(SCREEN, key)
        return panel

    return SessionTool(key, title, make)


SESSION_PARTS = SessionParts(
    first_tools=(_tool("rolls", "Rolls", RollPanel), _tool("contest", "Contest", ContestPanel)),
    last_tools=(_tool("experience", "End of the evening", ExperiencePanel),),
    usual_dice=("d100", "d10", "d4", "d6", "d8", "d12"),
)
