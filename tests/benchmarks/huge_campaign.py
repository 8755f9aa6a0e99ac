"""How long Session and Playtest hold the window in a huge campaign: `python -m tests.benchmarks.huge_campaign`.

The campaign has thousands of weapons, tasks, spells and foes. Each line gives the CPU time that a gesture took on the
window's thread, and the longest that the window then went without handling events, by the clock.
"""

import gc
import time
from dataclasses import replace
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QApplication

from cran_desktop.app.garbage import collect_garbage_in_this_thread
from cran_desktop.rules.systems import SYSTEMS
from cran_desktop.storage.history import ScreenLink
from cran_desktop.storage.library import Library
from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.viewmodels.shell.campaigns import Campaigns
from cran_desktop.views.shell.window import MainWindow
from tests.gestures import click, find, type_in

ENTRIES = {"weapon": 10_000, "task": 4_000, "spell": 4_000}
FOES = 3_000
WATCHED_SECONDS = 1.5


def copies(originals, count):
    numbered = enumerate(islice(cycle(originals), count))
    return [replace(one, id=f"{one.id}-{number}", name=f"{one.name} {number}") for number, one in numbered]


def make(path, system):
    library = Library(path)
    workspace = Campaigns(library).start(SYSTEMS[system])
    with workspace.step("years of collecting", ScreenLink()) as step:
        for kind, count in ENTRIES.items():
            step.put(*copies([one for one in workspace.campaign.entries.values() if one.kind == kind], count))
        step.put(*copies(workspace.sheets("foe"), FOES))
    library.close()


def report(what, gesture, watched=0):
    began = time.thread_time()
    gesture()
    for _ in range(3):
        QApplication.processEvents()
    line = f"  {what:<40} {1000 * (time.thread_time() - began):6.0f} ms"
    pauses = []
    while sum(pauses) < watched:
        began = time.perf_counter()
        time.sleep(0.01)
        QApplication.processEvents()
        pauses.append(time.perf_counter() - began)
    print(f"{line}   longest pause after it {1000 * max(pauses):4.0f} ms" if pauses else line)


def measure_session(window, system):
    report("Opening Session", partial(window.reveal, ScreenLink("session")))
    screen = window.current_screen
    if system == "cran":
        report("A letter in the search", partial(type_in, find(screen, "Search the tasks"), "w"))
        report("Foes too", partial(click, screen, "Foes too"))
    for index in range(screen.tabs.count()):
        title = screen.tabs.tabText(index)
        report(f"Opening {title}", partial(screen.tabs.setCurrentIndex, index))
        report(f"A step with {title} open", find(screen, "Roll d6").click)


def measure_playtest(window):
    report("Opening Playtest", partial(window.reveal, ScreenLink("playtest")))
    screen = window.current_screen
    report("Side by side", partial(screen.tabs.setCurrentIndex, 4), WATCHED_SECONDS)
    report("What if", partial(screen.tabs.setCurrentIndex, 3), WATCHED_SECONDS)
    for name, text in (("What to change", "Weapon"), ("Whom to change", "Other foes instead")):
        box = find(screen, name)
        box.setCurrentIndex(box.findText(text))
        report(f"What if: {text}", partial(box.activated.emit, box.currentIndex()), WATCHED_SECONDS / 3)


def main():
    QApplication([])
    collect_garbage_in_this_thread()
    for system in ("cran", "d100"):
        print(system)
        with TemporaryDirectory() as folder:
            make(Path(folder, "library.sqlite"), system)
            library = Library(Path(folder, "library.sqlite"))
            settings = QSettings(str(Path(folder, "preferences.ini")), QSettings.Format.IniFormat)
            window = MainWindow(Campaigns(library), Preferences(settings))
            window.show()
            QApplication.processEvents()
            gc.freeze()  # As the app does once it has started.
            measure_session(window, system)
            measure_playtest(window)
            window.close()
            library.close()


if __name__ == "__main__":
    main()
