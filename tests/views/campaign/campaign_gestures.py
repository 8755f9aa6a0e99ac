"""What a GM does on the Campaign screen."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QTableView

from cran_desktop.viewmodels.campaign.slices import Slices
from tests.gestures import click, find, type_in


def settle(window):
    """Waits for the work that is done between events."""
    QApplication.processEvents()
    while any(one.busy for one in window.findChildren(Slices)):
        QApplication.processEvents()


def click_row(table, text):
    """The row that has a cell with this text."""
    index = table.model().index(next(at for at, row in enumerate(table.rows) if text in row.cells), 0)
    table.scrollTo(index)
    QTest.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, pos=table.visualRect(index).center())


def click_tab(bar, title):
    QApplication.processEvents()
    number = [bar.tabText(one) for one in range(bar.count())].index(title)
    QTest.mouseClick(bar, Qt.MouseButton.LeftButton, pos=bar.tabRect(number).center())


def turn_to(window, section, name=""):
    click_tab(window.bar.tabs, "Campaign")
    click_row(find(window, "Parts of the campaign", QTableView), section)
    page = window.current_screen.page
    if name:
        click_row(page.table, name)
    settle(window)
    return page


def add_entry(window, section, name):
    page = turn_to(window, section)
    click(page, "Add")
    type_in(QApplication.focusWidget(), name, enter=True)
    return page


def choose(parent, name, text):
    box = find(parent, name, QComboBox)
    assert box.findText(text) >= 0, f"{text!r} is not offered"
    box.setCurrentText(text)
    box.activated.emit(box.currentIndex())


def enter(parent, name, text):
    type_in(find(parent, name), str(text), enter=True)


def names(page):
    return [row.cells[0] for row in page.table.rows]


def reached(window, panel):
    settle(window)
    return {row.cells[0]: row.cells[2] for row in reversed(panel.table.rows)}
