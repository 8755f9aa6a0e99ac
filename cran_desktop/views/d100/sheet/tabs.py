"""The tabs of a sheet. Each page is made when it is first shown, and only the one in sight is kept up to date."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from cran_desktop.viewmodels.characters.history import History
from cran_desktop.viewmodels.characters.tabs import TabsState
from cran_desktop.viewmodels.d100.sheet.model import D100Sheet
from cran_desktop.viewmodels.d100.sheet.tabs import D100Tabs
from cran_desktop.views.d100.life import LifeStory
from cran_desktop.views.d100.sheet.skills import SkillsPage
from cran_desktop.views.kit import (
    Card,
    Chips,
    LazyPages,
    Page,
    flush_typing,
)
from cran_desktop.views.shared.gear.page import GearPage
from cran_desktop.views.shared.sheet.opened_pages import OpenedPages
from cran_desktop.views.shared.sheet.pages import common_pages
from cran_desktop.views.shared.sheet.pane import (
    SheetPane,
)
from cran_desktop.views.shared.sheet.plans import PlansPage


class TabsCard(Card, SheetPane[TabsState]):
    """The tabs, as chips, and their pages."""

    part: D100Tabs

    def __init__(self, model: D100Sheet) -> None:
        super().__init__()
        self.part = D100Tabs(model)
        self._tabs = Chips("Pages")
        self._tabs.chosen.connect(self._turn_to)
        makers: dict[str, Callable[[], Page]] = {
            "skills": partial(SkillsPage, model),
            "gear": partial(GearPage, model, model.preferences),
            "life": partial(LifeStory, model),
            "plans": partial(PlansPage, model, model.preferences),
            **common_pages(model, History(model)),
        }
        self._pages = LazyPages(self._tabs, makers)
        self.opened = OpenedPages(self._tabs, self.part.titles, makers)
        self._opened_out: tuple[str, ...] = ()
        self.body.addWidget(self._tabs)
        self.body.addWidget(self._pages, 1)

    @property
    def first_stop(self) -> QWidget:
        """Where the keyboard goes when creation reaches the sheet."""
        key = self._tabs.chosen_key()
        page = self.opened.page("gear") if "gear" in self._opened_out else self._pages.page(key)
        return page.add if isinstance(page, GearPage) else self._tabs.chip(key)

    def refresh(self) -> None:
        super().refresh()
        self._pages.show_page(self._tabs.chosen_key())
        self.opened.show_only(self._opened_out)

    def redraw(self, state: TabsState) -> None:
        self._tabs.set_options(state.tabs, state.chosen)
        self._opened_out = state.opened_out

    def _turn_to(self, key: str) -> None:
        flush_typing()
        self.part.choose(key)
        self.refresh()
