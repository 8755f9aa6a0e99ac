"""The Gear page of any sheet."""

from typing import Any

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from cran_desktop.rules.model.items import MAX_QUANTITY
from cran_desktop.viewmodels.characters.gear.deal_forms import DealForm
from cran_desktop.viewmodels.characters.gear.gear_list import GearList, GearState
from cran_desktop.viewmodels.characters.one_off import OneOff
from cran_desktop.viewmodels.characters.sheet import SheetModel
from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.viewmodels.shared.rolling import Rolling
from cran_desktop.views.kit import (
    RIGHT,
    ElidedLabel,
    SimpleTable,
    attempt,
    button,
    column,
    combo,
    decimal_spin,
    fill_combo,
    label,
    menu_button,
    pop_up_menu,
    row,
    show_value,
    spin,
)
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.shared.gear.deal_dialog import DealDialog
from cran_desktop.views.shared.gear.shop import ShopDialog
from cran_desktop.views.shared.item_menus import add_items
from cran_desktop.views.shared.sheet.one_off import OneOffDialog
from cran_desktop.views.shared.sheet.pane import SheetPane
from cran_desktop.views.shared.sheet.rolls import ask_for_dice

EMPTY = "Nothing yet. Add weapons, armour and gear from the campaign, or make up a one-off."
WHERE = 1  # The column.


class GearPage(QWidget, SheetPane[GearState]):
    """The list of items, over a bar with the chosen one's place, quantity and menu, and the money.

    Enter or a right click opens that menu, and Delete removes the item. `preferences` are for the dice of a thing
    that is used, which nothing in a stash or a treasure is.
    """

    part: GearList[Any]

    def __init__(
        self,
        model: SheetModel[Any],
        preferences: Preferences | None = None,
        empty_text: str = EMPTY,
        shows_load: bool = True,
    ) -> None:
        super().__init__()
        self.part = GearList(model)
        self._preferences = preferences
        self._shows_load = shows_load
        self._load = ElidedLabel(role="muted")
        self._load.setAlignment(RIGHT)
        self.table = SimpleTable("Gear", ["Item", "Where", "Numbers", "kg"], right=[3], empty_text=empty_text)
        self.add = button("+ Add", lambda: ShopDialog(self, model).open(), name="Add gear")
        self._place = combo("Where")
        self._place.setFixedWidth(scaled(104))
        self._quantity = spin("Quantity", 0, MAX_QUANTITY)
        self._quantity.setFixedWidth(scaled(58))
        self._more = menu_button("Item", self._fill_item_menu, name="More for this item")
        deals = menu_button("Purse", self._fill_money_menu, flat=True, name="Pay, receive or give money")
        self._money = decimal_spin("Money", -(10**12), 10**12, running_total=True)
        self._money.setFixedWidth(scaled(92))
        purse = deals if model.sheet.role != "treasure" else label("Money", "muted")
        bar = row(
            self.add, self._place, self._quantity, self._more, (self._load, 1), purse, self._money, spacing=4
        )
        self.setLayout(column((self.table, 1), bar, spacing=6))

        self.table.chosen.connect(self._show_chosen)
        self.table.opened.connect(self._more.click)
        self.table.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.table.customContextMenuRequested.connect(self._context_menu)
        self._place.activated.connect(self._moved)
        self._quantity.valueChanged.connect(self._counted)
        self._money.valueChanged.connect(self._money_typed)
        for number in (self._quantity, self._money):
            number.editingFinished.connect(self._settled)

    def redraw(self, state: GearState) -> None:
        self.table.set_rows(state.rows)
        self.table.show_column(WHERE, not state.rows or any(one.cells[WHERE] for one in state.rows))
        self._load.setText(state.load if self._shows_load else "")
        show_value(self._money, state.money)
        self._show_chosen()

    def _show_chosen(self) -> None:
        controls = self.part.controls(self.table.chosen_key())
        for control in (self._quantity, self._more):
            control.setVisible(controls is not None)
        self._place.setVisible(controls is not None and len(controls.places) > 1)
        if controls:
            fill_combo(self._place, controls.places, controls.place)
            self._place.view().setMinimumWidth(self._place.view().sizeHintForColumn(0) + scaled(24))
            show_value(self._quantity, controls.quantity)

    def _moved(self) -> None:
        self.submit(lambda: self.part.move(self.table.chosen_key(), self._place.currentData()))

    def _counted(self, quantity: int) -> None:
        self.submit(lambda: self.part.set_quantity(self.table.chosen_key(), quantity))

    def _money_typed(self, amount: float) -> None:
        self.submit(lambda: self.part.set_money(amount))

    def _settled(self) -> None:
        self.part.stop_stepping()

    def _fill_item_menu(self, menu: QMenu) -> None:
        if item_id := self.table.chosen_key():
            add_items(menu, self.part.commands(item_id, self._ask))

    def _fill_money_menu(self, menu: QMenu) -> None:
        add_items(menu, self.part.money_commands(self._ask))

    def _context_menu(self, spot: QPoint) -> None:
        if self.table.chosen_key():
            pop_up_menu(self, self._fill_item_menu, self.table.viewport().mapToGlobal(spot))

    def _ask(self, question: DealForm | OneOff | Rolling) -> None:
        if isinstance(question, DealForm):
            DealDialog(self, question).open()
        elif isinstance(question, OneOff):
            OneOffDialog(self, question).open()
        else:
            ask_for_dice(self._more, question, bool(self._preferences and self._preferences.shows_odds))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Delete) and self.table.chosen_key():
            attempt(self, lambda: self.part.remove(self.table.chosen_key()))
        else:
            super().keyPressEvent(event)
