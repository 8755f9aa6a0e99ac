"""An action outside a fight, answered one prompt at a time."""

from collections.abc import Callable
from random import Random
from typing import Any

from PySide6.QtCore import QObject, Signal

from cran_desktop.rules.core.engine import Action, Answer, GivenAnswer, Progress, Prompt
from cran_desktop.viewmodels.shared.prompt_state import PromptState

MOST_TOLD = 5


class Rolling(QObject):
    """An action that is being answered, with the answers so far.

    `finish` gets the action's result, and stores it. If it refuses, the last prompt stays open. The app
    answers each prompt that `is_automatic`. Nothing is stored before the end, unless `keep` does so with the answers.
    """

    progressed = Signal()

    def __init__(
        self,
        start: Callable[[], Action[Any]],
        finish: Callable[[Any], object],
        random: Random,
        is_automatic: Callable[[Prompt], bool] = lambda prompt: False,
        keep: Callable[[tuple[GivenAnswer, ...]], object] | None = None,
    ) -> None:
        super().__init__()
        self._finish = finish
        self._random = random
        self._is_automatic = is_automatic
        self._keep = keep
        self.asking = PromptState(start)

    @property
    def progress(self) -> Progress[Any]:
        return self.asking.progress

    @property
    def is_over(self) -> bool:
        return self.progress.prompt is None

    @property
    def is_kept(self) -> bool:
        """Whether it is stored half finished, and so can be finished elsewhere."""
        return self._keep is not None and bool(self.progress.given)

    def summary(self) -> str:
        """The first log line of an action that has ended in an Outcome, over its arithmetic.

        One that befell several has its first few lines, without their arithmetic.
        """
        assert self.progress.result
        if len(self.progress.result.results) > 1:
            return "\n".join(line.text for line in self.progress.result.lines[:MOST_TOLD])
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
        """Withdraws the last answer that was asked for, which the undo history does not know of yet."""
        asked = [at for at, (prompt, _) in enumerate(self.progress.asked) if not self._is_automatic(prompt)]
        if asked:
            self._reach(PromptState(self.asking.start, self.progress.given[: asked[-1]]))

    def _reach(self, asking: PromptState) -> None:
        while asking.progress.prompt and self._is_automatic(asking.progress.prompt):
            asking = asking.answered(len(asking.progress.asked), (None,), self._random)
        if asking.progress.prompt is None:
            self._finish(asking.progress.result)
        elif self._keep:
            self._keep(asking.progress.given)
        self.asking = asking
        self.progressed.emit()
