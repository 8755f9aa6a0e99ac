"""The header, over either a step of creation or the sheet itself."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QFrame, QMenu, QWidget

from cran_desktop.rules.d100.character import creation, legality, stats
from cran_desktop.viewmodels.d100.sheet import D100Sheet
from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.viewmodels.workspace import Workspace
from cran_desktop.views.d100.creation.careers import CareersStep
from cran_desktop.views.d100.creation.characteristics import CharacteristicsStep
from cran_desktop.views.d100.creation.culture import CultureStep
from cran_desktop.views.d100.sheet import dialogs
from cran_desktop.views.d100.sheet.body import SheetBody
from cran_desktop.views.interface.sheet import SheetView
from cran_desktop.views.kit import (
    CARD_GAP,
    Chips,
    ElidedLabel,
    LazyPages,
    add_action,
    allow,
    button,
    column,
    flush_typing,
    guarded,
    menu_button,
    row,
    set_role,
    set_tip,
    toast,
)
from cran_desktop.views.shared.sheet.header import SheetHeader

SHEET = "sheet"
STEPS = {
    "characteristics": "Characteristics",
    "culture": "Culture",
    "careers": "Careers",
    SHEET: "Gear and sheet",
}

RULINGS = {"active": "Back on their feet", "unconscious": "Knock out", "dead": "Declare dead"}
OBJECT_RULINGS = {"active": "Working again", "dead": "Declare broken"}


class D100SheetView(SheetView):
    """A d100 sheet, which leads a new character through the steps of creation."""

    model: D100Sheet

    def __init__(self, workspace: Workspace, preferences: Preferences) -> None:
        super().__init__()
        self.model = model = D100Sheet(workspace)
        self._step_of: dict[str, str] = {}
        self.header = SheetHeader(model)
        self.header.name.returnPressed.connect(self._named)
        self._finish = button("Finish creation", self._finish_creation, tip="Ctrl+Enter, on the last step")
        self._contest = button(
            "Contest…", partial(dialogs.open_contest, self, model, preferences, "Strength")
        )
        self._experience = button("Experience…", partial(dialogs.open_experience, self, model, preferences))
        self._gm = menu_button("GM", self._fill_gm, name="GM's edits")
        for control in (self._contest, self._experience, self._gm, self._finish):
            self.header.end.addWidget(control)
        self.steps = Chips("Steps")
        self.todo = ElidedLabel()
        self.steps.chosen.connect(self._go)
        self._next = button("Next", self._go_on, tip="Ctrl+Enter")
        self._onward = QAction("Next step of creation, or finish it", self)
        self._onward.setShortcuts([QKeySequence("Ctrl+Return"), QKeySequence("Ctrl+Enter")])
        self._onward.triggered.connect(guarded(self, self._go_on_or_finish))
        self.addAction(self._onward)
        self._guide = QFrame()
        set_role(self._guide, "card")
        self._guide.setLayout(row(self.steps, (self.todo, 1), self._next, spacing=14, margin=8))
        makers: dict[str, Callable[[], Any]] = {
            "characteristics": lambda: self._leading_on(CharacteristicsStep(model)),
            "culture": lambda: self._leading_on(CultureStep(model)),
            "careers": partial(CareersStep, model),
            SHEET: partial(SheetBody, model, preferences),
        }
        self.pages: LazyPages[Any] = LazyPages(self._guide, makers)
        self.setLayout(column(self.header, self._guide, (self.pages, 1), spacing=CARD_GAP))

    def _leading_on(self, step: CharacteristicsStep | CultureStep) -> QWidget:
        step.passed.connect(self._go_on)
        return step

    @property
    def _guided(self) -> bool:
        """A foe can be built by the same steps, with no budget."""
        sheet = self.model.sheet
        buildable = sheet.role == "foe" and sheet.scores is None and not sheet.is_object
        return buildable or creation.being_created(sheet)

    @property
    def step(self) -> str:
        """A sheet opens at its first step that is not done, and moves on only when asked."""
        if not self._guided:
            return SHEET
        if self.model.id not in self._step_of:
            undone = (step for step, done in self.model.steps_done.items() if not done)
            self._step_of[self.model.id] = SHEET if self.model.sheet.finished else next(undone, SHEET)
        return self._step_of[self.model.id]

    def refresh(self) -> None:
        sheet = self.model.sheet
        creating = creation.being_created(self.model.sheet)
        self.header.refresh()
        self._finish.setVisible(creating)
        self._contest.setVisible(not creating and not sheet.is_object)
        self._experience.setVisible(not creating and sheet.role == "party" and self.model.is_gm)
        self._gm.setVisible(self.model.is_gm)
        self._guide.setVisible(self._guided)
        self._onward.setEnabled(self._guided)
        if self._guided:
            self._show_progress(creating)
        self.pages.show_page(self.step)

    def _show_progress(self, creating: bool) -> None:
        campaign = self.model.campaign
        sheet = self.model.sheet
        done = self.model.steps_done
        self.steps.set_options(
            [
                (key, f"{number} {title}" + (" ✓" if done.get(key) else ""))
                for number, (key, title) in enumerate(STEPS.items(), 1)
            ],
            self.step,
        )
        self.steps.setMinimumWidth(self.steps.sizeHint().width())
        problems = legality.problems(campaign, sheet)
        ready = "Ready to finish. Any step can be changed until then." if creating else "A foe has no budget."
        self.todo.setText(" ".join(one.text for one in problems) or ready)
        set_role(self.todo, "warn" if problems else "muted")
        set_tip(self.todo, "\n".join(one.text for one in problems))
        allow(self._finish, "\n".join(one.text for one in problems if not one.warning))
        # One button is lit at a time, so that a newcomer does not finish before seeing the careers.
        set_role(self._finish, "primary" if self.step == SHEET else "")
        set_role(self._next, "primary" if done.get(self.step) and self.step != SHEET else "")
        allow(self._next, "This is the last step." if self.step == SHEET else "")

    def _go(self, step: str) -> None:
        flush_typing()
        self._step_of[self.model.id] = step
        self.refresh()

    def _go_on(self) -> None:
        order = list(STEPS)
        self._go(order[order.index(self.step) + 1])
        self.pages.page(self.step).first_stop.setFocus()

    def _go_on_or_finish(self) -> None:
        if self.step != SHEET:
            self._go_on()
        elif self._finish.isVisible():
            flush_typing()
            self._finish_creation()

    def _named(self) -> None:
        if self.step == "characteristics":
            self.pages.page(self.step).first_stop.setFocus()

    def _finish_creation(self) -> None:
        left = legality.points_left(self.model.campaign, self.model.sheet)
        self.model.finish()
        lost = f" Points not spread are lost ({left}); Undo takes you back." if left else ""
        hand_in = "" if self.model.is_gm else " Send the sheet to your GM with Share."
        toast(self, f"{self.model.sheet.name} is ready to play.{hand_in}{lost}", "good")

    def _fill_gm(self, menu: QMenu) -> None:
        sheet = self.model.sheet
        add_action(menu, "Edit the numbers…", partial(dialogs.edit_numbers, self, self.model))
        now = stats.state(self.model.campaign, sheet).replace("broken", "dead")
        for state, text in (OBJECT_RULINGS if sheet.is_object else RULINGS).items():
            why_not = "That is already so." if state == now else ""
            add_action(menu, text, partial(self.model.set_state, state), why_not)
        if sheet.role == "party" and sheet.finished and sheet.scores is None:
            add_action(menu, "Reopen creation", self.model.reopen)
