"""Times the d100 sheet in a window, with commit and repaint: `python -m tests.benchmarks.d100_sheets`."""

from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QApplication

from cran_desktop.rules.d100.character import Term
from cran_desktop.rules.d100.system import D100_SYSTEM
from cran_desktop.rules.turn import Harm
from cran_desktop.storage.library import Library
from cran_desktop.viewmodels.campaigns import Campaigns
from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.views.shell.window import MainWindow
from tests.benchmarks.sheets import report


def measure(window: MainWindow) -> None:
    screen = window.current_screen
    view, members = screen.sheet_view, cycle(window.workspace.sheets("party"))
    model, scores, queries = view.model, cycle([60, 61]), cycle(["s", "sh", "sho", ""])
    report("Opening a sheet", lambda: screen.reveal(next(members).id))
    report("A wound", lambda: model.wound(Harm(amount=1, ignores_armour=True)))
    report("Changing Agility, and so its skills", lambda: model.overrule({"Agility": next(scores)}, "why"))
    search = view.pages.page("sheet").pages.page("skills").list.search
    report("A letter in the skill search", lambda: search.setText(next(queries)))
    model.reopen()
    view.steps.chosen.emit("characteristics")
    points = cycle([0, 1])
    model.set_points("Reflexes", 0)
    report("A point in creation", lambda: model.set_points("Reflexes", 1 - next(points)))
    view.steps.chosen.emit("careers")
    report("A career term", lambda: model.add_term(Term(career="docker")), 6)


if __name__ == "__main__":
    app = QApplication([])
    with TemporaryDirectory() as folder:
        campaigns = Campaigns(Library(Path(folder, "library.sqlite")))
        campaigns.start(D100_SYSTEM)
        main = MainWindow(campaigns, Preferences(QSettings(f"{folder}/ini", QSettings.Format.IniFormat)))
        main.resize(1366, 740)
        main.show()
        measure(main)
        campaigns.library.close()
