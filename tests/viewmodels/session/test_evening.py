"""The parts of the Session screen that every system has, with no widget."""

import pytest

from cran_desktop.rules.cran.body import Injury, Wounds
from cran_desktop.rules.model.effects import Condition
from cran_desktop.viewmodels.session.dice_box import DiceBoxModel, DiceBoxState
from cran_desktop.viewmodels.session.journal import JournalModel
from cran_desktop.viewmodels.session.party import PartyModel
from cran_desktop.viewmodels.session.passing_time import TimeModel
from cran_desktop.viewmodels.session.rest import RestModel
from tests.viewmodels.session.steps import edit, journal, sheet, undo_name


def test_an_undone_roll_does_not_come_back_with_the_step_that_takes_its_number(start):
    workspace = start()
    box = DiceBoxModel(workspace)
    box.roll("1d6", secret=False)
    assert journal(workspace) == [f"1d6 rolls {box.state().total}."]
    workspace.undo()
    edit(workspace, "Tam Sedge", notes="Owes the miller")
    assert box.state() == DiceBoxState()


def test_the_dice_box_shows_twenty_faces_and_then_a_mistake_in_their_place(start):
    box = DiceBoxModel(start())
    box.roll("30d6+2", secret=False)
    assert (len(box.state().faces), box.state().remarks) == (20, ("… the journal has the rest", "+2"))
    box.roll("7", secret=False)
    assert ("has no dice" in box.state().problem, box.state().total) == (True, "")


def test_the_journal_stays_on_an_earlier_evening_until_something_is_done(start, preferences):
    workspace = start()
    model = JournalModel(workspace, preferences)
    model.begin_next_evening()
    assert undo_name(workspace) == "beginning evening 2"
    model.turn_to(1)
    assert (model.state().lines.evening, model.state().evenings.chosen) == (1, "1")
    model.add_note("It rains")
    assert model.state().lines.evening == 2
    assert (journal(workspace), journal(workspace, public=True)) == (["It rains"], [])


@pytest.mark.parametrize("system", ["cran", "d100"])
def test_only_the_member_who_changed_is_worked_out_again(start, system):
    workspace = start(system)
    party = PartyModel(workspace)
    first, second, *_ = party.state()
    edit(workspace, first.name, conditions=(Condition(name="Lamp", minutes=5),))
    assert party.state()[0].conditions == ("Lamp (5 minutes)",)
    assert party.state()[1] is second


def test_a_members_numbers_are_explained_in_words(start):
    member = PartyModel(start()).state()[0]
    number = member.numbers[0]
    assert f"{number.label} {number.value}: {number.total}" in member.sums.splitlines()


def test_rest_lists_the_hurt_first_and_heals_only_those_who_rest(tool):
    model = tool(RestModel)
    workspace = model.workspace
    for name in ("Tam Sedge", "Pip Larkspur"):
        edit(workspace, name, wounds=Wounds(general=2))
    model.toggle_resting(sheet(workspace, "Pip Larkspur").id)
    model.set_days_until_healed()
    state = model.state()
    assert [row.cells[-1] for row in state.preview] == ["healed", *["unhurt"] * (len(state.party) - 2)]
    assert not state.has_places
    model.pass_days()
    assert [sheet(workspace, name).wounds.general for name in ("Tam Sedge", "Pip Larkspur")] == [0, 2]
    assert undo_name(workspace) == "passing 1 day"


def test_a_wound_to_one_place_brings_the_column_of_places(tool):
    model = tool(RestModel)
    edit(model.workspace, "Tam Sedge", wounds=Wounds(injuries=(Injury(location="right arm", damage=1),)))
    assert model.state().has_places


def test_whoever_is_left_out_of_the_rest_is_no_longer_under_care(tool):
    model = tool(RestModel, "d100")
    model.toggle_care("anders-quill")
    assert model.state().under_care == {"anders-quill"}
    model.toggle_everyone()
    assert model.state().resting == ()
    model.toggle_everyone()
    assert (model.state().why_not, model.state().under_care) == ("", set())


def test_the_typed_span_does_what_its_preview_says(tool):
    model = tool(TimeModel)
    edit(model.workspace, "Tam Sedge", conditions=(Condition(name="Lamp", minutes=70),))
    model.set_amount(2)
    model.choose_unit("hours")
    assert [row.cells[3] for row in model.state().conditions] == ["runs out"]
    model.pass_typed_span()
    assert journal(model.workspace) == ["2 hours pass.", "Lamp ends for Tam Sedge."]
    assert undo_name(model.workspace) == "passing 2 hours"
