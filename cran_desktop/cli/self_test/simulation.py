"""Checks that worker processes start. A frozen app starts them by running itself again."""

import time
from contextlib import closing

from cran_desktop.cli.self_test.sandbox import Sandbox, require
from cran_desktop.rules.analysis import simulator
from cran_desktop.rules.combat.fight import Fight
from cran_desktop.runtime.workers import Workers

_PROCESSES = 2
_FIGHTS = 3 * simulator.FIGHTS_PER_RUN
_PATIENCE_SECONDS = 120


def worker_processes(sandbox: Sandbox) -> str:
    """Simulates a fight with and without other processes."""
    workspace = next(sandbox.each_campaign())
    fight = simulator.SimulationSetup(workspace.scene(workspace.headings(Fight, "prepared")[0].id))
    with closing(Workers(_PROCESSES, patience=0)) as workers:
        # The first run starts them. It would not notice their death, since it then does their work itself.
        *_, first = workers.tallies(fight, _FIGHTS)
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while not workers.ready():
            require(time.monotonic() < deadline, "they do not start")
            time.sleep(0.05)
        *_, second = workers.tallies(fight, _FIGHTS)
    require(second == first and second.fights == _FIGHTS, "they give another result")
    return f"{_FIGHTS} fights on {_PROCESSES}, with the same result as without them"
