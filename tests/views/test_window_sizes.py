"""The screens in a large window, and on a laptop with large text."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QFontMetricsF
from PySide6.QtWidgets import QApplication, QTabBar

from cran_desktop.storage.history import ScreenLink
from cran_desktop.views.kit import Card, ExplainedNumber
from cran_desktop.views.kit.painting import cut_to_fit
from cran_desktop.views.kit.theme import font
from cran_desktop.views.shell.overflow import Overflow
from tests.fighting import Table
from tests.gestures import click, click_tab, find, press, texts, type_in


def settle():
    for _ in range(6):  # Each pass lays out one more level of nested widgets.
        QApplication.processEvents()


def cards(window):
    settle()
    return {one.accessibleName() for one in window.findChildren(Card) if one.isVisible()}


def open_tabs(window):
    settle()
    bars = [one for one in window.current_screen.findChildren(QTabBar) if one.isVisible()]
    return [one.tabText(one.currentIndex()) for one in bars]


@pytest.mark.parametrize("system", ["cran", "d100"])
def test_a_sheets_tabs_open_out_in_a_large_window_and_close_up_again(window, start, system):
    window.resize(2560, 1400)
    workspace = start(system)
    window.reveal(ScreenLink("characters", workspace.sheets("party")[0].id))
    assert {"Gear", "Notes", "History"} <= cards(window)
    window.resize(1366, 740)
    assert not {"Gear", "Notes", "History"} & cards(window)


def test_a_wide_session_screen_has_two_tools_open(window, start):
    start(bare=True)
    window.reveal(ScreenLink("session", "handouts"))
    assert open_tabs(window) == ["Handouts"]
    window.resize(1920, 1050)
    assert open_tabs(window) == ["Tasks", "Handouts"]
    window.reveal(ScreenLink("session", "recap"))
    assert open_tabs(window) == ["Tasks", "Recap"]


@pytest.mark.parametrize("system", ["cran", "d100"])
def test_the_dice_field_stays_in_place_from_one_combatant_to_the_next(window, start, system):
    start(system)
    table = Table(window)
    click(window, "Start the fight")
    places = set()
    for _ in range(6):
        settle()
        places.add(table.screen.pane.prompts.field.mapTo(window, QPoint()).toTuple())
        table.screen.turn.skip()
    assert len(places) == 1


@pytest.mark.parametrize("system", ["cran", "d100"])
def test_with_text_at_150_percent_no_screen_is_larger_than_a_laptops_window(window, start, system):
    window.preferences.set("text_scale", 1.5)
    start(system)
    overflow = window.findChild(Overflow)
    too_large = []
    for screen in ("characters", "fight", "session", "campaign", "playtest"):
        window.reveal(ScreenLink(screen))
        settle()
        if overflow.horizontalScrollBar().isVisible() or overflow.verticalScrollBar().isVisible():
            too_large.append(screen)
    press("Ctrl+0")
    assert not too_large


def test_with_large_text_the_session_shows_all_its_tabs_and_all_who_try(window, start):
    window.preferences.set("text_scale", 1.5)
    start()
    window.reveal(ScreenLink("session"))
    click(window, "Roll for the party")
    settle()
    bar = window.current_screen.tabs.tabBar()
    assert bar.tabRect(bar.count() - 1).right() < bar.width()
    assert not find(window, "Who tries").verticalScrollBar().maximum()
    click_tab(bar, "Party")
    assert "Maud Harrow" in texts(window.current_screen.tabs)
    press("Ctrl+0")
    settle()
    assert open_tabs(window) == ["Tasks"]
    assert "The party" in cards(window)


@pytest.mark.parametrize("system", ["cran", "d100"])
def test_with_large_text_the_log_and_the_close_up_take_turns_beneath_the_ground(window, start, system):
    window.preferences.set("text_scale", 1.5)
    window.resize(1366, 740)
    start(system)
    screen = Table(window).screen
    click(window, "Start the fight")
    settle()
    assert screen.log.width() == screen.ground.width()
    click(window, "Show the close-up")
    assert (screen.close_up.isVisible(), screen.log.isVisible()) == (True, False)
    press("Ctrl+J")
    assert screen.log.note.hasFocus()
    assert not screen.close_up.isVisible()
    press("Ctrl+0")
    settle()
    assert (screen.close_up.isVisible(), screen.log.isVisible()) == (True, True)


def test_the_dragons_close_up_shows_all_its_weapons_on_a_laptop(window, start):
    start()
    table = Table(window)
    type_in(find(window, "Who joins"), "dragon", enter=True)
    click(window, "Start the fight")
    table.screen.model.look_at(table.sheet("Dragon").id)
    settle()
    facts = table.screen.close_up.facts
    assert facts.facts[-1][0] == "Fiery breath"
    assert facts.visibleRegion().boundingRect().height() == facts.height()


def test_a_d100_close_up_shows_what_is_left_and_has_one_row_of_numbers_where_it_is_wide(window, start):
    window.resize(1920, 1040)
    start("d100")
    close_up = Table(window).screen.close_up
    click(close_up, "Damage…")
    type_in(QApplication.focusWidget(), "20", enter=True)
    settle()
    assert "8/28" in texts(close_up.figure)
    assert len({tile.y() for tile in close_up.findChildren(ExplainedNumber)}) == 1


def test_a_name_that_is_cut_keeps_its_copys_number(qapp):
    width = QFontMetricsF(font()).horizontalAdvance("Gang enfor… 12")
    cut = cut_to_fit("Gang enforcer of the docks 12", font(), width)
    assert cut.startswith("Gang e")
    assert cut.endswith("… 12")
