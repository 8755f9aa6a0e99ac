"""A rule system's part of the Session screen."""

from collections.abc import Callable
from dataclasses import dataclass

from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.viewmodels.workspace import Workspace
from cran_desktop.views.kit.pages import Page


@dataclass(frozen=True)
class SessionTool:
    """A tab of the Session screen. A ScreenLink whose subject is `key` opens it."""

    key: str
    title: str
    make: Callable[[Workspace, Preferences], Page]


@dataclass(frozen=True, kw_only=True)
class SessionParts:
    """What a system adds to the Session screen."""

    first_tools: tuple[SessionTool, ...] = ()  # Before Rest and Time, which every system has.
    last_tools: tuple[SessionTool, ...] = ()
    usual_dice: tuple[str, ...] = ("d4", "d6", "d8", "d10", "d12", "d20")  # The dice box's buttons.
