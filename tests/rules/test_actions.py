"""What the engine gives every system: several targets, engagements, shared effects, and the start of a turn."""

from dataclasses import replace
from fractions import Fraction
from functools import partial
from random import Random

import pytest

from cran_desktop.exchange.files.documents import as_data, validated
from cran_desktop.rules.analysis.battlefield import anonymous
from cran_desktop.rules.analysis.odds import endings, odds_for_each
from cran_desktop.rules.analysis.sample import sample_fight
from cran_desktop.rules.analysis.simulator import SimulationSetup, Simulator
from cran_desktop.rules.analysis.state_cache import StateCache
from cran_desktop.rules.combat import planning, play, rulings, suggestions, turn_order
from cran_desktop.rules.combat.fight import Fight
from cran_desktop.rules.combat.public import Audience, public_line
from cran_desktop.rules.core.engine import result_of
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.cran.body import Body, BodyLocation
from cran_desktop.rules.cran.character import stats
from cran_desktop.rules.cran.entries import College, Spell
from cran_desktop.rules.ground.engagement import Engagement
from cran_desktop.rules.interface.action import Context, Target
from cran_desktop.rules.interface.apply_effects import apply_effects
from cran_desktop.rules.interface.turn import Command, Stance
from cran_desktop.rules.model.conditions import with_condition
from cran_desktop.rules.model.effects import (
    Condition,
    DamageEffect,
    EndConditionEffect,
    HealingEffect,
)
from cran_desktop.rules.systems import SYSTEMS
from tests.rules.fighting import (
    BOW,
    RIFLE,
    carried_out,
    edited,
    fight,
    hurt,
    intention,
    rating,
    turn,
    wait,
    with_entries,
)

each_system = pytest.mark.parametrize("system", SYSTEMS)
ON_FIRE = Condition(name="On fire", turns=2, each_turn=(DamageEffect(dice="1d4", ignores_armour=True),))
BLAST = {"manoeuvre": "cast-spell", "spell": "blast", "target": "Bram", "more_targets": ("Cai", "Dov")}


def with_blast(**spell):
    """Ansa can cast it. Cai is on her side, and Dov has DR 2."""
    blast = Spell(**{"id": "blast", "name": "Blast 2", "college": "fire", "damage": "1d4", **spell})
    scene = with_entries(fight("cran", {}, {}, {}, {"dr": 2}), College(id="fire", name="Fire"), blast)
    return edited(scene, "Ansa", skills={"fire": 3})


def burning(scene, who="Bram"):
    return scene.with_sheet(with_condition(scene.sheets[who], ON_FIRE))


def test_a_spell_on_three_has_one_casting_roll_one_damage_roll_and_a_result_for_each():
    scene, outcome = turn(with_blast(resistance="WIL"), 10, 18, 3, 18, 4, **BLAST)
    assert [(one.who, one.verdict, one.damage) for one in outcome.results] == [
        ("Bram", "success", 4),
        ("Cai", "resisted", 0),
        ("Dov", "success", 2),
    ]
    assert [scene.vitals(who).damage for who in ("Bram", "Cai", "Dov")] == [4, 0, 2]


def test_the_odds_for_each_target_are_those_of_the_whole_action():
    scene = with_blast(resistance="WIL")
    context = planning.context_of(scene, "Ansa", Command(**BLAST))
    together = dict.fromkeys(("Bram", "Cai", "Dov"), Fraction(0))
    for outcome, chance in endings(partial(scene.system.act, context)):
        for result in outcome.results:
            together[result.who] += chance * result.damage
    assert {
        who: odds.expected_damage for who, odds in odds_for_each(scene.system, context).items()
    } == together


@pytest.mark.parametrize(("secret", "name"), [(False, "Blast 2"), (True, "a spell")])
def test_players_read_their_own_damage_and_no_foes_and_no_secret_name(secret, name):
    scene, outcome = turn(with_blast(secret=secret), 10, 4, **BLAST)
    audience = Audience(scene.campaign, {"Ansa", "Cai"})
    assert [public_line(line.rendered(), audience).text for line in outcome.lines] == [
        f"Ansa casts {name} on Bram, who is hurt.",
        f"Ansa casts {name} on Cai, who takes 4 damage.",
        f"Ansa casts {name} on Dov, who is hurt.",
    ]


def test_a_condition_is_as_secret_as_the_spell_that_caused_it():
    scene, _ = turn(with_blast(secret=True, damage="", duration=1), 10, **BLAST)
    ended = wait(replace(scene, log=())).log[-1].line
    assert ended.text == "Blast 2 ends for Bram."
    assert (
        public_line(ended.rendered(), Audience(scene.campaign, {"Ansa"})).text == "A condition ends for Bram."
    )


@each_system
def test_a_weapon_attacks_one_target_at_a_time(system):
    with pytest.raises(Refusal, match="one target at a time"):
        turn(fight(system, {}, {}, {}), more_targets=("Cai",))


@each_system
def test_every_kind_of_effect_works_in_every_system(system):
    scene = burning(hurt(fight(system), "Bram", 3))
    effects = [
        HealingEffect(heals="1d4"),
        EndConditionEffect(ends="on FIRE"),
        Condition(name="Soaked", minutes=120),
        DamageEffect(dice="1d4"),
    ]
    rolls = [1, 2]
    action = apply_effects(
        scene.system.effects, scene.campaign, scene.sheets["Ansa"], effects, [scene.fighter("Bram")]
    )
    [report] = result_of(action, lambda _: rolls.pop())
    assert scene.with_fighter(report.subject).vitals("Bram").damage == 3 - 2 + 1
    assert report.subject.sheet.conditions == (Condition(name="Soaked", minutes=120),)
    assert (
        " ".join(map(str, report.sentences))
        == "Bram is healed by 2. Bram is no longer on fire. It lasts 2 hours. Bram takes 1 damage."
    )


@each_system
def test_a_condition_in_another_letter_case_is_renewed(system):
    sheet = with_condition(burning(fight(system)).sheets["Bram"], Condition(name="on fire", turns=5))
    assert [(one.name, one.turns) for one in sheet.conditions] == [("on fire", 5)]


@each_system
def test_lasting_harm_is_rolled_as_each_turn_begins_also_one_lost_to_a_stun(system):
    scene = wait(rulings.toggle_stun(burning(fight(system)), "Bram"))
    stored = validated(Fight, as_data(scene.fight))
    assert (stored.acting, stored.pending.opening) == ("Bram", True)

    scene, _ = carried_out(replace(scene, fight=stored, log=()), stored.pending, [3])
    assert [one.line.text for one in scene.log] == [
        "Bram is on fire and takes 3 damage.",
        "Bram is stunned and loses the turn.",
    ]
    scene = wait(scene)
    scene, _ = carried_out(scene, scene.fight.pending, [1])
    assert (scene.fight.acting, scene.vitals("Bram").damage) == ("Bram", 4)
    assert wait(scene, 2).fight.pending is None


@each_system
def test_the_app_rolls_lasting_harm_for_whoever_it_rolls_for(system):
    scene = burning(fight(system)).with_combatant("Bram", auto_roll=True)
    scene = play.advance(scene, intention(scene, manoeuvre="wait"), Random(1))
    assert (scene.fight.acting, scene.fight.pending) == ("Bram", None)
    assert scene.vitals("Bram").damage > 0


@each_system
def test_the_start_of_a_turn_is_asked_again_if_it_is_cancelled(system):
    scene = wait(burning(fight(system)))
    assert turn_order.settled(scene.with_fight(pending=None)).fight == scene.fight


@each_system
def test_the_simulator_rolls_lasting_harm_as_the_table_does(system):
    scene = fight(system, {}, {}, {}, {})
    for who in ("Bram", "Cai"):
        scene = scene.with_sheet(with_condition(scene.sheets[who], replace(ON_FIRE, turns=None)))
    setup = SimulationSetup(scene)
    simulator = Simulator(setup)
    draw = setup.dice(0)
    for number in range(8):
        _, field = simulator.fight(draw)
        ended = sample_fight(simulator, number).ending
        simulated = [scene.system.vitals(scene.campaign, state.fighter).damage for state in field.lineup]
        assert simulated == [ended.vitals(who).damage for who in setup.fighters]


@pytest.mark.parametrize(
    ("system", "weapon", "cover"), [("cran", BOW, "heavy-cover"), ("d100", RIFLE, "heavy_cover")]
)
def test_an_engagement_counts_as_the_distance_and_cover_that_could_be_typed(system, weapon, cover):
    scene = fight(system, {"weapon": weapon}, {})
    target = Target(scene.fighter("Bram"), Engagement(30, cover="heavy"))
    plan = scene.system.plan(Context(scene.campaign, scene.fighter("Ansa"), Command(), (target,)))
    assert plan.rating.value == rating(scene, distance=30, situations=(cover,)) < rating(scene, distance=30)


def test_a_tree_of_the_simulators_cache_counts_the_engagement():
    scene = fight("cran")
    cache = StateCache(scene.system, scene.campaign)
    actor, target = (cache.of(anonymous(scene, who)) for who in ("Ansa", "Bram"))
    option = cache.repertoire(actor).usual
    roots = [cache.build_root(actor, option, target, Engagement(arc=arc)) for arc in ("front", "behind")]
    assert roots[0].limits[0] > roots[1].limits[0]  # The chance to miss.


def test_being_unaware_is_spent_by_one_attack():
    scene, _ = turn(fight("cran"), "none", 1, situations=("unaware", "flank"))
    assert suggestions.usual_command(wait(scene)).situations == ("flank",)


def test_ending_a_fight_leaves_the_conditions_of_those_who_fight_elsewhere():
    scene = turn_order.finish(burning(burning(fight("cran")), "Ansa"), fighting_elsewhere={"Bram"})
    assert [len(scene.sheets[who].conditions) for who in ("Ansa", "Bram")] == [0, 1]
    assert scene.combatant("Bram").stance == Stance()


def test_locations_come_from_the_body():
    legs = [
        BodyLocation(name=f"leg {number}", part="leg", use="walking", share=20, aim=-5, dr=1)
        for number in range(8)
    ]
    spider = Body(id="spider", name="Spider", locations=(BodyLocation(name="body", part="body"), *legs))
    scene = edited(with_entries(fight("cran"), spider), "Bram", body="spider")
    assert rating(scene, location="leg 3") == rating(scene) - 5
    with pytest.raises(Refusal, match="“left arm” is not a location"):
        turn(scene, location="left arm")

    lame = []
    for number in range(3):
        scene = hurt(scene, "Bram", 3, f"leg {number}", 3)
        lame.append(stats.is_lame(scene.campaign, scene.sheets["Bram"]))
    assert lame == [False, False, True]


def test_but_refuses_a_misspelt_field():
    with pytest.raises(TypeError, match="stuned"):
        Stance().but(stuned=True)
