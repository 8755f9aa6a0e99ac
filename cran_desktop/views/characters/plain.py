"""The shared parts alone, for a system whose own sheet is not there."""

from typing import Any

from PySide6.QtWidgets import QWidget

from cran_desktop.viewmodels.characters.sheet import SheetModel
from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.viewmodels.workspace import Workspace
from cran_desktop.views.characters.header import SheetHeader
from cran_desktop.views.characters.parts import Conditions, HistoryList, Money, Notes
from cran_desktop.views.kit import column


class SheetView(QWidget):
    def __init__(self, workspace: Workspace, preferences: Preferences) -> None:
        super().__init__()
        self.model = SheetModel[Any](workspace)
        self._parts: list[Any] = [
            part(self.model) for part in (SheetHeader, Money, Conditions, Notes, HistoryList)
        ]
        self.setLayout(column(*self._parts))

    def show_sheet(self, sheet_id: str) -> None:
        self.model.id = sheet_id
        self.refresh()

    def refresh(self) -> None:
        for part in self._parts:
            part.refresh()
