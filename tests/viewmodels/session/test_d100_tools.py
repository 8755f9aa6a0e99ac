"""The d100 tools on the Session screen, with no widget."""

import pytest

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.viewmodels.d100.session.checks import CheckModel
from cran_desktop.viewmodels.d100.session.contests import ContestModel
from cran_desktop.viewmodels.d100.session.experience import ExperienceModel
from tests.viewmodels.session.steps import edit, journal, sheet, type_dice, undo_name

ANDERS = "anders-quill"


@pytest.mark.parametrize("model_type", [CheckModel, ContestModel, ExperienceModel])
def test_a_step_that_has_nothing_to_do_with_a_tool_leaves_its_state_equal(tool, model_type):
    model = tool(model_type, "d100")
    before = model.state()
    edit(model.workspace, model.workspace.sheets("foe")[0].name, notes="Cowardly")
    assert model.state() == before


def test_the_bonus_needs_all_four_circumstances(tool):
    model = tool(CheckModel, "d100")
    model.side.choose_ability(("first-aid", ""))
    model.side.set_normal(True)
    assert model.state().chance == "93% chance"
    model.side.toggle_need("time")
    assert model.state().chance == "43% chance"
    assert model.state().terms.endswith("No bonus without time.")


def test_a_result_is_told_until_the_next_step(tool):
    model = tool(CheckModel, "d100")
    type_dice(model.state().dice.roll, 99)
    assert model.state().dice.result == "Anders Quill fails at Perception."
    assert undo_name(model.workspace) == "Anders Quill's Perception roll"
    edit(model.workspace, "Winnie Lau", notes="Seasick")
    assert model.state().dice.result == ""


def test_a_foe_rolls_in_secret_even_with_the_tick_taken_off(tool):
    model = tool(CheckModel, "d100")
    model.roll_only_for("dock-thug", "Perception")
    assert (model.state().dice.secret, model.state().party) == (True, ())
    model.set_secret(False)
    type_dice(model.state().dice.roll, 1)
    assert (len(journal(model.workspace)), journal(model.workspace, public=True)) == (1, [])


def test_a_party_that_is_all_down_cannot_roll(tool):
    model = tool(CheckModel, "d100")
    for one in model.workspace.sheets("party"):
        edit(model.workspace, one.name, damage=500)
    assert model.state().dice.problem == "Anders Quill is dead."
    with pytest.raises(Refusal, match="Nobody in the party is on their feet"):
        model.roll_for_party()


@pytest.mark.parametrize("change", [ContestModel.start_again, lambda one: one.sides[1].set_typed_rating(60)])
def test_a_contest_begins_again_when_asked_or_when_its_stakes_change(tool, change):
    model = tool(ContestModel, "d100")
    type_dice(model.state().dice.roll, 20, 99)
    assert len(model.state().dice.roll.rolling.asking.given) == 2
    change(model)
    assert model.state().dice.roll.rolling.asking.given == ()


def test_nobody_contends_with_themselves(tool):
    model = tool(ContestModel, "d100")
    model.sides[1].choose_who(ANDERS)
    state = model.state()
    assert (state.targets, state.dice.roll) == ((), None)
    assert state.dice.problem == "Anders Quill needs someone else to contend with."


def test_hours_go_to_the_ticked_skills_of_whoever_is_chosen(tool):
    model = tool(ExperienceModel, "d100")
    model.choose_who(ANDERS)
    with pytest.raises(Refusal, match="Tick or add"):
        model.grant()
    model.add_skill(("first-aid", ""))
    model.add_skill(("dodge", ""))
    model.tick(ANDERS, ("dodge", ""), False)
    model.set_hours(250)
    [award] = model.state().hours.awards
    assert award.skills[0].cells == ("First aid", "43 → 45", "50 hours")
    assert model.grant() == "250 hours of work given to 1 skill."
    assert undo_name(model.workspace) == "250 hours of work"
    assert model.state().hours.awards == ()


def test_a_foe_ages_for_good_and_in_secret(tool):
    model = tool(ExperienceModel, "d100")
    model.choose_who("dock-thug")
    model.set_years(3)
    assert model.pass_years() == "3 years passed for 1 character."
    [thug] = model.characters()
    assert sheet(model.workspace, thug.name).years_since == 3
    assert journal(model.workspace, public=True) == []
