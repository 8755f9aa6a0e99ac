"""How a combatant's body is shown: to the GM in a fight, and in the players' window."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.views.kit import Avatar

# For each location, a heat from 0 to 1 and its label.
Heat = Mapping[str, tuple[float, str]]


class BodyView(QWidget):
    """The body on a combatant's card. This base shows nothing, which is right for a system with no figure.

    `picked` sends the location that the user clicks.
    """

    picked = Signal(str)

    def show_sheet(self, campaign: Campaign, sheet: Any, heat: Heat | None = None) -> None:
        """Shows the wounds on a sheet of the system's own type, or with `heat` a heat map."""

    def set_chosen(self, location: str) -> None:
        """Marks the location that is aimed at, or with "" none."""

    def set_compact(self, compact: bool) -> None:
        """Says whether room is short, so that it should label only what is hurt or pointed at."""


class PublicBodyView(QWidget):
    """A party member in the players' window, to be read from afar. It is given its size, and must fit in it."""

    def show_likeness(self, campaign: Campaign, sheet: Any, portrait: bytes | None) -> None:
        """Shows a sheet of the system's own type."""
        raise NotImplementedError


class PublicPortrait(PublicBodyView):
    """The portrait, as large as there is room for."""

    def __init__(self) -> None:
        super().__init__()
        self._avatar = Avatar()
        self._avatar.setParent(self)

    def show_likeness(self, campaign: Campaign, sheet: Any, portrait: bytes | None) -> None:
        self._avatar.show_person(sheet.name, portrait)

    def resizeEvent(self, event: QResizeEvent) -> None:
        side = int(0.9 * min(self.width(), self.height()))
        self._avatar.setGeometry((self.width() - side) // 2, (self.height() - side) // 2, side, side)
