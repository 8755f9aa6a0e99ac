"""The form for a condition: one of the campaign's with a click, or one made up from a name, changes and a time."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit, QWidget

from cran_desktop.rules.core.text import shortened
from cran_desktop.rules.model.condition_types import ConditionType
from cran_desktop.rules.model.effects import Condition
from cran_desktop.viewmodels.shared import condition_form
from cran_desktop.viewmodels.shared.condition_form import UNITS
from cran_desktop.viewmodels.workspace import Workspace
from cran_desktop.views.kit import (
    STRETCH,
    Chips,
    Popover,
    attempt,
    button,
    combo,
    divider,
    fill_combo,
    label,
    literal,
    row,
    spin,
)
from cran_desktop.views.kit.theme import scaled

EFFECTS = 2
USUAL_LENGTH = 2
MOST_SHOWN = 24  # Typing finds the others.
_LONGEST_NAME = 24
_WIDTH = 380


def ask_for_condition(
    anchor: QWidget, workspace: Workspace, add: Callable[[Condition], object], owner: str = ""
) -> None:
    """Opens the form beside its anchor, and gives `add` the condition. `owner` is a name for its title."""
    _ConditionForm(anchor, workspace, add, f"A condition for {owner}" if owner else "Add a condition").open()


class _ConditionForm(Popover):
    """Typing narrows the ready conditions, and Enter takes the first, unless the changes say to make one up."""

    def __init__(
        self, anchor: QWidget, workspace: Workspace, add: Callable[[Condition], object], title: str
    ) -> None:
        super().__init__(anchor, title)
        self._workspace = workspace
        self._add = add
        self._ready = {one.id: one for one in condition_form.ready_conditions(workspace)}
        self._has_own_time = False
        self.setFixedWidth(scaled(_WIDTH))

        self._name = QLineEdit(placeholderText="Pick one, or type a name")
        self._name.setAccessibleName("Name")
        self._chips = Chips("Ready conditions")
        self._length = spin("Lasts", 1, 100_000)
        self._length.setValue(USUAL_LENGTH)
        self._unit = combo("Unit of time")
        fill_combo(self._unit, UNITS)
        self._changes = [
            (combo(f"Effect {n}"), spin(f"Amount {n}", -1000, 1000)) for n in range(1, EFFECTS + 1)
        ]
        self._confirm = button("Add", self._add_typed, primary=True, name="Add")

        for widget in (self._name, self._chips, divider()):
            self.body.addWidget(widget)
        self.body.addLayout(row(label("Lasts"), self._length, (self._unit, 1)))
        for stat, amount in self._changes:
            fill_combo(stat, condition_form.changeable_numbers(workspace))
            stat.activated.connect(self._show_found)
            self.body.addLayout(row(label("Changes"), (stat, 1), label("by"), amount))
        self.body.addLayout(row(STRETCH, self._confirm))

        self._name.textChanged.connect(self._show_found)
        self._name.returnPressed.connect(self._confirm.click)
        self._chips.chosen.connect(lambda key: attempt(self, lambda: self._add_ready(self._ready[key])))
        self._length.valueChanged.connect(self._set_own_time)
        self._unit.activated.connect(self._set_own_time)
        self._show_found()
        # Room for them all, which stays while typing narrows them, so that nothing jumps.
        self.ensurePolished()
        width = self.width() - 2 * self.body.contentsMargins().left()
        self._chips.setMinimumHeight(self._chips.heightForWidth(width))

    def _found(self) -> list[ConditionType]:
        return condition_form.beginning_with(self._name.text(), list(self._ready.values()))

    def _meant(self) -> ConditionType | None:
        """The ready condition that Enter would add, if any."""
        is_made_up = any(stat.currentData() for stat, _ in self._changes)
        return next(iter(self._found()), None) if self._name.text().strip() and not is_made_up else None

    def _show_found(self) -> None:
        meant = self._meant()
        found = self._found()[:MOST_SHOWN]
        options = [(one.id, one.name, condition_form.condition_tip(self._workspace, one)) for one in found]
        self._chips.set_options(options, meant.id if meant else None)
        self._confirm.setText(literal(f"Add {shortened(meant.name, _LONGEST_NAME)}") if meant else "Add")

    def _set_own_time(self) -> None:
        self._has_own_time = True
        self._length.setVisible(bool(self._unit.currentData()))

    def _add_ready(self, ready: ConditionType) -> None:
        """It lasts for its usual time, unless another has been set."""
        condition = ready.condition
        unit = self._unit.currentData()
        if self._has_own_time:
            condition = condition.timed(self._length.value() if unit else 0, unit or "turns")
        self._add(condition)
        self.close()

    def _add_typed(self) -> None:
        if meant := self._meant():
            self._add_ready(meant)
            return
        changes = [(stat.currentData(), amount.value()) for stat, amount in self._changes]
        unit = self._unit.currentData() or None
        self._add(condition_form.condition_from(self._name.text(), changes, self._length.value(), unit))
        self.close()
