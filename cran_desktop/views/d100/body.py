"""What stands between a d100 character and harm. The system has no hit locations, so there is no figure."""

from collections.abc import Mapping

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from cran_desktop.rules.d100 import overview
from cran_desktop.rules.d100.character.sheet import Character
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.views.kit import Avatar, ExplainedNumber

_CAPTIONS = {"endurance": "Endurance", "armour": "Armour", "attack": "Attack", "defence": "Resists"}


class BodyView(QWidget):
    locations = ()
    picked = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._tiles = {key: ExplainedNumber(caption) for key, caption in _CAPTIONS.items()}
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        for index, tile in enumerate(self._tiles.values()):
            grid.addWidget(tile, *divmod(index, 2))

    def show_sheet(
        self, campaign: Campaign, sheet: Character, heat: Mapping[str, tuple[float, str]] | None = None
    ) -> None:
        numbers = overview.key_numbers(campaign, sheet)
        for key, tile in self._tiles.items():
            tile.set_sum(numbers[key].total)

    def set_chosen(self, location: str) -> None:
        """There is nothing to aim at."""


class PublicBodyView(QWidget):
    """For the players' window: the portrait, as large as there is room for."""

    def __init__(self) -> None:
        super().__init__()
        self._avatar = Avatar()
        self._avatar.setParent(self)

    def show_likeness(self, campaign: Campaign, sheet: Character, portrait: bytes | None) -> None:
        self._avatar.show_person(sheet.name, portrait)

    def resizeEvent(self, event: QResizeEvent) -> None:
        side = int(0.9 * min(self.width(), self.height()))
        self._avatar.setGeometry((self.width() - side) // 2, (self.height() - side) // 2, side, side)
