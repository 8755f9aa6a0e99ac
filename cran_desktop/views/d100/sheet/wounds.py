"""Damage, healing and rest. The system has no hit locations, so there is no figure."""

from cran_desktop.viewmodels.characters.conditions import Conditions
from cran_desktop.viewmodels.d100.sheet.model import D100Sheet
from cran_desktop.viewmodels.d100.sheet.wounds import D100Wounds, WoundsState
from cran_desktop.views.kit import STRETCH, Badge, Card, Meter, Popover, button, check, label, row, spin
from cran_desktop.views.shared.condition_form import ask_for_condition
from cran_desktop.views.shared.health import show_health
from cran_desktop.views.shared.sheet.conditions import ConditionList
from cran_desktop.views.shared.sheet.pane import SheetPane, show_button
from cran_desktop.views.shared.wound_forms import WoundPopover


class WoundsCard(Card, SheetPane[WoundsState]):
    """What is left of Endurance or structure, and conditions."""

    part: D100Wounds

    def __init__(self, model: D100Sheet) -> None:
        self._word = Badge()
        super().__init__("Wounds", self._word)
        self.part = D100Wounds(model)
        self._model = model
        self._left = label(role="big")
        self._of_what = label(role="muted", wrap=True)
        self._meter = Meter("Health")
        self._effect = label(role="small", wrap=True)
        self._conditions = ConditionList(Conditions(model))
        self._wound = button("", self._ask_wound)
        self._heal = button("", self._ask_heal)
        self._rest = button("", self._ask_rest)
        self._condition = button("+ Condition", self._ask_condition, small=True, name="Add a condition")
        self.body.addLayout(row(self._left, (self._of_what, 1)))
        self.body.addWidget(self._meter)
        self.body.addWidget(self._effect)
        self.body.addLayout(row(self._wound, self._heal, self._rest, spacing=6))
        self.body.addWidget(self._conditions)
        self.body.addLayout(row(self._condition, STRETCH))
        self.body.addStretch()

    def refresh(self) -> None:
        super().refresh()
        self._conditions.refresh()

    def redraw(self, state: WoundsState) -> None:
        self.set_title(state.title)
        self._word.set(state.word, state.tone)
        self._left.setText(state.left)
        self._of_what.setText(state.of_what)
        show_health(self._meter, state.vitals, *state.marks)
        self._effect.setText(state.effect)
        show_button(self._wound, state.wound)
        show_button(self._heal, state.heal)
        show_button(self._rest, state.rest)

    def _ask_wound(self) -> None:
        WoundPopover(self._wound, self.part.wound_form()).open()

    def _ask_heal(self) -> None:
        WoundPopover(self._heal, self.part.heal_form()).open()

    def _ask_rest(self) -> None:
        popover = Popover(self._rest, "Days of rest")
        days = spin("Days", 1, 10_000)
        care = check("Under care")

        def rest() -> None:
            self.part.rest(days.value(), care.isChecked())
            popover.close()

        go = button("Rest", rest, primary=True)
        days.lineEdit().returnPressed.connect(go.click)
        popover.body.addLayout(row((days, 1), care, go))
        popover.body.addWidget(label(self.part.rest_advice(), "small"))
        popover.open()
        days.selectAll()

    def _ask_condition(self) -> None:
        ask_for_condition(self._condition, self._model.workspace, self._model.add_condition)
