from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.explained import Sum
from cran_desktop.rules.d100.character import edits, gear, ratings, skills, stats
from cran_desktop.rules.d100.character.sheet import Item
from cran_desktop.rules.d100.combat import attack, healing, wounds
from cran_desktop.rules.d100.entries import Armour
from cran_desktop.rules.interface.turn import Fighter
from tests.kit import with_one_off, with_thing
from tests.rules.d100.people import CAMPAIGN, STAMP, person


def test_a_12_m_target_at_25_m_cancels_size_and_range():
    assert (attack.size_modifier(CAMPAIGN, 12), attack.range_modifier(CAMPAIGN, 25)) == (20, -20)


@pytest.mark.parametrize(("option", "left"), [("absorbs", 8), ("wears", 3)])
def test_armour_that_stops_a_blow_follows_the_option(option, left):
    campaign = CAMPAIGN.with_house_rule("armour", option)
    wound = wounds.strike(
        campaign, Fighter(with_thing(campaign, person(), "concealed-vest", "v")), Sum.of("blow", 5)
    )
    assert (wound.damage, stats.armour(campaign, wound.subject.sheet).value) == (0, left)


def test_wear_stays_with_the_piece_and_reaches_natural_armour_last():
    campaign = CAMPAIGN.with_house_rule("armour", "wears")
    ada = with_thing(campaign, person(armour=3), "concealed-vest", "old")
    ada = wounds.strike(campaign, Fighter(ada), Sum.of("blow", 9)).subject.sheet
    in_a_new_vest = ada.with_item(Item(id="new", entry="concealed-vest", ready=True))
    later = (ada, ada.without_item("old"), in_a_new_vest, healing.unharmed(ada))
    assert [stats.armour(campaign, one).value for one in later] == [2, 2, 10, 11]


def test_the_first_weapon_and_armour_are_readied_and_a_second_of_a_thing_adds_to_its_count():
    ada = person()
    for number, entry in enumerate(["knife", "shotgun", "work-jacket", "laptop", "shotgun"]):
        ada = with_thing(CAMPAIGN, ada, entry, str(number))
    assert [(item.ready, item.quantity) for item in ada.items] == [
        (True, 1),
        (False, 2),
        (True, 1),
        (False, 1),
    ]
    assert gear.load_text(CAMPAIGN, ada) == "9.8 kg"


def test_an_item_given_its_own_numbers_keeps_its_place():
    ada = with_thing(CAMPAIGN, person(), "work-jacket", "j")
    ada = with_one_off(CAMPAIGN, ada, Armour(id="j", name="Lined jacket", armour=6), "j")
    assert str(stats.armour(CAMPAIGN, ada)) == "Lined jacket 6"


def test_a_speciality_is_listed_once_however_it_is_typed():
    ada = skills.with_speciality(CAMPAIGN, person(), "language", "Łacina")
    with pytest.raises(Refusal, match=r"already has Language \(Łacina\)"):
        skills.with_speciality(CAMPAIGN, ada, "language", " lacina")


@given(
    st.sampled_from(["Agility", ("dodge", "")]),
    st.lists(st.integers(1, 150), min_size=1, max_size=3),
    st.sampled_from(
        [person(), person(years_since=200), person(role="foe", scores={}), person(role="copy", scores={})]
    ),
)
def test_a_gm_edit_gives_the_number_asked_for(ability, values, character):
    for value in values:
        character = edits.set_rating(CAMPAIGN, character, ability, value, "a wish", STAMP).fighters[0].sheet
        assert ratings.rating(CAMPAIGN, character, ability).value == value


def test_a_party_members_edit_needs_a_reason_and_is_written_down():
    with pytest.raises(Refusal, match="Give a reason"):
        edits.set_rating(CAMPAIGN, person(), "Strength", 55, " ", STAMP)
    outcome = edits.set_numbers(person(), replace(edits.numbers_of(person()), speed=9), "a limp", STAMP)
    assert outcome.fighters[0].sheet.history[-1].text == "Top speed not set → 9: a limp"
    assert outcome.lines[0].text == "The GM changes Ada: Top speed not set → 9."
