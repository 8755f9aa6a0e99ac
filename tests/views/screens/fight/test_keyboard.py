"""What a GM types goes where it was meant to, and what they need is in sight."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QSplitter

from cran_desktop.rules.model.effects import Condition, DamageEffect
from cran_desktop.rules.model.log import LogFilter
from cran_desktop.views.screens.fight.turn_pane import INTENTION_HEIGHT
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
    before = len(table.scene.sheets), table.scene.fight.id
    type_along(table, "5 goblins")
    assert (len(table.scene.sheets) - 5, table.scene.fight.id) == before
    assert table.scene.fight.status == "prepared"


def test_no_unused_splitter_lies_over_the_screen_to_take_its_clicks(window):
    click(window, "A CRAN Fantasy fight")
    shown = [one for one in Table(window).screen.findChildren(QSplitter) if one.isVisible()]
    assert shown
    assert all(one.count() for one in shown)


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
    assert "Ansa shoots at Orc, but misses" in table.log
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
    assert [card.key for card in table.screen.order.rows] == ["", "", "2"]


def test_four_against_eight_are_all_in_sight(window, start, swordsman):
    start(bare=True)
    people = [swordsman(f"Orc {number}a", 12) for number in range(12)]
    order = fight_of(window, [one.but(role="party") for one in people[:4]], people[4:]).screen.order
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


def test_a_second_quick_foe_replaces_the_name_of_the_first_and_shows_its_damage(window):
    click(window, "A CRAN Fantasy fight")
    table = Table(window)
    click(table.screen, "Quick foe")
    type_along(table, "Ogre\t\t22")
    assert "damage 1d6+13" in texts(table.screen)
    type_along(table, "War dog")
    assert {"Ogre", "War dog"} <= set(table.names())


def test_the_dice_field_stays_in_its_place_through_a_round(window, start, swordsman):
    start(bare=True)
    archer = swordsman("Ansa of the very long name", 13, "party", max_range=50)
    table = fight_of(window, [archer], [swordsman("Orc", 12), swordsman("Troll", 11)])
    table.play("Q", 10)
    field = table.screen.pane.prompts.field
    places = set()
    for answer in (18, 1, "W", "Return", "D", 3):
        table.play(answer)
        for _ in range(3):
            QApplication.processEvents()
        places.add(field.mapTo(window, QPoint()).toTuple())
    assert (table.scene.fight.round, len(places)) == (2, 1)


def test_the_first_turn_keeps_no_more_room_for_the_intention_than_usual(table):
    for _ in range(3):
        QApplication.processEvents()
    assert table.screen.pane.intention.height() == INTENTION_HEIGHT


def test_lasting_harm_is_asked_for_in_the_dice_field_and_undone(table):
    burning = Condition(name="Burning", each_turn=(DamageEffect(dice="1d6"),))
    table.screen.model.rulings("Orc").add_condition(burning)
    table.play("W", "Return")
    assert "The start of Orc's turn\nBurning: 1d6 damage past armour each turn." in texts(table.screen)
    table.play("H", "Alt+1", "Esc", 2)
    assert "Orc is burning and takes 2 damage." in table.log
    assert "Orc attacks Ansa" in texts(table.screen)
    table.play("Ctrl+Z", 1)
    assert table.sheet("Orc").wounds.general == 1


def test_a_line_with_hebrew_names_reads_from_left_to_right_and_is_stored_plain(window, start, swordsman):
    start(bare=True)
    table = fight_of(window, [swordsman("אבי", 13, "party")], [swordsman("שד", 12)])
    table.play(3)
    assert window.workspace.lines(LogFilter(fight="test"))[-1].line.text == "אבי misses שד with the sword."
    QApplication.processEvents()
    block = table.screen.log.text.document().find("misses").block()
    line = block.layout().lineAt(0)
    lefts = [line.cursorToX(block.text().index(part))[0] for part in ("בי", "isses", "ד", ".")]
    assert lefts == sorted(lefts)


def test_on_a_prepared_fight_tab_and_shift_tab_reach_the_same_controls(window):
    click(window, "A CRAN Fantasy fight")

    def reached(key):
        QApplication.processEvents()
        stops = []
        while QApplication.focusWidget() not in stops:
            stops.append(QApplication.focusWidget())
            QTest.keyClick(stops[-1], key)
        return set(stops)

    forwards = reached(Qt.Key.Key_Tab)
    assert {
        find(window, "Name of the fight"),
        find(window, "Who joins"),
        find(window, "Quick foe"),
    } <= forwards
    assert reached(Qt.Key.Key_Backtab) == forwards
