"""Kills the real write path at random moments: `python -m tests.crash.kill [KILLS]`."""

import os
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from functools import cache
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from threading import Thread

from cran_desktop.rules.ground.maps import GroundMap
from cran_desktop.rules.systems import SYSTEMS
from cran_desktop.storage import backups
from cran_desktop.storage.library import Library
from cran_desktop.viewmodels.shell.campaigns import Campaigns
from tests.random_play import digest
from tests.storage.libraries import MID_FIGHT, execute, library_of_format_1

ROOT = Path(__file__).parents[2]
KILLS_IN_A_ROUND = 100


def run_and_kill(task, path, random, seconds, in_transaction):
    """Kills a writer within so many seconds, or then waits for a transaction. Gives the digests it acknowledged."""
    command = [sys.executable, "-m", "tests.crash.writer", task, str(path), str(random.random())]
    environment = {**os.environ, "TMPDIR": str(path.parent)}  # For what a killed backup leaves behind.
    with subprocess.Popen(
        command, cwd=ROOT, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as writer:
        assert writer.stdout.readline() == "ready\n"
        lines = []
        reader = Thread(target=lambda: lines.extend(writer.stdout))
        reader.start()
        time.sleep(random.uniform(0, seconds))
        deadline = time.monotonic() + 2
        while in_transaction and time.monotonic() < deadline and not Path(f"{path}-journal").exists():
            pass
        assert writer.poll() is None, "The writer stopped by itself."
        writer.kill()
        reader.join()
    return [line.strip() for line in lines if line.endswith("\n")]


def check_integrity(database):
    assert database.pragma("integrity_check") == ["ok"]
    assert database.pragma("foreign_key_check") == []


def check_pictures(workspace):
    """Each map has its picture whole, also one that only a redo brings back."""
    can_redo = bool(workspace.history.to_redo)
    workspace.redo()
    for heading in workspace.headings(GroundMap):
        assert not heading.group or workspace.library.picture(heading.group).id == heading.group
    if can_redo:
        workspace.undo()


def kill_while_playing(path, random, task="play"):
    with closing(Library(path)) as library:
        before = digest(library)
    # Every other kill waits for a transaction to be under way, since that is the moment that matters.
    acknowledged = [before, *run_and_kill(task, path, random, 0.3, random.random() < 0.5)][-1]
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
        check_pictures(workspace)
        assert workspace.faults == []
    assert all(map(backups.is_sound, backups.listed(path)[:2]))
    moment = "inside a transaction" if in_transaction else "between transactions"
    return f"{moment} of map imports" if task == "import" else moment


def tables_of(path):
    names = ("alembic_version", "campaign", "record", "step", "change", "log")
    return [execute(path, f"SELECT * FROM {name}") for name in names]


@cache
def upgraded_tables():
    with TemporaryDirectory() as folder:
        path = library_of_format_1(Path(folder))
        Library(path).close()
        return tables_of(path)


def kill_while_upgrading(random, in_transaction):
    """The library of format 1 must then be as before or as after, and must open as after."""
    with TemporaryDirectory() as folder:
        path = library_of_format_1(Path(folder))
        run_and_kill("upgrade", path, random, 0 if in_transaction else 0.15, in_transaction)
        had_begun = Path(f"{path}-journal").exists()
        left = tables_of(path)
        assert left in (tables_of(MID_FIGHT), upgraded_tables())
        with closing(Library(path)) as library:
            check_integrity(library.database)
        assert tables_of(path) == upgraded_tables()
        assert all(map(backups.is_sound, backups.listed(path)))
    if had_begun:
        return "inside an upgrade"
    return "after an upgrade" if left == upgraded_tables() else "before an upgrade"


def kill_many_times(kills, seed=1):
    random = Random(seed)
    moments = Counter()
    with TemporaryDirectory() as folder:
        paths = [Path(folder, f"{key}.sqlite") for key in SYSTEMS]
        for path in paths:
            with closing(Library(path)) as library:
                Campaigns(library).start(SYSTEMS[path.stem])
        for number in range(kills):
            if number % 10 == 2:
                moments[kill_while_upgrading(random, in_transaction=number % 20 == 2)] += 1
            elif number % 10 == 3:
                moments[kill_while_playing(random.choice(paths), random, "import")] += 1
            else:
                moments[kill_while_playing(random.choice(paths), random)] += 1
    return moments


def main():
    """In rounds, each with new libraries and its own seed, since checking a library takes longer as it grows."""
    kills = int(sys.argv[1]) if sys.argv[1:] else KILLS_IN_A_ROUND
    rounds = [min(KILLS_IN_A_ROUND, kills - done) for done in range(0, kills, KILLS_IN_A_ROUND)]
    moments = Counter()
    with ProcessPoolExecutor() as workers:
        for found in workers.map(kill_many_times, rounds, count(1)):
            moments += found
            print(f"{moments.total()} of {kills} passed", flush=True)
    for moment, times in moments.most_common():
        print(f"{times} kills {moment}")
    print("Every acknowledged step was there, and every integrity check passed.")


if __name__ == "__main__":
    main()
