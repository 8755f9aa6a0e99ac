"""Creation, buying skills, GM edits, and the history of it all."""

from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.cran.character import creation, legality, points
from cran_desktop.rules.cran.character.edits import Edit
from cran_desktop.rules.cran.character.ledger import ledger
from cran_desktop.rules.cran.character.purchase import Basket, with_levels
from tests.rules.cran.sheets import CAMPAIGN, STAMP, ansa, basket_of

SKILLS = st.sampled_from(["rider", "spy", "archery"])


def finished(**fields):
    return creation.finish(CAMPAIGN, ansa(**fields), STAMP)


def listed(character, unit, campaign=CAMPAIGN):
    return [(one.text, one.points) for one in ledger(campaign, character) if one.unit == unit]


def test_an_overspent_character_cannot_be_finished():
    with pytest.raises(Refusal, match="20 chp too many"):
        finished(ST=16)


def test_a_score_beyond_the_table_waits_for_the_gms_price():
    with pytest.raises(Refusal, match="Charisma 17 is beyond the cost table"):
        finished(CHA=17)
    priced = creation.with_price(ansa(CHA=17), "CHA", 48)
    assert points.chp(CAMPAIGN, creation.finish(CAMPAIGN, priced, STAMP)).left == 2


def test_disadvantages_refund_no_more_than_the_limit():
    cursed = ansa(abilities=("hunted", "brittle-bones", "ash-lung"))
    assert points.chp(CAMPAIGN, cursed).left == sum(amount for _, amount in listed(cursed, "chp")) == 70


def test_chp_left_at_the_end_of_creation_are_lost():
    assert listed(finished(ST=12), "chp") == [
        ("Starting character points", 50),
        ("Strength 12", -10),
        ("Left over after creation, and lost", -40),
    ]


@pytest.mark.parametrize(
    "change",
    [
        lambda one: creation.with_attribute(one, "ST", 11),
        lambda one: creation.with_ability(one, "hunted"),
        lambda one: creation.without_ability(one, "night-eyes"),
    ],
)
def test_after_creation_only_a_foe_changes_without_a_gm_edit(change):
    character = finished(abilities=("night-eyes",))
    with pytest.raises(Refusal, match="Creation is over"):
        change(character)
    foe = replace(character, role="foe")
    assert change(foe) != foe


def test_levels_are_sold_back_only_during_creation():
    sold = basket_of(ansa(skills={"rider": 2}), rider=-2).bought(STAMP)
    assert (sold.skills, points.exp(CAMPAIGN, sold).left) == ({}, 60)
    with pytest.raises(Refusal, match="only during creation"):
        basket_of(finished(skills={"rider": 2}), rider=-1)


def test_the_last_point_can_be_spent_and_no_more():
    basket = basket_of(ansa(), rider=6, spy=4)
    assert basket.left == 0
    assert basket.why_not_higher("archery") == "Level 1 costs 3 exp, with 0 left."


def test_a_foe_has_no_budget():
    assert basket_of(ansa(role="foe"), archery=13).bought(STAMP).skills == {"archery": 13}


@given(st.booleans(), st.lists(st.tuples(SKILLS, st.sampled_from([1, 1, 1, -1])), max_size=40))
def test_no_basket_overspends(is_finished, steps):
    basket = Basket(CAMPAIGN, ansa(skills={"spy": 3}, finished=is_finished))
    for skill, step in steps:
        with suppress(Refusal):
            basket = basket.stepped(skill, step)
    assert points.exp(CAMPAIGN, basket.bought(STAMP)).left == basket.left >= 0


def test_a_gm_edit_needs_a_reason_and_a_change():
    before = finished()
    with pytest.raises(Refusal, match="reason"):
        Edit(CAMPAIGN, before, creation.with_score(before, "ST", 11)).apply("", STAMP)
    with pytest.raises(Refusal, match="Nothing is changed"):
        Edit(CAMPAIGN, before, before).apply("a whim", STAMP)


@given(st.integers(1, 30), SKILLS, st.integers(0, 14), st.sets(st.sampled_from(["hunted", "thick-hide"])))
def test_a_gm_edit_is_free_and_leaves_the_sheet_legal(score, skill, level, abilities):
    before = finished(ST=13, skills={"spy": 3})
    wanted = replace(
        with_levels(creation.with_score(before, "ST", score), {skill: level}),
        abilities=tuple(abilities),
        dr=1,
    )
    after = Edit(CAMPAIGN, before, wanted).apply("the spring's water", STAMP)
    for budget in (points.chp, points.exp):
        assert budget(CAMPAIGN, after) == budget(CAMPAIGN, before)
    assert all(one.warning for one in legality.problems(CAMPAIGN, after))
    assert "the spring's water" in after.history[-1].text
    assert ledger(CAMPAIGN, after) == after.history


def test_a_gift_of_exp_counts_towards_lifetime_exp():
    before = finished()
    assert points.exp(CAMPAIGN, Edit(CAMPAIGN, before, before, exp=15).apply("a tutor", STAMP)).total == 75


def test_a_ready_character_gets_its_opening_lines_before_its_first_purchase():
    bought = basket_of(ansa(skills={"spy": 3}, finished=True), spy=2).bought(STAMP)
    assert listed(bought, "exp") == [("Starting experience", 60), ("Spy 3", -12), ("Spy 3 → 5", -16)]


def test_the_history_still_adds_up_after_a_house_rule():
    dearer = CAMPAIGN.with_house_rule("skill_costs", "per_level")
    assert sum(amount for _, amount in listed(finished(skills={"spy": 3}), "exp", dearer)) == 60 - 21
