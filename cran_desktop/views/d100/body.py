"""What stands between a d100 character and harm. The system has no hit locations, so there is no figure."""

from collections.abc import Mapping
from fractions import Fraction

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from cran_desktop.rules.campaign import Campaign
from cran_desktop.rules.d100 import overview
from cran_desktop.rules.d100.character import Character
from cran_desktop.views.kit import ExplainedNumber


class BodyView(QWidget):
    locations = ()
    picked = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._tiles = {name: ExplainedNumber(name) for name in ("Endurance", "Armour", "Attack", "Resists")}
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        for index, tile in enumerate(self._tiles.values()):
            grid.addWidget(tile, *divmod(index, 2))

    def show_sheet(
        self, campaign: Campaign, sheet: Character, heat: Mapping[str, Fraction] | None = None
    ) -> None:
        numbers = overview.key_numbers(campaign, sheet)
        for name, tile in self._tiles.items():
            tile.set_sum(numbers[name])

    def set_chosen(self, location: str) -> None:
        """There is nothing to aim at."""
