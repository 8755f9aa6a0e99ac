"""The eight attributes: stepped and priced during creation, rolled afterwards."""

from functools import partial

from PySide6.QtCore import Qt

from cran_desktop.rules.core.formatting import plain, signed
from cran_desktop.rules.cran.character import creation, points, stats
from cran_desktop.rules.cran.character.sheet import MAX_SCORE
from cran_desktop.rules.cran.entries import ATTRIBUTE_NAMES, ATTRIBUTES, PRIMARY
from cran_desktop.viewmodels.cran.sheet import CranSheet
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
    set_tip,
    spin,
)
from cran_desktop.views.kit.theme import scaled

USES = {
    "ST": "Gives HP, damage, the load that can be carried, and some of Move.",
    "AG": "Gives AT, DEF, initiative, most of Move, and physical tasks.",
    "IQ": "Gives mental tasks, and so most spells.",
    "HT": "Gives the speed of healing, and the rolls to save a limb and to stay conscious.",
    "END": "Rolled when the GM asks how long someone can keep going.",
    "WIL": "Rolled to resist many spells, and to keep casting when wounded.",
    "CHA": "Rolled when the GM asks what impression someone makes.",
    "PER": "Rolled to notice things. It also breaks ties in initiative.",
}


class _AttributeLine(ControlRow):
    def __init__(self, model: CranSheet, key: str) -> None:
        super().__init__()
        self._model = model
        self.key = key
        name = ATTRIBUTE_NAMES[key]
        self._name = ElidedLabel(name, "strong" if key in PRIMARY else "")
        self._bonus = label(role="accent")
        self._stepper = Stepper(name, partial(model.step_attribute, key))
        self._score = label(role="subtitle")
        self._cost = label(role="muted")
        self._price = button(
            "Price…",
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
        self.hold(
            (self._name, 1),
            self._bonus,
            self._stepper,
            self._score,
            at_end(58, self._cost, self._price, self._roll),
        )

    def refresh(self) -> None:
        campaign = self._model.campaign
        sheet = self._model.sheet
        key = self.key
        bought = sheet.attributes.score(key)
        total = stats.attribute(campaign, sheet, key)
        fixed = points.is_fixed(sheet)
        cost = points.attribute_cost(campaign, sheet, key)
        creating = creation.being_created(sheet)
        to_price = creating and self._model.is_gm and bought not in points.cost_table(campaign, key)
        self._stepper.set_value(
            bought,
            "1 is the lowest score." if bought <= 1 else "",
            f"{MAX_SCORE} is the highest score." if bought >= MAX_SCORE else "",
        )
        self._score.setText(plain(total.value))
        bonus = signed(total.value - bought) if total.value != bought else ""
        self._bonus.setText(f"incl. {bonus}" if fixed and bonus else bonus)
        self._cost.setText("? chp" if cost is None else f"{plain(cost)} chp")
        self._price.setText("Price…" if cost is None else self._cost.text())
        terms = explanation(total, ATTRIBUTE_NAMES[key]) if len(total.terms) > 1 else ""
        self.setToolTip(f"{terms}<p>{USES[key]}</p>")
        for control, step in ((self._stepper.minus, -1), (self._stepper.plus, 1)):
            price = points.cost_table(campaign, key).get(bought + step)
            set_tip(
                control,
                f"{bought + step}: {plain(price)} chp in all" if creating and price is not None else "",
            )
        for widget, shown in (
            (self._stepper, not fixed), (self._score, fixed), (self._cost, creating and not to_price),
            (self._price, to_price), (self._roll, not creating),
        ):  # fmt: skip
            widget.setVisible(shown)

    def _ask_roll(self) -> None:
        ask_rolls(self._roll, self._model, self._model.roll_attribute(self.key))

    def _ask_price(self) -> None:
        model = self._model
        popover = Popover(
            self._price,
            f"The GM's price for {ATTRIBUTE_NAMES[self.key]} {model.sheet.attributes.score(self.key)}",
        )
        chp = spin("Price", -100_000, 100_000, unit="chp")
        chp.setValue(points.attribute_cost(model.campaign, model.sheet, self.key) or 0)

        def confirm() -> None:
            chp.interpretText()
            model.price_attribute(self.key, chp.value())
            popover.close()

        ok = button("Set the price", confirm, primary=True)
        on_enter(chp, ok)
        popover.body.addLayout(row((chp, 1), ok))
        popover.open()
        chp.selectAll()


class AttributesCard(Card):
    def __init__(self, model: CranSheet) -> None:
        self._left_handed = check("Left-handed", model.set_left_handed, tip="It costs nothing.")
        super().__init__("Attributes", self._left_handed)
        self._model = model
        self._lines = [_AttributeLine(model, key) for key in ATTRIBUTES]
        self.body.setSpacing(0)
        for line in self._lines:
            self.body.addWidget(line)

    def refresh(self) -> None:
        self._left_handed.setChecked(self._model.sheet.main_hand == "left hand")
        self._left_handed.setVisible(not points.is_fixed(self._model.sheet))
        for line in self._lines:
            line.refresh()
