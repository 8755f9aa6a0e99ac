"""Special abilities: the character's own, and the list to choose from."""

from PySide6.QtWidgets import QWidget

from cran_desktop.viewmodels.cran.sheet.abilities import (
    Abilities,
    AbilitiesState,
    AbilityCatalogue,
    AbilityState,
)
from cran_desktop.viewmodels.cran.sheet.model import CranSheet
from cran_desktop.views.cran.sheet.control_rows import ControlRow, ControlRows
from cran_desktop.views.kit import Card, ElidedLabel, button, label, scrolled, set_role, set_tip
from cran_desktop.views.kit.theme import scaled
from cran_desktop.views.shared.sheet.catalogue import CatalogueDialog
from cran_desktop.views.shared.sheet.pane import SheetPane


class _AbilityLine(ControlRow[AbilityState]):
    def __init__(self, abilities: Abilities) -> None:
        super().__init__()
        self._id = ""
        self._name = ElidedLabel()
        self._cost = label(role="muted")
        self._remove = button("×", lambda: abilities.remove(self._id), small=True, flat=True, tip="Remove")
        self.setMinimumHeight(scaled(26))
        self.hold((self._name, 1), self._cost, self._remove)

    def redraw(self, state: AbilityState) -> None:
        self._id = state.id
        self._name.setText(state.name)
        set_tip(self._name, state.tip)
        self._cost.setText(state.cost)
        self._remove.setAccessibleName(f"Remove {state.name}")
        self._remove.setVisible(state.can_remove)


class AbilitiesCard(Card, SheetPane[AbilitiesState]):
    """A line for each of the character's abilities. Beside a list to choose from, it needs no button to add."""

    def __init__(self, model: CranSheet, can_add: bool = True) -> None:
        self._can_add = can_add
        self._add = button(
            "+ Add", lambda: AbilityDialog(self, model).open(), small=True, name="Add special abilities"
        )
        super().__init__("Special abilities", self._add)
        abilities = Abilities(model)
        self.part = abilities
        self._list = ControlRows(lambda: _AbilityLine(abilities), after=self._add)
        area = scrolled(self._list)
        area.setMinimumHeight(scaled(26))  # A laptop has room for little more under the steps.
        self.body.addWidget(area)

    def redraw(self, state: AbilitiesState) -> None:
        self._add.setVisible(self._can_add and state.can_add)
        self._list.show_lines(state.lines, state.empty_text)


class AbilityDialog(CatalogueDialog):
    """The campaign's special abilities, to add or remove."""

    def __init__(self, parent: QWidget, model: CranSheet) -> None:
        super().__init__(parent, AbilityCatalogue(model))
        set_role(self.take, "primary")
        self.take.setAccessibleName("Add or remove")
        self.footer.addWidget(self.take)
        self.footer.addWidget(button("Close", self.accept))
        self.refresh()
