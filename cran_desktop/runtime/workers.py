"""Spreading a simulation over the computer's cores. Workers import this module, so it loads no Qt."""

import gc
import os
import pickle
import signal
import threading
import time
from collections.abc import Callable, Iterator
from concurrent import futures
from contextlib import contextmanager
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
_wanted_job: Any = None


class Abandoned(Exception):
    """The exception that a `pause` raises to stop a simulation."""


def all_cores() -> int:
    """How many workers it takes to use the whole computer."""
    return min(os.cpu_count() or 1, MAX_WORKERS)


def _prepare_worker(wanted: object) -> None:
    """Sets up a new worker process.

    Ctrl+C is the parent's to handle, and a worker does not outlive a parent that was killed.
    """

    def follow_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(0)

    global _wanted_job
    _wanted_job = wanted
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow_parent, daemon=True).start()


@lru_cache(maxsize=1)
def _worker_cache(cache_number: int) -> list[StateCache]:
    """In a worker: a list that holds the cache of its last job, if any.

    `cache_number` changes with the campaign, which empties the list.
    """
    return []


@lru_cache(maxsize=1)
def _simulator(job: int, cache_number: int, pickled_setup: bytes) -> Simulator:
    """In a worker: the simulator of a job. It is kept between batches, and stops once the job is not wanted."""

    def pause() -> None:
        if _wanted_job.value != job:
            raise Abandoned

    return _with_last_cache(_worker_cache(cache_number), pickle.loads(pickled_setup), pause)


def _with_last_cache(last_cache: list[StateCache], setup: SimulationSetup, pause: Pause) -> Simulator:
    """A simulator that starts with the cache in `last_cache`, and leaves its own there.

    One more goblin changes little, so a what-if can use what the last setup worked out.
    """
    simulator = Simulator(setup, pause, *last_cache)
    last_cache[:] = [simulator.states]
    return simulator


@contextmanager
def _garbage_left_alone() -> Iterator[None]:
    """Puts off collecting. The cache is many small objects, which Python would scan again and again as it grows."""
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_collecting:
            gc.enable()


def _play_batch(simulator: Simulator, fights: range) -> tuple[Tally, int]:
    """The tally of some fights, and how many the next batch should have to take about BATCH_SECONDS."""
    start = time.perf_counter()
    with _garbage_left_alone():
        tally = simulator.play(fights)
    seconds = max(time.perf_counter() - start, 1e-6)
    growth = min(4, BATCH_SECONDS / seconds)
    runs = max(1, round(len(fights) * growth / FIGHTS_PER_RUN))
    return tally, runs * FIGHTS_PER_RUN


def _in_worker(job: int, cache_number: int, pickled_setup: bytes, fights: range) -> tuple[Tally, int]:
    """What a worker is asked to do: one batch of a job."""
    return _play_batch(_simulator(job, cache_number, pickled_setup), fights)


class Workers:
    """Runs simulations, at first in the calling thread and then in a pool of processes.

    Starting a process takes longer than a small simulation does, so the pool is started only after `patience`
    seconds of work. Use it from one thread at a time.
    """

    def __init__(self, processes: int, patience: float) -> None:
        self._processes = processes
        self._patience = patience
        self._pool: futures.Executor | None = None
        self._probes: list[futures.Future[int]] = []
        self._job: Any = None
        self._cache_number = 0
        self._last_cache = list[StateCache]()
        self._cached_for: object = None

    def simulator(self, setup: SimulationSetup, pause: Pause) -> Simulator:
        """A simulator for the calling thread, which starts with all that its last one worked out."""
        if setup.scene.campaign != self._cached_for:
            self._cached_for = setup.scene.campaign
            self._cache_number += 1
            self._last_cache = []
        return _with_last_cache(self._last_cache, setup, pause)

    def tallies(
        self, setup: SimulationSetup, fights: int, pause: Pause = lambda: None, done: Tally | None = None
    ) -> Iterator[Tally]:
        """The running total, batch by batch. The last is the same on any number of cores.

        It can go on from the last total of a shorter simulation that is `done`, if that was of whole runs.
        """
        total = done or Tally()
        left = range(total.fights, fights)
        size = FIGHTS_PER_RUN
        simulator = self.simulator(setup, pause)
        while left and not self.ready():
            pause()
            start = time.perf_counter()
            batch = left[:size]
            left = left[size:]
            tally, size = _play_batch(simulator, batch)
            self._patience -= time.perf_counter() - start
            total += tally
            yield total
            if left and self._patience <= 0:
                self._start()
        if self._pool and left:
            yield from self._spread(self._pool, pickle.dumps(setup), total, left, pause)

    def _spread(
        self, pool: futures.Executor, pickled_setup: bytes, total: Tally, left: range, pause: Pause
    ) -> Iterator[Tally]:
        """Shares the fights that are `left` among the workers, and yields the running total."""
        job = self._job
        size = FIGHTS_PER_RUN
        running: set[futures.Future[tuple[Tally, int]]] = set()
        try:
            while left or running:
                pause()
                while left and len(running) <= self._processes:
                    running.add(
                        pool.submit(_in_worker, job.value, self._cache_number, pickled_setup, left[:size])
                    )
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
            job.value += 1  # Tells the workers to drop what they still have of this job.

    def _start(self) -> None:
        """Starts the processes without waiting for them. Each is sent a probe, whose answer shows that it is up."""
        if self._pool is None and self._processes:
            context = get_context("spawn")  # Forking a process that has Qt's threads is not safe.
            self._job = context.RawValue("q", 0)
            self._pool = futures.ProcessPoolExecutor(self._processes, context, _prepare_worker, (self._job,))
            self._probes = [self._pool.submit(all_cores) for _ in range(self._processes)]

    def ready(self) -> bool:
        """Whether a worker has started.

        If the processes die as they start, this stays false and the calling thread does all the work.
        """
        return any(probe.done() and not probe.exception() for probe in self._probes)

    def close(self) -> None:
        """Ends the processes. They start again when they are needed."""
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
        self._pool = None
        self._probes = []
        self._last_cache = []
