"""The steps of creation: which are done, and which one is open."""

from dataclasses import dataclass

from cran_desktop.rules.d100.character import creation, legality
from cran_desktop.rules.d100.character.sheet import Character
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.viewmodels.characters.part import SheetPart
from cran_desktop.viewmodels.characters.sheet import SheetModel
from cran_desktop.viewmodels.characters.states import Options

SHEET = "sheet"  # The last step, and all that a finished character has.
STEPS = {
    "characteristics": "Characteristics",
    "culture": "Culture",
    "careers": "Careers",
    SHEET: "Gear and sheet",
}


@dataclass(frozen=True)
class StepsState:
    """The guide above the open step. `todo` is what is still missing, or else that nothing is."""

    steps: Options
    step: str
    todo: str
    problems: tuple[str, ...]
    next_is_lit: bool
    why_not_next: str


def are_characteristics_done(campaign: Campaign, character: Character) -> bool:
    """Whether every d10 is rolled and, for one who has a budget, every point is spread."""
    is_spread = character.role != "party" or not legality.points_left(campaign, character)
    return is_spread and not creation.unrolled(campaign, character)


class Steps(SheetPart[Character]):
    """The guide. Each sheet remembers the step that it was left at."""

    def __init__(self, model: SheetModel[Character]) -> None:
        super().__init__(model)
        self._step_of: dict[str, str] = {}

    @property
    def is_guided(self) -> bool:
        """Whether the sheet has steps. A foe can be built by the same ones, with no budget."""
        sheet = self.sheet
        is_buildable_foe = sheet.role == "foe" and sheet.scores is None and not sheet.is_object
        return is_buildable_foe or creation.being_created(sheet)

    @property
    def step(self) -> str:
        """The open step. A sheet opens at its first that is not done, and moves on only when asked."""
        if not self.is_guided:
            return SHEET
        if self.sheet.id not in self._step_of:
            undone = (step for step, is_done in self._done().items() if not is_done)
            self._step_of[self.sheet.id] = SHEET if self.sheet.finished else next(undone, SHEET)
        return self._step_of[self.sheet.id]

    def state(self) -> StepsState | None:
        """The guide, or None for a sheet that has no steps."""
        if not self.is_guided:
            return None
        done = self._done()
        steps = []
        for number, (key, title) in enumerate(STEPS.items(), 1):
            steps.append((key, f"{number} {title} ✓" if done.get(key) else f"{number} {title}"))
        problems = tuple(one.text for one in legality.problems(self.campaign, self.sheet))
        ready = "A foe has no budget."
        if creation.being_created(self.sheet):
            ready = "Ready to finish. Any step can be changed until then."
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
        order = list(STEPS)
        if self.step != SHEET:
            self.go_to(order[order.index(self.step) + 1])

    def _done(self) -> dict[str, bool]:
        return {
            "characteristics": are_characteristics_done(self.campaign, self.sheet),
            "culture": bool(self.sheet.culture),
            "careers": bool(self.sheet.terms),
        }
