"""Manoeuvres and situations as lists, magazines, bursts and first aid."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction

import pytest

from cran_desktop.exchange.files.starters import with_built_in
from cran_desktop.rules.analysis import tactics
from cran_desktop.rules.analysis.odds import endings, odds_of
from cran_desktop.rules.combat import planning, play, rulings, suggestions
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.d100.character.sheet import Item
from cran_desktop.rules.d100.entries import Gear, Skill, Weapon
from cran_desktop.rules.d100.manoeuvres import Manoeuvre, Situation
from cran_desktop.rules.interface.turn import Command
from tests.rules.fighting import (
    RIFLE,
    edited,
    fight,
    hurt,
    intention,
    prompt_after,
    rating,
    turn,
    wait,
    with_entries,
)

CARBINE = Weapon(id="carbine", name="Carbine", damage="1d10+1d4", max_range=100, magazine=8, burst=3)
BURST = {"manoeuvre": "burst", "distance": 1}


def armed(weapon=CARBINE, fired=0, *spares, victim=None, attack=100, **options):
    scene = fight("d100", {"attack": attack}, victim or {}, **options)
    return edited(scene, "Ansa", items=(Item(id="gun", own=weapon, ready=True, fired=fired), *spares))


def fired(scene):
    return scene.sheets["Ansa"].items[0].fired


def under(scene, who, situation):
    return rulings.toggle_situation(scene, who, situation, situation)


def test_a_manoeuvre_of_the_gms_own_counts_until_the_next_turn():
    wild = Manoeuvre(id="wild", name="Wild swing", action="melee attack", to_hit=20, defence=-15)
    scene = with_entries(fight("d100"), wild)
    assert rating(scene, manoeuvre="wild") == 75
    scene, _ = turn(scene, 100, manoeuvre="wild")
    assert rating(scene) == 70
    assert rating(wait(scene, 2)) == 55


def test_a_fight_goes_on_with_every_manoeuvre_retired():
    scene = fight("d100")
    scene = with_entries(scene, *(replace(one, retired=True) for one in scene.campaign.offered(Manoeuvre)))
    assert planning.plan(scene, suggestions.usual_command(scene)).rating.value == 55


def test_a_situation_has_numbers_by_its_bearer_and_against_them():
    scene = under(fight("d100", {}, {"weapon": RIFLE}), "Ansa", "prone")
    assert (rating(scene), rating(wait(scene), distance=1)) == (35, 50)
    assert rating(under(fight("d100"), "Bram", "prone")) == 75
    assert turn(scene, manoeuvre="ready")[0].combatant("Ansa").stance.situations == ()


def test_only_the_best_cover_counts_and_other_situations_add():
    fog = Situation(id="fog", name="Fog", shots_by=-5)
    scene = with_entries(under(fight("d100", {"weapon": RIFLE}, {}), "Bram", "heavy_cover"), fog)
    offered = planning.plan(scene, Command(target="Bram")).situations
    assert [one.key for one in offered] == ["light_cover", "heavy_cover", "fog"]
    assert rating(scene, distance=1, situations=("light_cover", "fog")) == 25


def test_a_house_rule_for_cover_from_before_the_list_still_holds():
    scene = fight("d100", {"weapon": RIFLE}, {})
    old = replace(scene.campaign.with_house_rule("light_cover", -25), entries={})
    scene = replace(scene, campaign=with_built_in(scene.system, old))
    assert rating(scene, distance=1, situations=("light_cover",)) == 35


@pytest.mark.parametrize(("roll", "hits"), [(61, 1), (60, 2), (10, 3)])
def test_a_burst_hits_once_for_each_degree(roll, hits):
    scene = armed(victim={"armour": 2})
    assert rating(scene, **BURST) == 110
    assert str(prompt_after(scene, roll, **BURST).dice) == "1d10+1d4"
    scene, outcome = turn(scene, roll, *[7] * hits, **BURST)
    assert (outcome.result.damage, fired(scene)) == (5 * hits, 3)
    assert f"with {hits} of 3 rounds from the carbine" in outcome.lines[0].text


def test_a_burst_fires_what_is_left_and_never_hits_more_often():
    scene, outcome = turn(armed(fired=6), 10, 7, 7, **BURST)
    assert (outcome.result.damage, fired(scene)) == (14, 8)


def test_a_miss_spends_rounds_too():
    assert fired(turn(armed(attack=10), 99, **BURST)[0]) == 3
    assert fired(turn(armed(attack=10), 99, distance=1)[0]) == 1


def test_only_someone_with_a_weapon_for_it_is_offered_a_burst():
    def offered(scene):
        return [one.key for one in planning.plan(scene, Command()).manoeuvres]

    assert "burst" in offered(armed())
    assert "burst" not in offered(armed(replace(CARBINE, burst=0)))


@pytest.mark.parametrize("armour", ["absorbs", "wears"])
def test_the_odds_of_a_burst_are_those_of_following_every_roll(armour):
    victim = {"armour": 3, "characteristics": {"Endurance": 8}}
    scene = armed(replace(CARBINE, damage="1d6+1"), victim=victim, armour=armour)
    start = play.start_of(scene, intention(scene, **BURST))
    marks = Counter()
    damage = Fraction()
    for outcome, chance in endings(start):
        marks.update(dict.fromkeys(outcome.result.marks, chance))
        damage += chance * outcome.result.damage
    odds = odds_of(start)
    assert (odds.marks, odds.expected_damage, odds.results) == (marks, damage, {"hit": 1})


def test_the_last_round_and_then_a_reload_are_what_is_offered():
    scene = wait(turn(armed(fired=4), 100, 2, **BURST)[0])
    last = planning.plan(scene, suggestions.usual_command(scene))
    assert (last.command.manoeuvre, last.refusal) == ("attack", "")
    scene = wait(turn(scene, 100, 2, distance=1)[0])
    with pytest.raises(Refusal, match="The carbine is empty"):
        turn(scene, distance=1)
    scene, outcome = turn(scene, **vars(suggestions.usual_command(scene)))
    assert (fired(scene), outcome.lines[0].text) == (0, "Ansa reloads the carbine: 8 rounds.")


def test_each_reload_uses_one_of_the_ammunition():
    scene = armed(replace(CARBINE, ammunition="clip"), 8, Item(id="spare", entry="clip"))
    scene = with_entries(scene, Gear(id="clip", name="Clip"))
    scene = wait(turn(scene, manoeuvre="ready")[0])
    assert (fired(scene), scene.sheets["Ansa"].items[1].quantity) == (0, 0)
    scene = wait(turn(scene, 100, 2, distance=1)[0])
    assert fired(turn(scene, manoeuvre="ready")[0]) == 1


def aid(scene, *answers, target="Bram"):
    scene, outcome = turn(scene, *answers, manoeuvre="give-first-aid", target=target, modifier=100)
    return wait(scene) if scene.fight.acting == "Bram" else scene, outcome


def test_first_aid_heals_a_d10_for_each_degree():
    scene = with_entries(hurt(fight("d100"), "Bram", 55), Skill(id="first-aid", name="First aid"))
    assert str(prompt_after(scene, 60, manoeuvre="give-first-aid", modifier=100).dice) == "2d10"
    scene, outcome = aid(scene, 60, 12)
    assert outcome.lines[0].text == "Ansa gives Bram first aid, which heals 12. Bram wakes."
    assert scene.sheets["Bram"].damage == 43


def test_first_aid_heals_only_what_is_new_since_the_last():
    scene, _ = aid(hurt(fight("d100"), "Bram", 20), 100, 5)
    with pytest.raises(Refusal, match="no damage since their last first aid"):
        aid(scene)
    scene, _ = aid(hurt(scene, "Bram", 3), 100, 9)
    assert scene.sheets["Bram"].damage == 15

    scene = hurt(rulings.heal(scene, "Bram", 15, ""), "Bram", 4)
    assert aid(scene, 100, 9)[0].sheets["Bram"].damage == 0


def test_first_aid_that_fails_can_be_tried_again_and_on_oneself():
    scene = hurt(fight("d100"), "Ansa", 9)
    scene, outcome = turn(scene, 11, manoeuvre="give-first-aid", target="Ansa")
    assert outcome.result.verdict == "failure"
    assert aid(wait(scene), 100, 4, target="Ansa")[0].sheets["Ansa"].damage == 5


def test_a_simulated_shooter_reloads():
    scene = armed(fired=8)
    command = tactics.command_for(scene, "plain")
    assert fired(turn(scene, **vars(command))[0]) == 0
