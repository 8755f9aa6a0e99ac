"""The monkey's gestures. They know kinds of widget, and no screen."""

from collections import Counter

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QContextMenuEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractScrollArea,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QLineEdit,
    QMainWindow,
    QMenu,
    QPlainTextEdit,
    QPushButton,
    QScrollArea,
    QTabBar,
)
from shiboken6 import isValid

from cran_desktop.views.kit import NoteField
from cran_desktop.views.kit.layout import outermost
from cran_desktop.views.kit.number_field import NumberField
from tests.gestures import type_in
from tests.monkey.reach import modules_of
from tests.monkey.widgets import in_sight, name_of

LEFT = Qt.MouseButton.LeftButton
PLAIN = Qt.KeyboardModifier.NoModifier
MODIFIERS = [*[PLAIN] * 8, Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier]
NUMBERS = ["0", "1", "2", "3", "5", "7", "12", "40", "99", "-1", "+5", "1,5", "300 ft", "1,200", "", "x"]
TEXTS = [
    *NUMBERS,
    "a",
    "e",
    "sw",
    "2d6+1",
    "3 go",
    " ",
    "Żaneta Łoś",
    "<b>A & B",
    "דוד",
    "{x} %s",
    "long " * 45,
    "# **Bold** and *more",
    "> - ~~the~~ 2d6*10",
    "the",
]
KEYS = [
    *["Return"] * 10,
    *["Shift+Return", "Tab", "Down", "Space"] * 3,
    *["Shift+Tab", "Up", "Left", "Right", "Home", "End", "PgDown", "Esc", "Del", "Backspace", "Ctrl+Return"],
]
LETTERS = "abcdefghijklmnopqrstuvwxyzAERSH0123456789+-?"
_WAYS_OUT = ("Button 'Cancel'", "Button 'Close'")
_FIELDS = QLineEdit | QPlainTextEdit | QAbstractSpinBox
_CONTROLS = QAbstractButton | QAbstractItemView | QComboBox | QTabBar


class Hands:
    """Makes one gesture at a time with `random`, and first tells `say` what it is.

    What has been used least is the most likely to be used next, which leads into every corner. `marks` counts
    the modules of the widgets that were used.
    """

    def __init__(self, say):
        self.random = None
        self.say = say
        self._uses = Counter()
        self.marks = Counter()

    def _pick(self, things, name, weight=lambda _: 1):
        if not things:
            return None
        names = [name(one) for one in things]
        weights = [weight(one) / (1 + self._uses[its]) ** 2 for one, its in zip(things, names, strict=True)]
        [number] = self.random.choices(range(len(things)), weights)
        self._uses[names[number]] += 1
        return things[number]

    def _widget(self, front, weight):
        usable = [one for _, one in in_sight(front) if one.isEnabled() and weight(one)]
        # A dozen of a kind, such as the locations of a figure, are not worth twelve times as much as one.
        alike = Counter(map(type, usable))
        widget = self._pick(usable, name_of, lambda one: weight(one) / alike[type(one)] ** 0.5)
        self.note_use(widget)
        return widget

    def note_use(self, widget):
        self.marks.update(set(modules_of(widget)))

    def _spot(self, widget):
        """A point at which to use a widget, and the part of it that takes the mouse there."""
        surface = widget.viewport() if isinstance(widget, QAbstractScrollArea) else widget
        area = surface.rect()
        if isinstance(widget, QAbstractButton):
            return surface, QPoint(min(10, area.center().x()), area.center().y())
        if isinstance(widget, QTabBar) and widget.count():
            tab = self._pick(range(widget.count()), lambda number: f"tab {widget.tabText(number)}")
            area = widget.tabRect(tab)
        for _ in range(8):
            spot = QPoint(
                area.left() + int(self.random.random() * area.width()),
                area.top() + int(self.random.random() * area.height()),
            )
            if not isinstance(widget, QAbstractItemView) or widget.indexAt(spot).isValid():
                break
        return surface, spot

    def _aim(self, front, verb, weight):
        widget = self._widget(front, weight) or front
        surface, spot = self._spot(widget)
        self.say(f"{verb} {name_of(widget)} at {spot.x()}, {spot.y()}")
        return surface, spot

    def _modifier(self):
        return self.random.choice(MODIFIERS)

    def _way(self, surface, start):
        """How far a drag goes."""
        return QPoint(self.random.randint(-150, 150), self.random.randint(-150, 150))

    def click(self, front):
        surface, spot = self._aim(front, "click", _worth_a_click)
        QTest.mouseClick(surface, LEFT, self._modifier(), spot)

    def explore(self, front):
        """Clicks in the part of the window that has been used least."""

        def weight(widget):
            is_control = isinstance(widget, _CONTROLS) and not widget.inherits("QHeaderView")
            is_control = is_control and name_of(widget) not in _WAYS_OUT
            part = next(iter(modules_of(widget)), "") if is_control else ""
            return _worth_a_click(widget) / (1 + self.marks[part]) ** 2 if part else 0

        surface, spot = self._aim(front, "click", weight)
        QTest.mouseClick(surface, LEFT, PLAIN, spot)

    def click_on(self, widget):
        self.say(f"click {name_of(widget)}")
        self.note_use(widget)
        surface, spot = self._spot(widget)
        QTest.mouseClick(surface, LEFT, PLAIN, spot)

    def choose_rows(self, front):
        """One row of a list, or several."""
        view = self._widget(front, _has_rows)
        if view is None:
            return
        more = self.random.choice([0, 0, 1, 2])
        self.say(f"choose {1 + more} rows of {name_of(view)}")
        for modifier in [PLAIN, *[self.random.choice(MODIFIERS[-2:])] * more]:
            if isValid(view) and view.isVisible():
                surface, spot = self._spot(view)
                QTest.mouseClick(surface, LEFT, modifier, spot)

    def fill_in(self, front):
        """Gives a field what a form would accept."""
        if field := self._widget(front, is_open_field):
            text = self.random.choice("12359")
            self.say(f"type {text!r} in {name_of(field)}")
            type_in(field, text)

    def confirm(self, front):
        if control := self._widget(front, lambda one: one.property("role") == "primary"):
            self.click_on(control)
        else:
            self.press(front, "Return")

    def double_click(self, front):
        surface, spot = self._aim(front, "double-click", _worth_a_drag)
        QTest.mouseClick(surface, LEFT, PLAIN, spot)
        if surface.isVisible() and not QApplication.activePopupWidget():
            QTest.mouseDClick(surface, LEFT, PLAIN, spot)
            QTest.mouseRelease(surface, LEFT, PLAIN, spot)

    def right_click(self, front):
        surface, spot = self._aim(front, "right-click", _worth_a_drag)
        QTest.mouseClick(surface, Qt.MouseButton.RightButton, PLAIN, spot)
        asked = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, spot, surface.mapToGlobal(spot))
        QApplication.sendEvent(surface, asked)

    def drag(self, front):
        surface, start = self._aim(front, "drag", _worth_a_drag)
        way = self._way(surface, start)
        QTest.mousePress(surface, LEFT, self._modifier(), start)
        for share in (0.3, 0.6, 1):
            bend = QPoint(way.y(), -way.x()) * (share * (1 - share))  # So that a lasso encloses something.
            QTest.mouseMove(surface, start + way * share + bend)
        QTest.mouseRelease(surface, LEFT, PLAIN, start + way)

    def scroll(self, front):
        surface, spot = self._aim(front, "turn the wheel over", _worth_a_drag)
        turn = QPoint(0, self.random.choice([-360, 360]))
        window = front if front.isWindow() else outermost(front)
        spot = surface.mapTo(window, spot)
        if window.rect().contains(spot):  # A small window scrolls, and leaves some of a widget outside.
            QTest.wheelEvent(window.windowHandle(), spot, turn)

    def type(self, front):
        if field := self._widget(front, is_open_field):
            self.type_into(field, self.random.choice(["Return", "Return", "Tab", ""]))
        else:
            self.press_key(front)

    def write(self, front):
        if field := self._widget(front, lambda one: isinstance(one, NoteField)):
            self.type_into(field, "Return")

    def type_into(self, field, ending):
        text = self.random.choice(NUMBERS if isinstance(field, QAbstractSpinBox) else TEXTS)
        self.note_use(field)
        self.say(f"type {text[:20]!r} {ending} in {name_of(field)}")
        type_in(field, text)
        if ending:
            QTest.keySequence(field, QKeySequence(ending))
        # A refused number holds up the buttons, so it is not left for long.
        if isinstance(field, NumberField) and field.problem and self.random.random() < 0.8:
            QTest.keyClick(field, Qt.Key.Key_Escape)

    def press_key(self, front):
        """Mostly where the focus is, and otherwise in any widget that takes keys."""
        if self.random.random() < 0.3 and (widget := self._widget(front, _takes_keys)):
            widget.setFocus(Qt.FocusReason.TabFocusReason)
        focused = _focused_in(front)
        key = self.random.choice(KEYS if self.random.random() < 0.75 else LETTERS)
        self.say(f"press {key} in {name_of(focused)}")
        if len(key) == 1:
            QTest.keyClick(focused, key, Qt.KeyboardModifier.ShiftModifier if key.isupper() else PLAIN)
        else:
            QTest.keySequence(focused, QKeySequence(key))

    def press_shortcut(self, front):
        owners = [front, *(one for _, one in in_sight(front)), *_menus_of(front)]
        keys = sorted({action.shortcut().toString() for owner in owners for action in owner.actions()} - {""})
        if key := self._pick(keys, str):
            self.press(front, key)

    def press(self, front, keys):
        self.say(f"press {keys}")
        QTest.keySequence(_focused_in(front), QKeySequence(keys))

    def open_menu(self, front):
        if menus := _menus_of(front):
            menu = self.random.choice(menus)
            self.say(f"open the menu {menu.title()}")
            menu.popup(front.mapToGlobal(QPoint()))

    def choose_in_menu(self, menu):
        usable = [one for one in menu.actions() if one.isVisible() and one.isEnabled() and one.text()]
        if action := self._pick(usable, lambda one: one.text()):
            self.choose_item(menu, action)
        else:
            self.escape(menu)

    def choose_item(self, menu, action):
        self.say(f"choose {action.text()[:40]!r}")
        menu.setActiveAction(action)
        QTest.keyPress(
            menu, Qt.Key.Key_Return
        )  # It has closed, and may be disabled, before the key is let go.

    def choose_in_list(self, popup):
        """From the open list of a combo box."""
        view = popup.findChild(QAbstractItemView)
        row = self.random.randrange(max(1, view.model().rowCount()))
        self.say(f"choose row {row}")
        view.setCurrentIndex(view.model().index(row, 0))
        QTest.keyClick(view, Qt.Key.Key_Return)

    def escape(self, front):
        self.say(f"leave {type(front).__name__}")
        QTest.keyClick(_focused_in(front), Qt.Key.Key_Escape)
        if front.isVisible():
            front.close()

    def pause(self, front):
        """Lets every timer that is waiting to fire once do so."""
        self.say("pause")
        for timer in front.findChildren(QTimer):
            if timer.isActive() and timer.isSingleShot():
                timer.stop()
                timer.timeout.emit()


def _focused_in(front):
    focused = QApplication.focusWidget()
    return focused if focused and focused.window() is front else front


def _menus_of(front):
    if not isinstance(front, QMainWindow):
        return []
    menus = front.menuBar().findChildren(QMenu, options=Qt.FindChildOption.FindDirectChildrenOnly)
    return [menu for menu in menus if menu.title()]


def _has_own(widget, *handlers):
    """Whether the app, and not only Qt, has a say in what the widget does with one of these events."""
    ours = [kind for kind in type(widget).__mro__ if kind.__module__.startswith("cran_desktop")]
    return any(handler in vars(kind) for kind in ours for handler in handlers)


def _handles_mouse(widget):
    return _has_own(widget, "mousePressEvent", "mouseReleaseEvent", "mouseMoveEvent", "wheelEvent")


def _worth_a_click(widget):
    if isinstance(widget, QTabBar | QAbstractItemView) and not widget.inherits("QHeaderView"):
        return 3
    if isinstance(widget, QAbstractButton) and widget.property("role") == "small":
        return 0.3  # They come by the dozen.
    if isinstance(widget, QAbstractButton) and widget.property("role") == "primary":
        return 12
    if isinstance(widget, QPushButton):
        return 3
    return 1 if isinstance(widget, _CONTROLS) or _handles_mouse(widget) else 0.01


def _worth_a_drag(widget):
    is_surface = isinstance(widget, QAbstractScrollArea) and not isinstance(widget, QScrollArea)
    return 1 if is_surface or _handles_mouse(widget) else 0.01


def _has_rows(widget):
    is_list = isinstance(widget, QAbstractItemView) and not widget.inherits("QHeaderView")
    return is_list and widget.indexAt(QPoint(9, 9)).isValid()


def _takes_keys(widget):
    if widget.focusPolicy() == Qt.FocusPolicy.NoFocus:
        return 0
    return 0.1 if isinstance(widget, QAbstractButton) else 1


def is_open_field(widget):
    is_inside_spin_box = widget.objectName() == "qt_spinbox_lineedit"
    return isinstance(widget, _FIELDS) and not widget.isReadOnly() and not is_inside_spin_box
