"""The strip of derived numbers, each of which explains itself."""

from PySide6.QtWidgets import QFrame, QHBoxLayout

from cran_desktop.viewmodels.characters.states import NumberState
from cran_desktop.viewmodels.cran.sheet.model import CranSheet
from cran_desktop.viewmodels.cran.sheet.numbers import CAPTIONS, KeyNumbers
from cran_desktop.views.kit import row
from cran_desktop.views.shared.sheet.pane import NumberTile, SheetPane

WIDER_SHARES = {"HP": 16, "Damage": 17, "Encumbrance": 20}
FIRST_HALF = 6


def _share(caption: str) -> int:
    """A tile's share of the width."""
    return WIDER_SHARES.get(caption, max(len(caption), 3) + 6)


class NumbersCard(QFrame, SheetPane[tuple[NumberState, ...]]):
    """The tiles, in two `halves` that a narrow sheet stacks."""

    def __init__(self, model: CranSheet) -> None:
        super().__init__()
        self.part = KeyNumbers(model)
        self.setProperty("role", "card")
        self._tiles = {caption: NumberTile(caption) for caption in CAPTIONS}
        self.halves = row(
            self._half(CAPTIONS[:FIRST_HALF]), self._half(CAPTIONS[FIRST_HALF:]), spacing=5, margin=8
        )
        self.setLayout(self.halves)

    def _half(self, captions: tuple[str, ...]) -> tuple[QHBoxLayout, int]:
        tiles = [(self._tiles[caption], _share(caption)) for caption in captions]
        return row(*tiles, spacing=5), sum(map(_share, captions))

    def redraw(self, state: tuple[NumberState, ...]) -> None:
        numbers = {number.caption: number for number in state}
        for caption, tile in self._tiles.items():
            if caption in numbers:
                tile.show_state(numbers[caption])
            tile.setVisible(caption in numbers)
