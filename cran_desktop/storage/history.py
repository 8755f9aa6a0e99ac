"""The one write path: each gesture is one transaction, which keeps what it replaced."""

import zlib
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, cast

from sqlmodel import Session, asc, bindparam, col, delete, desc, not_, select

from cran_desktop.rules.model.log import StoredLogLine
from cran_desktop.rules.model.records import Record
from cran_desktop.storage import log, records
from cran_desktop.storage.database import Database, add_rows
from cran_desktop.storage.failures import LibraryDamaged
from cran_desktop.storage.records import Content, Key
from cran_desktop.storage.tables import ChangeRow, RecordRow, StepRow

UNDOABLE_STEPS = 2000
_MOST_ROWS_HELD = 200

# What every step or undo runs is built once, since building a statement takes longer than running it. `ours` is a
# campaign's id, and `at` a step's number.
_OUR_STEPS = col(StepRow.campaign) == bindparam("ours")
_LAST_DONE = select(StepRow).where(_OUR_STEPS, not_(StepRow.undone)).order_by(desc(StepRow.number)).limit(1)
_FIRST_AFTER = (
    select(StepRow).where(_OUR_STEPS, StepRow.number > bindparam("at")).order_by(asc(StepRow.number)).limit(1)
)
_CHANGES = select(ChangeRow).where(ChangeRow.campaign == bindparam("ours"), ChangeRow.step == bindparam("at"))
_DROP_STEPS_UP_TO = (
    delete(StepRow)
    .where(_OUR_STEPS, col(StepRow.number) <= bindparam("at"))
    .execution_options(synchronize_session=False)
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
        self._held: dict[Key, RecordRow] = {}  # Lately changed, and so likely to change again.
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
            rows = self._rows(session, changes)
            if goes_on and self.to_undo and not self.to_redo:
                step = self.to_undo
                already_kept = set(self._changes_of(session, step))
            else:
                step = self._add_step(session, name, place)
                already_kept = set()
            replaced = [
                self._change_row(step, key, rows.get(key)) for key in changes if key not in already_kept
            ]
            records.store(session, self._campaign, rows, contents)
            add_rows(session, ChangeRow, replaced)
            numbered = log.add(session, self._campaign, step.number, lines)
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
        with self._database.transaction() as session:
            changes = self._changes_of(session, step)
            rows = self._rows(session, changes)
            step_row = session.get_one(StepRow, (campaign, step.number))
            step_row.undone = undone
            other_side = {key: self._content_in(change) for key, change in changes.items()}
            for key, change in changes.items():
                change.sqlmodel_update(_kept_of(rows.get(key)))
            records.store(session, campaign, rows, other_side)
            first_line = log.mark_undone(session, campaign, step.number, undone)
            ends = self._ends(session)
        self.to_undo, self.to_redo = ends
        return Reversal(set(changes), first_line)

    def _ends(self, session: Session) -> tuple[UndoStep | None, UndoStep | None]:
        """The last step that is done, and the one after it."""
        done = session.exec(_LAST_DONE, params={"ours": self._campaign}).first()
        after = {"ours": self._campaign, "at": done.number if done else 0}
        return _undo_step(done), _undo_step(session.exec(_FIRST_AFTER, params=after).first())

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
            session.exec(_DROP_STEPS_UP_TO, params={"ours": campaign, "at": number - UNDOABLE_STEPS})
        row = {"campaign": campaign, "number": number, "name": name, "undone": False, **vars(place)}
        add_rows(session, StepRow, [row])
        return UndoStep(number, name, place)

    def _rows(self, session: Session, keys: Collection[Key]) -> dict[Key, RecordRow]:
        """The rows of those keys that have one, read only if they are not at hand."""
        rows = {key: self._held[key] for key in keys if key in self._held and self._held[key] in session}
        rows |= records.fetch(session, self._campaign, [key for key in keys if key not in rows])
        self._held |= rows
        if len(self._held) > _MOST_ROWS_HELD:
            self._held = {}
        return rows

    def _changes_of(self, session: Session, step: UndoStep) -> dict[Key, ChangeRow]:
        changes = session.exec(_CHANGES, params={"ours": self._campaign, "at": step.number})
        return {(change.shelf, change.id): change for change in changes}

    def _change_row(self, step: UndoStep, key: Key, row: RecordRow | None) -> dict[str, Any]:
        shelf, record_id = key
        return {
            "campaign": self._campaign,
            "step": step.number,
            "shelf": shelf,
            "id": record_id,
            **_kept_of(row),
        }

    def _content_in(self, change: ChangeRow) -> Content | None:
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


def _kept_of(row: RecordRow | None) -> dict[str, Any]:
    """What a ChangeRow keeps of a record's row, or of there being none."""
    if row is None:
        return dict.fromkeys(Content._fields)
    body = zlib.compress(row.body.encode(), zlib.Z_BEST_SPEED)
    return {"name": row.name, "grouping": row.grouping, "position": row.position, "body": body}


def _undo_step(row: StepRow | None) -> UndoStep | None:
    return (
        UndoStep(row.number, row.name, ScreenLink(cast(ScreenKey, row.screen), row.subject)) if row else None
    )
