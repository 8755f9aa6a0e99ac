"""A library: one file that holds all of someone's campaigns."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic_core import from_json
from sqlalchemy import func, insert, select, update

from cran_desktop.exchange.documents import validated
from cran_desktop.rules.campaign import CampaignInfo
from cran_desktop.rules.errors import Refusal
from cran_desktop.rules.journal import Selection, Written
from cran_desktop.rules.records import Record
from cran_desktop.rules.system import RuleSystem
from cran_desktop.storage import backups, log, records, schema
from cran_desktop.storage.database import Database, LibraryDamaged, LibraryFailure
from cran_desktop.storage.records import Heading
from cran_desktop.storage.tables import CAMPAIGNS, RECORDS


@dataclass(frozen=True)
class Shelved:
    """A campaign in the library. A deleted one is only marked, so that it can be brought back."""

    info: CampaignInfo
    deleted: bool


class Library:
    """Every method may raise LibraryFailure. Records change only through a campaign's History."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise LibraryFailure(
                f"The library's folder {path.parent} cannot be made: {error.strerror}."
            ) from error
        self.database = Database(path)
        self.open()

    def open(self) -> None:
        try:
            # SQLite takes a file that has lost all its content for a new one.
            if self.path.is_file() and not self.path.stat().st_size and backups.listed(self.path):
                raise LibraryDamaged(f"The library {self.path} is damaged: it is empty.")
            schema.prepare(self.database, lambda: backups.make(self.path, "before an upgrade"))
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self.database.close()

    def campaigns(self) -> list[Shelved]:
        """The last one opened comes first."""
        query = (
            select(RECORDS.c.body, CAMPAIGNS.c.deleted)
            .join_from(CAMPAIGNS, RECORDS)
            .where(RECORDS.c.shelf == CampaignInfo.shelf, RECORDS.c.id == CAMPAIGNS.c.id)
            .order_by(CAMPAIGNS.c.opened.desc())
        )
        with self.database.transaction() as connection:
            rows = connection.execute(query).all()
        return [Shelved(validated(CampaignInfo, from_json(body), "A campaign"), gone) for body, gone in rows]

    def add_campaign(
        self, info: CampaignInfo, content: Sequence[Record], lines: Sequence[Written] = ()
    ) -> None:
        if any(one.info.id == info.id for one in self.campaigns()):
            raise Refusal(f"The library already has the campaign “{info.name}”.")
        with self.database.transaction(write=True) as connection:
            connection.execute(insert(CAMPAIGNS), {"id": info.id, "opened": 0, "deleted": False})
            numbered = enumerate([info, *content], 1)
            rows = [records.row_of(info.id, records.key_of(one), one, at) for at, one in numbered]
            records.store(connection, rows)
            log.append(connection, info.id, 0, lines)

    def mark_opened(self, campaign: str) -> None:
        latest = select(func.max(CAMPAIGNS.c.opened) + 1).correlate(None).scalar_subquery()
        self._mark(campaign, opened=latest, deleted=False)

    def mark_deleted(self, campaign: str) -> None:
        self._mark(campaign, deleted=True)

    def _mark(self, campaign: str, **values: object) -> None:
        with self.database.transaction(write=True) as connection:
            connection.execute(update(CAMPAIGNS).where(CAMPAIGNS.c.id == campaign).values(values))

    def headings(self, campaign: str, shelf: str, groups: Collection[str]) -> list[Heading]:
        """In the order in which they were added."""
        query = select(RECORDS.c.id, RECORDS.c.name, RECORDS.c.grouping).where(
            RECORDS.c.campaign == campaign, RECORDS.c.shelf == shelf, RECORDS.c.grouping.in_(groups)
        )
        with self.database.transaction() as connection:
            return [Heading(*row) for row in connection.execute(query.order_by(RECORDS.c.position))]

    def load(
        self, system: RuleSystem[Any], campaign: str, shelf: str, ids: Collection[str] | None = None
    ) -> tuple[list[Record], list[str]]:
        """The whole shelf in order, or those of `ids` that exist; and a message for each that is malformed."""
        with self.database.transaction() as connection:
            if ids is None:
                query = select(RECORDS).where(RECORDS.c.campaign == campaign, RECORDS.c.shelf == shelf)
                rows = [
                    dict(row) for row in connection.execute(query.order_by(RECORDS.c.position)).mappings()
                ]
            else:
                rows = list(records.fetch(connection, campaign, [(shelf, one) for one in ids]).values())
        sound, faults = [], []
        for row in rows:
            if not row["body"]:
                continue
            try:
                sound.append(records.record_from(system, shelf, row["name"], row["body"]))
            except ValueError as fault:
                faults.append(str(fault) if isinstance(fault, Refusal) else f"“{row['name']}” is damaged.")
        return sound, faults

    def lines(self, campaign: str, selection: Selection, last: int | None = None) -> list[Written]:
        """Oldest first."""
        with self.database.transaction() as connection:
            return log.read(connection, campaign, selection, last)
