"""A sidebar of the campaign's parts, beside the chosen one."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QTimer
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QResizeEvent

from cran_desktop.viewmodels.campaign.contents import FOES, OVERVIEW, RULES, Contents
from cran_desktop.viewmodels.campaign.spreadsheets import first_spreadsheet
from cran_desktop.viewmodels.maps.map_edits import MAPS
from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.viewmodels.shared.dropped_files import files_in
from cran_desktop.viewmodels.workspace import Workspace
from cran_desktop.views.kit import CARD_GAP, Card, LazyPages, SimpleTable, flush_typing, guarded, row
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.screens.campaign.entries_page import EntriesPage, ReferencePage
from cran_desktop.views.screens.campaign.foes_page import FoesPage
from cran_desktop.views.screens.campaign.maps_page import MapsPage
from cran_desktop.views.screens.campaign.overview import OverviewPage
from cran_desktop.views.screens.campaign.page import CampaignPage
from cran_desktop.views.screens.campaign.rules_page import RulesPage
from cran_desktop.views.screens.campaign.spreadsheets import SpreadsheetCommands
from cran_desktop.views.shared.screen import Screen

_SIDEBAR_WIDTH = 232
_SLIM_SIDEBAR_WIDTH = 196
_NARROW_WINDOW = 1200
_PAGES: dict[str, Callable[[Workspace], CampaignPage]] = {
    OVERVIEW: OverviewPage,
    RULES: RulesPage,
    FOES: FoesPage,
    MAPS: MapsPage,
}


class CampaignScreen(Screen):
    """The screen on which the GM fills in the campaign's lists and house rules."""

    def __init__(self, workspace: Workspace, preferences: Preferences) -> None:
        super().__init__(workspace, preferences)
        self.contents = Contents(workspace, preferences)
        self.sidebar = SimpleTable("Parts of the campaign", ["", ""], right=[1])
        self.sidebar.chosen.connect(self._turn_to)
        self.sidebar.opened.connect(lambda: self.page.start_search())
        self._card = Card("Campaign")
        self._card.body.addWidget(self.sidebar)
        self._pages = LazyPages(
            self.sidebar, {key: partial(self._make_page, key) for key in self.contents.keys}
        )
        self.setLayout(row(self._card, (self._pages, 1), spacing=CARD_GAP, margin=CARD_GAP))
        self.setFocusProxy(self.sidebar)
        self.add_command("Search this list", "Ctrl+F", lambda: self.page.start_search())
        if not workspace.campaign.info.for_player:
            self.setAcceptDrops(True)
            self.add_command("Add to this list", "Ctrl+N", lambda: self.page.add())
            self.add_command("Duplicate this entry", "Ctrl+D", lambda: self.page.duplicate())
            self.add_command("Paste cells from a spreadsheet", "Ctrl+V", self._paste)
            self.add_command("Import a spreadsheet", "", lambda: self.spreadsheets.import_file())
            self.add_command("Export to a spreadsheet", "", lambda: self.spreadsheets.export())

    def _make_page(self, section: str) -> CampaignPage:
        entry_type = self.workspace.system.entry_type(section)
        if entry_type is None:
            return _PAGES[section](self.workspace)
        if self.workspace.campaign.info.for_player:
            return ReferencePage(self.workspace, entry_type)
        return EntriesPage(self.workspace, entry_type)

    @property
    def page(self) -> CampaignPage:
        """The open section's."""
        return self._pages.page(self.contents.section)

    @property
    def spreadsheets(self) -> SpreadsheetCommands:
        """The open section's."""
        return SpreadsheetCommands(self, self.workspace, self.contents.section)

    def _paste(self) -> None:
        """On the Maps page it is a picture that is pasted."""
        if isinstance(page := self.page, MapsPage):
            page.paste()
        else:
            self.spreadsheets.paste()

    def _size_sidebar(self) -> None:
        is_narrow = self.window().width() < scaled(_NARROW_WINDOW)
        self._card.setFixedWidth(scaled(_SLIM_SIDEBAR_WIDTH if is_narrow else _SIDEBAR_WIDTH))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._size_sidebar()

    def refresh(self) -> None:
        self._size_sidebar()
        self.sidebar.set_rows(self.contents.rows())
        self.sidebar.choose(self.contents.section)
        self._pages.show_page(self.contents.section)

    def reveal(self, subject: str) -> None:
        if found := self.contents.locate(subject):
            section, key = found
            self._turn_to(section)
            self.page.reveal(key)

    def manual_topic(self) -> str:
        return "maps" if self.contents.section == MAPS else ""

    def _turn_to(self, section: str) -> None:
        flush_typing()
        self.contents.turn_to(section)
        self.refresh()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(_spreadsheet_in(event.mimeData()) is not None)

    def dropEvent(self, event: QDropEvent) -> None:
        if path := _spreadsheet_in(event.mimeData()):
            event.acceptProposedAction()
            # Later, so that the program that the file came from is not kept waiting.
            QTimer.singleShot(0, self, guarded(self, partial(self.spreadsheets.preview, path)))


def _spreadsheet_in(dragged: QMimeData) -> Path | None:
    return first_spreadsheet(files_in(dragged))
