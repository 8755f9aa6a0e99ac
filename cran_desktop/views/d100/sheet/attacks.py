"""Each weapon's rating, before range or resistance."""

from PySide6.QtCore import QSize

from cran_desktop.viewmodels.characters.states import Listing
from cran_desktop.viewmodels.d100.sheet.attacks import Attacks
from cran_desktop.viewmodels.d100.sheet.model import D100Sheet
from cran_desktop.views.kit import Card, SimpleTable, label
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.shared.sheet.pane import SheetPane


class _ModestTable(SimpleTable):
    """A table that asks only for its least height, since its usual wish would make the column scroll."""

    def sizeHint(self) -> QSize:
        return QSize(super().sizeHint().width(), self.minimumHeight())


class AttacksCard(Card, SheetPane[Listing[str] | None]):
    """A list of attacks, with the chosen one's sum beneath it. An object has no such card."""

    def __init__(self, model: D100Sheet) -> None:
        super().__init__("Attacks")
        self.part = Attacks(model)
        self.table = _ModestTable("Attacks", ["Weapon", "To hit", "Damage"], right=[1])
        self._about = label(role="small", wrap=True)
        self.table.chosen.connect(self._show_chosen)
        self.table.setMinimumHeight(scaled(96))
        self.body.addWidget(self.table, 1)
        self.body.addWidget(self._about)

    def redraw(self, state: Listing[str] | None) -> None:
        self.setVisible(state is not None)
        if state:
            self._details = state.details
            self.table.set_rows(state.rows)
            self._show_chosen()

    def _show_chosen(self) -> None:
        self._about.setText(self._details[self.table.chosen_key() or self.table.rows[0].key])
