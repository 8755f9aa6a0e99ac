from dataclasses import replace

import pytest
from PySide6.QtWidgets import QApplication, QScrollArea

from cran_desktop.rules.combat import movement
from cran_desktop.rules.ground.maps import GroundMap
from cran_desktop.rules.model.log import LogFilter
from cran_desktop.storage.history import ScreenLink
from tests.fighting import Table, fight_of, make_swordsman
from tests.gestures import click, find, pick, texts, type_in


@pytest.mark.parametrize(("system", "foe"), [("cran", "goblin"), ("d100", "pickpocket")])
def test_eight_automatic_foes_take_their_turns_in_one_input_and_one_undo(window, start, system, foe):
    workspace = start(system)
    table = Table(window)
    table.play("Ctrl+N")
    type_in(find(table.screen, "Who joins"), f"8 {foe}", enter=True)
    click(table.screen, "The app plays the foes")
    click(table.screen, "Start the fight")
    table.screen.fights.change(
        "the players' dice",
        lambda scene: scene.with_combatants(scene.sheets, auto_roll=True, auto_defend=True),
    )
    while table.sheet(table.acting).is_players:
        table.screen.turn.skip()
    before = table.scene
    assert table.sheet(table.acting).notes[:30] in texts(table.screen)
    assert find(table.screen, "Play 8 foes").isEnabled()

    table.inputs = 0
    table.play("Ctrl+Return")
    assert table.inputs == 1
    assert table.sheet(table.acting).is_players
    *turns, summary = [one.line for one in workspace.lines(LogFilter(fight=before.fight.id))[-9:]]
    foes = [one.id for one in before.fight.combatants if one.side == "Foes"]
    assert all(who in dict(line.about) for who, line in zip(foes, turns, strict=True))
    assert summary.text.startswith("8 foes have acted")
    assert any(table.scene.position(who) != before.position(who) for who in foes)
    table.play("Ctrl+Z")
    assert (table.scene.fight, table.scene.sheets) == (before.fight, before.sheets)


def test_a_mob_is_targeted_by_pip_or_key_and_its_defences_survive_a_restart(
    window, start, swordsman, open_window
):
    start(bare=True)
    foes = [replace(swordsman(f"Orc {number}", 12), notes="Bellows <b>") for number in range(1, 6)]
    table = fight_of(window, [swordsman("Ansa", 13, "party")], foes)
    table.click_card("Orc 3")
    assert (table.screen.close_up.who, table.screen.turn.target) == ("Orc 3", "Orc 1")
    table.click_card("Orc 3", twice=True)
    assert (table.names(), table.screen.turn.target) == (["Ansa", "Orc × 5"], "Orc 3")
    table.play("Ctrl+T", "Right", "Return")
    assert table.screen.turn.target == "Orc 4"
    table.click_card("Orc × 5")
    assert table.names()[2:] == [one.name for one in foes]
    table.play("W", "Return")
    assert "Bellows <b>" in texts(table.screen)
    click(table.screen, "Let the app play them")
    assert table.acting == "Orc 1"

    table = Table(open_window())
    table.play("D")
    assert (table.acting, table.scene.fight.pending.who) == ("Orc 2", "Orc 2")


def test_reinforcements_are_added_for_a_round_and_morale_takes_real_dice(table):
    click(table.screen, "Add combatants")
    panel = QApplication.activePopupWidget()
    click(panel, "Quick foe")
    type_in(find(panel, "The round of arrival"), "2", enter=True)
    assert table.scene.absence(table.sheet("Thug").id) == "awaited"
    table.window.activateWindow()
    pick(table.screen.switcher, "Roll the foes' morale now")
    table.screen.pane.take_keyboard()
    table.play(11, 10)
    assert "Orc flees." in table.log
    assert "Troll stands firm." in table.log


@pytest.mark.parametrize("system", ["cran", "d100"])
def test_the_cards_fit_a_laptop_and_then_a_large_window(window, start, system):
    start(system)
    window.resize(1366, 740)
    table = Table(window)
    click(window, "Start the fight")
    table.play("Shift+Return", "Shift+Return")
    log = table.screen.log
    assert log.text.height() > 0.65 * log.height()
    window.resize(1920, 1050)
    for _ in range(6):
        QApplication.processEvents()
    areas = [one for one in table.screen.findChildren(QScrollArea) if one.isVisible()]
    assert [one.verticalScrollBar().isVisible() for one in areas] == [False, False]
    figure = table.screen.close_up.figure
    assert system == "cran" or figure.height() == figure.sizeHint().height()


def test_a_foes_tactics_stay_in_sight_when_the_turn_order_is_full(window, start):
    start(bare=True)
    orc = replace(make_swordsman("Orc", 15), notes="Go for the lantern.")
    fight_of(window, [make_swordsman(name, 9, "party") for name in "ABCDEFGHIJKLMNOP"], [orc])
    screen = Table(window).screen
    QApplication.processEvents()
    note = screen.pane.intention.tactics
    assert not screen.order_card.foe.isVisible()
    assert (note.text, note.isVisible()) == (orc.notes, True)
    assert note.height() >= note.fontMetrics().height()


def test_a_foes_tactics_stay_in_sight_while_the_ground_has_the_whole_window(window, start):
    start(bare=True)
    orc = replace(make_swordsman("Orc", 15), notes="Go for the lantern.")
    screen = fight_of(window, [make_swordsman("Ansa", 9, "party")], [orc]).screen
    workspace = window.workspace
    with workspace.step("the ground", ScreenLink("fight", "test")) as step:
        workspace.put_scene(step, movement.on_map(workspace.scene("test"), GroundMap(id="yard", name="Yard")))
    for expected in (orc.notes, ""):
        screen.ground.whole.click()
        QApplication.processEvents()
        assert screen.pane.intention.tactics.text == expected
    assert screen.order_card.foe.isVisible()


def test_the_short_button_does_not_offer_to_play_a_foe_who_would_lie_in_wait(window, start):
    start("d100")
    window.resize(1366, 700)
    table = Table(window)
    click(table.screen, "The app plays the foes")
    click(table.screen, "Start the fight")
    assert find(table.screen, "Play this foe").text() == "Play"
    table.screen.fights.change(
        "hiding", lambda scene: scene.with_combatants([scene.fight.acting], hidden=True)
    )
    assert find(table.screen, "Lie in wait").text() == "Lurk"
