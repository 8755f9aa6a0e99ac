"""Simulating off the window's thread.

The thread that simulates never touches Qt. It leaves immutable results in a `Job`, and a timer picks them up.
"""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from cran_desktop.rules.analysis.simulator import SimulationSetup, Simulator
from cran_desktop.rules.analysis.tally import Tally
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.runtime.workers import Abandoned, Workers

T = TypeVar("T")
POLL_MS = 60
SECONDS_ALONE = 0.4  # A job that is over by then starts no other process.
# Python would let the simulation keep the interpreter for 5 ms at each of the window's many calls.
_LONGEST_HOLD = 0.0005


@dataclass(eq=False)
class Job(Generic[T]):
    """One piece of background work, as far as it has come.

    `progress` runs from 0 to 1. A job that was `stopped` keeps the result that it had reached, and starts again
    when it is next shown, unless it is to `stay_stopped`.
    """

    result: T | None = None
    progress: float = 0
    running: bool = True
    stopped: bool = False
    stay_stopped: bool = False
    problem: str = ""

    def report(self, result: T, progress: float) -> None:
        """Leaves the result so far, from the simulation's thread. Raises Abandoned once the job is stopped."""
        if self.stopped:
            raise Abandoned
        self.result = result
        self.progress = progress


Work = Callable[[Job[T]], None]


class SimulationThread:
    """The thread that does jobs, with its worker processes. It holds no QObject, so that it can outlive its screen."""

    def __init__(self, processes: int) -> None:
        self.executor = ThreadPoolExecutor(1, "simulation")
        self.wanted: Job[Any] | None = None  # Any other job ends at its next pause.
        self._workers = Workers(processes, SECONDS_ALONE)
        self._running: Job[Any] | None = None
        self._let_go_at = 0.0

    def submit(self, job: Job[T], work: Work[T]) -> Future[None]:
        self.wanted = job
        return self.executor.submit(self._run, job, work)

    def tallies(self, setup: SimulationSetup, fights: int, done: Tally | None = None) -> Iterator[Tally]:
        """The running total of a simulation, batch by batch. Only for a job's own work to call."""
        return self._workers.tallies(setup, fights, self.pause, done)

    def simulator(self, setup: SimulationSetup) -> Simulator:
        """A simulator that runs in the thread itself. Only for a job's own work to call."""
        return self._workers.simulator(setup, self.pause)

    def pause(self) -> None:
        """Lets the window's thread run. Raises Abandoned if the running job is no longer wanted."""
        if self._running is not self.wanted:
            raise Abandoned
        if time.perf_counter() > self._let_go_at:
            time.sleep(0)
            self._let_go_at = time.perf_counter() + _LONGEST_HOLD

    def abandon(self) -> None:
        self.wanted = None

    def end_processes(self) -> None:
        self.executor.submit(self._workers.close)

    def _run(self, job: Job[T], work: Work[T]) -> None:
        self._running = job
        try:
            self.pause()
            work(job)
        except Abandoned:
            pass
        except Refusal as refusal:
            job.problem = str(refusal)


class JobRunner(QObject):
    """Runs one job at a time in the background: starting another stops the last."""

    advanced = Signal()  # The job has a new result, or is over.

    def __init__(self, parent: QObject, processes: int) -> None:
        super().__init__(parent)
        simulation = SimulationThread(processes)
        self.simulation = simulation
        self._future: Future[None] | None = None
        self._seen: object = None
        self._timer = QTimer(self, interval=POLL_MS)
        self._timer.timeout.connect(self._poll)
        self.destroyed.connect(lambda: simulation.abandon())

    def start(self, work: Work[T]) -> Job[T]:
        self.stop()
        job = Job[T]()
        self._future = self.simulation.submit(job, work)
        self._timer.start()
        return job

    def stop(self) -> None:
        job = self.simulation.wanted
        self.simulation.abandon()
        if job and job.running:
            job.running = False
            job.stopped = True
        self._timer.stop()

    def shut_down(self) -> None:
        """Stops, and ends any processes. They start again when they are needed."""
        self.stop()
        if self._future:
            self._future = None
            self.simulation.end_processes()

    def _poll(self) -> None:
        job = self.simulation.wanted
        if job is None or self._future is None:
            return
        if self._future.done():
            job.running = False
            self._timer.stop()
            if fault := self._future.exception():
                job.problem = f"The simulation failed ({type(fault).__name__}: {fault})."
            self.advanced.emit()
        elif job.result is not self._seen:
            self._seen = job.result
            self.advanced.emit()
