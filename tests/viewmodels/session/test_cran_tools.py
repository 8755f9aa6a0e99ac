"""CRAN's tools on the Session screen, with no widget."""

from dataclasses import replace

import pytest

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.cran.body import Wounds
from cran_desktop.rules.cran.entries import Approach, Task
from cran_desktop.viewmodels.cran.session import checks
from cran_desktop.viewmodels.cran.session.attributes import AttributeModel
from cran_desktop.viewmodels.cran.session.experience import ExperienceModel
from cran_desktop.viewmodels.cran.session.spells import SpellModel
from cran_desktop.viewmodels.cran.session.tasks import TaskModel
from tests.viewmodels.session.steps import edit, journal, sheet, store, type_dice, undo_name


def choose(model, name):
    model.choose(next(row.key for row in model.list_state().rows if row.cells[0] == name))


def marks(model):
    return {row.cells[0]: row.cells[4] for row in model.state().people if row.cells[4]}


@pytest.mark.parametrize("model_type", [TaskModel, AttributeModel, SpellModel, ExperienceModel])
def test_a_step_that_has_nothing_to_do_with_a_tool_leaves_its_state_equal(tool, model_type):
    model = tool(model_type)
    before = model.state()
    edit(model.workspace, "Goblin", notes="Cowardly")
    assert model.state() == before


def test_a_result_stays_until_it_is_undone_or_another_check_is_chosen(tool):
    model = tool(AttributeModel)
    for name, total in (("Brother Odo", 15), ("Tam Sedge", 18)):
        model.pick_roller(sheet(model.workspace, name).id)
        type_dice(model.state().roll, total)
    assert marks(model).keys() == {"Brother Odo", "Tam Sedge"}
    assert undo_name(model.workspace) == "Tam Sedge's roll for Perception"
    assert model.workspace.history.to_undo.place == model.place
    model.workspace.undo()
    assert model.state().result == "✕  Brother Odo fails at Perception by 5."
    model.choose("ST")
    assert (marks(model), model.state().result) == ({}, "")


def test_a_modifier_goes_with_the_task_only_once_it_has_been_rolled_with(tool):
    model = tool(TaskModel)
    model.set_modifier(-3)
    choose(model, "Climb a wall")
    assert model.state().modifier == -3
    model.roll_for_party()
    assert undo_name(model.workspace) == "everyone's roll for Climb a wall"
    choose(model, "Walk a tightrope")
    assert model.state().modifier == 0


def test_a_secret_task_is_rolled_in_secret_and_says_so(tool):
    model = tool(TaskModel)
    choose(model, "Climb a wall")
    store(model.workspace, replace(model.workspace.campaign.get(Task, model.key), secret=True))
    assert model.state().notice == "Kept from the players. It is marked as secret in the campaign."
    type_dice(model.state().roll, 10)
    assert (len(journal(model.workspace)), journal(model.workspace, public=True)) == (1, [])


def test_a_made_up_task_takes_the_name_that_was_searched_for_in_vain(tool):
    model = tool(TaskModel)
    model.open_form()
    with pytest.raises(Refusal, match="Give the task a name"):
        model.keep_made_up()
    model.close_form()
    model.choose("")
    model.open_form("Juggle")
    model.choose_skill("acrobat")
    model.set_minimum(2)
    task = model.keep_made_up()
    assert (task.name, task.approaches) == (
        "Juggle",
        (Approach(skill="acrobat", difficulty="average", minimum=2),),
    )
    assert (model.making_up, model.list_state().chosen) == (False, task.id)
    model.workspace.undo()
    assert model.list_state().chosen == model.list_state().rows[0].key


def test_a_spells_dice_outlast_a_wound_to_its_subject_but_not_a_new_modifier(tool):
    model = tool(SpellModel)
    choose(model, "Knit flesh")
    model.choose_subject(sheet(model.workspace, "Tam Sedge").id)
    type_dice(model.state().roll, 3)
    model.set_modifier(1)
    assert model.state().roll.rolling.asking.given == ()
    type_dice(model.state().roll, 3)
    edit(model.workspace, "Tam Sedge", wounds=Wounds(general=7))
    type_dice(model.state().roll, 4)
    assert sheet(model.workspace, "Tam Sedge").wounds.general == 2


def test_past_the_limit_of_foes_it_says_where_the_others_roll(tool, monkeypatch):
    monkeypatch.setattr(checks, "MOST_FOES_LISTED", 3)
    model = tool(AttributeModel)
    model.set_lists_foes(True)
    state = model.state()
    assert len(state.people) == len(model.workspace.sheets("party")) + 3
    assert state.notice == "The first 3 foes are listed. The others roll from their own sheets."


def test_only_the_rated_are_awarded_and_the_ratings_are_then_spent(tool):
    model = tool(ExperienceModel)
    model.rate(sheet(model.workspace, "Tam Sedge").id, 4)
    assert [one.award for one in model.state().awards if one.award] == ["+12 exp"]
    model.grant()
    assert journal(model.workspace) == ["Tam Sedge gains 12 exp."]
    assert [one.name for one in model.state().awards if one.already_awarded] == ["Tam Sedge"]
    assert model.state().why_not == "Rate at least one character."
