"""What is left to spend, and finishing creation."""

from dataclasses import dataclass

from cran_desktop.rules.core.formatting import plain
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.cran.character import creation, points
from cran_desktop.rules.cran.character.points import Budget
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.viewmodels.characters.part import SheetPart
from cran_desktop.viewmodels.characters.states import ButtonState, MeterState
from cran_desktop.viewmodels.characters.steps import SHEET
from cran_desktop.viewmodels.cran.sheet.steps import Steps
from cran_desktop.viewmodels.draft import new_stamp


@dataclass(frozen=True)
class BudgetState:
    """A bar of chp or exp."""

    left: str
    spent: str
    is_overspent: bool
    meter: MeterState


@dataclass(frozen=True)
class HeaderState:
    """CRAN's own part of the header. What is None is not shown."""

    sheet_id: str
    chp: BudgetState | None
    exp: BudgetState | None
    threat: str | None
    can_edit: bool
    finish: ButtonState
    finish_is_lit: bool


def _budget_state(budget: Budget, unit: str) -> BudgetState:
    is_overspent = budget.left < 0
    left = f"{-budget.left:,} {unit} over" if is_overspent else f"{budget.left:,} {unit} left"
    meter = MeterState(budget.spent, budget.total, tone="harm" if is_overspent else "accent")
    return BudgetState(left, f"{plain(budget.spent)} of {plain(budget.total)}", is_overspent, meter)


class Header(SheetPart[Character]):
    """The budgets of a party member, or the threat of a foe."""

    def __init__(self, steps: Steps) -> None:
        super().__init__(steps.model)
        self._steps = steps

    def state(self) -> HeaderState:
        campaign = self.campaign
        sheet = self.sheet
        has_budgets = points.has_budgets(sheet)
        creating = creation.being_created(sheet)
        why_not_finish = creation.why_not_finish(campaign, sheet) if creating else ""
        return HeaderState(
            sheet_id=sheet.id,
            chp=_budget_state(points.chp(campaign, sheet), "chp") if creating else None,
            exp=_budget_state(points.exp(campaign, sheet), "exp") if has_budgets else None,
            threat=None if has_budgets or sheet.is_object else sheet.threat,
            can_edit=self.model.is_gm,
            finish=ButtonState("Finish creation", why_not_finish, creating),
            finish_is_lit=self._steps.step == SHEET,
        )

    def set_threat(self, threat: str) -> None:
        self.model.set_field("threat", threat)

    def finish(self) -> str:
        """Finishes creation, and returns what to tell the user."""
        lost = points.chp(self.campaign, self.sheet).left
        name = message("undo.cran.sheet.finish", "finishing creation")
        self.model.edit(name, lambda one: creation.finish(self.campaign, one, new_stamp()))
        return self._steps.ready_to_play(f"{lost} chp" if lost else "")
