"""The guide above the open step of creation."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QFrame

from cran_desktop.viewmodels.characters.steps import SheetSteps, StepsState
from cran_desktop.views.kit import (
    Chips,
    ElidedLabel,
    allow,
    button,
    row,
    set_role,
    set_tip,
)
from cran_desktop.views.shared.sheet.pane import (
    SheetPane,
)


class StepsCard(QFrame, SheetPane[StepsState | None]):
    """The steps, what is still missing, and Next. It is hidden on a sheet that has no steps."""

    def __init__(
        self, steps: SheetSteps[Any], go_to: Callable[[str], object], go_on: Callable[[], object]
    ) -> None:
        super().__init__()
        self.part = steps
        set_role(self, "card")
        self._steps = Chips("Steps")
        self._steps.chosen.connect(go_to)
        self._todo = ElidedLabel()
        self._next = button("Next", go_on, tip="Ctrl+Enter")
        self.setLayout(row(self._steps, (self._todo, 1), self._next, spacing=14, margin=8))

    def redraw(self, state: StepsState | None) -> None:
        self.setVisible(state is not None)
        if state is None:
            return
        self._steps.set_options(state.steps, state.step)
        self._steps.setMinimumWidth(self._steps.sizeHint().width())
        self._todo.setText(state.todo)
        set_role(self._todo, "warn" if state.problems else "muted")
        set_tip(self._todo, "\n".join(state.problems))
        set_role(self._next, "primary" if state.next_is_lit else "")
        allow(self._next, state.why_not_next)
