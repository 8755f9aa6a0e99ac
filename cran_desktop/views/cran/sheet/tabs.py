"""The tabs of a sheet. Each page is made when it is first shown, and only the one in sight is kept up to date."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QFrame, QWidget

from cran_desktop.viewmodels.characters.tabs import TabsState
from cran_desktop.viewmodels.cran.sheet.history import Ledger
from cran_desktop.viewmodels.cran.sheet.model import CranSheet
from cran_desktop.viewmodels.cran.sheet.tabs import CranTabs
from cran_desktop.views.cran.sheet.attacks import AttacksPage
from cran_desktop.views.cran.sheet.spells import SpellsPage
from cran_desktop.views.cran.sheet.tasks import TasksPage
from cran_desktop.views.kit import (
    LazyTabs,
    Page,
    column,
    label,
    set_role,
)
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.shared.gear.page import GearPage
from cran_desktop.views.shared.sheet.opened_pages import OpenedPages
from cran_desktop.views.shared.sheet.pages import common_pages
from cran_desktop.views.shared.sheet.pane import (
    SheetPane,
)
from cran_desktop.views.shared.sheet.plans import PlansPage


class TabsCard(QFrame, SheetPane[TabsState]):
    """The tabs and their pages, with the load that is carried in the corner."""

    part: CranTabs

    def __init__(self, model: CranSheet) -> None:
        super().__init__()
        self.part = CranTabs(model)
        self.setProperty("role", "card")
        makers: dict[str, Callable[[], Page]] = {
            "gear": partial(GearPage, model, model.preferences, shows_load=False),
            "attacks": partial(AttacksPage, model),
            "tasks": partial(TasksPage, model),
            "spells": partial(SpellsPage, model),
            "plans": partial(PlansPage, model, model.preferences),
            **common_pages(model, Ledger(model)),
        }
        self._keys = list(makers)
        pages = [(self.part.titles[key], make) for key, make in makers.items()]
        self.tabs = LazyTabs("Parts of the sheet", pages, top_margin=6)
        self.opened = OpenedPages(self.tabs.tabBar(), self.part.titles, makers)
        self._opened_out: tuple[str, ...] = ()
        self._load = label(role="muted")
        self.opened.card("gear").header.addWidget(self._load)
        self._remark = label(role="muted")
        self._remark.setContentsMargins(0, 0, 0, scaled(10))
        self.tabs.setCornerWidget(self._remark)
        self.tabs.currentChanged.connect(self._turn_to)
        layout = column(self.tabs)
        layout.setContentsMargins(12, 2, 12, 10)
        self.setLayout(layout)

    @property
    def first_stop(self) -> QWidget:
        """Where the keyboard goes when creation reaches the sheet."""
        page = self.opened.page("gear") if "gear" in self._opened_out else self.tabs.refresh_page()
        return page.add if isinstance(page, GearPage) else self.tabs.tabBar()

    def refresh(self) -> None:
        super().refresh()
        self.tabs.refresh_page()
        self.opened.show_only(self._opened_out)

    def redraw(self, state: TabsState) -> None:
        offered = dict(state.tabs)
        # Hiding the open tab turns to another, which is not the user's choice.
        with QSignalBlocker(self.tabs):
            for number, key in enumerate(self._keys):
                self.tabs.setTabVisible(number, key in offered)
            self.tabs.setCurrentIndex(self._keys.index(state.chosen))
        self._opened_out = state.opened_out
        self._remark.setText("" if "gear" in state.opened_out else state.remark)
        self._load.setText(state.remark)
        for remark in (self._remark, self._load):
            set_role(remark, state.remark_tone)

    def _turn_to(self, number: int) -> None:
        self.part.choose(self._keys[number])
        self.refresh()
