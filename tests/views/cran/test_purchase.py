"""The skill-purchase dialog."""

from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from cran_desktop.rules.cran.character.sheet import Attributes, Character
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.cran.purchase.basket import LOWER, RAISE
from tests.gestures import click, click_cell, opened, texts, type_in

ANSA = Character(id="ansa", name="Ansa", attributes=Attributes(AG=13), skills={"acrobat": 2})


@pytest.fixture
def workspace(start):
    return start("cran")


@pytest.fixture
def shop(workspace, window):
    def open_for(**changes):
        with workspace.step("adding Ansa", ScreenLink()) as step:
            step.put(replace(ANSA, **changes))
        window.reveal(ScreenLink("characters", "ansa"))
        window.current_screen.show_part("gear")
        click(window, "Buy skills…")
        return opened(window)

    return open_for


def step(dialog, skill, column=RAISE, times=1):
    for _ in range(times):
        click_cell(dialog.table, [row.key for row in dialog.table.rows].index(skill), column)


def skills(workspace):
    return workspace.get(Character, "ansa").skills


def test_a_basket_of_several_skills_is_one_undo_step(shop, workspace, window):
    dialog = shop(finished=True)
    step(dialog, "acrobat")
    step(dialog, "archery", times=4)
    assert "54 exp unspent − 26 in this purchase =\n28 left" in texts(dialog)
    click(dialog, "Spend 26 exp")
    assert skills(workspace) == {"acrobat": 3, "archery": 4}
    window.undo()
    assert workspace.get(Character, "ansa") == replace(ANSA, finished=True)


def test_cancel_changes_nothing(shop, workspace):
    dialog = shop()
    step(dialog, "archery")
    click(dialog, "Cancel")
    assert (skills(workspace), workspace.history.to_undo.name) == (ANSA.skills, "adding Ansa")


def test_it_cannot_overspend_and_says_why(shop):
    dialog = shop()
    step(dialog, "archery", times=9)
    assert dialog.part.basket.levels == {"archery": 6}
    assert "Level 7 costs 16 exp, with 14 left." in texts(dialog)


def test_levels_are_sold_back_during_creation(shop, workspace):
    dialog = shop()
    step(dialog, "acrobat", LOWER, times=2)
    click(dialog, "Take back 6 exp")
    assert skills(workspace) == {}


def test_levels_stay_bought_after_creation(shop):
    dialog = shop(finished=True)
    step(dialog, "acrobat", LOWER)
    assert "sold back only during creation" in texts(dialog)
    assert not dialog.ok.isEnabled()


def test_it_shows_what_a_level_opens_and_its_chance(shop):
    dialog = shop()
    step(dialog, "acrobat")
    assert ["Walk a tightrope", "new: 10", "50%"] in [row.cells for row in dialog.detail.gains.rows]


def test_the_curve_goes_on_past_level_10(shop):
    dialog = shop(role="foe", skills={"acrobat": 10})
    step(dialog, "acrobat", times=3)
    assert list(dialog.detail.curve.costs.items())[-5:-2] == [(11, 224), (12, 320), (13, 448)]


def test_a_type_narrows_the_list_and_keeps_the_basket(shop):
    dialog = shop()
    step(dialog, "acrobat")
    click(dialog, "Spells")
    assert {row.cells[1] for row in dialog.table.rows} == {"spells"}
    assert "Acrobat +1 (6 exp)" in texts(dialog)


def test_the_keyboard_alone_finds_raises_and_pays(shop, workspace):
    dialog = shop()
    type_in(dialog.search, "RIDER", enter=True)
    for key in (
        Qt.Key.Key_Down,
        Qt.Key.Key_Plus,
        Qt.Key.Key_Right,
        Qt.Key.Key_Plus,
        Qt.Key.Key_Minus,
        Qt.Key.Key_Return,
    ):
        QTest.keyClick(dialog.focusWidget(), key)
    assert skills(workspace) == {"acrobat": 2, "rider": 2}


def test_plus_and_minus_work_from_the_search(shop):
    dialog = shop()
    QTest.keyClicks(dialog.search, "archery+++-spy+acro-")
    assert dict(dialog.part.basket.levels) == {"archery": 2, "spy": 1, "acrobat": 1}
    assert dialog.search.text() == "acro"


def test_minus_is_typed_only_where_a_name_has_a_hyphen(shop, workspace):
    with workspace.step("a skill", ScreenLink()) as adding:
        adding.put(replace(workspace.campaign.entries["spy"], id="picker", name="Lock-picker"))
    dialog = shop(skills={"picker": 2})
    QTest.keyClicks(dialog.search, "lock-pi-")
    assert (dialog.search.text(), dict(dialog.part.basket.levels)) == ("lock-pi", {"picker": 1})
