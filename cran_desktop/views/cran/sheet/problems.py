"""The list of what is not yet legal."""

from PySide6.QtWidgets import QSizePolicy

from cran_desktop.viewmodels.cran.sheet.model import CranSheet
from cran_desktop.viewmodels.cran.sheet.problems import Problems, ProblemsState
from cran_desktop.views.kit import Card, label, set_tip
from cran_desktop.views.shared.sheet.pane import SheetPane


class ProblemsCard(Card, SheetPane[ProblemsState | None]):
    """The card above the figure. It is hidden when there is nothing to say."""

    def __init__(self, model: CranSheet) -> None:
        super().__init__("Not yet legal")
        self.part = Problems(model)
        self._faults = label(role="harm", wrap=True)
        self._notes = label(role="muted", wrap=True)
        self.body.addWidget(self._faults)
        self.body.addWidget(self._notes)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def redraw(self, state: ProblemsState | None) -> None:
        if state:
            self.set_title(state.title)
            for place, lines in ((self._faults, state.faults), (self._notes, state.notes)):
                place.setText("\n".join(lines))
                place.setVisible(bool(lines))
            set_tip(self, state.tip)
        self.setVisible(state is not None)
