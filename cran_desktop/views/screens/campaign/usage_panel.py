"""Who uses the chosen entry, and what a change does to each character."""

from cran_desktop.viewmodels.campaign.entry_usage import AffectedSheet, EntryUsage, verdict
from cran_desktop.viewmodels.workspace import Workspace
from cran_desktop.views.kit import Card, ElidedLabel, Row, SimpleTable, set_role, set_tip
from cran_desktop.views.kit.theme import scaled


class UsagePanel(Card):
    """Call `reach.survey`; the panel fills itself when that is done."""

    def __init__(self, workspace: Workspace, title: str, nobody: str, rows: int = 4) -> None:
        self.verdict = ElidedLabel(role="muted")
        super().__init__(title, self.verdict)
        self._workspace = workspace
        self.reach = EntryUsage(workspace, self)
        self.reach.surveyed.connect(self._show)
        self.table = SimpleTable(title, ["", "", ""], stretch=2)
        self.table.setFixedHeight(rows * scaled(30))
        self.body.addWidget(self.table)
        self.table.hide()
        self.nobody = nobody

    def open_on_click(self) -> None:
        set_tip(self.heading, "Double-click a row, or press Enter, to open it.")
        self.table.opened.connect(lambda key: self._workspace.revealed.emit(self.reach.found[int(key)].place))

    def _show(self) -> None:
        found = self.reach.found
        is_illegal = any(one.impact.faults for one in found)
        self.verdict.setText(verdict(found) if self.reach.compared else "" if found else self.nobody)
        # Once it is open it stays so, or the list above would jump at every row.
        self.table.setVisible(bool(found) or not self.table.isHidden())
        set_role(self.verdict, "harm" if is_illegal else "muted")
        self.table.set_rows(_row(number, one) for number, one in enumerate(found))


def _row(number: int, reached: AffectedSheet) -> Row:
    impact = reached.impact
    text = ("⚠ " if impact.faults else "") + str(impact)
    tones = {1: "muted", 2: "harm" if impact.faults else ""}
    return Row(str(number), [reached.name, reached.kind, text], {2: text.replace(" · ", "\n")}, tones)
