"""A list that is narrowed by typing."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from cran_desktop.rules.core.text import folded
from cran_desktop.viewmodels.shared.rows import Row
from cran_desktop.views.kit.layout import column, row
from cran_desktop.views.kit.search_box import SearchBox
from cran_desktop.views.kit.table import SimpleTable


def _words(one: Row) -> Sequence[str]:
    return one.words or one.cells


class SearchList(QWidget):
    """A search box with its table. Give `set_rows` every row, and it shows those that match.

    The best match is always chosen, so that a few letters and Enter open it. `chosen` sends the key after a search
    or a move, which is "" if nothing is listed; `opened` sends it on Enter in either part, or on a double click.
    `tools` is the box's row, for more controls. An empty table says `no_match` during a search, and else `nothing`.

    With `ranks`, rows whose name matches come first. With `steers`, Up and Down in the box move through the table.
    No more than `most` rows are listed.
    """

    chosen = Signal(str)
    opened = Signal(str)

    def __init__(
        self,
        search: SearchBox,
        table: SimpleTable,
        *,
        ranks: bool = True,
        steers: bool = True,
        most: int | None = None,
        tools_below: bool = False,
    ) -> None:
        super().__init__()
        self.search = search
        self.table = table
        self.nothing = table.empty_text
        self.no_match = table.empty_text
        self._ranks = ranks
        self._most = most
        self._rows: list[Row] = []
        self.tools = row((search, 1))
        if tools_below:
            self.setLayout(column((table, 1), self.tools, spacing=6))
        else:
            self.setLayout(column(self.tools, (table, 1)))
        if steers:
            search.steer(table)
        search.textChanged.connect(self._searched)
        search.returnPressed.connect(self._open)
        table.chosen.connect(self.chosen)
        table.opened.connect(self.opened)

    @property
    def key(self) -> str:
        """The chosen row's key."""
        return self.table.chosen_key()

    def set_rows(self, rows: Iterable[Row]) -> None:
        """Takes all the rows, and keeps the chosen one if it is still listed. Sends no signal."""
        self._rows = list(rows)
        self._list_matches()
        if not self.key:
            self._choose_best()

    def turn_to(self, key: str) -> None:
        """Ends the search, and chooses that row."""
        self.search.clear()
        self.table.choose(key)

    def _typed(self) -> str:
        return folded(self.search.text().strip())

    def _list_matches(self) -> None:
        found = self._rows
        if self._typed():
            found = [one for one in found if self.search.matches(*_words(one))]
            if self._ranks:
                found.sort(key=self._rank)
        self.table.empty_text = self.no_match if self._typed() else self.nothing
        self.table.set_rows(found[: self._most])

    def _rank(self, one: Row) -> tuple[bool, bool]:
        name = _words(one)[0]
        return not folded(name).startswith(self._typed()), not self.search.matches(name)

    def _choose_best(self) -> None:
        """The row whose whole name is typed, or else the first."""
        typed = self._typed()
        listed = self.table.rows
        exact = [one for one in listed if folded(_words(one)[0]) == typed] if typed else []
        best = exact or listed
        self.table.scrollToTop()
        self.table.choose(best[0].key if best else "")

    def _searched(self) -> None:
        self._list_matches()
        self._choose_best()
        self.chosen.emit(self.key)

    def _open(self) -> None:
        if self.key:
            self.opened.emit(self.key)
