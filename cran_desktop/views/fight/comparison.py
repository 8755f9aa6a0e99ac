"""The odds of the attack for every option of one choice, side by side."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from cran_desktop.viewmodels.fight.turn import Turn
from cran_desktop.views.kit import Chips, OddsBar, Popover, button, clear, label
from cran_desktop.views.prompts.odds import bar_parts, forecast
from cran_desktop.views.theme import scaled

_FIELDS = {"manoeuvre": "Manoeuvres", "location": "Locations", "weapon": "Weapons", "style": "Styles"}
MOST_ROWS = 14


class Comparison(Popover):
    def __init__(self, anchor: QWidget, turn: Turn, intend: Callable[[dict[str, str]], object]) -> None:
        super().__init__(anchor, "The odds, against the best defence")
        self._turn, self._intend = turn, intend
        fields = [
            (field, text)
            for field, text in _FIELDS.items()
            if field == "manoeuvre" or len(turn.options(field)) > 1
        ]
        chips = Chips("Compare")
        chips.set_options(fields, "manoeuvre")
        chips.chosen.connect(self._show)
        self._grid = QGridLayout()
        self._grid.setVerticalSpacing(4)
        self._grid.setColumnMinimumWidth(1, scaled(300))
        self.body.addWidget(chips)
        self.body.addLayout(self._grid)
        self._show("manoeuvre")

    def _show(self, field: str) -> None:
        clear(self._grid)
        for line, (option, odds) in enumerate(self._turn.compared(field)[:MOST_ROWS]):
            bar = OddsBar(option.label)
            bar.set_parts(bar_parts(odds.results))
            self._grid.addWidget(
                button(option.label, partial(self._take, field, option.key), small=True), line, 0
            )
            self._grid.addWidget(bar, line, 1, Qt.AlignmentFlag.AlignVCenter)
            self._grid.addWidget(label(forecast(odds) or "Can do no harm", "small"), line, 2)

    def _take(self, field: str, key: str) -> None:
        self.close()
        self._intend({field: key})
