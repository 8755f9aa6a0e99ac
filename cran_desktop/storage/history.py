"""The one write path: each gesture is one transaction, which keeps what it replaced."""

import zlib
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, cast

from sqlmodel import Session, col, delete, not_, select, update

from cran_desktop.rules.model.log import StoredLogLine
from cran_desktop.rules.model.records import Record
from cran_desktop.storage import log, records
from cran_desktop.storage.database import Database, add_rows
from cran_desktop.storage.failures import LibraryDamaged
from cran_desktop.storage.records import Content, Key
from cran_desktop.storage.tables import ChangeRow, LogRow, RecordRow, StepRow

UNDOABLE_STEPS = 2000
_MOST_ROWS_HELD = 200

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

    def undo(self) -> set[Key]:
        """Takes back `to_undo`, and says which records changed."""
        return self._swap(self.to_undo, undone=True) if self.to_undo else set()

    def redo(self) -> set[Key]:
        """Does `to_redo` again, and says which records changed."""
        return self._swap(self.to_redo, undone=False) if self.to_redo else set()

    def _swap(self, step: UndoStep, undone: bool) -> set[Key]:
        """Exchanges each record of a step with its version on the other side of it."""
        campaign = self._campaign
        with self._database.transaction() as session:
            changes = self._changes_of(session, step)
            rows = self._rows(session, changes)
            step_row = session.get_one(StepRow, (campaign, step.number))
            other_side = {key: self._content_in(change) for key, change in changes.items()}
            for key, change in changes.items():
                change.sqlmodel_update(_kept_of(rows.get(key)))
            records.store(session, campaign, rows, other_side)
            step_row.undone = undone
            its_lines = update(LogRow).where(
                col(LogRow.campaign) == campaign, col(LogRow.step) == step.number
            )
            session.exec(its_lines.values(undone=undone))
            ends = self._ends(session)
        self.to_undo, self.to_redo = ends
        return set(changes)

    def _ends(self, session: Session) -> tuple[UndoStep | None, UndoStep | None]:
        """The last step that is done, and the one after it."""
        number = col(StepRow.number)
        ours = select(StepRow).where(StepRow.campaign == self._campaign).limit(1)
        done = session.exec(ours.where(not_(StepRow.undone)).order_by(number.desc())).first()
        undone = session.exec(ours.where(number > (done.number if done else 0)).order_by(number)).first()
        return _undo_step(done), _undo_step(undone)

    def _add_step(self, session: Session, name: str, place: ScreenLink) -> UndoStep:
        """Adds the next step in place of those that could be redone, and drops the oldest. Their lines stay."""
        campaign = self._campaign
        ours = delete(StepRow).where(col(StepRow.campaign) == campaign)
        if self.to_redo:
            number = self.to_redo.number
            session.exec(ours.where(col(StepRow.number) >= number))
            session.exec(delete(LogRow).where(col(LogRow.campaign) == campaign, col(LogRow.step) >= number))
        else:
            number = self.to_undo.number + 1 if self.to_undo else 1
        if number > UNDOABLE_STEPS:
            session.exec(ours.where(col(StepRow.number) <= number - UNDOABLE_STEPS))
        session.add(
            StepRow(campaign=campaign, number=number, name=name, screen=place.screen, subject=place.subject)
        )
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
        query = select(ChangeRow).where(ChangeRow.campaign == self._campaign, ChangeRow.step == step.number)
        return {(change.shelf, change.id): change for change in session.exec(query)}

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
