"""d100's area weapons."""

from collections import Counter
from dataclasses import replace

import pytest

from cran_desktop.exchange.files.encounter import encounter_from
from cran_desktop.exchange.files.replay import replay
from cran_desktop.rules.analysis.odds import endings, odds_for_each
from cran_desktop.rules.combat import planning, play, rulings
from tests.area_fights import BREATH, GRENADE, area_fight, area_file, victims
from tests.rules.fighting import edited, fight, intention, rating, turn


def landing(scene, *rolls, point):
    return turn(scene, *rolls, point=point)[1].blast.footprint.point


def test_a_grenade_thrown_8_m_that_misses_with_9_and_3_lands_4_m_to_the_right():
    scene = area_fight("d100", GRENADE, (0, 30))
    assert landing(scene, 100, 9, 3, point=(0, 8)) == pytest.approx((4, 8))
    assert landing(scene, 100, 2, 12, point=(0, 8)) == pytest.approx((0, 6))


def test_it_lands_at_the_wall_that_stops_it():
    scene = area_fight("d100", GRENADE, (0, 30), walls=[((3, 0), (3, 20), "wall"), ((1, 0), (1, 20), "low")])
    assert landing(scene, 100, 9, 3, point=(0, 8)) == pytest.approx((3, 8), abs=0.01)


def test_a_miss_catches_those_where_it_lands_and_not_those_where_it_was_aimed():
    found = victims("d100", GRENADE, (0, 8), (4, 8), point=(0, 8), rolls=[100, 9, 3, 20, 100])
    assert found == {"Foe 2": {"outcome": "hit", "damage": 20, "degrees": 0}}


def test_degrees_add_no_damage_and_a_dodge_halves_it_before_armour():
    foes = [{"at": [8, 0], "armour": 4}, {"at": [8, 1], "armour": 4}]
    assert victims("d100", GRENADE, *foes, point=(8, 0), rolls=[1, 21, 50, 51], attack=90) == {
        "Foe 1": {"outcome": "hit", "damage": 6, "degrees": 2},
        "Foe 2": {"outcome": "hit", "damage": 17, "degrees": 2},
    }


def test_the_unconscious_and_the_helpless_do_not_dodge():
    scene = rulings.set_state(area_fight("d100", GRENADE, (8, 0), (8, 1), (30, 0)), "Foe 1", "unconscious")
    scene = rulings.toggle_situation(scene, "Foe 2", "helpless", "Helpless")
    assert [one.damage for one in turn(scene, 1, 9, point=(8, 0))[1].results] == [9, 9]


def test_range_counts_to_a_circles_point_and_size_and_cover_do_not():
    scene = area_fight("d100", GRENADE, {"at": [9, 0], "size": 0.2}, walls=[((8, -2), (8, 2), "parapet")])
    assert rating(scene, point=(10, 0)) == 50 - 20
    assert rating(area_fight("d100", BREATH, (8, 0)), point=(400, 0)) == 50


def test_what_does_no_damage_is_not_dodged():
    scene = area_fight("d100", {**GRENADE, "damage": "0"}, (8, 0))
    assert turn(scene, 1, 0, point=(8, 0))[1].lines[-1].text == "Foe 1 is caught in it."


def test_those_who_have_fled_are_not_caught():
    scene = area_fight("d100", GRENADE, (8, 0), (8, 1)).with_combatant("Foe 1", out="fled")
    assert planning.victims_of(scene, intention(scene, point=(8, 0)).command) == ["Foe 2"]


def test_a_missed_cone_harms_nobody():
    assert victims("d100", BREATH, (8, 0), point=(8, 0), rolls=[51]) == {"Foe 1": {"outcome": "miss"}}


def test_a_grenade_is_used_up_and_the_log_tells_where_it_landed():
    scene = area_fight("d100", GRENADE, (4, 8))
    [item] = scene.sheets["Ansa"].items
    scene = edited(scene, "Ansa", items=(replace(item, quantity=2, own=replace(item.own, used_up=True)),))
    scene, outcome = turn(scene, 100, 9, 3, 11, 1, point=(0, 8))
    assert [line.text for line in outcome.lines] == [
        "Ansa throws the grenade. It lands 4 m off, at 3 o'clock.",
        "Foe 1 dives aside but takes 5 damage.",
    ]
    assert scene.sheets["Ansa"].items[0].quantity == 1


def test_with_no_positions_a_miss_still_catches_the_ticked_if_it_lands_within_its_radius():
    scene = fight("d100", {"weapon": GRENADE}, {})
    assert turn(scene, 100, 2, 10, 100, distance=20)[1].result.damage == 10
    assert turn(scene, 100, 3, distance=20)[1].results == ()


def test_each_victims_odds_are_those_of_the_whole_action_with_its_scatter():
    scene = area_fight("d100", {**GRENADE, "damage": "1d2"}, (6, 0), {"at": [7, 1], "defence": 20})
    pending = intention(scene, point=(6, 0))
    hit = Counter()
    damage = Counter()
    for outcome, chance in endings(play.start_of(scene, pending)):
        for result in outcome.results:
            hit[result.who] += chance
            damage[result.who] += chance * result.damage
    each = odds_for_each(scene.system, planning.context_of(scene, "Ansa", pending.command))
    assert {who: odds.results for who, odds in each.items()} == {
        who: {"hit": chance, "miss": 1 - chance} for who, chance in hit.items()
    }
    assert {who: odds.expected_damage for who, odds in each.items()} == damage


def test_a_replay_gives_the_odds_of_someone_whom_only_the_scatter_catches():
    file = area_file("d100", GRENADE, (6, 8), turns=[{"point": [0, 8], "rolls": [100, 9, 3, 10, 100]}])
    [thrown] = replay(encounter_from(file), with_odds=True).as_data()["turns"]
    # 60% miss, 7 in 10 of those land the full 4 m off, and only 3 o'clock is near enough.
    assert thrown["victims"]["Foe 1"]["odds"] == {"miss": "193/200", "hit": "7/200"}
