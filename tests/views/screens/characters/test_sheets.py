"""What the sheets of both systems do alike, in the window."""

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from cran_desktop.rules.model.effects import Condition
from cran_desktop.storage.history import ScreenLink
from cran_desktop.views.kit import Pane, SimpleTable
from tests.gestures import click, click_cell, find, opened, pick, press


@pytest.fixture(params=["cran", "d100"])
def view(request, start, window):
    """The first of the party, at the Gear tab."""
    start(request.param)
    window.reveal(ScreenLink("characters"))
    if request.param == "d100":
        click(window, "Gear")
    return window.current_screen.sheet_view


def subclasses(kind):
    return {kind}.union(*map(subclasses, kind.__subclasses__()))


def test_a_change_of_money_redraws_only_the_gear_page(view, monkeypatch):
    redrawn = set()
    for kind in subclasses(Pane):
        monkeypatch.setattr(kind, "redraw", lambda pane, _: redrawn.add(pane))
    view.model.set_field("money", 7)
    assert {type(pane).__name__ for pane in redrawn if pane is not view.window().bar} == {"GearPage"}


def test_typing_replaces_the_name_of_an_item_that_gets_numbers_of_its_own(view, window):
    table = find(view, "Gear", SimpleTable)
    click_cell(table, 0)
    pick(find(view, "More for this item"), "Give it its own name and numbers…")
    QTest.keyClicks(opened(window).focusWidget(), "Widow")
    opened(window).ok.click()
    assert table.rows[0].cells[0] == "Widow"


def test_tab_reaches_a_new_conditions_button_where_it_stands(view):
    view.model.add_condition(Condition(name="Blessed", turns=2))
    find(view, "End Blessed").setFocus()
    press("Tab")
    assert QApplication.focusWidget().text() in ("Wound…", "+ Condition")
