"""Times whole processes from their start to a painted window: `python -m tests.benchmarks.start_up` (Linux)."""

import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.benchmarks import big_library

RUNS = 9
# In place of the event loop: waits for the window to be on the screen and painted, and reports the peak memory.
STOP_WHEN_PAINTED = """
import os, sys
from PySide6.QtWidgets import QApplication, QMainWindow

def painted(*_):
    (window,) = [one for one in QApplication.topLevelWidgets() if isinstance(one, QMainWindow)]
    while not window.windowHandle().isExposed():
        QApplication.processEvents()
    QApplication.processEvents()
    print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0], flush=True)
    os._exit(0)
"""
BARE = (
    STOP_WHEN_PAINTED
    + "app = QApplication([]); window = QMainWindow(); window.resize(1366, 740); window.show(); painted()"
)
APP = (
    STOP_WHEN_PAINTED
    + "QApplication.exec = painted; from cran_desktop.views.app import main; main(sys.argv[1:])"
)


def run(program, folder, *arguments):
    environment = {**os.environ, "XDG_DATA_HOME": str(folder)}
    began = time.perf_counter()
    with subprocess.Popen(
        [sys.executable, "-c", program, *arguments], stdout=subprocess.PIPE, env=environment
    ) as process:
        kibibytes = int(process.stdout.readline())
        return time.perf_counter() - began, kibibytes / 1024


def report(what, folder, library, screen):
    settings = Path(folder, "CRAN Desktop", "preferences.ini")
    settings.parent.mkdir(exist_ok=True)
    settings.write_text(f"[General]\nscreen={screen}\n")
    pairs = [(run(BARE, folder), run(APP, folder, "--library", library)) for _ in range(RUNS)]
    bare, app = (median(pair[side][0] for pair in pairs) for side in (0, 1))
    memory = max(pair[1][1] for pair in pairs)
    print(f"{what:<40} {app:.2f} s, {app / bare:.1f} times a bare window's {bare:.2f} s; {memory:.0f} MiB")


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        report("A new library", temporary, Path(temporary, "new.sqlite"), "")
        for scale in (1, 10):
            path = Path(temporary, f"{scale}.sqlite")
            big_library.make(path, "cran", scale)
            for key in ("characters", "fight", "session", "campaign", "playtest"):
                report(f"{big_library.CHARACTERS * scale:,} characters, on {key}", temporary, path, key)
