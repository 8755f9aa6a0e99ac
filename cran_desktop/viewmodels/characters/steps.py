"""The steps of creation: which are done, and which one is open."""

from dataclasses import dataclass
from typing import ClassVar

from cran_desktop.rules.model.sheet import S
from cran_desktop.viewmodels.characters.part import SheetPart
from cran_desktop.viewmodels.characters.problems import Problems
from cran_desktop.viewmodels.characters.sheet import SheetModel
from cran_desktop.viewmodels.characters.states import Options

SHEET = "sheet"  # The last step, and all that a finished character has.


@dataclass(frozen=True)
class StepsState:
    """The guide above the open step. `todo` is the `problems`, or else what to do next."""

    steps: Options
    step: str
    todo: str
    problems: tuple[str, ...]
    next_is_lit: bool
    why_not_next: str


class SheetSteps(SheetPart[S]):
    """The guide. Each sheet remembers the step that it was left at. A system says what the steps are."""

    titles: ClassVar[dict[str, str]]  # Of those before the last.

    def __init__(self, model: SheetModel[S]) -> None:
        super().__init__(model)
        self._step_of: dict[str, str] = {}

    @property
    def is_guided(self) -> bool:
        """Whether the sheet has steps."""
        raise NotImplementedError

    def done(self) -> dict[str, bool]:
        """Whether each step before the last is done."""
        raise NotImplementedError

    @property
    def step(self) -> str:
        """The open step. A sheet that is not in play opens at its first that is not done, and moves on when asked."""
        if not self.is_guided:
            return SHEET
        sheet = self.sheet
        if sheet.id not in self._step_of:
            undone = (step for step, is_done in self.done().items() if not is_done)
            self._step_of[sheet.id] = (
                SHEET if sheet.finished or sheet.has_had_an_award else next(undone, SHEET)
            )
        return self._step_of[sheet.id]

    def state(self) -> StepsState | None:
        """The guide, or None for a sheet that has no steps."""
        if not self.is_guided:
            return None
        done = self.done()
        steps = []
        for number, (key, title) in enumerate({**self.titles, SHEET: "Gear and sheet"}.items(), 1):
            steps.append((key, f"{number} {title} ✓" if done.get(key) else f"{number} {title}"))
        found = Problems(self.model).found()
        # The sheet itself lists them.
        problems = () if self.step == SHEET else tuple(one.text for one in found)
        ready = "Ready to finish. Any step can be changed until then."
        if self.sheet.role != "party":
            ready = "A foe has no budget."
        elif found:
            ready = "Buy any gear, and look the sheet over."
        return StepsState(
            steps=tuple(steps),
            step=self.step,
            todo=" ".join(problems) or ready,
            problems=problems,
            next_is_lit=done.get(self.step, False),
            why_not_next="This is the last step." if self.step == SHEET else "",
        )

    def go_to(self, step: str) -> None:
        self._step_of[self.sheet.id] = step

    def go_on(self) -> None:
        """Opens the next step, if there is one."""
        order = [*self.titles, SHEET]
        if self.step != SHEET:
            self.go_to(order[order.index(self.step) + 1])

    def ready_to_play(self, lost: str) -> str:
        """What to tell the user who has just finished creation, and `lost` so many points, if any."""
        hand_in = "" if self.model.is_gm else " Send the sheet to your GM with Share."
        warning = f" That loses the {lost} left over; Undo reopens creation." if lost else ""
        return f"{self.sheet.name} is ready to play.{hand_in}{warning}"
