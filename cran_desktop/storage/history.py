"""The one write path: each gesture is one transaction, which keeps what it replaced."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from cran_desktop.rules.model.log import StoredLogLine
from cran_desktop.rules.model.records import Record
from cran_desktop.storage import log, records
from cran_desktop.storage.database import Database
from cran_desktop.storage.records import Key

if TYPE_CHECKING:
    from cran_desktop.storage.writer import Writer

UNDOABLE_STEPS = 2000


# Steps and preferences store these. "" is whichever screen is showing.
ScreenKey = Literal["", "characters", "fight", "session", "campaign", "playtest"]


@dataclass(frozen=True)
class ScreenLink:
    """A screen's key, and the id of what it should show."""

    screen: ScreenKey = ""
    subject: str = ""


@dataclass(frozen=True)
class UndoStep:
    number: int
    name: str
    place: ScreenLink


class History:
    """One campaign's. `to_undo` and `to_redo` change only once the library has."""

    def __init__(self, database: Database, campaign: str) -> None:
        self._database = database
        self._campaign = campaign
        self.to_undo, self.to_redo = self._ends()

    def _ends(self) -> tuple[UndoStep | None, UndoStep | None]:
        done = self._first_step("AND NOT undone ORDER BY number DESC")
        return done, self._first_step("AND number > ? ORDER BY number", done.number if done else 0)

    def _first_step(self, clauses: str, *values: object) -> UndoStep | None:
        query = f"SELECT number, name, screen, subject FROM step WHERE campaign = ? {clauses} LIMIT 1"
        rows = self._database.read(query, self._campaign, *values)
        return next((UndoStep(number, name, ScreenLink(*place)) for number, name, *place in rows), None)

    def _number_before(self) -> int:
        """With everything undone, the steps that were trimmed away still own their numbers, and their lines."""
        if self.to_undo:
            return self.to_undo.number
        first = self._first_step("ORDER BY number")
        return first.number - 1 if first else 0

    def commit(
        self,
        name: str,
        place: ScreenLink,
        changes: Mapping[Key, Record | None],
        lines: Sequence[StoredLogLine] = (),
        goes_on: bool = False,
    ) -> None:
        """A change to None deletes. With `goes_on`, it becomes part of the last step."""
        campaign = self._campaign
        with self._database.transaction() as writer:
            done = self._number_before()
            step = self.to_undo if goes_on and not self.to_redo else None
            if step is None:
                step = UndoStep(done + 1, name, place)
                if self.to_redo:
                    writer.drop_steps_after(campaign, done)
                writer.drop_steps_up_to(campaign, step.number - UNDOABLE_STEPS)
                writer.add_step({"campaign": campaign, "number": step.number, "name": name, **vars(place)})
            self._replace(writer, step.number, changes)
            writer.add_lines(log.rows_of(campaign, step.number, lines))
        self.to_undo = step
        self.to_redo = None

    def _replace(self, writer: "Writer", step: int, changes: Mapping[Key, Record | None]) -> None:
        if not changes:
            return
        before = records.fetch(self._database, self._campaign, changes)
        writer.remember_records(step, before.values())
        adds = any(row["body"] is None for row in before.values())
        last = records.last_position(self._database, self._campaign) if adds else 0
        rows = [
            records.row_of(self._campaign, key, record, before[key]["position"] or position)
            for position, (key, record) in enumerate(changes.items(), last + 1)
        ]
        writer.store_records(rows)

    def cross(self, step: UndoStep) -> set[Key]:
        """Undoes `to_undo` or redoes `to_redo`, and says which records changed."""
        database = self._database
        campaign = self._campaign
        with database.transaction() as writer:
            kept = database.read(
                "SELECT * FROM change WHERE campaign = ? AND step = ?", campaign, step.number
            )
            this_side = records.fetch(database, campaign, [(row["shelf"], row["id"]) for row in kept])
            if kept:
                writer.forget_records(campaign, step.number)
                writer.remember_records(step.number, this_side.values())
                writer.store_records([dict(row) for row in kept])
            writer.mark_undone(campaign, step.number, step == self.to_undo)
            ends = self._ends()
        self.to_undo, self.to_redo = ends
        return set(this_side)
