"""The header, over either a step of creation or the sheet itself."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QAction, QKeySequence

from cran_desktop.viewmodels.d100.creation.steps import SHEET, Steps
from cran_desktop.viewmodels.d100.sheet.model import D100Sheet
from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.viewmodels.workspace import Workspace
from cran_desktop.views.d100.creation.careers import CareersStep
from cran_desktop.views.d100.creation.characteristics import CharacteristicsStep
from cran_desktop.views.d100.creation.culture import CultureStep
from cran_desktop.views.d100.creation.steps import StepsCard
from cran_desktop.views.d100.sheet.body import SheetBody
from cran_desktop.views.d100.sheet.header import HeaderTools
from cran_desktop.views.interface.sheet import SheetView
from cran_desktop.views.kit import (
    CARD_GAP,
    LazyPages,
    column,
    flush_typing,
    guarded,
)
from cran_desktop.views.shared.sheet.header import SheetHeader

Step = CharacteristicsStep | CultureStep | CareersStep | SheetBody


class D100SheetView(SheetView):
    """A d100 sheet, which leads a new character through the steps of creation."""

    model: D100Sheet

    def __init__(self, workspace: Workspace, preferences: Preferences) -> None:
        super().__init__()
        model = D100Sheet(workspace, preferences)
        self.model = model
        self._steps = Steps(model)
        self.header = SheetHeader(model)
        self.header.name.returnPressed.connect(self._named)
        self._header_tools = HeaderTools(self.header, model, self._steps)
        self._guide = StepsCard(self._steps, self._go_to, self._go_on)
        self._onward = QAction("Next step of creation, or finish it", self)
        self._onward.setShortcuts([QKeySequence("Ctrl+Return"), QKeySequence("Ctrl+Enter")])
        self._onward.triggered.connect(guarded(self, self._go_on_or_finish))
        self.addAction(self._onward)
        makers: dict[str, Callable[[], Step]] = {
            "characteristics": lambda: self._leading_on(CharacteristicsStep(model)),
            "culture": lambda: self._leading_on(CultureStep(model)),
            "careers": partial(CareersStep, model),
            SHEET: partial(SheetBody, model),
        }
        self._pages = LazyPages(self._guide, makers)
        self.setLayout(column(self.header, self._guide, (self._pages, 1), spacing=CARD_GAP))

    def _leading_on(self, step: CharacteristicsStep | CultureStep) -> Step:
        step.passed.connect(self._go_on)
        return step

    def refresh(self) -> None:
        for pane in (self.header, self._header_tools, self._guide):
            pane.refresh()
        self._onward.setEnabled(self._steps.is_guided)
        self._pages.show_page(self._steps.step)

    def _go_to(self, step: str) -> None:
        flush_typing()
        self._steps.go_to(step)
        self.refresh()

    def _go_on(self) -> None:
        flush_typing()
        self._steps.go_on()
        self.refresh()
        self._focus_step()

    def _go_on_or_finish(self) -> None:
        if self._steps.step == SHEET:
            flush_typing()
            self._header_tools.finish_creation()
        else:
            self._go_on()

    def _named(self) -> None:
        """Enter in a new character's name leads to the first d10."""
        if self._steps.step == "characteristics":
            self._focus_step()

    def _focus_step(self) -> None:
        self._pages.page(self._steps.step).first_stop.setFocus()
