from dataclasses import replace

import pytest
from PySide6.QtWidgets import QApplication, QLabel

from cran_desktop.rules.combat.fight import Fight
from cran_desktop.rules.cran.character.quick import QuickFoe, from_quick
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.fight.option_odds import compared, heat_map
from cran_desktop.views.kit import OddsBar
from tests.fighting import Table, fight_of
from tests.gestures import click, find, opened, pick, texts


def test_a_plain_attack_with_real_dice_takes_four_inputs(table):
    table.play("Alt+2", "D", 12, 2)
    assert "Ansa hits Troll with the sword for 4." in table.log
    assert (table.inputs, table.acting) == (4, "Orc")


def test_a_manoeuvre_a_location_and_a_health_roll_take_one_input_each(table):
    table.play("Alt+2", "H", "Shift+A", "D", 16, 1, 9)
    assert table.sheet("Troll").wounds.at("right arm").damage == 5
    assert (table.inputs, table.acting, table.stance("Ansa").manoeuvre) == (7, "Orc", "heavy-blow")


def test_the_same_attack_again_with_the_apps_dice_takes_two_inputs_and_undo_one(table):
    table.play("Alt+2", "Shift+H", "D", 3, "W", "Return", "W", "Return")
    table.window.workspace.random.randint = lambda low, high: high
    table.inputs = 0
    table.play("Return", "Return")
    assert "Ansa hits Troll in the head" in table.log
    assert table.inputs == 2
    table.play("Ctrl+Z")
    assert "hits" not in table.log


def test_the_best_defence_is_assumed_when_the_roll_is_typed_at_once(table):
    table.play(16)
    assert [given.answer for given in table.scene.fight.pending.given] == ["block", 16]


@pytest.mark.parametrize(
    ("typed", "cause"), [("19", "3d6 cannot give 19"), ("4.5", "is not a roll"), ("=win", "is not a result")]
)
def test_an_impossible_roll_is_named_and_changes_nothing(table, typed, cause):
    before = table.window.workspace.history.to_undo
    table.enter(typed)
    assert cause in table.problem
    assert table.window.workspace.history.to_undo == before


def test_undo_brings_back_a_shattered_shield_and_the_block_and_redo_the_same_dice(table):
    before = table.scene
    table.play("B", 10, 6)
    after, log = table.scene, table.log
    assert "shield shatters" in log
    table.play("Ctrl+Z")
    assert (table.scene.sheets, table.stance("Orc").defences_used) == (before.sheets, 0)
    assert "shatters" not in table.log
    table.play("Ctrl+Y")
    assert (table.scene.sheets, table.scene.fight, table.log) == (after.sheets, after.fight, log)


def test_undo_works_after_another_screen_a_new_theme_and_a_restart(table, open_window, preferences):
    table.play("N", 4)
    assert "Orc is stunned and loses the turn" in table.log
    table.window.reveal(ScreenLink("characters"))
    preferences.set("theme", "dark")
    window = open_window()
    window.menus.undo.trigger()
    assert window.screen_key == "fight"
    assert Table(window).sheet("Orc").wounds.general == 0
    preferences.set("theme", "system")


def test_a_half_finished_attack_resumes_at_the_same_prompt(table, open_window):
    table.play("Alt+2", "Shift+K", "P", 17)
    table = Table(open_window())
    table.play(1)
    assert table.sheet("Troll").wounds.at("right leg").damage == 3


def test_a_forgotten_modifier_keeps_the_dice_already_rolled(table):
    table.play("D", 10)
    pick(find(table.screen, "Situation"), "Dim light")
    assert table.scene.fight.pending.command.situations == ("dim-light",)
    assert [given.answer for given in table.scene.fight.pending.given] == ["dodge", 10]


def test_escape_cancels_the_action(table):
    table.play("P", 16, "Esc")
    assert (table.scene.fight.pending, table.acting, table.stance("Orc").defences_used) == (None, "Ansa", 0)


def test_the_gm_can_rule_a_result_and_an_amount_and_the_log_says_so(table):
    pick(find(table.screen, "GM's ruling"), "Hit")
    table.enter("=3")
    assert "hits Orc with the sword for 3" in table.log
    assert "the GM rules: hit · damage 3 (ruled by the GM)" in table.log


def test_a_click_on_an_enemy_or_the_figure_aims_and_on_a_friend_only_looks(table):
    table.play("W", "Return")
    table.click_card("Troll")
    assert table.screen.close_up.who == "Troll"
    assert table.screen.turn.plan.title == "Orc attacks Ansa"
    table.click_card("Ansa")
    table.screen.close_up.figure.spot("left foot").click()
    table.play("N", 1, 3)
    assert table.sheet("Ansa").wounds.at("left foot").damage == 3


def test_foes_set_to_automatic_need_one_key_a_turn(table):
    pick(table.screen.switcher, "The app plays the foes")
    table.play("W", "Return", "N")
    assert "Orc hits Ansa" in table.log


def test_a_shot_needs_a_distance_which_is_then_remembered(window, start, swordsman):
    start(bare=True)
    table = fight_of(window, [swordsman("Ansa", 13, "party", max_range=50, speed=2)], [swordsman("Orc", 12)])
    assert "A shot needs a distance" in texts(table.screen)
    table.play("Q", 60)
    assert "reaches 50 m, not 60 m" in texts(table.screen)
    table.play("Q", 30, 3, "W", "Return")
    assert (table.acting, table.screen.turn.plan.command.distance) == ("Ansa", 30)
    table.play("W", "Return", "N", 1)
    assert (table.acting, table.screen.turn.plan.command.distance) == ("Ansa", 1)


def test_odds_show_for_each_defence_manoeuvre_and_location_unless_hidden(table, preferences, qtbot):
    def bars(parent):
        QApplication.processEvents()
        return [bar.accessibleName() for bar in parent.findChildren(OddsBar) if bar.isVisible()]

    assert bars(table.screen)[0] == "miss 26%, defended 24%, shield 12%, hit 38%"
    table.play("?")
    assert "Press: miss 9%, defended 17%, shield 11%, hit 63%" in bars(opened(table.window))
    click(opened(table.window), "Press")
    assert table.screen.turn.plan.command.manoeuvre == "press"
    close_up = table.screen.close_up
    close_up.heat.setCurrentText("Chance to hit")
    close_up.heat.activated.emit(1)
    assert (close_up.figure.parts["body"].note, close_up.figure.parts["head"].note) == ("63%", "26%")
    pick(table.window.menus.view, "Show odds")
    assert (bars(table.screen), close_up.figure.parts["head"].note) == ([], "")


def test_a_comparison_shows_what_a_manoeuvre_risks_and_which_target_is_easier(table):
    table.play("?")
    popover = opened(table.window)
    cells = {one.accessibleName() for one in popover.findChildren(QLabel)}
    assert {"Press, Hit back: 63%", "Attack, Hit back: 38%", "Defend, Hit back: 9%"} <= cells
    assert not any(cell.startswith("Run,") for cell in cells)
    click(popover, "Targets")
    click(popover, "Troll")
    assert table.screen.turn.plan.title == "Ansa attacks Troll"


def test_the_heat_map_of_damage_is_hottest_where_a_blow_does_most(table):
    heat = heat_map(table.screen.turn, "damage")
    # 81 rolls in 216 hit the body, and 20 the head, for 1d6+2.
    assert (heat["body"], heat["head"]) == ((1, "≈2.1"), (20 / 81, "≈0.5"))


def test_spells_are_compared_by_their_last_turn_of_casting(window, start):
    workspace = start()
    mage = next(one for one in workspace.sheets("party") if one.name == "Ysolde Venn")
    table = fight_of(window, [mage], [replace(from_quick(QuickFoe(name="Orc"), "orc"), role="copy")])
    click(table.screen, "Cast spell")
    found = compared(table.screen.turn, "spell")
    assert max(one.turns for one in found) > 1
    assert all(one.turns == workspace.campaign.entries[one.option.key].casting_time for one in found)
    assert all(one.odds.results["success"] > 0 for one in found)
    table.play("?")
    click(opened(window), "Frost needle")
    assert table.screen.turn.plan.title == "Ysolde Venn casts Frost needle on Orc"


def test_a_name_with_markup_shows_as_typed_in_the_log(window, start):
    start(bare=True)
    names = ["<b>Tom & Jerry", "<img src=x>"]
    one, other = (replace(from_quick(QuickFoe(name=name), name), role="copy") for name in names)
    table = fight_of(window, [one], [other])
    table.play(3)
    assert "<b>Tom & Jerry misses <img src=x> with" in table.log


@pytest.mark.parametrize("system", ["A CRAN Fantasy fight", "A d100 fight"])
def test_the_sample_is_one_click_away_and_plays_to_the_last_blow(window, system):
    click(window, system)
    window.workspace.random.seed(3)
    table = Table(window)
    table.play("Ctrl+Return", "Ctrl+Return")
    assert table.scene.fight.status == "running"
    while len(table.scene.sides_standing()) > 1 and table.inputs < 300:
        table.play("Shift+Return")
    table.play("Ctrl+Return", "Ctrl+Return")
    assert table.log.endswith("The fight is over.")
    assert len(window.workspace.headings(Fight, "over")) == 1
