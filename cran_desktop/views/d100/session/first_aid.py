"""The d100 First aid tool: one character treats another, or themselves, outside a fight."""

from cran_desktop.viewmodels.d100.session.first_aid import FirstAidModel, FirstAidState
from cran_desktop.views.d100.session.dice_tool import DiceToolPanel
from cran_desktop.views.d100.session.side import CircumstancesForm
from cran_desktop.views.kit import STRETCH, ExplainedNumber, column, holder, label, row
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.shared.selection_box import SelectionBox


class FirstAidPanel(DiceToolPanel[FirstAidState]):
    """Who treats whom, the target and what a success heals, and the dice."""

    def __init__(self, model: FirstAidModel) -> None:
        super().__init__(model)
        self._helper = SelectionBox("Who gives first aid", model.helper.choose_who)
        self._patient = SelectionBox("Patient", model.choose_patient)
        self._circumstances = CircumstancesForm(model.helper)
        self._target = ExplainedNumber("Target")
        self._target.setMinimumWidth(scaled(112))
        self._stakes = label(role="strong", wrap=True)
        self._terms = label(role="muted", wrap=True)
        beside_target = column(STRETCH, self._stakes, self._terms, STRETCH, spacing=2)
        self._odds = holder(row(self._target, (beside_target, 1), spacing=12))
        people = row((self._helper.box, 1), label("treats", "muted"), (self._patient.box, 1))
        self.lay_out([people, self._circumstances, row(STRETCH, self.secret), self._odds], [], spacing=10)
        self.refresh()

    def redraw(self, state: FirstAidState) -> None:
        self._helper.show_state(state.helper.who)
        self._patient.show_state(state.patients)
        self._circumstances.show_state(state.helper)
        self._odds.setVisible(state.target is not None)
        if state.target:
            self._target.set_sum(state.target)
        self._stakes.setText(state.stakes)
        self._terms.setText(str(state.target or ""))
        self.show_dice(state.dice)
