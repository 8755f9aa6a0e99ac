"""A sidebar of the campaign's parts, beside the chosen one."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QTimer
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QStackedWidget

from cran_desktop.exchange.spreadsheets.foes import importable
from cran_desktop.rules.model.records import kind_of
from cran_desktop.viewmodels.campaign.contents import FOES, OVERVIEW, locate, sections
from cran_desktop.viewmodels.campaign.house_rules import SUBJECT as RULES
from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.viewmodels.workspace import Workspace
from cran_desktop.views.kit import CARD_GAP, Card, Row, SimpleTable, flush_typing, guarded, row
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.screens.campaign import spreadsheets
from cran_desktop.views.screens.campaign.entries_page import EntriesPage
from cran_desktop.views.screens.campaign.foes_page import FoesPage
from cran_desktop.views.screens.campaign.overview import OverviewPage
from cran_desktop.views.screens.campaign.page import CampaignPage
from cran_desktop.views.screens.campaign.rules_page import RulesPage
from cran_desktop.views.shared.screen import Screen

SIDEBAR_WIDTH = 220
_PAGES: dict[str, Callable[[Workspace], CampaignPage]] = {
    OVERVIEW: OverviewPage,
    RULES: RulesPage,
    FOES: FoesPage,
}


class CampaignScreen(Screen):
    """A Place's subject is an entry's or a foe's id, a setting's key, or "section/" with or without one of those."""

    def __init__(self, workspace: Workspace, preferences: Preferences) -> None:
        super().__init__(workspace, preferences)
        self._pages: dict[str, CampaignPage] = {}
        self._stack = QStackedWidget()
        self.sidebar = SimpleTable("Parts of the campaign", ["", ""], right=[1])
        self.sidebar.chosen.connect(self._turn_to)
        self.sidebar.opened.connect(lambda: self.page.start_search())
        self._card = Card("Campaign")
        self._card.body.addWidget(self.sidebar)
        self.setLayout(row(self._card, (self._stack, 1), spacing=CARD_GAP, margin=CARD_GAP))
        self.setFocusProxy(self.sidebar)
        last = preferences.get(f"campaign_section/{workspace.id}", OVERVIEW)
        self.section = last if any(one.key == last for one in sections(workspace)) else OVERVIEW
        self.add_command("Search this list", "Ctrl+F", lambda: self.page.start_search())
        if not workspace.campaign.info.for_player:
            self.setAcceptDrops(True)
            self.add_command("Add to this list", "Ctrl+N", lambda: self.page.add())
            self.add_command("Duplicate this entry", "Ctrl+D", lambda: self.page.duplicate())
            for text, keys, run in (
                ("Paste cells from a spreadsheet", "Ctrl+V", spreadsheets.paste),
                ("Import a spreadsheet", "", spreadsheets.import_file),
                ("Export to a spreadsheet", "", spreadsheets.export),
            ):
                self.add_command(text, keys, partial(self._on_this_list, run))

    @property
    def page(self) -> CampaignPage:
        """Made when it is first shown."""
        if self.section not in self._pages:
            entry_type = self.workspace.system.entry_type(self.section)
            page = (
                EntriesPage(self.workspace, entry_type)
                if entry_type
                else _PAGES[self.section](self.workspace)
            )
            self._pages[self.section] = page
            self._stack.addWidget(page)
        return self._pages[self.section]

    def refresh(self) -> None:
        self._card.setFixedWidth(scaled(SIDEBAR_WIDTH))
        self.sidebar.set_rows(
            Row(
                one.key,
                [one.title, f"{one.count:,}" if one.count else ""],
                tones={1: "muted"},
                strong=not one.is_list,
            )
            for one in sections(self.workspace)
        )
        self.sidebar.choose(self.section)
        self._stack.setCurrentWidget(self.page)
        self.page.refresh()

    def reveal(self, subject: str) -> None:
        if found := locate(self.workspace, subject):
            self._turn_to(found[0])
            self.page.reveal(found[1])

    def _turn_to(self, section: str) -> None:
        flush_typing()
        self.section = section
        self.preferences.set(f"campaign_section/{self.workspace.id}", section)
        self.refresh()

    def _on_this_list(self, run: Callable[..., None], *more: object) -> None:
        lists = {kind_of(one): one for one in importable(self.workspace.system)}
        run(self, self.workspace, lists.get(self.section), *more)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(_spreadsheet_in(event.mimeData()) is not None)

    def dropEvent(self, event: QDropEvent) -> None:
        if path := _spreadsheet_in(event.mimeData()):
            event.acceptProposedAction()
            # Later, so that the program that the file came from is not kept waiting.
            QTimer.singleShot(0, self, guarded(self, partial(self._on_this_list, spreadsheets.offer, path)))


def _spreadsheet_in(dragged: QMimeData) -> Path | None:
    paths = (Path(url.toLocalFile()) for url in dragged.urls() if url.isLocalFile())
    return next((path for path in paths if path.suffix.lower() in spreadsheets.SUFFIXES), None)
