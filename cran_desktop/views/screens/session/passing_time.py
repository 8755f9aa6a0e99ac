"""The Time tool: letting time pass, so that what lasts runs out."""

from functools import partial

from cran_desktop.rules.model.effects import time_span
from cran_desktop.viewmodels.session.passing_time import USUAL_SPANS, TimeModel, TimeState
from cran_desktop.views.kit import STRETCH, SimpleTable, button, column, flow, label, row, show_value, spin
from cran_desktop.views.shared.selection_box import SelectionBox
from cran_desktop.views.shared.tool_panel import ToolPanel


class TimePanel(ToolPanel[TimeState]):
    """A span to type, buttons for the usual ones, and the conditions that count down."""

    def __init__(self, model: TimeModel) -> None:
        super().__init__(model)
        self._amount = spin("Time that passes", 1, 100_000)
        self._amount.setKeyboardTracking(True)
        self._amount.valueChanged.connect(model.set_amount)
        self._unit = SelectionBox("Unit of time", model.choose_unit)
        go = button("Let it pass", model.pass_typed_span, primary=True)
        usual = [button(f"+ {time_span(*span)}", partial(model.pass_span, *span)) for span in USUAL_SPANS]
        self._table = SimpleTable(
            "What lasts",
            ("Who", "Condition", "Left", "After"),
            stretch=1,
            empty_text="Conditions, and anything else that lasts for a time, count down here.",
        )
        hint = label("Time heals nothing unless it is spent at rest.", "muted", wrap=True)
        typed = row(self._amount, self._unit.box, STRETCH, go)
        self.setLayout(column(typed, flow(*usual), (self._table, 1), hint, spacing=10))
        self.first_stop = self._amount

    def redraw(self, state: TimeState) -> None:
        show_value(self._amount, state.amount)
        self._unit.show_state(state.unit)
        self._table.set_rows(state.conditions)
