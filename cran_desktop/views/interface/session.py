"""A rule system's part of the Session screen."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.viewmodels.session import downtime
from cran_desktop.viewmodels.session.rest import RestModel
from cran_desktop.viewmodels.workspace import Workspace
from cran_desktop.views.kit.pages import Page
from cran_desktop.views.shared.rest_panel import RestPanel

Model = TypeVar("Model")


@dataclass(frozen=True)
class SessionTool(Generic[Model]):
    """A tab of the Session screen: a ToolModel and its ToolPanel. A ScreenLink whose subject is `key` opens it."""

    key: str
    title: str
    model: Callable[[Workspace, Preferences, ScreenLink], Model]
    panel: Callable[[Model], Page]

    def make(self, workspace: Workspace, preferences: Preferences) -> Page:
        """The panel, on a new model whose steps lead back to this tab."""
        return self.panel(self.model(workspace, preferences, ScreenLink("session", self.key)))


REST_TOOL = SessionTool(downtime.REST, "Rest", RestModel, RestPanel)


@dataclass(frozen=True, kw_only=True)
class SessionParts:
    """What a system adds to the Session screen."""

    first_tools: tuple[SessionTool[Any], ...] = ()  # Before Rest and Time, which every system has.
    rest: SessionTool[Any] = REST_TOOL
    last_tools: tuple[SessionTool[Any], ...] = ()
    usual_dice: tuple[str, ...] = ("d4", "d6", "d8", "d10", "d12", "d20")  # The dice box's buttons.
