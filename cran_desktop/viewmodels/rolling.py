"""An action outside a fight, answered one prompt at a time. Nothing is stored until it is over."""

from collections.abc import Callable
from random import Random
from typing import Any, Protocol

from PySide6.QtCore import QObject, Signal

from cran_desktop.rules.prompts import Action, Answer, Given, Progress, Prompt, by_the_app, foregone, run


class Answerable(Protocol):
    """What a prompt panel talks to. `index` counts the prompts before the one that is answered."""

    def answer(self, index: int, answer: Answer | None) -> None:
        """None leaves that one to the app."""

    def roll_all(self) -> None: ...


class Rolling(QObject):
    """`finish` gets the action's result, and stores it. If it refuses, the last prompt stays open."""

    progressed = Signal()

    def __init__(
        self, start: Callable[[], Action[Any]], finish: Callable[[Any], object], random: Random
    ) -> None:
        super().__init__()
        self.start, self._finish, self._random = start, finish, random
        self.progress: Progress[Any] = Progress(())

    def begin(self) -> None:
        """An action that asks nothing is finished at once."""
        self._reach(run(self.start()))

    def answer(self, index: int, answer: Answer | None) -> None:
        prompts = [*(prompt for prompt, _ in self.progress.asked), self.progress.prompt]
        if self.progress.prompt and (prompt := prompts[index]):
            chosen = by_the_app(prompt, self._random) if answer is None else answer
            prompt.check(chosen)
            self._reach(run(self.start(), (*self.progress.given[:index], Given(prompt.key, chosen))))

    def roll_all(self) -> None:
        def automatic(prompt: Prompt) -> Answer:
            obvious = foregone(prompt)
            return by_the_app(prompt, self._random) if obvious is None else obvious

        if self.progress.prompt:
            self._reach(run(self.start(), self.progress.given, automatic))

    def _reach(self, progress: Progress[Any]) -> None:
        if progress.prompt is None:
            self._finish(progress.result)
        self.progress = progress
        self.progressed.emit()
