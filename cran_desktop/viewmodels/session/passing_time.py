"""The Time tool: letting time pass, so that what lasts runs out."""

from dataclasses import dataclass

from cran_desktop.rules.interface.apply_effects import words_for
from cran_desktop.rules.model.conditions import pass_time
from cran_desktop.rules.model.effects import MINUTES
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.viewmodels.session import downtime
from cran_desktop.viewmodels.session.tool import ToolModel
from cran_desktop.viewmodels.shared.rows import Row
from cran_desktop.viewmodels.shared.selection import Selection

USUAL_SPANS = ((1, "minutes"), (10, "minutes"), (1, "hours"), (8, "hours"))


@dataclass(frozen=True)
class TimeState:
    """The span that is typed in, and for each condition: whose it is, its name, what is left now, and after."""

    amount: int
    unit: Selection
    conditions: tuple[Row, ...]


class TimeModel(ToolModel[TimeState]):
    """A span of time, and what it would do to the party's conditions."""

    _amount = 30
    _unit = "minutes"

    def state(self) -> TimeState:
        units = Selection.of(((unit, unit) for unit in MINUTES), self._unit)
        rows = [row for sheet in self.workspace.sheets("party") for row in self._conditions_of(sheet)]
        return TimeState(self._amount, units, tuple(rows))

    def set_amount(self, amount: int) -> None:
        self._amount = amount
        self.changed.emit()

    def choose_unit(self, unit: str) -> None:
        self._unit = unit
        self.changed.emit()

    def pass_typed_span(self) -> None:
        self.pass_span(self._amount, self._unit)

    def pass_span(self, amount: int, unit: str) -> None:
        downtime.let_pass(self.workspace, amount, unit)

    def _conditions_of(self, sheet: Sheet) -> list[Row]:
        later, _ = pass_time(sheet, self._amount * MINUTES[self._unit])
        words = words_for(self.workspace.system.effects, self.workspace.campaign)
        left_after = {one.name: one.time_left for one in later.conditions}
        return [
            Row(
                f"{sheet.id} {one.name}",
                (sheet.name, one.name, one.time_left, left_after.get(one.name, "runs out")),
                tips={1: ", ".join(words.traits(one))},
                tones={} if one.name in left_after else {3: "warn"},
            )
            for one in sheet.conditions
        ]
