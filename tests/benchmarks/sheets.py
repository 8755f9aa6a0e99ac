"""Times the CRAN sheet in a window, with commit and repaint: `python -m tests.benchmarks.sheets`."""

import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from itertools import cycle
from pathlib import Path
from statistics import median

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QApplication

from cran_desktop.rules.systems import SYSTEMS
from cran_desktop.storage.history import Place
from cran_desktop.storage.library import Library
from cran_desktop.viewmodels.campaigns import Campaigns
from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.views.cran.purchase.dialog import PurchaseDialog
from cran_desktop.views.shell.window import MainWindow

CROWD = 5000


def report(what: str, gesture: Callable[[], object], times: int = 20) -> None:
    taken = []
    for _ in range(times):
        began = time.perf_counter()
        gesture()
        QApplication.processEvents()
        QApplication.processEvents()
        taken.append(1000 * (time.perf_counter() - began))
    print(f"{what:<44} median {median(taken):6.1f} ms   worst {max(taken):6.1f} ms")


def measure(folder: Path) -> None:
    campaigns = Campaigns(Library(folder / "library.sqlite"))
    workspace = campaigns.start(SYSTEMS["cran"])
    party = workspace.sheets("party")
    with workspace.step("a crowd", Place()) as step:
        step.put(*(replace(party[0], id=f"extra-{n}", name=f"Extra {n}", role="foe") for n in range(CROWD)))
    window = MainWindow(
        campaigns, Preferences(QSettings(str(folder / "preferences.ini"), QSettings.Format.IniFormat))
    )
    window.resize(1366, 740)
    window.show()
    screen = window.current_screen
    model, members, steps = screen.sheet_view.model, cycle(party), cycle([1, -1])
    print(f"With {CROWD:,} more characters in the roster:")
    report("Opening a sheet", lambda: screen.reveal(next(members).id))
    queries, names = cycle(["e", "ex", "extra 49", ""]), cycle(["Ansa", "Bram"])
    report("A letter in the search", lambda: screen.search.setText(next(queries)))
    report("Renaming", lambda: model.set_field("name", next(names)))
    screen.reveal("extra-0")
    tabs = screen.sheet_view.pages.tabs
    for number in range(tabs.count()):
        tabs.setCurrentIndex(number)
        report(
            f"Stepping ST, with {tabs.tabText(number)} showing",
            lambda: model.step_attribute("ST", next(steps)),
        )
    dialogs = []
    report(
        "Opening the skill dialog",
        lambda: (dialogs.append(PurchaseDialog(screen, model)), dialogs[-1].show()),
        3,
    )
    report("A level in the skill dialog", lambda: dialogs[-1].table.stepped.emit("mending", next(steps)))
    window.close()
    campaigns.library.close()


if __name__ == "__main__":
    app = QApplication([])
    with tempfile.TemporaryDirectory() as temporary:
        measure(Path(temporary))
