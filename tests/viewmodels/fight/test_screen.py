"""The Fight screen's states and verbs, with no widget."""

from dataclasses import replace
from fractions import Fraction

import pytest

from cran_desktop.rules.combat.fight import FOES
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.cran.character.quick import QuickFoe
from cran_desktop.rules.interface.turn import Harm
from cran_desktop.rules.model.effects import Condition, DamageEffect
from cran_desktop.viewmodels.fight import known_odds
from cran_desktop.viewmodels.fight.add_combatants import Arrival
from cran_desktop.viewmodels.fight.comparison import Comparison
from cran_desktop.viewmodels.fight.preparation import PreparationState
from cran_desktop.viewmodels.shared.quick_numbers import resulting_numbers
from tests.fighting import make_swordsman, menu_item

BURNING = Condition(name="Burning", each_turn=(DamageEffect(dice="1d6", damage_type="fire"),))


def last_step(model):
    return model.workspace.history.to_undo.name


def test_a_turn_opens_on_the_usual_attack_with_the_best_defence_and_its_exact_odds(model):
    state = model.state()
    prompt = state.middle.prompt
    assert (state.middle.intention.title, state.close_up.title) == ("Ansa attacks Orc", "Orc · target")
    assert [(card.name, card.key) for card in state.order.cards] == [
        ("Ansa", ""),
        ("Orc", "1"),
        ("Troll", "2"),
    ]
    [taken] = [option for option in prompt.choice.options if option.taken]
    assert (taken.key, taken.parts[-1][:2]) == ("block", ("hit", Fraction(81, 216)))
    assert prompt.roll.heading == "2 · Attack roll, 3d6"


def test_a_step_changes_only_the_states_that_it_bears_on_and_undo_brings_all_back(model):
    before = model.state()
    model.prompting.submit("16")
    after = model.state()
    assert after.middle.prompt.past == "1 · Orc declares a defence: Block DEF 4\n2 · Attack roll: 16 (hit)"
    assert replace(after, middle=before.middle) == before
    assert after.middle.intention == before.middle.intention
    assert last_step(model) == "Ansa's attack roll"
    model.workspace.undo()
    assert model.state() == before


def test_odds_that_were_shown_are_not_worked_out_again(model, monkeypatch):
    before = model.state()
    model.prompting.submit("3")
    monkeypatch.setattr(known_odds, "odds_of", None)
    model.workspace.undo()
    assert model.state() == before


def test_like_foes_share_their_odds_until_one_is_hurt(start, model_of, monkeypatch):
    orcs = [make_swordsman(f"Orc {number}", 12) for number in (1, 2)]
    model = model_of(start(bare=True), [make_swordsman("Ansa", 13, "party")], orcs)
    first = model.state().middle.prompt.choice.options
    with monkeypatch.context() as patch:
        patch.setattr(known_odds, "odds_of", None)
        model.intention.change(target="Orc 2")
        assert model.state().middle.prompt.choice.options == first
    model.rulings("Orc 2").harm(Harm(amount=4))
    assert ("drop" in first[0].note, "drop" in model.state().middle.prompt.choice.options[0].note) == (
        False,
        True,
    )


def test_with_odds_hidden_no_state_has_any(model, preferences):
    preferences.set("show_odds", False)
    state = model.state()
    assert not any(option.parts for option in state.middle.prompt.choice.options)
    assert (state.middle.intention.can_compare, state.close_up.offers_heat) == (False, False)


def test_a_friend_is_looked_at_until_the_turn_ends_and_an_enemy_becomes_the_target(model):
    model.pick("Troll")
    assert model.state().middle.intention.title == "Ansa attacks Troll"
    model.turn.skip()
    model.pick("Troll")
    state = model.state()
    assert (state.close_up.who, state.order.selected, state.close_up.offers_target) == (
        "Troll",
        "Troll",
        True,
    )
    assert state.middle.intention.title == "Orc attacks Ansa"
    model.turn.skip()
    assert model.state().close_up.who == "Ansa"


def test_the_arrows_go_round_the_enemies_and_a_manoeuvre_that_is_unavailable_says_why(model):
    targets = []
    for step in (1, 1, -1):
        model.intention.target_next(step)
        targets.append(model.turn.target)
    assert targets == ["Troll", "Orc", "Troll"]
    closed = next(one.option for one in model.state().middle.intention.manoeuvres if one.option.unavailable)
    with pytest.raises(Refusal) as refusal:
        model.intention.choose("manoeuvre", closed.key)
    assert str(refusal.value) == closed.unavailable


def test_hold_is_offered_only_while_someone_who_can_act_is_still_to(model):
    model.turn.skip()
    assert [item.text for item in model.order.hold_menu()] == ["Until after Troll"]
    assert not model.state().order.why_not_hold
    menu_item(model.rulings("Troll").menu(), "State", "Unconscious").run()
    assert last_step(model) == "Troll: unconscious"
    assert model.order.hold_menu() == []
    assert model.state().order.why_not_hold == "Nobody else has yet to act in this round."


def test_going_on_ends_a_fight_only_once_it_is_decided(model):
    model.go_on()
    assert model.fights.scene.fight.status == "running"
    for foe in ("Orc", "Troll"):
        model.rulings(foe).harm(Harm(amount=30))
    assert model.state().middle.decided == "Only one side still stands: Party."
    model.go_on()
    assert model.state().middle.go_on == "Prepare it again"


def test_a_turn_opens_with_the_roll_for_lasting_harm_which_is_one_undo_step(model):
    model.rulings("Orc").add_condition(BURNING)
    model.turn.skip()
    asked = model.state()
    intention = asked.middle.intention
    assert (intention.title, intention.effect) == (
        "The start of Orc's turn",
        "Burning: 1d6 fire damage past armour each turn.",
    )
    assert (asked.middle.prompt.roll.heading, asked.middle.can_cancel) == ("1 · Damage, 1d6", False)
    assert asked.order.why_not_skip == "Make the roll that is asked for first."

    model.prompting.submit("2")
    assert model.fights.scene.vitals("Orc").damage == 2
    assert (model.state().middle.intention.title, last_step(model)) == (
        "Orc attacks Ansa",
        "the start of Orc's turn",
    )
    model.workspace.undo()
    assert model.state() == asked


def test_an_opening_roll_waits_while_the_fight_is_paused(model):
    model.rulings("Orc").add_condition(BURNING)
    model.turn.skip()
    model.fights.pause()
    assert isinstance(model.state().middle, PreparationState)
    model.go_on()
    assert model.state().middle.intention.title == "The start of Orc's turn"


def test_the_app_makes_the_opening_roll_of_someone_it_rolls_for(model):
    model.rulings("Orc").add_condition(BURNING)
    menu_item(model.rulings("Orc").menu(), "The app rolls").run()
    model.turn.skip()
    assert model.fights.scene.vitals("Orc").damage > 0
    assert model.state().middle.intention.title == "Orc attacks Ansa"


@pytest.mark.parametrize("automatic", [True, False])
def test_reinforcements_are_automatic_if_all_foes_are(model, automatic):
    def tick():
        return menu_item(model.fight_menu(print), "The app plays the foes")

    if automatic:
        tick().run()
    model.preparation.adding.add_quick(QuickFoe(name="Wolf"), Arrival(count=2))
    foes = [one for one in model.fights.scene.fight.combatants if one.side == FOES]
    assert [(one.auto_roll, one.auto_defend) for one in foes] == [(automatic, automatic)] * 4
    assert (tick().ticked, last_step(model)) == (automatic, "adding 2 × Wolf")


def test_a_comparison_marks_the_best_of_each_column(model):
    table = Comparison(model.turn).state("manoeuvre")
    hit_back = next(column for column in table.columns if column.title == "Hit back")
    cells = {option.label: cell for option, cell in zip(table.options, hit_back.cells, strict=True)}
    assert (cells["Defend"], cells["Press"]) == (("9%", True), ("63%", False))


def test_a_shot_with_no_distance_asks_nothing_and_says_the_way_out(start, model_of):
    archer = make_swordsman("Ansa", 13, "party", max_range=50)
    model = model_of(start(bare=True), [archer], [make_swordsman("Orc", 12)])
    turn = model.state().middle
    assert (turn.prompt, turn.way_out[:23]) == (None, "How far apart are they?")
    model.intention.change(distance=20)
    assert model.state().middle.prompt


@pytest.mark.parametrize(("system", "count", "first"), [("cran", 12, [("body", "Body")]), ("d100", 0, [])])
def test_the_wound_form_has_the_locations_of_the_targets_body_and_none_for_an_object(
    start, model_of, system, count, first
):
    workspace = start(system)
    door = workspace.system.from_quick(workspace.system.quick_object(), "door")
    member = workspace.sheets("party")[0]
    model = model_of(workspace, [member], [door])
    form = model.rulings(member.id).damage_form()
    assert (len(form.locations), form.locations[:1]) == (count, first)
    assert form.state("").why_not_heal == "There is no damage."

    form = model.rulings("door").damage_form()
    assert form.locations == []
    form.deal(form.harm("3", "", "", ignores_armour=True))
    assert model.fights.scene.vitals("door").damage == 3


@pytest.mark.parametrize(
    ("system", "typed", "told"),
    [
        ("cran", {"strength": 22, "damage": "1d6"}, "In a fight: damage 1d6+13, HP 22, AT 3"),
        ("d100", {"damage": "2d10"}, "In a fight: damage 2d10, Endurance 50, Attack 45"),
        ("cran", {"damage": "2d"}, "Damage: "),
    ],
)
def test_a_quick_foe_says_what_its_numbers_come_to(start, system, typed, told):
    workspace = start(system, bare=True)
    assert resulting_numbers(workspace, workspace.system.quick_foe, typed).startswith(told)
