"""The sheet as a whole: where its parts stand."""

from PySide6.QtWidgets import QWidget

from cran_desktop.viewmodels.cran.sheet import CranSheet
from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.viewmodels.workspace import Workspace
from cran_desktop.views.cran.sheet.abilities import AbilitiesCard
from cran_desktop.views.cran.sheet.attributes import AttributesCard
from cran_desktop.views.cran.sheet.budgets import Header, ProblemsCard
from cran_desktop.views.cran.sheet.numbers import KeyNumbers
from cran_desktop.views.cran.sheet.pages import Pages
from cran_desktop.views.cran.sheet.skills import SkillsCard
from cran_desktop.views.cran.sheet.wounds import BodyCard
from cran_desktop.views.kit import CARD_GAP, column, holder, row


class SheetView(QWidget):
    def __init__(self, workspace: Workspace, preferences: Preferences) -> None:
        super().__init__()
        self.model = model = CranSheet(workspace, preferences)
        self._header, self._numbers = Header(model), KeyNumbers(model)
        self._attributes, self._abilities = AttributesCard(model), AbilitiesCard(model)
        self._skills, self.pages = SkillsCard(model), Pages(model)
        self._problems, self.body = ProblemsCard(model), BodyCard(model)
        self._parts = (
            self._header,
            self._numbers,
            self._attributes,
            self._abilities,
            self._skills,
            self.pages,
            self._problems,
            self.body,
        )
        self._innate = holder(column(self._attributes, (self._abilities, 1), spacing=CARD_GAP))
        learned = column(self._skills, (self.pages, 1), spacing=CARD_GAP)
        main = column(
            self._numbers, (row((self._innate, 1), (learned, 2), spacing=CARD_GAP), 1), spacing=CARD_GAP
        )
        side = column(self._problems, (self.body, 1), spacing=CARD_GAP)
        self.setLayout(
            column(self._header, (row((main, 11), (side, 4), spacing=CARD_GAP), 1), spacing=CARD_GAP)
        )

    def show_sheet(self, sheet_id: str) -> None:
        self.model.id = sheet_id
        self.refresh()

    def refresh(self) -> None:
        is_object = self.model.sheet.is_object
        self._innate.setVisible(not is_object)
        self._skills.setVisible(not is_object)
        for part in self._parts:
            part.refresh()
