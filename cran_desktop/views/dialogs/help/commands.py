"""The commands and buttons that a window has at the moment."""

from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from cran_desktop.viewmodels.shell.search import Findable
from cran_desktop.views.shared.window import AppWindow


def commands_of(window: AppWindow) -> Iterator[Findable]:
    """The commands of the screen on show, then those of the menu bar."""
    if screen := window.current_screen:
        for part in (screen, *screen.findChildren(QWidget)):
            if part.isVisible() and not isinstance(part, QMenu):
                yield from _usable(part.actions(), window.screen_key.capitalize())
    for menu in window.menuBar().findChildren(QMenu, options=Qt.FindChildOption.FindDirectChildrenOnly):
        yield from _usable(menu.actions(), _as_shown(menu.title()))


def buttons_of(window: AppWindow) -> Iterator[Findable]:
    """The buttons in sight, and what their menus hold. Many are a long way off by Tab."""
    for button in window.findChildren(QPushButton):
        if button.window() is window and button.isVisible() and button.isEnabled():
            name = button.accessibleName() or _as_shown(button.text())
            if menu := button.menu():
                menu.aboutToShow.emit()
                yield from _usable(menu.actions(), name)
            else:
                yield Findable(name, "On this screen", button.click)


def _usable(actions: list[QAction], where: str) -> Iterator[Findable]:
    for action in actions:
        if action.isEnabled() and action.isVisible() and action.text() and not action.menu():
            keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            yield Findable(_as_shown(action.text()), where, action.trigger, keys)


def _as_shown(text: str) -> str:
    """A command's text without the marks for its underlined letter and its key."""
    words = text.partition("\t")[0]
    return "&".join(part.replace("&", "") for part in words.split("&&"))
