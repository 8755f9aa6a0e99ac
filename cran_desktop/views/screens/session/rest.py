"""Resting for some days, with what it would heal."""

from PySide6.QtWidgets import QWidget

from cran_desktop.rules.analysis.resting import MAX_DAYS, days_to_heal, recovery
from cran_desktop.rules.combat.fight import Fight
from cran_desktop.rules.core.formatting import counted
from cran_desktop.rules.interface.health import DamageTotal
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.viewmodels.preferences import Preferences
from cran_desktop.viewmodels.session import downtime
from cran_desktop.viewmodels.workspace import Workspace
from cran_desktop.views.kit import (
    STRETCH,
    Chips,
    Row,
    SimpleTable,
    allow,
    button,
    column,
    flush_typing,
    holder,
    label,
    row,
    spin,
)

UNHURT = "unhurt"
GENERAL = "General"


class RestPanel(QWidget):
    def __init__(self, workspace: Workspace, preferences: Preferences) -> None:
        super().__init__()
        self._workspace = workspace
        self._awake: set[str] = set()  # Those left out, so that a newcomer rests with the others.
        self._days = spin("Days of rest", 1, MAX_DAYS)
        self._days.setKeyboardTracking(True)
        self._days.valueChanged.connect(self.refresh)
        self._who = Chips("Who rests", multiple=True)
        self._cared = Chips("Under care", multiple=True)
        self._who.chosen.connect(self._toggle)
        self._everyone = button("Nobody", self._toggle_all, flat=True)
        self._who.add_extra(self._everyone)
        self._cared.chosen.connect(self.refresh)
        care = holder(column(label("Under care, which heals faster", "heading"), self._cared))
        self._table = SimpleTable(
            "What the rest would do",
            ("Who", "Where", "Damage now", "After", ""),
            stretch=4,
            right=(2, 3),
            empty_text="Choose who rests.",
        )
        self._warning = label(
            "A fight is running. Rest ends whatever is counted in turns.", "warn", wrap=True
        )
        self._go = button("Rest", self._rest, primary=True)
        healed = button("Until healed", self._until_healed, tip="As many days as the slowest to heal needs.")
        self.setLayout(
            column(
                row(label("Days"), self._days, healed, STRETCH, self._go),
                label("Who rests", "heading"),
                self._who,
                care,
                (self._table, 1),
                self._warning,
                spacing=10,
            )
        )
        self.setFocusProxy(self._days)
        care.setVisible(workspace.system.care_helps)

    def _resting(self) -> list[tuple[Sheet, bool]]:
        cared = self._cared.chosen_keys()
        return [
            (one, one.id in cared) for one in self._workspace.sheets("party") if one.id not in self._awake
        ]

    def refresh(self) -> None:
        party = self._workspace.sheets("party")
        resting = self._resting()
        days = self._days.value()
        self._who.set_options([(one.id, one.name) for one in party], [one.id for one, _ in resting])
        cared = [one.id for one, care in resting if care]
        self._cared.set_options([(one.id, one.name) for one, _ in resting], cared)
        self._everyone.setText("Nobody" if resting else "Everyone")
        self._everyone.setVisible(bool(party))
        previews = [self._rows(sheet, days, care) for sheet, care in resting]
        previews.sort(key=lambda rows: rows[0].cells[-1] == UNHURT)
        self._table.set_rows(row for rows in previews for row in rows)
        self._table.setColumnHidden(1, all(row.cells[1] in ("", GENERAL) for row in self._table.rows))
        self._go.setText(f"Rest for {counted(days, 'day')}")
        allow(self._go, "" if resting else "Choose who rests.")
        self._warning.setVisible(bool(self._workspace.headings(Fight, "running")))

    def _rows(self, sheet: Sheet, days: int, care: bool) -> list[Row]:
        preview = recovery(self._workspace.system, self._workspace.campaign, sheet, days, care)
        told = [
            (
                (
                    now.place.capitalize() or GENERAL,
                    f"{now.damage}/{now.limit}",
                    f"{then.damage}/{then.limit}",
                ),
                *_news(now, then),
            )
            for now, then in preview.totals
        ]
        told += [((name, "", ""), "runs out", "muted") for name in preview.ending]
        return [
            Row(f"{sheet.id} {at}", ("" if at else sheet.name, *cells, news), tones={4: tone})
            for at, (cells, news, tone) in enumerate(told or [(("", "", ""), UNHURT, "muted")])
        ]

    def _toggle(self, sheet_id: str) -> None:
        self._awake ^= {sheet_id}
        self.refresh()

    def _toggle_all(self) -> None:
        self._awake = {one.id for one in self._workspace.sheets("party")} if self._resting() else set()
        self.refresh()

    def _until_healed(self) -> None:
        system = self._workspace.system
        campaign = self._workspace.campaign
        self._days.setValue(max((days_to_heal(system, campaign, *one) for one in self._resting()), default=1))

    def _rest(self) -> None:
        flush_typing()
        downtime.rest(self._workspace, self._days.value(), {one.id: care for one, care in self._resting()})


def _news(now: DamageTotal, then: DamageTotal) -> tuple[str, str]:
    """What becomes of one total, and the colour to tell it in."""
    if then.state:
        return (f"still {then.state}" if then.state == now.state and then != now else then.state), "harm"
    if not then.damage:
        return "healed", "good"
    return (f"no longer {now.state}", "good") if now.state else ("mending", "warn")
