"""Tabs that the mouse wheel does not turn."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QTabBar,
    QTabWidget,
)

from cran_desktop.views.kit.wheel import NoWheel


class TabBar(NoWheel, QTabBar):
    """A row of tabs with no pages of its own."""


class Tabs(QTabWidget):
    """Pages under a row of tabs, which screen readers know as `name`."""

    def __init__(self, name: str = "") -> None:
        super().__init__()
        self.setTabBar(TabBar())
        self.tabBar().setAccessibleName(name)
        # Only the bar is a stop for Tab. The frame would lead back to it from wherever it stands in the order.
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.tabBar().setFocusPolicy(Qt.FocusPolicy.TabFocus)
