from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cran_desktop.rules.analysis.odds import odds_of
from cran_desktop.rules.analysis.resting import days_to_heal, recovery
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.cran.body import Injury, Wounds
from cran_desktop.rules.cran.character import points
from cran_desktop.rules.cran.entries import Approach, Spell, Task
from cran_desktop.rules.cran.session import checks, experience
from cran_desktop.rules.cran.session.checks import AttributeCheck, SpellCheck, TaskCheck
from cran_desktop.rules.cran.system import CRAN_SYSTEM
from cran_desktop.rules.model.effects import Condition
from tests.rules.cran.sheets import CAMPAIGN, STAMP, ansa


def task(difficulty, minimum):
    way = Approach(skill="acrobat", difficulty=difficulty, minimum=minimum)
    return Task(id="task", name="Task", approaches=(way,))


@pytest.mark.parametrize(
    ("exp", "skills", "rating", "award"), [(50, {}, 3, 8), (100, {"acrobat": 8}, 2, 10), (0, {}, 4, 1)]
)
def test_an_award_is_the_rating_times_a_twentieth_of_lifetime_exp(exp, skills, rating, award):
    campaign = CAMPAIGN.with_house_rule("starting_exp", exp)
    [after] = experience.award(campaign, ansa(skills=skills), rating, STAMP).fighters
    assert [(deed.kind, deed.points) for deed in after.sheet.history] == [("award", award)]
    assert points.exp(campaign, after.sheet).total == exp + award


@pytest.mark.parametrize("rating", [0, 5])
def test_a_rating_is_from_1_to_4(rating):
    with pytest.raises(Refusal, match="from 1 to 4"):
        experience.award(CAMPAIGN, ansa(), rating, STAMP)


def test_an_award_counts_as_tonights_on_its_own_evening_only():
    tenth = replace(CAMPAIGN, info=replace(CAMPAIGN.info, evening=10))
    [after] = experience.award(tenth, ansa(), 2, STAMP).fighters
    assert (
        experience.awarded_tonight(tenth, after.sheet),
        experience.awarded_tonight(CAMPAIGN, after.sheet),
    ) == (
        6,
        0,
    )


def test_the_authors_tightrope_is_crossed_20_times_in_27():
    prospect = TaskCheck(task("hard", 3)).preview(CAMPAIGN, ansa(AG=13, skills={"acrobat": 5}))
    assert (prospect.using, prospect.target.value, prospect.chance) == ("Acrobat 5", 12, Fraction(20, 27))


def test_below_the_minimum_level_no_attribute_or_modifier_helps():
    prospect = TaskCheck(task("easy", 3), 20).preview(CAMPAIGN, ansa(AG=16, skills={"acrobat": 2}))
    assert (prospect.target, prospect.obstacle) == (None, "needs Acrobat 3, has 2")


def test_the_unconscious_try_no_task_but_may_roll_an_attribute():
    out = ansa(wounds=Wounds(general=10))
    assert TaskCheck(task("easy", 0)).preview(CAMPAIGN, out).obstacle == "is unconscious"
    assert AttributeCheck("HT").preview(CAMPAIGN, out).chance == Fraction(1, 2)
    assert AttributeCheck("HT").preview(CAMPAIGN, ansa(wounds=Wounds(dead=True))).obstacle == "is dead"


@given(st.integers(-12, 12), st.integers(7, 16))
def test_the_chance_shown_is_that_of_the_roll_made(modifier, score):
    character = ansa(AG=score, IQ=score, skills={"acrobat": 2, "ember": 1})
    kindle = CAMPAIGN.get(Spell, "kindle")
    for check in (
        TaskCheck(task("hard", 1), modifier),
        AttributeCheck("AG", modifier),
        SpellCheck(kindle, None, modifier),
    ):
        odds = odds_of(lambda check=check: check.action(CAMPAIGN, character))
        assert odds.results.get("success", 0) == check.preview(CAMPAIGN, character).chance


def test_a_kept_spell_stays_castable_by_its_inventor_where_books_are_required():
    campaign = CAMPAIGN.with_house_rule("spell_books", "required")
    spark = Spell(id="spark", name="Spark", college="ember", improvised=True)
    spell, inventor = checks.keep_improvised(campaign, spark, ansa())
    assert spell.offered
    assert SpellCheck(spell).preview(campaign, inventor).target
    assert SpellCheck(spell).preview(campaign, ansa()).obstacle == "is not in the spell book"


WOUNDED = ansa(
    wounds=Wounds(
        general=7,
        injuries=(
            Injury(location="right arm", damage=5),
            Injury(location="left eye", damage=2, permanent=True),
        ),
    ),
    conditions=(Condition(name="Fever", minutes=2000), Condition(name="Blessed", minutes=60)),
)


def test_a_rest_is_previewed_for_each_location_by_itself():
    preview = recovery(CRAN_SYSTEM, CAMPAIGN, WOUNDED, 1, False)
    assert [(now.place, now.damage, then.damage, then.state) for now, then in preview.totals] == [
        ("", 7, 5, ""),
        ("right arm", 5, 3, ""),
        ("left eye", 2, 2, "ruined for good"),
    ]
    assert preview.ending == ("Blessed",)


def test_resting_until_healed_does_not_wait_for_what_is_permanent():
    assert days_to_heal(CRAN_SYSTEM, CAMPAIGN, WOUNDED, False) == 4
    assert days_to_heal(CRAN_SYSTEM, CAMPAIGN, ansa(), False) == 0


def test_an_award_that_has_compounded_past_all_bounds_names_its_house_rule():
    legend = ansa()
    for _ in range(6):
        legend = legend.with_history(STAMP, "award", "Glory", 10**9)
    with pytest.raises(
        Refusal, match=r"“Experience award” cannot be worked out for rating 4, exp 6.*runs away"
    ):
        experience.award(CAMPAIGN, legend, 4, STAMP)
