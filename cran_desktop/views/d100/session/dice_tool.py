"""What the d100 roll and contest panels have in common: the dice, and the last result."""

from typing import TypeVar

from PySide6.QtWidgets import QFrame

from cran_desktop.viewmodels.d100.session.dice_tool import DiceState, DiceToolModel
from cran_desktop.views.kit import STRETCH, Item, announce, check, column, label, scrolled, set_role, stack
from cran_desktop.views.shared.tool_panel import RollPrompt, ToolPanel

State = TypeVar("State")


class DiceToolPanel(ToolPanel[State]):
    """A panel that is always ready for the next roll. A subclass places `secret`, and calls `lay_out`."""

    def __init__(self, model: DiceToolModel[State]) -> None:
        super().__init__(model)
        self.secret = check(
            "Secret", model.set_secret, tip="Logged for the GM alone; the players' window does not show it."
        )
        self.prompt = RollPrompt()
        self.first_stop = self.prompt.panel.field
        self._problem = label(role="warn", wrap=True)
        self._result = label(role="subtitle", wrap=True)
        self._details = label(role="small", wrap=True)
        self._result_tile = QFrame()
        set_role(self._result_tile, "tile")
        self._result_tile.setLayout(column(self._result, self._details, spacing=2, margin=8))
        model.roller.rolled.connect(self._announce_result)

    def lay_out(self, above: list[Item], below: list[Item], spacing: int) -> None:
        """Puts the dice between other parts. It scrolls, since a long contest must not stretch the window."""
        dice = (self._problem, self.prompt.panel, self._result_tile)
        rest = column(*below, STRETCH, spacing=spacing)
        self._parts = column(column(*above, *dice, STRETCH, spacing=spacing), (rest, 1), spacing=spacing)
        self.setLayout(column(scrolled(self._parts)))

    def set_side_by_side(self, side_by_side: bool) -> None:
        """Puts what is below the dice beside them, or back."""
        stack(self._parts, not side_by_side)
        self._parts.setStretch(0, 2 if side_by_side else 0)

    def show_dice(self, state: DiceState) -> None:
        self.secret.setChecked(state.secret)
        self._problem.setText(state.problem)
        self._problem.setVisible(bool(state.problem))
        self.prompt.show_state(state.roll)
        self._result.setText(state.result)
        self._details.setText("\n".join(state.details))
        self._result_tile.setVisible(bool(state.result))

    def go_to_dice(self) -> None:
        self.prompt.panel.field.setFocus()

    def _announce_result(self) -> None:
        announce(self, self._result.text())
