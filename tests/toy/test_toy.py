"""A third rule system, known to the app only through its registries, does all that the two real ones do."""

from collections import Counter
from functools import cache
from itertools import product

import pytest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QFileDialog,
    QLineEdit,
    QWidget,
)

from cran_desktop.rules.analysis.simulator import SimulationSetup, Simulator
from cran_desktop.rules.combat.fight import PARTY, Fight
from cran_desktop.rules.model.log import LogFilter
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.playtest import background
from cran_desktop.viewmodels.playtest.what_if import RULES
from cran_desktop.viewmodels.shell.campaigns import Campaigns
from cran_desktop.views.kit import Meter, OddsBar
from tests.fighting import Table
from tests.gestures import choose, click, find, opened, pick, press, texts, type_in
from tests.paper import pages_in
from tests.post import Person, told
from tests.tour import tour


@pytest.fixture
def inn(start, window, monkeypatch):
    """The starter campaign, in the window. No process is started, since none would have the toy registered."""
    monkeypatch.setattr(background, "SECONDS_ALONE", 600)
    return start("toy")


@pytest.fixture
def table(inn, window):
    table = Table(window)
    click(window, "Start the fight")
    return table


@pytest.fixture
def saved(monkeypatch, tmp_path):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "saved"), ""))
    return lambda suffix: tmp_path / f"saved{suffix}"


def test_the_welcome_page_offers_it(window):
    assert "Scuffle, by the tests" in texts(window)


def test_a_character_is_made_in_the_window_and_is_there_after_a_restart(inn, window, open_window):
    window.reveal(ScreenLink("characters"))
    press("Ctrl+N")
    type_in(find(window, "Name", QLineEdit), "Big Osk", enter=True)
    type_in(find(window, "Brawn"), "5", enter=True)
    choose(find(window, "Prop", QComboBox), "Stool")
    window.close()
    osk = open_window().workspace.sheets("party")[-1]
    assert (osk.name, osk.brawn, osk.prop) == ("Big Osk", 5, "stool")


def test_a_blow_shows_its_odds_first_and_is_undone_whole(table):
    assert "Nell strikes Carter 1" in texts(table.screen)
    assert "Lands on 4 or more." in texts(table.screen)
    bars = [bar.parts for bar in table.screen.findChildren(OddsBar) if bar.isVisible()]
    assert [[chance for _, chance, _ in parts] for parts in bars] == [[0.5, 0.5]]
    table.play(4)
    assert "Nell gives Carter 1 2 knocks." in table.log
    assert (table.sheet("Carter 1").knocks, table.acting) == (2, "Carter 1")
    press("Ctrl+Z")
    assert (table.sheet("Carter 1").knocks, table.acting) == (0, "Nell")
    assert "knocks" not in table.log


def test_its_targets_are_compared_and_a_manoeuvre_that_needs_no_dice_is_played(table, window):
    click(window, "Compare…")
    assert "Carter 2" in [one.text() for one in opened(window).findChildren(QAbstractButton)]
    opened(window).close()
    window.activateWindow()
    click(window, "Wait")
    table.play("Return")
    assert "Nell waits." in table.log


def test_the_close_up_says_when_a_person_falls_and_not_that_they_break(table):
    [meter] = [one for one in table.screen.close_up.findChildren(Meter) if one.isVisible()]
    assert "unconscious at 0" in meter.accessibleDescription()


def test_a_fight_is_played_to_its_end_and_a_rest_mends_the_winner(table, window):
    table.play(6, 6, 1, 6, 1, 6, 1, 6)
    assert table.scene.sides_standing() == {PARTY}
    click(window, "End the fight")
    window.reveal(ScreenLink("session", "rest"))
    assert window.workspace.get(Sheet, "nell").knocks == 1
    click(window, "Pass 1 day")
    assert window.workspace.get(Sheet, "nell").knocks == 0


def test_the_gm_deals_damage_and_gives_a_condition(table, window):
    table.click_card("Carter 2")
    click(window, "Damage…")
    type_in(find(opened(window), "Amount"), "3", enter=True)
    assert table.sheet("Carter 2").state == "unconscious"
    click(window, "Condition…")
    type_in(find(opened(window), "Name", QLineEdit), "Soaked", enter=True)
    assert [one.name for sheet in table.scene.sheets.values() for one in sheet.conditions] == ["Soaked"]


def test_the_players_see_the_fight_without_a_foes_numbers(table, window):
    table.play(6, 6)
    pick(window.menus.view, "Players' window")
    players = window.menus.players
    log = " ".join(
        f"{one.accessibleName()} {one.accessibleDescription()}" for one in players.findChildren(QWidget)
    )
    assert "Nell hits Carter 1." in log
    assert "Carter 1 gives Nell 1 knock." in log
    assert not players.grab().isNull()


def test_every_part_of_every_screen_opens(inn, window):
    parts = list(tour(window))
    assert {"sheet", "campaign-prop", "session-rest", "playtest-what if", "turn"} <= set(parts)
    assert "playtest-side by side" not in parts


def test_every_screen_opens_on_the_bare_rules(start, window):
    start("toy", bare=True)
    for screen in ("characters", "fight", "session", "campaign", "playtest"):
        window.reveal(ScreenLink(screen))
        assert (window.screen_key, bool(texts(window.current_screen))) == (screen, True)


def test_a_quick_foe_is_offered_and_an_object_is_not(inn, window):
    window.reveal(ScreenLink("characters"))
    new = find(window, "New", QAbstractButton)
    pick(new, "Quick foe…")
    assert "Object…" not in [one.text() for one in new.menu().actions()]
    click(opened(window), "Add to the foes")
    assert [one.name for one in inn.sheets("foe")] == ["Carter", "Rowdy"]


@cache
def nell_wins(her_grit=3, carters=(3, 3)):
    """The exact chance, from the rules' text: she acts first and hits half the time, and each carter a third."""
    if her_grit <= 0 or not carters:
        return float(not carters)
    after_her_hit = tuple(grit for grit in (carters[0] - 2, *carters[1:]) if grit > 0)
    courses = Counter()
    for standing in (carters, after_her_hit):
        for hits in product((True, False, False), repeat=len(standing)):
            courses[her_grit - sum(hits), standing] += 1 / 2 / 3 ** len(standing)
    nothing_happens = courses.pop((her_grit, carters))
    return sum(chance * nell_wins(*then) for then, chance in courses.items()) / (1 - nothing_happens)


@pytest.mark.parametrize("tactics", ["plain", "smart"])
def test_the_simulator_finds_the_exact_chance(start, tactics):
    setup = SimulationSetup(start("toy").scene("last-orders"), tactics)
    low, high = Simulator(setup).play(range(4000)).chance(PARTY).bounds
    assert low < nell_wins() < high


def test_playtest_simulates_it_and_tries_its_house_rule(qtbot, inn, window):
    window.reveal(ScreenLink("playtest"))
    screen = window.current_screen
    qtbot.waitUntil(lambda: "from 2,000 fights each" in texts(screen), timeout=20_000)
    screen.model.choose(study="what if", subject=RULES)
    qtbot.waitUntil(lambda: "Done" in texts(screen), timeout=20_000)
    assert [one.position for one in screen.pages["what if"].curve.results] == list(range(3, 10))


@pytest.mark.parametrize(
    ("document", "words"),
    [
        ("Character sheet", "Nell"),
        ("Blank sheet", "brawn"),
        ("Party summary", "Nell"),
        ("Rules reference", "is 6 or more"),
    ],
)
def test_each_document_is_printed(inn, window, saved, document, words):
    window.reveal(ScreenLink("characters", "nell"))
    press("Ctrl+P")
    click(opened(window), document)
    click(opened(window), "Save as PDF…")
    assert words.lower() in pages_in(saved(".pdf"))[0].lower()


def test_a_character_goes_home_and_comes_back_changed(start, campaigns, open_library, tmp_path):
    start("toy")
    gm = Person(campaigns, tmp_path, "nell")
    player = Person(Campaigns(open_library("home")), tmp_path, "nell")
    player.join(gm.send_pack())
    player.receive(gm.send())
    assert player.sheet == gm.sheet
    player.edit(prop="stool")
    gm.edit(knocks=1)
    assert told(gm.receive(player.send())) == {"Prop": "Ladle → Stool"}
    assert (gm.sheet.prop, gm.sheet.knocks) == ("stool", 1)


def test_a_whole_campaign_opens_again_in_mid_fight(table, window, open_window, tmp_path):
    table.play(6)
    here = window.workspace
    elsewhere = open_window("elsewhere")
    elsewhere.open_files([Person(window.campaigns, tmp_path).send_everything()])
    QApplication.processEvents()
    there = elsewhere.workspace
    assert (there.system.key, there.campaign.entries) == ("toy", here.campaign.entries)
    assert there.everything(Sheet) == here.everything(Sheet)
    assert there.everything(Fight) == here.everything(Fight)
    assert there.lines(LogFilter()) == here.lines(LogFilter())
