"""Menus filled from a view-model's MenuItems."""

from collections.abc import Iterable

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from cran_desktop.viewmodels.shared.menu_items import SEPARATOR, MenuItem
from cran_desktop.views.kit import add_action, allow, literal, set_tip

_DIGITS = "123456789"


def give_digits(menu: QMenu) -> None:
    """Gives each of a menu's first nine commands a digit, so that one key picks it."""
    commands = (action for action in menu.actions() if not action.isSeparator())
    for digit, action in zip(_DIGITS, commands, strict=False):
        _give_key(action, digit)


def _give_key(action: QAction, key: str) -> None:
    if key:
        action.setText(f"&{key}  {action.text()}")


def add_items(menu: QMenu, items: Iterable[MenuItem]) -> None:
    for item in items:
        text = f"{item.text}\t{item.aside}" if item.aside else item.text
        if item is SEPARATOR:
            menu.addSeparator()
        elif item.items:
            submenu = menu.addMenu(literal(text))
            _give_key(submenu.menuAction(), item.key)
            add_items(submenu, item.items)
            allow(submenu.menuAction(), item.why_not)
            menu.setToolTipsVisible(True)
        else:
            action = add_action(menu, text, item.run, item.why_not)
            _give_key(action, item.key)
            action.setCheckable(item.ticked is not None)
            action.setChecked(bool(item.ticked))
            set_tip(action, item.tip)
