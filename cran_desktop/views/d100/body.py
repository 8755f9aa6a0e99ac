"""What stands between a d100 character and harm. The system has no hit locations, so there is no figure."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout

from cran_desktop.rules.d100 import overview
from cran_desktop.rules.d100.character.sheet import Character
from cran_desktop.rules.d100.combat import wounds
from cran_desktop.rules.interface.health import left_of
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.views.interface.body import BodyView, Heat
from cran_desktop.views.kit import ExplainedNumber
from cran_desktop.views.kit.theme import scaled

_CAPTIONS = {"endurance": "Endurance", "armour": "Armour", "attack": "Attack", "defence": "Resists"}
_WIDTH_OF_ONE_ROW = 440


class D100BodyView(BodyView):
    """Four numbers, where a figure would stand. They are in one row if there is the width, or else in two."""

    def __init__(self) -> None:
        super().__init__()
        self._tiles = {key: ExplainedNumber(caption) for key, caption in _CAPTIONS.items()}
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._lay_out(2)

    def _lay_out(self, across: int) -> None:
        self._across = across
        for index, tile in enumerate(self._tiles.values()):
            self._grid.addWidget(tile, *divmod(index, across))

    def resizeEvent(self, event: QResizeEvent) -> None:
        across = len(self._tiles) if self.width() >= scaled(_WIDTH_OF_ONE_ROW) else 2
        if across != self._across:
            self._lay_out(across)

    def show_sheet(self, campaign: Campaign, sheet: Character, heat: Heat | None = None) -> None:
        numbers = overview.key_numbers(campaign, sheet)
        health = left_of(sheet.damage, wounds.limit(campaign, sheet))
        for key, tile in self._tiles.items():
            tile.set_sum(numbers[key].total, health if numbers[key].is_health else "")
