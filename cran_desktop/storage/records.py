"""Records to and from their rows."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from pydantic_core import from_json

from cran_desktop.exchange.files.documents import adapter, read_entry, validated
from cran_desktop.exchange.files.versions import Version
from cran_desktop.rules.combat.fight import Fight
from cran_desktop.rules.interface.system import RuleSystem
from cran_desktop.rules.model.campaign import CampaignInfo
from cran_desktop.rules.model.records import Entry, Portrait, Record
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.storage.database import Database, marks

Key = tuple[str, str]  # A shelf and an id.
Row = dict[str, Any]
CONTENT = ("name", "grouping", "position", "body")
_BATCH = 500  # Ids in one query, well under SQLite's limit on variables.
_ON_SHELF = "SELECT * FROM record WHERE campaign = ? AND shelf = ?"


@dataclass(frozen=True)
class Heading:
    """What a list shows of a record that has not been loaded."""

    id: str
    name: str
    group: str


def key_of(record: Record) -> Key:
    return record.shelf, record.id


def row_of(campaign: str, key: Key, record: Record | None = None, position: int = 0) -> Row:
    """With no record, the row says that there is none under this key."""
    row: Row = {"campaign": campaign, "shelf": key[0], "id": key[1], **dict.fromkeys(CONTENT)}
    if record:
        body = adapter(type(record)).dump_json(record).decode()
        row |= {"name": record.name, "grouping": record.group, "position": position, "body": body}
    return row


def record_from(system: RuleSystem[Any], shelf: str, name: str, body: str) -> Record:
    """Raises Refusal, naming the record, if it is malformed."""
    if shelf == Entry.shelf:
        return read_entry(system, from_json(body))
    types: dict[str, type[Record]] = {
        Sheet.shelf: system.sheet_type,
        **{kind.shelf: kind for kind in (CampaignInfo, Fight, Portrait, Version)},
    }
    return validated(types[shelf], from_json(body), f"The {shelf} “{name}”")


def fetch(database: Database, campaign: str, keys: Collection[Key]) -> dict[Key, Row]:
    """A row for every key, in their order."""
    rows = {key: row_of(campaign, key) for key in keys}
    for shelf in {shelf for shelf, _ in keys}:
        ids = [record_id for its_shelf, record_id in keys if its_shelf == shelf]
        for start in range(0, len(ids), _BATCH):
            batch = ids[start : start + _BATCH]
            found = database.read(f"{_ON_SHELF} AND id IN ({marks(len(batch))})", campaign, shelf, *batch)
            rows |= {(shelf, row["id"]): dict(row) for row in found}
    return rows


def fetch_shelf(database: Database, campaign: str, shelf: str) -> list[Row]:
    return [dict(row) for row in database.read(f"{_ON_SHELF} ORDER BY position", campaign, shelf)]


def last_position(database: Database, campaign: str) -> int:
    return database.value("SELECT max(position) FROM record WHERE campaign = ?", campaign) or 0
