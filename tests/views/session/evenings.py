"""A GM at the Session screen."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from cran_desktop.storage.history import Place
from cran_desktop.views.kit import SimpleTable
from tests.gestures import find, press, type_in


def choose(box, text):
    index = box.findText(text)
    assert index >= 0, f"{text!r} is not on offer"
    box.setCurrentIndex(index)
    box.activated.emit(index)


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
        with self.workspace.step("an edit", Place()) as step:
            step.put(replace(self.sheet(name), **changes))

    def open_tab(self, title):
        bar = self.screen.tabs.tabBar()
        [index] = [at for at in range(bar.count()) if bar.tabText(at) == title]
        QTest.mouseClick(bar, Qt.MouseButton.LeftButton, pos=bar.tabRect(index).center())

    def rows(self, table="Who tries"):
        return [tuple(row.cells) for row in find(self.screen, table, SimpleTable).rows]

    def row_of(self, name):
        return next(row[1:] for row in self.rows() if row[0] == name)

    def click_row(self, name, table="Who tries"):
        view = find(self.screen, table, SimpleTable)
        place = view.model().index([row[0] for row in self.rows(table)].index(name), 0)
        view.scrollTo(place)
        QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=view.visualRect(place).center())

    def type(self, field, text, enter=True):
        type_in(find(self.screen, field, QLineEdit), text, enter)

    def roll(self, *totals):
        """Types each where the keyboard is."""
        for total in totals:
            QApplication.processEvents()
            QTest.keyClicks(QApplication.focusWidget(), str(total))
            press("Return")
