"""Long lists that are searched by typing."""

from collections.abc import Callable, Collection, Iterable, Sequence

from PySide6.QtWidgets import QWidget

from cran_desktop.rules.d100.character.ratings import Ability
from cran_desktop.viewmodels.d100.abilities import NONE_YET, Rated
from cran_desktop.views.d100.speciality import ask_for_speciality
from cran_desktop.views.kit import Popover, SearchBox, SearchList, SimpleTable, attempt
from cran_desktop.views.kit.theme import scaled


def campaign_list(
    name: str, headers: Sequence[str], right: Collection[int] = (), stretch: int = 0
) -> SearchList:
    """A sortable list of skills or careers. Down leaves its search box for what follows."""
    search = SearchBox(f"Search {name.lower()}", f"Search {name.lower()}…")
    table = SimpleTable(name, headers, right=right, stretch=stretch, sortable=True, empty_text=NONE_YET)
    made = SearchList(search, table, steers=False)
    made.no_match = "Nothing matches. Press Escape to see everything."
    return made


def ask_for_ability(
    anchor: QWidget, offered: Iterable[Rated], take: Callable[[Ability], object], rated: bool = True
) -> SearchList:
    """Opens a list of skills, where one click or Enter takes one. Without `rated`, only the names are shown."""
    by_key = {one.key: one for one in offered}
    popover = Popover(anchor)
    found = campaign_list("Skills", ["", "", ""], right=[2])
    found.set_rows(one.choice_row(rated) for one in by_key.values())
    found.setFixedSize(scaled(380), scaled(340))

    def taken(key: str) -> None:
        if not popover.isVisible():  # A double click is also a click.
            return
        popover.close()
        one = by_key[key]
        if one.wants_speciality:
            skill_id, _ = one.skill
            ask_for_speciality(anchor, one.name, one.description, lambda which: take((skill_id, which)))
        else:
            attempt(anchor, lambda: take(one.ability))

    found.opened.connect(taken)
    found.table.clicked.connect(lambda: taken(found.table.chosen_key()))
    popover.body.addWidget(found)
    popover.open()
    return found
