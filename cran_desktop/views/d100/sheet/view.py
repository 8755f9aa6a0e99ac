"""The header, over either a step of creation or the sheet itself."""

from collections.abc import Callable
from functools import partial

from cran_desktop.viewmodels.characters.steps import SHEET
from cran_desktop.viewmodels.d100.creation.steps import Steps
from cran_desktop.viewmodels.d100.sheet.model import D100Sheet
from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.viewmodels.workspace import Workspace
from cran_desktop.views.d100.creation.careers import CareersStep
from cran_desktop.views.d100.creation.characteristics import CharacteristicsStep
from cran_desktop.views.d100.creation.culture import CultureStep
from cran_desktop.views.d100.sheet.body import SheetBody
from cran_desktop.views.d100.sheet.header import HeaderTools
from cran_desktop.views.interface.guided_sheet import GuidedSheetView, StepPage


class D100SheetView(GuidedSheetView):
    """A d100 sheet."""

    model: D100Sheet

    def __init__(self, workspace: Workspace, preferences: Preferences) -> None:
        model = D100Sheet(workspace, preferences)
        steps = Steps(model)
        makers: dict[str, Callable[[], StepPage]] = {
            "characteristics": lambda: self._leading_on(CharacteristicsStep(model)),
            "culture": lambda: self._leading_on(CultureStep(model)),
            "careers": partial(CareersStep, model),
            SHEET: partial(SheetBody, model),
        }
        super().__init__(steps, makers)
        self._header_tools = HeaderTools(self.header, model, steps)
        self.setLayout(self.column)

    def _leading_on(self, step: CharacteristicsStep | CultureStep) -> StepPage:
        step.passed.connect(self.go_on)
        return step

    def refresh(self) -> None:
        self._header_tools.refresh()
        super().refresh()

    def finish_creation(self) -> None:
        self._header_tools.finish_creation()
