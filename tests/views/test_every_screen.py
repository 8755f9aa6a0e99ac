"""What must hold on every part of every screen, on a 1366 x 768 laptop."""

import re
from collections import Counter

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QAccessible, QAction, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QTabBar,
    QWidget,
)

from cran_desktop.storage.history import ScreenLink
from cran_desktop.views.cran.figure import FigureView
from cran_desktop.views.kit import Dialog, button, holder, row
from cran_desktop.views.kit.number_field import NumberField
from cran_desktop.views.shell.overflow import Overflow
from tests.gestures import press
from tests.tour import dialogs_in_sight, tour


def shown(window, *kinds):
    return [one for kind in kinds for one in window.findChildren(kind) if one.isVisible()]


def name_of(widget):
    return widget.accessibleName() or QAccessible.queryAccessibleInterface(widget).text(QAccessible.Text.Name)


def told(widget):
    return f"{type(widget).__name__} {name_of(widget)!r} in {type(widget.parent()).__name__}"


def takes_tab(widget):
    return bool(widget.focusPolicy() & Qt.FocusPolicy.TabFocus)


def nameless(window):
    stops = [one for one in shown(window, QWidget) if takes_tab(one) and not one.focusProxy()]
    return [told(one) for one in stops if not name_of(one)]


def out_of_the_keyboards_reach(window):
    """The arrow keys move among tabs and over the figure, and step a number that has buttons beside it."""
    return [
        told(one)
        for one in shown(window, QAbstractButton)
        if not (takes_tab(one) or isinstance(one.parent(), QLineEdit | QTabBar | FigureView))
        and not re.search(r" [−+]\d$", name_of(one))
    ]


def disabled_for_no_reason(window):
    buttons = [one for one in shown(window, QAbstractButton) if not isinstance(one.parent(), QTabBar)]
    return [
        told(one) for one in buttons if one.parent().isEnabled() and not (one.isEnabled() or one.toolTip())
    ]


def guessing_at_markup(window):
    return [told(one) for one in shown(window, QLabel) if one.textFormat() == Qt.TextFormat.AutoText]


def too_large(window):
    sideways = [one for one in shown(window, QAbstractScrollArea) if one.horizontalScrollBar().isVisible()]
    faults = [told(one) for one in sideways]
    if window.findChild(Overflow).verticalScrollBar().isVisible():
        faults.append("the window")
    return faults


def keys_with_two_meanings(window):
    live = [
        action
        for action in window.findChildren(QAction)
        if action.isVisible() and (action.parent().isVisible() or action.parent().inherits("QMenu"))
        if action.shortcutContext() != Qt.ShortcutContext.WidgetShortcut
        or not (
            action in window.menus.edit.actions() or isinstance(action.parent(), QLineEdit | QPlainTextEdit)
        )
    ]
    keys = Counter(keys.toString() for action in live for keys in action.shortcuts())
    return [key for key, count in keys.items() if count > 1]


def changed_by_the_wheel(window):
    changed = []
    for field in shown(window, QAbstractSpinBox, QComboBox):
        read = field.currentText if isinstance(field, QComboBox) else field.text
        before = read()
        field.setFocus()
        for notch in (120, -120):
            buttons, keys, phase = (
                Qt.MouseButton.NoButton,
                Qt.KeyboardModifier.NoModifier,
                Qt.ScrollPhase.NoScrollPhase,
            )
            wheel = QWheelEvent(
                QPointF(5, 5), QPointF(5, 5), QPoint(), QPoint(0, notch), buttons, keys, phase, False
            )
            QApplication.sendEvent(field, wheel)
            if read() != before:
                changed.append(told(field))
    return changed


def with_parsing_of_their_own(window):
    return [told(one) for one in shown(window, QAbstractSpinBox) if not isinstance(one, NumberField)]


def reached_one_way_only(window):
    forward = tab_stops(window, Qt.Key.Key_Tab)
    backward = tab_stops(window, Qt.Key.Key_Backtab)
    if forward != backward:  # Entering a list chooses a row, which may have brought more controls.
        forward = tab_stops(window, Qt.Key.Key_Tab)
    return [told(one) for one in forward ^ backward]


def tab_stops(window, key):
    """The controls that the key goes round."""
    visited = []
    for _ in range(500):
        QTest.keyClick(window.focusWidget() or window, key)
        focused = window.focusWidget()
        if focused in visited:
            return set(visited[visited.index(focused) :])
        visited.append(focused)
    raise AssertionError("The focus never comes round.")


DIALOG_CHECKS = (with_parsing_of_their_own, reached_one_way_only)
CHECKS = (
    *DIALOG_CHECKS,
    nameless,
    out_of_the_keyboards_reach,
    disabled_for_no_reason,
    guessing_at_markup,
    too_large,
    keys_with_two_meanings,
    changed_by_the_wheel,
)


@pytest.fixture
def tab_as_on_a_mac(qapp):
    """As a Mac is set when the app starts: Tab stops only at text fields and lists."""
    qapp.styleHints().setTabFocusBehavior(Qt.TabFocusBehavior.TabFocusTextControls)


@pytest.mark.parametrize("system", ["cran", "d100"])
def test_every_screen_fits_and_serves_the_keyboard_and_a_screen_reader(
    tab_as_on_a_mac, window, start, system
):
    start(system)
    parts = []
    dialogs = []
    tried = set()
    faults = {}
    for part in tour(window):
        parts.append(part)
        for check in CHECKS:
            faults |= {f"{check.__name__}: {fault}": part for fault in check(window)}
        for name, dialog in dialogs_in_sight(window, tried):
            dialogs.append(name)
            for check in DIALOG_CHECKS:
                faults |= {f"{check.__name__}: {fault}": f"{part}, {name}" for fault in check(dialog)}
    assert len(parts) > 20
    assert len(dialogs) > 15, dialogs
    assert {"Edit the zone", "Correct the scale…"} <= set(dialogs)
    assert not faults, "\n".join(f"{part}: {fault}" for fault, part in faults.items())


def test_tab_reaches_what_stands_before_the_control_that_a_panel_gives_its_focus_to(window):
    dialog = Dialog(window, "Prepare")
    before = button("Before")
    go = button("Go")
    panel = holder(row(before, go))
    panel.setFocusProxy(go)
    dialog.body.addWidget(panel)
    ok = dialog.add_buttons("Close", cancel_text="")
    dialog.open()
    assert tab_stops(dialog, Qt.Key.Key_Tab) == {before, go, ok}


def test_with_the_largest_text_the_window_keeps_its_size_and_scrolls(window, start, qtbot):
    start()
    size, sideways = window.size(), window.findChild(Overflow).horizontalScrollBar()
    window.reveal(ScreenLink("fight"))
    window.current_screen.model.ground.map.use_ground(False)  # Four columns need the most room.
    for _ in range(5):
        press("Ctrl+=")
    qtbot.waitUntil(sideways.isVisible)
    assert window.size() == size
    press("Ctrl+0")
    qtbot.waitUntil(lambda: not sideways.isVisible())
