"""Find anything, and the list of shortcuts."""

from functools import partial

from PySide6.QtCore import QTimer

from cran_desktop.viewmodels.shell.search import Search, search_everything, search_shortcuts
from cran_desktop.views.dialogs.help.commands import buttons_of, commands_of
from cran_desktop.views.dialogs.help.manual import show_manual
from cran_desktop.views.kit import Dialog, SearchBox, SearchList, SimpleTable, button, guarded
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.shared.window import AppWindow

MOST_SHOWN = 100


class CommandSearch(Dialog):
    """A list that is narrowed by typing. Enter closes it and does what the chosen row stands for."""

    def __init__(self, window: AppWindow, model: Search) -> None:
        super().__init__(window, model.title)
        self._window = window
        self._model = model
        self.search = SearchBox("What to find", "Type part of its name, then Enter")
        self.table = SimpleTable("Found", ["", "", ""], right=[2], empty_text="Nothing has that name.")
        self.table.setMinimumSize(scaled(560), scaled(340))
        found = SearchList(self.search, self.table, most=MOST_SHOWN)
        found.opened.connect(self._run)
        found.set_rows(model.rows())
        self.body.addWidget(found)
        # On a Mac it is a sheet, which has no title bar to close it by.
        self.header.addWidget(button("Close", self.reject))
        self.search.setFocus()

    def _run(self, key: str) -> None:
        self.accept()
        # Once the window is active again, since many commands move the keyboard's focus.
        QTimer.singleShot(0, self._window, guarded(self._window, partial(self._model.run, key)))


def find_anything(window: AppWindow) -> None:
    """Opens the search for any command, button, character, fight, entry or page of the manual."""
    show_page = partial(show_manual, window)
    search = search_everything(commands_of(window), buttons_of(window), window.campaigns.workspace, show_page)
    CommandSearch(window, search).open()


def show_shortcuts(window: AppWindow) -> None:
    """Opens the list of the keys that work on the screen on show."""
    other_keys = window.current_screen.other_keys if window.current_screen else ()
    CommandSearch(
        window, search_shortcuts(commands_of(window), window.screen_key.capitalize(), other_keys)
    ).open()
