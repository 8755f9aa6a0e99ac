"""The party's stash, which takes the place of a sheet."""

from PySide6.QtWidgets import QWidget

from cran_desktop.viewmodels.characters.gear.hoards import HoardModel, stash_of
from cran_desktop.viewmodels.characters.history import History
from cran_desktop.viewmodels.workspace import Workspace
from cran_desktop.views.kit import CARD_GAP, Card, row
from cran_desktop.views.shared.gear.page import GearPage
from cran_desktop.views.shared.sheet.pages import HistoryPage

EMPTY = "What belongs to the whole party. Give things and money to it from a sheet or from the loot, or add them here."


class StashPage(QWidget):
    """The stash's gear and money, beside its history."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        model = HoardModel(workspace, stash_of(workspace))
        self.gear = GearPage(model, empty_text=EMPTY)
        self._history = HistoryPage(History(model))
        self._history.empty_text = "What comes and goes will be listed here."
        held = Card("Party stash")
        held.body.addWidget(self.gear, 1)
        history = Card("History")
        history.body.addWidget(self._history, 1)
        self.setLayout(row((held, 1), (history, 1), spacing=CARD_GAP))

    def refresh(self) -> None:
        self.gear.refresh()
        if not self.gear.table.chosen_key():
            self.gear.table.selectRow(0)  # So that Enter can hand things out one after another.
        self._history.refresh()
