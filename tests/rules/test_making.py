"""Templates and random characters, in both systems."""

from dataclasses import replace
from itertools import count
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cran_desktop.exchange.files.starters import bare_campaign, starter_campaign, starter_records
from cran_desktop.rules.cran.character import arms, points, stats
from cran_desktop.rules.cran.entries import College, Style
from cran_desktop.rules.d100.character import skills
from cran_desktop.rules.d100.entries import Career
from cran_desktop.rules.model.records import references
from cran_desktop.rules.model.secrets import hidden_ids
from cran_desktop.rules.model.sheet import Sheet, Stamp
from cran_desktop.rules.model.templates import Template
from cran_desktop.rules.systems import SYSTEMS
from tests.kit import with_thing

BOTH = pytest.mark.parametrize("system", [SYSTEMS["cran"], SYSTEMS["d100"]], ids=["cran", "d100"])
CRAN = SYSTEMS["cran"]
D100 = SYSTEMS["d100"]
HOUSE_RULES = {
    "cran": {
        "starting_chp": st.integers(0, 200),
        "starting_exp": st.integers(0, 400),
        "refund_limit": st.integers(0, 20),
        "skill_costs": st.just("per_level"),
        "spell_books": st.just("required"),
        "starting_money": st.integers(0, 2000),
    },
    "d100": {
        "points": st.integers(0, 300),
        "highest": st.integers(50, 100),
        "tenth": st.just("Luck"),
        "starting_money": st.integers(0, 20_000),
    },
}


def build(system, campaign, template, seed=0):
    ids = count()
    blank = system.sheet_type(id="new", name="New")
    return system.making.build(campaign, template, blank, Random(seed), lambda: Stamp(f"id{next(ids)}"))


def at_random(system, campaign, concept, seed):
    return build(system, campaign, system.making.random_template(campaign, concept, Random(seed)), seed)


def ruled(campaign, **rules):
    for key, value in rules.items():
        campaign = campaign.with_house_rule(key, value)
    return campaign


def assert_legal_and_paid_for(system, campaign, sheet):
    assert [one.text for one in system.problems(campaign, sheet) if not one.warning] == []
    cost = sum(campaign.entries[item.entry].price * item.quantity for item in sheet.items)
    assert 0 <= sheet.money == pytest.approx(campaign.number("starting_money") - cost)
    assert sum(line.money for line in sheet.history) == pytest.approx(sheet.money)
    used = set(references(sheet))
    assert not used & hidden_ids(campaign)
    assert all(campaign.entries[one].offered for one in used)


@BOTH
def test_each_starter_template_is_whole_legal_and_leaves_something_to_spend(system):
    campaign = starter_campaign(system)
    templates = campaign.offered(Template)
    assert len({one.trades[0] for one in templates}) == len(templates) >= 8
    for template in templates:
        made = build(system, campaign, template)
        assert_legal_and_paid_for(system, campaign, made.sheet)
        assert (made.cuts, len(made.sheet.items)) == ((), len(template.kit))
        assert made.sheet.money > 0
        assert [one.text for one in system.problems(campaign, made.sheet) if not one.is_caution] == []
        left = system.making.unspent(campaign, made.sheet)
        assert system.making.cautions(campaign, made.sheet) == [f"Finishing now would lose {left[0]}."]


@BOTH
@settings(max_examples=40)
@given(data=st.data(), seed=st.integers(0, 10**6))
def test_random_and_template_characters_are_legal_under_any_house_rules_and_secrets(system, data, seed):
    campaign = ruled(
        starter_campaign(system), **data.draw(st.fixed_dictionaries({}, optional=HOUSE_RULES[system.key]))
    )
    random = Random(seed)
    lists = [one for one in campaign.entries.values() if one.id not in bare_campaign(system).entries]
    withdrawn = random.sample(lists, random.choice([0, 20, len(lists) // 2]))
    campaign = campaign.with_entries(
        one.but(**{random.choice(["secret", "retired"]): True}) for one in withdrawn
    )
    concept = random.choice(system.making.concepts(campaign))
    made = at_random(system, campaign, concept, seed)
    assert_legal_and_paid_for(system, campaign, made.sheet)
    assert made.cuts == ()
    template = random.choice(starter_campaign(system).offered(Template))
    assert_legal_and_paid_for(system, campaign, build(system, campaign, template, seed).sheet)


@BOTH
def test_a_seed_gives_one_character_and_other_seeds_give_others(system):
    campaign = starter_campaign(system)
    concept = system.making.concepts(campaign)[0]
    first, again, other = (at_random(system, campaign, concept, seed).sheet for seed in (1, 1, 2))
    assert first == again != other


def test_a_random_cran_character_is_best_at_the_concept_and_can_use_what_they_carry():
    campaign = starter_campaign(CRAN)
    for seed, concept in enumerate(CRAN.making.concepts(campaign)):
        sheet = at_random(CRAN, campaign, concept, seed).sheet
        assert sheet.skills[concept.id] == max(sheet.skills.values()) >= 5
        assert points.chp(campaign, sheet).left < 4
        assert points.exp(campaign, sheet).left < 8
        assert stats.encumbrance(campaign, sheet).value <= 1
        way = arms.first_wielded(campaign, sheet)
        assert arms.training(campaign, sheet).covers(way)
        assert way.weapon.min_st <= sheet.attributes.ST
        assert not way.weapon.ammunition or arms.ammunition_for(sheet, way.weapon)
        if isinstance(concept, College):
            assert sheet.attributes.IQ >= 13
        if isinstance(concept, Style):
            assert sheet.attributes.ST + sheet.attributes.AG >= 24
            assert "spark-touched" not in sheet.abilities


def test_a_random_d100_character_is_good_at_their_career_and_needs_nothing_more():
    campaign = starter_campaign(D100)
    for seed, career in enumerate(campaign.offered(Career)):
        sheet = at_random(D100, campaign, career, seed).sheet
        assert [term.career for term in sheet.terms[-2:]] == [career.id] * 2
        first = (career.skills[0], sheet.terms[-1].specialities.get(career.skills[0], ""))
        assert skills.rating(campaign, sheet, first).value >= 55
        assert (D100.problems(campaign, sheet), D100.making.cautions(campaign, sheet)) == ([], [])


@BOTH
def test_any_sheet_of_the_starter_makes_a_template_of_a_legal_character(system):
    campaign = starter_campaign(system)
    ids = count()
    for sheet in starter_records(system, lambda: str(next(ids))):
        if isinstance(sheet, Sheet) and sheet.role != "copy" and not sheet.is_object:
            template = system.making.template_of(campaign, sheet)
            assert not set(references(template)) & hidden_ids(campaign)
            assert_legal_and_paid_for(system, campaign, build(system, campaign, template).sheet)


def test_a_template_is_cut_to_gritty_rules_in_its_own_shape_and_says_so():
    campaign = ruled(starter_campaign(CRAN), starting_chp=30, starting_exp=30, starting_money=100)
    campaign = campaign.with_entries([replace(campaign.entries["kettle-hat"], not_for_sale=True)])
    made = build(CRAN, campaign, campaign.entries["template-wall-warden"])
    assert made.sheet.skills == {"sword-and-shield": 3, "soldier": 2, "rider": 1, "ashwalker": 1}
    assert made.sheet.attributes.AG > made.sheet.attributes.ST > 10
    assert made.cuts[:3] == (
        "Attributes and abilities are cut to fit 30 chp.",
        "Skills are cut to fit 30 exp.",
        "Left out, as not for sale: Kettle hat.",
    )
    assert made.cuts[3].startswith("The starting money does not run to: Leather armour")


def test_a_required_spell_book_starts_with_the_spells_within_reach():
    campaign = ruled(starter_campaign(CRAN), spell_books="required")
    book = build(CRAN, campaign, campaign.entries["template-ember-caller"]).sheet.spell_book
    assert "furnace-breath" in book
    assert not {"searing-mail", "ease-pain"} & set(book)


@pytest.mark.parametrize(
    ("key", "template", "weapon", "warning"),
    [
        ("cran", "wall-warden", "bow", "Bow is in none of the character's styles, so it is used at level 0."),
        ("d100", "harbour-detective", "shotgun", "Shotgun needs Shotguns, which is untrained, at "),
    ],
)
def test_an_untrained_weapon_is_warned_of_during_creation_and_afterwards_in_hand(
    key, template, weapon, warning
):
    system = SYSTEMS[key]
    campaign = starter_campaign(system)
    sheet = build(system, campaign, campaign.entries[f"template-{template}"]).sheet
    sheet = with_thing(campaign, sheet, weapon, "new")
    assert system.making.cautions(campaign, sheet)[1].startswith(warning)
    sheet = replace(sheet, finished=True)
    assert system.making.cautions(campaign, sheet) == []
    item = sheet.items[-1]
    [caution] = system.making.cautions(
        campaign, system.gear.placed(campaign, sheet, item, system.gear.places(campaign, item)[0])
    )
    assert caution.startswith(warning)
