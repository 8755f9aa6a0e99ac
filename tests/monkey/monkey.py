"""A monkey that uses the real window at random, and stops at the first thing that goes wrong."""

import traceback
from collections import Counter, deque
from pathlib import Path
from random import Random

from PySide6.QtCore import QThread, QTimer
from PySide6.QtWidgets import QApplication, QDialog, QMenu

from cran_desktop.app.garbage import collect_what_is_due
from cran_desktop.rules.systems import SYSTEMS
from cran_desktop.storage import backups
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.campaign.contents import sections
from cran_desktop.views.kit import Popover, flush_typing
from cran_desktop.views.screens.players.window import PlayersWindow
from tests.gestures import pick
from tests.monkey import checks
from tests.monkey.errand_runner import ErrandRunner
from tests.monkey.ground import GroundHands, ground_in, write_map_files
from tests.monkey.reach import counting_steps
from tests.monkey.sandbox import Fault, Sandbox, close_all_in_front, settle
from tests.monkey.widgets import is_combo_list

GESTURES_TOLD = 25
GESTURES_BETWEEN_REDRAWS = 10
GESTURES_BETWEEN_FULL_CHECKS = 100
GESTURES_ON_A_SCREEN = 12
MAPS = "maps"
# For each gesture on any other screen. Most of the app's ways to go wrong are on the ground.
SHARES = {"fight": 4, MAPS: 1.5}
STUCK_MS = 250
SIZES = ((1366, 740), (1920, 1040), (900, 600))
SAVED = Path(__file__).parents[1] / "saved_formats"
# By the last digit of the seed. Other runs begin with an empty library, and start a campaign.
SAVED_LIBRARIES = {4: SAVED / "1" / "mid-fight.sqlite", 8: SAVED / "2" / "library.sqlite"}


class Monkey:
    """One run, in a campaign of one rule system. The same seed makes the same gestures.

    `reached` counts the gestures made on each screen and in each dialog, and `met` what it did and saw on the ground.
    `marks` are those of `reach.py`. With `errands`, about a third of its gestures follow those of `errands.py`.
    """

    def __init__(self, folder, system, seed, restyles=True, on_gesture=lambda _: None, errands=True):
        self._sandbox = Sandbox(folder, seed)
        self._system = system
        self._seed = seed
        self._restyles = restyles
        self._on_gesture = on_gesture
        self._hands = GroundHands(self._say, write_map_files(self._sandbox.files))
        self._number = 0
        self._latest = deque(maxlen=GESTURES_TOLD)
        self._starts = {}
        self._visits = Counter()
        self.reached = Counter()
        self.met = self._hands.met
        self.marks = self._hands.marks
        self._errands = ErrandRunner(self._sandbox, self._hands) if errands else None

    @property
    def _window(self):
        return self._sandbox.window

    def run(self, gestures):
        """Raises Fault, with all that is needed to see it again."""
        with (
            self._sandbox.running(self._restyles, SAVED_LIBRARIES.get(self._seed % 10)),
            counting_steps(self.marks),
        ):
            try:
                self._play(gestures)
            except Exception as error:
                found = str(error) if isinstance(error, Fault) else traceback.format_exc()
                raise Fault(self._report(found, gestures)) from None

    def _report(self, found, gestures):
        flags = f"--system {self._system} --seed {self._seed} --runs 1 --gestures {gestures}"
        if not self._restyles:
            flags += " --no-restyling"
        if not self._errands:
            flags += " --no-errands"
        return "\n".join(
            ["The last gestures:", *self._latest, "", found, "", f"To replay: python -m tests.monkey {flags}"]
        )

    def _play(self, gestures):
        self._begin()
        self._back_up(self._window)
        stuck = QTimer(self._window, interval=STUCK_MS)
        stuck.timeout.connect(self._end_inner_loop)
        stuck.start()
        for number in range(1, gestures + 1):
            self._number = number
            self._hands.random = Random(f"{self._seed} {self._system} {number}")
            self._make_gesture()
            self._finish_gesture()
            self.met.update(f"saw {sight}" for sight in self._sights())
            if number % GESTURES_BETWEEN_FULL_CHECKS == 0 or number == gestures:
                self._check_everything()
            elif number % GESTURES_BETWEEN_REDRAWS == 0:
                flush_typing()
                checks.check_redraw(self._window)
                self._finish_gesture()

    def _begin(self):
        campaigns = self._window.campaigns
        campaigns.switched.connect(self._note_start)
        saved = sorted(campaigns.listed(), key=lambda info: info.system == self._system)
        for info in saved:
            workspace = campaigns.open(info)
            while workspace.history.to_undo:
                workspace.undo()
            self._note_start()
            while workspace.history.to_redo:
                workspace.redo()
        if not saved:
            campaigns.start(SYSTEMS[self._system])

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

    def _sights(self):
        """Yields the name of each state of the ground that is worth reaching, and holds now."""
        page = ground_in(self._window)
        if page is None or not page.canvas.isVisible():
            return
        state = page.canvas.state
        overlays = {type(one).__name__ for one in page.canvas._wanted_overlays()}
        holding = {
            "a picture": state.scenery.picture,
            "fog": state.fog,
            "a hidden foe": any(one.face.hidden for one in state.tokens),
            "a turn": any(one.face.acting for one in state.tokens),
            "the whole window": self._window.screen_key == "fight" and page.whole.isChecked(),
            "the players' window": any(isinstance(one, PlayersWindow) for one in self._other_windows()),
            "the flat TV's box": "Frame" in overlays,
            "where to stand": "Shading" in overlays,
            "a ping": "Ping" in overlays,
        }
        yield from (sight for sight, holds in holding.items() if holds)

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
        if front is self._window and beside:
            other = self._hands.random.choice(beside)
            # The players' window is mostly left open, to follow what the GM does.
            if self._hands.random.random() < (0.03 if isinstance(other, PlayersWindow) else 0.3):
                front = other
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
        if self._errands and self._errands.go_on(front):
            return
        choices = self._choices(front)
        [gesture] = self._hands.random.choices(list(choices), list(choices.values()))
        gesture(front)

    def _place(self, front):
        if isinstance(front, QMenu) or is_combo_list(front):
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
        if is_combo_list(front):
            return {hands.choose_in_list: 9, hands.escape: 1}
        anywhere = {
            hands.click: 30,
            hands.explore: 15,
            hands.choose_rows: 4,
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
            return {
                **anywhere,
                hands.fill_in: 6,
                hands.confirm: 6,
                hands.escape: boredom,
                self._switch_campaign: 1,
                self._restore: 1,
            }
        if front.campaigns.workspace is None:
            return {hands.click: 4, hands.open_menu: 1}
        page = ground_in(front)
        self._visits[MAPS if page and front.screen_key == "campaign" else front.screen_key] += 1
        if self._visits.total() % GESTURES_ON_A_SCREEN == 0:
            return {self._change_screen: 1}
        rarely = dict.fromkeys((self._switch_campaign, self._back_up, self._restore, self._resize), 0.4)
        choices = {**anywhere, **rarely, hands.open_menu: 3, self._undo: 3, self._redo: 1}
        if page:
            choices |= {gesture: 2 * weight for gesture, weight in hands.on_the_ground(page).items()}
        if page and front.screen_key == "fight":
            choices |= {self._play_on: 14, self._open_players_menu: 10, self._present: 10}
            if not front.menus.players.isVisible():
                choices[self._open_players_window] = 10
        return choices

    def _change_screen(self, window):
        keys = [tab.key for tab in window.navigation.tabs]
        stops = keys if window.workspace.campaign.info.for_player else [*keys, MAPS]
        stop = min(stops, key=lambda key: self._visits[key] / SHARES.get(key, 1))
        self._say(f"go to {stop}")
        if stop == MAPS:
            window.reveal(ScreenLink("campaign", "maps/"))
        elif stop == "campaign":  # Its tab might lead back to the Maps page.
            section = self._hands.random.choice(sections(window.workspace))
            window.reveal(ScreenLink("campaign", f"{section.key}/"))
        else:
            window.bar.tabs.setCurrentIndex(keys.index(stop))

    def _play_on(self, window):
        """Starts the fight or takes what the turn offers, without which few fights would get far."""
        is_running = any(one.face.acting for one in ground_in(window).canvas.state.tokens)
        for keys in ("Ctrl+R", "Shift+Return") if is_running else ("Ctrl+Return",):
            self._hands.press(window, keys)

    def _open_players_window(self, window):
        self._hands.press(window, "F5")

    def _present(self, window):
        """Takes a command that others depend on, and that is seldom chosen from so long a menu."""
        page = ground_in(window)
        text = "Fog, lifted by hand"
        if not page.players._model.presenter.lies_flat:
            text = "TV laid flat, at true scale"
        self._say(f"choose {text!r}")
        pick(page.players.button, text)

    def _open_players_menu(self, window):
        self._say("open the menu Players")
        ground_in(window).players.button.menu().popup(window.pos())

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

    def _check_everything(self):
        """Undoes all that has been done and redoes it, with a fresh read at each end."""
        window = self._window
        self._say("check: undo everything, then redo it")
        close_all_in_front(window)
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
