from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cran_desktop.rules.combat import play, turn_order
from cran_desktop.rules.combat.fight import Pending
from cran_desktop.rules.cran.body import HUMAN, HUMAN_LOCATIONS
from cran_desktop.rules.cran.character import stats
from cran_desktop.rules.interface.turn import Harm
from tests.rules.fighting import fight, hurt


def totals(scene):
    sheet = scene.sheets["Bram"]
    found = {
        one.location: (one.damage, stats.status(scene.campaign, sheet, one.location))
        for one in sheet.wounds.injuries
    }
    return sheet.wounds.general, found


@pytest.mark.parametrize(("rounding", "hp", "expected"), [
    ("down", 7, [2, 1, 1]), ("down", 11, [4, 2, 1]), ("down", 13, [5, 2, 1]), ("down", 20, [8, 4, 2]),
    ("nearest", 15, [6, 3, 2]), ("nearest", 12, [5, 2, 1]), ("up", 11, [5, 3, 2]), ("up", 10, [4, 2, 1]),
])  # fmt: skip
def test_a_limb_hand_and_eye_have_their_shares_of_hp(rounding, hp, expected):
    campaign = fight("cran", limb_rounding=rounding).campaign
    assert [
        stats.location_hp(campaign, hp, HUMAN.location(f"left {part}")) for part in ("arm", "hand", "eye")
    ] == expected


@pytest.mark.parametrize(("damage", "state", "stunned"), [
    (4, "active", False), (5, "active", True), (9, "active", True),
    (10, "unconscious", False), (19, "unconscious", False), (20, "dead", False),
])  # fmt: skip
def test_each_threshold_fires_at_exactly_its_value(damage, state, stunned):
    scene = hurt(fight("cran"), "Bram", damage)
    assert (scene.vitals("Bram").state, scene.combatant("Bram").stance.stunned) == (state, stunned)


def test_damage_past_incapacitation_is_not_general_damage():
    assert totals(hurt(fight("cran"), "Bram", 7, "left arm", 10)) == (4, {"left arm": (7, "incapacitated")})


def test_the_hand_is_rolled_for_before_the_arm():
    scene = hurt(fight("cran", {}, {"attributes": {"ST": 4}}), "Bram", 1, "left hand", 11, 10, 10)
    assert totals(scene) == (1, {"left hand": (1, "permanent"), "left arm": (1, "incapacitated")})


def test_a_hand_on_a_ruined_arm_still_takes_its_own_damage():
    scene = hurt(hurt(fight("cran"), "Bram", 8, "left arm", 10), "Bram", 1, "left hand")
    assert totals(scene) == (4, {"left arm": (8, "permanent"), "left hand": (1, "hurt")})


def test_a_blow_that_kills_asks_for_no_rolls():
    scene = hurt(hurt(fight("cran"), "Bram", 16), "Bram", 5, "left leg")
    assert totals(scene) == (20, {"left leg": (5, "incapacitated")})


def test_the_unconscious_still_roll_for_a_limb_but_not_to_stay_awake():
    scene = hurt(hurt(fight("cran"), "Bram", 10), "Bram", 4, "left leg", 11)
    assert totals(scene) == (14, {"left leg": (4, "permanent")})


def test_whoever_fainted_wakes_when_the_fight_ends():
    scene = hurt(fight("cran"), "Bram", 8, "left arm", 11)
    assert scene.vitals("Bram").state == "unconscious"
    assert turn_order.finish(scene).vitals("Bram").state == "active"


@given(
    st.integers(3, 25),
    st.lists(st.tuples(st.sampled_from(HUMAN_LOCATIONS), st.integers(0, 12)), max_size=8),
    st.integers(),
)
def test_no_blow_passes_on_more_than_it_brought_or_undoes_an_injury(strength, blows, seed):
    scene, random = fight("cran", {}, {"attributes": {"ST": strength}}), Random(seed)
    for location, amount in blows:
        general, before = totals(scene)
        scene = play.advance(
            scene, Pending(who="Bram", harm=Harm(amount=amount, location=location)), random, True
        )
        now, after = totals(scene)
        assert 0 <= now - general <= amount
        assert all(after[where] == was for where, was in before.items() if was[1] == "permanent")
        for where, (damage, status) in after.items():
            assert (
                damage < 2 * stats.location_hp(scene.campaign, strength, HUMAN.location(where))
                or status == "permanent"
            )
