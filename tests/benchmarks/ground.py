"""Times a fight on a large map against the same fight with no ground: `python -m tests.benchmarks.ground`."""

import argparse
import gc
import math
import os
import subprocess
import time
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from PIL import Image
from PySide6.QtCore import QPoint, QSettings, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from cran_desktop.app.garbage import collect_garbage_in_this_thread
from cran_desktop.rules.combat import movement, sides, turn_order
from cran_desktop.rules.combat.fight import FOES, PARTY, Fight, Position, Scene
from cran_desktop.rules.ground import geometry
from cran_desktop.rules.ground.maps import Wall
from cran_desktop.rules.systems import SYSTEMS
from cran_desktop.storage.history import ScreenLink
from cran_desktop.storage.library import Library
from cran_desktop.viewmodels.draft import new_id
from cran_desktop.viewmodels.maps.picture_loader import pictures_of
from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.viewmodels.shell.campaigns import Campaigns
from cran_desktop.views.shell.window import MainWindow
from tests import map_files
from tests.benchmarks.window import settle
from tests.gestures import press

PIXELS = 6000
WALLS = 1400
TOKENS = 40
METRES = 60
FIGHTERS = {"cran": "maud-harrow", "d100": "dock-thug"}
LEFT = Qt.MouseButton.LeftButton
NO_KEYS = Qt.KeyboardModifier.NoModifier


def picture_file(folder):
    """Forty squares each way, of a grain that no format shrinks much."""
    grain = Image.frombytes("RGB", (500, 500), Random(1).randbytes(500 * 500 * 3))
    path = Path(folder, "cavern 40x40.jpg")
    grain.resize((PIXELS, PIXELS)).save(path)
    return path


def pillars():
    """A hundred rough pillars all over the map, of short pieces of wall as a cave has them."""
    random = Random(1)
    sides_each = WALLS // 100
    for number in range(100):
        centre = (3 + number % 10 * 6, 3 + number // 10 * 6)
        corners = [
            geometry.ahead(centre, 360 * at / sides_each, random.uniform(0.6, 1.1))
            for at in range(sides_each)
        ]
        yield from (Wall(start=start, end=end) for start, end in geometry.edges_of(corners))


def stored_fight(workspace, ground_map=None):
    """Two equal sides of people who fight hand to hand, scattered in pairs a short walk apart if there is a map."""
    sheets = (*workspace.sheets("party"), *workspace.sheets("foe"))
    fighter = next(one for one in sheets if one.id == FIGHTERS[workspace.system.key])
    scene = Scene(workspace.system, workspace.campaign, Fight(id=new_id(), name="Battle", opening_distance=5))
    for side in (PARTY, FOES):
        scene = sides.join_copies(scene, fighter, TOKENS // 2, side, new_id)
    if ground_map:
        scene = movement.on_map(scene, ground_map)
        places = {}
        for side, right in ((PARTY, 0), (FOES, 6.5)):
            members = (one.id for one in scene.fight.combatants if one.side == side)
            for number, who in enumerate(members):
                at = (6 + number % 4 * 12 + right, 12 + number // 4 * 6 + right / 3)
                places[who] = Position(at=at, facing=270 if right else 90)
        scene = movement.place(scene, places)
    with workspace.step("the fight", ScreenLink()) as step:
        workspace.put_scene(step, turn_order.start(scene))
    return scene.fight.id


class Bench:
    """A window at 1080p, and the times of gestures in it, in milliseconds."""

    def __init__(self, window, arguments):
        self.window = window
        self.times = arguments.times
        self.now = getattr(time, arguments.clock)

    @property
    def screen(self):
        return self.window.current_screen

    def timed(self, gesture):
        began = self.now()
        gesture()
        settle()
        return 1000 * (self.now() - began)

    def open(self, fight_id):
        self.window.workspace.random = Random(1)
        self.window.reveal(ScreenLink("fight", fight_id))
        pictures_of(self.window.workspace).finish()
        QTest.qWait(100)

    def steps(self, with_a_move):
        """Whole turns rolled by the app, each of which is one step. On the ground only those with a walk count."""
        taken = []
        for _ in range(self.times):
            turn = self.screen.turn
            if not turn.asking:
                turn.skip()
                settle()
                continue
            counts = bool(turn.plan.metres_moved) == with_a_move
            milliseconds = self.timed(lambda: press("Shift+Return"))
            if counts:
                taken.append(milliseconds)
        return taken

    def frames(self, start, button):
        """The pointer goes round in a widening spiral, some eight pixels a frame."""
        canvas = self.screen.ground.canvas
        QTest.mousePress(canvas, button, NO_KEYS, start)
        taken = []
        for frame in range(1, 3 * self.times):
            radius = 14 * math.sqrt(frame)
            angle = 1.1 * math.sqrt(frame)
            pixel = start + QPoint(round(radius * math.cos(angle)), round(radius * math.sin(angle)))
            taken.append(self.timed(lambda pixel=pixel: QTest.mouseMove(canvas, pixel)))
        QTest.keyClick(canvas, Qt.Key.Key_Escape)
        QTest.mouseRelease(canvas, button, NO_KEYS, start)
        self.screen.pane.take_keyboard()
        return taken

    def places(self):
        """Where to stand, for one combatant after another."""
        places = self.screen.model.ground.places
        places.toggle()
        taken = []
        for _ in range(max(2, self.times // 4)):
            taken.append(self.timed(places.finish))
            self.screen.turn.skip()
            places.stop()
            settle()
            places.follow()
        places.toggle()
        return taken


def report(what, taken, against=None, most=None):
    middle = median(taken)
    slow = quantiles(taken, n=20, method="inclusive")[-1]
    line = f"  {what:<28} median {middle:6.1f} ms   95th percentile {slow:6.1f} ms"
    print(f"{line}   ×{middle / against:.2f} (at most {most})" if against else line, flush=True)
    return middle


def resident_mebibytes():
    gc.collect()
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(os.getpid())])) / 2**10


def measure(bench, picture):
    workspace = bench.window.workspace
    bench.open(stored_fight(workspace))
    plain = report("A step with no ground", bench.steps(with_a_move=False))
    memory = resident_mebibytes()

    ground_map = map_files.add_map(workspace, picture).but(walls=tuple(pillars()))
    assert (ground_map.width, len(ground_map.walls)) == (METRES, WALLS)
    bench.open(stored_fight(workspace, ground_map))
    places = bench.places()
    step = report("A step with a move", bench.steps(with_a_move=True), plain, 1.5)
    canvas = bench.screen.ground.canvas
    scene = bench.screen.turn.scene
    acting = canvas.pixel_of(scene.position(scene.fight.acting).at)
    report("A frame of dragging", bench.frames(acting, LEFT), step, 0.5)
    camera = canvas.camera
    report("A frame of panning", bench.frames(canvas.rect().center(), Qt.MouseButton.MiddleButton), step, 0.5)
    assert canvas.camera != camera
    report("Where to stand", places, step, 5)
    print(f"  {'Memory':<28} {resident_mebibytes() - memory:.0f} MiB more (at most 400)")


def read_arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--system", choices=SYSTEMS, help="only this rule system")
    parser.add_argument("--times", type=int, default=60, help="how many turns are played")
    parser.add_argument(
        "--processor-time",
        dest="clock",
        action="store_const",
        const="process_time",
        default="perf_counter",
        help="leave out waiting, for the disk or on a busy machine",
    )
    return parser.parse_args()


def run(system, arguments):
    print(f"{system}: a picture of {PIXELS:,} pixels each way, {WALLS:,} walls, {TOKENS} tokens")
    with TemporaryDirectory() as folder:
        picture = picture_file(folder)
        campaigns = Campaigns(Library(Path(folder, "library.sqlite")))
        campaigns.start(SYSTEMS[system])
        window = MainWindow(campaigns, Preferences(QSettings(f"{folder}/ini", QSettings.Format.IniFormat)))
        window.showNormal()
        window.resize(1920, 1080)
        window.activateWindow()
        gc.freeze()  # As the app does once it has started.
        measure(Bench(window, arguments), picture)
        window.close()
        campaigns.workspace.close()
        campaigns.library.close()


if __name__ == "__main__":
    arguments = read_arguments()
    app = QApplication([])
    collect_garbage_in_this_thread()
    for system in [arguments.system] if arguments.system else SYSTEMS:
        run(system, arguments)
