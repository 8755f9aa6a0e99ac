"""The view-models of the d100 sheet and of its steps of creation."""

from dataclasses import replace

import pytest

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.interface.turn import Harm
from cran_desktop.viewmodels.characters.gear.gear_list import GearList
from cran_desktop.viewmodels.characters.history import History
from cran_desktop.viewmodels.characters.steps import SHEET
from cran_desktop.viewmodels.d100.creation.careers import Careers
from cran_desktop.viewmodels.d100.creation.characteristics import FIRST_POINTS, Characteristics, Stop
from cran_desktop.viewmodels.d100.creation.culture import Cultures
from cran_desktop.viewmodels.d100.creation.steps import Steps
from cran_desktop.viewmodels.d100.life import Life
from cran_desktop.viewmodels.d100.sheet.attacks import Attacks
from cran_desktop.viewmodels.d100.sheet.characteristics import Scores
from cran_desktop.viewmodels.d100.sheet.gm_edit import GmEdit
from cran_desktop.viewmodels.d100.sheet.header import Header
from cran_desktop.viewmodels.d100.sheet.numbers import KeyNumbers
from cran_desktop.viewmodels.d100.sheet.skills import Skills
from cran_desktop.viewmodels.d100.sheet.wounds import D100Wounds
from cran_desktop.viewmodels.d100.skill_lists import next_skill
from tests.viewmodels.characters.sheets import (
    hand_to_a_player,
    item_named,
    row_named,
    store,
    turn_to_new,
    turn_to_object,
    undo_name,
)


@pytest.fixture
def new(anders):
    return turn_to_new(anders)


def test_money_changes_the_state_of_no_other_card(anders):
    kinds = (
        Scores,
        KeyNumbers,
        Skills,
        D100Wounds,
        Attacks,
        Life,
        History,
        Characteristics,
        Cultures,
        Careers,
    )
    parts = [Header(Steps(anders)), *(kind(anders) for kind in kinds)]
    before = [one.state() for one in parts]
    anders.set_field("money", 7)
    assert [one.state() for one in parts] == before


def test_a_sheet_opens_at_its_first_undone_step_and_stays_there_until_asked(new):
    steps = Steps(new)
    assert (steps.step, steps.state().next_is_lit) == ("characteristics", False)
    Characteristics(new).roll_dice()
    Characteristics(new).spread_rest()
    assert (steps.step, steps.state().next_is_lit) == ("characteristics", True)
    assert Steps(new).step == "culture"
    for _ in range(5):
        steps.go_on()
    assert (steps.step, steps.state().why_not_next) == (SHEET, "This is the last step.")


def test_only_those_who_are_being_made_have_steps(anders):
    steps = Steps(anders)
    assert (steps.state(), steps.step) == (None, SHEET)
    turn_to_new(anders, "foe")
    assert (steps.step, Characteristics(anders).state().budget) == ("characteristics", None)
    turn_to_object(anders)
    assert (steps.state(), Scores(anders).state(), Attacks(anders).state()) == (None, None, None)


def test_enter_rolls_only_what_is_not_typed_and_leads_on_when_the_points_are_spread(new):
    grid = Characteristics(new)
    first, second, *_, last = (one.key for one in grid.state().lines)
    grid.type_die(first, "0")
    assert (grid.enter_die(first, all_the_rest=False), new.sheet.rolls) == (Stop(second, "die"), {first: 10})
    assert (grid.state().roll_text, undo_name(new)) == ("Roll the rest", "the d10 for Agility")
    assert grid.enter_die(second, all_the_rest=True) == FIRST_POINTS
    assert (len(new.sheet.rolls), new.sheet.rolls[first]) == (9, 10)
    assert grid.enter_points(last, all_the_rest=False) == FIRST_POINTS
    assert grid.enter_points(first, all_the_rest=True) is None
    assert grid.state().left == "0 points left"


def test_finishing_waits_for_a_culture_and_tells_a_player_what_comes_next(new):
    hand_to_a_player(new.workspace)
    header = Header(Steps(new))
    Characteristics(new).roll_dice()
    assert "No culture is chosen" in header.state().finish.why_not
    cultures = Cultures(new)
    cultures.choose(row_named(cultures.state().cultures, "Base culture").key)
    assert header.finish() == (
        "New character is ready to play. Send the sheet to your GM with Share."
        " That loses the 50 points left over; Undo reopens creation."
    )
    assert (header.state().finish.shown, undo_name(new)) == (False, "finishing New character")


def test_a_term_needs_its_speciality_which_is_kept_for_the_next_and_forgotten_for_another_career(new):
    careers = Careers(new)
    careers.choose("merchant-sailor")
    assert careers.term().questions == (("language", "Language: which?"),)
    with pytest.raises(Refusal, match="say which first"):
        careers.serve()
    careers.set_speciality("language", "Dutch")
    careers.serve()
    careers.choose("merchant-sailor")
    assert (careers.term().why_not_serve, careers.term().age) == ("", "Age 22 → 26")
    assert undo_name(new) == "a term as Merchant sailor"
    careers.choose("soldier")
    assert careers.specialities == {}


def test_the_term_of_a_chapter_is_dropped_and_never_the_upbringing(new):
    careers = Careers(new)
    for career in ("soldier", "doctor"):
        careers.choose(career)
        careers.serve()
    life = Life(new, editable=True)
    assert [one.can_drop for one in life.state().chapters] == [False, True, True]
    assert not any(one.can_drop for one in Life(new).state().chapters)
    life.drop(1)
    assert [one.career for one in new.sheet.terms] == ["doctor"]


def test_a_new_speciality_is_listed_even_after_trained_only(anders):
    skills = Skills(anders)
    bare = row_named(skills.state().rows, "Instrument…").key
    assert skills.detail(bare).why_not == "Add a speciality first."
    skills.trained_only = True
    assert all(one.strong for one in skills.state().rows)
    key = skills.add_speciality("instrument", "Oboe")
    assert key in [one.key for one in skills.state().rows]
    assert (skills.detail(key).title, skills.detail(key).why_not) == ("Instrument (Oboe) 18", "")


def test_a_gm_edit_stores_only_what_differs_and_needs_a_reason(anders):
    edit = GmEdit(anders)
    ratings = {one.key: one.value for one in edit.ratings()}
    with pytest.raises(Refusal, match="Give a reason"):
        edit.apply(ratings, {"armour": 3}, "")
    edit.apply(ratings | {"Strength": 77}, {}, "A serum")
    assert Scores(anders).state().scores["Strength"].total.value == 77
    assert History(anders).state()[0].cells[1] == f"Strength {ratings['Strength']} → 77: A serum"
    assert (list(anders.sheet.edits), undo_name(anders)) == (["Strength"], "the GM's edit of Anders Quill")


def test_an_item_that_the_campaign_lacks_can_only_be_counted_or_removed(anders):
    lost = replace(anders.sheet.items[0], id="lost", entry="no-such-thing")
    store(anders.workspace, anders.sheet.with_item(lost))
    gear = GearList(anders)
    assert [one.text for one in gear.commands("lost", print) if one.text and not one.why_not] == ["Remove"]


def test_a_wound_hinders_and_the_dead_do_not_heal(anders):
    wounds = D100Wounds(anders)
    assert wounds.state().heal.why_not == "There is no damage."
    wounds.wound(Harm(amount=29))
    assert (wounds.state().left, wounds.state().word, wounds.state().tone) == (
        "27/54",
        "wounded, −10",
        "warn",
    )
    header = Header(Steps(anders))
    item_named(header.rulings(), "Declare dead").run()
    assert "dead do not heal" in wounds.state().rest.why_not
    assert item_named(header.rulings(), "Declare dead").why_not == "That is already so."


def test_a_list_of_skills_grows_by_the_first_that_it_lacks():
    assert (next_skill(["a", "b"], {"a"}), next_skill(["a", "b"], {"a", "b"})) == ("b", "a")
    with pytest.raises(Refusal, match="no skills yet"):
        next_skill([], set())
