"""Bodies: their locations, what they can hold, and changing one."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cran_desktop.exchange.cran.location_phrase import LOCATION_PHRASE
from cran_desktop.exchange.files.documents import as_data, validated
from cran_desktop.rules.combat import planning
from cran_desktop.rules.core.engine import result_of
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.cran import overview
from cran_desktop.rules.cran.bodies import BODIES
from cran_desktop.rules.cran.body import HUMAN, MAX_LOCATIONS, Body, BodyLocation, Injury, Wounds
from cran_desktop.rules.cran.character import arms, reshaping, stats
from cran_desktop.rules.cran.character.edits import Edit
from cran_desktop.rules.cran.character.quick import QuickFoe, from_quick
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.cran.combat import healing, wounds
from cran_desktop.rules.cran.system import CRAN_SYSTEM
from cran_desktop.rules.gear import loot
from cran_desktop.rules.interface.turn import Command, Fighter, Harm
from tests.rules.cran.creatures import BITE, CLAW, creature
from tests.rules.cran.sheets import CAMPAIGN
from tests.rules.fighting import edited, fight, hurt, prompt_after, turn, with_entries

TRUNK = BodyLocation(name="body", part="body")


def limb(name, parent=""):
    return BodyLocation(name=name, part="arm", parent=parent)


def without(*locations):
    return Wounds(injuries=tuple(Injury(location=one, permanent=True) for one in locations))


@pytest.mark.parametrize(
    ("body", "location", "hp", "aim"),
    [
        ("four legs", "left hind leg", 8, -3),
        ("four legs", "tail", 4, -5),
        ("winged", "right wing", 8, -3),
        ("bird", "left leg", 8, -3),
        ("eight legs", "right leg 4", 4, -5),
        ("serpent", "head", 20, -3),
        ("serpent", "left eye", 2, -7),
    ],
)
def test_a_location_has_its_share_of_20_hp_and_its_aim_modifier(body, location, hp, aim):
    place = BODIES[body].location(location)
    assert (stats.location_hp(CAMPAIGN, 20, place), stats.aim_modifier(CAMPAIGN, place)) == (hp, aim)


@pytest.mark.parametrize(
    ("body", "legs"),
    [
        ("bird", ["left leg"]),
        ("four-legs", ["left foreleg", "right hind leg"]),
        ("eight-legs", ["left leg 1", "left leg 2", "right leg 4"]),
    ],
    ids=["one of two", "two of four", "three of eight"],
)
def test_more_than_a_quarter_of_the_legs_out_is_lame(body, legs):
    assert not stats.is_lame(CAMPAIGN, creature("It", body, wounds=without(*legs[1:])))
    assert stats.move(CAMPAIGN, creature("It", body, wounds=without(*legs))).value == 1


@pytest.mark.parametrize(
    ("locations", "reason"),
    [
        ((TRUNK, limb("c", "a"), limb("a", "b"), limb("b", "a")), "in a circle: a → b → a"),
        ((TRUNK, limb("a", "a")), "in a circle: a → a"),
        ((TRUNK, limb("a", "neck")), "“a” is part of “neck”, and there is no such location"),
        ((TRUNK, limb("Tail"), limb("tail")), "Two locations are called “tail”"),
        ((limb("a"),), "need a location called “body”"),
        ((TRUNK, *(limb(str(one)) for one in range(MAX_LOCATIONS))), "at most 60 locations"),
    ],
    ids=["circle", "own parent", "no parent", "twins", "no body", "too many"],
)
def test_a_body_that_cannot_work_is_refused_with_the_reason(locations, reason):
    with pytest.raises(Refusal, match=reason):
        Body(id="odd", name="Odd", locations=locations)


def test_with_no_hands_there_is_no_fist_shield_block_or_parry():
    scene = fight("cran", {}, {"body": "four legs", "shield": {"pr": 3}})
    wolf = scene.sheets["Bram"]
    assert [way.name for way in arms.wielded(CAMPAIGN, wolf)] == ["Sword"]
    assert arms.shield_of(CAMPAIGN, wolf) is None
    assert [one.key for one in prompt_after(scene).options if not one.hidden] == ["dodge", "none"]
    assert [pile.item.own.name for pile in loot.piles(CAMPAIGN, [wolf], ())] == ["Shield"]


def test_a_creature_is_not_offered_manoeuvres_that_it_cannot_use():
    def hidden(scene):
        return {one.key for one in planning.plan(scene, Command()).manoeuvres if one.hidden}

    assert hidden(fight("cran", {"body": "serpent"}, {})) >= {"aim", "cast-spell", "ready"}
    assert "attack" not in hidden(fight("cran", {"body": "serpent"}, {}))
    assert not hidden(fight("cran"))


def test_whatever_is_used_for_holding_is_a_hand():
    trunk = BodyLocation(name="trunk", part="arm", use="holding")
    campaign = CAMPAIGN.with_entries([Body(id="mammoth", name="Mammoth", locations=(TRUNK, trunk))])
    armed = replace(fight("cran").sheets["Ansa"], body="mammoth")
    assert [way.name for way in arms.wielded(campaign, armed)] == ["Sword", "Fist"]
    assert arms.wielded(campaign, replace(armed, wounds=without("trunk"))) == []


def test_a_natural_weapon_is_lost_with_its_location():
    maimed = creature("Bear", "four-legs", BITE, CLAW, wounds=without("right foreleg"))
    assert [way.name for way in arms.wielded(CAMPAIGN, maimed)] == ["Bite"]
    assert ("Claw", "lost with the Right foreleg") in overview.facts(CAMPAIGN, Fighter(maimed))


def test_a_quick_foe_with_no_hands_fights_with_a_natural_weapon():
    wolf = from_quick(QuickFoe(body="four-legs", size=1.2), "wolf")
    assert [way.weapon.natural for way in arms.wielded(CAMPAIGN, wolf)] == [True]
    assert (arms.parrying(CAMPAIGN, wolf), wolf.size, CRAN_SYSTEM.problems(CAMPAIGN, wolf)) == (None, 1.2, [])


def test_a_soft_belly_takes_from_the_natural_dr_and_not_from_armour():
    belly = BodyLocation(name="belly", part="body", dr=-9, aim=-4)
    scene = with_entries(fight("cran"), Body(id="wyrm", name="Wyrm", locations=(TRUNK, belly)))
    scene = edited(scene, "Bram", body="wyrm", dr=5)
    damage = [turn(scene, "none", 2, location=one)[1].result.damage for one in ("body", "belly")]
    assert damage == [0, 4]


def test_a_swarm_takes_1_from_a_blow_and_all_from_an_area_or_the_gm():
    scene = edited(fight("cran"), "Bram", body="swarm")
    after, outcome = turn(scene, "none", 6)
    assert outcome.result.damage == 1
    assert "at most 1 with no area" in map(str, outcome.lines[0].arithmetic)
    assert hurt(after, "Bram", 3).sheets["Bram"].wounds.general == 4
    bomb = {"name": "Bomb", "damage": "1d6", "max_range": 20, "area": {"shape": "circle", "size": 2}}
    scene = edited(fight("cran", {"weapon": bomb}, {}), "Bram", body="swarm")
    assert turn(scene, 18, 2, distance=5)[1].result.damage == 4


def test_changing_a_wounded_body_says_what_it_does_and_loses_nothing():
    human = hurt(fight("cran"), "Ansa", 3, "left arm").sheets["Ansa"]
    wolf = reshaping.with_body(CAMPAIGN, human, "four-legs")
    assert list(map(str, Edit(CAMPAIGN, human, wolf).changes)) == [
        "Body Human → Four legs",
        "the wound to the left arm is kept but does not count",
        "the sword is put away",
    ]
    assert "The wound to the left arm (3) is kept" in CRAN_SYSTEM.problems(CAMPAIGN, wolf)[0].text
    assert reshaping.with_body(CAMPAIGN, wolf, "human").wounds == human.wounds


def test_a_wound_to_a_location_that_the_gm_gave_all_humans_can_be_stored():
    tailed = replace(HUMAN, locations=(*HUMAN.locations, BodyLocation(name="tail", part="tail")))
    sheet = hurt(with_entries(fight("cran"), tailed), "Ansa", 1, "tail").sheets["Ansa"]
    assert validated(Character, as_data(sheet)).wounds.at("tail").damage == 1


@settings(max_examples=40)
@given(st.data())
def test_any_wounds_in_any_body_can_be_shown_and_healed_in_any_other(data):
    first, second = (data.draw(st.sampled_from(list(BODIES.values()))) for _ in range(2))
    sheet = creature("It", first.id, BITE, CLAW)
    for place in data.draw(st.lists(st.sampled_from(first.locations), max_size=3)):
        blow = Harm(amount=data.draw(st.integers(1, 9)), location=place.name)
        sheet = result_of(wounds.harm(CAMPAIGN, Fighter(sheet), blow), lambda _: 3).fighters[0].sheet
    changed = reshaping.with_body(CAMPAIGN, sheet, second.id)
    assert changed.wounds == sheet.wounds
    totals = overview.damage_totals(CAMPAIGN, changed)[1:]
    aside = [one for one in CRAN_SYSTEM.problems(CAMPAIGN, changed) if "is kept" in one.text]
    assert len(totals) + len(aside) == len(sheet.wounds.injuries)
    assert CRAN_SYSTEM.all_numbers(CAMPAIGN, changed)["HP"] == "20"
    rested = healing.rest(CAMPAIGN, changed, 30).fighters[0].sheet
    assert all(one.permanent for one in rested.wounds.injuries)


def test_a_location_reads_back_from_its_cell():
    odd = BodyLocation(
        name="horn (left, old)", part="hand", parent="head; second", use="holding", share=5, aim=0, dr=-2
    )
    for location in (*HUMAN.locations, odd):
        assert LOCATION_PHRASE.read(LOCATION_PHRASE.write(location, None), None) == location
