"""Special abilities: the character's own, and the list to choose from."""

from PySide6.QtWidgets import QWidget

from cran_desktop.rules.core.formatting import plain
from cran_desktop.rules.cran.character import points
from cran_desktop.rules.cran.entries import Ability
from cran_desktop.viewmodels.cran.sheet import CranSheet
from cran_desktop.views.cran.sheet.control_rows import ControlRow, ControlRows
from cran_desktop.views.kit import Card, ElidedLabel, Row, allow, button, label, scrolled, set_tip
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.shared.sheet.picker import EntryPicker


def about(ability: Ability) -> str:
    return "\n".join(filter(None, [ability.description, ", ".join(map(str, ability.effects))]))


class _AbilityLine(ControlRow):
    def __init__(self, model: CranSheet) -> None:
        super().__init__()
        self.name = ElidedLabel()
        self.cost = label(role="muted")
        self.remove = button("×", lambda: model.remove_ability(self.key), small=True, flat=True, tip="Remove")
        self.setMinimumHeight(scaled(26))
        self.hold((self.name, 1), self.cost, self.remove)


class AbilitiesCard(Card):
    def __init__(self, model: CranSheet) -> None:
        self._add = button(
            "+ Add", lambda: AbilityPicker(self, model).open(), small=True, name="Add special abilities"
        )
        super().__init__("Special abilities", self._add)
        self._model = model
        self._list = ControlRows(lambda: _AbilityLine(model))
        self.body.addWidget(scrolled(self._list))

    def refresh(self) -> None:
        campaign = self._model.campaign
        sheet = self._model.sheet
        fixed = points.is_fixed(sheet)
        self._add.setVisible(not fixed)
        self._list.empty.setText(
            "None. A GM edit can give some." if fixed else "None yet. Add an advantage, or a disadvantage."
        )
        for line in self._list.lines_for(list(sheet.abilities), self._add):
            ability = campaign.find(Ability, line.key)
            name = campaign.name_of(line.key)
            line.name.setText(name)
            line.cost.setText(f"{plain(ability.cost)} chp" if ability and points.has_budgets(sheet) else "")
            line.remove.setAccessibleName(f"Remove {name}")
            line.remove.setVisible(not fixed)
            set_tip(line.name, f"{name}\n{about(ability)}".strip() if ability else name)


class AbilityPicker(EntryPicker):
    """Stays open, so that several can be added; each is one step."""

    def __init__(self, parent: QWidget, model: CranSheet) -> None:
        super().__init__(
            parent, f"Special abilities for {model.sheet.name}", ["Special ability", "Changes", "chp", ""],
            {"": "All", "for": "Advantages", "against": "Disadvantages"}, right=[2],
        )  # fmt: skip
        self._model = model
        self._toggle = button("Add", self.take, primary=True, name="Add or remove")
        self.footer.addWidget(self._toggle)
        self.footer.addWidget(button("Close", self.accept))
        self.refresh()

    def rows(self, kind: str) -> list[Row]:
        held = self._model.sheet.abilities
        return [
            Row(
                one.id,
                [
                    one.name,
                    ", ".join(map(str, one.effects)),
                    plain(one.cost),
                    "✓ has it" if one.id in held else "",
                ],
                tones={1: "muted", 3: "good"},
                strong=one.id in held,
                words=(one.name, *map(str, one.effects)),
            )
            for one in self._model.campaign.offered(Ability)
            if kind in ("", "against" if one.cost < 0 else "for")
        ]

    def describe(self, key: str) -> str:
        campaign = self._model.campaign
        sheet = self._model.sheet
        if points.has_budgets(sheet):
            refunds = f"{points.refund_claimed(campaign, sheet)} of at most {campaign.number('refund_limit')}"
            self.status.setText(
                f"{plain(points.chp(campaign, sheet).left)} chp left · disadvantages refund {refunds}"
            )
        self._toggle.setText("Remove" if key in sheet.abilities else "Add")
        allow(self._toggle, "" if key else "Choose a special ability first.")
        return campaign.get(Ability, key).description if key else ""

    def take(self) -> None:
        key = self.table.chosen_key()
        if key in self._model.sheet.abilities:
            self._model.remove_ability(key)
        else:
            self._model.add_ability(key)
        self.refresh()
