"""The base of each system's character sheet."""

from typing import Any

from PySide6.QtWidgets import QWidget

from cran_desktop.viewmodels.characters.sheet import SheetModel
from cran_desktop.views.shared.sheet.header import SheetHeader


class SheetView(QWidget):
    """One sheet at a time, on the Characters screen: of the party, a foe, an object or a copy in a fight.

    A subclass sets `model` and `header`, and lays the header out above its own parts. Notes, history, gear and
    catalogues are ready in `views/shared/sheet/`.
    """

    model: SheetModel[Any]
    header: SheetHeader

    def show_sheet(self, sheet_id: str) -> None:
        """Turns to another sheet."""
        self.model.id = sheet_id
        self.refresh()

    def show_part(self, part: str) -> None:
        """Turns to one of the sheet's pages."""
        self.model.turn_to(part)
        self.refresh()

    def refresh(self) -> None:
        """Shows the sheet as it is now. Called after every step, for as long as the sheet exists."""
        self.header.refresh()
