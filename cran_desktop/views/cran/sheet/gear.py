"""What the character carries."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from cran_desktop.rules.core.formatting import plain
from cran_desktop.rules.cran.body import HANDS
from cran_desktop.rules.cran.character import gear, stats
from cran_desktop.rules.cran.equipment import Item, Shield, Weapon
from cran_desktop.viewmodels.cran.sheet import CranSheet
from cran_desktop.views.cran.sheet.gear_dialogs import GearPicker, OneOffDialog
from cran_desktop.views.kit import (
    STRETCH,
    Row,
    SimpleTable,
    add_action,
    button,
    column,
    combo,
    fill_combo,
    guarded,
    menu_button,
    row,
    show_value,
    spin,
)
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.shared.sheet.cards import Money

ORDER = (*HANDS, "worn", *gear.PUT_AWAY)


class GearPage(QWidget):
    def __init__(self, model: CranSheet) -> None:
        super().__init__()
        self._model = model
        empty = "Nothing yet. Add weapons, armour and gear from the campaign, or make up a one-off."
        self.table = SimpleTable("Gear", ["Item", "Where", "Numbers", "kg"], right=[3], empty_text=empty)
        self._add = button("+ Add", lambda: GearPicker(self, model).open(), name="Add gear")
        self._place = combo("Where")
        self._quantity = spin("Quantity", 0, 1_000_000)
        self._quantity.setFixedWidth(scaled(62))
        self._more = menu_button("Item", self._fill_more, name="More for this item")
        self._money = Money(model)
        self.table.chosen.connect(self._show_chosen)
        self.table.opened.connect(self._more.click)
        self.table.addAction(
            "Remove", QKeySequence.StandardKey.Delete, guarded(self, self._remove)
        ).setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self._place.activated.connect(guarded(self, self._move))
        self._quantity.valueChanged.connect(guarded(self, self._count))
        bar = row(self._add, self._place, self._quantity, self._more, STRETCH, self._money, spacing=6)
        self.setLayout(column((self.table, 1), bar, spacing=6))

    @property
    def _item(self) -> Item | None:
        return next((one for one in self._model.sheet.items if one.id == self.table.chosen_key()), None)

    def refresh(self) -> None:
        self.table.set_rows(
            map(self._row, sorted(self._model.sheet.items, key=lambda one: ORDER.index(one.place)))
        )
        self._money.refresh()
        self._show_chosen()

    def _row(self, item: Item) -> Row:
        campaign = self._model.campaign
        name = self._model.name_of(item)
        thing = stats.thing_of(campaign, item)
        flaw = "shattered" if item.shattered else "not loaded" if item.turns_to_load else ""
        cells = [
            name if item.quantity == 1 else f"{name} × {item.quantity:,}",
            gear.place_name(campaign, item),
            flaw or gear.numbers_of(thing),
            plain(thing.weight * item.quantity) if thing and thing.weight else "",
        ]
        tips = {0: f"{name}\n{thing.description}".strip()} if thing else {}
        away = item.place in ("dropped", "stored") or not item.quantity
        return Row(item.id, cells, tips, {2: "harm"} if flaw else {}, muted=away)

    def _show_chosen(self) -> None:
        item = self._item
        for control in (self._place, self._quantity, self._more):
            control.setVisible(item is not None)
        if item:
            places = dict.fromkeys((*gear.places_for(stats.thing_of(self._model.campaign, item)), item.place))
            fill_combo(self._place, [(place, place) for place in places], item.place)
            show_value(self._quantity, item.quantity)

    def _move(self) -> None:
        if item := self._item:
            self._model.move_item(item, self._place.currentData())

    def _count(self) -> None:
        if item := self._item:
            self._model.change_item(replace(item, quantity=self._quantity.value()), typing=item.id)

    def _remove(self) -> None:
        if item := self._item:
            self._model.remove_item(item)

    def _fill_more(self, menu: QMenu) -> None:
        item = self._item
        model = self._model
        if item is None:
            return
        thing = stats.thing_of(model.campaign, item)
        if isinstance(thing, Weapon | Shield):
            toggled = replace(item, shattered=not item.shattered)
            add_action(
                menu, "Repair" if item.shattered else "Mark as shattered", partial(model.change_item, toggled)
            )
        if item.turns_to_load:
            add_action(menu, "Load", partial(model.change_item, replace(item, turns_to_load=0)))
        if thing:
            add_action(
                menu,
                "Give it its own name and numbers…",
                lambda: OneOffDialog(self, model, type(thing), item).open(),
            )
        if item.own and item.entry:
            add_action(
                menu, "Go back to the campaign's numbers", partial(model.change_item, replace(item, own=None))
            )
        add_action(menu, "Remove", self._remove)
