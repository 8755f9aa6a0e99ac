"""Who uses an entry, and whom a change touches or makes illegal."""

from collections.abc import Iterator, Sequence
from dataclasses import astuple, dataclass
from itertools import chain

from PySide6.QtCore import QObject, Signal

from cran_desktop.rules.analysis.impact import Impact, impact
from cran_desktop.rules.combat.fight import Fight
from cran_desktop.rules.core.formatting import counted
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.fields import described_fields
from cran_desktop.rules.model.records import Entry, Record, references
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.shared.chunked_job import ChunkedJob
from cran_desktop.viewmodels.workspace import Workspace

_ROLES = {"party": "party", "foe": "foe", "copy": "in a fight"}
UNTOUCHED = Impact()
_BATCH = 10  # Sheets that are loaded at a time.


@dataclass(frozen=True)
class AffectedSheet:
    """A sheet, an entry or a fight that `uses` the entry in question, or that the change has an `impact` on."""

    place: ScreenLink
    name: str
    kind: str
    uses: bool
    impact: Impact = UNTOUCHED

    @property
    def rank(self) -> tuple[bool, bool, bool, bool]:
        return (
            not self.impact.faults,
            not self.impact.has_effect,
            self.kind != "party",
            self.kind == _ROLES["copy"],
        )


class EntryUsage(QObject):
    """Surveys the campaign between the window's events, so that 500 sheets never hold up typing."""

    surveyed = Signal()

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self.found: list[AffectedSheet] = []
        self.compared = False
        self._pointing: dict[tuple[str, str], tuple[Record, frozenset[str]]] = {}
        self.slices = ChunkedJob(self)
        self.slices.finished.connect(self.surveyed)

    def survey(self, entry_id: str = "", change: tuple[Campaign, Campaign] | None = None) -> None:
        """`change` is the campaign before and after."""

        def job() -> Iterator[float]:
            found = []
            for reached in self._walk(entry_id, change):
                if reached:
                    found.append(reached)
                yield 0
            self.found = sorted(found, key=lambda one: one.rank)
            self.compared = change is not None

        self.slices.start(job())

    def users(self, entry_id: str) -> list[AffectedSheet]:
        """At once, for a decision that cannot wait."""
        return [one for one in self._walk(entry_id, None) if one]

    def _walk(
        self, entry_id: str, change: tuple[Campaign, Campaign] | None
    ) -> Iterator[AffectedSheet | None]:
        if not (entry_id or change):
            return
        workspace = self._workspace
        ids = [one.id for one in workspace.headings(Sheet, *_ROLES)]
        for start in range(0, len(ids), _BATCH):
            for sheet in workspace.find_all(Sheet, ids[start : start + _BATCH]):
                uses = self._points_at(sheet, entry_id)
                effect = (
                    impact(workspace.system, *change, sheet) if change and sheet.role != "copy" else UNTOUCHED
                )
                reached = AffectedSheet(
                    ScreenLink("characters", sheet.id), sheet.name, _ROLES[sheet.role], uses, effect
                )
                yield reached if uses or effect.has_effect else None
        if entry_id:
            yield from self._entries_using(entry_id)
            for heading in workspace.headings(Fight, "running", "paused", "prepared"):
                fight = workspace.find(Fight, heading.id)
                if fight and _is_playing(fight, entry_id):
                    yield AffectedSheet(ScreenLink("fight", fight.id), fight.name, "fight", True)

    def _entries_using(self, entry_id: str) -> Iterator[AffectedSheet | None]:
        entries = self._workspace.campaign.entries
        kind = entries[entry_id].kind if entry_id in entries else ""
        able = {one for one in self._workspace.system.entry_types if _may_point_at(one, kind)}
        for entry in [one for one in entries.values() if type(one) in able]:
            uses = self._points_at(entry, entry_id)
            yield (
                AffectedSheet(ScreenLink("campaign", entry.id), entry.name, entry.noun, True)
                if uses
                else None
            )

    def _points_at(self, record: Sheet | Entry, entry_id: str) -> bool:
        key = record.shelf, record.id
        if key not in self._pointing or self._pointing[key][0] is not record:
            self._pointing[key] = record, frozenset(references(record))
        return entry_id in self._pointing[key][1]


def _may_point_at(entry_type: type, kind: str) -> bool:
    """A list of small records, such as a task's skills, may point at anything."""
    return any(kind in one.spec.refers or one.default == () for one in described_fields(entry_type))


def _is_playing(fight: Fight, entry_id: str) -> bool:
    """Whether it is someone's manoeuvre, spell or situation, or part of the action under way."""
    command = fight.pending.command if fight.pending else None
    held = chain(*(astuple(one.stance) for one in fight.combatants), astuple(command) if command else ())
    return any(entry_id in (value if isinstance(value, tuple) else (value,)) for value in held)


def verdict(found: Sequence[AffectedSheet]) -> str:
    """Such as "Touches 4 characters, and makes 1 illegal."."""
    touched = sum(one.impact.has_effect for one in found)
    illegal = sum(bool(one.impact.faults) for one in found)
    if not touched:
        return "Changes no number on any sheet."
    worse = f", and makes {illegal} illegal" if illegal else ""
    return f"Touches {counted(touched, 'character')}{worse}."
