"""The process that is killed. It says when it is ready, then acknowledges each step with the library's digest."""

import sys
from pathlib import Path
from random import Random

from cran_desktop.storage import backups
from cran_desktop.storage.database import load_writer
from cran_desktop.storage.library import Library
from cran_desktop.viewmodels.shell.campaigns import Campaigns
from tests.random_play import digest, gesture
from tests.storage.upgrade import next_revision


def write_for_ever(path, random):
    library = Library(path)
    workspace = Campaigns(library).workspace
    load_writer()
    print("ready", flush=True)
    while True:
        chance = random.random()
        if chance < 0.02:
            backups.make(path, "while in use")
            backups.thin(path)
        elif chance < 0.2:
            (workspace.undo if chance < 0.13 else workspace.redo)()
        else:
            gesture(workspace, random)
        print(digest(library), flush=True)


def upgrade(path):
    import alembic.command  # noqa: F401 (loaded first, so that the kill falls in the upgrade itself)

    load_writer()
    with next_revision(path.parent):
        print("ready", flush=True)
        Library(path)
    sys.stdin.read()


if __name__ == "__main__":
    task, library_path, seed = sys.argv[1:]
    upgrade(Path(library_path)) if task == "upgrade" else write_for_ever(Path(library_path), Random(seed))
