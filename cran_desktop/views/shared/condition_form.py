"""Making up a condition: its name, what it changes and for how long."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit, QWidget

from cran_desktop.rules.model.effects import MINUTES, Condition, Modifier
from cran_desktop.viewmodels.workspace import Workspace
from cran_desktop.views.kit import STRETCH, Popover, button, combo, fill_combo, label, row, spin

EFFECTS = 2


def ask_for_condition(
    anchor: QWidget, workspace: Workspace, add: Callable[[Condition], object], owner: str = ""
) -> None:
    popover = Popover(anchor, f"A condition for {owner}" if owner else "Add a condition")
    name = QLineEdit(placeholderText="Poisoned, blessed, on fire…")
    name.setAccessibleName("Name")
    length = spin("Lasts", 1, 100_000)
    unit = combo("Unit of time")
    length.setValue(2)
    fill_combo(unit, [*((one, one) for one in ("turns", *MINUTES)), ("", "until removed")])
    unit.activated.connect(lambda: length.setVisible(bool(unit.currentData())))
    popover.body.addWidget(name)
    popover.body.addLayout(row(label("Lasts"), length, (unit, 1)))
    effects = [(combo(f"Effect {n}"), spin(f"Amount {n}", -1000, 1000)) for n in range(1, EFFECTS + 1)]
    in_play = workspace.system.stat_names(workspace.campaign)
    numbers = [(key, called) for key, called in in_play.items() if key != "immunity"]
    for stat, amount in effects:
        fill_combo(stat, [("", "no number"), *numbers])
        popover.body.addLayout(row(label("Changes"), (stat, 1), label("by"), amount))

    def confirm() -> None:
        popover.focusWidget().clearFocus()
        changes = tuple(
            Modifier(stat=stat.currentData(), amount=amount.value())
            for stat, amount in effects
            if stat.currentData()
        )
        called = name.text().strip()
        timed = unit.currentData()
        add(
            Condition.lasting(called, changes, length.value(), timed)
            if timed
            else Condition(name=called, effects=changes)
        )
        popover.close()

    add_button = button("Add", confirm, primary=True)
    name.returnPressed.connect(add_button.click)
    popover.body.addLayout(row(STRETCH, add_button))
    popover.open()
