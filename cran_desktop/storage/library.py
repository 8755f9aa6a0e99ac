"""A library: one file that holds all of someone's campaigns."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic_core import from_json

from cran_desktop.exchange.files.documents import validated
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.interface.system import RuleSystem
from cran_desktop.rules.model.campaign import CampaignInfo
from cran_desktop.rules.model.log import LogFilter, StoredLogLine
from cran_desktop.rules.model.records import Record
from cran_desktop.storage import backups, log, records, schema
from cran_desktop.storage.database import Database, LibraryDamaged, LibraryFailure, marks
from cran_desktop.storage.records import Heading


@dataclass(frozen=True)
class StoredCampaign:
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

    def campaigns(self) -> list[StoredCampaign]:
        """The last one opened comes first."""
        rows = self.database.read(
            "SELECT body, deleted FROM campaign JOIN record ON campaign = campaign.id AND record.id = campaign.id"
            " WHERE shelf = ? ORDER BY opened DESC",
            CampaignInfo.shelf,
        )
        return [
            StoredCampaign(validated(CampaignInfo, from_json(body), "A campaign"), bool(gone))
            for body, gone in rows
        ]

    def add_campaign(
        self, info: CampaignInfo, content: Sequence[Record], lines: Sequence[StoredLogLine] = ()
    ) -> None:
        if any(one.info.id == info.id for one in self.campaigns()):
            raise Refusal(f"The library already has the campaign “{info.name}”.")
        with self.database.transaction() as writer:
            writer.add_campaign(info.id)
            numbered = enumerate([info, *content], 1)
            writer.store_records(
                [records.row_of(info.id, records.key_of(one), one, at) for at, one in numbered]
            )
            writer.add_lines(log.rows_of(info.id, 0, lines))

    def mark_opened(self, campaign: str) -> None:
        with self.database.transaction() as writer:
            writer.mark_opened(campaign)

    def mark_deleted(self, campaign: str) -> None:
        with self.database.transaction() as writer:
            writer.mark_deleted(campaign)

    def headings(self, campaign: str, shelf: str, groups: Collection[str]) -> list[Heading]:
        """In the order in which they were added."""
        query = (
            "SELECT id, name, grouping FROM record"
            f" WHERE campaign = ? AND shelf = ? AND grouping IN ({marks(len(groups))}) ORDER BY position"
        )
        return [Heading(*row) for row in self.database.read(query, campaign, shelf, *groups)]

    def load(
        self, system: RuleSystem[Any], campaign: str, shelf: str, ids: Collection[str] | None = None
    ) -> tuple[list[Record], list[str]]:
        """The whole shelf in order, or those of `ids` that exist; and a message for each that is malformed."""
        if ids is None:
            rows = records.fetch_shelf(self.database, campaign, shelf)
        else:
            rows = list(records.fetch(self.database, campaign, [(shelf, one) for one in ids]).values())
        sound = []
        faults = []
        for row in rows:
            if not row["body"]:
                continue
            try:
                sound.append(records.record_from(system, shelf, row["name"], row["body"]))
            except ValueError as fault:
                faults.append(str(fault) if isinstance(fault, Refusal) else f"“{row['name']}” is damaged.")
        return sound, faults

    def lines(self, campaign: str, selection: LogFilter, last: int | None = None) -> list[StoredLogLine]:
        """Oldest first."""
        return log.read(self.database, campaign, selection, last)
