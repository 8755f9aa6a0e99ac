"""What a GM types goes where it was meant to, and what they need is in sight."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QSplitter

from tests.fighting import Table, fight_of
from tests.gestures import click, find, opened, pick, texts


def type_along(table, text):
    """Each key to whatever has the focus by then."""
    for letter in text:
        QApplication.processEvents()
        QTest.keyClicks(QApplication.focusWidget(), letter)
    table.play("Return")


@pytest.mark.parametrize("keys", [["Ctrl+N"], []], ids=["a new fight", "on the start button"])
def test_typing_five_goblins_adds_them_and_starts_nothing(window, keys):
    click(window, "A CRAN Fantasy fight")
    table = Table(window)
    table.play(*keys)
    before = len(table.names()), table.scene.fight.id
    type_along(table, "5 goblins")
    assert (len(table.names()) - 5, table.scene.fight.id) == before
    assert table.scene.fight.status == "prepared"


def test_a_quick_foe_is_typed_in_and_does_not_stretch_the_screen(window):
    click(window, "A CRAN Fantasy fight")
    table = Table(window)
    height = table.screen.height()
    click(table.screen, "Quick foe")
    type_along(table, "Ogre\t7")
    assert table.sheet("Ogre").level == 7
    assert table.screen.height() <= height


def test_a_missing_or_impossible_distance_is_simply_typed(window, start, swordsman):
    start(bare=True)
    table = fight_of(window, [swordsman("Ansa", 13, "party", max_range=50)], [swordsman("Orc", 12)])
    assert "Type the metres" in texts(table.screen)
    type_along(table, "60")
    assert "reaches 50 m, not 60 m" in texts(table.screen)
    type_along(table, "25")
    type_along(table, "3")
    assert "Ansa misses Orc" in table.log
    assert table.scene.fight.distance("Ansa", "Orc") == 25


@pytest.mark.parametrize("name", ["Turn order", "Facts", "Combat log"])
def test_a_roll_typed_after_a_click_elsewhere_is_not_lost(table, name):
    view = table.screen.log.text if name == "Combat log" else find(table.screen, name)
    surface = view if name == "Facts" else view.viewport()
    QTest.mouseClick(surface, Qt.MouseButton.LeftButton, pos=surface.rect().bottomRight())
    type_along(table, "16")
    assert [given.answer for given in table.scene.fight.pending.given] == ["block", 16]


def test_an_enemy_keeps_their_key_when_another_falls(table):
    table.play("Ctrl+D", 20)
    assert [card.key for card in table.screen.order.cards] == ["", "", "2"]


def test_four_against_eight_are_all_in_sight(window, start, swordsman):
    start(bare=True)
    people = [swordsman(f"Orc {number}", 12) for number in range(12)]
    order = fight_of(window, people[:4], people[4:]).screen.order
    QApplication.processEvents()
    assert order.viewport().rect().contains(order.visualRect(order.model().index(11)))


def test_the_fights_notes_are_at_hand_during_a_turn(table):
    pick(table.screen.switcher, "Notes on this fight…")
    popover = opened(table.window)
    QTest.keyClicks(find(popover, "Notes on the fight"), "Mud")
    popover.close()
    assert table.scene.fight.notes == "Mud"


def test_a_screen_reader_meets_the_columns_from_left_to_right_and_hears_the_roll(table):
    columns = table.screen.findChild(QSplitter)
    in_sight = [columns.widget(index) for index in range(columns.count())]
    assert [child for child in columns.children() if child in in_sight] == in_sight
    assert table.screen.pane.accessibleName() == "Ansa attacks Orc"
    assert "Hits on 12 or more" in table.screen.pane.prompts.field.accessibleDescription()
