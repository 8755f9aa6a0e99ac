"""What a GM does on the Campaign screen."""

from PySide6.QtWidgets import QApplication, QTableView

from cran_desktop.viewmodels.shared.chunked_job import ChunkedJob
from tests.gestures import click, click_row, click_tab, find, type_in


def settle(window):
    """Waits for the work that is done between events."""
    QApplication.processEvents()
    while any(one.busy for one in window.findChildren(ChunkedJob)):
        QApplication.processEvents()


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


def enter(parent, name, text):
    type_in(find(parent, name), str(text), enter=True)


def names(page):
    return [row.cells[0] for row in page.table.rows]


def reached(window, panel):
    settle(window)
    return {row.cells[0]: row.cells[2] for row in reversed(panel.table.rows)}
