"""The CRAN sheet, by mouse and keyboard."""

from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QMenu, QScrollArea, QSpinBox, QToolTip, QWidget

from cran_desktop.rules.cran.character import points, stats
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.model.log import LogFilter
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.storage.history import ScreenLink
from cran_desktop.views.kit import SimpleTable
from tests.gestures import click, click_row, click_tab, find, last_toast, opened, pick, press, texts, type_in


@pytest.fixture
def workspace(start):
    return start("cran")


@pytest.fixture
def show(workspace, window):
    def show_one(sheet_id):
        window.reveal(ScreenLink("characters", sheet_id))
        return window.current_screen.sheet_view

    return show_one


@pytest.fixture
def maud(show):
    """ST 13, HP 15, with sword, shield and mail."""
    return show("maud-harrow")


@pytest.fixture
def newcomer(maud, window):
    pick(find(window, "New"), "Blank character")
    click(window, "4 Gear and sheet")
    return maud


def turn_to(view, title):
    click_tab(view.body.tabs.tabs.tabBar(), title)
    return view.body.tabs.tabs.currentWidget().findChild(SimpleTable)


def touch(view, location):
    figure = view.body.wounds.figure
    QApplication.processEvents()
    QTest.mouseClick(figure, Qt.MouseButton.LeftButton, pos=figure.spot(location).geometry().center())
    return opened(view.window())


def last_line(workspace):
    return workspace.lines(LogFilter())[-1]


def test_a_character_is_built_finished_and_found_after_a_restart(newcomer, window, open_window):
    for name in ("Strength", "Strength", "Agility"):
        click(newcomer, f"Raise {name}")
    click(newcomer, "Add special abilities")
    type_in(opened(window).search, "hard to kill", enter=True)
    click(opened(window), "Close")
    assert "28 chp left" in texts(newcomer)
    assert find(newcomer, "HP 14/14")
    click(newcomer, "Finish creation")
    assert not [
        one for one in newcomer.findChildren(QAbstractButton) if one.isVisible() and one.text() == "+"
    ]
    built = newcomer.model.sheet
    assert (built.finished, built.attributes.ST, built.abilities) == (True, 12, ("hard-to-kill",))
    assert open_window().current_screen.sheet_view.model.sheet == built


def test_what_is_not_legal_is_listed_and_holds_back_the_finish(newcomer, window):
    for _ in range(7):
        click(newcomer, "Raise Charisma")
    assert "Charisma 17 is beyond the cost table" in texts(newcomer)
    assert "Charisma 17" in find(newcomer, "Finish creation").toolTip()
    click(newcomer, "Price Charisma")
    type_in(find(opened(window), "Price", QSpinBox), "55", enter=True)
    assert "5 chp too many are spent" in texts(newcomer)
    assert not find(newcomer, "Finish creation").isEnabled()


def test_a_number_explains_itself_on_focus(maud):
    tile = find(maud, "HP 15/15")
    tile.setFocus(Qt.FocusReason.TabFocusReason)
    assert tile.accessibleDescription() == "Strength 13, Hard to kill +2"
    assert "Hard to kill" in QToolTip.text()


def test_a_gm_edit_needs_its_reason_is_free_and_is_logged(maud, window, workspace):
    before = maud.model.sheet
    click(maud, "GM edit…")
    dialog = opened(window)
    for name, value in (("ST", "18"), ("Rider", "5"), ("Move", "9")):
        type_in(find(dialog, name, QSpinBox), value)
    click(dialog, "Make the change")
    assert "Give the reason" in texts(dialog)
    assert maud.model.sheet == before
    type_in(find(dialog, "Reason"), "A giant's gift", enter=True)
    assert find(maud, "HP 20/20")
    assert find(maud, "Move 9")
    assert points.exp(workspace.campaign, maud.model.sheet) == points.exp(workspace.campaign, before)
    assert "Strength 13 → 18, Rider 2 → 5, Move by the rules → 9" in last_line(workspace).line.text
    assert "A giant's gift" in turn_to(maud, "History").rows[0].cells[1]
    window.undo()
    assert maud.model.sheet == before


def test_a_wound_asks_for_its_health_rolls_and_is_one_step(maud, window, workspace):
    type_in(touch(maud, "left leg").amount, "6", enter=True)
    for total in ("17", "5"):
        assert not maud.model.sheet.wounds.general
        type_in(opened(window).focusWidget(), total, enter=True)
    assert maud.model.sheet.wounds.at("left leg").permanent
    assert find(maud, "Move 1")
    assert "ruined for good" in last_line(workspace).line.text
    window.undo()
    assert not maud.model.sheet.wounds.injuries


def test_armour_is_subtracted_when_asked_and_a_location_heals_by_itself(maud):
    popover = touch(maud, "left leg")
    click(popover, "Ignores armour")
    type_in(popover.amount, "7", enter=True)
    popover = touch(maud, "left leg")
    type_in(popover.amount, "3")
    click(popover, "Heal")
    wounds = maud.model.sheet.wounds
    assert (wounds.at("left leg").damage, wounds.general) == (1, 4)


def test_the_keyboard_alone_records_a_wound(maud, window):
    maud.body.wounds.figure.focus_on("body")
    for key in ("Right", "Down", "Return"):
        press(key)
    QTest.keyClicks(opened(window).focusWidget(), "2")
    QTest.keyClick(opened(window).focusWidget(), Qt.Key.Key_Return)
    assert maud.model.sheet.wounds.at("left hand").damage == 2


def test_the_gm_marks_and_lifts_a_permanent_injury_and_has_the_last_word(maud, workspace):
    for permanent in (True, False):
        click(touch(maud, "left leg"), "Permanently injured")
        assert maud.model.sheet.wounds.at("left leg").permanent == permanent
    pick(find(maud, "Rest and more"), "GM's word: dead")
    assert stats.state(workspace.campaign, maud.model.sheet) == "dead"
    assert last_line(workspace).line.text == "The GM rules that Maud Harrow is dead."


def test_gear_is_bought_within_the_purse_or_just_taken(maud, window):
    click(maud, "Add gear")
    dialog = opened(window)
    type_in(dialog.search, "club")
    click(dialog, "Buy")
    type_in(dialog.search, "greatsword")
    assert "Maud Harrow has 23" in find(dialog, "Buy").toolTip()
    click(dialog, "Take")
    sheet = maud.model.sheet
    assert ([item.entry for item in sheet.items[-2:]], sheet.money) == (["club", "greatsword"], 23)


def test_a_one_off_with_bad_dice_is_refused_and_then_put_right(newcomer, window):
    click(newcomer, "Add gear")
    pick(find(opened(window), "One-off"), "Weapon…")
    dialog = opened(window)
    type_in(dialog.form.widget("name"), "Cleaver")
    type_in(dialog.form.widget("damage"), "lots")
    click(dialog, "Add it")
    assert "Damage:" in dialog.problem.text()
    type_in(dialog.form.widget("damage"), "2d4+1")
    click(dialog, "Add it")
    assert find(newcomer, "Damage 2d4+1")


def test_a_shattered_weapon_gives_no_attack_until_it_is_repaired(maud):
    click_row(turn_to(maud, "Gear"), "Sword")
    pick(find(maud, "More for this item"), "Mark as shattered")
    assert find(maud, "AT 3")
    pick(find(maud, "More for this item"), "Repair")
    assert find(maud, "AT 6")


def test_an_item_is_moved_counted_and_removed(maud):
    table = turn_to(maud, "Gear")
    click_row(table, "Dagger")
    QTest.keyClicks(find(maud, "Where"), "r")
    type_in(find(maud, "Quantity"), "3", enter=True)
    assert table.rows[0].cells[:2] == ("Dagger × 3", "right hand")
    table.setFocus()
    press("Del")
    assert "dagger" not in [item.entry for item in maud.model.sheet.items]


def test_the_chosen_style_gives_at_and_def(maud):
    click(maud, "Use Brawling")
    assert find(maud, "DEF 3")
    assert turn_to(maud, "Attacks").rows[0].cells[:4] == ("Sword", "Sword and shield 5", "6", "6")


def test_a_task_is_rolled_from_the_sheet_into_the_log(maud, window, workspace):
    click_row(turn_to(maud, "Tasks"), "Climb a wall")
    click(maud, "Roll the task")
    type_in(opened(window).focusWidget(), "9", enter=True)
    assert last_line(workspace).line.text == "Maud Harrow succeeds at “Climb a wall”."


def test_a_spell_must_be_in_the_book_when_the_campaign_says_so(show, window, workspace):
    with workspace.step("a house rule", ScreenLink()) as step:
        step.put(workspace.campaign.with_house_rule("spell_books", "required").info)
        step.put(replace(workspace.get(Character, "brother-odo"), spell_book=()))
    odo = show("brother-odo")
    click_row(turn_to(odo, "Spells"), "Sweeten water")
    assert not find(odo, "Cast the spell").isEnabled()
    click(odo, "In the spell book")
    pick(find(odo, "Cast the spell"), "On no one else")
    type_in(opened(window).focusWidget(), "4", enter=True)
    assert "Brother Odo casts Sweeten water" in last_line(workspace).line.text


def test_a_skill_offers_its_tasks(maud):
    click(maud, "Roll Rider")
    [menu] = [one for one in maud.findChildren(QMenu) if one.isVisible()]
    assert all("≤" in one.text() or not one.isEnabled() for one in menu.actions())
    assert any(one.isEnabled() for one in menu.actions())
    menu.close()


def test_a_foes_copy_in_a_fight_opens_and_what_is_done_to_it_stays_secret(show, workspace):
    copy = workspace.headings(Sheet, "copy")[0]
    view = show(copy.id)
    assert "exp left" not in texts(view)
    type_in(touch(view, "body").amount, "1", enter=True)
    assert workspace.get(Character, copy.id).wounds.general == 1
    assert last_line(workspace).secret


def test_a_wound_whose_health_roll_is_left_unrolled_says_that_it_was_not_dealt(maud, window, workspace):
    before = workspace.get(Character, "maud-harrow")
    type_in(touch(maud, "right arm").amount, "9", enter=True)
    opened(window).close()
    assert "nothing has changed" in last_toast(window)
    assert workspace.get(Character, "maud-harrow") == before


def test_an_object_is_added_damaged_and_broken(maud, window):
    pick(find(window, "New"), "Object…")
    click(opened(window), "Add to the foes")
    assert "Strength" not in texts(maud)
    click(maud, "Wound…")
    type_in(opened(window).amount, "20", enter=True)
    assert "broken" in texts(maud)


def test_a_players_copy_has_no_gm_tools(maud, workspace):
    with workspace.step("a pack", ScreenLink()) as step:
        step.put(replace(workspace.campaign.info, for_player=True))
    shown = [one.text() for one in maud.findChildren(QAbstractButton) if one.isVisible()]
    assert "Buy skills…" in shown
    assert "GM edit…" not in shown


@pytest.mark.parametrize("sheet_id", ["maud-harrow", "goblin"])
def test_the_wheel_changes_no_number(show, workspace, sheet_id):
    view = show(sheet_id)
    table = turn_to(view, "Gear")
    click_row(table, table.rows[0].cells[0])
    before = view.model.sheet
    for widget in [one for one in view.findChildren(QWidget) if one.isVisible()]:
        widget.setFocus()
        turn = (QPoint(), QPoint(0, -120), Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier)
        QApplication.sendEvent(
            widget, QWheelEvent(QPointF(2, 2), QPointF(2, 2), *turn, Qt.ScrollPhase.NoScrollPhase, False)
        )
    assert (view.model.sheet, view.body.tabs.tabs.currentIndex()) == (before, 0)


def test_tab_goes_through_the_sheet_in_reading_order_and_every_stop_has_a_name(maud):
    first = find(maud, "Name")
    first.setFocus()
    names = []
    while maud.isAncestorOf(stop := QApplication.focusWidget()) and not (names and stop is first):
        names.append(stop.accessibleName() or stop.text())
        press("Tab")
    landmarks = [
        "Name",
        "GM edit…",
        "HP 15/15",
        "Roll Strength",
        "Buy skills…",
        "Roll Rider",
        "Gear",
        "Money",
        "Wound…",
    ]
    assert [name for name in names if name in landmarks] == landmarks
    assert all(names)


@pytest.mark.parametrize("text_scale", [1.0, 2.0])
def test_long_names_and_full_lists_never_widen_the_sheet(
    newcomer, window, workspace, preferences, text_scale
):
    skills = {one.id: 12 for one in workspace.campaign.entries.values() if one.kind in ("style", "skill")}
    newcomer.model.edit("filling", lambda one: replace(one, name="Żaneta " * 28, skills=skills))
    preferences.set("text_scale", text_scale)
    QTest.qWait(20)
    view = window.current_screen.sheet_view
    assert window.width() == 1366
    assert view.body.wounds.mapTo(view, view.body.wounds.rect().topRight()).x() < view.width()


def test_the_arrows_choose_among_what_a_search_finds_and_a_left_hander_swaps_hands(newcomer, window):
    click(newcomer, "Add gear")
    type_in(opened(window).search, "shield")
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Return):
        QTest.keyClick(opened(window).search, key)
    click(opened(window), "Close")
    click(newcomer, "Left-handed")
    sheet = newcomer.model.sheet
    assert [(one.entry, one.place) for one in sheet.items] == [("medium-shield", "right hand")]
    assert sheet.main_hand == "left hand"


def test_the_wheel_over_a_number_scrolls_the_sheet(newcomer, window, preferences):
    preferences.set("text_scale", 2.0)
    click(window, "4 Gear and sheet")
    view = window.current_screen.sheet_view
    money, page = (
        find(view, "Money"),
        view.findChild(QScrollArea, options=Qt.FindChildOption.FindDirectChildrenOnly),
    )
    QTest.qWait(100)  # The larger text is laid out a level at a time.
    page.ensureWidgetVisible(money)
    money.setFocus()
    scrolled_to = page.verticalScrollBar().value()
    QTest.wheelEvent(
        window.windowHandle(), QPointF(money.mapTo(window, money.rect().center())), QPoint(0, 120)
    )
    assert page.verticalScrollBar().value() < scrolled_to
    assert money.value() == view.model.sheet.money == 250
