"""An action outside a fight, answered one prompt at a time. Nothing is stored until it is over."""

from collections.abc import Callable
from random import Random
from typing import Any

from PySide6.QtCore import QObject, Signal

from cran_desktop.rules.core.engine import Action, Answer, Progress
from cran_desktop.viewmodels.shared.prompt_state import PromptState


class Rolling(QObject):
    """`finish` gets the action's result, and stores it. If it refuses, the last prompt stays open."""

    progressed = Signal()

    def __init__(
        self, start: Callable[[], Action[Any]], finish: Callable[[Any], object], random: Random
    ) -> None:
        super().__init__()
        self._finish = finish
        self._random = random
        self.asking = PromptState(start)

    @property
    def progress(self) -> Progress[Any]:
        return self.asking.progress

    def begin(self) -> None:
        """An action that asks nothing is finished at once."""
        self._reach(PromptState(self.asking.start))

    def answer(self, index: int, *answers: Answer | None) -> None:
        if self.progress.prompt:
            self._reach(self.asking.answered(index, answers, self._random))

    def roll_all(self) -> None:
        asking = self.asking
        while asking.progress.prompt:
            asking = asking.answered(len(asking.progress.asked), (None,), self._random)
        if asking is not self.asking:
            self._reach(asking)

    def take_back(self) -> None:
        """The last answer, which the undo history does not know of yet."""
        self._reach(PromptState(self.asking.start, self.progress.given[:-1]))

    def _reach(self, asking: PromptState) -> None:
        if asking.progress.prompt is None:
            self._finish(asking.progress.result)
        self.asking = asking
        self.progressed.emit()
