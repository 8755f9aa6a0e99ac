"""The eight attributes: stepped and priced during creation, rolled afterwards."""

from functools import partial

from PySide6.QtCore import Qt

from cran_desktop.rules.core.formatting import plain
from cran_desktop.rules.cran.entries import ATTRIBUTE_NAMES, ATTRIBUTES
from cran_desktop.viewmodels.cran.sheet.attributes import USES, Attributes, AttributesState, AttributeState
from cran_desktop.viewmodels.cran.sheet.model import CranSheet
from cran_desktop.views.cran.sheet.control_rows import ControlRow, at_end
from cran_desktop.views.cran.sheet.rolls import ask_rolls, on_enter
from cran_desktop.views.kit import (
    RIGHT,
    Card,
    ElidedLabel,
    Popover,
    Stepper,
    button,
    check,
    explanation,
    label,
    row,
    set_role,
    set_tip,
    spin,
)
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.shared.sheet.pane import (
    SheetPane,
    show_button,
)


class _AttributeLine(ControlRow[AttributeState]):
    def __init__(self, attributes: Attributes, key: str, name: str, explained: bool) -> None:
        super().__init__()
        self._attributes = attributes
        self._key = key
        self._name = ElidedLabel(name)
        self._bonus = label(role="accent")
        self._stepper = Stepper(name, partial(attributes.step, key))
        self._score = label(role="subtitle")
        self._cost = label(role="muted")
        self._price = button(
            "",
            self._ask_price,
            small=True,
            name=f"Price {name}",
            tip="This score is beyond the cost table, so the GM sets its price.",
        )
        self._roll = button("Roll", self._ask_roll, small=True, name=f"Roll {name}")
        self._score.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._score.setMinimumWidth(scaled(44))
        self._cost.setAlignment(RIGHT)
        self.setMinimumHeight(scaled(29))
        end = at_end(58, self._cost, self._price, self._roll)
        if explained:
            self._name.setFixedWidth(scaled(96))
            use = label(USES[key], "muted", wrap=True)
            use.setIndent(scaled(12))
            self.setMaximumHeight(scaled(52))
            self.hold(self._name, self._stepper, self._score, (use, 1), self._bonus, end)
        else:
            self.hold((self._name, 1), self._bonus, self._stepper, self._score, end)
        self.first_stop = self._stepper.plus

    def redraw(self, state: AttributeState) -> None:
        set_role(self._name, "strong" if state.is_primary else "")
        self._bonus.setText(state.bonus)
        terms = explanation(state.total, state.name) if len(state.total.terms) > 1 else ""
        self.setToolTip(f"{terms}<p>{state.use}</p>")
        if stepper := state.stepper:
            self._stepper.set_value(stepper.bought, stepper.why_not_lower, stepper.why_not_higher)
            set_tip(self._stepper.minus, stepper.lower_tip)
            set_tip(self._stepper.plus, stepper.higher_tip)
        self._stepper.setVisible(stepper is not None)
        self._score.setText(plain(state.total.value))
        self._score.setVisible(stepper is None)
        self._cost.setText(state.cost)
        self._cost.setVisible(bool(state.cost))
        show_button(self._price, state.price)
        self._roll.setVisible(state.can_roll)

    def _ask_roll(self) -> None:
        ask_rolls(self._roll, self._attributes.model, self._attributes.roll(self._key))

    def _ask_price(self) -> None:
        popover = Popover(self._price, self._attributes.price_title(self._key))
        chp = spin("Price", -100_000, 100_000, unit="chp")
        chp.setValue(self._attributes.price(self._key))

        def confirm() -> None:
            chp.interpretText()
            self._attributes.set_price(self._key, chp.value())
            popover.close()

        ok = button("Set the price", confirm, primary=True)
        on_enter(chp, ok)
        popover.body.addLayout(row((chp, 1), ok))
        popover.open()
        chp.selectAll()


class AttributesCard(Card, SheetPane[AttributesState]):
    """A line for each attribute. An `explained` one says what it is for."""

    def __init__(self, model: CranSheet, explained: bool = False) -> None:
        attributes = Attributes(model)
        self._left_handed = check("Left-handed", attributes.set_left_handed, tip="It costs nothing.")
        super().__init__("Attributes", self._left_handed)
        self.part = attributes
        self._lines: dict[str, _AttributeLine] = {
            key: _AttributeLine(attributes, key, ATTRIBUTE_NAMES[key], explained) for key in ATTRIBUTES
        }
        self.body.setSpacing(0)
        for line in self._lines.values():
            self.body.addWidget(line, 100 if explained else 0)
        if explained:
            self.body.addStretch(1)
        self.first_stop = self._lines[ATTRIBUTES[0]].first_stop

    def redraw(self, state: AttributesState) -> None:
        self._left_handed.setChecked(state.is_left_handed)
        self._left_handed.setVisible(state.can_change_hands)
        for line in state.lines:
            self._lines[line.key].show_state(line)
