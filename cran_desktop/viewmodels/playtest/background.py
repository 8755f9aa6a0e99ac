"""Simulating off the window's thread.

The thread that simulates never touches Qt. It leaves immutable results in a `Job`, and a timer picks them up.
"""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from cran_desktop.rules.analysis.simulator import SimulationSetup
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
    """`progress` runs from 0 to 1. A job that was `stopped` keeps the result that it had reached."""

    result: T | None = None
    progress: float = 0
    running: bool = True
    stopped: bool = False
    problem: str = ""

    def report(self, result: T, progress: float) -> None:
        if self.stopped:
            raise Abandoned
        self.result = result
        self.progress = progress


@dataclass
class Bench:
    """What a job works with. It holds no QObject, so that it can outlive its screen."""

    workers: Workers
    thread: ThreadPoolExecutor = field(default_factory=lambda: ThreadPoolExecutor(1, "simulation"))
    wanted: Job[Any] | None = None
    _in_hand: Job[Any] | None = None
    _let_go_at: float = 0

    def tallies(self, setup: SimulationSetup, fights: int) -> Iterator[Tally]:
        return self.workers.tallies(setup, fights, self.pause)

    def pause(self) -> None:
        if self._in_hand is not self.wanted:
            raise Abandoned
        if time.perf_counter() > self._let_go_at:
            time.sleep(0)
            self._let_go_at = time.perf_counter() + _LONGEST_HOLD

    def do(self, job: Job[T], work: Callable[[Job[T]], None]) -> None:
        self._in_hand = job
        try:
            self.pause()
            work(job)
        except Abandoned:
            pass
        except Refusal as refusal:
            job.problem = str(refusal)

    def abandon(self) -> None:
        self.wanted = None

    def rest(self) -> None:
        self.abandon()
        self.thread.submit(self.workers.close)


class Background(QObject):
    """One job at a time: starting another stops the last."""

    advanced = Signal()

    def __init__(self, parent: QObject, processes: int) -> None:
        super().__init__(parent)
        self.bench = bench = Bench(Workers(processes, SECONDS_ALONE))
        self._future: Future[None] | None = None
        self._seen: object = None
        self._timer = QTimer(self, interval=POLL_MS)
        self._timer.timeout.connect(self._poll)
        self.destroyed.connect(lambda: bench.abandon())

    def start(self, work: Callable[[Job[T]], None]) -> Job[T]:
        self.stop()
        job = self.bench.wanted = Job[T]()
        self._future = self.bench.thread.submit(self.bench.do, job, work)
        self._timer.start()
        return job

    def stop(self) -> None:
        job = self.bench.wanted
        self.bench.wanted = None
        if job and job.running:
            job.running = False
            job.stopped = True
        self._timer.stop()

    def rest(self) -> None:
        """Stops, and ends any processes."""
        self.stop()
        if self._future:
            self._future = None
            self.bench.rest()

    def _poll(self) -> None:
        job = self.bench.wanted
        future = self._future
        if job and future and future.done():
            job.running = False
            self._timer.stop()
            if fault := future.exception():
                job.problem = f"The simulation failed ({type(fault).__name__}: {fault})."
            self.advanced.emit()
        elif job and job.result is not self._seen:
            self._seen = job.result
            self.advanced.emit()
