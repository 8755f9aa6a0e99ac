"""How far some work on another thread has come, and the way to stop it."""

from collections.abc import Callable


class Cancelled(Exception):
    """Ends work that is no longer wanted."""


class Progress:
    """The worker calls `begin` and `reach`. Any thread may read `stage` and `share`, or `cancel`."""

    def __init__(self) -> None:
        self.stage = "waiting"
        self._is_cancelled = False
        self._span: tuple[float, float, Callable[[], float]] = (0, 0, lambda: 0)

    def cancel(self) -> None:
        self._is_cancelled = True

    def begin(self, stage: str, up_to: float, gauge: Callable[[], float] = lambda: 0) -> None:
        """Starts a stage that ends at that share of all the work. A `gauge` tells how much of the stage is done."""
        self.stage = stage
        self._go_on(self._span[1], up_to, gauge)

    def reach(self, share: float) -> None:
        """Notes that this share of the stage is done."""
        start, end, _ = self._span
        self._go_on(start, end, lambda: share)

    def _go_on(self, start: float, end: float, gauge: Callable[[], float]) -> None:
        if self._is_cancelled:
            raise Cancelled
        self._span = (start, end, gauge)

    @property
    def share(self) -> float:
        """How much of all the work is done, from 0 to 1."""
        start, end, gauge = self._span
        return start + (end - start) * gauge()
