"""CRAN's area weapons and spells."""

from collections import Counter
from dataclasses import replace

import pytest

from cran_desktop.exchange.files.encounter import encounter_from
from cran_desktop.exchange.files.replay import replay
from cran_desktop.rules.analysis.odds import endings, odds_for_each
from cran_desktop.rules.combat import planning, play, rulings, suggestions
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.interface.turn import Command
from cran_desktop.rules.model.area import Area
from tests.area_fights import BREATH, FIRE, FIREBALL, FLASK, area_fight, area_file, victims
from tests.rules.fighting import edited, fight, intention, rating, turn, with_entries

CAST = {"manoeuvre": "cast-spell", "spell": "fireball"}


def with_fireball(scene, **changes):
    """Ansa casts it on 11 or less."""
    return edited(with_entries(scene, FIRE, replace(FIREBALL, **changes)), "Ansa", skills={"fire": 2})


def told(outcome):
    return [line.text for line in outcome.lines]


def test_one_roll_meets_each_victims_own_dodge_and_dr():
    foes = [{"at": [8, 0], "level": 0, "dr": 3}, {"at": [8, 1], "level": 6}, {"at": [8, -1], "level": 9}]
    assert victims("cran", FLASK, *foes, point=(8, 0), rolls=[10, 4]) == {
        "Foe 1": {"outcome": "hit", "damage": 3, "stunned": False},
        "Foe 2": {"outcome": "defended"},
        "Foe 3": {"outcome": "miss"},
    }


def test_a_file_may_spell_out_that_an_area_lands_on_the_body():
    turns = [{"point": [8, 0], "location": "body", "rolls": [18, 4]}]
    played = replay(encounter_from(area_file("cran", FLASK, (8, 0), turns=turns))).as_data()
    assert played["turns"][0]["victims"] == {"Foe 1": {"outcome": "hit", "damage": 6, "stunned": True}}


def test_no_damage_is_rolled_unless_someone_is_hit():
    assert victims("cran", FLASK, (8, 0), point=(8, 0), rolls=[3]) == {"Foe 1": {"outcome": "miss"}}
    assert victims("cran", FLASK, (8, 0), point=(0, 8), rolls=[18]) == {}


def test_it_adds_no_st_and_size_arc_cover_shield_and_crowding_do_not_count():
    foe = {"at": [8, 0], "size": 0.2, "facing": 90, "shield": {"pr": 3}}
    hedge = ((7, -2), (7, 2), "parapet")
    found = victims(
        "cran", FLASK, foe, (0, 1), point=(8, 0), rolls=[9, 2], walls=[hedge], attributes={"ST": 16}
    )
    assert found == {"Foe 1": {"outcome": "hit", "damage": 4, "stunned": False}}


def test_range_counts_to_a_circles_point_and_not_for_a_cone():
    assert rating(area_fight("cran", FLASK, (15, 0)), point=(17, 0)) == 4 - 2
    assert rating(area_fight("cran", BREATH, (8, 0)), point=(400, 0)) == 4


def test_friends_the_thrower_and_the_unconscious_are_caught_and_the_dead_are_not():
    scene = area_fight("cran", FLASK, (1, 1), (2, 0), (9, 9), friends=[(1, -1)])
    scene = rulings.set_state(rulings.set_state(scene, "Foe 1", "unconscious"), "Foe 2", "dead")
    _, outcome = turn(scene, 3, 2, point=(1, 0))
    # 3 + AT 4 beats only the flat DEF −5 of the undefended.
    assert [(one.who, one.verdict) for one in outcome.results] == [
        ("Ansa", "miss"),
        ("Foe 1", "hit"),
        ("Friend 1", "miss"),
    ]


def test_the_attacker_ends_up_facing_the_point():
    scene, _ = turn(area_fight("cran", FLASK, (8, 0)), 10, point=(0, 8))
    assert scene.position("Ansa").facing == 180


def test_a_thrown_flask_is_used_up():
    scene = area_fight("cran", FLASK, (8, 0))
    [item] = scene.sheets["Ansa"].items
    scene = edited(scene, "Ansa", items=(replace(item, own=replace(item.own, thrown=True)),))
    scene, outcome = turn(scene, 3, point=(8, 0))
    assert told(outcome) == ["Ansa throws the flask.", "Foe 1 is untouched."]
    assert scene.sheets["Ansa"].items[0].quantity == 0


def test_a_spell_has_one_casting_and_one_damage_roll_and_each_resists_alone():
    scene = with_fireball(
        area_fight("cran", FLASK, (8, 0), {"at": [9, 0], "dr": 1}, (9, 1)), resistance="WIL"
    )
    _, outcome = turn(scene, 11, 18, 18, 3, 4, point=(8, 0), **CAST)
    assert told(outcome) == [
        "Ansa casts Fireball.",
        "Foe 1 is caught in it and takes 4 damage.",
        "Foe 2 is caught in it and takes 3 damage.",
        "Foe 3 is caught in it, but resists.",
    ]


def test_a_spell_that_catches_nobody_does_not_fall_on_its_caster():
    scene, outcome = turn(
        with_fireball(area_fight("cran", FLASK, (8, 0)), duration=2), 3, point=(0, 9), **CAST
    )
    assert (outcome.results, scene.sheets["Ansa"].conditions) == ((), ())


@pytest.mark.parametrize("command", [{}, CAST], ids=["weapon", "spell"])
def test_each_victims_odds_are_those_of_the_whole_action(command):
    scene = area_fight("cran", FLASK, {"at": [8, 0], "level": 1, "dr": 2}, {"at": [9, 0], "level": 7})
    scene = with_fireball(scene, resistance="WIL")
    pending = intention(scene, point=(8, 0), **command)
    chances = Counter()
    damage = Counter()
    for outcome, chance in endings(play.start_of(scene, pending)):
        for result in outcome.results:
            chances[result.who, result.verdict] += chance
            damage[result.who] += chance * result.damage
    each = odds_for_each(scene.system, planning.context_of(scene, "Ansa", pending.command))
    assert {(who, key): one for who, odds in each.items() for key, one in odds.results.items()} == chances
    assert {who: odds.expected_damage for who, odds in each.items()} == damage


def test_with_no_positions_the_ticked_are_caught_in_turn_order():
    scene = with_fireball(fight("cran", {}, {}, {}, {}))
    planned = planning.plan(scene, Command(target="Dov", more_targets=("Cai", "Bram"), **CAST))
    assert planned.command.targets == ("Bram", "Cai", "Dov")


def test_a_cone_is_offered_with_the_walk_that_it_needs_or_else_a_run():
    near, far = (area_fight("cran", BREATH, (x, 0)) for x in (12, 14))
    walk = planning.plan(near, suggestions.usual_command(near))
    assert (walk.attacks, walk.metres_moved, walk.faults) == (True, pytest.approx(2, abs=0.05), ())
    assert suggestions.usual_command(far).manoeuvre == "run"


def test_a_healing_area_is_offered_on_friends():
    scene = area_fight("cran", FLASK, (8, 0), friends=[(-8, 0), (-9, 0)])
    scene = with_fireball(scene, damage="", healing="1d6", area=Area(size=1))
    assert planning.victims_of(scene, planning.plan(scene, Command(**CAST)).command) == [
        "Friend 1",
        "Friend 2",
    ]


@pytest.mark.parametrize(
    ("weapon", "keys", "reason"),
    [
        (FLASK, {"target": "Foe 1"}, "give the “point” at which the circle is aimed"),
        (FLASK, {"point": [8, 0], "target": "Foe 1"}, "takes no “target”"),
        (FLASK, {"point": [8, 0], "defence": "dodge"}, "takes no “defence”"),
        (FLASK, {"point": [8, 0], "location": "head"}, "lands on the body"),
        (FLASK, {"point": [21, 0]}, "reaches 20 m, not 21 m"),
        (FLASK, {"point": [0, 9]}, "out of sight"),
        (FLASK, {"point": [8, 0], "manoeuvre": "Press"}, "Press is for melee"),
        (FLASK, {"point": [8, 0], "manoeuvre": "Wait"}, "A point is for an attack with an area"),
        (BREATH, {"point": [0, 0]}, "has no direction"),
        ({"damage": "1d6"}, {"point": [8, 0]}, "A point is for an attack with an area"),
        ({**FLASK, "area": {"shape": "circle"}}, {}, "An area needs a size"),
    ],
)
def test_a_file_that_breaks_the_rules_of_areas_is_refused(weapon, keys, reason):
    file = area_file(
        "cran", weapon, (8, 0), walls=[((-2, 5), (2, 5), "wall")], turns=[{"rolls": [10], **keys}]
    )
    with pytest.raises(Refusal, match=reason):
        replay(encounter_from(file))
