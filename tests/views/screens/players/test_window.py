import re
from dataclasses import replace
from functools import partial
from random import Random

import pytest
from PySide6.QtWidgets import QApplication, QFileDialog, QWidget

from cran_desktop.rules.combat import planning, play, rulings, sides, turn_order
from cran_desktop.rules.combat.fight import FOES, PARTY, Fight, Pending, Scene
from cran_desktop.rules.interface.turn import Command, Harm
from cran_desktop.rules.model.effects import Condition
from cran_desktop.rules.model.log import RenderedLine
from cran_desktop.rules.systems import SYSTEMS
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.players.screen import PlayersView
from cran_desktop.viewmodels.session.evening import Evening
from cran_desktop.viewmodels.shell.campaigns import Campaigns
from cran_desktop.views.screens.players.log import LogBoard
from cran_desktop.views.screens.players.window import SETTLE_MS
from tests.gestures import find, pick, press

FOE = ("Goblin", "Dock thug")


class Watched:
    """Two of the party against like foes, with the players' window open."""

    def __init__(self, window, system="cran", hidden=(False, False), place=None):
        self.workspace = workspace = window.campaigns.start(SYSTEMS[system], "Ours")
        self.window, self.random = window, Random(3)
        scene = Scene(workspace.system, workspace.campaign, Fight(id="f", name="The trap"))
        for sheet in workspace.sheets("party")[:2]:
            scene = sides.join(scene, sheet, PARTY)
        foe = replace(next(one for one in workspace.sheets("foe") if one.name in FOE), name="Goblin")
        ids = iter("abc")
        scene = sides.join_copies(scene, foe, len(hidden), FOES, partial(next, ids))
        for who, hides in zip("abc", hidden, strict=False):
            if hides:
                scene = turn_order.move(scene.with_combatant(who, hidden=True), who, place or 0)
        self.store(turn_order.start(scene))
        pick(window.menus.view, "Players' window")
        self.players = window.menus.players
        self.players.resize(780, 540)
        # Or a second window would take this one for a crash.
        window.preferences.set("players_open", False)

    @property
    def scene(self):
        return self.workspace.scene("f")

    def store(self, scene):
        with self.workspace.step("a step", ScreenLink()) as step:
            self.workspace.put_scene(step, scene)

    def attack(self):
        scene = self.scene
        actor = scene.combatant(scene.fight.acting)
        seen = [one for one in scene.fight.combatants if not one.hidden and one.side != actor.side]
        scene = scene.with_combatant(seen[-1].id, auto_defend=True)
        plan = planning.plan(scene, Command(target=seen[-1].id, distance=2))
        pending = Pending(who=actor.id, command=plan.command)
        lies_low = plan.refusal or actor.hidden  # An attack would give them away.
        self.store(rulings.skip_turn(scene) if lies_low else play.advance(scene, pending, self.random, True))

    def words(self):
        """All that a screen reader or a tooltip could tell."""
        QApplication.processEvents()
        parts = [one for one in (self.players, *self.players.findChildren(QWidget)) if one.isVisible()]
        told = [
            (one.accessibleName(), one.accessibleDescription(), one.toolTip(), one.windowTitle())
            for one in parts
        ]
        return "\n".join(filter(None, (text for texts in told for text in texts)))

    def content(self):
        return self.words(), self.players.grab().toImage()


@pytest.mark.parametrize(
    ("system", "hidden", "place"),
    [
        ("cran", (False, True, False), 0),
        ("cran", (False, True, False), 2),
        ("cran", (True, False, False), 9),
        ("cran", (False, True), 1),
        ("d100", (False, True, False), 9),
    ],
)
def test_the_window_is_the_same_with_a_hidden_foe_as_without(open_window, system, hidden, place):
    haunted = Watched(open_window("haunted"), system, hidden, place)
    plain = Watched(open_window("plain"), system, [False] * hidden.count(False))
    for world in (haunted, plain):
        _, second, *_, last = [one.id for one in world.scene.fight.combatants if not one.hidden]
        scene = rulings.add_condition(world.scene, second, Condition(name="Hex", turns=2))
        world.store(rulings.toggle_stun(scene, last))
    hidden_turns = 0
    for _ in range(9):
        assert haunted.content() == plain.content()
        if haunted.scene.combatant(haunted.scene.fight.acting).hidden:
            haunted.store(rulings.skip_turn(haunted.scene))
            hidden_turns += 1
            assert haunted.content() == plain.content()
        haunted.attack()
        plain.attack()
    assert hidden_turns >= 2
    haunted.store(sides.leave(haunted.scene, "abc"[hidden.index(True)]))
    assert haunted.content() == plain.content()
    for world in (haunted, plain):
        world.store(turn_order.finish(world.scene))
    assert haunted.content() == plain.content()
    assert "The fight is over." in plain.words()


def test_a_foe_who_comes_into_sight_takes_their_place_and_undo_hides_them_again(window):
    watched = Watched(window, hidden=(False, True, False))
    before = watched.content()
    watched.store(rulings.toggle_hidden(watched.scene, "b"))
    assert "Goblin 2 comes into sight." in watched.words()
    assert "Goblin 3, unhurt" in watched.words()
    window.undo()
    assert watched.content() == before


@pytest.mark.parametrize("in_a_fight", [True, False])
def test_secret_rolls_and_notes_change_nothing_and_open_ones_show(window, in_a_fight):
    watched = Watched(window)
    if not in_a_fight:
        watched.store(turn_order.finish(watched.scene))
    evening, before = Evening(watched.workspace), watched.content()
    evening.throw("3d6", secret=True)
    evening.add_note("The miller did it", secret=True)
    assert watched.content() == before
    assert f"3d6 rolls {evening.throw('3d6', secret=False).total}." in watched.words()


@pytest.mark.parametrize("system", ["cran", "d100"])
def test_a_foes_numbers_are_never_told(window, system):
    watched = Watched(window, system)
    watched.store(rulings.harm(watched.scene, "a", Harm(amount=1, ignores_armour=True), watched.random))
    about_foes = [line for line in watched.words().split("\n") if "Goblin" in line]
    assert {"Goblin 1 is hurt.", "Goblin 1, hurt"} <= {line.removesuffix(", acting") for line in about_foes}
    assert not re.search(r"\d", re.sub(r"Goblin \d|Round \d", "", "".join(about_foes)))
    assert "The trap" not in watched.words()


def test_a_paused_fight_gives_way_to_the_party_and_the_evening(window):
    watched = Watched(window)
    assert "Round 1" in watched.words()
    watched.store(watched.scene.with_fight(status="paused"))
    assert "Evening 1, Ours" in watched.words()
    assert "Goblin" not in watched.words()
    assert all(one.name in watched.words() for one in watched.workspace.sheets("party"))


def test_the_window_follows_the_campaign_and_closes_with_the_main_one(window, start):
    watched = Watched(window)
    start("d100")
    assert ("Port Meridian" in watched.words(), "Goblin" in watched.words()) == (True, False)
    window.close()
    assert not watched.players.isVisible()


def test_a_key_opens_the_window_and_the_menu_fills_a_display_with_it(window, start):
    start()
    press("F5")
    players = window.menus.players
    assert players.isVisible()
    displays = pick(window.menus.view, "Show the players' window")
    displays.aboutToShow.emit()
    displays.actions()[0].trigger()
    assert players.isFullScreen()
    pick(displays, "Close")
    assert not players.isVisible()


@pytest.mark.parametrize(("screen", "menu"), [("fight", "Log menu"), ("session", "Page menu")])
def test_an_export_without_secrets_tells_no_more_than_their_window(
    window, tmp_path, monkeypatch, screen, menu
):
    watched = Watched(window, hidden=(False, True, False))
    for _ in range(6):
        watched.attack()
    window.reveal(ScreenLink(screen, "f"))
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "log"), ""))
    pick(find(window, menu), "Export without secrets…")
    exported = (tmp_path / "log.md").read_text(encoding="utf-8")
    told = [f"- {line.text}" for _, line in PlayersView(watched.workspace).showing().log]
    assert [one for one in exported.splitlines() if one and not one.startswith("#")] == told
    assert "Goblin 2" in exported
    assert not re.search("Goblin 3|The trap|DEF", exported)


def test_the_window_comes_back_after_a_crash_but_not_after_it_was_closed(window, start, open_window, qtbot):
    start()
    press("F5")
    window.menus.players.resize(700, 400)
    qtbot.wait(2 * SETTLE_MS)
    # The first window is never closed, as after a crash.
    again = open_window("again", Campaigns(window.campaigns.library))
    assert again.menus.players.isVisible()
    assert again.menus.players.size().toTuple() == (700, 400)
    assert not open_window("again", Campaigns(window.campaigns.library)).menus.players.isVisible()


def test_a_corrected_line_is_struck_out_for_the_players_too(qtbot):
    board = LogBoard()
    qtbot.addWidget(board)
    board.resize(400, 200)

    def picture(tone):
        board.show_state(((0, RenderedLine("Ansa misses.", tone=tone)),))
        return board.grab().toImage()

    assert picture("struck") != picture("plain")
