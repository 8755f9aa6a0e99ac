"""Getting things: from the campaign's lists, or made up for one sheet."""

from PySide6.QtWidgets import QMenu, QWidget

from cran_desktop.viewmodels.characters.catalogue import Offer
from cran_desktop.viewmodels.characters.one_off import OneOff
from cran_desktop.viewmodels.cran.sheet.catalogue import CranCatalogue
from cran_desktop.viewmodels.cran.sheet.gear import CranGear
from cran_desktop.viewmodels.cran.sheet.model import CranSheet
from cran_desktop.views.kit import button, menu_button, set_role, show_value, spin
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.shared.sheet.catalogue import BaseGearDialog
from cran_desktop.views.shared.sheet.one_off import OneOffDialog, add_one_offs


def one_off_dialog(parent: QWidget, one_off: OneOff) -> OneOffDialog:
    """The dialog for a one-off, wide enough for the many numbers of a CRAN weapon."""
    dialog = OneOffDialog(parent, one_off, columns=4)
    dialog.resize(scaled(620), 0)
    return dialog


class GearDialog(BaseGearDialog):
    """The campaign's gear, of which several can be taken at once."""

    part: CranCatalogue

    def __init__(self, parent: QWidget, model: CranSheet) -> None:
        self._quantity = spin("How many", 1, 1_000_000)
        super().__init__(parent, CranCatalogue(model), self._quantity)
        self._quantity.setFixedWidth(scaled(70))
        self._quantity.valueChanged.connect(self._counted)
        set_role(self.take, "primary")
        one_off = menu_button("One-off", self._fill_one_offs, tip="Make up a thing for this sheet alone.")
        self.header.addWidget(one_off)
        last_kind, _ = self.part.kinds[-1]
        QWidget.setTabOrder(self.kinds.chip(last_kind), one_off)
        self.footer.addWidget(button("Close", self.accept))
        self.refresh()

    def redraw(self, state: Offer) -> None:
        super().redraw(state)
        show_value(self._quantity, state.quantity)

    def _counted(self, quantity: int) -> None:
        self.part.quantity = quantity
        self.show_chosen()

    def _fill_one_offs(self, menu: QMenu) -> None:
        add_one_offs(menu, CranGear(self.part.model).one_offs(), self._make_up)

    def _make_up(self, one_off: OneOff) -> None:
        dialog = one_off_dialog(self, one_off)
        dialog.accepted.connect(self.accept)
        dialog.open()
