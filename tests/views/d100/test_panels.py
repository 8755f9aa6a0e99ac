"""Rolls, contests and experience, as the Session screen and the sheet show them."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QTabWidget

from cran_desktop.rules.d100.character import quick, stats
from cran_desktop.rules.d100.character.sheet import Character
from cran_desktop.rules.d100.session import experience
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.d100.session.checks import CheckModel
from cran_desktop.viewmodels.d100.session.contests import ContestModel
from cran_desktop.viewmodels.d100.session.experience import ExperienceModel
from cran_desktop.viewmodels.d100.session.first_aid import FirstAidModel
from cran_desktop.views.d100.session.checks import CheckPanel
from cran_desktop.views.d100.session.contests import ContestPanel
from cran_desktop.views.d100.session.experience import ExperiencePanel
from cran_desktop.views.d100.session.first_aid import FirstAidPanel
from tests.fighting import fight_of
from tests.gestures import choose, click, find, opened, press, texts, type_in
from tests.views.d100.d100_gestures import dice, log, search_and_take

ANDERS = "anders-quill"
MODELS = {
    FirstAidPanel: FirstAidModel,
    CheckPanel: CheckModel,
    ContestPanel: ContestModel,
    ExperiencePanel: ExperienceModel,
}


@pytest.fixture
def show(qtbot, start, preferences):
    def show_one(panel_type, workspace=None):
        workspace = workspace or start("d100")
        panel = panel_type(MODELS[panel_type](workspace, preferences, ScreenLink("session")))
        panel.workspace = workspace
        workspace.changed.connect(panel.refresh)
        qtbot.addWidget(panel)
        with qtbot.waitActive(panel):
            panel.show()
            panel.activateWindow()
        return panel

    return show_one


def anders(panel):
    return panel.workspace.get(Character, ANDERS)


def test_first_aid_goes_from_the_worst_hurt_to_the_next_and_is_undone_as_one(show, start):
    workspace = start("d100")
    with workspace.step("the wounds", ScreenLink("session")) as step:
        for who, damage in (("winnie-lau", 12), ("dunstan-okoro", 20)):
            step.put(workspace.get(Character, who).but(damage=damage))
    panel = show(FirstAidPanel, workspace)
    assert "Succeeds 43%. Heals 1d10 for each degree, up to 20." in texts(panel)
    dice(panel, 43, 9)
    assert workspace.get(Character, "dunstan-okoro").damage == 11
    assert "up to 12." in texts(panel)
    choose(find(panel, "Patient"), "Dunstan Okoro")
    assert "since their last first aid" in texts(panel)
    workspace.undo()
    assert workspace.get(Character, "dunstan-okoro").damage == 20


def test_the_chance_comes_first_and_the_roll_is_logged_as_one_step(show):
    panel = show(CheckPanel)
    search_and_take(panel, "Who: skill or characteristic", "first aid")
    assert "43% chance" in texts(panel)
    for need in ("References", "Equipment", "Materials"):
        click(panel, need)
    assert "No bonus without time" in texts(panel)
    click(panel, "Time")
    assert "93% chance" in texts(panel)
    dice(panel, 43)
    assert log(panel.workspace) == ["Anders Quill succeeds at First aid with 2 degrees."]
    assert experience.used(anders(panel)) == [("first-aid", "")]
    panel.workspace.undo()
    assert (log(panel.workspace), experience.used(anders(panel))) == ([], [])


def test_a_roll_of_101_is_refused_and_changes_nothing(show):
    panel = show(CheckPanel)
    dice(panel, 101)
    assert "cannot give 101" in texts(panel)
    assert panel.workspace.history.to_undo is None


def test_impossible_and_certain_rolls_say_so_and_the_gm_can_hide_the_odds(show, preferences):
    panel = show(CheckPanel)
    click(panel, "Resisted by")
    type_in(find(panel, "Opposing rating"), "120", enter=True)
    assert "Impossible" in texts(panel).splitlines()
    type_in(find(panel, "Modifier"), "150", enter=True)
    assert "Certain" in texts(panel).splitlines()
    preferences.set("show_odds", False)
    panel.refresh()
    assert "Certain" not in texts(panel).splitlines()


def test_a_secret_roll_with_the_apps_dice_is_kept_from_the_players(show):
    panel = show(CheckPanel)
    click(panel, "Secret")
    dice(panel, "")
    assert (len(log(panel.workspace)), log(panel.workspace, public=True)) == (1, [])


@pytest.mark.parametrize("panel_type", [CheckPanel, ContestPanel])
def test_with_nobody_to_roll_it_says_what_to_do(show, start, panel_type):
    assert "Make a character" in texts(show(panel_type, start("d100", bare=True)))


def test_a_contest_keeps_its_dice_through_another_change_and_does_not_undo_that_change(show):
    panel = show(ContestPanel)
    choose(find(panel, "Second side"), "Winnie Lau")
    dice(panel, 20, 99)
    other = show(CheckPanel, panel.workspace)
    search_and_take(other, "Who: skill or characteristic", "sailing")
    dice(other, 50)
    dice(panel, 20, 99)
    assert log(panel.workspace)[-1] == "Anders Quill wins the contest against Winnie Lau, 2–0."
    assert experience.used(anders(panel)) == [("sailing", "")]


def test_a_contest_ends_with_each_exchange_told(show):
    panel = show(ContestPanel)
    dice(panel, 99, 99, 20, 99, 20, 99)
    assert "Anders Quill and Opponent tie an exchange.\nAnders Quill takes an exchange: 1–0." in texts(panel)


def test_in_a_fight_a_foes_copy_rolls_with_its_wounds_and_normal_circumstances_are_warned_of(
    show, window, start
):
    workspace = start("d100")
    thug = quick.from_quick(quick.QuickFoe(endurance=20), "thug").but(role="copy", damage=10)
    fight_of(window, [workspace.get(Character, ANDERS)], [thug])
    panel = show(CheckPanel, workspace)
    choose(find(panel, "Who"), "Thug (in a fight)")
    assert "40% chance" in texts(panel)
    click(panel, "Normal circumstances")
    assert "Thug is in a fight" in texts(panel)
    choose(find(panel, "Who"), "Winnie Lau")
    assert "is in a fight" not in texts(panel)


def test_a_hopeless_contest_is_recorded_only_when_asked(show):
    panel = show(ContestPanel)
    for side in ("First side", "Second side"):
        type_in(find(panel, f"{side}: modifier"), "-200", enter=True)
    assert log(panel.workspace) == []
    click(panel, "Record the draw")
    assert log(panel.workspace) == ["Anders Quill and Opponent draw: neither can succeed."]


def test_the_party_gets_hours_in_used_and_added_skills_as_one_step(show):
    roll = show(CheckPanel)
    search_and_take(roll, "Who: skill or characteristic", "first aid")
    dice(roll, 90)
    panel = show(ExperiencePanel, roll.workspace)
    search_and_take(panel, "Add a skill…", "language")
    type_in(find(opened(panel), "Speciality"), "Dutch", enter=True)
    type_in(find(panel, "Hours"), "250")
    tree = find(panel, "Skills that gain")
    first_aid = tree.topLevelItem(0).child(0)
    assert [first_aid.text(place) for place in range(3)] == ["First aid (used)", "43 → 45", "50 hours"]
    tree.setCurrentItem(tree.topLevelItem(0).child(1))
    QTest.keyClick(tree, Qt.Key.Key_Space)
    click(panel, "Give the hours")
    party = panel.workspace.sheets("party")
    assert [one.practice_of("language", "Dutch").points for one in party] == [0, 2, 2, 2]
    assert anders(panel).practice_of("first-aid").hours == {"work": 50}
    panel.workspace.undo()
    assert experience.used(anders(panel)) == [("first-aid", "")]


def test_years_pass_for_one_character_after_a_preview(show):
    panel = show(ExperiencePanel)
    choose(find(panel, "Who gains"), "Anders Quill")
    panel.findChild(QTabWidget).setCurrentIndex(1)
    type_in(find(panel, "Years"), "10")
    assert [one.cells[1] for one in find(panel, "Ageing").rows] == ["30 → 40"]
    click(panel, "Pass the years")
    assert stats.age(panel.workspace.campaign, anders(panel)).value == 40
    assert sum(one.years_since == 10 for one in panel.workspace.sheets("party")) == 1


def test_the_party_is_compared_and_the_arrow_keys_hand_over_the_roll(show):
    panel = show(CheckPanel)
    assert [one.cells[2] for one in find(panel, "The party at this").rows] == ["45%", "43%", "58%", "45%"]
    QTest.keyClick(find(panel, "The party at this"), Qt.Key.Key_Down)
    dice(panel, 44)
    assert "Dunstan Okoro fails at Perception." in texts(panel)
    panel.workspace.undo()
    assert "fails" not in texts(panel)


@pytest.fixture
def evening(window, start):
    start("d100")
    window.reveal(ScreenLink("session"))
    return window.current_screen


def test_a_roll_is_found_handed_on_and_made_from_the_keyboard(evening, window):
    press("Ctrl+F")
    press("F")
    search = find(opened(window), "Search skills")
    assert search.text() == "f"
    type_in(search, "first aid", enter=True)
    window.activateWindow()
    press("Down")
    type_in(QApplication.focusWidget(), "1", enter=True)
    assert log(evening.workspace)[-1].startswith("Dunstan Okoro succeeds at First aid")


def test_the_party_rolls_as_one_step_without_those_who_are_down(show):
    panel = show(CheckPanel)
    with panel.workspace.step("a blow", ScreenLink()) as step:
        step.put(anders(panel).but(damage=60))
    click(panel, "Roll for the party")
    assert [line.split()[0] for line in log(panel.workspace)] == ["Dunstan", "Ines", "Winnie"]
    panel.workspace.undo()
    assert log(panel.workspace) == []


def test_undo_in_mid_contest_takes_back_a_roll_and_not_the_step_before(evening):
    dice(evening, 1)
    before = log(evening.workspace)
    evening.reveal("contest")
    contest = evening.findChild(ContestPanel)
    dice(contest, 1, 99, 99)
    press("Ctrl+Z")
    assert log(evening.workspace) == before
    dice(contest, 1, 99)
    assert log(evening.workspace)[-1].endswith("wins the contest against Opponent, 2–0.")
    press("Ctrl+Z")
    assert log(evening.workspace) == before


def test_the_keyboard_is_in_the_hours_before_an_award_and_after(evening):
    dice(evening, 1)
    evening.workspace.revealed.emit(ScreenLink("session", "experience"))
    panel = evening.findChild(ExperiencePanel)
    search_and_take(panel, "Add a skill…", "dodge")
    panel.window().activateWindow()
    press("Ctrl+F")
    QTest.keyClicks(QApplication.focusWidget(), "25")
    assert find(panel, "Hours").value() == 25
    click(panel, "Give the hours")
    assert find(panel, "Hours").hasFocus()
    panel.findChild(QTabWidget).setCurrentIndex(1)
    QTest.keyClicks(QApplication.focusWidget(), "12")
    assert find(panel, "Years").value() == 12
