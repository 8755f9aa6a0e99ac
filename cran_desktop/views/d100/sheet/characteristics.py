"""The characteristics of a character who is in play, each with its Roll button."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout

from cran_desktop.rules.d100.entries import CHARACTERISTICS
from cran_desktop.viewmodels.characters.states import (
    NumberState,
)
from cran_desktop.viewmodels.d100.creation.characteristics import Characteristics
from cran_desktop.viewmodels.d100.sheet.characteristics import Scores, ScoresState
from cran_desktop.viewmodels.d100.sheet.model import D100Sheet
from cran_desktop.views.d100.sheet.rolls import open_roll
from cran_desktop.views.kit import (
    STRETCH,
    Card,
    button,
    column,
    label,
    scrolled,
    set_role,
)
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.shared.sheet.pane import (
    NumberTile,
    SheetPane,
)

WIDTH = 200  # Enough for the longest of the nine names.


class _Score(NumberTile):
    """A characteristic on one line, with its Roll button."""

    def __init__(self, roll: Callable[[], object]) -> None:
        super().__init__()
        self._roll = button("Roll", roll, small=True)
        line = self.layout()
        assert isinstance(line, QBoxLayout)
        line.setDirection(QBoxLayout.Direction.RightToLeft)
        line.insertWidget(0, self._roll)
        line.setStretchFactor(self.caption, 1)
        line.setSpacing(6)
        line.setContentsMargins(10, 6, 6, 6)
        self.caption.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        set_role(self.caption, "strong")
        set_role(self.number, "subtitle")

    def redraw(self, state: NumberState) -> None:
        super().redraw(state)
        self._roll.setAccessibleName(f"Roll {state.caption}")


class CharacteristicsCard(Card, SheetPane[ScoresState | None]):
    """The scores, over whatever is not legal. An object has no such card."""

    def __init__(self, model: D100Sheet) -> None:
        super().__init__("Characteristics")
        self.part = Scores(model)
        self._scores = {key: _Score(partial(open_roll, self, model, key)) for key in CHARACTERISTICS}
        self._problems = label(role="warn", wrap=True)
        self._late_die = button("Roll the missing d10", Characteristics(model).roll_dice)
        self._pace = label(role="small", wrap=True)
        lines = column(*self._scores.values(), self._problems, self._late_die, STRETCH, self._pace, spacing=5)
        self.body.addWidget(scrolled(lines))
        self.setMinimumWidth(scaled(WIDTH))

    def redraw(self, state: ScoresState | None) -> None:
        self.setVisible(state is not None)
        if state is None:
            return
        for key, score in self._scores.items():
            score.setVisible(key in state.scores)
            if key in state.scores:
                score.show_state(state.scores[key])
        self._pace.setText(state.pace)
        self._problems.setText(state.problems)
        self._problems.setVisible(bool(state.problems))
        self._late_die.setVisible(state.late_die)
