from fractions import Fraction
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cran_desktop.rules.analysis.odds import endings
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.explained import Sum
from cran_desktop.rules.d100 import percentile
from cran_desktop.rules.d100.character.sheet import Practice
from cran_desktop.rules.d100.session import checks, contests, experience
from cran_desktop.rules.d100.session.checks import NEEDS, Check, Circumstances
from tests.rules.d100.people import CAMPAIGN, STRICT, person, played

DODGE = ("dodge", "")
NORMAL, BARE = Circumstances(at_hand=frozenset(NEEDS)), Circumstances()


def skilled(rating, name="Ada", **fields):
    return person(name, practice=(Practice(skill="dodge", points=rating - 10),), **fields)


def rated(name, rating):
    return contests.Contestant(name, Sum.of("rating", rating), BARE)


@pytest.mark.parametrize(("roll", "degrees"), [(100, 1), (61, 1), (60, 2), (11, 2), (10, 3)])
def test_skill_60_in_normal_circumstances(roll, degrees):
    assert played(checks.resolve(CAMPAIGN, Check(skilled(60), DODGE, NORMAL)), roll).result.degrees == degrees


@pytest.mark.parametrize("at_hand", list(combinations(NEEDS, 3)))
def test_normal_circumstances_need_all_four(at_hand):
    attempt = Check(skilled(60), DODGE, Circumstances(at_hand=frozenset(at_hand)))
    assert checks.target_of(CAMPAIGN, attempt).value == 60


def test_20_resisted_by_75_is_impossible():
    attempt = Check(skilled(20), DODGE, BARE, resistance=75)
    assert checks.target_of(CAMPAIGN, attempt).value == -5
    assert played(checks.resolve(CAMPAIGN, attempt), 1).result.verdict == "failure"


def test_circumstances_resistance_modifier_and_wounds_all_apply():
    attempt = Check(skilled(60, damage=25), DODGE, Circumstances(at_hand=frozenset(NEEDS), modifier=-5), 70)
    assert checks.target_of(CAMPAIGN, attempt).value == 60 - 10 + 50 - 5 - 20


@pytest.mark.parametrize(("campaign", "result"), [(CAMPAIGN, "success"), (STRICT, "failure")])
def test_an_equal_roll_follows_the_option(campaign, result):
    assert played(checks.resolve(campaign, Check(person(), "Strength", BARE)), 50).result.verdict == result


def test_a_roll_of_101_is_refused():
    with pytest.raises(Refusal, match="cannot give 101"):
        played(checks.resolve(CAMPAIGN, Check(person(), DODGE, BARE)), 101)


def test_even_a_failed_roll_notes_the_skill_as_used():
    outcome = played(checks.resolve(CAMPAIGN, Check(person(), DODGE, BARE)), 99)
    assert experience.used(outcome.fighters[0].sheet) == [DODGE]


@given(st.integers(-60, 260), st.sampled_from([CAMPAIGN, STRICT]))
def test_the_degrees_shown_add_up_to_the_chance(target, campaign):
    odds = checks.degree_odds(campaign, target)
    assert sum(odds.values()) == 1
    assert 1 - odds.get(0, 0) == percentile.chance(campaign, target)


def test_a_contest_of_60_against_45_goes_tie_b_a_a():
    first = contests.contestant_of(CAMPAIGN, skilled(60, "A"), DODGE, BARE)
    outcome = played(contests.resolve(CAMPAIGN, first, rated("B", 45)), 40, 20, 70, 34, 15, 10, 65, 36)
    assert [line.text for line in outcome.lines] == [
        "A and B tie an exchange.",
        "B takes an exchange: 0–1.",
        "A takes an exchange: 1–1.",
        "A takes an exchange: 2–1.",
        "A wins the contest against B, 2–1.",
    ]
    assert experience.used(outcome.fighters[0].sheet) == [DODGE]


def test_twenty_ties_in_a_row_are_a_draw_and_a_won_exchange_starts_the_count_again():
    ties = [99, 99] * 19
    assert (
        played(contests.resolve(CAMPAIGN, rated("A", 50), rated("B", 50)), *ties, 99, 99).result.verdict
        == "draw"
    )
    rolls = [*ties, 1, 99, *ties, 1, 99]
    assert (
        played(contests.resolve(CAMPAIGN, rated("A", 50), rated("B", 50)), *rolls).result.verdict == "first"
    )


def test_a_contest_that_neither_can_win_is_a_draw_with_no_roll():
    pair = [contests.Contestant(name, Sum.of("rating", 50), Circumstances(modifier=-50)) for name in "AB"]
    assert played(contests.resolve(CAMPAIGN, *pair)).result.verdict == "draw"
    assert contests.odds(CAMPAIGN, *pair).draw == 1


def test_nobody_contends_with_themselves_or_while_unconscious():
    ada = contests.contestant_of(CAMPAIGN, person(), DODGE, BARE)
    with pytest.raises(Refusal, match="someone else"):
        contests.odds(CAMPAIGN, ada, ada)
    with pytest.raises(Refusal, match="is unconscious"):
        contests.contestant_of(CAMPAIGN, person(damage=50), DODGE, BARE)


@settings(max_examples=8)
@given(st.integers(-10, 110), st.integers(-10, 110), st.sampled_from([CAMPAIGN, STRICT]))
def test_a_contests_odds_equal_playing_it_every_way(one, other, rules):
    campaign, pair = rules.with_house_rule("tie_limit", 2), (rated("A", one), rated("B", other))
    played_out = dict.fromkeys(("first", "draw", "second"), Fraction(0))
    for outcome, chance in endings(lambda: contests.resolve(campaign, *pair)):
        played_out[outcome.result.verdict] += chance
    assert contests.odds(campaign, *pair) == contests.ContestOdds(**played_out)
