"""Times the Session screen and the players' window, with commit and repaint: `python -m tests.benchmarks.session`."""

import tempfile
from itertools import cycle
from pathlib import Path

from PySide6.QtCore import QSettings, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from cran_desktop.rules import order, rulings
from cran_desktop.rules.fight import FOES, Fight
from cran_desktop.rules.sides import join_copies
from cran_desktop.rules.systems import SYSTEMS
from cran_desktop.rules.turn import Line
from cran_desktop.storage.history import Place
from cran_desktop.storage.library import Library
from cran_desktop.viewmodels.campaigns import Campaigns
from cran_desktop.viewmodels.draft import new_id
from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.views.cran.table.tasks import TaskPanel
from cran_desktop.views.shell.window import MainWindow
from tests.benchmarks.sheets import report

LINES = 20_000


def measure(folder: Path) -> None:
    campaigns = Campaigns(Library(folder / "library.sqlite"))
    workspace = campaigns.start(SYSTEMS["cran"])
    with workspace.step("a long log", Place()) as step:
        step.say(*(Line(f"Line {number}.") for number in range(LINES)))
    window = MainWindow(
        campaigns, Preferences(QSettings(str(folder / "preferences.ini"), QSettings.Format.IniFormat))
    )
    window.resize(1366, 740)
    window.show()
    print(f"With {LINES:,} lines in the evening's journal:")
    report("Opening the Session screen", lambda: window.reveal(Place("session")), 1)
    tasks, queries = window.findChild(TaskPanel), cycle(["c", "cl", "lock", ""])
    report("A letter in the search for tasks", lambda: tasks.chooser.search.setText(next(queries)))
    report("A task rolled", lambda: QTest.keyClick(tasks.prompt.field, Qt.Key.Key_Return))
    report("A task rolled for the party", tasks.everyone.click)

    def store(scene):
        with workspace.step("a step", Place()) as step:
            workspace.put_scene(step, scene)

    fight = workspace.headings(Fight, "prepared")[0].id
    goblin = next(one for one in workspace.sheets("foe") if one.name == "Goblin")
    store(order.start(join_copies(workspace.scene(fight), goblin, 3, FOES, new_id, hidden=True)))
    window.hide()
    report("A turn, with no window showing", lambda: store(rulings.skip_turn(workspace.scene(fight))), 60)
    window.menus.players.resize(1920, 1080)
    window.menus.players.show()
    report(
        "A turn, with the players' at 1920 x 1080",
        lambda: store(rulings.skip_turn(workspace.scene(fight))),
        60,
    )
    window.menus.players.close()
    campaigns.library.close()


if __name__ == "__main__":
    app = QApplication([])
    with tempfile.TemporaryDirectory() as temporary:
        measure(Path(temporary))
