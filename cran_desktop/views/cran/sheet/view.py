"""The sheet as a whole: where its parts stand."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from cran_desktop.viewmodels.cran.sheet.model import CranSheet
from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.viewmodels.workspace import Workspace
from cran_desktop.views.cran.sheet.abilities import AbilitiesCard
from cran_desktop.views.cran.sheet.attributes import AttributesCard
from cran_desktop.views.cran.sheet.header import HeaderTools
from cran_desktop.views.cran.sheet.numbers import NumbersCard
from cran_desktop.views.cran.sheet.problems import ProblemsCard
from cran_desktop.views.cran.sheet.skills import SkillsCard
from cran_desktop.views.cran.sheet.tabs import TabsCard
from cran_desktop.views.cran.sheet.wounds import WoundsCard
from cran_desktop.views.interface.sheet import SheetView
from cran_desktop.views.kit import CARD_GAP, column, holder, row, scrolled
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.shared.sheet.header import SheetHeader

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

    def __init__(self, workspace: Workspace, preferences: Preferences) -> None:
        super().__init__()
        model = CranSheet(workspace, preferences)
        self.model = model
        self.header = SheetHeader(model)
        self._header_tools = HeaderTools(self.header, model)
        self._numbers = NumbersCard(model)
        self._problems = ProblemsCard(model)
        self._attributes = AttributesCard(model)
        self._abilities = AbilitiesCard(model)
        self._skills = SkillsCard(model)
        self.tabs = TabsCard(model)
        self.wounds = WoundsCard(model)
        self._innate = holder(column(self._attributes, (self._abilities, 1), spacing=CARD_GAP))
        learned = column(self._skills, (self.tabs, 1), spacing=CARD_GAP)
        self._inner = row((self._innate, 1), (learned, 2), spacing=CARD_GAP)
        main = column(self._numbers, (self._inner, 1), spacing=CARD_GAP)
        side = column(self._problems, (self.wounds, 1), spacing=CARD_GAP)
        self._outer = row((main, 11), (side, 4), spacing=CARD_GAP)
        page = _Page()
        page.setLayout(column(self.header, (self._outer, 1), spacing=CARD_GAP))
        self.setLayout(column(scrolled(page)))

    def refresh(self) -> None:
        for part in (self._innate, self._skills):
            part.setVisible(not self.model.sheet.is_object)
        for pane in (
            self.header,
            self._header_tools,
            self._numbers,
            self._attributes,
            self._abilities,
            self._skills,
            self.tabs,
            self._problems,
            self.wounds,
        ):
            pane.refresh()

    def minimumSizeHint(self) -> QSize:
        return QSize(scaled(ONE_COLUMN), super().minimumSizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        below_three = self.width() < scaled(THREE_COLUMNS)
        below_two = self.width() < scaled(TWO_COLUMNS)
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
        self.tabs.setMinimumHeight(scaled(300) if below_three else 0)
        self.wounds.figure.setMinimumHeight(scaled(340) if below_three else 0)
