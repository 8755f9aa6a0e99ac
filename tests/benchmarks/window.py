"""Times gestures in a large library, with commit and repaint: `python -m tests.benchmarks.window`."""

import gc
import time
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from PySide6.QtCore import QSettings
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


def settle():
    for _ in range(3):
        QApplication.processEvents()


def report(what, gesture):
    settle()
    taken = []
    for _ in range(TIMES):
        began = time.perf_counter()
        gesture()
        settle()
        taken.append(1000 * (time.perf_counter() - began))
    print(
        f"  {what:<44} median {median(taken):5.1f} ms   95th percentile {quantiles(taken, n=20)[-1]:5.1f} ms"
    )


def fight_step(screen):
    """Enter, which rolls whatever is asked; or a skipped turn for one who cannot attack."""
    press("Return") if screen.turn.asking else screen.turn.skip()


def write_note(screen):
    note = screen.findChild(LogView).note
    note.setFocus()
    note.setText("They rest at the inn.")
    press("Return")


def measure(window):
    workspace = window.workspace
    workspace.random = Random(1)
    window.reveal(ScreenLink("fight"))
    # As the app does once it has started.
    gc.freeze()
    collect_garbage_in_this_thread()
    report("A fight step", lambda: fight_step(window.current_screen))
    report("An undo", window.undo)
    window.menus.players.toggle()
    window.activateWindow()
    settle()
    window.current_screen.pane.take_keyboard()
    report("A fight step, with the players' window open", lambda: fight_step(window.current_screen))
    window.menus.players.toggle()
    window.reveal(ScreenLink("characters"))
    headings = cycle(workspace.headings(Sheet, "party", "foe")[::-1])
    report("Opening a sheet", lambda: window.reveal(ScreenLink("characters", next(headings).id)))
    window.reveal(ScreenLink("characters", workspace.headings(Sheet, "party")[0].id))
    model, numbers = window.current_screen.sheet_view.model, iter(range(10_000))
    report("A sheet edit", lambda: model.set_field("money", next(numbers)))
    report("Renaming a character", lambda: model.set_field("name", f"Ansa {next(numbers)}"))
    window.reveal(ScreenLink("session"))
    report("A note in the evening's journal", lambda: write_note(window.current_screen))


if __name__ == "__main__":
    app = QApplication([])
    for system in SYSTEMS:
        for scale in (1, 10):
            print(
                f"{system}: {big_library.CHARACTERS * scale:,} characters, {big_library.LINES * scale:,} log lines"
            )
            with TemporaryDirectory() as folder:
                big_library.make(Path(folder, "library.sqlite"), system, scale)
                campaigns = Campaigns(Library(Path(folder, "library.sqlite")))
                main = MainWindow(
                    campaigns, Preferences(QSettings(f"{folder}/ini", QSettings.Format.IniFormat))
                )
                main.showNormal()
                main.resize(1366, 740)
                main.activateWindow()
                measure(main)
                main.close()
                campaigns.library.close()
