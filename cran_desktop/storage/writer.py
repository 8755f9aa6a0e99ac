"""Every statement that changes a library. Loading it brings in sqlmodel, so only `Database` imports it, late."""

import sqlite3
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager

from sqlalchemy import StaticPool, bindparam, create_engine, delete, func, select, update
from sqlalchemy.dialects.sqlite import insert
from sqlalchemy.exc import DBAPIError

from cran_desktop.storage.records import Row
from cran_desktop.storage.tables import CAMPAIGNS, CHANGES, LOG, RECORDS, STEPS

_new_record = insert(RECORDS)
_PUT_RECORD = _new_record.on_conflict_do_update(
    set_={one.name: _new_record.excluded[one.name] for one in RECORDS.c if not one.primary_key}
)
_DROP_RECORD = delete(RECORDS).where(*(one == bindparam(one.name) for one in RECORDS.primary_key))
_OUR_STEPS = STEPS.c.campaign == bindparam("ours")
_DROP_LATER_STEPS = delete(STEPS).where(_OUR_STEPS, STEPS.c.number > bindparam("step"))
_DROP_OLD_STEPS = delete(STEPS).where(_OUR_STEPS, STEPS.c.number <= bindparam("step"))
_DROP_LATER_LINES = delete(LOG).where(LOG.c.campaign == bindparam("ours"), LOG.c.step > bindparam("step"))
_REMEMBER = insert(CHANGES).on_conflict_do_nothing()


class Writer:
    """Its statements are for use within `transaction`."""

    def __init__(self, driver: sqlite3.Connection) -> None:
        self._engine = create_engine("sqlite://", creator=lambda: driver, poolclass=StaticPool)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Raises the driver's own errors."""
        try:
            with self._engine.begin() as self.connection:
                self.connection.exec_driver_sql("BEGIN IMMEDIATE")
                yield
        except DBAPIError as error:
            raise error.orig or error from None

    def add_campaign(self, campaign: str) -> None:
        self.connection.execute(insert(CAMPAIGNS), {"id": campaign, "opened": 0, "deleted": False})

    def mark_opened(self, campaign: str) -> None:
        latest = select(func.max(CAMPAIGNS.c.opened) + 1).correlate(None).scalar_subquery()
        self._mark(campaign, opened=latest, deleted=False)

    def mark_deleted(self, campaign: str) -> None:
        self._mark(campaign, deleted=True)

    def _mark(self, campaign: str, **values: object) -> None:
        self.connection.execute(update(CAMPAIGNS).where(CAMPAIGNS.c.id == campaign).values(values))

    def store_records(self, rows: Collection[Row]) -> None:
        """A row with no body deletes its record."""
        kept = [row for row in rows if row["body"] is not None]
        gone = [row for row in rows if row["body"] is None]
        for statement, batch in ((_PUT_RECORD, kept), (_DROP_RECORD, gone)):
            if batch:
                self.connection.execute(statement, batch)

    def add_lines(self, rows: Sequence[Row]) -> None:
        if rows:
            self.connection.execute(insert(LOG), rows)

    def add_step(self, row: Row) -> None:
        self.connection.execute(insert(STEPS), row | {"undone": False})

    def drop_steps_after(self, campaign: str, step: int) -> None:
        """With their lines."""
        for statement in (_DROP_LATER_STEPS, _DROP_LATER_LINES):
            self.connection.execute(statement, {"ours": campaign, "step": step})

    def drop_steps_up_to(self, campaign: str, step: int) -> None:
        """Their lines stay."""
        self.connection.execute(_DROP_OLD_STEPS, {"ours": campaign, "step": step})

    def mark_undone(self, campaign: str, step: int, undone: bool) -> None:
        for table, number in ((STEPS, STEPS.c.number), (LOG, LOG.c.step)):
            marked = update(table).where(table.c.campaign == campaign, number == step)
            self.connection.execute(marked.values(undone=undone))

    def remember_records(self, step: int, rows: Collection[Row]) -> None:
        """A step that goes on keeps the first version of each record."""
        self.connection.execute(_REMEMBER, [row | {"step": step} for row in rows])

    def forget_records(self, campaign: str, step: int) -> None:
        self.connection.execute(delete(CHANGES).where(CHANGES.c.campaign == campaign, CHANGES.c.step == step))
