import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QLineEdit

from tests.gestures import choose, click, find, last_toast, press, texts, type_in
from tests.views.screens.campaign.campaign_gestures import add_entry, enter, names, reached, turn_to

MOVE = "Move, metres a turn"


def origin(page):
    return next(row.cells[2] for row in page.table.rows if row.key == page.model.key)


@pytest.mark.parametrize("system", ["cran", "d100"])
def test_every_setting_has_an_editor_and_looking_changes_nothing(start, window, system):
    workspace = start(system, bare=True)
    page = turn_to(window, "House rules")
    settings = {key: one for key, one in workspace.campaign.settings.items() if not one.moved_to}
    assert names(page) == [one.label for one in settings.values()]
    for key in settings:
        page.reveal(key)
        assert page.editor.focusProxy().isEnabled()
    assert workspace.history.to_undo is None


def test_a_formula_is_previewed_saved_and_reset(qtbot, start, window):
    workspace = start()
    page = turn_to(window, "House rules", MOVE)
    type_in(find(page, MOVE, QLineEdit), "ST + 1")
    qtbot.waitUntil(lambda: ["10", "6", "11"] in [list(row.cells) for row in page.editor.table.rows])
    press("Return")
    assert (workspace.campaign.value("move"), origin(page)) == ("ST + 1", "house")
    assert reached(window, page.panel)["Maud Harrow"].startswith("Move 6 → ")
    click(page, "Reset")
    assert (workspace.campaign.info.house, origin(page)) == ({}, "starter")


@pytest.mark.parametrize(
    ("formula", "reason"),
    [
        ("max(0, 10 / (ST - 12))", "divides by zero when ST is 12"),
        ("9 ^ 9 ^ 9", "runs away"),
        ("luck", "“luck” is unknown"),
        ("ST - 5", "Write max(0, …) around it"),
    ],
)
def test_a_wrong_formula_is_refused_with_the_reason(qtbot, start, window, formula, reason):
    workspace = start(bare=True)
    page = turn_to(window, "House rules", MOVE)
    line = find(page, MOVE, QLineEdit)
    type_in(line, formula)
    qtbot.waitUntil(lambda: reason in texts(page))
    press("Return")
    assert reason in last_toast(window)
    assert (workspace.campaign.info.house, line.text()) == ({}, formula)


def test_half_a_formula_does_not_become_the_rule(qtbot, monkeypatch, start, window):
    monkeypatch.setattr("cran_desktop.views.kit.autosave.PAUSE_MS", 0)
    workspace = start(bare=True)
    page = turn_to(window, "House rules")
    type_in(page.search, "move")
    type_in(find(page, MOVE, QLineEdit), "10")
    qtbot.waitUntil(lambda: "Press Enter to use it." in texts(page))
    assert workspace.campaign.info.house == {}
    turn_to(window, "Overview")
    assert workspace.campaign.info.house == {"move": "10"}


def test_a_preset_sets_both_budgets_in_one_step(start, window):
    workspace = start()
    page = turn_to(window, "House rules", "Starting chp")
    click(page, "Gritty")
    assert workspace.campaign.info.house == {"starting_chp": 30, "starting_exp": 30}
    assert all("Now illegal" in reached(window, page.panel)[one.name] for one in workspace.sheets("party"))
    assert page.panel.verdict.text() == "Touches 6 characters, and makes 6 illegal."
    press("Ctrl+Z")
    assert workspace.campaign.info.house == {}


def test_a_table_is_edited_and_grows_at_its_ends(start, window):
    workspace = start(bare=True)
    page = turn_to(window, "House rules", "Cost of ST, AG and IQ")
    enter(page, "Score 16", 67)
    click(page, "Add a row after the last")
    click(page, "Remove the first row")
    table = workspace.campaign.table("primary_costs")
    assert (min(table), table[16], table[17]) == (8, 67, 87)
    page = turn_to(window, "House rules", "Cost of a skill level")
    assert origin(page) == "author’s"
    assert "starts at 1" in find(page, "Remove the first row").toolTip()


def test_an_option_is_chosen_listed_as_the_houses_and_reset_with_the_rest(start, window):
    workspace = start(bare=True)
    page = turn_to(window, "House rules", "Rounding a location's HP")
    click(page, "Up")
    click(page, "House only")
    assert (workspace.campaign.value("limb_rounding"), names(page)) == ("up", ["Rounding a location's HP"])
    click(page, "Reset all")
    assert workspace.campaign.info.house == {}
    assert "No house rules here" in texts(page)


def test_the_tenth_characteristic_is_named_and_becomes_an_aptitude(start, window):
    workspace = start("d100")
    page = turn_to(window, "House rules", "Name of the tenth characteristic")
    enter(page, "Name of the tenth characteristic", "Luck")
    assert "Luck none → " in reached(window, page.panel)["Winnie Lau"]
    page = add_entry(window, "Skills", "Dice")
    choose(find(page, "Aptitude", QComboBox), "Luck")
    assert workspace.campaign.entries[page.model.key].aptitude == "Tenth"


def test_enter_on_a_rule_and_typing_replaces_its_value(start, window):
    workspace = start("d100", bare=True)
    turn_to(window, "House rules", "Points to spread").table.setFocus()
    press("Return")
    QTest.keyClicks(QApplication.focusWidget(), "60")
    press("Return")
    assert workspace.campaign.number("points") == 60
