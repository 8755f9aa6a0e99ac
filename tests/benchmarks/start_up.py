"""Times whole processes from launch to a first step stored: `python -m tests.benchmarks.start_up` (Linux).

The step is made as soon as the window is painted. With `--against CHECKOUT`, another copy of the source is timed in
turns with this one, each on libraries of its own making.
"""

import argparse
import compileall
import os
import subprocess
import sys
import time
import tomllib
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from tests.benchmarks.big_library import CHARACTERS

HERE = Path(__file__).parents[2]
SCREENS = ("characters", "fight", "session", "campaign", "playtest")
MAKE_LIBRARY = """
import pathlib, sys
from tests.benchmarks import big_library
big_library.make(pathlib.Path(sys.argv[1]), "cran", int(sys.argv[2]))
"""
# The app, with the step in the place of its event loop. That is swapped only once the app has imported Qt by itself,
# since the order of imports is part of what is measured.
RUN_APP = """
import importlib, os, sys, time

def store_a_step(*_):
    from PySide6.QtWidgets import QApplication, QMainWindow
    from cran_desktop.rules.systems import SYSTEMS

    (window,) = [one for one in QApplication.topLevelWidgets() if isinstance(one, QMainWindow)]
    while not window.windowHandle().isExposed():
        QApplication.processEvents()
    QApplication.processEvents()
    if window.campaigns.workspace is None:
        window.campaigns.start(SYSTEMS["cran"])
    window.campaigns.rename(f"Run {time.time_ns()}")
    kibibytes = open("/proc/self/status").read().split("VmHWM:")[1].split()[0]
    print(time.process_time(), kibibytes, flush=True)
    os._exit(0)

class Swap:
    def find_spec(name, *_):
        if name == "cran_desktop.views.shell.window":
            sys.modules["PySide6.QtWidgets"].QApplication.exec = store_a_step

sys.meta_path.insert(0, Swap)
module, function = sys.argv[1].split(":")
getattr(importlib.import_module(module), function)(sys.argv[2:])
"""


class Run(NamedTuple):
    seconds: float
    processor_seconds: float
    mebibytes: float


class Checkout:
    """A copy of the source, with a folder for its libraries and preferences."""

    def __init__(self, source, folder):
        self.source = source.resolve()
        self.folder = folder
        self.environment = {**os.environ, "XDG_DATA_HOME": str(folder), "PYTHONPATH": str(self.source)}
        project = tomllib.loads((source / "pyproject.toml").read_text(encoding="utf-8"))["project"]
        self.entry_point = project["gui-scripts"]["cran-desktop"]
        (folder / "CRAN Desktop").mkdir(parents=True)
        compileall.compile_dir(source / "cran_desktop", quiet=1)  # As an installed app is.

    def make_library(self, name, scale):
        command = [sys.executable, "-c", MAKE_LIBRARY, self.folder / name, str(scale)]
        subprocess.run(command, cwd=self.source, env=self.environment, check=True)

    def run(self, library, screen):
        (self.folder / "CRAN Desktop" / "preferences.ini").write_text(f"[General]\nscreen={screen}\n")
        command = [sys.executable, "-c", RUN_APP, self.entry_point, "--library", self.folder / library]
        began = time.perf_counter()
        with subprocess.Popen(command, cwd=self.source, env=self.environment, stdout=subprocess.PIPE) as app:
            processor_seconds, kibibytes = map(float, app.stdout.readline().split())
            return Run(time.perf_counter() - began, processor_seconds, kibibytes / 1024)


def report(what, checkouts, libraries, screen):
    """One line of medians for each checkout, over a run on each of the libraries."""
    turns = [[checkout.run(library, screen) for checkout in checkouts] for library in libraries]
    ours, *others = (Run(*map(median, zip(*runs, strict=True))) for runs in zip(*turns, strict=True))
    print(f"{what:<32} {in_words(ours)}")
    for theirs in others:
        print(
            f"{'  the other checkout':<32} {in_words(theirs)}; ours takes {ours.seconds / theirs.seconds:.2f} of that"
        )


def in_words(run):
    return f"{run.seconds:.2f} s, {run.processor_seconds:.2f} s of processor time, {run.mebibytes:.0f} MiB"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", type=Path, metavar="CHECKOUT", help="another copy of the source")
    parser.add_argument("--runs", type=int, default=9)
    parser.add_argument(
        "--scales", type=int, nargs="*", default=[1, 10], help="times the size of a big library"
    )
    parser.add_argument("--screens", nargs="*", choices=SCREENS, default=SCREENS)
    arguments = parser.parse_args()
    with TemporaryDirectory() as temporary:
        sources = filter(None, [HERE, arguments.against])
        checkouts = [Checkout(source, Path(temporary, str(number))) for number, source in enumerate(sources)]
        report(
            "The very first start",
            checkouts,
            [f"new {number}.sqlite" for number in range(arguments.runs)],
            "",
        )
        for scale in arguments.scales:
            library = f"{scale}.sqlite"
            for checkout in checkouts:
                checkout.make_library(library, scale)
            for screen in arguments.screens:
                what = f"{CHARACTERS * scale:,} characters, on {screen}"
                report(what, checkouts, [library] * arguments.runs, screen)


if __name__ == "__main__":
    main()
