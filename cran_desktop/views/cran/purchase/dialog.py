"""Buying skills: a basket of levels, paid for in one step."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from cran_desktop.rules.cran.character import points
from cran_desktop.viewmodels.cran.purchase.basket import PurchaseState, SkillPurchase
from cran_desktop.viewmodels.cran.sheet.model import CranSheet
from cran_desktop.views.cran.purchase.picker import SkillPicker
from cran_desktop.views.kit import ENTER, Dialog, ElidedLabel, announce, label, set_role
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.shared.sheet.pane import SheetPane, show_button


class PurchaseDialog(Dialog, SheetPane[PurchaseState]):
    """The skills to choose from, under what the basket costs."""

    part: SkillPurchase

    def __init__(self, parent: QWidget, model: CranSheet) -> None:
        purchase = SkillPurchase(model)
        super().__init__(parent, purchase.title)
        self.part = purchase
        self._arithmetic = label(role="muted")
        self._left = label(role="big")
        self._contents = ElidedLabel(role="muted")
        self._picker = picker = SkillPicker(purchase)
        self.table = picker.table
        self.search = picker.search
        self.detail = picker.detail

        self.header.addWidget(self._arithmetic)
        self.header.addWidget(self._left)
        self.body.addWidget(picker)
        self.footer.insertWidget(0, self._contents, 100)
        self.footer.addWidget(picker.plan)
        picker.plan.setVisible(points.has_budgets(model.sheet))
        self.add_buttons("Spend", purchase.pay)

        picker.stepped.connect(self._stepped)
        picker.narrowed.connect(self.refresh)
        self.refresh()
        self.resize(parent.window().size().boundedTo(QSize(scaled(960), scaled(620))))
        self.search.setFocus()

    def redraw(self, state: PurchaseState) -> None:
        self._picker.list.set_rows(state.rows)
        self._arithmetic.setText(state.arithmetic)
        self._left.setText(state.left)
        self._contents.setText(state.contents)
        set_role(self._contents, "harm" if state.is_refused else "muted")
        show_button(self.ok, state.pay)
        self._picker.show_chosen()

    def _stepped(self) -> None:
        self.refresh()
        announce(self, f"{self._contents.text()} {self._left.text()}")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter in the search goes to what was found, rather than pay."""
        if self.search.hasFocus() and event.key() in ENTER:
            self.table.setFocus()
        else:
            super().keyPressEvent(event)
