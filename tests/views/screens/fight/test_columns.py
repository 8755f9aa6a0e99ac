"""The widths of the Fight screen's columns."""

from PySide6.QtTest import QTest

from tests.fighting import Table, make_swordsman
from tests.fighting_on_ground import store_fight
from tests.gestures import click, press


def test_the_turn_order_narrows_again_with_the_text(window, start, preferences, qtbot):
    party = [(make_swordsman("Bram", 9, "party"), (0, 0), 90)]
    store_fight(start(bare=True), party, [(make_swordsman("Orc", 8), (5, 0), 270)])
    card = Table(window).screen.order_card
    QTest.qWait(10)
    before = card.width()
    preferences.set("text_scale", 1.5)
    qtbot.waitUntil(lambda: card.width() > before)
    press("Ctrl+0")
    qtbot.waitUntil(lambda: card.width() == before)


def test_the_hidden_preparation_does_not_keep_the_turn_wide_after_large_text(window, start, preferences):
    window.resize(1366, 740)
    start()
    screen = Table(window).screen
    click(window, "Start the fight")
    QTest.qWait(10)
    before = screen.pane.width()
    for scale in (1.5, 1.0):
        preferences.set("text_scale", scale)
        QTest.qWait(10)
        window.grab()  # This has hidden pages measured too.
    assert screen.pane.width() == before
