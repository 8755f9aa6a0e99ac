"""What the tests of the sheets' view-models do and look at."""

from dataclasses import replace

from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.characters.roster import Roster


def store(workspace, *records):
    with workspace.step("setting up", ScreenLink()) as step:
        step.put(*records)


def hand_to_a_player(workspace):
    store(workspace, replace(workspace.campaign.info, for_player=True))


def turn_to_new(model, role="party"):
    model.id = Roster(model.workspace).create(role)
    return model


def turn_to_object(model):
    workspace = model.workspace
    model.id = Roster(workspace).create_quick(workspace.system.quick_object(name="Door"))
    return model


def undo_name(model):
    return model.workspace.history.to_undo.name


def item_named(menu, text):
    [found] = [one for one in menu if one.text == text]
    return found


def row_named(rows, name):
    return next(one for one in rows if one.cells[0].startswith(name))
