from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.d100.character import careers, creation, legality, skills, stats
from cran_desktop.rules.d100.character.sheet import CareerTerm
from cran_desktop.rules.d100.entries import Culture, Grant
from tests.rules.d100.people import CAMPAIGN, NINE, STAMP, person


def scores(character):
    return {key: stats.characteristic(CAMPAIGN, character, key).value for key in NINE}


def test_knowledge_45_gives_native_language_55_and_an_untrained_skill_5():
    ada = creation.with_culture(CAMPAIGN, creation.with_die(person(), "Knowledge", 5), "base-culture")
    assert skills.rating(CAMPAIGN, ada, ("language", "English")).value == 55
    assert skills.rating(CAMPAIGN, ada, ("smuggling", "")).value == 5


def test_four_terms_make_34_and_cost_4_of_the_body_and_2_of_hand_and_eye():
    ada = person(terms=(CareerTerm(career="docker"),) * 4)
    assert stats.age(CAMPAIGN, ada).value == 34
    losses = {key: 50 - score for key, score in scores(ada).items() if score != 50}
    assert losses == {
        "Agility": 4,
        "Endurance": 4,
        "Reflexes": 4,
        "Strength": 4,
        "Dexterity": 2,
        "Perception": 2,
    }


@pytest.mark.parametrize("die", [0, 11, -1])
def test_a_d10_is_from_1_to_10(die):
    with pytest.raises(Refusal, match="1 to 10"):
        creation.with_die(person(), "Agility", die)


def test_the_app_rolls_only_the_dice_not_typed():
    rolled = creation.with_dice_rolled(CAMPAIGN, person(rolls={"Agility": 7}), Random(3))
    assert rolled.rolls["Agility"] == 7
    assert sorted(rolled.rolls) == NINE


def test_overspent_points_are_refused_by_how_many():
    ada = creation.with_points(CAMPAIGN, person(), "Agility", 45)
    with pytest.raises(Refusal, match="overspends by 3 points: 5 of 50 left"):
        creation.with_points(CAMPAIGN, ada, "Strength", 8)


def test_points_stop_at_the_highest_score_but_a_foe_has_no_budget():
    rich = CAMPAIGN.with_house_rule("points", 80)
    assert scores(creation.with_points(rich, person(), "Agility", 50))["Agility"] == 100
    with pytest.raises(Refusal, match="would be 101; the most is 100"):
        creation.with_points(rich, person(), "Agility", 51)
    assert scores(creation.with_points(CAMPAIGN, person(role="foe"), "Agility", 70))["Agility"] == 120


def test_points_can_be_taken_back_from_an_overspent_sheet():
    assert creation.with_points(CAMPAIGN, person(points={"Agility": 70}), "Agility", 60).points == {
        "Agility": 60
    }


@given(st.lists(st.tuples(st.sampled_from(NINE), st.integers(-5, 60)), max_size=12))
def test_no_run_of_changes_makes_the_points_illegal(changes):
    ada = person(culture="base-culture")
    for key, points in changes:
        if not creation.why_not_points(CAMPAIGN, ada, key, points):
            ada = creation.with_points(CAMPAIGN, ada, key, points)
    assert legality.problems(CAMPAIGN, creation.with_rest_spread(CAMPAIGN, ada)) == []


def test_the_language_follows_the_culture_unless_the_player_chose_one():
    ada = creation.with_culture(CAMPAIGN, person(), "dockside")
    assert creation.with_culture(CAMPAIGN, ada, "outer-islands").language == "Portuguese"
    assert (
        creation.with_culture(CAMPAIGN, creation.with_language(ada, "Welsh"), "outer-islands").language
        == "Welsh"
    )


def test_a_culture_can_leave_a_speciality_to_the_player():
    campaign = CAMPAIGN.with_entries([Culture(id="c", name="Musical", grants=(Grant(skill="instrument"),))])
    ada = creation.with_culture(campaign, person(), "c")
    assert [grant.skill for grant in creation.open_grants(campaign, ada)] == ["instrument"]
    ada = creation.with_culture_speciality(ada, "instrument", "Oboe")
    assert skills.rating(campaign, ada, ("instrument", "Oboe")).value == 40


def test_an_offer_shows_gains_after_aging_and_the_career_limit():
    ada = person(terms=(CareerTerm(career="docker"),) * 3)
    offer = careers.offer(CAMPAIGN, ada, CareerTerm(career="docker"))
    assert (offer.age.before, offer.age.after) == (30, 34)
    assert careers.Change("Punch", 53, 66) in offer.gains
    assert careers.Change("Agility", 48, 46) in offer.losses
    assert offer.capped == ("Heavy machinery", "Lifting")


def test_a_term_needs_its_specialities_and_spells_them_as_already_known():
    ada = creation.with_culture(CAMPAIGN, person(), "the-heights")
    with pytest.raises(Refusal, match="teaches Language"):
        careers.with_term(CAMPAIGN, ada, careers.term_of(CAMPAIGN, ada, "merchant-sailor", {}))
    term = careers.term_of(CAMPAIGN, ada, "merchant-sailor", {"language": " french"})
    assert skills.rating(CAMPAIGN, careers.with_term(CAMPAIGN, ada, term), ("language", "French")).value == 40


def test_the_terms_are_the_written_history():
    ada = careers.without_term(
        person(terms=(CareerTerm(career="smuggler"), *[CareerTerm(career="docker")] * 4)), 0
    )
    story = careers.career_history(CAMPAIGN, ada)
    assert [chapter.ages for chapter in story] == ["18–22", "22–26", "26–30", "30–34"]
    assert story[0].learnt.startswith("Heavy machinery +25, Lifting +20")
    assert story[3].learnt.startswith("Lifting +15")


def test_finishing_names_what_is_missing_and_then_closes_creation():
    with pytest.raises(Refusal, match="No culture is chosen"):
        creation.finish(CAMPAIGN, person(), STAMP)
    ada = creation.finish(CAMPAIGN, person(culture="dockside"), STAMP)
    with pytest.raises(Refusal, match="is finished"):
        creation.with_points(CAMPAIGN, ada, "Agility", 1)
    assert creation.being_created(creation.reopen(ada, STAMP))


def test_a_tenth_named_later_still_gets_its_die():
    campaign, ada = CAMPAIGN.with_house_rule("tenth", "Luck"), person(culture="dockside", finished=True)
    rolled = creation.with_dice_rolled(campaign, ada, Random(1))
    assert legality.problems(campaign, rolled) == []
    assert replace(rolled, rolls=ada.rolls) == ada
