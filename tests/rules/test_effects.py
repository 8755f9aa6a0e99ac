"""Conditions and effects in both systems: what they do, what resists and ends them, and what causes them."""

from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import pairwise

import pytest

from cran_desktop.exchange.files.documents import as_data, validated
from cran_desktop.rules.analysis.odds import odds_of
from cran_desktop.rules.combat import holds, planning, play, rulings, sides, suggestions, turn_order
from cran_desktop.rules.core.engine import result_of
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.interface import using_in_a_turn
from cran_desktop.rules.interface.apply_effects import apply_effects
from cran_desktop.rules.interface.turn import Command
from cran_desktop.rules.model.condition_types import ConditionType, check_no_circle
from cran_desktop.rules.model.effects import (
    ChangeEffect,
    Condition,
    ConditionEffect,
    DamageEffect,
    DropEffect,
    EndConditionEffect,
    HealingEffect,
    Modifier,
    ResistanceRoll,
)
from tests.rules.fighting import (
    BOW,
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

each_system = pytest.mark.parametrize("system", ["cran", "d100"])
HEALTH = {"cran": ResistanceRoll(stat="HT"), "d100": ResistanceRoll(stat="Endurance")}
PASS = {"cran": 3, "d100": 1}
FAIL = {"cran": 18, "d100": 100}
HIT = {"cran": ("dodge", 18), "d100": (50,)}
ARMOURED = {"cran": {"dr": 20}, "d100": {"armour": 200}}
LEAST_DAMAGE = {"cran": 1, "d100": 4}


def under(scene, who):
    return [one.name for one in scene.sheets[who].conditions]


def given(scene, who, condition_id):
    return rulings.add_condition(scene, who, scene.campaign.entries[condition_id].condition)


def said(scene):
    return " ".join(one.line.text for one in scene.log)


def with_weapon(scene, who="Ansa", **changes):
    sheet = scene.sheets[who]
    return scene.with_sheet(
        sheet.with_item(replace(sheet.items[0], own=replace(sheet.items[0].own, **changes)))
    )


def with_thing(scene, *effects, quantity=2):
    gear = scene.system.entry_type("gear")(id="potion", name="Potion", effects=effects, used_up=True)
    sheet = scene.sheets["Ansa"]
    item = type(sheet.items[0])(id="vial", entry="potion", quantity=quantity)
    return with_entries(scene.with_sheet(sheet.with_item(item)), gear)


def use(scene, key):
    return {"manoeuvre": scene.system.uses.manoeuvre(scene.campaign), "use": key}


def at_hand(scene):
    sheet = scene.sheets[scene.fight.acting]
    return {one.label: one.key for one in using_in_a_turn.at_hand(scene.system.uses, scene.campaign, sheet)}


def odds(scene, **command):
    return odds_of(play.start_of(scene, intention(scene, **command)))


def opening(scene, *answers):
    return carried_out(scene, scene.fight.pending, answers)[0]


@each_system
def test_on_fire_for_two_turns_is_two_rolls_past_armour_the_first_as_a_lost_turn_begins(system):
    fire = Condition(name="On fire", turns=2, each_turn=(DamageEffect(dice="1d4"),))
    scene = rulings.add_condition(fight(system, {}, ARMOURED[system]), "Bram", fire)
    scene = opening(wait(rulings.toggle_stun(scene, "Bram")), 1)
    assert (scene.fight.acting, scene.vitals("Bram").damage) == ("Ansa", 1)
    scene = wait(opening(wait(scene), 2), 2)
    assert (scene.fight.pending, scene.vitals("Bram").damage, under(scene, "Bram")) == (None, 3, [])


@each_system
def test_lasting_harm_meets_armour_if_it_says_so(system):
    acid = Condition(name="Acid", each_turn=(DamageEffect(dice="1d4", ignores_armour=False),))
    scene = rulings.add_condition(fight(system, {}, ARMOURED[system]), "Bram", acid)
    assert opening(wait(scene), 4).vitals("Bram").damage == 0


@each_system
def test_a_sleeper_loses_turns_has_no_defence_and_is_woken_by_harm(system):
    scene = wait(given(fight(system), "Bram", "asleep"))
    assert scene.fight.acting == "Ansa"
    assert "Bram is asleep and loses the turn." in said(scene)
    assert odds(scene).results == {"hit": 1}
    scene = hurt(scene, "Bram", 1)
    assert under(scene, "Bram") == []
    assert wait(scene).fight.acting == "Bram"


@each_system
def test_a_fight_in_which_nobody_can_ever_act_stops_for_the_gm(system):
    scene = given(given(fight(system), "Bram", "asleep"), "Ansa", "asleep")
    assert (scene.fight.acting, scene.fight.round) == ("Bram", 1)
    scene = given(given(fight(system), "Bram", "paralysed"), "Ansa", "paralysed")
    assert (scene.fight.acting, scene.fight.round, under(scene, "Bram")) == ("Bram", 3, [])


@each_system
def test_a_condition_is_shaken_off_by_a_roll_as_a_turn_begins(system):
    scene = wait(given(fight(system), "Bram", "poisoned"))
    assert under(opening(scene, 1, FAIL[system]), "Bram") == ["Poisoned"]
    cured = opening(scene, 1, PASS[system])
    assert (under(cured, "Bram"), cured.fight.acting, cured.vitals("Bram").damage) == ([], "Bram", 1)


@each_system
def test_flames_are_beaten_out_in_a_turn_with_no_roll(system):
    scene = given(fight(system), "Ansa", "burning")
    scene, _ = turn(scene, **use(scene, at_hand(scene)["Shake off Burning"]))
    assert (under(scene, "Ansa"), scene.fight.acting) == ([], "Bram")


@each_system
def test_effects_with_one_resistance_share_a_roll_and_dice_are_rolled_once_for_all(system):
    scene = fight(system, {}, {}, {})
    stat = scene.system.stats[0]
    effects = [
        DamageEffect(dice="1d4", resistance=HEALTH[system]),
        ConditionEffect(causes="blinded", duration=2, unit="hours", resistance=HEALTH[system]),
        ChangeEffect(changes=Modifier(stat=stat, amount=-1), duration=3),
        ChangeEffect(changes=Modifier(stat=stat, amount=-2), duration=1, unit="minutes"),
    ]
    answers = [PASS[system], FAIL[system], 3]
    victims = [scene.fighter("Bram"), scene.fighter("Cai")]
    action = apply_effects(scene.system.effects, scene.campaign, scene.sheets["Ansa"], effects, victims)
    bram, cai = result_of(action, lambda _: answers.pop(0))
    assert (bram.damage, cai.damage, answers) == (0, 3, [])
    assert [(one.minutes, len(one.effects)) for one in bram.subject.sheet.conditions] == [(1, 2)]
    assert [one.minutes for one in cai.subject.sheet.conditions] == [120, 1]


@each_system
def test_a_condition_brings_and_ends_others_and_one_of_its_name_is_renewed(system):
    soaked = ConditionType(id="soaked", name="Soaked", brings=("blinded",), ends=("burning",))
    scene = rulings.add_condition(with_entries(fight(system), soaked), "Bram", Condition(name="BURNING"))
    scene = rulings.add_condition(scene, "Bram", Condition(name="blinded", turns=9))
    scene = given(scene, "Bram", "soaked")
    assert [(one.name, one.turns) for one in scene.sheets["Bram"].conditions] == [
        ("Soaked", None),
        ("Blinded", 2),
    ]


def test_conditions_that_cause_each_other_without_end_are_refused_with_the_reason():
    def chain(*names):
        return [ConditionType(id=one, name=one, brings=(other,)) for one, other in pairwise(names)]

    check_no_circle(chain("A", "B", "C", "D"))
    with pytest.raises(Refusal, match="without end: A brings B, which brings C, which brings A"):
        check_no_circle(chain("A", "B", "C", "A"))
    with pytest.raises(Refusal, match="A brings A"):
        check_no_circle(chain("A", "A"))


@each_system
def test_every_kind_of_effect_is_stored_as_itself(system):
    effects = (
        DamageEffect(dice="1d4"),
        HealingEffect(heals="1d4"),
        ConditionEffect(causes="held", resistance=HEALTH[system]),
        EndConditionEffect(ends="held"),
        ChangeEffect(changes=Modifier(stat="AT")),
        DropEffect(drops="weapon"),
    )
    gear = with_thing(fight(system), *effects).campaign.entries["potion"]
    assert validated(type(gear), as_data(gear)) == gear
    with pytest.raises(Refusal, match="at most 50"):
        replace(gear, effects=effects * 9)


@each_system
def test_venom_needs_a_wound_and_its_odds_are_exact(system):
    venom = ConditionEffect(causes="blinded", resistance=HEALTH[system])
    scene = with_weapon(fight(system), damage="1", effects=(venom,), effects_need_wound=True)
    chances = odds(scene)
    assert chances.marks["affected"] == chances.results["hit"] / 2  # 3d6 over 10, or d100 over 50.

    scene = with_weapon(fight(system), effects=(venom,), effects_need_wound=True)
    blow = (*HIT[system], LEAST_DAMAGE[system])
    assert under(turn(scene, *blow, FAIL[system])[0], "Bram") == ["Blinded"]
    assert "Bram is not blinded." in said(turn(scene, *blow, PASS[system])[0])
    armoured = edited(scene, "Bram", **ARMOURED[system])
    assert under(turn(armoured, *blow)[0], "Bram") == []
    assert under(turn(with_weapon(armoured, effects_need_wound=False), *blow, FAIL[system])[0], "Bram")


def test_the_odds_of_a_spell_have_the_chance_that_its_condition_takes_hold():
    scene = fight("cran")
    spell = scene.system.entry_type("spell")(
        id="lull",
        name="Lull",
        college="veil",
        range=10,
        more_effects=(ConditionEffect(causes="asleep", resistance=HEALTH["cran"]),),
    )
    college = scene.system.entry_type("college")(id="veil", name="Veil")
    scene = edited(with_entries(scene, college, spell), "Ansa", skills={"veil": 3})
    chances = odds(scene, manoeuvre="cast-spell", spell="lull", distance=5)
    assert chances.marks["affected"] == chances.results["success"] / 2 > 0


@each_system
def test_a_potion_takes_the_turn_heals_and_goes_down_by_one_until_none_is_left(system):
    scene = with_thing(hurt(hurt(fight(system), "Ansa", 4), "Bram", 4), HealingEffect(heals="1d4"))
    drink = use(scene, at_hand(scene)["Potion ×2"])
    scene, _ = turn(scene, 3, target="Ansa", **drink)
    assert (scene.vitals("Ansa").damage, scene.fight.acting) == (1, "Bram")
    assert scene.log[-1].line.text == "Ansa uses the potion and is healed by 3."

    scene, _ = turn(wait(scene), 2, target="Bram", **drink)
    assert scene.log[-1].line.text == "Ansa uses the potion on Bram, who is healed by 2."
    scene = wait(scene)
    assert (scene.vitals("Bram").damage, at_hand(scene)) == (2, {})
    assert planning.plan(scene, Command(**drink)).refusal == "Ansa no longer has that to use."
    assert planning.plan(scene, suggestions.usual_command(scene)).attacks


@each_system
def test_a_task_or_skill_has_its_effects_only_on_a_success(system):
    kind = "task" if system == "cran" else "skill"
    binding = fight(system).system.entry_type(kind)(
        id="bind", name="Bind", effects=(EndConditionEffect(ends="blinded"),)
    )
    scene = with_entries(given(fight(system), "Bram", "blinded"), binding)
    [option] = [
        one
        for one in using_in_a_turn.trials(scene.system.uses, scene.campaign, scene.sheets["Ansa"])
        if one.label == "Bind"
    ]
    trying = partial(turn, scene, **use(scene, option.key))
    assert under(trying(FAIL[system])[0], "Bram") == ["Blinded"]
    assert under(trying(PASS[system])[0], "Bram") == []
    assert (
        odds(scene, **use(scene, option.key)).results["success"]
        == {"cran": Fraction(3, 8), "d100": Fraction(1, 10)}[system]
    )


@pytest.mark.parametrize(
    ("manoeuvre", "at", "target"), [("trip", -2, 9), ("disarm", -3, 12), ("grab", -1, 12)]
)
def test_crans_trip_disarm_and_grab_are_resisted_less_the_attackers_strength(manoeuvre, at, target):
    scene = fight("cran", {"attributes": {"ST": 13}}, {"attributes": {"ST": 15, "AG": 12}})
    scene = scene if scene.fight.acting == "Ansa" else wait(scene)
    assert rating(scene, manoeuvre=manoeuvre) == rating(scene) + at
    resisted, _ = turn(scene, "dodge", 18, target, manoeuvre=manoeuvre)
    assert resisted.sheets["Bram"] == scene.sheets["Bram"]
    _, outcome = turn(scene, "dodge", 18, target + 1, manoeuvre=manoeuvre)
    assert (outcome.result.marks, outcome.result.damage) == ({"affected"}, 0)


def overcome(system, scene, manoeuvre):
    return turn(scene, *(("dodge", 18, 18) if system == "cran" else (1,)), manoeuvre=manoeuvre)[0]


def test_d100s_trip_is_one_resisted_grapple_roll():
    scene = fight("d100", {"attack": 70}, {"defence": 60})
    assert odds(scene, manoeuvre="trip").marks == {"affected": Fraction(60, 100)}


@each_system
def test_the_tripped_are_easier_to_hit_and_the_trip_is_not_offered_again(system):
    scene = fight(system)
    tripped = wait(overcome(system, scene, "trip"))
    assert odds(tripped).results["hit"] > odds(scene).results["hit"]
    assert planning.plan(tripped, suggestions.usual_command(tripped)).command.manoeuvre == "attack"


@each_system
def test_the_disarmed_spend_a_turn_to_pick_the_weapon_up(system):
    scene = overcome(system, fight(system), "disarm")
    assert "Bram drops the sword." in said(scene)
    assert "Sword" not in str(planning.plan(scene, Command(target="Ansa")).pickers)
    assert scene.vitals("Bram").alerts == ("disarmed",)
    picking_up = suggestions.usual_command(scene)
    scene, _ = carried_out(scene, replace(intention(scene), command=picking_up), ())
    assert "picks up" in scene.log[-1].line.text
    assert not scene.vitals("Bram").alerts
    assert "Sword" in str(planning.plan(wait(scene), Command(target="Ansa")).pickers)


@each_system
def test_nobody_trips_or_grabs_someone_of_more_than_twice_their_size(system):
    def refusal(size, manoeuvre):
        return planning.plan(
            edited(fight(system), "Bram", size=size), Command(manoeuvre=manoeuvre, target="Bram")
        ).refusal

    assert (refusal(3.6, "trip"), refusal(3.7, "disarm")) == ("", "")
    assert refusal(3.7, "grab") == "Bram is too large for Grab: 3.7 m, and Ansa can manage 3.6 m."


@each_system
def test_in_a_hold_neither_moves_until_the_held_spends_a_turn_and_breaks_free(system):
    strong = {"cran": {"attributes": {"ST": 13}}, "d100": {"attack": 70}}[system]
    free = fight(system, strong, {})
    scene = overcome(system, free, "grab")
    assert rating(scene) == rating(wait(free)) - {"cran": 2, "d100": 20}[system]
    assert planning.plan(scene, Command(manoeuvre="run")).movement.value == 0
    assert planning.plan(wait(scene), Command(manoeuvre="run")).movement.value == 0

    struggle = use(scene, at_hand(scene)["Break free"])
    needed = rating(scene, **struggle)
    assert needed == {"cran": 7, "d100": 30}[system]
    assert under(turn(scene, needed + 1, **struggle)[0], "Bram") == ["Held"]
    scene, _ = turn(scene, needed, **struggle)
    assert (under(scene, "Ansa"), under(scene, "Bram"), scene.fight.acting) == ([], [], "Ansa")


@each_system
def test_a_sleeper_puts_up_no_struggle_and_a_flyer_who_is_grabbed_comes_down(system):
    assert odds(given(fight(system), "Bram", "asleep"), manoeuvre="grab").marks == {"affected": 1}
    assert under(overcome(system, given(fight(system), "Bram", "flying"), "grab"), "Bram") == ["Held"]


ENDS_OF_A_HOLD = {
    "let go": lambda scene: holds.let_go(scene, "Ansa"),
    "holder falls": lambda scene: rulings.set_state(scene, "Ansa", "unconscious"),
    "holder sleeps": lambda scene: given(scene, "Ansa", "asleep"),
    "holder leaves": lambda scene: sides.leave(scene, "Ansa"),
    "held dies": lambda scene: rulings.set_state(scene, "Bram", "dead"),
    "the GM ends it": lambda scene: rulings.remove_condition(scene, "Bram", "Held"),
    "the fight ends": turn_order.finish,
}


@pytest.mark.parametrize("ending", ENDS_OF_A_HOLD)
def test_a_hold_ends_for_both(ending):
    scene = ENDS_OF_A_HOLD[ending](overcome("cran", fight("cran", {}, {}, {}), "grab"))
    assert not {name for who in scene.sheets for name in under(scene, who)} & {"Held", "Holding on"}


def lasting(scene, who, key):
    return rulings.toggle_situation(scene, who, key, key)


def test_lasting_cover_shelters_its_bearer_from_missiles_and_does_not_hinder_them():
    scene = fight("cran", {"weapon": BOW}, {"weapon": BOW})
    shot = partial(rating, distance=5)
    scene = with_entries(scene, replace(scene.campaign.entries["heavy-cover"], lasting=True))
    assert shot(lasting(scene, "Ansa", "heavy-cover")) == shot(scene)
    sheltered = lasting(scene, "Bram", "heavy-cover")
    assert shot(sheltered) == shot(sheltered, situations=("light-cover",)) == shot(scene) - 4
    assert rating(sheltered, weapon="fist") == rating(scene, weapon="fist")


def test_a_lasting_situation_of_the_first_format_is_still_its_bearers_own():
    scene = fight("cran")
    situation = scene.system.entry_type("situation")
    old = validated(situation, {"id": "mud", "name": "Old", "at": -3, "lasting": True})
    assert rating(lasting(with_entries(scene, old), "Ansa", "mud")) == rating(scene) - 3
    assert rating(lasting(with_entries(scene, old), "Bram", "mud")) == rating(scene)


def test_unaware_is_spent_by_the_first_attack():
    scene = lasting(fight("cran"), "Bram", "unaware")
    assert odds(scene).results == {"hit": 1}
    scene = wait(turn(scene, "none", 1)[0])
    assert scene.combatant("Bram").stance.situations == ()
    assert odds(scene).results["hit"] < 1


@each_system
def test_a_hidden_attacker_is_then_seen_and_one_who_waits_is_not(system):
    scene = rulings.toggle_hidden(fight(system), "Ansa")
    assert wait(scene).combatant("Ansa").hidden
    scene, _ = turn(scene, *(("dodge", 3) if system == "cran" else (100,)))
    assert not scene.combatant("Ansa").hidden
    assert not any(one.secret for one in scene.log)
