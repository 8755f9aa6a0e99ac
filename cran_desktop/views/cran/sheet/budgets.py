"""The header with what is left to spend, and the list of what is not yet legal."""

from functools import partial

from PySide6.QtWidgets import QSizePolicy, QWidget

from cran_desktop.rules.core.formatting import plain
from cran_desktop.rules.cran.character import creation, legality, points
from cran_desktop.rules.cran.character.points import Budget
from cran_desktop.viewmodels.cran.sheet import CranSheet
from cran_desktop.views.kit import (
    STRETCH,
    BoundLine,
    Card,
    Meter,
    allow,
    button,
    column,
    holder,
    label,
    row,
    set_role,
    set_tip,
    toast,
)
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.shared.sheet.header import SheetHeader

MOST_PROBLEMS_SHOWN = 4


class _BudgetBar(QWidget):
    def __init__(self, unit: str, tip: str) -> None:
        super().__init__()
        self._unit = unit
        self._left = label(role="strong")
        self._spent = label(role="muted")
        self._meter = Meter(f"{unit} spent")
        self.setLayout(
            column(STRETCH, row(self._left, STRETCH, self._spent), self._meter, STRETCH, spacing=4)
        )
        self.setMinimumWidth(scaled(160))
        set_tip(self, tip)

    def show_budget(self, budget: Budget) -> None:
        over = budget.left < 0
        self._left.setText(f"{abs(budget.left):,} {self._unit} {'over' if over else 'left'}")
        set_role(self._left, "harm" if over else "strong")
        self._spent.setText(f"{plain(budget.spent)} of {plain(budget.total)}")
        self._meter.set_value(budget.spent, budget.total, colour_name="harm" if over else "accent")


class Header(SheetHeader):
    def __init__(self, model: CranSheet) -> None:
        super().__init__(model)
        self.model = model
        self._chp = _BudgetBar(
            "chp", "Character points buy attributes and special abilities, at creation only."
        )
        self._exp = _BudgetBar("exp", "Experience points buy skills, at any time.")
        self._threat = BoundLine("Threat", partial(model.set_field, "threat"), "How dangerous?")
        self._threat.setFixedWidth(scaled(200))
        self._threat_box = holder(row(label("Threat", "muted"), self._threat))
        self._edit = button("GM edit…", self._open_edit, tip="Change anything for free, with a reason.")
        self._finish = button("Finish creation", self._finish_creation, primary=True)
        for widget in (self._chp, self._exp, self._threat_box):
            self.middle.addWidget(widget)
        for widget in (self._edit, self._finish):
            self.end.addWidget(widget)

    def refresh(self) -> None:
        super().refresh()
        campaign = self.model.campaign
        sheet = self.model.sheet
        budgeted = points.has_budgets(sheet)
        creating = creation.being_created(sheet)
        chp = points.chp(campaign, sheet)
        self._chp.show_budget(chp)
        self._exp.show_budget(points.exp(campaign, sheet))
        self._threat.show_text(sheet.threat)
        self._chp.setVisible(creating)
        self._exp.setVisible(budgeted)
        self._threat_box.setVisible(not budgeted and not sheet.is_object)
        self._edit.setVisible(self.model.is_gm)
        self._finish.setVisible(creating)
        if creating:
            set_tip(
                self._finish, "Fixes attributes and special abilities. Chp left over are lost; exp are kept."
            )
            allow(self._finish, creation.why_not_finish(campaign, sheet))

    def _finish_creation(self) -> None:
        lost = points.chp(self.model.campaign, self.model.sheet).left
        self.model.finish()
        warning = f" The {lost} chp left over are lost; Undo reopens creation." if lost else ""
        toast(self, f"{self.model.sheet.name} is ready to play.{warning}", "good")

    def _open_edit(self) -> None:
        from cran_desktop.views.cran.sheet.gm_edit import GmEditDialog

        GmEditDialog(self, self.model).open()


class ProblemsCard(Card):
    """During creation it also says that nothing is wrong; afterwards it shows only what is not legal."""

    def __init__(self, model: CranSheet) -> None:
        super().__init__("Not yet legal")
        self._model = model
        self._faults = label(role="harm", wrap=True)
        self._notes = label(role="muted", wrap=True)
        self.body.addWidget(self._faults)
        self.body.addWidget(self._notes)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def refresh(self) -> None:
        sheet = self._model.sheet
        creating = creation.being_created(sheet)
        found = [one for one in legality.problems(self._model.campaign, sheet) if creating or not one.warning]
        found.sort(key=lambda one: one.warning)
        shown = found[:MOST_PROBLEMS_SHOWN]
        faults = [f"✕ {one.text}" for one in shown if not one.warning]
        notes = [f"Note: {one.text}" for one in shown if one.warning]
        if len(found) > len(shown):
            notes.append(f"And {len(found) - len(shown)} more: point here to see all.")
        elif not found:
            notes.append(self._next_step())
        self.set_title("Not yet legal" if faults else "Being created")
        for place, lines in ((self._faults, faults), (self._notes, notes)):
            place.setText("\n".join(lines))
            place.setVisible(bool(lines))
        set_tip(self, "\n".join(one.text for one in found))
        self.setVisible(creating or bool(found))

    def _next_step(self) -> str:
        sheet = self._model.sheet
        if left := points.chp(self._model.campaign, sheet).left:
            return f"Legal so far. Spend {left} more chp on attributes or abilities, or lose them."
        if not sheet.skills:
            return "Legal so far. Next, buy skills with the exp."
        return "Legal, and ready to be finished." if sheet.items else "Legal so far. Next, add some gear."
