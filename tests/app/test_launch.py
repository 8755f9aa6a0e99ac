import subprocess
import sys
from pathlib import Path

# In place of the event loop: says whether sqlmodel is loaded as the window opens and once loading is over, and then
# whether any thread may collect garbage.
PROGRAM = """
import gc, pathlib, sys, threading
from PySide6.QtWidgets import QApplication
from cran_desktop.app.main import main
from cran_desktop.app import launch

def run(_):
    print("sqlalchemy" in sys.modules)
    while "sqlalchemy" not in sys.modules or any("_finish_loading" in one.name for one in threading.enumerate()):
        QApplication.processEvents()
    print("sqlmodel" in sys.modules, gc.isenabled())
    return 0

QApplication.exec = run
launch.data_folder = lambda: pathlib.Path(sys.argv[-1]).parent
sys.exit(main(sys.argv[1:]))
"""


def said_on_starting(library):
    command = [sys.executable, "-c", PROGRAM, "--library", library.path]
    ended = subprocess.run(
        command, cwd=Path(__file__).parents[2], capture_output=True, text=True, timeout=120
    )
    assert ended.returncode == 0, ended.stderr
    return ended.stdout.split()


def test_the_window_opens_on_a_campaign_before_sqlmodel_is_loaded_behind_it(start):
    assert said_on_starting(start().library)[:2] == ["False", "True"]


def test_starting_on_a_simulation_leaves_garbage_to_the_windows_thread(start):
    library = start().library
    library.path.with_name("preferences.ini").write_text("[General]\nscreen=playtest\n")
    assert said_on_starting(library)[2] == "False"
