"""Using the pointer on a canvas, in metres."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

LEFT = Qt.MouseButton.LeftButton
NO_KEYS = Qt.KeyboardModifier.NoModifier


def click_at(canvas, *points, keys=NO_KEYS):
    for point in points:
        QTest.mouseClick(canvas, LEFT, keys, canvas.pixel_of(point))


def double_click_at(canvas, point):
    click_at(canvas, point)
    QTest.mouseDClick(canvas, LEFT, NO_KEYS, canvas.pixel_of(point))


def drag(canvas, start, end, button=LEFT):
    one, other = canvas.pixel_of(start), canvas.pixel_of(end)
    QTest.mousePress(canvas, button, NO_KEYS, one)
    QTest.mouseMove(canvas, (one + other) / 2)
    QTest.mouseMove(canvas, other)
    QTest.mouseRelease(canvas, button, NO_KEYS, other)
