"""The one write path: each gesture is one transaction, which keeps what it replaced."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, Row, bindparam, delete, func, select, update
from sqlalchemy.dialects.sqlite import insert

from cran_desktop.rules.journal import Written
from cran_desktop.rules.records import Record
from cran_desktop.storage import log, records
from cran_desktop.storage.database import Database
from cran_desktop.storage.records import Key
from cran_desktop.storage.tables import CHANGES, LOG, STEPS

UNDOABLE_STEPS = 2000

_OURS = STEPS.c.campaign == bindparam("ours")
_LAST_DONE = select(STEPS).where(_OURS, ~STEPS.c.undone).order_by(STEPS.c.number.desc()).limit(1)
_AFTER = select(STEPS).where(_OURS, STEPS.c.number > bindparam("done")).order_by(STEPS.c.number).limit(1)
_DROP_REDO = delete(STEPS).where(_OURS, STEPS.c.number > bindparam("done"))
_DROP_OLD = delete(STEPS).where(_OURS, STEPS.c.number <= bindparam("oldest"))
_DROP_LINES = delete(LOG).where(LOG.c.campaign == bindparam("ours"), LOG.c.step > bindparam("done"))
# A step that goes on keeps the first version of each record.
_REMEMBER = insert(CHANGES).on_conflict_do_nothing()


@dataclass(frozen=True)
class Place:
    """A screen's key, and the id of what it should show."""

    screen: str = ""
    subject: str = ""


@dataclass(frozen=True)
class Step:
    number: int
    name: str
    place: Place


def _step_of(row: Row[Any] | None) -> Step | None:
    return Step(row.number, row.name, Place(row.screen, row.subject)) if row else None


class History:
    """One campaign's. `to_undo` and `to_redo` change only once the library has."""

    def __init__(self, database: Database, campaign: str) -> None:
        self._database, self._campaign = database, campaign
        with database.transaction() as connection:
            self.to_undo, self.to_redo = self._ends(connection)

    def _ends(self, connection: Connection) -> tuple[Step | None, Step | None]:
        done = connection.execute(_LAST_DONE, {"ours": self._campaign}).first()
        after = {"ours": self._campaign, "done": done.number if done else 0}
        return _step_of(done), _step_of(connection.execute(_AFTER, after).first())

    def _number_before(self, connection: Connection) -> int:
        """With everything undone, the steps that were trimmed away still own their numbers, and their lines."""
        if self.to_undo:
            return self.to_undo.number
        first = connection.scalar(select(func.min(STEPS.c.number)).where(_OURS), {"ours": self._campaign})
        return int(first or 1) - 1

    def commit(
        self,
        name: str,
        place: Place,
        changes: Mapping[Key, Record | None],
        lines: Sequence[Written] = (),
        goes_on: bool = False,
    ) -> None:
        """A change to None deletes. With `goes_on`, it becomes part of the last step."""
        campaign = self._campaign
        with self._database.transaction(write=True) as connection:
            done = self._number_before(connection)
            step = self.to_undo if goes_on and not self.to_redo else None
            if step is None:
                step = Step(done + 1, name, place)
                if self.to_redo:
                    connection.execute(_DROP_REDO, {"ours": campaign, "done": done})
                    connection.execute(_DROP_LINES, {"ours": campaign, "done": done})
                connection.execute(_DROP_OLD, {"ours": campaign, "oldest": step.number - UNDOABLE_STEPS})
                row = {"campaign": campaign, "number": step.number, "name": name, "undone": False}
                connection.execute(insert(STEPS), row | vars(place))
            self._replace(connection, step.number, changes)
            log.append(connection, campaign, step.number, lines)
        self.to_undo, self.to_redo = step, None

    def _replace(self, connection: Connection, step: int, changes: Mapping[Key, Record | None]) -> None:
        if not changes:
            return
        before = records.fetch(connection, self._campaign, changes)
        connection.execute(_REMEMBER, [row | {"step": step} for row in before.values()])
        adds = any(row["body"] is None for row in before.values())
        last = records.last_position(connection, self._campaign) if adds else 0
        rows = [
            records.row_of(self._campaign, key, record, before[key]["position"] or position)
            for position, (key, record) in enumerate(changes.items(), last + 1)
        ]
        records.store(connection, rows)

    def cross(self, step: Step) -> set[Key]:
        """Undoes `to_undo` or redoes `to_redo`, and says which records changed."""
        campaign, undone = self._campaign, step == self.to_undo
        of_step = (CHANGES.c.campaign == campaign, CHANGES.c.step == step.number)
        with self._database.transaction(write=True) as connection:
            other_side = [dict(row) for row in connection.execute(select(CHANGES).where(*of_step)).mappings()]
            this_side = records.fetch(connection, campaign, [(row["shelf"], row["id"]) for row in other_side])
            if other_side:
                connection.execute(delete(CHANGES).where(*of_step))
                connection.execute(_REMEMBER, [row | {"step": step.number} for row in this_side.values()])
                records.store(connection, other_side)
            for table, number in ((STEPS, STEPS.c.number), (LOG, LOG.c.step)):
                marked = update(table).where(table.c.campaign == campaign, number == step.number)
                connection.execute(marked.values(undone=undone))
            ends = self._ends(connection)
        self.to_undo, self.to_redo = ends
        return set(this_side)
