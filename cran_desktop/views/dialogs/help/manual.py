"""The manual, in a window of its own so that it can stay open beside the game."""

from PySide6.QtCore import QEvent, Qt, QTimer, QUrl
from PySide6.QtWidgets import QDialog, QWidget

from cran_desktop.viewmodels.shell.manual import page_for_screen, pages, pages_with
from cran_desktop.views.dialogs.help.page import ManualPage
from cran_desktop.views.kit import Row, SearchBox, SimpleTable, column, holder, row
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.shared.window import AppWindow


class Manual(QDialog):
    """The searchable list of pages, beside the page that is being read."""

    outlives_campaign = True

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle("CRAN Desktop manual")
        self.search = SearchBox("Search the manual")
        self.page = ManualPage()
        self.contents = SimpleTable("Pages", [""], empty_text="No page has those words.")
        side = holder(column(self.search, self.contents))
        side.setFixedWidth(scaled(240))
        self.setLayout(row(side, (self.page, 1), margin=12))
        self.resize(parent.size() * 0.88)
        self.search.textChanged.connect(self._list_pages)
        self.contents.chosen.connect(self._turn_to)
        self.page.anchorClicked.connect(self._follow)
        self._list_pages()

    def open_at(self, name: str, anchor: str = "") -> None:
        """Comes to the front with a page, at one of its headings."""
        self.search.clear()
        self.show()
        self.contents.choose(name)
        self.page.show_page(name, anchor)
        self.raise_()
        self.activateWindow()
        self.page.setFocus()

    def _list_pages(self) -> None:
        self.contents.set_rows(Row(name, [title]) for name, title in pages_with(self.search.text()).items())

    def _turn_to(self, name: str) -> None:
        if name:
            self.page.show_page(name)
            self.page.find(next(iter(self.search.text().split()), ""))

    def _follow(self, link: QUrl) -> None:
        if (name := link.path() or self.page.name) in pages():
            self.open_at(name, link.fragment())

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange and self.isVisible():
            QTimer.singleShot(0, self, lambda: self.page.show_page(self.page.name))


def show_manual(window: QWidget, name: str) -> None:
    """Opens the window's one manual at a page."""
    (window.findChild(Manual) or Manual(window)).open_at(name)


def show_manual_for_screen(window: AppWindow) -> None:
    workspace = window.campaigns.workspace
    screen = window.current_screen
    topic = (screen.manual_topic() if screen else "") or window.screen_key
    show_manual(window, page_for_screen(workspace.system.key if workspace else "", topic))
