"""Spreading a simulation over the computer's cores. Workers import this module, so it loads no Qt."""

import os
import pickle
import signal
import threading
import time
from collections.abc import Callable, Iterator
from concurrent import futures
from functools import lru_cache
from multiprocessing import get_context, parent_process
from typing import Any

from cran_desktop.rules.analysis.simulator import FIGHTS_PER_RUN, SimulationSetup, Simulator
from cran_desktop.rules.analysis.state_cache import StateCache
from cran_desktop.rules.analysis.tally import Tally
from cran_desktop.rules.core.errors import Refusal

BATCH_SECONDS = 0.1
MAX_WORKERS = 32
Pause = Callable[[], None]
# In a worker: shared memory that holds the number of the one job that the parent still wants.
_wanted: Any = None


class Abandoned(Exception):
    """Raised by a `pause` to stop a simulation."""


def all_cores() -> int:
    return min(os.cpu_count() or 1, MAX_WORKERS)


def _prepare_worker(wanted: object) -> None:
    """Ctrl+C is the parent's to handle, and a worker does not outlive a parent that was killed."""

    def follow_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(0)

    global _wanted
    _wanted = wanted
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow_parent, daemon=True).start()


@lru_cache(maxsize=1)
def _memory(era: int) -> list[StateCache]:
    """Holds the states of the last job. An era is a run of jobs with one campaign and tactics."""
    return []


@lru_cache(maxsize=1)
def _simulator(job: int, era: int, packed: bytes) -> Simulator:
    def pause() -> None:
        if _wanted.value != job:
            raise Abandoned

    return _taking_over(_memory(era), pickle.loads(packed), pause)


def _taking_over(memory: list[StateCache], setup: SimulationSetup, pause: Pause) -> Simulator:
    """One more goblin changes little, so a what-if starts with what the last setup worked out."""
    simulator = Simulator(setup, pause, *memory)
    memory[:] = [simulator.states]
    return simulator


def _timed(simulator: Simulator, fights: range) -> tuple[Tally, int]:
    """The tally, and how many fights the next batch should have."""
    start = time.perf_counter()
    tally = simulator.play(fights)
    fitting = len(fights) * min(4, BATCH_SECONDS / max(time.perf_counter() - start, 1e-6))
    return tally, max(1, round(fitting / FIGHTS_PER_RUN)) * FIGHTS_PER_RUN


def _in_worker(job: int, era: int, packed: bytes, fights: range) -> tuple[Tally, int]:
    return _timed(_simulator(job, era, packed), fights)


class Workers:
    """Plays in the calling thread until it has done so for `patience` seconds and processes have started.

    Starting one takes longer than a small simulation does. Use it from one thread at a time.
    """

    def __init__(self, processes: int, patience: float) -> None:
        self._processes = processes
        self._patience = patience
        self._pool: futures.Executor | None = None
        self._greetings: list[futures.Future[int]] = []
        self._job: Any = None
        self._era = 0
        self._memory = list[StateCache]()
        self._basis: object = None

    def tallies(self, setup: SimulationSetup, fights: int, pause: Pause = lambda: None) -> Iterator[Tally]:
        """The running total, batch by batch. The last is the same on any number of cores."""
        total = Tally()
        left = range(fights)
        size = FIGHTS_PER_RUN
        if (basis := (setup.scene.campaign, setup.tactics)) != self._basis:
            self._basis = basis
            self._era = self._era + 1
            self._memory = []
        simulator = _taking_over(self._memory, setup, pause)
        while left and not self.ready():
            pause()
            start = time.perf_counter()
            batch = left[:size]
            left = left[size:]
            tally, size = _timed(simulator, batch)
            self._patience -= time.perf_counter() - start
            total += tally
            yield total
            if left and self._patience <= 0:
                self._start()
        if self._pool and left:
            yield from self._spread(self._pool, pickle.dumps(setup), total, left, pause)

    def _spread(
        self, pool: futures.Executor, packed: bytes, total: Tally, left: range, pause: Pause
    ) -> Iterator[Tally]:
        job = self._job
        size = FIGHTS_PER_RUN
        running: set[futures.Future[tuple[Tally, int]]] = set()
        try:
            while left or running:
                pause()
                while left and len(running) <= self._processes:
                    running.add(pool.submit(_in_worker, job.value, self._era, packed, left[:size]))
                    left = left[size:]
                done, running = futures.wait(running, BATCH_SECONDS / 4, futures.FIRST_COMPLETED)
                for future in done:
                    tally, size = future.result()
                    total += tally
                    yield total
        except futures.BrokenExecutor:
            self.close()
            raise Refusal("A process that was running the simulation was ended. Run it again.") from None
        finally:
            job.value += 1

    def _start(self) -> None:
        if self._pool is None and self._processes:
            context = get_context("spawn")  # Forking a process that has Qt's threads is not safe.
            self._job = context.RawValue("q", 0)
            self._pool = futures.ProcessPoolExecutor(self._processes, context, _prepare_worker, (self._job,))
            self._greetings = [self._pool.submit(all_cores) for _ in range(self._processes)]

    def ready(self) -> bool:
        """If the processes die as they start, this stays false and the calling thread does all the work."""
        return any(greeting.done() and not greeting.exception() for greeting in self._greetings)

    def close(self) -> None:
        """Ends the processes. They start again when they are needed."""
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
        self._pool = None
        self._greetings = []
        self._memory = []
