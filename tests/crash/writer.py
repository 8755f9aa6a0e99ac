"""The process that is killed. It says when it is ready, then acknowledges each step with the library's digest."""

import sys
from pathlib import Path
from random import Random

from cran_desktop.storage import backups
from cran_desktop.storage.library import Library
from cran_desktop.viewmodels.shell.campaigns import Campaigns
from tests.random_play import digest, gesture


def write_for_ever(path, random):
    library = Library(path)
    workspace = Campaigns(library).workspace
    print("ready", flush=True)
    while True:
        chance = random.random()
        if chance < 0.02:
            backups.make(path, "while in use")
            backups.thin(path)
        elif chance < 0.13:
            workspace.undo()
        elif chance < 0.2:
            workspace.redo()
        else:
            gesture(workspace, random)
        print(digest(library), flush=True)


def upgrade(path):
    import alembic.command  # noqa: F401 (loaded first, so that the kill falls in the upgrade itself)

    print("ready", flush=True)
    Library(path)
    sys.stdin.read()


if __name__ == "__main__":
    task, library_path, seed = sys.argv[1:]
    if task == "upgrade":
        upgrade(Path(library_path))
    else:
        write_for_ever(Path(library_path), Random(seed))
