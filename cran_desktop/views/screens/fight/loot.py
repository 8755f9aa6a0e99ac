"""The card that hands out what the foes carried."""

from PySide6.QtWidgets import QMenu

from cran_desktop.viewmodels.fight.loot import Loot, LootState
from cran_desktop.views.kit import Card, Pane, SimpleTable, allow, check, menu_button
from cran_desktop.views.shared.item_menus import add_items


class LootCard(Card, Pane[LootState]):
    """The list of loot, with a menu of those to whom the chosen row can go."""

    def __init__(self, loot: Loot) -> None:
        self._give = menu_button("Give to", self._fill_takers, tip="Or press Enter in the list.")
        super().__init__("Loot", self._give)
        self._loot = loot
        self.table = SimpleTable(
            "Loot", ["Item", "Numbers", "From", "Taken by"], empty_text="No fallen foe has anything to take."
        )
        self.table.chosen.connect(self._choose)
        self.table.opened.connect(lambda: self._give.click())
        self._from_all = check("Also search those who still stand, and allies", self._take_from_all)
        self.body.addWidget(self.table)
        self.body.addWidget(self._from_all)

    def redraw(self, state: LootState) -> None:
        self.table.set_rows(state.rows)
        if self.table.chosen_key() != state.chosen:
            self.table.choose(state.chosen)
        allow(self._give, state.why_not_give)
        self._from_all.setVisible(bool(state.others))
        self._from_all.setChecked(state.from_all)

    def _choose(self, key: str) -> None:
        self._loot.choose(key)
        self.show_state(self._loot.state())

    def _take_from_all(self, ticked: bool) -> None:
        self._loot.take_from_all(ticked)
        self.show_state(self._loot.state())

    def _fill_takers(self, menu: QMenu) -> None:
        add_items(menu, self._loot.takers_menu())
