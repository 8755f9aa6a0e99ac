"""The process that is killed. It says when it is ready, then acknowledges each step with the library's digest."""

import sys
from pathlib import Path
from random import Random

from PySide6.QtCore import QCoreApplication

from cran_desktop.storage import backups
from cran_desktop.storage.library import Library
from cran_desktop.viewmodels.maps import map_edits
from cran_desktop.viewmodels.maps.importer import importer_of
from cran_desktop.viewmodels.shell.campaigns import Campaigns
from tests.map_files import noise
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


def import_for_ever(path, random):
    """Imports maps, and undoes some, so that their pictures are dropped."""
    app = QCoreApplication()  # noqa: F841 (the importer's timer needs one)
    library = Library(path)
    workspace = Campaigns(library).workspace
    importer = importer_of(workspace)
    importer.refused.connect(lambda cause: sys.exit(cause))
    content = noise(side=200)
    print("ready", flush=True)
    while True:
        # What follows a picture's end makes it another file.
        importer.start(content + random.randbytes(8), lambda imported: map_edits.add(workspace, imported.map))
        importer.finish()
        print(digest(library), flush=True)
        if random.random() < 0.6:
            workspace.undo()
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
    elif task == "import":
        import_for_ever(Path(library_path), Random(seed))
    else:
        write_for_ever(Path(library_path), Random(seed))
