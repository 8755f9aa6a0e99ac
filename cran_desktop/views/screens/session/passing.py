"""Letting time pass, so that what lasts runs out."""

from functools import partial

from PySide6.QtWidgets import QWidget

from cran_desktop.rules.model.conditions import pass_time
from cran_desktop.rules.model.effects import MINUTES, time_span
from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.viewmodels.session.downtime import let_pass
from cran_desktop.viewmodels.workspace import Workspace
from cran_desktop.views.kit import (
    STRETCH,
    Row,
    SimpleTable,
    button,
    column,
    combo,
    fill_combo,
    flow,
    label,
    row,
    spin,
)

USUAL_SPANS = ((1, "minutes"), (10, "minutes"), (1, "hours"), (8, "hours"))


class TimePanel(QWidget):
    def __init__(self, workspace: Workspace, preferences: Preferences) -> None:
        super().__init__()
        self._workspace = workspace
        self._amount = spin("Time that passes", 1, 100_000)
        self._unit = combo("Unit of time")
        self._amount.setValue(30)
        self._amount.setKeyboardTracking(True)
        fill_combo(self._unit, [(unit, unit) for unit in MINUTES])
        self._amount.valueChanged.connect(self.refresh)
        self._unit.activated.connect(self.refresh)
        go = button(
            "Let it pass",
            lambda: let_pass(workspace, self._amount.value(), self._unit.currentData()),
            primary=True,
        )
        usual = (
            button(f"+ {time_span(amount, unit)}", partial(let_pass, workspace, amount, unit))
            for amount, unit in USUAL_SPANS
        )
        self._table = SimpleTable(
            "What lasts",
            ("Who", "Condition", "Left", "After"),
            stretch=1,
            empty_text="Conditions, and anything else that lasts for a time, count down here.",
        )
        hint = label("Time heals nothing unless it is spent at rest.", "muted", wrap=True)
        self.setLayout(
            column(
                row(self._amount, self._unit, STRETCH, go), flow(*usual), (self._table, 1), hint, spacing=10
            )
        )

    def refresh(self) -> None:
        minutes = self._amount.value() * MINUTES[self._unit.currentData()]
        rows = []
        for sheet in self._workspace.sheets("party"):
            later = {one.name: one.time_left for one in pass_time(sheet, minutes)[0].conditions}
            rows += [
                Row(
                    f"{sheet.id} {one.name}",
                    (sheet.name, one.name, one.time_left, later.get(one.name, "runs out")),
                    tips={1: ", ".join(map(str, one.effects))},
                    tones={} if one.name in later else {3: "warn"},
                )
                for one in sheet.conditions
            ]
        self._table.set_rows(rows)
