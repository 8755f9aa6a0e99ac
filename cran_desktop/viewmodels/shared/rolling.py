"""An action outside a fight, answered one prompt at a time. Nothing is stored until it is over."""

from collections.abc import Callable
from random import Random
from typing import Any

from PySide6.QtCore import QObject, Signal

from cran_desktop.rules.core.engine import Action, Answer, GivenAnswer, Progress
from cran_desktop.viewmodels.shared.prompt_state import PromptState


class Rolling(QObject):
    """An action that is being answered, with the answers so far.

    `finish` gets the action's result, and stores it. If it refuses, the last prompt stays open.
    """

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

    @property
    def is_over(self) -> bool:
        return self.progress.prompt is None

    def summary(self) -> str:
        """The first log line of an action that has ended in an Outcome, over its arithmetic."""
        assert self.progress.result
        line = self.progress.result.lines[0]
        return f"{line.text}\n{line.detail}".strip()

    def begin(self) -> None:
        """Goes to the first prompt. An action that asks nothing is finished at once."""
        self._reach(PromptState(self.asking.start))

    def resume(self, given: tuple[GivenAnswer, ...]) -> None:
        """Takes over the answers of an earlier try, unless they would now finish the action unasked."""
        resumed = PromptState(self.asking.start, given)
        if resumed.progress.prompt:
            self.asking = resumed

    def answer(self, index: int, *answers: Answer | None) -> None:
        """Answers from the prompt that has `index` others before it. None leaves one to the app."""
        if self.progress.prompt:
            self._reach(self.asking.answered(index, answers, self._random))

    def roll_all(self) -> None:
        """Leaves all the remaining prompts to the app."""
        asking = self.asking
        while asking.progress.prompt:
            asking = asking.answered(len(asking.progress.asked), (None,), self._random)
        if asking is not self.asking:
            self._reach(asking)

    def take_back(self) -> None:
        """Withdraws the last answer, which the undo history does not know of yet."""
        self._reach(PromptState(self.asking.start, self.progress.given[:-1]))

    def _reach(self, asking: PromptState) -> None:
        if asking.progress.prompt is None:
            self._finish(asking.progress.result)
        self.asking = asking
        self.progressed.emit()
