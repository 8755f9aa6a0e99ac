"""One open campaign: what every view-model reads from and writes through."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any, TypeVar, cast

from PySide6.QtCore import QObject, Signal

from cran_desktop.exchange.files.starters import settings_of, with_built_in
from cran_desktop.rules.combat import fog, sides
from cran_desktop.rules.combat.fight import Fight, Scene
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.messages import Message
from cran_desktop.rules.core.text import matches
from cran_desktop.rules.ground.maps import OPEN_GROUND, GroundMap
from cran_desktop.rules.model.campaign import Campaign, CampaignInfo
from cran_desktop.rules.model.condition_types import ConditionType, check_no_circle
from cran_desktop.rules.model.log import LogFilter, StoredLogLine, with_corrected_struck
from cran_desktop.rules.model.records import Entry, Portrait, Record
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.rules.systems import system_named
from cran_desktop.storage.failures import LibraryFailure, LibraryLost
from cran_desktop.storage.history import History, ScreenLink, UndoStep
from cran_desktop.storage.library import Library
from cran_desktop.storage.log_search import LogSearch
from cran_desktop.storage.recent_lines import RecentLines
from cran_desktop.storage.records import Heading, Key
from cran_desktop.viewmodels.draft import Draft
from cran_desktop.viewmodels.waiting_steps import Step, WaitingSteps

R = TypeVar("R", bound=Record)


@dataclass(frozen=True)
class Change:
    """The records that a step, an undo or a redo touched."""

    keys: frozenset[Key]

    def ids(self, record_type: type[Record]) -> set[str]:
        """The ids of the touched records of one type."""
        return {record_id for shelf, record_id in self.keys if shelf == record_type.shelf}

    @property
    def rules(self) -> bool:
        """Whether the campaign's lists or house rules changed, which can change every number."""
        return any(shelf in (Entry.shelf, CampaignInfo.shelf) for shelf, _ in self.keys)


class Workspace(QObject):
    """An open campaign: its records, read once and then remembered, and the one way to change them.

    Nothing here changes, and no signal is sent, until the library has the change. Typing is the one exception: if
    the library cannot take it, it is shown all the same and is `waiting`, ahead of any later step.
    """

    changed = Signal(Change)
    revealed = Signal(ScreenLink)  # Asks the window to show a place.
    save_failed = Signal(str)
    library_lost = Signal(LibraryLost)  # A save found the file missing, damaged or replaced.
    closed = Signal()  # Whatever was opened on this workspace must end.

    def __init__(self, library: Library, info: CampaignInfo) -> None:
        super().__init__()
        self.library = library
        self.id = info.id
        self.system = system_named(info.system)
        self.history = History(library.database, info.id)
        self.random = Random()
        self.faults: list[str] = []  # Stored records that could not be read, and are left as they are.
        self.fight_in_view = ""  # The one that the Fight screen showed last.
        self._records: dict[Key, Record | None] = {}
        self._headings: dict[tuple[str, tuple[str, ...]], list[Heading]] = {}
        self._descriptions: list[tuple[Heading, str]] | None = None
        self._recent_lines = RecentLines(partial(library.lines, info.id))
        self.log_search = LogSearch(library.database, info.id)
        self._typing = ""
        self.waiting = WaitingSteps()
        self.is_closed = False
        self.campaign = self._load_campaign()

    def close(self) -> None:
        """Ends the workspace, when another takes its place. From now on it refuses to write."""
        if not self.is_closed:
            self.is_closed = True
            self.closed.emit()

    def _load_campaign(self) -> Campaign:
        return self._campaign_of(cast(list[Entry], self._load(Entry.shelf)))

    def _campaign_of(self, stored: list[Entry]) -> Campaign:
        info = self.get(CampaignInfo, self.id)
        entries = {entry.id: entry for entry in stored}
        return with_built_in(self.system, Campaign(info, settings_of(self.system), entries))

    def _load(self, shelf: str, ids: Collection[str] | None = None) -> list[Record]:
        loaded, faults = self.library.load(self.system, self.id, shelf, ids)
        self.faults += [fault for fault in faults if fault not in self.faults]
        self._records |= {(shelf, one): None for one in ids or ()} | {(shelf, one.id): one for one in loaded}
        return loaded

    def find_all(self, record_type: type[R], ids: Collection[str]) -> list[R]:
        """The records with these ids that exist, in the order asked for."""
        shelf = record_type.shelf
        if unread := [one for one in ids if (shelf, one) not in self._records]:
            self._load(shelf, unread)
        return [record for one in ids if isinstance(record := self._records[shelf, one], record_type)]

    def find(self, record_type: type[R], record_id: str) -> R | None:
        return next(iter(self.find_all(record_type, [record_id])), None)

    def get(self, record_type: type[R], record_id: str) -> R:
        """The record with this id. Raises Refusal if there is none."""
        if record := self.find(record_type, record_id):
            return record
        raise Refusal(f"That {record_type.shelf} is no longer in this campaign.")

    def headings(self, record_type: type[Record], *groups: str) -> list[Heading]:
        """Names without loading: all, or sheets by role and fights by status. The same list until one changes."""
        key = (record_type.shelf, groups)
        if key not in self._headings:
            self._headings[key] = self.library.headings(self.id, record_type.shelf, groups or None)
        return self._headings[key]

    def described_as(self, query: str) -> set[str]:
        """The ids of the sheets whose name and description have the words between them. None is loaded."""
        if self._descriptions is None:
            self._descriptions = self.library.texts(self.id, Sheet.shelf, "description")
        return {one.id for one, text in self._descriptions if matches(query, one.name, text)}

    def sheets(self, role: str) -> list[Any]:
        """The sheets with a role, in the order in which they were added."""
        return self.find_all(Sheet, [heading.id for heading in self.headings(Sheet, role)])

    def fights_under_way(self) -> list[Fight]:
        """The fights that are running or paused."""
        return self.find_all(Fight, [one.id for one in self.headings(Fight, "running", "paused")])

    def picture_of(self, sheet_id: str) -> str:
        """A sheet's portrait in base 64, or nothing."""
        sheet = self.find(Sheet, sheet_id)
        portrait = self.find(Portrait, sheet.portrait) if sheet and sheet.portrait else None
        return portrait.image if portrait else ""

    def everything(self, record_type: type[R]) -> list[R]:
        """All records of a type, in the order in which they were added."""
        return self.find_all(
            record_type, [one.id for one in self.library.headings(self.id, record_type.shelf)]
        )

    def lines(self, selection: LogFilter, last: int | None = None) -> list[StoredLogLine]:
        """The selected lines of the log, oldest first. Asking for the `last` few after each step costs no query."""
        if last is None:
            return with_corrected_struck(self.library.lines(self.id, selection))
        return with_corrected_struck(self._recent_lines.last(selection, last))

    def scene(self, fight_id: str) -> Scene:
        """A fight with its sheets, and without those whose sheets were deleted."""
        fight = self.get(Fight, fight_id)
        sheets = self.find_all(Sheet, [combatant.id for combatant in fight.combatants])
        ground_map = (self.find(GroundMap, fight.ground.map) if fight.ground.map else None) or OPEN_GROUND
        scene = Scene(self.system, self.campaign, fight, {one.id: one for one in sheets}, map=ground_map)
        return sides.without_absent(scene)

    def put_scene(self, draft: Draft, scene: Scene) -> None:
        """Adds a scene's fight, sheets and lines to a step. A foe's copy goes when it leaves its fight."""
        stored = self.find(Fight, scene.fight.id)
        left = [one.id for one in stored.combatants if one.id not in scene.sheets] if stored else []
        draft.delete(*(sheet for sheet in self.find_all(Sheet, left) if sheet.role == "copy"))
        draft.put(scene.fight, *scene.sheets.values())
        if scene.map.id:
            draft.put(scene.map)
        for logged in scene.log:
            draft.say(logged.line, secret=logged.secret, fight=scene.fight.id, round=logged.round)

    @contextmanager
    def step(self, name: Message, place: ScreenLink, typing: str = "") -> Iterator[Draft]:
        """One gesture: one transaction and one undo step, shown as "Undo <name>".

        Steps in a row with the same `typing` key, which names a field, are one. A step that changes nothing is none.
        """
        draft = Draft(self.campaign.info.evening)
        yield draft
        if conditions := [one for one in draft.changes.values() if isinstance(one, ConditionType)]:
            check_no_circle([*self.campaign.entries.values(), *conditions])
        self._update_fog(draft)
        known = self._records
        changes = {
            key: new for key, new in draft.changes.items() if key not in known or not _same(known[key], new)
        }
        if not changes and not draft.lines:
            return
        goes_on = bool(typing) and typing == self._typing
        step = Step(str(name), place, changes, draft.lines, goes_on)
        before = {key: known[key] for key in changes if key in known}
        if typing:
            self._store_or_wait(step, before)
        else:
            with self._saving():
                self._store_waiting()
                self._store(step)
        self._typing = typing
        self._records |= changes
        self._announce(changes.keys(), before)

    def _update_fog(self, draft: Draft) -> None:
        """Adds to a step what its sheets do to the fog of fights under way. A step on a fight has done that itself."""
        sheets = {one.id: one for one in draft.changes.values() if isinstance(one, Sheet)}
        if not sheets or any(shelf == Fight.shelf for shelf, _ in draft.changes):
            return
        for fight in self.fights_under_way():
            if not fog.depends_on(fight, sheets):
                continue
            if looked := fog.after_sheets_change(self.scene(fight.id), sheets):
                # The step's own changes, such as a deletion, have the last word.
                wanted = dict(draft.changes)
                self.put_scene(draft, looked)
                draft.changes |= wanted

    def _store(self, step: Step) -> None:
        lines = self.history.commit(step.name, step.place, step.changes, step.lines, step.goes_on)
        self._recent_lines.add(lines)

    def _store_or_wait(self, step: Step, before: dict[Key, Record | None]) -> None:
        try:
            with self._saving():
                # Trying again at each pause in the typing would stall it while the library is locked.
                if not self.waiting.steps:
                    self._store(step)
                    return
        except LibraryFailure as failure:
            self.waiting.cause = str(failure)
        self.waiting.add(step, before)

    def _store_waiting(self) -> None:
        while self.waiting.steps:
            self._store(self.waiting.steps[0])
            self.waiting.drop_first()
            self._headings = {}
            self._descriptions = None

    def store_waiting(self) -> None:
        """Stores the typing that waits. Raises LibraryFailure, and sends no signal, if it must go on waiting."""
        keys = list(self.waiting.stored)
        if self.waiting.steps and not self.is_closed:
            self._store_waiting()
            self._announce(keys, {})

    def drop_waiting(self) -> None:
        """Gives up the typing that waits, and shows again what the library has."""
        stored = self.waiting.stored
        self.waiting = WaitingSteps()
        self._typing = ""
        self._records |= stored
        if stored:
            self._announce(stored.keys(), {})

    def undo(self) -> None:
        with self._saving():
            self.store_waiting()
        if step := self.history.to_undo:
            with self._saving():
                reversal = self.history.undo()
            if reversal.first_line is not None:
                self._recent_lines.drop_from(reversal.first_line)
            self._show_reversed(step, reversal.keys)

    def redo(self) -> None:
        with self._saving():
            self.store_waiting()
        if step := self.history.to_redo:
            with self._saving():
                reversal = self.history.redo()
            if reversal.first_line is not None:
                self._recent_lines.clear()
            self._show_reversed(step, reversal.keys)

    def _show_reversed(self, step: UndoStep, keys: set[Key]) -> None:
        """Reads again the records that an undo or a redo has changed, and shows the place."""
        self._typing = ""
        before = {key: self._records.pop(key) for key in keys if key in self._records}
        for shelf in {shelf for shelf, _ in keys}:
            self._load(shelf, [record_id for its_shelf, record_id in keys if its_shelf == shelf])
        self._announce(keys, before)
        self.revealed.emit(step.place)

    @contextmanager
    def _saving(self) -> Iterator[None]:
        if self.is_closed:
            raise Refusal("The campaign was closed or reloaded in the meantime, so nothing was changed.")
        try:
            yield
        except LibraryFailure as failure:
            self.save_failed.emit(str(failure))
            if isinstance(failure, LibraryLost):
                self.library_lost.emit(failure)
            raise

    def _announce(self, keys: Collection[Key], before: dict[Key, Record | None]) -> None:
        """Tells the screens of changed records. `before` has those of them that were known, as they were."""
        now = self._records
        relisted = {key[0] for key in keys if key not in before or _listed(before[key]) != _listed(now[key])}
        self._headings = {key: rows for key, rows in self._headings.items() if key[0] not in relisted}
        self._descriptions = None
        change = Change(frozenset(keys))
        if change.rules:
            self.campaign = self._revised_campaign(change, Entry.shelf in relisted)
        self.changed.emit(change)

    def _revised_campaign(self, change: Change, reordered: bool) -> Campaign:
        kinds = {
            one.kind for one in [*self.campaign.entries.values(), *self.find_all(Entry, change.ids(Entry))]
        }
        order = [one.id for one in self.headings(Entry, *kinds)] if reordered else self.campaign.entries
        return self._campaign_of(self.find_all(Entry, order))


def _same(one: Record | None, other: Record | None) -> bool:
    return one is other or one == other


def _listed(record: Record | None) -> tuple[str, str] | None:
    """What a list of headings shows of a record."""
    return (record.name, record.group) if record else None
