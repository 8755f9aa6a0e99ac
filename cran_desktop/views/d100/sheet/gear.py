"""What a character carries: things from the campaign's lists, and one-offs."""

from functools import partial
from typing import NamedTuple

from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from cran_desktop.rules.core.formatting import plain
from cran_desktop.rules.d100.character import gear, stats
from cran_desktop.rules.d100.character.sheet import Item
from cran_desktop.rules.d100.entries import Armour, Gear, Skill, Thing, Weapon
from cran_desktop.viewmodels.d100.sheet import D100Sheet
from cran_desktop.viewmodels.draft import new_id
from cran_desktop.views.d100.sheet.catalogue import Catalogue
from cran_desktop.views.kit import (
    STRETCH,
    Dialog,
    ElidedLabel,
    RecordForm,
    Row,
    SimpleTable,
    add_action,
    allow,
    attempt,
    button,
    column,
    label,
    menu_button,
    row,
    show_value,
    spin,
)
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.shared.sheet.cards import Money

OneOff = Weapon | Armour | Gear


class _Readying(NamedTuple):
    state: str
    verb: str
    undoing: str


READYING: dict[type, _Readying] = {
    Weapon: _Readying("in hand", "Take in hand", "Put away"),
    Armour: _Readying("worn", "Put on", "Take off"),
}


class GearPage(QWidget):
    def __init__(self, model: D100Sheet) -> None:
        super().__init__()
        self._model = model
        empty = "Nothing yet. Add weapons, armour and gear with “Add…”."
        self.table = SimpleTable(
            "Gear", ["Item", "Ready", "Numbers", "Count", "kg"], right=[3, 4], empty_text=empty
        )
        self.table.chosen.connect(self._show_chosen)
        self._money = Money(model)
        self._weight = ElidedLabel(role="muted")
        self._ready = button("", self._toggle_ready, tip="Or press Enter in the list.")
        self.table.opened.connect(lambda: self._ready.click())
        self._count = spin("Count", 0, 1_000_000)
        self._count.setFixedWidth(scaled(76))
        self._count.valueChanged.connect(
            lambda count: attempt(self, lambda: model.set_quantity(self.table.chosen_key(), count))
        )
        self._edit = button(
            "Edit…", self._edit_chosen, name="Edit this item", tip="Gives this one item numbers of its own."
        )
        self._remove = button("Remove", lambda: model.remove_item(self.table.chosen_key()), tip="Delete")
        self._mend = button(
            "Mend", lambda: model.mend_item(self.table.chosen_key()), tip="Restores the armour that it lost."
        )
        self.add = button("Add…", lambda: Catalogue(self, model).open(), primary=True, name="Add gear")
        top = row(self.add, menu_button("One-off", self._fill_one_offs), (self._weight, 1), self._money)
        foot = row(
            self._ready, label("Count", "muted"), self._count, STRETCH, self._mend, self._edit, self._remove
        )
        self.setLayout(column(top, (self.table, 1), foot))

    def refresh(self) -> None:
        campaign = self._model.campaign
        sheet = self._model.sheet
        self.table.set_rows(self._row(item) for item in sheet.items)
        if sheet.items and not self.table.chosen_key():
            self.table.choose(sheet.items[-1].id)
        self._weight.setText(f"{plain(gear.load(campaign, sheet))} kg carried")
        self._money.refresh()
        self._show_chosen()

    def _row(self, item: Item) -> Row:
        thing = stats.thing_of(self._model.campaign, item)
        name = self._model.item_name(item.id)
        words = READYING.get(type(thing))
        ready = words.state if words and item.ready else ""
        weight = plain(thing.weight * item.quantity) if thing and thing.weight else ""
        tip = f"{name}\n{thing.description}".strip() if thing else "This campaign does not have this item."
        return Row(
            item.id,
            [name, ready, gear.numbers_of(thing, item.armour_lost), str(item.quantity), weight],
            {0: tip},
            {1: "accent"},
            muted=not item.quantity,
        )

    def _chosen(self) -> tuple[Item | None, Thing | None]:
        item = next((one for one in self._model.sheet.items if one.id == self.table.chosen_key()), None)
        return item, stats.thing_of(self._model.campaign, item) if item else None

    def _show_chosen(self) -> None:
        item, thing = self._chosen()
        none = "" if item else "Choose an item first."
        words = READYING.get(type(thing))
        if item and words:
            self._ready.setText(words.undoing if item.ready else words.verb)
        else:
            self._ready.setText("Ready")
        allow(self._ready, none or ("" if words else "Only weapons and armour are readied."))
        allow(self._edit, none or ("" if thing else "This campaign does not have this item."))
        for control in (self._count, self._remove):
            allow(control, none)
        self._mend.setVisible(bool(item and item.armour_lost))
        show_value(self._count, item.quantity if item else 0)

    def _toggle_ready(self) -> None:
        item = gear.item_of(self._model.sheet, self.table.chosen_key())
        self._model.set_ready(item.id, not item.ready)

    def _fill_one_offs(self, menu: QMenu) -> None:
        for kind in (Weapon, Armour, Gear):
            add_action(menu, f"{kind.noun.capitalize()}…", partial(self._describe, kind))

    def _edit_chosen(self) -> None:
        item, thing = self._chosen()
        if item and isinstance(thing, OneOff):
            self._describe(type(thing), thing, item.id)

    def _describe(self, kind: type[OneOff], thing: OneOff | None = None, item_id: str = "") -> None:
        dialog = Dialog(self, f"Edit {thing.name}" if thing else f"One-off {kind.noun}")
        offered = self._model.campaign.offered(Skill)
        form = RecordForm(kind, lambda _: [(one.id, one.name) for one in offered], skip=["secret"])
        if thing:
            form.show_record(thing)
        dialog.body.addWidget(form)
        dialog.add_buttons(
            "Change" if thing else "Add",
            lambda: self._model.put_one_off(kind(id=new_id(), **form.values()), item_id),
        )
        dialog.open()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Delete):
            self._remove.click()
        else:
            super().keyPressEvent(event)
