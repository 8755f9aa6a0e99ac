"""Uses the real window at random until something goes wrong: python -m tests.monkey"""

import argparse
import faulthandler
import gc
import os
import sys
import tempfile
from collections import Counter
from pathlib import Path
from random import SystemRandom

import sqlmodel  # noqa: F401 (before PySide, as in the launcher)

os.environ["QT_QPA_PLATFORM"] = "offscreen"  # Which also gives it a clipboard of its own.

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QApplication

from cran_desktop.rules.systems import SYSTEMS
from tests.monkey.monkey import Monkey
from tests.monkey.reach import features_in, kinds_of_step
from tests.monkey.sandbox import Fault

HUNG_SECONDS = 300


def arguments():
    parser = argparse.ArgumentParser(prog="python -m tests.monkey", description=__doc__.partition(":")[0])
    parser.add_argument(
        "--seed", type=int, help="of the first run; each later run has the next (default: any)"
    )
    parser.add_argument("--runs", type=int, default=10, help="in each system (default: %(default)s)")
    parser.add_argument("--gestures", type=int, default=500, help="in each run (default: %(default)s)")
    parser.add_argument("--system", choices=SYSTEMS, help="(default: each)")
    parser.add_argument("--no-restyling", action="store_true", help="apply no new theme or text size")
    parser.add_argument("--no-errands", action="store_true", help="leave every gesture to chance")
    parser.add_argument("--verbose", action="store_true", help="print each gesture before it is made")
    return parser.parse_args()


def listed(counts):
    return ", ".join(f"{name} ({count})" for name, count in sorted(counts.items()))


def main():
    asked = arguments()
    faulthandler.enable()
    gc.disable()  # The monkey collects in the window's thread, as the launcher does.
    QStandardPaths.setTestModeEnabled(True)
    app = QApplication([])
    app.setQuitOnLastWindowClosed(False)
    first_seed = SystemRandom().randrange(10**6) if asked.seed is None else asked.seed

    def tell(gesture):
        faulthandler.dump_traceback_later(HUNG_SECONDS, exit=True)  # Each gesture winds it up again.
        if asked.verbose:
            print(gesture, flush=True)

    reached = Counter()
    met = Counter()
    marks = Counter()
    failures = 0
    for seed in range(first_seed, first_seed + asked.runs):
        for system in [asked.system] if asked.system else SYSTEMS:
            print(f"Seed {seed}, {system}", flush=True)
            with tempfile.TemporaryDirectory() as folder:
                monkey = Monkey(
                    Path(folder), system, seed, not asked.no_restyling, tell, not asked.no_errands
                )
                try:
                    monkey.run(asked.gestures)
                except Fault as fault:
                    print(f"{fault}\n", flush=True)
                    failures += 1
            reached += monkey.reached
            met += monkey.met
            marks += monkey.marks
    print("Reached:", listed(reached))
    print("On the ground:", listed(met))
    print("Features:", listed(features_in(marks)))
    steps = kinds_of_step()
    missed = sorted(key.removeprefix("undo.") for key in steps - marks.keys())
    print(f"Stored {len(steps) - len(missed)} of {len(steps)} kinds of step. Never:", ", ".join(missed))
    print(f"{reached.total()} gestures, {failures} failed runs")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
