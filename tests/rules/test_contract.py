"""What every rule system promises the shared screens."""

from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cran_desktop.exchange.files.documents import as_data, validated
from cran_desktop.rules.combat import planning, play, sides, turn_order
from cran_desktop.rules.combat.fight import Fight
from cran_desktop.rules.core.engine import Choice
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.model.conditions import with_condition
from cran_desktop.rules.model.effects import Condition
from cran_desktop.rules.systems import SYSTEMS
from tests.fighting import answered
from tests.rules.fighting import fight, hurt, intention, turn, wait

pytestmark = pytest.mark.parametrize("system", SYSTEMS)
FOUR = [{}] * 4


def acting(scene, turns):
    order_of_play = []
    for _ in range(turns):
        order_of_play.append(scene.fight.acting)
        scene = wait(scene)
    return " ".join(order_of_play)


def felled(scene, who):
    return hurt(scene, who, scene.vitals(who).limit)


def test_ties_keep_the_order_of_joining(system):
    assert acting(fight(system, *FOUR), 5) == "Ansa Bram Cai Dov Ansa"


@pytest.mark.parametrize("remove", [sides.leave, felled])
@pytest.mark.parametrize(("who", "expected"), [
    ("Ansa", "Bram Cai Dov Bram"), ("Bram", "Cai Dov Ansa Cai"), ("Cai", "Bram Dov Ansa Bram"),
])  # fmt: skip
def test_nobody_is_skipped_when_someone_goes_in_mid_round(system, remove, who, expected):
    assert acting(remove(wait(fight(system, *FOUR)), who), 4) == expected


def test_nobody_acts_twice_when_someone_joins_at_the_top_in_mid_round(system):
    scene = wait(fight(system, {}, {}, {}))
    newcomer = replace(scene.sheets["Ansa"], id="Eve", name="Eve")
    scene = turn_order.move(sides.join(scene, newcomer, "B"), "Eve", 0)
    assert acting(scene, 7) == "Bram Eve Cai Eve Ansa Bram Cai"


def test_whoever_holds_keeps_the_later_place(system):
    assert acting(turn_order.hold(fight(system, *FOUR), "Cai"), 8) == "Bram Cai Ansa Dov Bram Cai Ansa Dov"


@pytest.mark.parametrize(
    ("who", "expected"), [("Bram", "Ansa Ansa Bram Ansa"), ("Ansa", "Ansa Bram Bram Ansa")]
)
def test_a_stun_costs_the_next_turn_even_if_it_comes_during_ones_own(system, who, expected):
    scene = fight(system)
    assert acting(scene.with_fighter(scene.fighter(who).with_stance(stunned=True)), 4) == expected


def test_an_effect_of_two_turns_ends_on_its_owners_turn(system):
    scene = fight(system, {}, {}, {})
    scene = scene.with_sheet(with_condition(scene.sheets["Bram"], Condition(name="Dazed", turns=2)))
    assert [bool(wait(scene, turns).sheets["Bram"].conditions) for turns in (3, 4, 5)] == [True, True, False]


def test_copies_of_a_foe_are_numbered_and_hurt_alone(system):
    scene, ids = fight(system), iter("12345")
    goblin = scene.system.from_quick(scene.system.quick_foe(name="Goblin"), "goblin")
    scene = hurt(sides.join_copies(scene, goblin, 5, "B", lambda: next(ids)), "3", 2)
    assert [(scene.sheets[who].name, scene.vitals(who).damage) for who in "234"] == [
        ("Goblin 2", 0),
        ("Goblin 3", 2),
        ("Goblin 4", 0),
    ]


def test_nobody_attacks_themselves(system):
    with pytest.raises(Refusal, match="someone else"):
        turn(fight(system), target="Ansa")


def test_a_half_finished_attack_survives_being_stored(system):
    scene = fight(system)
    pending = intention(scene)
    while (prompt := play.progress_of(scene, pending).prompt).key != "damage":
        pending = answered(scene, pending, prompt.best if isinstance(prompt, Choice) else 18)
    stored = validated(Fight, as_data(scene.with_fight(pending=pending).fight))
    assert play.progress_of(replace(scene, fight=stored), stored.pending).prompt.key == "damage"
    with pytest.raises(Refusal, match="cannot give 101"):
        answered(scene, pending, 101)


def test_rest_heals_the_living_and_not_the_dead(system):
    scene = fight(system)
    scene = hurt(felled(scene, "Ansa"), "Bram", scene.vitals("Bram").dead_at)
    for sheet in scene.sheets.values():
        scene = scene.after(scene.system.rest(scene.campaign, sheet, 100, False))
    assert (scene.vitals("Ansa").word, scene.vitals("Bram").word) == ("unhurt", "dead")


@pytest.mark.parametrize("state", ["active", "unconscious", "dead"])
def test_the_gms_word_sets_any_state(system, state):
    scene = hurt(fight(system), "Bram", 500)
    scene = scene.with_sheet(scene.system.set_state(scene.campaign, scene.sheets["Bram"], state))
    assert scene.vitals("Bram").state == state


@settings(max_examples=25)
@given(seed=st.integers())
def test_any_fight_on_offer_can_be_played_and_told(system, seed):
    scene, random = fight(system, *FOUR), Random(seed)
    for _ in range(25):
        if not scene.fight.acting:
            break
        plan = planning.plan(scene, intention(scene, target=random.choice(list(scene.sheets))).command)
        choices = {one.field: random.choice(one.options).key for one in plan.pickers if one.options}
        manoeuvre = random.choice([one.key for one in plan.manoeuvres if not one.unavailable])
        plan = planning.plan(scene, replace(plan.command, manoeuvre=manoeuvre, **choices))
        if plan.refusal:
            continue
        before, scene = (
            scene,
            play.advance(scene, replace(intention(scene), command=plan.command), random, True),
        )
        while pending := scene.fight.pending:
            best = play.progress_of(scene, pending).prompt.best
            scene = play.advance(scene, answered(scene, pending, best), random, True)
        assert len(scene.log) > len(before.log)
        healed = [who for who in scene.sheets if scene.vitals(who).damage < before.vitals(who).damage]
        assert not healed or scene.log[len(before.log)].line.sentences[0].key == "d100.aid.heals"
        assert not scene.fight.acting or scene.can_act(scene.fight.acting)
