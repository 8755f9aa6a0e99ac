import pytest
from hypothesis import given
from hypothesis import strategies as st

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.d100.character import skills, stats
from cran_desktop.rules.d100.session import experience
from tests.rules.d100.people import CAMPAIGN, STAMP, person

DODGE = ("dodge", "")


def after(character, activity, hours):
    return experience.award(CAMPAIGN, character, [DODGE], activity, hours, STAMP).fighters[0].sheet


def test_250_hours_of_work_give_2_with_50_carried():
    ada = after(person(), "work", 250)
    assert str(skills.rating(CAMPAIGN, ada, DODGE)) == "base 10, experience +2"
    assert ada.practice_of(*DODGE).hours == {"work": 50}


def test_each_activity_carries_its_own_remainder():
    practice = after(after(after(person(), "work", 99), "tuition", 60), "danger", 25).practice_of(*DODGE)
    assert (practice.points, practice.hours) == (3, {"work": 99, "tuition": 10, "danger": 5})


@given(st.lists(st.integers(1, 400), min_size=1, max_size=8), st.sampled_from(list(experience.ACTIVITIES)))
def test_hours_in_pieces_give_what_they_give_at_once(pieces, activity):
    ada = person()
    for hours in pieces:
        ada = after(ada, activity, hours)
    assert ada.practice == after(person(), activity, sum(pieces)).practice


def test_an_award_clears_the_mark_of_use_on_its_skills_only():
    ada = skills.with_use_noted(skills.with_use_noted(person(), DODGE), ("punch", ""))
    assert experience.used(after(ada, "danger", 1)) == [("punch", "")]


def test_an_award_needs_hours():
    with pytest.raises(Refusal, match="at least one hour"):
        after(person(), "work", 0)


def test_years_heal_and_age_the_living_and_skills_follow():
    ada = experience.pass_years(CAMPAIGN, person(damage=49), 36, STAMP).fighters[0].sheet
    assert (stats.age(CAMPAIGN, ada).value, ada.damage) == (54, 0)
    assert stats.characteristic(CAMPAIGN, ada, "Agility").value == 50 - 14 - 2
    assert skills.rating(CAMPAIGN, ada, DODGE).value == -6


def test_the_dead_do_not_age():
    dead = person(dead=True)
    assert experience.pass_years(CAMPAIGN, dead, 5, STAMP).fighters[0].sheet == dead
