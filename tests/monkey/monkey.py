"""A monkey that uses the real window at random, and stops at the first thing that goes wrong."""

import traceback
from collections import Counter, deque
from random import Random

from PySide6.QtCore import QThread, QTimer
from PySide6.QtWidgets import QApplication, QDialog, QMenu

from cran_desktop.app.garbage import collect_what_is_due
from cran_desktop.rules.systems import SYSTEMS
from cran_desktop.storage import backups
from cran_desktop.storage.history import ScreenLink
from cran_desktop.views.kit import Popover, flush_typing
from tests.monkey import checks
from tests.monkey.hands import Hands
from tests.monkey.sandbox import Fault, Sandbox, settle

GESTURES_TOLD = 25
GESTURES_BETWEEN_REDRAWS = 10
GESTURES_BETWEEN_FULL_CHECKS = 100
GESTURES_ON_A_SCREEN = 12
STUCK_MS = 250
SIZES = ((1366, 740), (1920, 1040), (900, 600))


class Monkey:
    """One run, in a starter campaign of one rule system. The same seed makes the same gestures.

    `reached` counts the gestures made on each screen and in each dialog.
    """

    def __init__(self, folder, system, seed, restyles=True, on_gesture=lambda _: None):
        self._sandbox = Sandbox(folder, seed)
        self._system = system
        self._seed = seed
        self._restyles = restyles
        self._on_gesture = on_gesture
        self._hands = Hands(self._say)
        self._number = 0
        self._latest = deque(maxlen=GESTURES_TOLD)
        self._starts = {}
        self._visits = Counter()
        self.reached = Counter()

    @property
    def _window(self):
        return self._sandbox.window

    def run(self, gestures):
        """Raises Fault, with all that is needed to see it again."""
        with self._sandbox.running(self._restyles):
            try:
                self._play(gestures)
            except Exception as error:
                found = str(error) if isinstance(error, Fault) else traceback.format_exc()
                raise Fault(self._report(found, gestures)) from None

    def _report(self, found, gestures):
        flags = f"--system {self._system} --seed {self._seed} --runs 1 --gestures {gestures}"
        if not self._restyles:
            flags += " --no-restyling"
        return "\n".join(
            ["The last gestures:", *self._latest, "", found, "", f"To replay: python -m tests.monkey {flags}"]
        )

    def _play(self, gestures):
        self._window.campaigns.switched.connect(self._note_start)
        self._window.campaigns.start(SYSTEMS[self._system])
        self._back_up(self._window)
        stuck = QTimer(self._window, interval=STUCK_MS)
        stuck.timeout.connect(self._end_inner_loop)
        stuck.start()
        for number in range(1, gestures + 1):
            self._number = number
            self._hands.random = Random(f"{self._seed} {self._system} {number}")
            self._make_gesture()
            self._finish_gesture()
            if number % GESTURES_BETWEEN_FULL_CHECKS == 0 or number == gestures:
                self._check_everything()
            elif number % GESTURES_BETWEEN_REDRAWS == 0:
                flush_typing()
                checks.check_redraw(self._window)
                self._finish_gesture()

    def _say(self, gesture):
        self._latest.append(f"{self._number:5} {self._window.screen_key or 'welcome'}: {gesture}")
        self._on_gesture(self._latest[-1])

    def _finish_gesture(self):
        settle(self._window)
        collect_what_is_due()
        if self._sandbox.complaints:
            raise Fault(self._sandbox.complaints[0])
        if self._window.isMinimized() or not self._window.isVisible():
            self._window.showNormal()

    def _note_start(self):
        workspace = self._window.campaigns.workspace
        if workspace and workspace.history.to_undo is None:
            self._starts[workspace.id] = checks.stored_rows(workspace)

    def _front(self):
        """The window that takes the next gesture."""
        if popup := QApplication.activePopupWidget():
            return popup
        front = QApplication.activeModalWidget() or self._window
        beside = sorted(self._other_windows(), key=lambda window: window.windowTitle())
        if front is self._window and beside and self._hands.random.random() < 0.3:
            front = self._hands.random.choice(beside)
        # With no window manager, nothing else hands the keyboard over.
        if QApplication.activeWindow() is not front:
            front.activateWindow()
            QApplication.processEvents()
        return front

    def _other_windows(self):
        shown = [one for one in QApplication.topLevelWidgets() if one.isVisible() and one is not self._window]
        return [one for one in shown if type(one).__module__.startswith("cran_desktop")]

    def _make_gesture(self):
        front = self._front()
        self.reached[self._place(front)] += 1
        choices = self._choices(front)
        [gesture] = self._hands.random.choices(list(choices), list(choices.values()))
        gesture(front)

    def _place(self, front):
        if isinstance(front, QMenu) or front.inherits("QComboBoxPrivateContainer"):
            return "menus"
        if front is self._window:
            workspace = front.campaigns.workspace
            return f"screen {front.screen_key} ({workspace.system.key})" if workspace else "screen welcome"
        is_plain = type(front).__module__.startswith("cran_desktop.views.kit")
        name = front.windowTitle() or front.accessibleName() if is_plain else type(front).__name__
        return f"{'popover' if isinstance(front, Popover) else 'dialog'} {name[:30]}".strip()

    def _choices(self, front):
        """The gestures that make sense in a window, with their weights."""
        hands = self._hands
        if isinstance(front, QMenu):
            return {hands.choose_in_menu: 90, hands.escape: 8, self._switch_campaign: 1}
        if front.inherits("QComboBoxPrivateContainer"):
            return {hands.choose_in_list: 9, hands.escape: 1}
        anywhere = {
            hands.click: 45,
            hands.type: 14,
            hands.press_key: 18,
            hands.press_shortcut: 4,
            hands.double_click: 3,
            hands.right_click: 2,
            hands.drag: 3,
            hands.scroll: 1,
            hands.pause: 2,
        }
        if front is not self._window:
            boredom = 8 + min(self.reached[self._place(front)], 50)
            return {**anywhere, hands.escape: boredom, self._switch_campaign: 1, self._restore: 1}
        if front.campaigns.workspace is None:
            return {hands.click: 4, hands.open_menu: 1}
        self._visits[front.screen_key] += 1
        if self._visits.total() % GESTURES_ON_A_SCREEN == 0:
            return {self._change_screen: 1}
        rarely = dict.fromkeys((self._switch_campaign, self._back_up, self._restore, self._resize), 0.4)
        return {**anywhere, **rarely, hands.open_menu: 3, self._undo: 3, self._redo: 1}

    def _change_screen(self, window):
        tab = min(window.navigation.tabs, key=lambda tab: self._visits[tab.key])
        self._say(f"go to {tab.title}")
        window.bar.tabs.setCurrentIndex(window.navigation.tabs.index(tab))

    def _undo(self, window):
        self._say(window.menus.undo.text())
        window.menus.undo.trigger()

    def _redo(self, window):
        self._say(window.menus.redo.text())
        window.menus.redo.trigger()

    def _resize(self, window):
        size = self._hands.random.choice(SIZES)
        self._say(f"resize to {size}")
        window.resize(*size)

    def _back_up(self, window):
        self._say("back up")
        window.backup_schedule.back_up("by hand")
        window.backup_schedule.wait()

    def _switch_campaign(self, front):
        """Also from behind an open dialog, as opening a file can."""
        campaigns = self._window.campaigns
        if listed := campaigns.listed():
            info = self._hands.random.choice(listed)
            self._say(f"open the campaign {info.name[:40]!r}")
            campaigns.open(info)
            self._check_closed(front)

    def _restore(self, front):
        schedule = self._window.backup_schedule
        backup = backups.listed(schedule.path)[0]
        self._say("restore the latest backup")
        had_campaign = self._window.campaigns.workspace is not None
        schedule.restore(backup)
        if had_campaign:
            self._check_closed(front)

    def _check_closed(self, front):
        belongs = isinstance(front, QDialog | QMenu | Popover) and not getattr(
            front, "outlives_campaign", False
        )
        if belongs and front.isVisible():
            raise Fault(f"{self._place(front)} is still open after its campaign has closed.")

    def _end_inner_loop(self):
        """Closes a dialog or a menu that runs an event loop of its own, and so would wait for ever."""
        front = QApplication.activePopupWidget() or QApplication.activeModalWidget()
        if front and QThread.currentThread().loopLevel():
            self._say(f"close {type(front).__name__}, which blocks")
            front.close()

    def _close_all_in_front(self):
        while front := QApplication.activePopupWidget() or QApplication.activeModalWidget():
            front.close()
            settle(self._window)

    def _check_everything(self):
        """Undoes all that has been done and redoes it, with a fresh read at each end."""
        window = self._window
        self._say("check: undo everything, then redo it")
        self._close_all_in_front()
        flush_typing()
        workspace = window.campaigns.workspace
        if workspace is None:
            return
        screen = ScreenLink(window.screen_key)
        checks.check_redraw(window)
        end = checks.stored_rows(workspace)
        at_end = checks.Reading(self._sandbox)
        undone = 0
        while workspace.history.to_undo:
            window.undo()
            undone += 1
        checks.check_rows(workspace, self._starts[workspace.id], "Undo does not return to the start.")
        window.reveal(screen)
        if undone:
            checks.check_fresh_reads(at_end, checks.Reading(self._sandbox))
        for _ in range(undone):
            window.redo()
        checks.check_rows(workspace, end, "Redo does not return to the end.")
        window.reveal(screen)
        self._finish_gesture()
