"""What stands between a d100 character and harm. The system has no hit locations, so there is no figure."""

from PySide6.QtWidgets import QGridLayout

from cran_desktop.rules.d100 import overview
from cran_desktop.rules.d100.character.sheet import Character
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.views.interface.body import BodyView, Heat
from cran_desktop.views.kit import ExplainedNumber

_CAPTIONS = {"endurance": "Endurance", "armour": "Armour", "attack": "Attack", "defence": "Resists"}


class D100BodyView(BodyView):
    """Four numbers, where a figure would stand."""

    def __init__(self) -> None:
        super().__init__()
        self._tiles = {key: ExplainedNumber(caption) for key, caption in _CAPTIONS.items()}
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        for index, tile in enumerate(self._tiles.values()):
            grid.addWidget(tile, *divmod(index, 2))

    def show_sheet(self, campaign: Campaign, sheet: Character, heat: Heat | None = None) -> None:
        numbers = overview.key_numbers(campaign, sheet)
        for key, tile in self._tiles.items():
            tile.set_sum(numbers[key].total)
