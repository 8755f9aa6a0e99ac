"""The header, over either a step of creation or the sheet itself."""

from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent

from cran_desktop.viewmodels.characters.steps import SHEET
from cran_desktop.viewmodels.cran.sheet.model import CranSheet
from cran_desktop.viewmodels.cran.sheet.steps import Steps
from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.viewmodels.workspace import Workspace
from cran_desktop.views.cran.sheet.body import SheetBody
from cran_desktop.views.cran.sheet.header import HeaderTools
from cran_desktop.views.interface.guided_sheet import GuidedSheetView, StepPage
from cran_desktop.views.kit import column, scrolled_page, stack
from cran_desktop.views.kit.theme import scaled

# The widths that two columns need, three, four and five. Large text makes any window narrow.
MORE_COLUMNS = (670, 1030, 1620, 2150)
ONE_COLUMN = 440


class CranSheetView(GuidedSheetView):
    """A CRAN sheet, in as many columns as there is room for."""

    model: CranSheet

    def __init__(self, workspace: Workspace, preferences: Preferences) -> None:
        model = CranSheet(workspace, preferences)
        steps = Steps(model)
        super().__init__(
            steps, {**{key: partial(self._make_step, key) for key in steps.titles}, SHEET: self._make_body}
        )
        self._header_tools = HeaderTools(self.header, steps)
        self.pages.page(SHEET)  # Now, since its columns follow the window even while a step is open.
        self.setLayout(column(scrolled_page(self.column)))

    def _make_body(self) -> SheetBody:
        self.body = SheetBody(self.model, self.steps)
        return self.body

    def _make_step(self, key: str) -> StepPage:
        from cran_desktop.views.cran.sheet import steps  # A finished sheet opens without them.

        if key == "attributes":
            return steps.AttributesStep(self.model)
        return steps.AbilitiesStep(self.model) if key == "abilities" else steps.SkillsStep(self.model)

    def refresh(self) -> None:
        self._header_tools.refresh()
        super().refresh()

    def finish_creation(self) -> None:
        self._header_tools.finish_creation()

    def minimumSizeHint(self) -> QSize:
        return QSize(scaled(ONE_COLUMN), super().minimumSizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        columns = 1 + sum(self.width() >= scaled(width) for width in MORE_COLUMNS)
        stack(self.header.groups, columns < 3)
        stack(self.header.extras, columns < 2)
        self.body.use_columns(columns)
