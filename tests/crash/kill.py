"""Kills the real write path at random moments: `python -m tests.crash.kill [KILLS]`."""

import shutil
import subprocess
import sys
import time
from collections import Counter
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from threading import Thread

from cran_desktop.rules.systems import SYSTEMS
from cran_desktop.storage import backups, schema
from cran_desktop.storage.database import Database
from cran_desktop.storage.library import Library
from cran_desktop.viewmodels.shell.campaigns import Campaigns
from tests.random_play import digest
from tests.storage.upgrade import NEXT

ROOT = Path(__file__).parents[2]


def run_and_kill(task, path, random):
    """The digests that the writer acknowledged."""
    command = [sys.executable, "-m", "tests.crash.writer", task, str(path), str(random.random())]
    with subprocess.Popen(
        command, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as writer:
        assert writer.stdout.readline() == "ready\n"
        lines = []
        reader = Thread(target=lambda: lines.extend(writer.stdout))
        reader.start()
        time.sleep(random.uniform(0, 0.3))
        # Every other kill waits for a transaction to be under way, since that is the moment that matters.
        deadline = time.monotonic() + 2 * (random.random() < 0.5)
        while time.monotonic() < deadline and not Path(f"{path}-journal").exists():
            pass
        assert writer.poll() is None, "The writer stopped by itself."
        writer.kill()
        reader.join()
    return [line.strip() for line in lines if line.endswith("\n")]


def check_integrity(database):
    assert database.value("PRAGMA integrity_check") == "ok"
    assert database.read("PRAGMA foreign_key_check") == []


def kill_while_playing(path, random):
    with closing(Library(path)) as library:
        before = digest(library)
    acknowledged = [before, *run_and_kill("play", path, random)][-1]
    in_transaction = Path(f"{path}-journal").exists()
    with closing(Library(path)) as library:
        check_integrity(library.database)
        workspace = Campaigns(library).workspace
        # One more step, undo or redo may have been saved just before it could be acknowledged.
        if digest(library) != acknowledged and workspace.history.to_undo:
            workspace.undo()
            if digest(library) != acknowledged:
                workspace.redo()
        if digest(library) != acknowledged:
            workspace.redo()
        assert digest(library) == acknowledged, "An acknowledged step is missing."
        assert workspace.faults == []
    assert all(map(backups.is_sound, backups.listed(path)[:2]))
    return "inside a transaction" if in_transaction else "between transactions"


def kill_while_upgrading(path, random):
    with TemporaryDirectory() as folder:
        copy = Path(shutil.copy(path, folder))
        run_and_kill("upgrade", copy, random)
        with closing(Database(copy)) as database:
            check_integrity(database)
            revision = database.value("SELECT version_num FROM alembic_version")
            upgraded = database.value("SELECT count(*) FROM sqlite_master WHERE name = 'extra'")
            renamed = [row[0] for row in database.read("SELECT DISTINCT name LIKE '%!' FROM record")]
    assert (revision, upgraded, renamed) in [(schema.REVISION, 0, [0]), (NEXT, 1, [1])]
    return "after an upgrade" if upgraded else "during an upgrade"


def kill_many_times(kills, seed=1):
    random, moments = Random(seed), Counter()
    with TemporaryDirectory() as folder:
        paths = [Path(folder, f"{key}.sqlite") for key in SYSTEMS]
        for path in paths:
            with closing(Library(path)) as library:
                Campaigns(library).start(SYSTEMS[path.stem])
        for number in range(kills):
            kill = kill_while_upgrading if number % 10 == 2 else kill_while_playing
            moments[kill(random.choice(paths), random)] += 1
    return moments


if __name__ == "__main__":
    for moment, count in kill_many_times(int(sys.argv[1]) if sys.argv[1:] else 200).most_common():
        print(f"{count} kills {moment}")
    print("Every acknowledged step was there, and every integrity check passed.")
