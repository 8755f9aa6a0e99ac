"""Results that stay on show until the steps that stored them are undone."""

from typing import Generic, TypeVar

from PySide6.QtCore import QObject

from cran_desktop.viewmodels.workspace import Workspace

T = TypeVar("T")


class RecentResults(QObject, Generic[T]):
    """What a panel's own steps came to, less those that have been undone. A redo does not bring one back."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._by_step: dict[int, T] = {}
        # The next step takes the number of an undone one, so this cannot wait until someone looks.
        workspace.changed.connect(self._drop_undone)

    def add(self, result: T) -> None:
        """Remembers the result of the step that has just been stored."""
        self._by_step[self._last_step()] = result

    def clear(self) -> None:
        self._by_step = {}

    def standing(self) -> list[T]:
        """The results whose steps are not undone, oldest first."""
        self._drop_undone()
        return list(self._by_step.values())

    def latest(self) -> T | None:
        """The last of the standing results."""
        return next(reversed(self.standing()), None)

    def of_last_step(self) -> T | None:
        """The latest result, unless something else has been done since."""
        return self._by_step.get(self._last_step())

    def _last_step(self) -> int:
        step = self._workspace.history.to_undo
        return step.number if step else 0

    def _drop_undone(self) -> None:
        last = self._last_step()
        self._by_step = {step: result for step, result in self._by_step.items() if step <= last}
