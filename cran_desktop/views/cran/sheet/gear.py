"""What the character carries."""

from PySide6.QtWidgets import QMenu

from cran_desktop.viewmodels.characters.one_off import OneOff
from cran_desktop.viewmodels.cran.sheet.gear import CranGear, ItemState
from cran_desktop.viewmodels.cran.sheet.model import CranSheet
from cran_desktop.views.cran.sheet.catalogue import GearDialog, one_off_dialog
from cran_desktop.views.kit import (
    STRETCH,
    SimpleTable,
    button,
    column,
    combo,
    fill_combo,
    menu_button,
    row,
    show_value,
)
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.shared.item_menus import add_items
from cran_desktop.views.shared.sheet.gear import BaseGearPage


class GearPage(BaseGearPage[ItemState]):
    """The list of items, over a bar with the chosen one's place, quantity and menu."""

    part: CranGear

    def __init__(self, model: CranSheet) -> None:
        empty = "Nothing yet. Add weapons, armour and gear from the campaign, or make up a one-off."
        table = SimpleTable("Gear", ["Item", "Where", "Numbers", "kg"], right=[3], empty_text=empty)
        super().__init__(CranGear(model), table, "Quantity")
        add = button("+ Add", lambda: GearDialog(self, model).open(), name="Add gear")
        self._place = combo("Where")
        self._place.activated.connect(lambda: self.submit(self._move))
        self.quantity.setFixedWidth(scaled(62))
        self._more = menu_button("Item", self._fill_more, name="More for this item")
        table.opened.connect(self._more.click)
        bar = row(add, self._place, self.quantity, self._more, STRETCH, self.purse, spacing=6)
        self.setLayout(column((table, 1), bar, spacing=6))

    def show_controls(self, controls: ItemState | None) -> None:
        for control in (self._place, self.quantity, self._more):
            control.setVisible(controls is not None)
        if controls:
            fill_combo(self._place, [(place, place) for place in controls.places], controls.place)
            show_value(self.quantity, controls.quantity)

    def _move(self) -> None:
        self.part.move(self.table.chosen_key(), self._place.currentData())

    def _fill_more(self, menu: QMenu) -> None:
        if item_id := self.table.chosen_key():
            add_items(menu, self.part.commands(item_id, self._ask_for_numbers))

    def _ask_for_numbers(self, one_off: OneOff) -> None:
        one_off_dialog(self, one_off).open()
