"""Pop-up menus and their commands."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QMenu,
    QWidget,
)

from cran_desktop.views.kit.guards import guarded
from cran_desktop.views.kit.text import allow, literal


def pop_up_menu(parent: QWidget, fill: Callable[[QMenu], object], at: QPoint) -> None:
    """Opens a menu at a point on the screen. It deletes itself when it closes."""
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    fill(menu)
    menu.popup(at)


def add_action(menu: QMenu, text: str, on_trigger: Callable[[], object], why_not: str = "") -> QAction:
    """Adds a command whose Refusal is shown. With `why_not` it is disabled, and says so in its tooltip."""
    action = menu.addAction(literal(text))
    action.triggered.connect(guarded(menu, on_trigger))
    menu.setToolTipsVisible(True)
    allow(action, why_not)
    return action
