"""The dialog for getting things: from the campaign's lists, or made up for one sheet."""

from typing import Any

from PySide6.QtWidgets import QMenu, QWidget

from cran_desktop.rules.model.items import MAX_QUANTITY
from cran_desktop.viewmodels.characters.catalogue import Offer
from cran_desktop.viewmodels.characters.gear.one_offs import OneOffs
from cran_desktop.viewmodels.characters.gear.shop import Shop
from cran_desktop.viewmodels.characters.one_off import OneOff
from cran_desktop.viewmodels.characters.sheet import SheetModel
from cran_desktop.views.kit import button, menu_button, set_role, set_tip, show_value, spin
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.shared.sheet.catalogue import CatalogueDialog
from cran_desktop.views.shared.sheet.one_off import OneOffDialog, add_one_offs
from cran_desktop.views.shared.sheet.pane import show_button


class ShopDialog(CatalogueDialog):
    """The campaign's gear, with Take and Buy. Enter does whichever stands out."""

    part: Shop[Any]

    def __init__(self, parent: QWidget, model: SheetModel[Any]) -> None:
        shop = Shop(model)
        super().__init__(parent, shop)
        self._quantity = spin("How many", 1, MAX_QUANTITY)
        self._quantity.setFixedWidth(scaled(70))
        self._quantity.valueChanged.connect(self._counted)
        self._buy = button("Buy", lambda: self.acquire(shop.buy), name="Buy")
        self.take.setAccessibleName("Take")
        set_role(self._buy if shop.must_pay else self.take, "primary")
        set_tip(
            self.take,
            "The history says so, and the GM sees it." if shop.must_pay else "Without paying (Enter)",
        )
        for control in (self._quantity, self.take, self._buy, button("Close", self.accept)):
            self.footer.addWidget(control)
        one_off = menu_button("One-off", self._fill_one_offs, tip="Make up a thing for this sheet alone.")
        self.header.addWidget(one_off)
        last_kind, _ = shop.kinds[-1]
        QWidget.setTabOrder(self.kinds.chip(last_kind), one_off)
        self.refresh()

    def redraw(self, state: Offer) -> None:
        super().redraw(state)
        show_value(self._quantity, state.quantity)
        if state.buy:
            show_button(self._buy, state.buy)

    def _counted(self, quantity: int) -> None:
        self.part.quantity = quantity
        self.show_chosen()

    def _fill_one_offs(self, menu: QMenu) -> None:
        add_one_offs(menu, OneOffs(self.part.model).new_things(), self._make_up)

    def _make_up(self, one_off: OneOff) -> None:
        dialog = OneOffDialog(self, one_off)
        dialog.accepted.connect(self.accept)
        dialog.open()
