"""The base of a sheet that leads a new character through the steps of creation."""

from collections.abc import Callable, Mapping
from typing import Any, Protocol

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QVBoxLayout, QWidget

from cran_desktop.viewmodels.characters.steps import SHEET, SheetSteps
from cran_desktop.views.interface.sheet import SheetView
from cran_desktop.views.kit import CARD_GAP, LazyPages, SearchBox, column, flush_typing, guarded
from cran_desktop.views.shared.sheet.header import SheetHeader
from cran_desktop.views.shared.sheet.steps import StepsCard


class StepPage(Protocol):
    """The page for one step."""

    @property
    def first_stop(self) -> QWidget:
        """Where the keyboard goes when the step is reached."""

    def refresh(self) -> None: ...


class GuidedSheetView(SheetView):
    """The header and the steps, over the page for the open one. A subclass finds a place for `column`."""

    def __init__(self, steps: SheetSteps[Any], makers: Mapping[str, Callable[[], StepPage]]) -> None:
        super().__init__()
        self.model = steps.model
        self.steps = steps
        self.header = SheetHeader(steps.model)
        self.header.name.returnPressed.connect(self._named)
        self._guide = StepsCard(steps, self._go_to, self.go_on)
        self._onward = QAction("Next step of creation, or finish it", self)
        self._onward.setShortcuts([QKeySequence("Ctrl+Return"), QKeySequence("Ctrl+Enter")])
        self._onward.triggered.connect(guarded(self, self._go_on_or_finish))
        self.addAction(self._onward)
        self.pages = LazyPages(self._guide, makers)
        self.column: QVBoxLayout = column(self.header, self._guide, (self.pages, 1), spacing=CARD_GAP)

    def finish_creation(self) -> None:
        raise NotImplementedError

    def refresh(self) -> None:
        self.header.refresh()
        self._guide.refresh()
        self._onward.setEnabled(self.steps.is_guided)
        self.pages.show_page(self.steps.step)

    def show_sheet(self, sheet_id: str) -> None:
        """A search that was typed for one character does not narrow the lists of the next."""
        is_another = sheet_id != self.model.id
        super().show_sheet(sheet_id)
        if is_another:
            for search in self.pages.findChildren(SearchBox):
                search.clear()

    def show_part(self, part: str) -> None:
        self.steps.go_to(SHEET)
        super().show_part(part)

    def go_on(self) -> None:
        flush_typing()
        self.steps.go_on()
        self.refresh()
        self._focus_step()

    def _go_to(self, step: str) -> None:
        flush_typing()
        self.steps.go_to(step)
        self.refresh()

    def _go_on_or_finish(self) -> None:
        if self.steps.step == SHEET:
            flush_typing()
            self.finish_creation()
        else:
            self.go_on()

    def _named(self) -> None:
        """Enter in a new character's name leads to the open step."""
        if self.steps.step != SHEET:
            self._focus_step()

    def _focus_step(self) -> None:
        self.pages.page(self.steps.step).first_stop.setFocus()
