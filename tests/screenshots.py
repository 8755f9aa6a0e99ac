"""Takes the manual's pictures: `python -m tests.screenshots`."""

import os
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from cran_desktop.app.garbage import collect_garbage_in_this_thread

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from PIL import Image
from PySide6.QtCore import QSettings
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QTableView

from cran_desktop.rules.systems import SYSTEMS
from cran_desktop.storage.history import ScreenLink
from cran_desktop.storage.library import Library
from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.viewmodels.shell.campaigns import Campaigns
from cran_desktop.viewmodels.shell.manual import MANUAL
from cran_desktop.views.shell.window import MainWindow
from tests.gestures import click, click_row, find, opened, press, texts, type_in


def save(widget, name):
    QTest.qWait(200)
    path = MANUAL / "pictures" / f"{name}.png"
    path.parent.mkdir(exist_ok=True)
    widget.grab().save(str(path))
    # A third of the size, and no difference to the eye.
    with Image.open(path) as picture:
        small = picture.convert("RGB").quantize(dither=Image.Dither.NONE)
    small.save(path, optimize=True)


def return_to(window):
    window.activateWindow()
    QTest.qWaitForWindowActive(window)


def cran(window):
    workspace = window.campaigns.start(SYSTEMS["cran"])
    workspace.random = Random(5)
    window.reveal(ScreenLink("playtest"))
    while "Simulating" in texts(window) or "±" not in texts(window):
        QTest.qWait(200)
    save(window, "playtest")
    window.reveal(ScreenLink("campaign", "weapon/"))
    QTest.qWait(1500)  # For the survey of who uses the weapon.
    save(window, "campaign")
    window.reveal(ScreenLink("fight"))
    click(window, "Start the fight")
    screen = window.current_screen
    while screen.turn.key[1:] != (2, "maud-harrow"):
        if screen.turn.key[2] == "maud-harrow":
            screen.model.intention.change(location="right arm")
        press("Shift+Return") if screen.turn.asking else screen.turn.skip()
    save(window, "fight")
    players = window.menus.players
    players.resize(1280, 720)
    players.show()
    save(players, "players")
    players.close()
    return_to(window)
    window.reveal(ScreenLink("session"))
    click(window, "Roll for the party")
    save(window, "session")
    window.reveal(ScreenLink("characters", "maud-harrow"))
    save(window, "sheet")
    press("Ctrl+N")
    save(window, "templates")
    click(window, "From nothing")
    type_in(QApplication.focusWidget(), "Ansa", enter=True)
    click(window, "4 Gear and sheet")
    click(window, "Buy skills…")
    dialog = opened(window)
    for skill, levels in (("burglar", 3), ("sword-and-shield", 4)):
        dialog.table.choose(skill)
        dialog.table.stepped.emit(skill, levels)
    save(dialog, "skills")
    dialog.reject()
    return_to(window)


def d100(window):
    window.campaigns.start(SYSTEMS["d100"]).random = Random(1)
    window.reveal(ScreenLink("characters"))
    press("Ctrl+N")
    click(window, "From nothing")
    type_in(QApplication.focusWidget(), "Marlow", enter=True)
    click(window, "Roll the d10s")
    click(window, "Spread the rest evenly")
    click(window, "Next")
    press("Down")
    click(window, "Next")
    click_row(find(window, "Careers", QTableView), "Docker")
    click(window, "Serve this term")
    save(window, "careers")


if __name__ == "__main__":
    app = QApplication([])
    collect_garbage_in_this_thread()
    with TemporaryDirectory() as folder:
        preferences = Preferences(QSettings(f"{folder}/ini", QSettings.Format.IniFormat))
        preferences.set("theme", "dark")
        main = MainWindow(Campaigns(Library(Path(folder, "library.sqlite"))), preferences)
        main.showNormal()
        main.resize(1366, 740)
        return_to(main)
        cran(main)
        d100(main)
        main.close()
        main.campaigns.library.close()
