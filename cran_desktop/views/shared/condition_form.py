"""The form for making up a condition: its name, what it changes and for how long."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit, QWidget

from cran_desktop.rules.model.effects import Condition
from cran_desktop.viewmodels.shared.condition_form import UNITS, changeable_numbers, condition_from
from cran_desktop.viewmodels.workspace import Workspace
from cran_desktop.views.kit import STRETCH, Popover, button, combo, fill_combo, label, row, spin

EFFECTS = 2
USUAL_LENGTH = 2


def ask_for_condition(
    anchor: QWidget, workspace: Workspace, add: Callable[[Condition], object], owner: str = ""
) -> None:
    """Opens the form beside its anchor, and gives `add` the condition. `owner` is a name for its title."""
    popover = Popover(anchor, f"A condition for {owner}" if owner else "Add a condition")
    name = QLineEdit(placeholderText="Poisoned, blessed, on fire…")
    name.setAccessibleName("Name")
    length = spin("Lasts", 1, 100_000)
    length.setValue(USUAL_LENGTH)
    unit = combo("Unit of time")
    fill_combo(unit, UNITS)
    unit.activated.connect(lambda: length.setVisible(bool(unit.currentData())))
    popover.body.addWidget(name)
    popover.body.addLayout(row(label("Lasts"), length, (unit, 1)))
    effects = [(combo(f"Effect {n}"), spin(f"Amount {n}", -1000, 1000)) for n in range(1, EFFECTS + 1)]
    for stat, amount in effects:
        fill_combo(stat, changeable_numbers(workspace))
        popover.body.addLayout(row(label("Changes"), (stat, 1), label("by"), amount))

    def confirm() -> None:
        changes = [(stat.currentData(), amount.value()) for stat, amount in effects]
        add(condition_from(name.text(), changes, length.value(), unit.currentData() or None))
        popover.close()

    add_button = button("Add", confirm, primary=True)
    name.returnPressed.connect(add_button.click)
    popover.body.addLayout(row(STRETCH, add_button))
    popover.open()
