"""What a system is told when it may add commands to a fight's menu of spells."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtWidgets import QMenu, QWidget

from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.workspace import Workspace


@dataclass(frozen=True, kw_only=True)
class SpellMenu:
    """A menu of spells that is about to open."""

    menu: QMenu
    anchor: QWidget  # What a popover opens beside.
    workspace: Workspace
    caster_id: str
    place: ScreenLink  # Where undoing a step made from here leads.
    chosen: str  # The id of the spell that is chosen now.
    choose: Callable[[str], object]
