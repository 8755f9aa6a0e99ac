"""The sheet as a whole: where its parts stand."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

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
from cran_desktop.views.interface.sheet import SheetView
from cran_desktop.views.kit import CARD_GAP, column, holder, row, scrolled
from cran_desktop.views.kit.theme import scaled

# The widths that three columns, two and one need. Large text makes any window narrow.
THREE_COLUMNS = 1030
TWO_COLUMNS = 790
ONE_COLUMN = 440


class _Page(QWidget):
    def heightForWidth(self, width: int) -> int:
        """The lists scroll by themselves, so the page does only when even they cannot shrink further."""
        return self.minimumSizeHint().height()


class CranSheetView(SheetView):
    """A CRAN sheet, in as many columns as there is room for."""

    model: CranSheet
    header: Header

    def __init__(self, workspace: Workspace, preferences: Preferences) -> None:
        super().__init__()
        self.model = model = CranSheet(workspace, preferences)
        self.header = Header(model)
        self._numbers = KeyNumbers(model)
        self._problems = ProblemsCard(model)
        self._attributes = AttributesCard(model)
        self._abilities = AbilitiesCard(model)
        self._skills = SkillsCard(model)
        self.pages = Pages(model)
        self.body = BodyCard(model)
        self._innate = holder(column(self._attributes, (self._abilities, 1), spacing=CARD_GAP))
        learned = column(self._skills, (self.pages, 1), spacing=CARD_GAP)
        self._inner = row((self._innate, 1), (learned, 2), spacing=CARD_GAP)
        main = column(self._numbers, (self._inner, 1), spacing=CARD_GAP)
        side = column(self._problems, (self.body, 1), spacing=CARD_GAP)
        self._outer = row((main, 11), (side, 4), spacing=CARD_GAP)
        page = _Page()
        page.setLayout(column(self.header, (self._outer, 1), spacing=CARD_GAP))
        self.setLayout(column(scrolled(page)))

    def refresh(self) -> None:
        for part in (self._innate, self._skills):
            part.setVisible(not self.model.sheet.is_object)
        left = (self.header, self._numbers, self._attributes, self._abilities)
        for card in (*left, self._skills, self.pages, self._problems, self.body):
            card.refresh()

    def minimumSizeHint(self) -> QSize:
        return QSize(scaled(ONE_COLUMN), super().minimumSizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        below_three, below_two = (self.width() < scaled(needed) for needed in (THREE_COLUMNS, TWO_COLUMNS))
        for box, stacked in (
            (self._outer, below_three),
            (self.header.groups, below_three),
            (self.header.extras, below_two),
            (self._inner, below_two),
            (self._numbers.halves, below_two),
        ):
            box.setDirection(
                QBoxLayout.Direction.TopToBottom if stacked else QBoxLayout.Direction.LeftToRight
            )
        self.pages.setMinimumHeight(scaled(300) if below_three else 0)
        self.body.figure.setMinimumHeight(scaled(340) if below_three else 0)
