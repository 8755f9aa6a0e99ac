"""The d100 sheet and its guided creation, by mouse and keyboard."""

from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from cran_desktop.rules.d100.character import quick, skills, stats
from cran_desktop.rules.d100.character.sheet import Item
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.storage.history import ScreenLink
from cran_desktop.views.kit import SimpleTable
from tests.fighting import fight_of
from tests.gestures import choose, click, click_cell, find, last_toast, opened, pick, press, texts, type_in
from tests.views.d100.d100_gestures import dice, log, search_and_take


@pytest.fixture
def view(window, start):
    start("d100")
    window.reveal(ScreenLink("characters", "anders-quill"))
    return window.current_screen.sheet_view


@pytest.fixture
def new(view):
    pick(find(view.window(), "New"), "Blank character")
    type_in(find(view, "Name"), "<b>Żaneta & Co", enter=True)
    return view


def table(view, name):
    return find(view, name, SimpleTable)


def click_row(rows, text):
    number = next(number for number, one in enumerate(rows.rows) if one.cells[0].startswith(text))
    click_cell(rows, number)


def rating(view, skill, speciality=""):
    return skills.rating(view.model.campaign, view.model.sheet, (skill, speciality)).value


def store(view, record):
    with view.model.workspace.step("setting up", ScreenLink("characters")) as step:
        step.put(record)


def test_a_weapon_shows_its_rounds_and_is_reloaded_on_the_sheet(view):
    workspace = view.model.workspace
    sheet = view.model.sheet
    with workspace.step("the shots", ScreenLink("characters")) as step:
        step.put(sheet.with_item(sheet.items[0].but(fired=3)))
    assert "2/5 rounds" in texts(view)
    click(view, "Gear")
    click_row(table(view, "Gear"), "Shotgun")
    pick(find(view, "Item"), "Reload")
    assert "5/5 rounds" in texts(view)


def test_from_creation_through_a_contest_and_a_gunfight_to_experience(new, window):
    workspace, model = new.model.workspace, new.model
    type_in(find(new, "Name"), model.sheet.name.replace("Ż", "Z"), enter=True)
    for die in "5 0 5 5 5 5 10 5 5".split():  # noqa: SIM905
        type_in(QApplication.focusWidget(), die, enter=True)
    type_in(find(new, "Points in Dexterity"), "20", enter=True)
    type_in(find(new, "Points in Reflexes"), "30", enter=True)
    click(new, "Next")
    click_row(table(new, "Cultures"), "Base culture")
    click(new, "Next")
    type_in(find(new, "Search careers"), "police", enter=True)
    click(new, "Next")
    click(new, "Add gear")
    type_in(find(opened(window), "Search"), "pistol")
    click_row(opened(window).table, "Pistol")
    click(opened(window), "Take")
    click(opened(window), "Close")
    click(new, "Finish creation")
    handguns = rating(new, "handguns")
    assert (model.sheet.finished, model.sheet.rolls["Dexterity"], handguns > 30) == (True, 10, True)

    click(new, "Contest…")
    contest = opened(window)
    search_and_take(contest, "First side: skill or characteristic", "deception")
    choose(find(contest, "Second side"), "Anders Quill")
    dice(contest, 10, 99, 10, 99)
    assert log(workspace)[-1] == "<b>Zaneta & Co wins the contest against Anders Quill, 2–0."
    click(contest, "Close")
    window.activateWindow()  # With no window manager, nothing else gives it back the keyboard.

    thug = replace(quick.from_quick(quick.QuickFoe(endurance=20), "thug"), role="copy")
    fight = fight_of(window, [model.sheet], [thug])
    before = workspace.history.to_undo, fight.scene.sheets
    type_in(find(window, "Distance"), "51", enter=True)
    assert "reaches 50 m, not 51 m" in texts(window)
    assert fight.scene.sheets == before[1]
    type_in(find(window, "Distance"), "12", enter=True)
    before = workspace.history.to_undo
    fight.play(101)
    assert "cannot give 101" in fight.problem
    assert workspace.history.to_undo == before
    fight.play(handguns - 20, 25)
    assert "shoots Thug with the pistol for 25. Thug falls unconscious." in fight.log

    window.reveal(ScreenLink("characters", model.id))
    click(new, "Experience…")
    click(opened(window), "Danger")
    type_in(find(opened(window), "Hours"), "25")
    click(opened(window), "Give the hours")
    assert rating(new, "handguns") == handguns + 2
    assert model.sheet.practice_of("deception").hours == {"danger": 5}


def keys(*texts):
    """Each text and Enter, wherever the keyboard is."""
    for text in texts:
        QApplication.processEvents()
        QTest.keyClicks(QApplication.focusWidget(), text)
        press("Return")


def test_creation_needs_neither_the_mouse_nor_tab(new, window):
    keys("7", "", *"1234567")
    assert (new.model.sheet.rolls["Agility"], len(new.model.sheet.rolls)) == (7, 9)
    keys("20", *"00000000")
    assert find(new, "Points in Agility").hasFocus(), "Points are left, so it goes round again."
    press("Shift+Return")
    press("Down")
    keys("", "soldier", "", "merchant", "Dutch", "doctor")
    press("Ctrl+Return")
    assert find(new, "Add gear").hasFocus()
    press("Ctrl+Return")
    sheet = new.model.sheet
    assert (sheet.finished, sum(sheet.points.values()), sheet.culture != "") == (True, 50, True)
    assert [term.career for term in sheet.terms] == ["soldier", "soldier", "merchant-sailor", "doctor"]


def test_shift_enter_rolls_the_d10s_that_are_left_and_never_one_that_is_typed(new):
    keys("7")
    press("Shift+Return")
    rolls = new.model.sheet.rolls
    assert (rolls["Agility"], len(rolls), find(new, "Points in Agility").hasFocus()) == (7, 9, True)
    find(new, "d10 for Agility").setFocus()
    press("Shift+Return")
    assert new.model.sheet.rolls == rolls


def test_the_next_character_finds_every_career_in_the_order_of_the_alphabet(new):
    click(new, "3 Careers")
    type_in(find(new, "Search careers"), "soldier")
    pick(find(new.window(), "New"), "Blank character")
    click(new, "3 Careers")
    assert [one.cells[0] for one in table(new, "Careers").rows[:2]] == ["Academic", "Actor"]


@pytest.mark.parametrize(
    ("field", "typed", "cause"),
    [
        ("Points in Agility", "51", "overspends by 1 point"),
        ("Points in Agility", "-1", "not taken from it"),
        ("Points in Agility", "2.5", "whole number"),
        ("d10 for Agility", "11", "1 to 10, not 11"),
    ],
)
def test_a_bad_number_is_named_and_changes_nothing(new, field, typed, cause):
    before, shown = new.model.sheet, find(new, field).text()
    type_in(find(new, field), typed, enter=True)
    assert cause in last_toast(new)
    assert (new.model.sheet, find(new, field).text(), find(new, field).hasFocus()) == (before, shown, True)


def test_finish_waits_for_what_is_missing_and_says_what(new):
    assert "No culture is chosen" in find(new, "Finish creation").toolTip()
    click(new, "Roll the d10s")
    click(new, "Strength +5")
    click(new, "Spread the rest evenly")
    assert "0 points left" in texts(new)
    assert not find(new, "Agility +1").isEnabled()
    click(new, "2 Culture")
    click_row(table(new, "Cultures"), "Dockside")
    type_in(find(new, "Native language"), "Polish", enter=True)
    assert table(new, "Skills from the culture").rows[0].cells[:2] == ["Language (Polish)", "+50"]
    assert find(new, "Finish creation").isEnabled()


def test_a_culture_that_cannot_be_stored_is_not_left_chosen(new):
    click(new, "2 Culture")
    cultures = table(new, "Cultures")
    click_row(cultures, "Base culture")
    new.model.workspace.library.database.pragma("query_only = ON")
    click_row(cultures, "Dockside")
    assert cultures.chosen_key() == new.model.sheet.culture == cultures.rows[0].key


def test_a_term_shows_its_price_first_asks_its_speciality_and_can_be_dropped(new):
    click(new, "3 Careers")
    type_in(find(new, "Search careers"), "merchant", enter=True)
    assert (new.model.sheet.terms, "Age 18 → 22" in texts(new)) == ((), True)
    type_in(QApplication.focusWidget(), "Dutch", enter=True)
    click(new, "Serve this term")
    assert "Agility −2" in texts(new)
    click(new, "Drop the term as Merchant sailor, 18–22")
    assert rating(new, "language", "Dutch") == 10


def test_trained_skills_come_first_and_the_chosen_one_is_explained(view):
    trained = [one.strong for one in table(view, "Skills").rows]
    assert (len(trained) > 100, trained == sorted(trained, reverse=True)) == (True, True)
    type_in(find(view, "Search skills"), "drive wh")
    assert "base 10, Dexterity +8, culture +30, careers +20" in texts(view)
    press("Return")
    dice(opened(view.window()), 68)
    assert log(view.model.workspace) == ["Anders Quill succeeds at Drive wheeled vehicles with 1 degree."]


def test_a_speciality_is_added_and_the_gm_sets_it_with_a_reason(view, window):
    type_in(find(view, "Search skills"), "instrument", enter=True)
    type_in(find(opened(window), "Speciality"), "Oboe", enter=True)
    click(view, "Edit this rating")
    type_in(find(opened(window), "Instrument (Oboe)"), "40", enter=True)
    assert "Give a reason" in texts(opened(window))
    type_in(find(opened(window), "Reason"), "school band", enter=True)
    assert rating(view, "instrument", "Oboe") == 40
    click(view, "History")
    assert table(view, "History").rows[0].cells[1] == "Instrument (Oboe) 18 → 40: school band"


def test_a_one_off_is_made_worn_and_removed(view, window):
    click(view, "Gear")
    click(view, "Add gear")
    pick(find(opened(window), "One-off"), "Armour…")
    type_in(find(opened(window), "Name"), "Stove door")
    type_in(find(opened(window), "Armour"), "9")
    click(opened(window), "Add it")
    click_row(table(view, "Gear"), "Stove door")
    choose(find(view, "Where"), "worn")
    assert "Armour stops 9" in texts(view)
    QTest.keyClick(table(view, "Gear"), Qt.Key.Key_Delete)
    assert "Armour stops 2" in texts(view)


def test_armour_that_has_worn_shows_what_is_left_and_is_mended(view):
    store(view, view.model.sheet.with_item(Item(id="v", entry="concealed-vest", ready=True, armour_lost=5)))
    click(view, "Gear")
    click_row(table(view, "Gear"), "Concealed vest")
    assert "armour 3 of 8" in [row.cells[2] for row in table(view, "Gear").rows]
    pick(find(view, "More for this item"), "Mend")
    assert "Armour stops 8" in texts(view)


def test_buying_takes_the_money(view, window):
    click(view, "Gear")
    click(view, "Add gear")
    type_in(find(opened(window), "Search"), "laptop")
    click(opened(window), "Buy")
    assert view.model.sheet.money == 1900 - view.model.campaign.entries["laptop"].price


def test_a_wound_meets_armour_hinders_from_half_endurance_and_heals_with_rest(view, window):
    click(view, "Wound…")
    type_in(find(opened(window), "Amount"), "29", enter=True)
    assert (view.model.sheet.damage, "wounded, −10" in texts(view)) == (27, True)
    assert table(view, "Attacks").rows[0].cells[1] == "55"
    click(view, "Rest…")
    click(opened(window), "Under care")
    type_in(find(opened(window), "Days"), "3", enter=True)
    assert view.model.sheet.damage == 15
    pick(find(view, "GM's edits"), "Declare dead")
    assert "dead do not heal" in find(view, "Heal…").toolTip()


def test_a_tenth_characteristic_appears_once_named(view):
    store(view, view.model.campaign.with_house_rule("tenth", "Luck & <i>fate").info)
    click(view, "Roll the missing d10")
    assert "Luck & <i>fate" in texts(view)
    assert view.model.sheet.rolls["Tenth"] in range(1, 11)


def test_a_foes_copy_is_overridden_with_no_reason_and_its_original_stays(view, window):
    workspace = view.model.workspace
    copy = next(one for one in workspace.sheets("copy") if not one.is_object)
    foes = workspace.sheets("foe")
    window.reveal(ScreenLink("characters", copy.id))
    pick(find(view, "GM's edits"), "Edit the numbers…")
    type_in(find(opened(window), "Endurance"), "77")
    type_in(find(opened(window), "Attack rating"), "88", enter=True)
    edited = workspace.get(Sheet, copy.id)
    assert (stats.characteristic(workspace.campaign, edited, "Endurance").value, edited.attack) == (77, 88)
    assert (workspace.sheets("foe"), log(workspace, public=True)) == (foes, [])


def test_a_foe_is_built_with_no_budget(view):
    pick(find(view.window(), "New"), "Foe")
    type_in(find(view, "Points in Strength"), "90", enter=True)
    assert view.model.sheet.points == {"Strength": 90}


def test_a_vehicle_shows_structure_and_is_repaired(view, window):
    car = replace(quick.from_quick(view.model.campaign.entries["car"], "car"), damage=150)
    store(view, car)
    window.reveal(ScreenLink("characters", "car"))
    assert ("broken" in texts(view), "Agility" in texts(view)) == (True, False)
    click(view, "Repair…")
    type_in(find(opened(window), "Amount"), "100", enter=True)
    assert "damaged" in texts(view)


def test_a_player_gets_no_gm_controls(view):
    store(view, replace(view.model.campaign.info, for_player=True))
    sheet = view.window().current_screen.sheet_view
    shown = {
        one.accessibleName() or one.text()
        for one in sheet.findChildren(type(find(sheet, "Contest…")))
        if one.isVisible()
    }
    assert "Roll this skill" in shown
    assert not shown & {"GM's edits", "Edit this rating", "Experience…"}


def tab_stops(start):
    """The names of what Tab reaches, until it comes round again."""
    start.setFocus()
    stops = [start]
    while stops.count(stops[-1]) == 1:
        press("Tab")
        stops.append(QApplication.focusWidget())
    assert stops[-1] is start, "Tab is caught in a loop"
    return [one.accessibleName() for one in stops]


@pytest.mark.parametrize(
    ("step", "in_order"),
    [
        ("1 Characteristics", ["d10 for Agility", "Points in Willpower"]),
        ("2 Culture", ["Cultures"]),
        ("3 Careers", ["Search careers", "Skills gained"]),
        ("4 Gear and sheet", ["Agility 40", "Roll Willpower", "Age 18", "Add gear", "Attacks"]),
    ],
)
def test_tab_goes_through_each_step_in_order_and_out_again(new, step, in_order):
    click(new, step)
    stops = tab_stops(find(new, "Name"))
    assert [one for one in stops if one in in_order] == in_order


@pytest.mark.parametrize(
    ("opener", "stop"), [("Roll Agility", "Modifier"), ("Contest…", "Second side"), ("Experience…", "Hours")]
)
def test_tab_goes_round_each_dialog(view, window, opener, stop):
    click(view, opener)
    assert stop in tab_stops(find(opened(window), "Close"))


def test_escape_leaves_the_distance_for_the_roll(view, window):
    thug = replace(quick.from_quick(quick.QuickFoe(endurance=20), "thug"), role="copy")
    fight_of(window, [view.model.sheet], [thug])
    type_in(find(window, "Distance"), "12", enter=True)
    press("Q")
    assert find(window, "Distance").hasFocus()
    press("Esc")
    assert find(window, "Attack roll").hasFocus()
