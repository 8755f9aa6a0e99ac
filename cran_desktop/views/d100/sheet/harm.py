"""Harm taken and dealt. The system has no hit locations: there is armour, and then Endurance or structure."""

from PySide6.QtWidgets import QSizePolicy

from cran_desktop.rules.core.formatting import plain, signed
from cran_desktop.rules.d100 import overview
from cran_desktop.rules.d100.character import gear, stats
from cran_desktop.rules.interface.turn import Fighter
from cran_desktop.viewmodels.d100.sheet import D100Sheet
from cran_desktop.viewmodels.shared.wound_form import WoundForm
from cran_desktop.views.kit import (
    STRETCH,
    Badge,
    Card,
    Meter,
    Popover,
    Row,
    SimpleTable,
    allow,
    button,
    check,
    label,
    row,
    spin,
)
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.shared.condition_form import ask_for_condition
from cran_desktop.views.shared.sheet.cards import Conditions
from cran_desktop.views.shared.wound_forms import WoundPopover


class WoundsCard(Card):
    def __init__(self, model: D100Sheet) -> None:
        self.word = Badge()
        super().__init__("Wounds", self.word)
        self._model = model
        self.damage = label(role="big")
        self._of = label(role="muted", wrap=True)
        self.meter = Meter("Damage")
        self._effect = label(role="small", wrap=True)
        self._conditions = Conditions(model)
        self._wound = button("Wound…", self._ask_wound)
        self._heal = button("Heal…", self._ask_heal)
        self._rest = button("Rest…", self._ask_rest)
        self._condition = button("+ Condition", self._ask_condition, small=True, name="Add a condition")
        self.body.addLayout(row(self.damage, (self._of, 1)))
        self.body.addWidget(self.meter)
        self.body.addWidget(self._effect)
        self.body.addLayout(row(self._wound, self._heal, self._rest, spacing=6))
        self.body.addWidget(self._conditions)
        self.body.addLayout(row(self._condition, STRETCH))
        self.body.addStretch()

    def refresh(self) -> None:
        campaign = self._model.campaign
        sheet = self._model.sheet
        vitals = overview.vitals(campaign, Fighter(sheet))
        armour = stats.armour(campaign, sheet).value
        wounded = stats.is_wounded(campaign, sheet) and vitals.state == "active"
        tone = "harm" if vitals.state != "active" else "warn" if sheet.damage else "good"
        self.set_title("Damage" if sheet.is_object else "Wounds")
        self.word.set(f"wounded, {signed(campaign.number('wounded'))}" if wounded else vitals.word, tone)
        self.damage.setText(plain(sheet.damage))
        stops = f"Armour stops {armour} of each blow." if armour else "No armour."
        if vitals.dead_at is None:
            self._of.setText(f"damage against structure {vitals.limit}")
            self.meter.set_value(
                sheet.damage, vitals.limit, [(vitals.limit, f"breaks {vitals.limit}")], "harm"
            )
            self._effect.setText(stops)
        else:
            wounded_at = stats.threshold(campaign, sheet, "wounded")
            marks = {"wounded": wounded_at, "out": vitals.limit, "dead": vitals.dead_at}
            self._of.setText(
                f"damage against Endurance\u00a0{stats.characteristic(campaign, sheet, 'Endurance').value}"
            )
            self.meter.set_value(
                sheet.damage, vitals.dead_at, [(at, f"{name} {at}") for name, at in marks.items()], "harm"
            )
            self._effect.setText(
                f"{stops} From {wounded_at} damage, rolls are at {signed(campaign.number('wounded'))}."
            )
        dead = "The dead do not heal. The GM menu can overrule that." if vitals.state == "dead" else ""
        self._wound.setText("Damage…" if sheet.is_object else "Wound…")
        self._heal.setText("Repair…" if sheet.is_object else "Heal…")
        allow(self._heal, dead or ("" if sheet.damage else "There is no damage."))
        allow(self._rest, dead)
        self._rest.setVisible(not sheet.is_object)
        self._conditions.refresh()

    def _ask_wound(self) -> None:
        model = self._model
        WoundPopover(self._wound, WoundForm(model.workspace, model.sheet, deal=model.wound)).open()

    def _ask_heal(self) -> None:
        model = self._model
        form = WoundForm(model.workspace, model.sheet, heal=lambda amount, _: model.heal(amount))
        WoundPopover(self._heal, form).open()

    def _ask_rest(self) -> None:
        model = self._model
        popover = Popover(self._rest, "Days of rest")
        days = spin("Days", 1, 10_000)
        care = check("Under care")
        alone, nursed = (
            stats.healing_rate(model.campaign, model.sheet, cared).value for cared in (False, True)
        )

        def rest() -> None:
            model.rest(days.value(), care.isChecked())
            popover.close()

        go = button("Rest", rest, primary=True)
        days.lineEdit().returnPressed.connect(go.click)
        popover.body.addLayout(row((days, 1), care, go))
        popover.body.addWidget(label(f"Heals {alone} a day, or {nursed} under care.", "small"))
        popover.open()
        days.selectAll()

    def _ask_condition(self) -> None:
        ask_for_condition(self._condition, self._model.workspace, self._model.add_condition)


class AttacksCard(Card):
    def __init__(self, model: D100Sheet) -> None:
        super().__init__("Attacks")
        self._model = model
        self.table = SimpleTable("Attacks", ["Weapon", "To hit", "Damage"], right=[1])
        self._about = label(role="small", wrap=True)
        self.table.chosen.connect(self._explain)
        # It takes what room is left, where its own wish would make the column scroll.
        self.table.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.table.setMinimumHeight(scaled(96))
        self.body.addWidget(self.table, 1)
        self.body.addWidget(self._about)

    def refresh(self) -> None:
        self.table.set_rows(
            Row(
                str(number),
                [one.weapon.name, plain(one.rating.value), one.weapon.damage],
                {0: f"{one.weapon.name}: {gear.numbers_of(one.weapon)}", 1: str(one.rating)},
                strong=one.in_hand,
            )
            for number, one in enumerate(self._model.attacks)
        )
        self._explain()

    def _explain(self) -> None:
        one = self._model.attacks[int(self.table.chosen_key() or 0)]
        reach = f"Reaches {plain(one.weapon.max_range)} m" if one.weapon.max_range else "Melee, resisted"
        held = ", in hand" if one.in_hand else ""
        self._about.setText(f"{one.weapon.name}{held}. {reach}.\nTo hit: {one.rating}.")
