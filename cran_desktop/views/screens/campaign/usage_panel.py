"""Who uses the chosen entry, and what a change does to each character."""

from PySide6.QtWidgets import QSizePolicy

from cran_desktop.viewmodels.campaign.entry_usage import EntryUsage, UsageState
from cran_desktop.views.kit import RIGHT, Card, ElidedLabel, Pane, SimpleTable, set_role, set_tip
from cran_desktop.views.kit.theme import scaled


class UsagePanel(Card, Pane[UsageState]):
    """Shows what a survey found, each time that one ends. With `opens`, a row leads to what it names."""

    def __init__(self, usage: EntryUsage, title: str, rows: int = 4, opens: bool = True) -> None:
        self.verdict = ElidedLabel(role="muted")
        super().__init__(title, self.verdict)
        self._usage = usage
        self.verdict.setAlignment(RIGHT)
        self.header.setStretch(0, 0)
        self.header.setStretch(1, 1)
        self.verdict.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._rows = rows
        self.table = SimpleTable(title, ["", "", ""], stretch=2)
        self.body.addWidget(self.table)
        self.table.hide()
        usage.surveyed.connect(self._surveyed)
        if opens:
            set_tip(self.heading, "Double-click a row, or press Enter, to open it.")
            self.table.opened.connect(usage.open)

    def _surveyed(self) -> None:
        self.show_state(self._usage.state())

    def redraw(self, state: UsageState) -> None:
        self.verdict.setText(state.verdict)
        set_role(self.verdict, "harm" if state.makes_illegal else "muted")
        fitting = max(2, self.window().height() // (6 * scaled(30)))  # The list above matters more.
        self.table.setFixedHeight(min(self._rows, fitting) * scaled(30))
        self.table.set_rows(state.rows)
        if state.rows:  # Once it is open it stays so, or the list above would jump at every row.
            self.table.show()
