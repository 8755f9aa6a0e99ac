"""The tabs of a sheet. Each is made when it is first shown, and only the one in sight is kept up to date."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QFrame

from cran_desktop.rules.cran.character import stats
from cran_desktop.rules.cran.character.gear import load_text
from cran_desktop.rules.cran.character.ledger import ledger
from cran_desktop.rules.model.sheet import HistoryLine
from cran_desktop.viewmodels.cran.sheet import CranSheet
from cran_desktop.views.cran.sheet.attacks import AttacksPage
from cran_desktop.views.cran.sheet.chances import SpellsPage, TasksPage
from cran_desktop.views.cran.sheet.gear import GearPage
from cran_desktop.views.kit import LazyTabs, Page, column, label, set_role
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.shared.sheet.cards import HistoryList, Notes


class _Ledger(HistoryList):
    def deeds(self) -> tuple[HistoryLine, ...]:
        return ledger(self.sheet_model.campaign, self.sheet_model.sheet)


PAGES: dict[str, Callable[[CranSheet], Page]] = {
    "Gear": GearPage,
    "Attacks": AttacksPage,
    "Tasks": TasksPage,
    "Spells": SpellsPage,
    "Notes": Notes,
    "History": _Ledger,
}
OF_OBJECTS = ("Notes", "History")


class Pages(QFrame):
    def __init__(self, model: CranSheet) -> None:
        super().__init__()
        self._model = model
        self.setProperty("role", "card")
        pages = [(title, partial(make, model)) for title, make in PAGES.items()]
        self.tabs = LazyTabs("Parts of the sheet", pages, top_margin=6)
        self._load = label(role="muted")
        self._load.setContentsMargins(0, 0, 0, scaled(10))
        self.tabs.setCornerWidget(self._load)
        self.tabs.currentChanged.connect(self.tabs.refresh_page)
        layout = column(self.tabs)
        layout.setContentsMargins(12, 2, 12, 10)
        self.setLayout(layout)

    def refresh(self) -> None:
        for number, title in enumerate(PAGES):
            self.tabs.setTabVisible(number, title in OF_OBJECTS or not self._model.sheet.is_object)
        campaign = self._model.campaign
        sheet = self._model.sheet
        self._load.setText("" if sheet.is_object else load_text(campaign, sheet))
        set_role(self._load, "harm" if stats.is_overloaded(campaign, sheet) else "muted")
        self.tabs.refresh_page()
