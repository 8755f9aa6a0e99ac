import subprocess
import sys
from pathlib import Path

# In place of the event loop: says whether sqlmodel is loaded as the window opens, and once loading is over.
PROGRAM = """
import gc, pathlib, sys
from PySide6.QtWidgets import QApplication
from cran_desktop.views.app import main
from cran_desktop.views.shell import launch

def run(_):
    print("sqlalchemy" in sys.modules)
    while not gc.isenabled():
        QApplication.processEvents()
    print("sqlmodel" in sys.modules)
    return 0

QApplication.exec = run
launch.data_folder = lambda: pathlib.Path(sys.argv[-1]).parent
sys.exit(main(sys.argv[1:]))
"""


def test_the_window_opens_on_a_campaign_before_sqlmodel_is_loaded_behind_it(start):
    command = [sys.executable, "-c", PROGRAM, "--library", start().library.path]
    ended = subprocess.run(
        command, cwd=Path(__file__).parents[3], capture_output=True, text=True, timeout=120
    )
    assert (ended.returncode, ended.stdout.split()) == (0, ["False", "True"]), ended.stderr
