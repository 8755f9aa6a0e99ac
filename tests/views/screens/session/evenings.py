"""A GM at the Session screen."""

from dataclasses import replace

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from cran_desktop.storage.history import ScreenLink
from cran_desktop.views.kit import SimpleTable
from tests.gestures import click_row, click_tab, find, press, type_in


class Evening:
    def __init__(self, window):
        self.window, self.workspace, self.screen = window, window.workspace, window.current_screen

    @property
    def journal(self):
        return self.screen.journal.text.toPlainText()

    def sheet(self, name):
        return next(
            one for role in ("party", "foe") for one in self.workspace.sheets(role) if one.name == name
        )

    def edit(self, name, /, **changes):
        with self.workspace.step("an edit", ScreenLink()) as step:
            step.put(replace(self.sheet(name), **changes))

    def open_tab(self, title):
        click_tab(self.screen.tabs.tabBar(), title)

    def rows(self, table="Who tries"):
        return [tuple(row.cells) for row in find(self.screen, table, SimpleTable).rows]

    def row_of(self, name):
        return next(row[1:] for row in self.rows() if row[0] == name)

    def click_row(self, name, table="Who tries"):
        click_row(find(self.screen, table, SimpleTable), name)

    def type(self, field, text, enter=True):
        type_in(find(self.screen, field, QLineEdit), text, enter)

    def roll(self, *totals):
        """Types each where the keyboard is."""
        for total in totals:
            QApplication.processEvents()
            QTest.keyClicks(QApplication.focusWidget(), str(total))
            press("Return")
