"""The d100 Contest tool: the best of three between two characters, or against a typed rating."""

from PySide6.QtWidgets import QWidget

from cran_desktop.rules.core.explained import Sum
from cran_desktop.viewmodels.d100.session.contests import ContestModel, ContestState
from cran_desktop.viewmodels.d100.session.side import SideModel, SideState
from cran_desktop.views.d100.session.dice_tool import DiceToolPanel
from cran_desktop.views.d100.session.side import CircumstancesForm, RatingPicker
from cran_desktop.views.kit import STRETCH, ExplainedNumber, button, column, label, row
from cran_desktop.views.kit.theme import scaled


class _Contestant(QWidget):
    """One side's controls, with its target beside them."""

    def __init__(self, model: SideModel, title: str) -> None:
        super().__init__()
        self.picker = RatingPicker(model, title)
        self._circumstances = CircumstancesForm(model, title, in_full=False)
        self._target = ExplainedNumber("Target")
        self._target.setFixedWidth(scaled(64))
        self.setLayout(row((column(self.picker, self._circumstances, spacing=4), 1), self._target))

    def show_side(self, side: SideState, target: Sum | None) -> None:
        self.picker.show_state(side)
        self._circumstances.show_state(side)
        self._target.setVisible(target is not None)
        if target:
            self._target.set_sum(target)


class ContestPanel(DiceToolPanel[ContestState]):
    """Both sides, their chances, and the dice of each exchange."""

    def __init__(self, model: ContestModel) -> None:
        super().__init__(model)
        first = _Contestant(model.sides[0], "First side")
        second = _Contestant(model.sides[1], "Second side")
        self._contestants = (first, second)
        for contestant in self._contestants:
            contestant.picker.picked.connect(self.go_to_dice)
        self._chances = label(role="strong", wrap=True)
        self._draw = button("Record the draw", model.record_draw, primary=True)
        self._again = button("Start again", model.start_again, flat=True, tip="Drops the dice rolled so far.")
        foot = row(self.secret, STRETCH, self._draw, self._again)
        self.lay_out([first, label("against", "heading"), second, self._chances, foot], [], spacing=8)
        self.refresh()

    def redraw(self, state: ContestState) -> None:
        for number, contestant in enumerate(self._contestants):
            contestant.show_side(state.sides[number], state.targets[number] if state.targets else None)
        self._chances.setText(state.chances)
        self._chances.setVisible(bool(state.chances))
        self._draw.setVisible(state.is_hopeless)
        self._again.setVisible(bool(state.targets) and not state.is_hopeless)
        self.show_dice(state.dice)
