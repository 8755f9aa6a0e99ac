"""What a user does on the d100 screens."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from cran_desktop.rules.journal import Selection
from cran_desktop.views.prompts.panel import PromptPanel
from tests.gestures import click, find, opened, type_in


def select(parent, name, text):
    """Chooses from a drop-down list."""
    box = find(parent, name)
    index = box.findText(text)
    assert index >= 0, f"{text!r} is not offered"
    box.showPopup()
    box.view().setCurrentIndex(box.model().index(index, 0))
    QTest.keyClick(box.view(), Qt.Key.Key_Return)


def search_and_take(parent, button, query):
    click(parent, button)
    type_in(find(opened(parent.window()), "Search skills"), query, enter=True)


def dice(panel, *rolls):
    for roll in rolls:
        type_in(panel.findChild(PromptPanel).field, str(roll), enter=True)


def log(workspace, **selection):
    return [one.line.text for one in workspace.lines(Selection(**selection))]
