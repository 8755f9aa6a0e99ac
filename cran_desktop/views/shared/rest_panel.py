"""The Rest tool: some days for the whole party, with what they would heal."""

from cran_desktop.rules.analysis.resting import MAX_DAYS
from cran_desktop.viewmodels.session.rest import NOBODY_RESTS, RestModel, RestState
from cran_desktop.views.kit import (
    STRETCH,
    Chips,
    SimpleTable,
    allow,
    button,
    column,
    holder,
    label,
    row,
    show_value,
    spin,
)
from cran_desktop.views.shared.tool_panel import ToolPanel

_WHERE_COLUMN = 1


class RestPanel(ToolPanel[RestState]):
    """The days, who rests, who is under care, and a table of what would heal. A system adds its own to `more`."""

    def __init__(self, model: RestModel) -> None:
        super().__init__(model)
        self._days = spin("Days of rest", 1, MAX_DAYS)
        self._days.setKeyboardTracking(True)
        self._days.valueChanged.connect(model.set_days)
        until_healed = button(
            "Until healed", model.set_days_until_healed, tip="As many days as the slowest to heal needs."
        )
        self._go = button("", model.pass_days, primary=True)

        self._who = Chips("Who rests", multiple=True)
        self._who.chosen.connect(model.toggle_resting)
        self._everyone = button("Nobody", model.toggle_everyone, flat=True)
        self._who.add_extra(self._everyone)
        self._under_care = Chips("Under care", multiple=True)
        self._under_care.chosen.connect(model.toggle_care)
        self._care = holder(column(label("Under care, which heals faster", "heading"), self._under_care))

        self._table = SimpleTable(
            "What the rest would do",
            ("Who", "Where", "Health now", "After", ""),
            stretch=4,
            right=(2, 3),
            empty_text=NOBODY_RESTS,
        )
        self._warning = label(
            "A fight is running. Rest ends whatever is counted in turns.", "warn", wrap=True
        )
        self.more = column()
        self.setLayout(
            column(
                row(label("Days"), self._days, until_healed, STRETCH, self._go),
                label("Who rests", "heading"),
                self._who,
                self._care,
                (self._table, 1),
                self.more,
                self._warning,
                spacing=10,
            )
        )
        self.first_stop = self._days

    def redraw(self, state: RestState) -> None:
        show_value(self._days, state.days)
        self._go.setText(state.go_label)
        allow(self._go, state.why_not)
        self._who.set_options(state.party, [sheet_id for sheet_id, _ in state.resting])
        self._everyone.setText("Nobody" if state.resting else "Everyone")
        self._everyone.setVisible(bool(state.party))
        self._under_care.set_options(state.resting, state.under_care)
        self._care.setVisible(state.care_helps)
        self._table.set_rows(state.preview)
        self._table.show_column(_WHERE_COLUMN, state.has_places)
        self._warning.setVisible(state.fight_is_running)
