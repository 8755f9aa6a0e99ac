"""Taking or buying things from the campaign's lists."""

from functools import partial

from PySide6.QtWidgets import QWidget

from cran_desktop.rules.core.formatting import plain
from cran_desktop.rules.d100.character import gear
from cran_desktop.rules.d100.entries import Armour, Gear, Thing, Weapon
from cran_desktop.rules.model.records import kind_of
from cran_desktop.viewmodels.d100.sheet import D100Sheet
from cran_desktop.views.kit import Row, allow, button
from cran_desktop.views.shared.sheet.picker import EntryPicker

KINDS: tuple[type[Thing], ...] = (Weapon, Armour, Gear)


class Catalogue(EntryPicker):
    """Stays open, since a character is usually given several things at once."""

    def __init__(self, parent: QWidget, model: D100Sheet) -> None:
        kinds = {"": "All", **{kind_of(kind): kind.plural for kind in KINDS}}
        headers = ["Item", "Numbers", "Skill", "kg", "Price", "Has"]
        super().__init__(parent, f"Gear for {model.sheet.name}", headers, kinds, right=[3, 4, 5])
        self._model = model
        self._take = button("Take", self.take, tip="Without paying (Enter)")
        self._buy = button("Buy", partial(self.take, paying=True), name="Buy")
        self.footer.addWidget(self._take)
        self.footer.addWidget(self._buy)
        self.add_buttons("Done", cancel_text="")
        self.refresh()

    def rows(self, kind: str) -> list[Row]:
        has = {item.entry: str(item.quantity) for item in self._model.sheet.items}
        return [
            Row(
                one.id,
                [
                    one.name,
                    gear.numbers_of(one),
                    self._model.skill_for(one),
                    plain(one.weight),
                    plain(one.price),
                    has.get(one.id, ""),
                ],
                tones={1: "muted", 2: "muted", 5: "good"},
                words=(one.name,),
            )
            for of_kind in KINDS
            for one in self._model.campaign.offered(of_kind)
            if kind in ("", one.kind)
        ]

    def describe(self, key: str) -> str:
        sheet = self._model.sheet
        thing = self._model.campaign.find(Thing, key)
        self.status.setText(f"Money {plain(sheet.money)}")
        self._buy.setText(f"Buy for {plain(thing.price)}" if thing else "Buy")
        allow(self._take, "" if thing else "Choose an item first.")
        allow(self._buy, gear.why_not_buy(sheet, thing) if thing else "Choose an item first.")
        return thing.description if thing else ""

    def take(self, *, paying: bool = False) -> None:
        self._model.take(self.table.chosen_key(), paying)
        self.refresh()
