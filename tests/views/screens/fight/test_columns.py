"""The widths of the Fight screen's columns."""

from PySide6.QtTest import QTest

from tests.fighting import Table, make_swordsman
from tests.fighting_on_ground import store_fight
from tests.gestures import press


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
