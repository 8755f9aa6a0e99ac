"""Long work, done a slice at a time between the window's events."""

from collections.abc import Iterator
from time import monotonic

from PySide6.QtCore import QObject, QTimer, Signal

SLICE_SECONDS = 0.012


class ChunkedJob(QObject):
    """Runs a job on the window's thread without blocking it. A new job drops the one before.

    A job is an iterator that does a little work at each turn, and yields the share that is done.
    """

    progressed = Signal(float)
    finished = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._job: Iterator[float] = iter(())
        self._timer = QTimer(self, interval=0)
        self._timer.timeout.connect(self._work_one_slice)

    @property
    def busy(self) -> bool:
        return self._timer.isActive()

    def start(self, job: Iterator[float]) -> None:
        self._job = job
        self._timer.start()

    def stop(self) -> None:
        self._timer.stop()

    def _work_one_slice(self) -> None:
        deadline = monotonic() + SLICE_SECONDS
        for share in self._job:
            if monotonic() > deadline:
                self.progressed.emit(share)
                return
        self.stop()
        self.finished.emit()
