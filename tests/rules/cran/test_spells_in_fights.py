from fractions import Fraction

import pytest

from cran_desktop.rules.analysis.odds import odds_of
from cran_desktop.rules.analysis.sample import sample_fight
from cran_desktop.rules.analysis.simulator import SimulationSetup, Simulator
from cran_desktop.rules.combat import play
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.cran.entries import Ability, College, Spell
from cran_desktop.rules.model.effects import Modifier
from tests.rules.fighting import edited, fight, hurt, intention, rating, turn, wait, with_entries

CAST = {"manoeuvre": "cast-spell", "spell": "spell"}


def with_spell(**spell):
    """Ansa casts it on 11 or less at Bram, who has DR 2."""
    entries = College(id="fire", name="Fire"), Spell(id="spell", name="Spark", college="fire", **spell)
    return edited(with_entries(fight("cran", {}, {"dr": 2}), *entries), "Ansa", skills={"fire": 2})


def test_a_spell_is_a_task_of_its_college():
    assert [turn(with_spell(), roll, **CAST)[1].result.verdict for roll in (11, 12)] == ["success", "failure"]


def test_a_spell_above_the_casters_level_is_refused():
    with pytest.raises(Refusal, match="needs Fire 3, has 2"):
        turn(with_spell(minimum=3), **CAST)


@pytest.mark.parametrize(("ignores_dr", "damage"), [(False, 2), (True, 4)])
def test_its_damage_meets_dr_unless_it_says_otherwise(ignores_dr, damage):
    scene, _ = turn(with_spell(damage="1d6+1", ignores_dr=ignores_dr), 10, 3, **CAST)
    assert scene.vitals("Bram").damage == damage


@pytest.mark.parametrize(("damage_type", "damage"), [("Fire", 0), ("frost", 4)])
def test_immunity_is_to_one_type_of_damage(damage_type, damage):
    immune = Ability(id="cool", name="Fireproof", effects=(Modifier(stat="immunity", damage_type="fire"),))
    scene = edited(
        with_entries(with_spell(damage="1d6", damage_type=damage_type), immune), "Bram", abilities=("cool",)
    )
    assert turn(scene, 10, 6, **CAST)[1].result.damage == damage


def test_resistance_is_against_the_attribute_less_the_casters_margin():
    scene = with_spell(resistance="WIL")
    assert [turn(scene, 8, roll, **CAST)[1].result.verdict for roll in (7, 8)] == ["resisted", "success"]


def test_the_odds_of_a_resisted_spell_count_every_margin():
    scene = with_spell(resistance="WIL")
    rolls = [a + b + c for a in range(1, 7) for b in range(1, 7) for c in range(1, 7)]
    ways = sum(cast <= 11 and resist > 10 - (11 - cast) for cast in rolls for resist in rolls)
    odds = odds_of(lambda: play.action_of(scene, intention(scene, **CAST)))
    assert odds.results["success"] == Fraction(ways, 216**2)


def test_healing_works_in_every_location_at_once():
    scene = hurt(hurt(with_spell(healing="1d6"), "Bram", 5, "left arm"), "Bram", 3, "right leg")
    wounds = turn(scene, 10, 2, **CAST)[0].sheets["Bram"].wounds
    assert (wounds.general, [(one.location, one.damage) for one in wounds.injuries]) == (2, [("left arm", 1)])


@pytest.mark.parametrize(("willpower", "answers", "result"), [(10, [10], "success"), (11, [], "none")])
def test_a_caster_who_is_hurt_rolls_willpower_or_starts_again(willpower, answers, result):
    scene, begun = turn(with_spell(casting_time=2), **CAST)
    assert begun.result.verdict == "none"
    scene = wait(hurt(scene, "Ansa", 1, "body", willpower))
    assert turn(scene, *answers, **CAST)[1].result.verdict == result


def test_a_lasting_spell_holds_for_that_many_of_the_targets_turns():
    scene, _ = turn(with_spell(duration=2, effects=(Modifier(stat="AT", amount=-3),)), 10, **CAST)
    assert [rating(wait(scene, turns)) for turns in (0, 2, 4)] == [1, 1, 4]


@pytest.mark.parametrize(("tactics", "casts"), [("plain", False), ("smart", True)])
def test_only_smart_tactics_use_a_deadly_spell(tactics, casts):
    ended = sample_fight(
        Simulator(SimulationSetup(with_spell(damage="4d6", casting_time=2), tactics)), 0
    ).ending
    assert ("Ansa begins to cast Spark." in [one.line.text for one in ended.log]) is casts
