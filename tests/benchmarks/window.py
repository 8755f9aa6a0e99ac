"""Times gestures in a large library, with commit and repaint: `python -m tests.benchmarks.window`.

With `--against`, another checkout's own benchmark runs after each library, and the ratios are printed.
"""

import argparse
import gc
import os
import re
import subprocess
import sys
import time
from collections import Counter
from functools import partial
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from PySide6.QtCore import QEvent, QObject, QSettings
from PySide6.QtWidgets import QApplication

from cran_desktop.app.garbage import collect_garbage_in_this_thread
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.rules.systems import SYSTEMS
from cran_desktop.storage.history import ScreenLink
from cran_desktop.storage.library import Library
from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.viewmodels.shell.campaigns import Campaigns
from cran_desktop.views.shared.log.view import LogView
from cran_desktop.views.shell.window import MainWindow
from tests.benchmarks import big_library
from tests.gestures import press

TIMES = 150
SCALES = (1, 10)
LINE = re.compile(r"  (.+?) +median +([0-9.]+) ms +95th percentile +([0-9.]+) ms")
# Runs in the other checkout, whose benchmark may have no flags. It uses only names that release 1's has.
OTHER_CHECKOUT = """
import sys
from types import SimpleNamespace
from tests.benchmarks.window import *
from tests.benchmarks import window

system, scale, times, clock, *only = sys.argv[1:]
window.TIMES = int(times)
window.time = SimpleNamespace(perf_counter=getattr(time, clock))
window.report = lambda what, gesture: report(what, gesture) if what in only else None
app = QApplication([])
with TemporaryDirectory() as folder:
    big_library.make(Path(folder, "library.sqlite"), system, int(scale))
    campaigns = Campaigns(Library(Path(folder, "library.sqlite")))
    main = MainWindow(campaigns, Preferences(QSettings(f"{folder}/ini", QSettings.Format.IniFormat)))
    main.showNormal()
    main.resize(1366, 740)
    main.activateWindow()
    measure(main)
    main.close()
    campaigns.library.close()
"""


class EventCounter(QObject):
    """Counts every widget's events by their type."""

    def __init__(self):
        super().__init__()
        self.counts = Counter()

    def eventFilter(self, watched, event):
        self.counts[event.type()] += 1
        return False


def settle():
    for _ in range(3):
        QApplication.processEvents()


def report(what, gesture, times=None, clock="perf_counter"):
    """Prints and returns the gesture's median and 95th percentile, by a clock of the `time` module."""
    now = getattr(time, clock)
    settle()
    taken = []
    for _ in range(times or TIMES):
        began = now()
        gesture()
        settle()
        taken.append(1000 * (now() - began))
    middle = median(taken)
    slow = quantiles(taken, n=20)[-1]
    print(f"  {what:<44} median {middle:5.1f} ms   95th percentile {slow:5.1f} ms", flush=True)
    return middle, slow


def report_events(what, gesture, times):
    settle()
    counter = EventCounter()
    QApplication.instance().installEventFilter(counter)
    for _ in range(times):
        gesture()
        settle()
    QApplication.instance().removeEventFilter(counter)
    paints = counter.counts[QEvent.Type.Paint] / times
    layouts = counter.counts[QEvent.Type.LayoutRequest] / times
    print(f"  {what:<44} {paints:5.1f} paints   {layouts:5.1f} layout requests")


def fight_step(screen):
    """Enter, which rolls whatever is asked; or a skipped turn for one who cannot attack."""
    if screen.turn.asking:
        press("Return")
    else:
        screen.turn.skip()


def write_note(screen):
    note = screen.findChild(LogView).note
    note.setFocus()
    note.setText("They rest at the inn.")
    press("Return")


def gestures(window, only_the_fight=False):
    """Each gesture with its name, once the window is ready for it."""
    workspace = window.workspace
    workspace.random = Random(1)
    window.reveal(ScreenLink("fight"))
    # As the app does once it has started.
    gc.freeze()
    collect_garbage_in_this_thread()
    yield "A fight step", lambda: fight_step(window.current_screen)
    yield "An undo", window.undo
    window.menus.players.toggle()
    window.activateWindow()
    settle()
    window.current_screen.pane.take_keyboard()
    yield "A fight step, with the players' window open", lambda: fight_step(window.current_screen)
    window.menus.players.toggle()
    if only_the_fight:
        return

    window.reveal(ScreenLink("characters"))
    headings = cycle(workspace.headings(Sheet, "party", "foe")[::-1])
    yield "Opening a sheet", lambda: window.reveal(ScreenLink("characters", next(headings).id))
    window.reveal(ScreenLink("characters", workspace.headings(Sheet, "party")[0].id))
    model = window.current_screen.sheet_view.model
    numbers = iter(range(10_000))
    yield "A sheet edit", lambda: model.set_field("money", next(numbers))
    yield "Renaming a character", lambda: model.set_field("name", f"Ansa {next(numbers)}")
    window.reveal(ScreenLink("session"))
    yield "A note in the evening's journal", lambda: write_note(window.current_screen)


def measure(window):
    """Reports every gesture. A later checkout's `--against` calls this."""
    for what, gesture in gestures(window):
        report(what, gesture)


def run_here(system, scale, arguments):
    """The figures of each gesture, by its name."""
    reporter = report_events if arguments.count_events else partial(report, clock=arguments.clock)
    with TemporaryDirectory() as folder:
        big_library.make(Path(folder, "library.sqlite"), system, scale)
        campaigns = Campaigns(Library(Path(folder, "library.sqlite")))
        main = MainWindow(campaigns, Preferences(QSettings(f"{folder}/ini", QSettings.Format.IniFormat)))
        main.showNormal()
        main.resize(1366, 740)
        main.activateWindow()
        figures = {
            what: reporter(what, gesture, arguments.times)
            for what, gesture in gestures(main, arguments.fight)
        }
        main.close()
        campaigns.library.close()
    return figures


def compare(system, scale, arguments, figures):
    """Runs another checkout's benchmark on the same gestures, and prints its figures and ours as shares of them."""
    checkout = arguments.against.resolve()
    flags = [system, str(scale), str(arguments.times), arguments.clock, *figures]
    command = [sys.executable, "-c", OTHER_CHECKOUT, *flags]
    environment = os.environ | {"PYTHONPATH": str(checkout)}
    printed = subprocess.run(
        command, cwd=checkout, env=environment, stdout=subprocess.PIPE, text=True, check=True
    )
    print(f" {checkout}, and the figures above as shares of these:")
    for line in LINE.finditer(printed.stdout):
        middle, slow = figures[line[1]]
        print(f"{line[0]}   ×{middle / float(line[2]):.2f}  ×{slow / float(line[3]):.2f}", flush=True)


def read_arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--system", choices=SYSTEMS, help="only this rule system")
    parser.add_argument("--scale", type=int, help="only a library of this many times the usual size")
    parser.add_argument("--times", type=int, default=TIMES, help="how often each gesture is made")
    parser.add_argument("--fight", action="store_true", help="only the gestures of a fight")
    parser.add_argument(
        "--processor-time",
        dest="clock",
        action="store_const",
        const="process_time",
        default="perf_counter",
        help="leave out waiting, for the disk or on a busy machine",
    )
    how = parser.add_mutually_exclusive_group()
    how.add_argument("--against", type=Path, metavar="CHECKOUT", help="another copy of the source")
    how.add_argument("--count-events", action="store_true", help="count paints and layouts, and time nothing")
    return parser.parse_args()


if __name__ == "__main__":
    arguments = read_arguments()
    app = QApplication([])
    for system in [arguments.system] if arguments.system else SYSTEMS:
        for scale in [arguments.scale] if arguments.scale else SCALES:
            print(
                f"{system}: {big_library.CHARACTERS * scale:,} characters, {big_library.LINES * scale:,} log lines"
            )
            figures = run_here(system, scale, arguments)
            if arguments.against:
                compare(system, scale, arguments, figures)
