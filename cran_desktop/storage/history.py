"""The one write path: each gesture is one transaction, which keeps what it replaced."""

import zlib
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, cast

from sqlalchemy import Row
from sqlmodel import Session, asc, bindparam, col, delete, desc, not_, select, update

from cran_desktop.rules.model.log import StoredLogLine
from cran_desktop.rules.model.records import Record
from cran_desktop.storage import log, records
from cran_desktop.storage.database import Database, add_rows, execute
from cran_desktop.storage.failures import LibraryDamaged
from cran_desktop.storage.records import Content, Key
from cran_desktop.storage.tables import ChangeRow, StepRow

UNDOABLE_STEPS = 2000
_MOST_ROWS_HELD = 200

# What every step or undo runs is built once, since building a statement takes longer than running it. `ours` is a
# campaign's id, and `at` a step's number.
_OUR_STEPS = col(StepRow.campaign) == bindparam("ours")
_LAST_DONE = select(StepRow).where(_OUR_STEPS, not_(StepRow.undone)).order_by(desc(StepRow.number)).limit(1)
_FIRST_AFTER = (
    select(StepRow).where(_OUR_STEPS, StepRow.number > bindparam("at")).order_by(asc(StepRow.number)).limit(1)
)
_MARK_STEP = update(StepRow).where(_OUR_STEPS, col(StepRow.number) == bindparam("at"))
_DROP_STEPS_UP_TO = delete(StepRow).where(_OUR_STEPS, col(StepRow.number) <= bindparam("at"))
_OF_STEP = (col(ChangeRow.campaign) == bindparam("ours"), col(ChangeRow.step) == bindparam("at"))
_CHANGES = select(ChangeRow).where(*_OF_STEP)
_SWAP_CHANGE = update(ChangeRow).where(
    *_OF_STEP, col(ChangeRow.shelf) == bindparam("its_shelf"), col(ChangeRow.id) == bindparam("its_id")
)

# Steps and preferences store these. "" is whichever screen is showing.
ScreenKey = Literal["", "characters", "fight", "session", "campaign", "playtest"]


@dataclass(frozen=True)
class ScreenLink:
    """A screen's key, and the id of what it should show."""

    screen: ScreenKey = ""
    subject: str = ""


@dataclass(frozen=True)
class UndoStep:
    """One gesture in the history, with the place to show when it is undone or redone."""

    number: int
    name: str
    place: ScreenLink


class Reversal(NamedTuple):
    """What an undo or a redo changed: some records, and the lines of the log from a number on, if any."""

    keys: set[Key]
    first_line: int | None


class History:
    """One campaign's steps. `to_undo` and `to_redo` change only once the library has."""

    def __init__(self, database: Database, campaign: str) -> None:
        self._database = database
        self._campaign = campaign
        self._held: dict[Key, Content] = {}  # Lately changed, and so likely to change again.
        self._held_at = database.stamp  # Anyone else's commit may have changed them.
        with database.reading() as session:
            self.to_undo, self.to_redo = self._ends(session)

    def commit(
        self,
        name: str,
        place: ScreenLink,
        changes: Mapping[Key, Record | None],
        lines: Sequence[StoredLogLine] = (),
        goes_on: bool = False,
    ) -> list[StoredLogLine]:
        """Stores a step, and gives back its lines with their numbers.

        A change to None deletes. With `goes_on`, it becomes part of the last step.
        """
        contents = {key: records.content_of(record) if record else None for key, record in changes.items()}
        with self._database.transaction() as session:
            before = self._contents(session, changes)
            if goes_on and self.to_undo and not self.to_redo:
                step = self.to_undo
                already_kept = set(self._changes_of(session, step))
            else:
                step = self._add_step(session, name, place)
                already_kept = set()
            replaced = [
                self._change_row(step, key, before.get(key)) for key in changes if key not in already_kept
            ]
            stored = records.store(session, self._campaign, before, contents)
            add_rows(session, ChangeRow, replaced)
            numbered = log.add(session, self._campaign, step.number, lines)
        self._hold(changes, stored)
        self.to_undo = step
        self.to_redo = None
        return numbered

    def undo(self) -> Reversal:
        """Takes back `to_undo`, which there must be."""
        assert self.to_undo
        return self._swap(self.to_undo, undone=True)

    def redo(self) -> Reversal:
        """Does `to_redo` again, which there must be."""
        assert self.to_redo
        return self._swap(self.to_redo, undone=False)

    def _swap(self, step: UndoStep, undone: bool) -> Reversal:
        """Exchanges each record of a step with its version on the other side of it."""
        campaign = self._campaign
        which = {"ours": campaign, "at": step.number}
        with self._database.transaction() as session:
            changes = self._changes_of(session, step)
            before = self._contents(session, changes)
            other_side = {key: self._content_in(change) for key, change in changes.items()}
            for shelf, record_id in changes:
                kept = _kept_of(before.get((shelf, record_id)))
                execute(session, _SWAP_CHANGE, {**which, "its_shelf": shelf, "its_id": record_id, **kept})
            execute(session, _MARK_STEP, {**which, "undone": undone})
            stored = records.store(session, campaign, before, other_side)
            first_line = log.mark_undone(session, campaign, step.number, undone)
            ends = self._ends(session)
        self._hold(changes, stored)
        self.to_undo, self.to_redo = ends
        return Reversal(set(changes), first_line)

    def _ends(self, session: Session) -> tuple[UndoStep | None, UndoStep | None]:
        """The last step that is done, and the one after it."""
        done = execute(session, _LAST_DONE, {"ours": self._campaign}).first()
        after = {"ours": self._campaign, "at": done.number if done else 0}
        return _undo_step(done), _undo_step(execute(session, _FIRST_AFTER, after).first())

    def _add_step(self, session: Session, name: str, place: ScreenLink) -> UndoStep:
        """Adds the next step in place of those that could be redone. The oldest goes, but its lines stay."""
        campaign = self._campaign
        if self.to_redo:
            number = self.to_redo.number
            undone = delete(StepRow).where(col(StepRow.campaign) == campaign, col(StepRow.number) >= number)
            session.exec(undone)
            log.drop_from(session, campaign, number)
        else:
            number = self.to_undo.number + 1 if self.to_undo else 1
        if number > UNDOABLE_STEPS:
            execute(session, _DROP_STEPS_UP_TO, {"ours": campaign, "at": number - UNDOABLE_STEPS})
        row = {"campaign": campaign, "number": number, "name": name, "undone": False, **vars(place)}
        add_rows(session, StepRow, [row])
        return UndoStep(number, name, place)

    def _contents(self, session: Session, keys: Collection[Key]) -> dict[Key, Content]:
        """What those keys have that have a row, read only if it is not at hand."""
        if self._held_at != self._database.stamp or len(self._held) > _MOST_ROWS_HELD:
            self._held = {}
        unknown = [key for key in keys if key not in self._held]
        known = {key: self._held[key] for key in keys if key in self._held}
        return known | records.fetch(session, self._campaign, unknown)

    def _hold(self, keys: Collection[Key], stored: Mapping[Key, Content]) -> None:
        """Keeps at hand what a commit has just left of those keys."""
        for key in keys:
            self._held.pop(key, None)
        self._held |= stored
        self._held_at = self._database.stamp

    def _changes_of(self, session: Session, step: UndoStep) -> dict[Key, Row[Any]]:
        changes = execute(session, _CHANGES, {"ours": self._campaign, "at": step.number})
        return {(change.shelf, change.id): change for change in changes}

    def _change_row(self, step: UndoStep, key: Key, content: Content | None) -> dict[str, Any]:
        shelf, record_id = key
        return {
            "campaign": self._campaign,
            "step": step.number,
            "shelf": shelf,
            "id": record_id,
            **_kept_of(content),
        }

    def _content_in(self, change: Row[Any]) -> Content | None:
        if change.body is None:
            return None
        try:
            body = zlib.decompress(change.body).decode()
        except zlib.error as error:
            path = self._database.path
            raise LibraryDamaged(
                f"The library {path} is damaged: its undo history cannot be read."
            ) from error
        return Content(change.name or "", change.grouping or "", body, change.position)


def _kept_of(content: Content | None) -> dict[str, Any]:
    """What a ChangeRow keeps of a record's row, or of there being none."""
    if content is None:
        return dict.fromkeys(Content._fields)
    return content._asdict() | {"body": zlib.compress(content.body.encode(), zlib.Z_BEST_SPEED)}


def _undo_step(row: Row[Any] | None) -> UndoStep | None:
    return (
        UndoStep(row.number, row.name, ScreenLink(cast(ScreenKey, row.screen), row.subject)) if row else None
    )
