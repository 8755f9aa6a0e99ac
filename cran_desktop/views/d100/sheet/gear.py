"""What a character carries: things from the campaign's lists, and one-offs."""

from cran_desktop.viewmodels.characters.gear import GearState
from cran_desktop.viewmodels.characters.one_off import OneOff
from cran_desktop.viewmodels.d100.sheet.gear import NO_ITEM, D100Gear, ItemState
from cran_desktop.viewmodels.d100.sheet.model import D100Sheet
from cran_desktop.views.d100.sheet.catalogue import GearDialog
from cran_desktop.views.kit import (
    STRETCH,
    ElidedLabel,
    SimpleTable,
    allow,
    button,
    column,
    label,
    menu_button,
    row,
    show_value,
)
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.shared.sheet.gear import BaseGearPage
from cran_desktop.views.shared.sheet.one_off import OneOffDialog, add_one_offs
from cran_desktop.views.shared.sheet.pane import show_button


class GearPage(BaseGearPage[ItemState]):
    """The list of items, between the buttons that add to it and those for the chosen one."""

    part: D100Gear
    chooses_last = True

    def __init__(self, model: D100Sheet) -> None:
        gear = D100Gear(model)
        empty = "Nothing yet. Add weapons, armour and gear with “Add…”."
        table = SimpleTable(
            "Gear", ["Item", "Ready", "Numbers", "Count", "kg"], right=[3, 4], empty_text=empty
        )
        super().__init__(gear, table, "Count")
        self.add = button("Add…", lambda: GearDialog(self, model).open(), primary=True, name="Add gear")
        one_off = menu_button(
            "One-off", lambda menu: add_one_offs(menu, gear.one_offs(), self._ask_for_numbers)
        )
        self._load = ElidedLabel(role="muted")
        self._ready = button("", self.on_item(gear.toggle_ready), tip="Or press Enter in the list.")
        table.opened.connect(lambda: self._ready.click())
        self.quantity.setFixedWidth(scaled(76))
        self._mend = button("Mend", self.on_item(gear.mend), tip="Restores the armour that it lost.")
        self._reload = button("Reload", self.on_item(gear.reload), tip="Changes the magazine.")
        self._edit = button(
            "Edit…",
            self.on_item(self._edit_item),
            name="Edit this item",
            tip="Gives this one item numbers of its own.",
        )
        self._remove = button("Remove", self.on_item(gear.remove), tip="Delete")
        top = row(self.add, one_off, (self._load, 1), self.purse)
        foot = row(
            self._ready,
            label("Count", "muted"),
            self.quantity,
            STRETCH,
            self._reload,
            self._mend,
            self._edit,
            self._remove,
        )
        self.setLayout(column(top, (table, 1), foot))

    def redraw(self, state: GearState[ItemState]) -> None:
        super().redraw(state)
        self._load.setText(state.load)

    def show_controls(self, controls: ItemState | None) -> None:
        controls = controls or NO_ITEM
        show_button(self._ready, controls.ready)
        show_value(self.quantity, controls.quantity)
        allow(self.quantity, controls.why_not_change)
        self._mend.setVisible(controls.can_mend)
        self._reload.setVisible(controls.reload is not None)
        if controls.reload:
            show_button(self._reload, controls.reload)
        allow(self._edit, controls.why_not_edit)
        allow(self._remove, controls.why_not_change)

    def _edit_item(self, item_id: str) -> None:
        self._ask_for_numbers(self.part.own_numbers(item_id))

    def _ask_for_numbers(self, one_off: OneOff) -> None:
        OneOffDialog(self, one_off).open()
