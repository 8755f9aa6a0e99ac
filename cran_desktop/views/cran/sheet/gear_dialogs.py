"""Getting things: from the campaign's lists, or made up for one sheet."""

from collections import Counter
from dataclasses import replace
from functools import partial
from typing import Any, cast

from PySide6.QtWidgets import QMenu, QWidget

from cran_desktop.rules.core.formatting import plain
from cran_desktop.rules.cran.character import gear, stats
from cran_desktop.rules.cran.equipment import Armour, Gear, Item, Shield, Thing, Weapon
from cran_desktop.viewmodels.cran.sheet import CranSheet
from cran_desktop.viewmodels.draft import new_id
from cran_desktop.views.kit import (
    STRETCH,
    Dialog,
    RecordForm,
    Row,
    add_action,
    allow,
    button,
    combo,
    fill_combo,
    label,
    menu_button,
    row,
    show_value,
    spin,
)
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.shared.sheet.picker import EntryPicker

KINDS: dict[str, type[gear.AnyThing]] = {"weapon": Weapon, "shield": Shield, "armour": Armour, "gear": Gear}


class GearPicker(EntryPicker):
    """Stays open for more; each thing is one step."""

    def __init__(self, parent: QWidget, model: CranSheet) -> None:
        kinds = {"": "All", **{key: kind.plural for key, kind in KINDS.items()}}
        super().__init__(
            parent,
            f"Gear for {model.sheet.name}",
            ["Item", "Numbers", "kg", "Price", "Has"],
            kinds,
            right=[2, 3, 4],
        )
        self._model = model
        self._shown = ""
        self._quantity = spin("How many", 1, 1_000_000)
        self._quantity.setFixedWidth(scaled(70))
        self._quantity.valueChanged.connect(self.refresh)
        self._take = button("Take", self.take, primary=True, tip="Without paying (Enter)")
        self._buy = button("Buy", partial(self.take, paying=True), name="Buy")
        self.header.addWidget(
            menu_button("One-off", self._fill_one_off, tip="Make up a thing for this sheet alone.")
        )
        for widget in (self._quantity, self._take, self._buy):
            self.footer.addWidget(widget)
        self.footer.addWidget(button("Close", self.accept))
        self.refresh()

    def _thing(self, key: str) -> gear.AnyThing:
        return cast(gear.AnyThing, self._model.campaign.get(Thing, key))

    def rows(self, kind: str) -> list[Row]:
        held = Counter[str]()
        for item in self._model.sheet.items:
            held[item.entry] += item.quantity
        things = (
            one
            for key, of_kind in KINDS.items()
            if kind in ("", key)
            for one in self._model.campaign.offered(of_kind)
        )
        return [
            Row(
                one.id,
                [
                    one.name,
                    gear.numbers_of(one),
                    plain(one.weight),
                    plain(one.price),
                    str(held[one.id] or ""),
                ],
                tones={1: "muted", 4: "good"},
                words=(one.name,),
            )
            for one in things
        ]

    def describe(self, key: str) -> str:
        campaign = self._model.campaign
        sheet = self._model.sheet
        self.status.setText(f"Money {plain(sheet.money)} · {gear.load_text(campaign, sheet)}")
        allow(self._take, "" if key else "Choose an item first.")
        if not key:
            allow(self._buy, "Choose an item first.")
            return ""
        thing = self._thing(key)
        if key != self._shown:
            self._shown = key
            show_value(self._quantity, thing.bundle if isinstance(thing, Gear) else 1)
        self._buy.setText(f"Buy for {plain(gear.cost_of(thing, self._quantity.value()))}")
        allow(self._buy, gear.why_not_buy(sheet, thing, self._quantity.value()))
        fit = gear.weapon_advice(campaign, sheet, thing) if isinstance(thing, Weapon) else ""
        return f"{fit}\n{thing.description}".strip()

    def take(self, *, paying: bool = False) -> None:
        self._model.acquire(self._thing(self.table.chosen_key()), self._quantity.value(), paying=paying)
        self.refresh()

    def _fill_one_off(self, menu: QMenu) -> None:
        for kind in KINDS.values():
            add_action(menu, f"{kind.noun.capitalize()}…", partial(self._make_up, kind))

    def _make_up(self, kind: type[Thing]) -> None:
        dialog = OneOffDialog(self, self._model, kind)
        dialog.accepted.connect(self.accept)
        dialog.open()


class OneOffDialog(Dialog):
    """With an `item`, it gives that one numbers of its own. Styles still know it as the thing that it was."""

    def __init__(self, parent: QWidget, model: CranSheet, kind: type[Any], item: Item | None = None) -> None:
        super().__init__(parent, f"A one-off {kind.noun}" if item is None else model.name_of(item))
        self._model = model
        self._kind = kind
        self._item = item
        ammunition = [(one.id, one.name) for one in model.campaign.offered(Gear)]
        self.form = RecordForm(kind, lambda _: ammunition, skip=("secret", "bundle"), columns=4)
        if item:
            self.form.show_record(stats.thing_of(model.campaign, item))
        self.body.addWidget(self.form)
        if kind is Weapon and item is None:
            self._like = combo("Styles treat it as")
            fill_combo(
                self._like,
                [("", "no known weapon"), *((one.id, one.name) for one in model.campaign.offered(Weapon))],
            )
            self.body.addLayout(row(label("Styles treat it as"), self._like, STRETCH))
        self.add_buttons("Change it" if item else "Add it", self._store)
        self.resize(scaled(620), 0)

    def _store(self) -> None:
        thing = self._kind(id=new_id(), **self.form.values())
        if self._item:
            self._model.change_item(replace(self._item, own=thing))
        else:
            self._model.make_up(thing, self._like.currentData() if self._kind is Weapon else "")
