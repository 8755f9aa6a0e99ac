"""What a user does on the d100 screens."""

from cran_desktop.rules.model.log import LogFilter
from cran_desktop.views.shared.prompts.panel import PromptPanel
from tests.gestures import click, find, opened, type_in


def search_and_take(parent, button, query):
    click(parent, button)
    type_in(find(opened(parent.window()), "Search skills"), query, enter=True)


def dice(panel, *rolls):
    for roll in rolls:
        type_in(panel.findChild(PromptPanel).field, str(roll), enter=True)


def log(workspace, **selection):
    return [one.line.text for one in workspace.lines(LogFilter(**selection))]
