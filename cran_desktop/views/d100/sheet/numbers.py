"""The strip of derived numbers, each of which explains itself."""

from cran_desktop.viewmodels.characters.states import NumberState
from cran_desktop.viewmodels.d100.sheet.model import D100Sheet
from cran_desktop.viewmodels.d100.sheet.numbers import MOST_NUMBERS, KeyNumbers
from cran_desktop.views.kit import Card, row
from cran_desktop.views.shared.sheet.pane import NumberTile, SheetPane


class NumbersCard(Card, SheetPane[tuple[NumberState, ...]]):
    """A tile for each number."""

    def __init__(self, model: D100Sheet) -> None:
        super().__init__()
        self.part = KeyNumbers(model)
        self._tiles = [NumberTile() for _ in range(MOST_NUMBERS)]
        self.body.addLayout(row(*self._tiles, spacing=6))

    def redraw(self, state: tuple[NumberState, ...]) -> None:
        for place, tile in enumerate(self._tiles):
            tile.setVisible(place < len(state))
        for tile, number in zip(self._tiles, state, strict=False):
            tile.show_state(number)
