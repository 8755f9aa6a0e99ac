"""The d100 Rolls tool: a roll on any skill or characteristic, with its chance shown first."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent

from cran_desktop.viewmodels.d100.session.checks import CheckModel, CheckState
from cran_desktop.views.d100.session.dice_tool import DiceToolPanel
from cran_desktop.views.d100.session.side import CircumstancesForm, RatingPicker
from cran_desktop.views.kit import (
    STRETCH,
    ExplainedNumber,
    SimpleTable,
    allow,
    button,
    check,
    column,
    holder,
    label,
    row,
    show_value,
    spin,
)
from cran_desktop.views.kit.theme import scaled

# Lower than this and at least so wide, the panel has the party beside the dice.
_LOW = 440
_WIDE = 640


class CheckPanel(DiceToolPanel[CheckState]):
    """Who rolls on what, the target and its chance, the dice, and how the rest of the party would do."""

    def __init__(self, model: CheckModel) -> None:
        super().__init__(model)
        self._picker = RatingPicker(model.side, "Who")
        self._picker.picked.connect(self.go_to_dice)
        self._circumstances = CircumstancesForm(model.side)
        self._resisted = check("Resisted by", model.set_resisted, tip="Adds 50, less the opposing rating.")
        self._resistance = spin("Opposing rating", -1000, 1000)
        self._resistance.valueChanged.connect(model.set_resistance)

        self._target = ExplainedNumber("Target")
        self._target.setMinimumWidth(scaled(112))
        self._chance = label(role="subtitle")
        self._terms = label(role="muted", wrap=True)
        beside_target = column(STRETCH, self._chance, self._terms, STRETCH, spacing=2)
        self._stakes = holder(row(self._target, (beside_target, 1), spacing=12))

        self._party = SimpleTable(
            "The party at this", ["The party at this", "Target", "Chance"], right=[1, 2], fit_to_rows=True
        )
        self._party.chosen.connect(model.side.choose_who)
        self._party.clicked.connect(self.go_to_dice)
        self._for_party = button("Roll for the party", model.roll_for_party, tip="The app rolls for each.")
        self.prompt.panel.buttons.insertWidget(1, self._for_party)
        self.prompt.panel.rolls_only_once = True
        self.prompt.panel.other_key = self._take_key

        options = row(self._resisted, self._resistance, STRETCH, self.secret)
        self.lay_out([self._picker, self._circumstances, options, self._stakes], [self._party], spacing=10)
        self.refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.set_side_by_side(self.height() < scaled(_LOW) and self.width() >= scaled(_WIDE))

    def redraw(self, state: CheckState) -> None:
        self._picker.show_state(state.side)
        self._circumstances.show_state(state.side)
        self._resisted.setChecked(state.is_resisted)
        show_value(self._resistance, state.resistance)
        allow(self._resistance, "" if state.is_resisted else "Tick “Resisted by” first.")

        self._stakes.setVisible(state.target is not None)
        if state.target:
            self._target.set_sum(state.target)
        self._chance.setText(state.chance)
        self._chance.setVisible(bool(state.chance))
        self._terms.setText(state.terms)

        self._party.set_rows(state.party)
        self._party.choose(state.side.who.chosen)
        self._party.setVisible(bool(state.party))
        self._for_party.setVisible(bool(state.party))
        self.show_dice(state.dice)

    def _take_key(self, event: QKeyEvent) -> bool:
        """In the dice field, Up and Down hand the roll to another of the party, and a letter searches the skills."""
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down) and self._party.isVisible():
            self._party.keyPressEvent(event)
            return True
        return self._picker.search_by_letter(event)
