"""A list to pick from by typing."""

from collections.abc import Callable, Iterable

from PySide6.QtWidgets import QWidget

from cran_desktop.views.kit import Row, SearchBox, SimpleTable, column


class Chooser(QWidget):
    """The first match is always chosen, so that a few letters and Enter lead to the roll."""

    def __init__(self, plural: str, on_chosen: Callable[[], object], on_opened: Callable[[], object]) -> None:
        super().__init__()
        self._plural = plural
        self._on_chosen = on_chosen
        self._offered: list[tuple[Row, str]] = []
        self.search = SearchBox(f"Search the {plural}")
        self.list = SimpleTable(plural.capitalize(), ("",))
        self.setLayout(column(self.search, (self.list, 1)))
        self.setFocusProxy(self.search)
        self.search.textChanged.connect(self._searched)
        self.search.steer(self.list)
        self.search.returnPressed.connect(on_opened)
        self.list.chosen.connect(lambda: on_chosen())
        self.list.opened.connect(lambda: on_opened())

    @property
    def key(self) -> str:
        return self.list.chosen_key()

    def offer(self, rows: Iterable[tuple[Row, str]]) -> None:
        """Each with the further words that it can be found by."""
        self._offered = list(rows)
        by_name = [row for row, _ in self._offered if self.search.matches(*row.cells)]
        others = [row for row, more in self._offered if self.search.matches(*row.cells, more)]
        found = list({row.key: row for row in (*by_name, *others)}.values())
        self.list.empty_text = (
            "Nothing matches." if self._offered else f"This campaign has no {self._plural} yet."
        )
        self.list.set_rows(found)
        if found and not self.key:
            self.list.choose(found[0].key)

    def turn_to(self, key: str) -> None:
        self.search.clear()
        self.list.choose(key)

    def _searched(self) -> None:
        self.list.choose("")
        self.offer(self._offered)
        self._on_chosen()
