"""Takes the manual's pictures: `python -m tests.screenshots [SCENE...]`. The phone's needs `chromium`."""

import os
import subprocess
import sys
import time
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from cran_desktop.app.garbage import collect_garbage_in_this_thread

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from PIL import Image
from PySide6.QtCore import QSettings
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QTableView

from cran_desktop.exchange.printouts.for_phone import write_phone_page
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.rules.systems import SYSTEMS
from cran_desktop.storage.history import ScreenLink
from cran_desktop.storage.library import Library
from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.viewmodels.shell.campaigns import Campaigns
from cran_desktop.viewmodels.shell.manual import MANUAL
from cran_desktop.views.shell.window import MainWindow
from tests.fighting import Table
from tests.gestures import click, click_row, find, opened, press, type_in

PICTURES = MANUAL / "pictures"


def shrink(path):
    """To 256 colours, which takes a third of the bytes."""
    with Image.open(path) as picture:
        small = picture.convert("RGB").quantize(kmeans=2, dither=Image.Dither.NONE)
    small.save(path, optimize=True)


def save(widget, name):
    QTest.qWait(1500)  # For what is worked out between events, such as odds.
    path = PICTURES / f"{name}.png"
    widget.grab().save(str(path))
    shrink(path)


def return_to(window):
    window.activateWindow()
    QTest.qWaitForWindowActive(window)


def start(window, system, screen, subject=""):
    """Opens a new copy of a starter, with dice that are the same each time."""
    window.campaigns.start(SYSTEMS[system]).random = Random(5)
    window.reveal(ScreenLink(screen, subject))
    return_to(window)
    return window.current_screen


def fight(window):
    screen = start(window, "cran", "fight")
    click(window, "Start the fight")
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


def area(window):
    screen = start(window, "cran", "fight", "the-gate-of-buried-carrow")
    type_in(find(window, "Who joins"), "dragon", enter=True)
    table = Table(window)
    dragon = table.sheet("Dragon").id
    screen.model.ground.placing.put_at((dragon,), (20, 13))
    screen.model.ground.placing.face((dragon,), 270)
    click(window, "Start the fight")
    while table.acting != "Dragon":
        screen.turn.skip()
    [breath] = [one for one in screen.turn.options("weapon") if "breath" in one.label]
    screen.model.intention.choose("weapon", breath.key)
    save(window, "area")


def playtest(window):
    start(window, "cran", "fight", "the-altar-in-number-nine")
    window.reveal(ScreenLink("playtest"))
    model = window.current_screen.model
    # All 2,000 fights with smart tactics take minutes.
    while model.job is None or model.job.progress < 0.2:
        time.sleep(0.2)
        QApplication.processEvents()
    click(window, "Stop")
    save(window, "playtest")


def campaign(window):
    start(window, "cran", "campaign", "weapon/")
    save(window, "campaign")


def making(window):
    start(window, "cran", "characters")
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


def careers(window):
    start(window, "d100", "characters")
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


def phone(window):
    start(window, "cran", "characters")
    workspace = window.workspace
    path = PICTURES / "phone.png"
    with TemporaryDirectory() as folder:
        page = Path(folder, "sheet.html")
        write_phone_page(page, workspace.campaign, workspace.get(Sheet, "maud-harrow"), None)
        # Chromium's window is never as narrow as a phone, but a frame can be.
        frame = Path(folder, "frame.html")
        frame.write_text('<body style="margin:0"><iframe src=sheet.html width=390 height=700 frameborder=0>')
        options = ["--headless", "--no-sandbox", "--hide-scrollbars", "--disable-background-networking"]
        files = [f"--user-data-dir={folder}/profile", f"--screenshot={path}", frame.as_uri()]
        subprocess.run(
            ["chromium", *options, "--window-size=600,900", *files], check=True, capture_output=True
        )
    with Image.open(path) as picture:
        cropped = picture.crop((0, 0, 390, 700))
    cropped.save(path)
    shrink(path)


SCENES = {one.__name__: one for one in (fight, area, playtest, campaign, making, careers, phone)}


def take(scene):
    """Each scene has a library of its own, so that no campaign's name is numbered as a copy."""
    with TemporaryDirectory() as folder:
        preferences = Preferences(QSettings(f"{folder}/ini", QSettings.Format.IniFormat))
        preferences.set("theme", "light")
        window = MainWindow(Campaigns(Library(Path(folder, "library.sqlite"))), preferences)
        window.showNormal()
        window.resize(1366, 740)
        scene(window)
        window.close()
        window.campaigns.library.close()


if __name__ == "__main__":
    app = QApplication([])
    collect_garbage_in_this_thread()
    for name in sys.argv[1:] or SCENES:
        take(SCENES[name])
