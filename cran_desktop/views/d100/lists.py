"""Long lists that are searched by typing."""

from collections.abc import Callable, Collection, Iterable, Sequence

from PySide6.QtWidgets import QWidget

from cran_desktop.rules.core.formatting import plain
from cran_desktop.rules.core.text import folded
from cran_desktop.rules.d100.character.ratings import Ability
from cran_desktop.viewmodels.d100.abilities import Rated
from cran_desktop.views.d100.speciality import ask_for_speciality
from cran_desktop.views.kit import Popover, Row, SearchBox, SimpleTable, attempt, column, row
from cran_desktop.views.kit.theme import scaled


class SearchList(QWidget):
    """A search box over a table. Searching chooses the best match, which Enter opens; `tools` is the box's row."""

    def __init__(
        self, name: str, headers: Sequence[str], right: Collection[int] = (), stretch: int = 0
    ) -> None:
        super().__init__()
        self._rows: list[Row] = []
        self.nothing = ""  # What an empty list says, where the campaign is not the reason.
        self.search = SearchBox(f"Search {name.lower()}", f"Search {name.lower()}…")
        self.table = SimpleTable(name, headers, right=right, stretch=stretch, sortable=True)
        self.tools = row((self.search, 1))
        self.setLayout(column(self.tools, (self.table, 1)))
        self.search.textChanged.connect(self._searched)
        self.search.returnPressed.connect(self._open)

    def set_rows(self, rows: Iterable[Row]) -> None:
        self._rows = list(rows)
        self._filter()
        if not self.table.chosen_key():
            self._choose_first()

    def _filter(self) -> None:
        typed = folded(self.search.text().strip())
        found = self._rows
        if typed:
            found = [one for one in found if self.search.matches(*one.cells, one.tips.get(0, ""))]
            found.sort(
                key=lambda one: (
                    not folded(one.cells[0]).startswith(typed),
                    not self.search.matches(one.cells[0]),
                )
            )
        self.table.empty_text = (
            "Nothing matches. Press Escape to see everything."
            if typed
            else self.nothing or "This campaign has none yet. The GM adds them on the Campaign screen."
        )
        self.table.set_rows(found)

    def _choose_first(self) -> None:
        self.table.choose(self.table.rows[0].key if self.table.rows else "")
        self.table.scrollToTop()

    def _searched(self) -> None:
        self._filter()
        self._choose_first()
        self.table.chosen.emit(self.table.chosen_key())

    def _open(self) -> None:
        if key := self.table.chosen_key():
            self.table.opened.emit(key)


def ask_for_ability(
    anchor: QWidget, offered: Iterable[Rated], take: Callable[[Ability], object], rated: bool = True
) -> SearchList:
    """One click or Enter takes one. Without `rated`, only the names are shown."""
    by_key = {one.key: one for one in offered}
    popover = Popover(anchor)
    found = SearchList("Skills", ["", "", ""], right=[2])
    found.set_rows(
        Row(
            key,
            [one.label, one.category, plain(one.rating.value) if rated else ""],
            {0: one.description},
            {1: "muted"},
            strong=one.trained and rated,
        )
        for key, one in by_key.items()
    )
    found.setFixedSize(scaled(380), scaled(340))

    def taken(key: str) -> None:
        if popover.isVisible():
            popover.close()
            one = by_key[key]
            if one.wants_speciality:
                ask_for_speciality(
                    anchor, one.name, one.description, lambda which: take((one.skill[0], which))
                )
            else:
                attempt(anchor, lambda: take(one.ability))

    found.table.opened.connect(taken)
    found.table.clicked.connect(lambda: taken(found.table.chosen_key()))
    popover.body.addWidget(found)
    popover.open()
    return found
