"""A roll from the CRAN sheet follows the same rules as one on the Session screen."""

from dataclasses import replace

from cran_desktop.rules.cran.entries import Task
from cran_desktop.rules.interface.turn import Harm
from cran_desktop.viewmodels.cran.sheet.model import CranSheet
from cran_desktop.viewmodels.cran.sheet.tasks import Tasks
from cran_desktop.viewmodels.cran.sheet.wounds import CranWounds
from tests.viewmodels.session.steps import journal, sheet, store


def open_sheet(workspace, preferences, name):
    model = CranSheet(workspace, preferences)
    model.id = sheet(workspace, name).id
    return model


def test_a_secret_task_is_rolled_in_secret(start, preferences):
    workspace = start()
    task = next(one for one in workspace.campaign.offered(Task) if one.name == "Climb a wall")
    store(workspace, replace(task, secret=True))
    Tasks(open_sheet(workspace, preferences, "Tam Sedge")).roll(task.id).roll_all()
    assert (len(journal(workspace)), journal(workspace, public=True)) == (1, [])


def test_a_foe_keeps_a_wound_that_it_is_given_on_its_own_sheet(start, preferences):
    workspace = start()
    rolling = CranWounds(open_sheet(workspace, preferences, "Goblin")).wound(
        Harm(amount=1, ignores_armour=True)
    )
    rolling.begin()
    rolling.roll_all()
    assert sheet(workspace, "Goblin").wounds.general == 1
    assert journal(workspace, public=True) == []
