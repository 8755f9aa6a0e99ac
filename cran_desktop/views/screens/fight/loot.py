"""The card that hands out what the foes carried, and the dialog for a fight's treasure."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from cran_desktop.rules.model.items import MAX_QUANTITY
from cran_desktop.viewmodels.characters.gear.hoards import HoardModel
from cran_desktop.viewmodels.fight.loot import Loot, LootState
from cran_desktop.views.kit import (
    Card,
    Dialog,
    Pane,
    SimpleTable,
    allow,
    button,
    check,
    holder,
    label,
    menu_button,
    row,
    show_value,
    spin,
)
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.shared.gear.page import GearPage
from cran_desktop.views.shared.item_menus import add_items

_NUMBERS_COLUMN = 1
_NARROW = 400  # Below this width, that column and the count's label are left out.


class LootCard(Card, Pane[LootState]):
    """The list of loot, with menus of those to whom the chosen rows, or their price, can go."""

    def __init__(self, loot: Loot) -> None:
        super().__init__("Loot")
        self._loot = loot
        self.table = SimpleTable(
            "Loot",
            ["Item", "Numbers", "Fetches", "Taken by"],
            right=[2],
            several=True,
            empty_text="No fallen foe has anything to take.",
        )
        self._give = menu_button(
            "Give to",
            self._fill_takers,
            tip="Or press Enter in the list. Shift or Ctrl chooses several rows.",
        )
        self._sell = menu_button(
            "Sell", self._fill_sellers, name="Sell", tip="Then choose who gets the money."
        )
        self._count = spin("How many", 1, MAX_QUANTITY)
        self._count.setFixedWidth(scaled(64))
        self._count.valueChanged.connect(self._counted)
        self._count_label = label("How many", "muted")
        self._how_many = holder(row(self._count_label, self._count))
        self._from_all = check("Also search those who still stand, and allies", self._take_from_all)
        self.table.chosen.connect(self._choose)
        self.table.opened.connect(lambda: self._give.click())
        # Above the list, where a low window shows them.
        # In this order, since the price on Sell changes its width and must not move Give.
        for control in (self._how_many, self._sell, self._give):
            self.header.addWidget(control)
        self.table.setMinimumHeight(scaled(120))
        self.table.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        # In a holder the table's least height counts, which its own size policy would hide from the scroll area.
        self.body.addWidget(holder(row(self.table)), 1)
        self.body.addWidget(self._from_all)

    def resizeEvent(self, event: QResizeEvent) -> None:
        is_wide = self.width() >= scaled(_NARROW)
        self.table.show_column(_NUMBERS_COLUMN, is_wide)
        self._count_label.setVisible(is_wide)

    def redraw(self, state: LootState) -> None:
        self.table.set_rows(state.rows)
        if tuple(self.table.chosen_keys()) != state.chosen:
            self.table.choose_several(state.chosen)
        self._how_many.setVisible(state.most > 1)
        show_value(self._count, state.count)
        allow(self._give, state.why_not_give)
        self._sell.setText(state.sell_text)
        allow(self._sell, state.why_not_sell)
        self._from_all.setVisible(bool(state.others))
        self._from_all.setChecked(state.from_all)

    def _choose(self) -> None:
        self._loot.choose(*self.table.chosen_keys())
        self.show_state(self._loot.state())

    def _counted(self, count: int) -> None:
        self._loot.count = count
        self.forget_state()  # More than there are is put right, even if that changes nothing else.
        self.show_state(self._loot.state())

    def _take_from_all(self, ticked: bool) -> None:
        self._loot.take_from_all(ticked)
        self.show_state(self._loot.state())

    def _fill_takers(self, menu: QMenu) -> None:
        add_items(menu, self._loot.takers_menu())

    def _fill_sellers(self, menu: QMenu) -> None:
        add_items(menu, self._loot.sellers_menu())


class TreasureDialog(Dialog):
    """The things and the money that join a fight's loot."""

    def __init__(self, parent: QWidget, treasure: HoardModel) -> None:
        super().__init__(parent, "Treasure")
        self.page = GearPage(
            treasure, empty_text="Nothing yet. Add things, or type an amount of money.", shows_load=False
        )
        self.body.addWidget(
            label(
                "It joins the loot when the fight ends. The players see none of it until then.",
                "muted",
                wrap=True,
            )
        )
        self.body.addWidget(self.page, 1)
        self.footer.addWidget(button("Done", self.accept, primary=True))
        self.resize(scaled(620), scaled(440))
        treasure.workspace.changed.connect(self._refresh)
        self._refresh()
        self.page.add.setFocus()

    def _refresh(self) -> None:
        self.page.refresh()
