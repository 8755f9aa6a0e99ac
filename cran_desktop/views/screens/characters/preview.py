"""What a template would make, at a glance."""

from PySide6.QtWidgets import QWidget

from cran_desktop.viewmodels.characters.new_character import NUMBERS_SHOWN, Preview
from cran_desktop.views.kit import STRETCH, Pane, clear, column, label, row
from cran_desktop.views.shared.sheet.pane import NumberTile


class PreviewPane(QWidget, Pane[Preview | None]):
    """A name and a description over the main numbers, and then a paragraph for each fact."""

    def __init__(self) -> None:
        super().__init__()
        self._name = label(role="title", wrap=True)
        self._description = label(role="muted", wrap=True)
        self._tiles = [NumberTile() for _ in range(NUMBERS_SHOWN)]
        self._cuts = label(role="warn", wrap=True)
        self._facts = column(spacing=10)
        tiles = row(*((tile, 1) for tile in self._tiles), spacing=5)
        self.setLayout(
            column(self._name, self._description, tiles, self._cuts, self._facts, STRETCH, spacing=10)
        )

    def redraw(self, state: Preview | None) -> None:
        state = state or Preview("", "", (), (), "")
        for line, text in (
            (self._name, state.name),
            (self._description, state.description),
            (self._cuts, state.cuts),
        ):
            line.setText(text)
            line.setVisible(bool(text))
        for place, tile in enumerate(self._tiles):
            tile.setVisible(place < len(state.numbers))
        for tile, number in zip(self._tiles, state.numbers, strict=False):
            tile.show_state(number)
        clear(self._facts)
        for heading, text in state.facts:
            self._facts.addLayout(column(label(heading, "heading"), label(text, wrap=True), spacing=2))
