"""Follows the errands of `errands.py`, a gesture at a time."""

from collections import Counter, deque
from fnmatch import fnmatchcase
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QApplication, QComboBox, QMenu, QTabBar
from shiboken6 import isValid

from cran_desktop.rules.combat.fight import Fight
from cran_desktop.storage.history import ScreenLink
from tests.monkey.errands import ERRANDS, ONLY_IN
from tests.monkey.hands import LEFT, PLAIN, is_open_field
from tests.monkey.reach import features_in
from tests.monkey.sandbox import close_all_in_front, settle
from tests.monkey.widgets import in_sight, is_combo_list, name_of

GESTURES_BETWEEN_ERRANDS = 12
INTERRUPTIONS = 0.04
LONGEST_SIMULATION_SECONDS = 20


class ErrandRunner:
    """Sets out every few gestures, and keeps the steps that are still to take."""

    def __init__(self, sandbox, hands):
        self._sandbox = sandbox
        self._hands = hands
        self._steps = deque()
        self._errands_run = Counter()
        self._since_errand = 0

    @property
    def _window(self):
        return self._sandbox.window

    def go_on(self, front):
        """Takes the next step of an errand if one is due, and says whether it did."""
        workspace = self._window.campaigns.workspace
        if workspace is None or workspace.campaign.info.for_player:
            return False
        if not self._steps:
            self._since_errand += 1
            if self._since_errand <= GESTURES_BETWEEN_ERRANDS or front is not self._window:
                return False
            self._choose_errand()
        if self._hands.random.random() < INTERRUPTIONS:
            return False
        # An errand is in the GM's window, whichever other is open beside it.
        front = QApplication.activePopupWidget() or QApplication.activeModalWidget() or self._window
        if front is self._window:
            front.activateWindow()
            QApplication.processEvents()
        while self._steps:
            if self._take_step(front, self._steps.popleft()):
                return True
            if not _is_open(front):
                return True
        return False

    def _choose_errand(self):
        """One for the feature that has been sought and reached least."""
        random = self._hands.random
        reached = features_in(self._hands.marks)
        system = self._window.workspace.system.key
        feature = min(
            (name for name in ERRANDS if ONLY_IN.get(name, system) == system),
            key=lambda name: (self._errands_run[name] + bool(reached[name]), random.random()),
        )
        self._errands_run[feature] += 1
        self._since_errand = 0
        self._steps.extend(random.choice(ERRANDS[feature]).split(" > "))
        self._hands.say(f"set out for {feature}")

    def _take_step(self, front, step):
        hands = self._hands
        is_list = is_combo_list(front)
        if step == "ANY":
            if isinstance(front, QMenu) or is_list:
                self._steps.appendleft(step)  # For a menu within it.
                (hands.choose_in_list if is_list else hands.choose_in_menu)(front)
            return isinstance(front, QMenu) or is_list
        gestures = {
            "OK": hands.confirm,
            "FILL": hands.fill_in,
            "WRITE": hands.write,
            "ROWS": hands.choose_rows,
            "PAUSE": hands.pause,
            "ROAM": self._roam,
            "WAIT": self._wait,
            "PLAY": partial(self._press_all, ["Ctrl+R", "Shift+Return"]),
            "FOES": partial(self._press_all, ["Ctrl+R", "Shift+Return", "Ctrl+Return"] * 3),
            "ROUND": partial(self._press_all, ["Ctrl+Shift+L"] * 10),
        }
        if step.startswith("@"):
            self._go_to(*step[1:].split("/", 1))
        elif step.startswith("["):
            hands.press(front, step[1:-1])
        elif step in gestures:
            gestures[step](front)
        else:
            return _follow(hands, front.current_screen if front is self._window else front, step)
        return True

    def _go_to(self, screen, subject=""):
        close_all_in_front(self._window)
        fights = self._window.workspace.headings(Fight, "prepared", "running", "paused")
        if screen == "fight" and fights:
            # The last of a starter's fights shows the most.
            subject = self._hands.random.choice([*fights, *fights[-1:] * len(fights)]).id
        self._hands.say(f"go to {screen} {subject}")
        self._window.reveal(ScreenLink(screen, subject))

    def _roam(self, front):
        """A gesture in the page or the dialog that an errand has led to."""
        hands = self._hands
        if isinstance(front, QMenu) or is_combo_list(front):
            self._take_step(front, "ANY")
        else:
            gesture = hands.random.choice([hands.explore, hands.explore, hands.choose_rows, hands.fill_in])
            gesture(front.current_screen if front is self._window else front)

    def _wait(self, _):
        self._hands.say("wait for the simulation")
        settle(self._window, LONGEST_SIMULATION_SECONDS)

    def _press_all(self, keys, front):
        for one in keys:
            if _is_open(front):
                self._hands.press(front, one)
                settle(self._window)


def _is_open(window):
    return isValid(window) and window.isVisible()


def _fits(text, patterns):
    text = text.replace("&", "").replace("’", "'")
    return any(fnmatchcase(text, pattern) for pattern in patterns.split("|"))


def _is_called(widget, patterns):
    text = widget.text() if isinstance(widget, QAbstractButton) else ""
    return _fits(widget.accessibleName() or text, patterns)


def _follow(hands, front, patterns):
    """Uses something of that name, and says whether there was anything."""
    if isinstance(front, QMenu):
        return _choose_item(hands, front, patterns)
    patterns, _, row = patterns.partition(": ")
    usable = [one for _, one in in_sight(front) if one.isEnabled()]
    if not row and _turn_to_tab(hands, usable, patterns):
        return True
    kinds = QAbstractItemView if row else QAbstractButton | QComboBox | QAbstractItemView
    named = [
        one for one in usable if (isinstance(one, kinds) or is_open_field(one)) and _is_called(one, patterns)
    ]
    if not named:
        return False
    widget = hands.random.choice(named)
    if isinstance(widget, QAbstractItemView):
        return _click_row(hands, widget, row or "*")
    if is_open_field(widget):
        hands.type_into(widget, ending="")
    else:
        hands.click_on(widget)
    return True


def _choose_item(hands, menu, patterns):
    items = [one for one in menu.actions() if one.isEnabled() and _fits(one.text(), patterns)]
    if items:
        hands.choose_item(menu, hands.random.choice(items))
    else:
        hands.escape(menu)
    return bool(items)


def _turn_to_tab(hands, widgets, patterns):
    for bar in (one for one in widgets if isinstance(one, QTabBar)):
        for tab in range(bar.count()):
            if _fits(bar.tabText(tab), patterns):
                hands.say(f"turn to {bar.tabText(tab)}")
                QTest.mouseClick(bar, LEFT, PLAIN, bar.tabRect(tab).center())
                return True
    return False


def _click_row(hands, view, patterns):
    model = view.model()
    indexes = [model.index(row, 0) for row in range(model.rowCount())]
    said = {
        one.row(): str(one.data(Qt.ItemDataRole.AccessibleTextRole) or one.data() or "") for one in indexes
    }
    fitting = [one for one in indexes if _fits(said[one.row()], patterns)]
    if fitting:
        index = hands.random.choice(fitting)
        hands.say(f"click {said[index.row()][:30]!r} in {name_of(view)}")
        hands.note_use(view)
        view.scrollTo(index)
        QTest.mouseClick(view.viewport(), LEFT, PLAIN, view.visualRect(index).center())
    return bool(fitting)
