from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from cran_desktop.rules.analysis import recasting, tuning
from cran_desktop.rules.analysis.simulator import SimulationSetup, Simulator
from cran_desktop.rules.combat import sides, turn_order
from cran_desktop.rules.combat.fight import FOES, PARTY, Fight
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.formatting import percent
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.playtest import background, party_chance, playback, studies, what_if
from cran_desktop.viewmodels.playtest import screen as playtest_model
from cran_desktop.viewmodels.playtest.chances import death_in_words
from tests.gestures import click, find, press, texts

FIGHTS = 40


@pytest.fixture(autouse=True)
def few_fights_and_no_processes(monkeypatch):
    monkeypatch.setattr(playtest_model, "FIGHT_COUNTS", (FIGHTS,))
    monkeypatch.setattr(party_chance, "ESTIMATE_FIGHTS", FIGHTS)
    monkeypatch.setattr(studies, "ESTIMATE_FIGHTS", FIGHTS)
    monkeypatch.setattr(tuning, "_LOOKS", (20,))
    monkeypatch.setattr(background, "SECONDS_ALONE", 600)


@pytest.fixture
def playtest(start, window):
    def open_on(system="cran", bare=False, on_ground=False, tactics="Plain"):
        workspace = start(system, bare)
        for heading in workspace.headings(Fight, "prepared"):  # With no positions they take far less time.
            store(workspace, workspace.scene(heading.id).with_ground(on=on_ground))
        window.reveal(ScreenLink("playtest"))
        click(window.current_screen.set_up, tactics)
        return window.current_screen

    return open_on


def finished(qtbot, screen):
    qtbot.waitUntil(lambda: not screen.model.job.running, timeout=60_000)
    assert not screen.model.job.problem
    return screen.model.job.result


def open_tab(screen, number):
    QTest.mouseClick(screen.tabs, Qt.MouseButton.LeftButton, pos=screen.tabs.tabRect(number).center())


def choose(screen, name, text):
    box = find(screen, name)
    box.setFocus()
    wanted = box.findText(text)
    assert wanted >= 0
    while box.currentIndex() != wanted:
        press("Down" if box.currentIndex() < wanted else "Up")


def store(workspace, scene):
    with workspace.step("Change the fight", ScreenLink("fight")) as step:
        workspace.put_scene(step, scene)


@pytest.mark.parametrize("system", ["cran", "d100"])
def test_it_shows_the_simulators_result_and_stores_nothing(qtbot, playtest, system):
    screen = playtest(system)
    before = screen.workspace.history.to_undo
    finished(qtbot, screen)
    expected = Simulator(SimulationSetup(screen.model.scene)).play(range(FIGHTS))
    assert f"Party wins {expected.chance('Party')} with plain tactics" in texts(screen)
    page = screen.pages["outcome"]
    assert sum(share for _, share in page.details.rounds.columns) == pytest.approx(1)
    first = page.details.risks.rows[0]
    assert first.cells[2] == percent(expected.risk(first.key, "knocked out").share)
    assert screen.workspace.history.to_undo == before


def test_escape_stops_at_once_and_keeps_the_results_so_far(qtbot, playtest):
    screen = playtest()
    screen.model.choose(fights=10**7)
    qtbot.waitUntil(lambda: "± is the 95% margin" in texts(screen), timeout=20_000)
    press("Esc")
    assert "Stopped" in texts(screen)
    assert "Party wins" in texts(screen)
    screen.model.follow_the_table()
    assert "Stopped" in texts(screen)
    screen.model.runner.simulation.executor.submit(int).result(timeout=5)
    click(screen, "Run again")
    assert "Simulating…" in texts(screen)


def test_it_rests_while_hidden_and_goes_on_when_shown(playtest, window):
    screen = playtest()
    window.reveal(ScreenLink("characters"))
    assert screen.model.job.stopped
    window.reveal(ScreenLink("playtest"))
    assert screen.model.job.running


def test_an_even_fight_is_one_click_away(qtbot, playtest):
    screen = playtest()
    click(screen, "How many of Goblin make an even fight?")
    found = finished(qtbot, screen)
    assert "× Goblin " in found.conclusion
    assert found.conclusion in texts(screen)
    results = screen.pages["what if"].curve.results
    assert results[0].chance.share > 0.5 > results[-1].chance.share
    assert not screen.grab().isNull()


def test_a_house_rule_can_be_tried_without_changing_it(qtbot, playtest):
    screen = playtest("d100")
    open_tab(screen, 3)
    choose(screen, "Whom to change", "The rules")
    finished(qtbot, screen)
    assert {bar.label for bar in screen.pages["what if"].bars.results} == {
        "Stays as it is (now)",
        "Loses what it stopped",
    }
    assert not screen.workspace.campaign.info.house


def test_a_sample_defeat_can_be_read(qtbot, playtest):
    screen = playtest()
    open_tab(screen, 1)
    finished(qtbot, screen)
    click(screen, "Next defeat")
    sample = finished(qtbot, screen)
    assert "Foes won" in texts(screen)
    assert find(screen, "Number of the sample fight").value() == sample.number + 1
    assert sample.ending.log[-1].line.text in screen.pages["sample"].log.toPlainText()


def test_styles_stand_side_by_side_from_the_best_down(qtbot, playtest):
    screen = playtest()
    open_tab(screen, 4)
    click(screen, "Styles")
    choose(screen, "How they start", "with no positions")
    finished(qtbot, screen)
    shares = [bar.chance.share for bar in screen.pages["side by side"].bars.results]
    assert len(shares) == len(screen.model.side_by_side.rival.options) > 5
    assert shares == sorted(shares, reverse=True)
    assert not screen.grab().isNull()


def test_the_fight_under_way_is_simulated_from_where_it_stands(qtbot, playtest):
    screen = playtest()
    scene = turn_order.start(screen.model.scene)
    for who in [one.id for one in scene.fight.combatants if one.side == FOES][1:]:
        scene = sides.leave(scene, who)
    store(screen.workspace, replace(scene, fight=replace(scene.fight, name="<b>Tom & Jerry")))
    assert find(screen, "Fight to simulate").currentText() == "<b>Tom & Jerry (under way)"
    assert finished(qtbot, screen).pooled.wins == {"Party": FIGHTS}


def test_a_fight_that_has_just_begun_becomes_the_chosen_one(playtest):
    screen = playtest()
    last = screen.workspace.headings(Fight, "prepared")[-1]
    assert screen.model.choices.fight_id != last.id
    store(screen.workspace, turn_order.start(screen.workspace.scene(last.id)))
    assert find(screen, "Fight to simulate").currentText() == f"{last.name} (under way)"


def test_it_opens_on_the_fight_being_prepared_and_then_keeps_the_gms_choice(playtest, window):
    screen = playtest()
    first, *_, last = screen.workspace.headings(Fight, "prepared")
    window.reveal(ScreenLink("fight", last.id))
    press("Ctrl+5")
    assert screen.model.choices.fight_id == last.id
    screen.model.choose(fight_id=first.id)
    press("Ctrl+2")
    press("Ctrl+5")
    assert screen.model.choices.fight_id == first.id


def test_d100_is_described_without_crans_words(window, start):
    start("d100")
    window.reveal(ScreenLink("playtest"))
    for tactics in ("Plain", "Smart"):
        click(window, tactics)
        told = texts(window.current_screen.set_up)
        assert "Everyone" in told
        assert not [word for word in ("spell", "body", "location", "defence") if word in told]


def test_with_nothing_to_simulate_it_says_what_to_do(playtest, window):
    screen = playtest(bare=True)
    open_tab(screen, 4)
    assert "Nothing to compare yet" in texts(screen)
    open_tab(screen, 0)
    click(screen, "Go to the fight screen")
    assert window.screen_key == "fight"


def test_the_partys_chance_follows_the_fight_being_prepared(qtbot, start, window):
    workspace = start()
    scene = workspace.scene(workspace.headings(Fight, "prepared")[0].id)
    scene = scene.with_ground(on=False)
    store(workspace, scene)
    window.reveal(ScreenLink("fight", scene.fight.id))
    qtbot.waitUntil(lambda: "Party wins" in texts(window), timeout=20_000)
    assert "A massacre" not in texts(window)
    dragon = next(one for one in workspace.sheets("foe") if one.name == "Dragon")
    store(workspace, sides.join_copies(scene, dragon, 1, FOES, lambda: "a dragon"))
    qtbot.waitUntil(lambda: "A massacre" in texts(window), timeout=20_000)
    click(window, "Playtest this fight")
    assert window.current_screen.model.scene.sheets["a dragon"].name == "Dragon"


def test_a_changed_foe_of_the_campaign_is_tried_again_and_the_fights_outcome_is_kept(qtbot, playtest):
    screen = playtest()
    workspace = screen.workspace
    outcome = finished(qtbot, screen)
    open_tab(screen, 3)
    screen.model.choose(subject=what_if.OTHER_FOES)
    stale = screen.model.job
    foe = next(one for one in workspace.sheets("foe") if one.id == screen.model.choices.variable)
    with workspace.step("a new name", ScreenLink()) as step:
        step.put(replace(foe, name="Renamed"))
    qtbot.waitUntil(lambda: screen.model.job is not stale)
    open_tab(screen, 0)
    assert screen.model.job.result is outcome


def test_a_sample_is_watched_on_the_map_with_its_log_in_step(qtbot, playtest, monkeypatch):
    monkeypatch.setattr(playback, "STEP_MS", 5)
    screen = playtest(on_ground=True)
    screen.model.choose(fights=20)
    finished(qtbot, screen)
    (heat,) = screen.pages["outcome"].details.falls.canvas.state.overlays
    assert max(strength for _, strength in heat.places) == 1
    assert not screen.grab().isNull()

    open_tab(screen, 1)
    sample = finished(qtbot, screen)
    page = screen.pages["sample"]

    def shows(scene):
        return {one.id: one.at for one in page.canvas.state.tokens} == {
            who: circle.centre for who, circle in scene.circles.items()
        }

    assert shows(sample.steps[0].scene)
    steps = screen.model.playback.steps
    walk = next(
        at for at, one in enumerate(steps) if one.action and one.action.command and one.action.command.path
    )
    for _ in range(walk):
        press(".")
    assert not shows(steps[walk].scene)
    qtbot.waitUntil(lambda: shows(steps[walk].scene))
    assert page.log.lines[-1].line.text == steps[walk].scene.log[-1].line.text
    told = len(page.log.lines)
    page.canvas.setFocus()
    press("Left")
    assert shows(steps[walk - 1].scene)
    assert len(page.log.lines) == told - len(steps[walk].scene.log)

    press("Space")
    assert find(page, "Pause")
    qtbot.waitUntil(lambda: not screen.model.playback.is_playing and shows(sample.ending), timeout=20_000)
    assert len(page.log.lines) == len(sample.ending.log)
    press("Home")
    assert shows(sample.steps[0].scene)


def test_a_way_of_tuning_gives_the_figures_that_it_promised_and_one_undo_takes_it_back(
    qtbot, playtest, window, monkeypatch
):
    monkeypatch.setattr(tuning, "MOST_WAYS", 1)
    monkeypatch.setattr(tuning, "NEAR_ENOUGH", 0.3)
    screen = playtest(tactics="Both")
    workspace = screen.workspace
    whole = screen.model.scene
    party, foes = ([one.id for one in whole.fight.combatants if one.side == side] for side in (PARTY, FOES))
    store(workspace, recasting.without(whole, [*party[1:], *foes[1:]]))
    before = screen.model.scene
    window.reveal(ScreenLink("fight", before.fight.id))
    click(window, "Tune this fight")
    click(screen, "Deadly")
    found = finished(qtbot, screen)
    (way,) = found.ways
    promised = f"Party wins about {way.forecast.wins}"
    assert promised in texts(screen)
    with pytest.raises(Refusal, match="worked out again"):
        screen.model.apply_way("A way that was not found")

    click(screen, f"Apply: {way.words}")
    assert screen.model.choices.study == "outcome"
    assert finished(qtbot, screen) is way.forecast
    window.reveal(ScreenLink("fight", before.fight.id))
    model = window.current_screen.findChild(party_chance.PartyChanceModel)
    qtbot.waitUntil(lambda: model.state().text == promised, timeout=20_000)
    assert death_in_words(way.forecast) in model.state().details

    press("Ctrl+Z")
    restored = workspace.scene(before.fight.id)
    assert (restored.fight, restored.sheets) == (before.fight, before.sheets)
    assert window.current_screen is screen
    assert screen.model.job.result is found


def test_a_large_window_has_the_details_of_one_variant(qtbot, window, playtest):
    screen = playtest()
    open_tab(screen, 3)
    finished(qtbot, screen)
    details = screen.pages["what if"].details
    assert not details.risks.isVisible()

    window.resize(1920, 1040)
    qtbot.waitUntil(details.risks.isVisible)
    assert find(screen, "Details of").currentText() == "How many: 1 (now)"
    choose(screen, "Details of", "How many: 2")
    assert len(details.risks.rows) == len(screen.model.setup.fighters) + 1


def test_a_closed_tabs_details_do_not_keep_the_screen_higher_than_a_small_window(qtbot, window, playtest):
    window.resize(1920, 1040)
    screen = playtest()
    open_tab(screen, 2)
    qtbot.waitUntil(lambda: screen.minimumSizeHint().height() > 700)
    open_tab(screen, 3)
    window.resize(1366, 700)
    qtbot.waitUntil(lambda: screen.height() < 700)
