"""The chosen skill: what it is, what its levels cost and what they give."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from cran_desktop.viewmodels.cran.purchase.detail import SkillDetailState
from cran_desktop.views.cran.purchase.curve import CostCurve
from cran_desktop.views.kit import ElidedLabel, Pane, SimpleTable, Stepper, column, label, row, set_tip
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.shared.sheet.plans import NO_GAINS


class SkillDetail(QWidget, Pane[SkillDetailState | None]):
    """The panel beside the list. With no skill chosen it is hidden, and keeps its room."""

    def __init__(self, on_step: Callable[[int], object]) -> None:
        super().__init__()
        policy = self.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.setSizePolicy(policy)
        self._title = ElidedLabel(role="subtitle")
        self._stepper = Stepper("the level", on_step)
        self._about = label(role="muted", wrap=True)
        self._heading = ElidedLabel(role="heading")
        self._about.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._about.setFixedHeight(scaled(50))
        self.curve = CostCurve()
        self.gains = SimpleTable("What the level gives", ["", "", ""], right=[1, 2], empty_text=NO_GAINS)
        self.setLayout(
            column(
                row((self._title, 1), self._stepper),
                self._about,
                label("Total exp by level", "heading"),
                self.curve,
                self._heading,
                (self.gains, 1),
            )
        )

    def redraw(self, state: SkillDetailState | None) -> None:
        self.setVisible(state is not None)
        if state is None:
            return
        self._title.setText(state.title)
        self._stepper.set_value(state.level, state.why_not_lower, state.why_not_higher)
        self._about.setText(state.about)
        set_tip(self._about, state.description)
        self.curve.show_state(state.curve)
        self._heading.setText(state.heading)
        self.gains.set_rows(state.gains)
