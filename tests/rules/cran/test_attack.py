import pytest

from cran_desktop.cli import replay_wording
from cran_desktop.rules.combat import sides
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.explained import Sum
from cran_desktop.rules.core.messages import rendered
from cran_desktop.rules.cran.character.quick import QuickObject, from_quick
from cran_desktop.rules.cran.combat import attack_text, defence
from cran_desktop.rules.cran.combat.attack import chart
from cran_desktop.rules.cran.equipment import Gear, Item, Weapon
from tests.rules.fighting import (
    BOW,
    SWORD,
    edited,
    fight,
    hurt,
    prompt_after,
    rating,
    turn,
    wait,
    with_entries,
)

SHIELD = {"pr": 2, "hp": 8}


def defences(scene, who="Bram", speed=1, situations=()):
    found = defence.available_defences(scene.campaign, scene.fighter(who), situations, 0, speed)
    return {name: value.value for name, value in found.ratings.items()}


@pytest.mark.parametrize(("agility", "at", "df"), [(7, 2, 3), (9, 3, 4), (11, 4, 5), (13, 5, 6)])
def test_agility_is_shared_between_at_and_def(agility, at, df):
    scene = fight("cran", *[{"attributes": {"AG": agility}}] * 2)
    assert (rating(scene), defences(scene)) == (at, {"parry": df, "dodge": df - 2})


@pytest.mark.parametrize(
    ("level", "agility", "block", "dodge"), [(5, 10, 3, 1), (0, 8, -1, -3), (0, 4, -3, -5)]
)
def test_missile_speed_divides_base_def_and_never_raises_it(level, agility, block, dodge):
    scene = fight("cran", {}, {"level": level, "attributes": {"AG": agility}, "shield": SHIELD})
    assert defences(scene, speed=2) == {"block": block, "parry": block, "dodge": dodge}


@pytest.mark.parametrize("option", ["roll", "hit"])
def test_at_2_hits_a_barrel_of_1_m_at_30_m_on_9_or_more(option):
    scene = fight("cran", {"level": 2, "weapon": BOW}, {}, undefended_missiles=option)
    scene = sides.join(scene, from_quick(QuickObject(name="Barrel", size=1), "barrel"), "B")
    roll = prompt_after(scene, "none", target="barrel", distance=30)
    assert [roll.verdict(total).key for total in (7, 8, 9)] == ["miss", "miss", "hit"]


def test_the_chart():
    assert [chart(total, 2, True).key for total in range(8, 14)] == [
        "miss",
        "defended",
        "defended",
        "shield",
        "shield",
        "hit",
    ]


def test_melee_against_no_defence_hits_without_a_roll_and_ignores_the_shield():
    _, outcome = turn(fight("cran", {}, {"shield": SHIELD}), "none", 1)
    assert (outcome.result.verdict, outcome.result.damage) == ("hit", 3)


def test_an_undefended_shot_meets_the_shield_unless_the_option_makes_it_hit():
    people = ({"weapon": BOW, "level": 0}, {"shield": SHIELD})
    assert turn(fight("cran", *people), "none", 6, 1, distance=5)[1].result.verdict == "shield"
    assert (
        turn(fight("cran", *people, undefended_missiles="hit"), "none", 1, distance=5)[1].result.verdict
        == "hit"
    )


@pytest.mark.parametrize(("option", "damage"), [("before_skill", 13), ("after_skill", 11)])
def test_the_weapons_maximum_never_caps_the_manoeuvre(option, damage):
    scene = fight("cran", {"attributes": {"ST": 16}}, {}, maximum_damage=option)
    assert turn(scene, "none", 6, manoeuvre="heavy-blow")[1].result.damage == damage


def test_a_parry_is_spent_even_on_a_miss_and_comes_back_on_ones_turn():
    scene, outcome = turn(fight("cran", {}, {"level": 2}), "parry", 3)
    assert outcome.fighters[1].stance.defences_used == 1
    assert "parry" not in defences(scene.with_fighter(outcome.fighters[1]))
    assert "parry" in defences(scene)


@pytest.mark.parametrize(("manoeuvre", "expected"), [
    ("defend", {"parry": 7, "dodge": 5}), ("run", {"dodge": 1}), ("aim", {"parry": 2, "dodge": 0}),
])  # fmt: skip
def test_a_manoeuvre_counts_until_ones_next_turn(manoeuvre, expected):
    scene, _ = turn(fight("cran"), manoeuvre=manoeuvre)
    assert defences(scene, "Ansa") == expected
    assert defences(wait(scene), "Ansa") == {"parry": 4, "dodge": 2}


@pytest.mark.parametrize(("situation", "expected"), [
    ("flank", {"parry": 3, "dodge": 1}), ("from-behind", {"dodge": -1}), ("unaware", {}),
])  # fmt: skip
def test_situations_limit_the_defence(situation, expected):
    assert defences(fight("cran"), situations=(situation,)) == expected


@pytest.mark.parametrize(("roll", "shattered"), [(5, False), (6, True)])
def test_a_shield_shatters_at_exactly_its_hp(roll, shattered):
    _, outcome = turn(fight("cran", {}, {"shield": SHIELD}), "block", 10, roll)
    assert ("shattered" in outcome.result.marks) is shattered


def test_the_table_is_spared_a_roll_that_could_not_shatter_anything():
    assert prompt_after(fight("cran"), "parry", 10).idle


def test_whoever_loses_their_weapon_has_fists_and_no_parry():
    scene, _ = turn(fight("cran", {}, {"weapon": {**SWORD, "hp": 3}}), "parry", 10, 1)
    assert "parry" not in defences(scene)
    assert str(prompt_after(scene, "none").dice) == "1d3-1"


def test_an_arm_out_of_action_takes_the_shield_with_it():
    scene = hurt(fight("cran", {}, {"shield": SHIELD}), "Bram", 4, "left arm", 3)
    assert "block" not in defences(scene)
    assert [one.key for one in prompt_after(scene, "dodge").verdicts] == ["miss", "defended", "hit"]


@pytest.mark.parametrize(("locations", "melee", "shot", "dodge"), [
    (["left foot"], 2, 2, 0), (["left foot", "right foot"], 2, 2, 0),
    (["left eye"], 3, 1, 2), (["left eye", "right eye"], 0, 0, -2),
])  # fmt: skip
def test_lost_feet_and_eyes_hinder(locations, melee, shot, dodge):
    for weapon, at in ((SWORD, melee), (BOW, shot)):
        scene = fight("cran", {"weapon": weapon, "attributes": {"ST": 9}}, {})
        for location in locations:
            scene = hurt(scene, "Ansa", 1, location, 3)
        scene = scene.with_fighter(scene.fighter("Ansa").with_stance(stunned=False))
        assert (rating(scene, distance=5), defences(scene, "Ansa")["dodge"]) == (at, dodge)


@pytest.mark.parametrize(("metres", "penalty"), [(0, 0), (9, 0), (9.5, -1), (16, -1), (17, -2), (150, -10)])
def test_range_counts_against_a_shot(metres, penalty):
    assert rating(fight("cran", {"weapon": BOW}, {}), distance=metres) == 4 + penalty


def test_aim_builds_to_3_and_goes_with_the_shot_or_a_wound():
    scene = fight("cran", {"weapon": BOW}, {})
    for _ in range(4):
        scene = wait(turn(scene, manoeuvre="aim")[0])
    assert rating(scene, distance=5) == 7
    assert rating(hurt(scene, "Ansa", 1), distance=5) == 4
    assert rating(wait(turn(scene, "parry", 3, distance=5)[0])) == 4


def test_a_crossbow_spends_a_bolt_and_takes_two_turns_to_load():
    crossbow = Weapon(
        id="bow", name="Crossbow", damage="1d6+3", max_range=180, load_turns=2, ammunition="bolt"
    )
    items = (Item(id="bow", own=crossbow, place="right hand"), Item(id="bolts", entry="bolt", quantity=2))
    scene = edited(with_entries(fight("cran"), Gear(id="bolt", name="Bolt")), "Ansa", items=items)
    for _ in range(2):
        scene = wait(turn(scene, "parry", 3, distance=5)[0])
        for _ in range(2):
            with pytest.raises(Refusal, match="not loaded"):
                turn(scene, distance=5)
            scene = wait(turn(scene, manoeuvre="ready", ready="load bow")[0])
    with pytest.raises(Refusal, match="no ammunition: Bolt"):
        turn(scene, distance=5)


def test_a_weapon_readied_in_the_off_hand_is_at_minus_2():
    scene = wait(turn(fight("cran"), manoeuvre="ready", ready="left hand weapon")[0])
    assert (rating(scene), defences(scene, "Ansa")["parry"]) == (2, 2)


def test_an_object_breaks_when_its_damage_adds_up():
    scene = sides.join(fight("cran"), from_quick(QuickObject(hp=8, dr=2), "door"), "B")
    scene, _ = turn(scene, "none", 4, target="door")
    assert scene.vitals("door").state == "active"
    assert turn(scene, "none", 4, target="door")[0].vitals("door").state == "broken"


def test_a_roll_with_nothing_to_add_is_no_sum_except_in_a_replay():
    rolled = attack_text.arithmetic(Sum.of("level", 0), Sum.of("level", 0), 0)(3)
    assert rendered(rolled).startswith("rolled 3, needs 11")
    assert rendered(replay_wording._reworded(rolled)).startswith("3 + AT 0 − DEF 0 = 3")
