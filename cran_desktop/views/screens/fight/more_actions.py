"""The turn's More actions menu, and the list in which a task or a skill is found."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from cran_desktop.viewmodels.fight.more_actions import MoreActions
from cran_desktop.views.kit import Popover, SearchBox, SearchList, SimpleTable, attempt
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.shared.item_menus import add_items


def fill_more_menu(menu: QMenu, anchor: QWidget, actions: MoreActions) -> None:
    add_items(menu, actions.menu(partial(_ask_for_trial, anchor, actions)))


def _ask_for_trial(anchor: QWidget, actions: MoreActions) -> None:
    noun = actions.trial_noun
    popover = Popover(anchor, f"Try a {noun}")
    table = SimpleTable(
        f"{noun.capitalize()}s",
        [noun.capitalize(), "Chance"],
        stretch=0,
        empty_text="There are none. Add some on the Campaign screen.",
    )
    table.setFixedSize(scaled(360), scaled(280))
    found = SearchList(SearchBox(), table)
    found.set_rows(actions.trial_rows())

    def choose(key: str) -> None:
        if attempt(anchor, partial(actions.choose_trial, key)):
            popover.close()

    table.clicked.connect(lambda index: choose(table.rows[index.row()].key))
    found.opened.connect(choose)
    popover.body.addWidget(found)
    popover.open()
