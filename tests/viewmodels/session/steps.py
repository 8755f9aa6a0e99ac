"""What the tests of the Session screen's view-models do to a campaign."""

from dataclasses import replace

from cran_desktop.rules.model.log import LogFilter
from cran_desktop.storage.history import ScreenLink


def sheet(workspace, name):
    return next(one for role in ("party", "foe") for one in workspace.sheets(role) if one.name == name)


def store(workspace, *records):
    with workspace.step("an edit", ScreenLink()) as step:
        step.put(*records)


def edit(workspace, name, **changes):
    store(workspace, replace(sheet(workspace, name), **changes))


def journal(workspace, **selection):
    return [one.line.text for one in workspace.lines(LogFilter(**selection))]


def type_dice(open_roll, *totals):
    rolling = open_roll.rolling
    for total in totals:
        rolling.answer(len(rolling.progress.asked), total)


def undo_name(workspace):
    return str(workspace.history.to_undo.name)
