"""A step paints and lays out only what has changed. The result must be what doing it all afresh gives."""

import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, QRect
from PySide6.QtGui import QHoverEvent, QImage
from PySide6.QtWidgets import QApplication

from cran_desktop.rules.model.log import StoredLogLine, note
from cran_desktop.views.shared.log.lines import LogLines
from tests.fighting import fight_of


@pytest.fixture
def crowd(window, start, swordsman):
    start(bare=True)
    foes = [swordsman(f"Orc {number}a", 10) for number in range(29)]
    fight_of(window, [swordsman("Ansa", 13, "party")], foes)
    return window.current_screen


def test_the_turn_order_keeps_the_actor_in_sight_and_leaves_no_stale_card(crowd):
    order = crowd.order
    viewport = order.viewport()
    window = order.window()
    for _ in range(32):
        crowd.turn.skip()
        QApplication.processEvents()
        acting = next(at for at, card in enumerate(order.rows) if card.acting)
        assert viewport.rect().contains(order.visualRect(order.model().index(acting)))
    for _ in range(20):
        crowd.turn.skip()
        QApplication.processEvents()
    assert order.verticalScrollBar().value() > 0
    QApplication.processEvents()
    room = QRect(viewport.mapTo(window, QPoint()), viewport.size())
    on_screen = window.screen().grabWindow(window.winId(), *room.getRect()).toImage()
    colours = QImage.Format.Format_RGB32
    assert on_screen.convertToFormat(colours) == viewport.grab().toImage().convertToFormat(colours)


def test_a_log_that_moves_on_by_a_page_reads_as_if_written_afresh(qtbot):
    lines = [
        StoredLogLine(
            line=note(f"Note {number}\nand more").rendered(), evening=1, fight="f", round=1 + number // 3
        )
        for number in range(12)
    ]
    moving = LogLines("Log")
    qtbot.addWidget(moving)
    for shown in (lines[:8], lines[4:10], lines[4:7], lines[5:]):
        moving.show_lines(shown)
        fresh = LogLines("Log")
        qtbot.addWidget(fresh)
        fresh.show_lines(shown)
        assert moving.toHtml() == fresh.toHtml()
        assert moving.toPlainText().startswith(f"ROUND {shown[0].round}")


def test_a_card_is_raised_only_while_it_is_pointed_at(crowd):
    order = crowd.order
    viewport = order.viewport()
    QApplication.processEvents()
    card = order.visualRect(order.model().index(4))
    point = QPointF(card.center())
    plain = viewport.grab(card).toImage()
    QApplication.sendEvent(viewport, QHoverEvent(QEvent.Type.HoverMove, point, point, point))
    assert viewport.grab(card).toImage() != plain
    QApplication.sendEvent(viewport, QHoverEvent(QEvent.Type.HoverLeave, point, point, point))
    assert viewport.grab(card).toImage() == plain
