from dataclasses import replace

import pytest

from cran_desktop.exchange.printouts.as_markdown import markdown_of
from cran_desktop.exchange.printouts.fight_paper import fight_paper
from cran_desktop.rules.combat import rulings
from cran_desktop.rules.combat.fight import Fight, Position
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.model.log import LogFilter
from cran_desktop.viewmodels.fight.add_combatants import Arrival
from cran_desktop.viewmodels.fight.screen import FightModel
from cran_desktop.viewmodels.players.screen import PlayersView
from tests.fighting import make_swordsman, menu_item

NOTES = "Go for the lantern."


def goblins(count, **changes):
    return [replace(make_swordsman(f"Goblin {n}", 12), **changes) for n in range(1, count + 1)]


@pytest.fixture
def mob(start, model_of):
    """Four goblins, who act first, against Ansa and Bo, whom they cannot hurt."""
    party = [replace(make_swordsman(name, 11, "party"), dr=20) for name in ("Ansa", "Bo")]
    return model_of(start(bare=True), party, goblins(4, notes=NOTES))


def run(model, text):
    menu_item(model.fight_menu(print), text).run()


def rows(model):
    return [row.name for row in model.state().order.rows]


def told(model):
    return [one.line.text for one in model.workspace.lines(LogFilter(fight=model.fights.open_id))]


def shown(model):
    return PlayersView(model.workspace).showing()


def change(model, how):
    model.fights.change("a step", how)


def test_the_fallen_fold_away_and_the_players_count_only_those_whom_they_see(mob):
    mob.preparation.adding.add(make_swordsman("Goblin", 12), Arrival(2, hidden=True))
    mob.preparation.adding.add(make_swordsman("Goblin", 12), Arrival(2, round=3))
    for who in ("Goblin 2", "Goblin 3"):
        change(mob, lambda scene, who=who: rulings.set_state(scene, who, "dead"))
    assert rows(mob)[:1] + rows(mob)[-3:] == ["Goblin × 4", "Ansa", "Bo", "2 out"]
    turns = [(one.name, one.word) for one in shown(mob).turns]
    assert turns == [("Goblin × 2", "unhurt"), ("Ansa", "unhurt"), ("Bo", "unhurt"), ("2 out", "2 dead")]


def test_automatic_foes_stop_for_each_defence_and_go_on_by_themselves(mob):
    assert mob.state().order.foe.play == "Let the app play them"
    mob.order.foes.play()
    for number in range(1, 5):
        assert mob.turn.scene.fight.acting == f"Goblin {number}"
        assert mob.state().order.foe.why_not.endswith("must answer first.")
        mob.prompting.choose("dodge")
        while (pending := mob.turn.scene.fight.pending) and pending.who == f"Goblin {number}":
            mob.prompting.submit("")
    assert mob.turn.scene.sheets[mob.turn.scene.fight.acting].is_players
    assert mob.state().order.foe is None


def test_a_foe_does_what_the_gm_has_chosen_and_an_ambush_waits_for_the_gm(mob):
    run(mob, "The app plays the foes")
    run(mob, "The app defends for the party")
    change(mob, lambda scene: scene.with_combatant("Goblin 3", hidden=True))
    # Goblin 2 cannot miss the party, who have lost their DR.
    for who, changes in (("Ansa", {"dr": 0}), ("Bo", {"dr": 0}), ("Goblin 2", {"level": 25})):
        change(
            mob, lambda scene, who=who, changes=changes: scene.with_sheet(scene.sheets[who].but(**changes))
        )
    mob.intention.change(manoeuvre="defend")
    assert mob.state().order.foe.play == "Play 2 foes"
    mob.go_on()
    assert mob.turn.scene.combatant("Goblin 1").stance.manoeuvre == "defend"
    assert mob.turn.scene.fight.acting == "Goblin 3"
    assert told(mob)[-1].startswith("2 foes have acted")
    assert "have acted" not in repr(shown(mob))


def test_a_players_turn_is_never_played_for_them(mob):
    change(mob, lambda scene: scene.with_combatants(scene.sheets, auto_roll=True, auto_defend=True))
    mob.go_on()
    before = mob.turn.scene.fight
    assert mob.turn.scene.sheets[before.acting].is_players
    mob.go_on()
    assert mob.turn.scene.fight == before


def test_two_automatic_sides_fight_one_round_at_a_time(start, model_of):
    model = model_of(start(bare=True), [make_swordsman("Wolf", 13)], goblins(1))
    run(model, "The app plays the foes")
    model.go_on()
    assert model.turn.scene.fight.round == 2


def test_a_horde_shows_its_progress_can_be_stopped_and_is_one_undo_step(start, model_of, qtbot):
    model = model_of(start(bare=True), [replace(make_swordsman("Ansa", 11, "party"), dr=20)], goblins(14))
    change(model, lambda scene: scene.with_combatants(scene.sheets, auto_roll=True, auto_defend=True))
    before = model.turn.scene.fight
    foes = model.turn.foe_run

    with qtbot.waitSignal(foes.began, check_params_cb=lambda count: count == 14):
        model.go_on()
    foes.stop()
    assert model.turn.scene.fight.acting == "Goblin 2"

    model.go_on()
    model.workspace.undo()
    assert (foes.is_busy, model.turn.scene.fight) == (False, before)

    counts = []
    foes.progressed.connect(counts.append)
    with qtbot.waitSignal(foes.ended, timeout=60_000):
        model.go_on()
    assert (sorted(set(counts)), model.turn.scene.fight.acting) == (list(range(2, 15)), "Ansa")
    model.workspace.undo()
    assert model.turn.scene.fight == before


def test_notes_on_tactics_are_for_the_gm(mob):
    assert mob.state().order.foe.notes == NOTES
    assert "lantern" not in repr(shown(mob))


def test_morale_that_the_gm_asks_for_has_odds_and_real_dice_and_outlasts_a_restart(mob, preferences):
    roll = menu_item(mob.order.fold_menu(["Goblin 1", "Goblin 2"]), "Morale", "Roll morale now")
    assert roll.tip == "The chance to stand firm is 50%."
    roll.run()
    assert mob.state().middle.intention.title == "Goblin 2's morale"
    mob.prompting.submit("11")
    again = FightModel(mob.workspace, preferences)
    again.open_fight("test")
    again.prompting.submit("10")
    assert told(mob)[-2:] == ["Goblin 2 flees.", "Goblin 1 stands firm."]
    assert (mob.turn.scene.fight.acting, mob.turn.scene.fight.pending) == ("Goblin 1", None)
    mob.workspace.undo()
    mob.turn.cancel()
    assert not any(one.morale_due for one in mob.turn.scene.fight.combatants)


def test_morale_of_automatic_foes_is_rolled_at_once_but_not_in_mid_action(mob):
    run(mob, "The app plays the foes")
    mob.go_on()
    with pytest.raises(Refusal, match="under way"):
        run(mob, "Roll the foes' morale now")
    mob.turn.cancel()
    run(mob, "Roll the foes' morale now")
    assert [line.endswith(("flees.", "stands firm.")) for line in told(mob)[-4:]] == [True] * 4


def test_a_mob_that_yields_ends_the_fight_and_can_fight_on(mob):
    ids = [f"Goblin {n}" for n in range(1, 5)]
    menu_item(mob.order.fold_menu(ids), "Morale", "Yield").run()
    assert (rows(mob), mob.state().middle.decided) == (
        ["Ansa", "Bo", "4 out"],
        "Only one side still stands: Party.",
    )
    menu_item(mob.combatant_menu("Goblin 2"), "Morale", "Fight on").run()
    assert (told(mob)[-1], mob.state().middle.decided) == ("Goblin 2 is back in the fight.", "")


@pytest.mark.parametrize("system", ["cran", "d100"])
def test_reinforcements_are_a_secret_until_they_arrive_where_they_were_put(start, preferences, system):
    workspace = start(system)
    model = FightModel(workspace, preferences)
    workspace.changed.connect(model.reload)
    model.fights.new()
    model.preparation.adding.add(replace(workspace.sheets("foe")[0], name="Latecomer"), Arrival(round=2))
    [who] = [key for key, sheet in model.turn.scene.sheets.items() if not sheet.is_players]
    change(
        model,
        lambda scene: scene.with_combatant(who, position=Position(at=(20, 3))).with_ground(arranged=True),
    )
    assert "arrives in round 2" in markdown_of([fight_paper(model.turn.scene)])
    model.fights.start()
    assert model.state().middle.decided.endswith("More arrive in round 2.")
    while model.turn.scene.fight.round == 1:
        assert "Latecomer" not in repr(shown(model))
        model.turn.skip()
    assert told(model)[-1] == "Latecomer arrives."
    assert model.turn.scene.position(who).at == (20, 3)
    assert "Latecomer" in [one.name for one in shown(model).turns]


def test_the_benched_take_no_turns_and_no_blows_in_this_fight_or_the_next(mob):
    mob.prompting.choose("dodge")
    menu_item(mob.combatant_menu("Ansa"), "On the bench").run()
    assert (told(mob)[-1], mob.turn.scene.fight.pending) == ("Ansa sits this one out.", None)
    assert mob.turn.enemies == ["Bo"]
    assert "Ansa" not in [one.name for one in shown(mob).turns]
    mob.workspace.undo()
    assert mob.turn.enemies == ["Ansa", "Bo"]
    mob.workspace.redo()
    mob.fights.new()
    assert mob.turn.scene.absence("Ansa") == "benched"
    menu_item(mob.combatant_menu("Ansa"), "On the bench").run()
    assert mob.turn.scene.can_act("Ansa")


def test_the_printed_fight_has_each_kind_of_foe_with_its_morale_and_tactics(mob):
    run(mob, "The foes check morale")
    printed = markdown_of([fight_paper(mob.turn.scene)])
    assert "Goblin × 4:" in printed
    assert "morale 10 (50% to stand firm). Before any bonus: Sword (" in printed.replace("\\", "")
    assert NOTES in printed.replace("\\", "")


def test_the_printed_fight_has_the_foes_areas_and_effects_and_what_its_zones_do(start):
    workspace = start()
    [raid] = [one for one in workspace.headings(Fight, "prepared") if "Wether" in one.name]
    printed = markdown_of([fight_paper(workspace.scene(raid.id))]).replace("\\", "")
    assert "circle 1.5 m, stays as fire for 3 rounds" in printed
    assert "on a hit: causes Poisoned (resisted by Health)" in printed
    assert "each turn ends Burning" in printed


def test_hidden_foes_lie_in_wait_and_only_the_one_whom_the_gm_sends_springs_out(mob):
    run(mob, "The app plays the foes")
    run(mob, "The app defends for the party")
    ambushers = [f"Goblin {number}" for number in range(1, 5)]
    change(mob, lambda scene: scene.with_combatants(ambushers, hidden=True))
    seen = shown(mob)
    button = mob.state().order.foe.play
    mob.go_on()
    assert all(mob.turn.scene.combatant(who).hidden for who in ambushers)
    assert (button, mob.turn.scene.fight.acting, shown(mob)) == ("Lie in wait", "Ansa", seen)

    mob.workspace.undo()
    mob.intention.change(target="Bo")
    assert mob.state().order.foe.play == "Play this foe"
    mob.go_on()
    assert [mob.turn.scene.combatant(who).hidden for who in ambushers] == [False, True, True, True]
    assert mob.turn.scene.fight.acting == "Goblin 2"
