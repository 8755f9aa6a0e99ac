"""AT, DEF and damage for each style and weapon."""

from PySide6.QtWidgets import QWidget

from cran_desktop.viewmodels.characters.states import Listing
from cran_desktop.viewmodels.cran.sheet.attacks import Attacks
from cran_desktop.viewmodels.cran.sheet.model import CranSheet
from cran_desktop.views.kit import SimpleTable, column, label
from cran_desktop.views.shared.sheet.pane import SheetPane


class AttacksPage(QWidget, SheetPane[Listing[str]]):
    """A list of attacks, with the chosen one's sums beneath it."""

    def __init__(self, model: CranSheet) -> None:
        super().__init__()
        self.part = Attacks(model)
        self.table = SimpleTable(
            "Attacks", ["Weapon", "Style", "AT", "DEF", "Damage", "Range"], right=[2, 3, 5]
        )
        self._sums = label(role="small", wrap=True)
        self.table.chosen.connect(self._show_chosen)
        self.setLayout(column((self.table, 1), self._sums, spacing=4))

    def redraw(self, state: Listing[str]) -> None:
        self._details = state.details
        self.table.set_rows(state.rows)
        if not self.table.chosen_key():
            self.table.choose(self.table.rows[0].key)
        self._show_chosen()

    def _show_chosen(self) -> None:
        self._sums.setText(self._details[self.table.chosen_key()])
