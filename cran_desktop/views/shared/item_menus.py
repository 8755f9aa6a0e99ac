"""Menus filled from a view-model's MenuItems."""

from collections.abc import Iterable

from PySide6.QtWidgets import QMenu

from cran_desktop.viewmodels.shared.menu_items import SEPARATOR, MenuItem
from cran_desktop.views.kit import add_action, literal, set_tip


def add_items(menu: QMenu, items: Iterable[MenuItem]) -> None:
    for item in items:
        if item is SEPARATOR:
            menu.addSeparator()
        elif item.items:
            add_items(menu.addMenu(literal(item.text)), item.items)
        else:
            text = f"{item.text}\t{item.aside}" if item.aside else item.text
            action = add_action(menu, text, item.run, item.why_not)
            action.setCheckable(item.ticked is not None)
            action.setChecked(bool(item.ticked))
            set_tip(action, item.tip)
