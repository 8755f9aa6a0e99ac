"""Buying skills: a basket of levels, paid for in one step."""

from collections.abc import Callable

from PySide6.QtCore import QSize
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from cran_desktop.viewmodels.cran.purchase.basket import KINDS, PurchaseState, SkillPurchase
from cran_desktop.viewmodels.cran.sheet.model import CranSheet
from cran_desktop.views.cran.purchase.detail import SkillDetail
from cran_desktop.views.cran.purchase.table import STEP_OF_SIGN, SkillTable
from cran_desktop.views.kit import (
    ENTER,
    Chips,
    Dialog,
    ElidedLabel,
    SearchBox,
    SearchList,
    announce,
    label,
    row,
    set_role,
)
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.shared.sheet.pane import SheetPane, show_button


class _SkillSearch(SearchBox):
    """A search box whose + and − go to the chosen skill. A minus is typed only where a name has a hyphen."""

    def __init__(self, table: SkillTable, hyphen_follows: Callable[[str], bool]) -> None:
        super().__init__("Search skills")
        self._table = table
        self._hyphen_follows = hyphen_follows

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text() in STEP_OF_SIGN and not self._is_hyphen(event):
            self._table.keyPressEvent(event)
            self.selectAll()
        else:
            super().keyPressEvent(event)

    def _is_hyphen(self, event: QKeyEvent) -> bool:
        if event.text() != "-" or self.hasSelectedText():
            return False
        return self._hyphen_follows(self.text()[: self.cursorPosition()])


class PurchaseDialog(Dialog, SheetPane[PurchaseState]):
    """The campaign's skills beside the chosen one's costs and gains."""

    part: SkillPurchase

    def __init__(self, parent: QWidget, model: CranSheet) -> None:
        purchase = SkillPurchase(model)
        super().__init__(parent, purchase.title)
        self.part = purchase
        self._arithmetic = label(role="muted")
        self._left = label(role="big")
        self._contents = ElidedLabel(role="muted")
        self.table = SkillTable()
        self.search = _SkillSearch(self.table, purchase.hyphen_follows)
        kinds = Chips("Type of skill")
        kinds.set_options(KINDS, "")
        self.detail = SkillDetail(lambda step: self._step(self.table.chosen_key(), step))
        self.header.addWidget(self._arithmetic)
        self.header.addWidget(self._left)
        self._list = SearchList(self.search, self.table, ranks=False)
        self._list.tools.addWidget(kinds)
        self.body.addLayout(row((self._list, 5), (self.detail, 4), spacing=22))
        self.footer.insertWidget(0, self._contents, 100)
        self.add_buttons("Spend", purchase.pay)
        kinds.chosen.connect(self._narrow)
        self._list.chosen.connect(self._show_chosen)
        self.table.stepped.connect(self._step)
        QWidget.setTabOrder(self.search, self.table)
        self.refresh()
        self.resize(parent.window().size().boundedTo(QSize(scaled(960), scaled(620))))
        self.search.setFocus()

    def redraw(self, state: PurchaseState) -> None:
        self._list.set_rows(state.rows)
        self._arithmetic.setText(state.arithmetic)
        self._left.setText(state.left)
        self._contents.setText(state.contents)
        set_role(self._contents, "harm" if state.is_refused else "muted")
        show_button(self.ok, state.pay)
        self._show_chosen()

    def _show_chosen(self) -> None:
        self.detail.show_state(self.part.detail(self.table.chosen_key()))

    def _step(self, skill_id: str, step: int) -> None:
        self.part.step(skill_id, step)
        self.refresh()
        announce(self, f"{self._contents.text()} {self._left.text()}")

    def _narrow(self, kind: str) -> None:
        self.part.narrow(kind)
        self.refresh()
        self.table.scrollTo(self.table.currentIndex())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter in the search goes to what was found, rather than pay."""
        if self.search.hasFocus() and event.key() in ENTER:
            self.table.setFocus()
        else:
            super().keyPressEvent(event)
