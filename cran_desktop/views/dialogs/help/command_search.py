"""Find anything, and the list of shortcuts."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QTimer

from cran_desktop.rules.core.text import first_match
from cran_desktop.viewmodels.shell.search import Search, search_everything, search_shortcuts
from cran_desktop.viewmodels.shell.text_search import Passage, TextSearch
from cran_desktop.views.dialogs.help.commands import buttons_of, commands_of
from cran_desktop.views.dialogs.help.manual import show_manual
from cran_desktop.views.kit import BoundText, Dialog, Row, SearchBox, SearchList, SimpleTable, button, guarded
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
        self._rows = model.rows()
        self._list = SearchList(self.search, self.table, most=MOST_SHOWN)
        self._list.opened.connect(self._run)
        self._list.set_rows(self._rows)
        self.body.addWidget(self._list)
        # On a Mac it is a sheet, which has no title bar to close it by.
        self.header.addWidget(button("Close", self.reject))
        self.search.setFocus()

    def _run(self, key: str) -> None:
        self._close_and(partial(self._model.run, key))

    def _close_and(self, run: Callable[[], object]) -> None:
        self.accept()
        # Once the window is active again, since many commands move the keyboard's focus.
        QTimer.singleShot(0, self._window, guarded(self._window, run))


class CampaignSearch(CommandSearch):
    """The command search with a campaign open: after the names, it lists the passages that have the words."""

    def __init__(self, window: AppWindow, model: Search) -> None:
        super().__init__(window, model)
        self.search.setPlaceholderText("Type a name, or words from any note or the journal")
        self.table.setMinimumSize(min(scaled(760), window.width() - 60), scaled(340))
        self._passages: dict[str, Passage] = {}
        self.texts = TextSearch(window.workspace, self)
        self.texts.changed.connect(self._show_passages)
        self.search.textChanged.connect(self._searched)
        self.finished.connect(self.texts.stop)

    def _searched(self, query: str) -> None:
        self.texts.search(query)
        self._show_passages()

    def _show_passages(self) -> None:
        texts = self.texts
        passages = {f"passage {number}": one for number, one in enumerate(texts.found)}
        if passages != self._passages:
            self._passages = passages
            rows = [
                Row(
                    key,
                    [one.excerpt(texts.query), one.where, ""],
                    tones={1: "muted"},
                    words=("", texts.query),
                )
                for key, one in passages.items()
            ]
            self._list.set_rows([*self._rows, *rows])
        self.table.empty_text = "Searching…" if texts.busy else "Nothing has that name, or those words."
        self.table.viewport().update()
        self.show_problem(texts.problem)

    def _run(self, key: str) -> None:
        if key in self._passages:
            self._close_and(partial(_show_passage, self._window, self._passages[key], self.texts.query))
        else:
            super()._run(key)


def _show_passage(window: AppWindow, passage: Passage, query: str) -> None:
    """Goes to its place, and selects the words in whichever field there has its text."""
    window.reveal(passage.place)
    if window.current_screen and passage.part:
        window.current_screen.show_part(passage.part)
    # A page that has just been made is not in sight until the next event.
    QTimer.singleShot(0, window, partial(_select_words, window, passage.text, query))


def _select_words(window: AppWindow, text: str, query: str) -> None:
    for field in window.findChildren(BoundText):
        if field.isVisible() and field.toPlainText() == text:
            field.setFocus()
            field.select(*first_match(query, text))
            return


def find_anything(window: AppWindow) -> None:
    """Opens the search for any command, button, character, fight, entry, written word or page of the manual."""
    show_page = partial(show_manual, window)
    search = search_everything(commands_of(window), buttons_of(window), window.campaigns.workspace, show_page)
    dialog = CampaignSearch if window.campaigns.workspace else CommandSearch
    dialog(window, search).open()


def show_shortcuts(window: AppWindow) -> None:
    """Opens the list of the keys that work on the screen on show."""
    other_keys = window.current_screen.other_keys if window.current_screen else ()
    CommandSearch(
        window, search_shortcuts(commands_of(window), window.screen_key.capitalize(), other_keys)
    ).open()
