"""The Playtest screen's view-models, with no widget."""

from collections import Counter
from dataclasses import replace

import pytest

from cran_desktop.rules.analysis import recasting, what_if
from cran_desktop.rules.analysis.forecast import Forecast
from cran_desktop.rules.analysis.simulator import SimulationSetup, Simulator
from cran_desktop.rules.analysis.tally import Tally
from cran_desktop.rules.analysis.tuning import Way
from cran_desktop.rules.combat import turn_order
from cran_desktop.rules.combat.fight import FOES, PARTY, Fight
from cran_desktop.rules.core.formatting import percent
from cran_desktop.rules.ground.maps import GroundMap, Wall
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.playtest import background, foe_loader, party_chance
from cran_desktop.viewmodels.playtest.details import round_shares
from cran_desktop.viewmodels.playtest.experiments import side_by_side_state, what_if_state
from cran_desktop.viewmodels.playtest.outcome import outcome_state
from cran_desktop.viewmodels.playtest.party_chance import PartyChanceModel
from cran_desktop.viewmodels.playtest.sample import sample_state
from cran_desktop.viewmodels.playtest.screen import PlaytestModel
from cran_desktop.viewmodels.playtest.set_up import progress_state, set_up_state
from cran_desktop.viewmodels.playtest.studies import TuningResult
from cran_desktop.viewmodels.playtest.tune import tune_state
from cran_desktop.viewmodels.playtest.what_if import OTHER_FOES, RULES


def smaller(scene):
    """Two of the party against one foe, which takes far less time."""
    party, foes = ([one.id for one in scene.fight.combatants if one.side == side] for side in (PARTY, FOES))
    return recasting.without(scene, [*party[2:], *foes[1:]])


@pytest.fixture
def playtest(qapp, start, monkeypatch):
    """A model on a starter campaign, which simulates a few fights and starts no process."""
    monkeypatch.setattr(background, "SECONDS_ALONE", 600)
    made = []

    def make(system="cran", bare=False, **choices):
        workspace = start(system, bare)
        for first in workspace.headings(Fight, "prepared")[:1]:
            with workspace.step("a smaller fight", ScreenLink()) as step:
                workspace.put_scene(step, smaller(workspace.scene(first.id)))
        made.append(PlaytestModel(workspace))
        made[-1].choose(**{"fights": 40, "tactics": "plain", **choices})
        return made[-1]

    yield make
    for model in made:
        model.shut_down()


def finish(qtbot, model):
    qtbot.waitUntil(lambda: not model.job.running, timeout=60_000)
    assert not model.job.problem


@pytest.mark.parametrize(("system", "columns"), [("cran", 5), ("d100", 4)])
def test_the_outcome_has_a_risk_of_maiming_only_where_the_rules_maim(qtbot, playtest, system, columns):
    model = playtest(system)
    finish(qtbot, model)
    state = outcome_state(model)
    assert {len(row.cells) for row in state.details.risks} == {columns}
    assert ("maim nobody" in state.caveat) == (system == "cran")
    assert sum(share for _, share, _ in state.chances) == pytest.approx(1)
    assert (progress_state(model).status, progress_state(model).share) == ("Done", 1)
    assert set_up_state(model).lineup.startswith("Party: ")


def test_a_result_outlasts_a_note_in_the_journal_but_not_other_tactics(qtbot, playtest):
    model = playtest("d100")
    finish(qtbot, model)
    job, state = model.job, outcome_state(model)
    with model.workspace.step("a foe's notes", ScreenLink()) as step:
        step.put(replace(model.workspace.sheets("foe")[0], notes="Cowardly"))
    model.follow_the_table()
    assert (model.job, outcome_state(model)) == (job, state)
    model.choose(tactics="smart")
    assert model.job is not job


def test_the_rare_long_fights_share_the_last_column():
    tally = Tally(wins=Counter({"Party": 1000}), rounds=Counter({1: 500, 2: 497, 40: 3}))
    assert round_shares(tally) == (("1", 0.5), ("2+", 0.5))


def test_with_fewer_fights_the_sample_goes_back_to_the_last_of_them(qtbot, playtest):
    model = playtest("d100", study="sample", sample_number=90, fights=100)
    model.choose(fights=40)
    finish(qtbot, model)
    model.playback.go_to(model.playback.last)
    state = sample_state(model)
    assert (state.number, state.why_no_next) == (40, "This is the last of the fights.")
    assert state.moment.result.endswith(f"in round {state.moment.log[-1].round}, with plain tactics")


def test_numbers_make_a_curve_and_options_make_bars(qtbot, playtest):
    model = playtest("d100", study="what if", subject=RULES, variable="armour")
    finish(qtbot, model)
    assert (len(what_if_state(model).bars), what_if_state(model).curve) == (2, ())
    model.choose(variable="degree_step")
    finish(qtbot, model)
    positions = [one.position for one in what_if_state(model).curve]
    assert (len(positions), positions) == (7, sorted(positions))


def test_an_experiment_shows_every_variant_roughly_before_it_sharpens_any(qtbot, playtest, monkeypatch):
    reports = []
    report = background.Job.report
    monkeypatch.setattr(background.Job, "report", lambda *args: reports.append(args[1]) or report(*args))
    model = playtest("d100", study="what if", subject=RULES, variable="armour", fights=200)
    finish(qtbot, model)
    assert [[one.fights for one in each.variants] for each in reports[:3]] == [[20], [20, 20], [40, 20]]
    whole = Simulator(model.setup).play(range(40))
    now = next(one for one in what_if_state(model).bars if one.current)
    assert now.chance.estimates == {"plain": whole.chance(PARTY)}
    assert now.detail == f"a death {percent(whole.risk_of_a_death(PARTY).share)}"


def test_what_the_gm_stopped_stays_so_after_stopping_something_else(playtest):
    model = playtest("d100", fights=10**7)
    first = model.job
    model.stop()
    model.choose(study="what if")
    model.stop()
    model.choose(study="outcome")
    assert model.job is first


def test_a_rival_of_another_comparison_gives_way_to_the_usual_one(playtest):
    model = playtest(study="side by side", comparison="Styles")
    model.choose(comparison="Weapons")
    assert side_by_side_state(model).second_choice.chosen == "sword"


def test_a_style_is_even_against_itself_though_one_side_must_close_in_first(qtbot, playtest):
    model = playtest(study="side by side", comparison="Styles", apart="10")
    finish(qtbot, model)
    [itself] = [one for one in side_by_side_state(model).bars if one.current]
    assert itself.chance.share == pytest.approx(0.5, abs=0.1)


def test_with_nothing_to_simulate_it_leads_to_where_that_is_put_right(playtest):
    model = playtest(bare=True)
    assert (model.job, model.nothing_to_simulate().link.screen) == (None, "fight")
    model.choose(study="side by side")
    assert (model.job, model.nothing_to_simulate().link.screen) == (None, "campaign")


@pytest.mark.parametrize("system", ["cran", "d100"])
def test_setting_up_an_experiment_makes_no_fighter_but_the_rival(start, system):
    """The rest is left to the simulation's thread, since a campaign may have thousands of weapons."""
    workspace = start(system)
    hooks = workspace.system.simulation
    made = []
    weapons = hooks.matchups(workspace.campaign)[0]
    counting = replace(weapons, contender=lambda entry: made.append(entry.id) or weapons.contender(entry))
    experiment = what_if.side_by_side(workspace.system, workspace.campaign, counting, weapons.usual)
    assert (made, experiment.size) == ([weapons.usual], len(weapons.entries))

    scene = workspace.scene(workspace.headings(Fight, "prepared")[0].id)
    group = recasting.groups(scene)[0]
    variable = hooks.variables(scene.campaign, scene.sheets[group.members[0]])[-1]
    what_if.vary(scene, group, replace(variable, apply=lambda sheet, value: made.append(value) or sheet))
    assert made == [weapons.usual]


def test_a_long_list_of_foes_is_read_between_the_windows_events(qtbot, playtest, monkeypatch):
    monkeypatch.setattr(foe_loader, "READ_AT_ONCE", 3)
    model = playtest("d100", study="what if", subject=OTHER_FOES)
    job = model.job
    assert len(what_if_state(model).second_choice.options) <= 3
    foes = model.workspace.find_all(Sheet, [one.id for one in model.workspace.headings(Sheet, "foe")])
    able = [(one.id, one.name) for one in foes if not one.is_object]
    qtbot.waitUntil(lambda: list(what_if_state(model).second_choice.options) == able)
    assert model.job is job


def test_the_partys_chance_is_worked_out_only_while_it_is_watched(qtbot, start, monkeypatch):
    monkeypatch.setattr(party_chance, "ESTIMATE_FIGHTS", 20)
    workspace = start()
    model = PartyChanceModel(workspace)
    assert not model.state().can_playtest
    scene = smaller(workspace.scene(workspace.headings(Fight, "prepared")[0].id))
    model.follow(scene)
    with qtbot.assertNotEmitted(model.changed, wait=2 * background.POLL_MS):
        assert model.state().text == "Working out the chances…"
    model.set_watched(True)
    qtbot.waitUntil(lambda: not model.state().text.endswith("…"), timeout=20_000)
    estimate = model.state()
    model.follow(scene.with_fight(name="Renamed"))
    assert model.state() == estimate


def test_both_tactics_by_turns_come_to_what_each_does_alone(qtbot, playtest):
    model = playtest(tactics="both", fights=40)
    finish(qtbot, model)
    alone = {one: Simulator(SimulationSetup(model.scene, one)).play(range(40)) for one in ("plain", "smart")}
    assert model.job.result.tallies == alone


def test_sides_that_a_wall_keeps_apart_are_said_to_be_and_are_not_tuned(qtbot, playtest):
    model = playtest("d100", fights=20)
    scene = model.scene
    for number, one in enumerate(scene.fight.combatants):
        at = (5 if one.side == "Party" else 15, 1 + 1.5 * number)
        scene = scene.with_combatant(one.id, position=one.position.but(at=at))
    halved = GroundMap(
        id="halved", name="Halved", width=20, height=20, walls=(Wall(start=(10, 0), end=(10, 20)),)
    )
    with model.workspace.step("a wall", ScreenLink()) as step:
        model.workspace.put_scene(step, replace(scene.with_ground(map="halved"), map=halved))
    model.choose()
    finish(qtbot, model)
    reason = "Drawn 100%: walls or closed doors keep the sides apart"
    assert outcome_state(model).draws == reason
    model.choose(study="tune")
    finish(qtbot, model)
    assert tune_state(model).headline == f"This fight cannot be tuned. {reason}"


def test_ways_that_miss_the_aim_come_last_and_the_nearest_of_them_first(qtbot, playtest):
    model = playtest("d100", study="tune", target=70)
    model.stop()
    qtbot.waitUntil(lambda: not model.job.running)

    def way(wins):
        tally = Tally(wins=Counter({PARTY: wins, FOES: 100 - wins}), rounds=Counter({3: 100}))
        return Way((f"{wins} wins",), model.scene, Forecast(PARTY, {"plain": tally}))

    model.job.result = TuningResult(now=way(99), ways=(way(50), way(80), way(64)), is_searched=True)
    assert [one.title for one in tune_state(model).ways] == ["64 wins", "80 wins", "50 wins"]


def test_a_fight_under_way_is_not_tuned(playtest):
    model = playtest("d100", study="tune")
    with model.workspace.step("the start", ScreenLink()) as step:
        model.workspace.put_scene(step, turn_order.start(model.scene))
    model.choose()
    assert (model.job, model.nothing_to_simulate().title) == (None, "Only a prepared fight can be tuned")
