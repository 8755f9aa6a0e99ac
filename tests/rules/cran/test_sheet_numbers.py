"""The numbers of a CRAN sheet, outside a fight."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.cran.body import HUMAN
from cran_desktop.rules.cran.character import gear, points, stats, tasks
from cran_desktop.rules.cran.character.attack_lines import attack_lines, in_use, unequipped
from cran_desktop.rules.cran.character.gains import gains
from cran_desktop.rules.cran.entries import Approach
from cran_desktop.rules.cran.equipment import Item, Weapon
from tests.kit import dealer, with_one_off, with_thing
from tests.rules.cran.sheets import CAMPAIGN, ansa

SWORD = Item(id="sword", entry="sword", place="right hand")


def holding(character, *entries):
    for number, entry in enumerate(entries):
        character = with_thing(CAMPAIGN, character, entry, f"item-{number}")
    return character


def test_the_authors_tightrope_needs_12_or_less():
    approach = Approach(skill="acrobat", difficulty="hard", minimum=3)
    attempt = tasks.attempt(CAMPAIGN, ansa(AG=13, skills={"acrobat": 5}), approach, "physical")
    assert (attempt.target.value, attempt.chance) == (12, Fraction(20, 27))


def test_no_agility_makes_up_for_the_minimum_level():
    approach = Approach(skill="acrobat", difficulty="easy", minimum=3)
    attempt = tasks.attempt(CAMPAIGN, ansa(AG=16, skills={"acrobat": 2}), approach, "physical")
    assert (attempt.target, attempt.chance) == (None, 0)


@pytest.mark.parametrize(("agility", "ratings"), [(7, (2, 3)), (9, (3, 4)), (11, (4, 5)), (13, (5, 6))])
def test_agility_rounds_down_for_at_and_up_for_def(agility, ratings):
    line = in_use(CAMPAIGN, ansa(AG=agility, skills={"sword-and-shield": 4}, items=(SWORD,)))
    assert (line.attack.value, line.defence.value) == ratings


@given(st.integers(1, 30), st.integers(1, 20))
def test_at_and_def_share_the_whole_agility_bonus(agility, level):
    line = in_use(CAMPAIGN, ansa(AG=agility, skills={"sword-and-shield": level}, items=(SWORD,)))
    assert line.attack.value + line.defence.value == 2 * level + agility - 10


@pytest.mark.parametrize(("level", "new_level", "exp"), [(0, 4, 20), (4, 5, 8), (10, 11, 64), (0, 13, 448)])
def test_raising_a_skill_pays_the_difference(level, new_level, exp):
    assert points.raise_cost(CAMPAIGN, level, new_level) == exp


def test_under_the_option_each_level_costs_its_full_number():
    assert points.raise_cost(CAMPAIGN.with_house_rule("skill_costs", "per_level"), 2, 4) == 12 + 20


@pytest.mark.parametrize(("hp", "parts"), [(7, [2, 1, 1]), (11, [4, 2, 1]), (13, [5, 2, 1]), (20, [8, 4, 2])])
def test_the_hp_of_limb_hand_and_eye_round_down(hp, parts):
    assert [
        stats.location_hp(CAMPAIGN, hp, HUMAN.location(one)) for one in ("left arm", "left hand", "left eye")
    ] == parts


def test_a_weapon_is_listed_with_each_style_that_covers_it_or_else_at_level_0():
    character = holding(ansa(skills={"sword-and-shield": 5, "brawling": 2}), "dagger", "bow")
    lines = [(one.way.name, one.training.name, one.attack.value) for one in attack_lines(CAMPAIGN, character)]
    assert lines == [
        ("Dagger", "Sword and shield", 5),
        ("Dagger", "Brawling", 2),
        ("Bow", "Sword and shield", 0),
        ("Fist", "Brawling", 2),
    ]


def test_a_level_shows_the_task_that_it_opens():
    found = {one.name: one for one in gains(CAMPAIGN, ansa(AG=13), "acrobat", 2, 3)}
    assert (found["Walk a tightrope"].before, found["Walk a tightrope"].after) == ("", "10")
    assert found["Walk a tightrope"].chances == (0, Fraction(1, 2))


def test_a_level_of_a_style_shows_at_def_defences_and_damage():
    found = gains(CAMPAIGN, ansa(items=(SWORD,)), "sword-and-shield", 5, 6)
    assert [(one.before, one.after) for one in found[:4]] == [
        ("5", "6"),
        ("5", "6"),
        ("2", "3"),
        ("1d6+2", "1d6+3"),
    ]


@pytest.mark.parametrize(
    ("entries", "places"),
    [
        (["sword", "small-shield", "mail", "dagger"], ["right hand", "left hand", "worn", "pack"]),
        (["bow", "small-shield"], ["right hand", "pack"]),
        (["small-shield", "bow"], ["left hand", "pack"]),
    ],
)
def test_a_new_thing_is_taken_up_unless_something_is_in_its_way(entries, places):
    assert [item.place for item in holding(ansa(), *entries).items] == places


def test_plain_gear_stacks():
    assert [item.quantity for item in holding(ansa(), "torch", "torch").items] == [2]


def test_a_one_off_keeps_its_own_numbers():
    cleaver = Weapon(id="cleaver", name="Cleaver", damage="2d4")
    assert in_use(CAMPAIGN, with_one_off(CAMPAIGN, ansa(), cleaver, "x")).blow.short == "2d4"


def test_buying_pays_the_price_and_never_runs_into_debt():
    sword = CAMPAIGN.entries["sword"]
    assert dealer(CAMPAIGN).buy(ansa(money=60), sword, 1).money == 0
    with pytest.raises(Refusal, match="takes 120, and Ansa has 119"):
        dealer(CAMPAIGN).buy(ansa(money=119), sword, 2)


def test_a_style_has_its_at_and_def_also_when_none_of_its_weapons_is_carried():
    [line] = unequipped(CAMPAIGN, ansa(AG=13, skills={"sword-and-shield": 5, "archery": 2}, items=(SWORD,)))
    assert (line.training.name, line.attack.value, line.defence.value) == ("Archery", 3, 4)


@pytest.mark.parametrize(
    ("weapon", "advice"),
    [
        ("sword", "With Sword and shield 4: AT 4, damage 1d6+2."),
        ("greatsword", "In none of your styles: AT −2, damage 2d4+1. It needs ST 12."),
        ("bow", "In none of your styles: AT 0, damage 1d6. Add Arrows too."),
    ],
)
def test_a_buyer_is_told_how_a_weapon_suits_them(weapon, advice):
    assert (
        gear.GEAR_HOOKS.advice(CAMPAIGN, ansa(skills={"sword-and-shield": 4}), CAMPAIGN.entries[weapon])
        == advice
    )
