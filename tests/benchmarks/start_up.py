"""Times whole processes from their start to a painted window: `python -m tests.benchmarks.start_up` (Linux)."""

import compileall
import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import cran_desktop
from tests.benchmarks import big_library

RUNS = 9
# In place of the event loop: waits for the window to be on the screen and painted, and then for the app to
# finish loading behind it.
STOP_WHEN_PAINTED = """
import os, sys, time
from PySide6.QtWidgets import QApplication, QMainWindow

def painted(*_):
    (window,) = [one for one in QApplication.topLevelWidgets() if isinstance(one, QMainWindow)]
    while not window.windowHandle().isExposed():
        QApplication.processEvents()
    QApplication.processEvents()
    print("painted", flush=True)
    while "cran_desktop" in sys.modules and not hasattr(sys.modules.get("cran_desktop.storage.writer"), "Writer"):
        QApplication.processEvents()
        time.sleep(0.005)
    print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0], flush=True)
    os._exit(0)
"""
BARE = (
    STOP_WHEN_PAINTED
    + "app = QApplication([]); window = QMainWindow(); window.resize(1366, 740); window.show(); painted()"
)
APP = (
    STOP_WHEN_PAINTED
    + "QApplication.exec = painted; from cran_desktop.app.main import main; main(sys.argv[1:])"
)


def run(program, folder, *arguments):
    environment = {**os.environ, "XDG_DATA_HOME": str(folder)}
    began = time.perf_counter()
    with subprocess.Popen(
        [sys.executable, "-c", program, *arguments], stdout=subprocess.PIPE, env=environment
    ) as process:
        process.stdout.readline()
        painted = time.perf_counter() - began
        kibibytes = int(process.stdout.readline())
        return painted, kibibytes / 1024, time.perf_counter() - began - painted


def report(what, folder, library, screen):
    settings = Path(folder, "CRAN Desktop", "preferences.ini")
    settings.parent.mkdir(exist_ok=True)
    settings.write_text(f"[General]\nscreen={screen}\n")
    libraries = [library or Path(folder, f"new {number}.sqlite") for number in range(RUNS)]
    pairs = [(run(BARE, folder), run(APP, folder, "--library", one)) for one in libraries]
    bare, app = (median(pair[side][0] for pair in pairs) for side in (0, 1))
    memory = max(pair[1][1] for pair in pairs)
    print(
        f"{what:<32} {app:.2f} s, {app / bare:.1f} times a bare window's {bare:.2f} s; {memory:.0f} MiB;"
        f" loading goes on for {median(pair[1][2] for pair in pairs):.2f} s"
    )


if __name__ == "__main__":
    compileall.compile_dir(cran_desktop.__path__[0], quiet=1)  # As an installed app is.
    with TemporaryDirectory() as temporary:
        report("The very first start", temporary, None, "")
        for scale in (1, 10):
            path = Path(temporary, f"{scale}.sqlite")
            big_library.make(path, "cran", scale)
            for key in ("characters", "fight", "session", "campaign", "playtest"):
                report(f"{big_library.CHARACTERS * scale:,} characters, on {key}", temporary, path, key)
