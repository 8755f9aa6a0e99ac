"""The Rest tool: some days for the whole party, with what they would heal in those who rest."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from cran_desktop.rules.analysis.resting import Recovery, days_to_heal, recovery
from cran_desktop.rules.combat.fight import Fight
from cran_desktop.rules.core.formatting import counted
from cran_desktop.rules.interface.action import Outcome
from cran_desktop.rules.interface.health import DamageTotal, left_of
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.viewmodels.session import downtime
from cran_desktop.viewmodels.session.tool import ToolModel
from cran_desktop.viewmodels.shared.rows import Row

NOBODY_RESTS = "Nobody rests, so nothing heals."


@dataclass(frozen=True)
class RestState:
    """Who rests and for how long. People are pairs of an id and a name.

    A row of the `preview` has who, where, what is left now and after, and what that comes to.
    """

    days: int
    party: tuple[tuple[str, str], ...]
    resting: tuple[tuple[str, str], ...]
    under_care: frozenset[str]
    care_helps: bool
    preview: tuple[Row, ...]
    has_places: bool  # Whether any row is about one place of a body, or about a condition.
    go_label: str
    why_not: str
    fight_is_running: bool


class RestModel(ToolModel[RestState]):
    """Everyone rests until the GM leaves them out, so that a newcomer rests with the others."""

    _days = 1
    _left_out = frozenset[str]()
    _under_care = frozenset[str]()

    def state(self) -> RestState:
        workspace = self.workspace
        resting = self._resting()
        previews = [
            (one, recovery(workspace.system, workspace.campaign, one, self._days, one.id in self._under_care))
            for one in resting
        ]
        previews.sort(key=lambda pair: not (pair[1].totals or pair[1].ending))  # The unhurt come last.
        return RestState(
            days=self._days,
            party=tuple((one.id, one.name) for one in workspace.sheets("party")),
            resting=tuple((one.id, one.name) for one in resting),
            under_care=self._under_care,
            care_helps=workspace.system.care_helps,
            preview=tuple(row for sheet, preview in previews for row in _rows(sheet, preview)),
            has_places=any(one.ending or any(now.place for now, _ in one.totals) for _, one in previews),
            go_label=f"Pass {counted(self._days, 'day')}",
            why_not="" if workspace.headings(Sheet, "party") else "The party has no members yet.",
            fight_is_running=bool(workspace.headings(Fight, "running")),
        )

    def set_days(self, days: int) -> None:
        self._days = days
        self.changed.emit()

    def set_days_until_healed(self) -> None:
        """Takes as many days as the slowest to heal needs."""
        system = self.workspace.system
        campaign = self.workspace.campaign
        needed = [days_to_heal(system, campaign, one, one.id in self._under_care) for one in self._resting()]
        self.set_days(max([1, *needed]))

    def toggle_resting(self, sheet_id: str) -> None:
        self._leave_out(self._left_out ^ {sheet_id})

    def toggle_everyone(self) -> None:
        """Leaves everyone out, or takes everyone in if nobody rests."""
        party = frozenset(one.id for one in self.workspace.sheets("party"))
        self._leave_out(party if self._resting() else frozenset())

    def toggle_care(self, sheet_id: str) -> None:
        self._under_care ^= {sheet_id}
        self.changed.emit()

    def pass_days(self) -> None:
        under_care = {one.id: one.id in self._under_care for one in self._resting()}
        downtime.pass_days(self.workspace, self._days, under_care, self.besides_healing)

    def besides_healing(self, member: Any) -> Sequence[Outcome[Any]]:
        """What else the days do to a member of the party. A system that trains or ages people says so here."""
        return ()

    def _leave_out(self, ids: frozenset[str]) -> None:
        self._left_out = ids
        self._under_care -= ids
        self.changed.emit()

    def _resting(self) -> list[Sheet]:
        return [one for one in self.workspace.sheets("party") if one.id not in self._left_out]


class _Change(NamedTuple):
    """What becomes of one damage total or condition, and the colour to tell it in."""

    news: str
    tone: str
    where: str = ""
    now: str = ""
    after: str = ""


def _rows(sheet: Sheet, preview: Recovery) -> list[Row]:
    changes = [_healing(now, after) for now, after in preview.totals]
    changes += [_Change("runs out", "muted", where=name) for name in preview.ending]
    return [
        Row(
            f"{sheet.id} {number}",
            ("" if number else sheet.name, one.where, one.now, one.after, one.news),
            tones={4: one.tone},
        )
        for number, one in enumerate(changes or [_Change("unhurt", "muted")])
    ]


def _healing(now: DamageTotal, after: DamageTotal) -> _Change:
    cells = (
        now.place.capitalize() or "General",
        left_of(now.damage, now.limit),
        left_of(after.damage, after.limit),
    )
    if after.state:
        mends_in_vain = after.state == now.state and after != now
        return _Change(f"still {after.state}" if mends_in_vain else after.state, "harm", *cells)
    if not after.damage:
        return _Change("healed", "good", *cells)
    if now.state:
        return _Change(f"no longer {now.state}", "good", *cells)
    return _Change("mending", "warn", *cells)
