"""The campaign's skills beside the chosen one's costs and gains."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from cran_desktop.rules.core.text import joined_key
from cran_desktop.viewmodels.cran.purchase.basket import KINDS, SkillPurchase
from cran_desktop.views.cran.purchase.detail import SkillDetail
from cran_desktop.views.cran.purchase.table import SkillTable
from cran_desktop.views.kit import Chips, SearchList, attempt, button, row
from cran_desktop.views.shared.sheet.plans import PlanDialog
from cran_desktop.views.shared.sheet.stepping import SteppingSearch


class SkillPicker(QWidget):
    """The list and the detail of a purchase. Its owner gives it the rows, and finds a place for its `plan` button.

    `stepped` and `narrowed` say that the purchase has another state.
    """

    stepped = Signal()
    narrowed = Signal()

    def __init__(self, purchase: SkillPurchase) -> None:
        super().__init__()
        self._purchase = purchase
        self.table = SkillTable()
        self.search = SteppingSearch("Search skills", self.table, self._step_chosen)
        kinds = Chips("Type of skill")
        kinds.set_options(KINDS, "")
        self.detail = SkillDetail(self._step_chosen)
        self.plan = button(
            "Plan ahead…", self._plan, tip="See what levels that are not yet affordable would give."
        )
        self.list = SearchList(self.search, self.table, ranks=False)
        self.list.tools.addWidget(kinds)
        self.setLayout(row((self.list, 5), (self.detail, 4), spacing=22))

        kinds.chosen.connect(self._narrow)
        self.list.chosen.connect(self.show_chosen)
        self.table.stepped.connect(self._step)
        QWidget.setTabOrder(self.search, self.table)

    def show_chosen(self) -> None:
        self.detail.show_state(self._purchase.detail(self.table.chosen_key()))

    def _step_chosen(self, step: int) -> None:
        if skill_id := self.table.chosen_key():
            self._step(skill_id, step)

    def _step(self, skill_id: str, step: int) -> None:
        attempt(self, lambda: self._purchase.step(skill_id, step))
        self.stepped.emit()

    def _narrow(self, kind: str) -> None:
        self._purchase.narrow(kind)
        self.narrowed.emit()
        self.table.scrollTo(self.table.currentIndex())

    def _plan(self) -> None:
        model = self._purchase.model
        PlanDialog(self, model, model.preferences, joined_key((self.table.chosen_key(), ""))).open()
