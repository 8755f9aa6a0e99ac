import pytest

from cran_desktop.rules.core.errors import Refusal
from tests.rules.fighting import RIFLE, fight, hurt, prompt_after, rating, turn, wait

SHOOTER = {"weapon": RIFLE}


@pytest.mark.parametrize(("metres", "penalty"), [
    (0, 0), (2.99, 0), (3, -10), (9.9, -10), (10, -20), (30, -30), (100, -40), (299, -40), (300, -50), (800, -50),
])  # fmt: skip
def test_each_range_band_starts_at_its_bound(metres, penalty):
    assert rating(fight("d100", SHOOTER, {}), distance=metres) == 60 + penalty


@pytest.mark.parametrize(("size", "bonus"), [(0.1, -20), (0.29, -20), (0.3, -10), (1, 0), (2.9, 0), (3, 10)])
def test_size_uses_the_same_bands(size, bonus):
    assert rating(fight("d100", SHOOTER, {"size": size}), distance=1) == 60 + bonus


def test_a_target_of_12_m_at_25_m_cancels_out():
    assert rating(fight("d100", SHOOTER, {"size": 12}), distance=25) == 60


def test_there_is_no_shot_past_maximum_range():
    with pytest.raises(Refusal, match="reaches 800 m, not 801 m"):
        turn(fight("d100", SHOOTER, {}), distance=801)


def test_some_blows_are_impossible():
    scene = fight("d100", {"attack": 15}, {"defence": 75})
    assert (rating(scene), turn(scene, 1)[1].result.verdict) == (-5, "miss")


@pytest.mark.parametrize(
    ("option", "answers", "result"), [("succeeds", [55, 4], "hit"), ("fails", [55], "miss")]
)
def test_an_equal_roll_follows_the_option(option, answers, result):
    assert turn(fight("d100", equal_roll=option), *answers)[1].result.verdict == result


@pytest.mark.parametrize(("roll", "dice"), [(6, "3d10+1d6"), (5, "4d10+1d6")])
def test_each_further_degree_adds_a_d10(roll, dice):
    assert str(prompt_after(fight("d100"), roll).dice) == dice


@pytest.mark.parametrize(("option", "second"), [("absorbs", 2), ("wears", 7)])
def test_armour_that_wears_loses_what_it_stopped(option, second):
    scene, _ = turn(fight("d100", {}, {"armour": 8}, armour=option), 50, 5)
    assert turn(wait(scene), 50, 10)[1].result.damage == second


@pytest.mark.parametrize(("damage", "state", "target"), [
    (22, "active", 55), (23, "active", 65), (44, "active", 65),
    (45, "unconscious", 105), (89, "unconscious", 105), (90, "dead", 105),
])  # fmt: skip
def test_the_wounded_resist_worse_and_the_helpless_not_at_all(damage, state, target):
    scene = hurt(fight("d100", {}, {"characteristics": {"Endurance": 45}}), "Bram", damage)
    assert (scene.vitals("Bram").state, rating(scene)) == (state, target)


def test_aim_builds_to_30_and_outlasts_a_wound_but_not_the_shot():
    scene = fight("d100", SHOOTER, {})
    for _ in range(4):
        scene = wait(turn(scene, manoeuvre="aim")[0])
    assert rating(hurt(scene, "Ansa", 1), distance=1) == 90
    assert rating(wait(turn(scene, 100, distance=1)[0])) == 60


@pytest.mark.parametrize(("cover", "target"), [("light_cover", 50), ("heavy_cover", 30)])
def test_cover_counts_against_a_shot(cover, target):
    assert rating(fight("d100", SHOOTER, {}), distance=1, situations=(cover,)) == target
