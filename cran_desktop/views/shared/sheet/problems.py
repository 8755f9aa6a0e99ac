"""The list of what is not yet legal, or is worth a second look."""

from typing import Any

from PySide6.QtWidgets import QSizePolicy

from cran_desktop.viewmodels.characters.problems import Problems, ProblemsState
from cran_desktop.viewmodels.characters.sheet import SheetModel
from cran_desktop.views.kit import Card, label, set_tip
from cran_desktop.views.shared.sheet.pane import SheetPane


class ProblemsCard(Card, SheetPane[ProblemsState | None]):
    """The card above the wounds. It is hidden when there is nothing to say."""

    def __init__(self, model: SheetModel[Any]) -> None:
        super().__init__("Not yet legal")
        self.part = Problems(model)
        self._faults = label(role="harm", wrap=True)
        self._notes = label(role="warn", wrap=True)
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
