"""Who uses an entry, and whom a change touches or makes illegal."""

from collections.abc import Collection, Iterator
from dataclasses import astuple, dataclass

from PySide6.QtCore import QObject, Signal

from cran_desktop.rules.analysis.impact import Impact, impact
from cran_desktop.rules.combat.fight import Fight
from cran_desktop.rules.core.formatting import counted
from cran_desktop.rules.gear.packing import is_hoard
from cran_desktop.rules.interface.turn import Fighter
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.fields import described_fields
from cran_desktop.rules.model.records import Entry, Record, references
from cran_desktop.rules.model.secrets import used_by
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.campaign.list_page import Rows
from cran_desktop.viewmodels.characters.gear.hoards import place_of
from cran_desktop.viewmodels.shared.chunked_job import ChunkedJob
from cran_desktop.viewmodels.shared.rows import Row
from cran_desktop.viewmodels.workspace import Workspace

CampaignChange = tuple[Campaign, Campaign]  # Before and after.
_ROLES = {
    "party": "party",
    "companion": "companion",
    "foe": "foe",
    "copy": "in a fight",
    "stash": "shared",
    "treasure": "in a fight",
}
_OPEN_FIGHTS = ("running", "paused", "prepared")
_UNTOUCHED = Impact()
_BATCH = 10  # Sheets that are loaded at a time.


@dataclass(frozen=True)
class Affected:
    """A sheet, an entry or a fight that `uses` the entry in question, or that the change has an `impact` on."""

    place: ScreenLink
    name: str
    noun: str
    uses: bool = True
    impact: Impact = _UNTOUCHED
    role: str = ""  # A sheet's.

    @property
    def rank(self) -> tuple[bool, bool, bool, bool]:
        """Sorts the illegal first, then the changed, and among equals the party first and foes' copies last."""
        return not self.impact.faults, not self.impact.has_effect, self.role != "party", self.role == "copy"


@dataclass(frozen=True)
class UsageState:
    """Who is affected, under a `verdict` such as "Touches 4 characters, and makes 1 illegal."."""

    verdict: str
    makes_illegal: bool
    rows: Rows


class EntryUsage(QObject):
    """Surveys the campaign between the window's events, so that 500 sheets never hold up typing.

    `nobody` is the verdict when no one is found and nothing is compared.
    """

    surveyed = Signal()

    def __init__(self, workspace: Workspace, parent: QObject, nobody: str) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self._nobody = nobody
        self.found: list[Affected] = []
        self._has_compared = False
        self._references: dict[tuple[str, str], tuple[Record, frozenset[str]]] = {}
        self.job = ChunkedJob(self)
        self.job.finished.connect(self.surveyed)

    def survey(self, entry_id: str = "", change: CampaignChange | None = None) -> None:
        """Starts looking for the users of an entry, and for those whom a change touches."""

        def job() -> Iterator[float]:
            found = []
            for affected in self._walk(entry_id, change):
                if affected:
                    found.append(affected)
                yield 0
            self.found = sorted(found, key=lambda one: one.rank)
            self._has_compared = change is not None

        self.job.start(job())

    def users(self, entry_id: str) -> list[Affected]:
        """An entry's users at once, for a decision that cannot wait."""
        return [affected for affected in self._walk(entry_id, None) if affected]

    def unused(self, entry_ids: Collection[str]) -> set[str]:
        """Those of the entries that nothing uses, unless it is among them and unused itself."""
        workspace = self._workspace
        entries = workspace.campaign.entries
        users: list[Sheet | Entry] = [*workspace.everything(Sheet)]
        users += [one for one in entries.values() if one.id not in entry_ids]
        fights = workspace.find_all(Fight, [one.id for one in workspace.headings(Fight, *_OPEN_FIGHTS)])
        in_play = {held for fight in fights for held in _in_play(fight)}
        users += [entries[one] for one in entry_ids if one in in_play]
        return set(entry_ids) - in_play - used_by(users, entries)

    def state(self) -> UsageState:
        """What the last survey found."""
        illegal = sum(bool(one.impact.faults) for one in self.found)
        return UsageState(
            self._verdict(illegal), illegal > 0, tuple(map(_row, range(len(self.found)), self.found))
        )

    def _verdict(self, illegal: int) -> str:
        if not self._has_compared:
            return "" if self.found else self._nobody
        touched = sum(one.impact.has_effect for one in self.found)
        if not touched:
            return "Changes no number on any sheet."
        worse = f", and makes {illegal} illegal" if illegal else ""
        return f"Touches {counted(touched, 'character')}{worse}."

    def open(self, row_key: str) -> None:
        self._workspace.revealed.emit(self.found[int(row_key)].place)

    def _walk(self, entry_id: str, change: CampaignChange | None) -> Iterator[Affected | None]:
        """Gives None for each record that is not affected, so that the job can pause there."""
        if entry_id or change:
            yield from self._sheets(entry_id, change)
        if entry_id:
            yield from self._entries_using(entry_id)
            yield from self._fights_using(entry_id)

    def _sheets(self, entry_id: str, change: CampaignChange | None) -> Iterator[Affected | None]:
        workspace = self._workspace
        ids = [heading.id for heading in workspace.headings(Sheet, *_ROLES)]
        for start in range(0, len(ids), _BATCH):
            for sheet in workspace.find_all(Sheet, ids[start : start + _BATCH]):
                uses = self._points_at(sheet, entry_id)
                effect = _UNTOUCHED
                if change and not is_hoard(sheet) and (sheet.role != "copy" or self._is_wounded(sheet)):
                    effect = impact(workspace.system, *change, sheet)
                affected = Affected(place_of(sheet), sheet.name, _ROLES[sheet.role], uses, effect, sheet.role)
                yield affected if uses or effect.has_effect else None

    def _is_wounded(self, sheet: Sheet) -> bool:
        """A foe's copy changes as the foe does, except in what becomes of its wounds."""
        return self._workspace.system.vitals(self._workspace.campaign, Fighter(sheet)).damage > 0

    def _entries_using(self, entry_id: str) -> Iterator[Affected | None]:
        entries = self._workspace.campaign.entries
        kind = entries[entry_id].kind if entry_id in entries else ""
        able = {one for one in self._workspace.system.entry_types if _may_point_at(one, kind)}
        for entry in [one for one in entries.values() if type(one) in able]:
            uses = self._points_at(entry, entry_id)
            yield Affected(ScreenLink("campaign", entry.id), entry.name, entry.noun) if uses else None

    def _fights_using(self, entry_id: str) -> Iterator[Affected]:
        for heading in self._workspace.headings(Fight, *_OPEN_FIGHTS):
            fight = self._workspace.find(Fight, heading.id)
            if fight and entry_id in _in_play(fight):
                yield Affected(ScreenLink("fight", fight.id), fight.name, "fight")

    def _points_at(self, record: Sheet | Entry, entry_id: str) -> bool:
        key = (record.shelf, record.id)
        if key not in self._references or self._references[key][0] is not record:
            self._references[key] = (record, frozenset(references(record)))
        return entry_id in self._references[key][1]


def _row(number: int, affected: Affected) -> Row:
    is_illegal = bool(affected.impact.faults)
    text = f"⚠ {affected.impact}" if is_illegal else str(affected.impact)
    tones = {1: "muted", 2: "harm" if is_illegal else ""}
    return Row(str(number), (affected.name, affected.noun, text), {2: text.replace(" · ", "\n")}, tones)


def _may_point_at(entry_type: type, kind: str) -> bool:
    """Whether an entry of that type could name one of that kind. A list of small records may name anything."""
    return any(kind in field.spec.refers or field.default == () for field in described_fields(entry_type))


def _in_play(fight: Fight) -> set[str]:
    """The texts in everyone's stance and in the action under way, among which are the ids of entries."""
    held = [value for combatant in fight.combatants for value in astuple(combatant.stance)]
    if fight.pending and fight.pending.command:
        held += astuple(fight.pending.command)
    parts = (part for value in held for part in (value if isinstance(value, tuple) else (value,)))
    return {part for part in parts if isinstance(part, str)}
