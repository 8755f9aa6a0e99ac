"""Records to and from their rows."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from pydantic_core import from_json
from sqlalchemy import Connection, bindparam, delete, func, select
from sqlalchemy.dialects.sqlite import insert

from cran_desktop.exchange.documents import adapter, read_entry, validated
from cran_desktop.exchange.versions import Version
from cran_desktop.rules.campaign import CampaignInfo
from cran_desktop.rules.fight import Fight
from cran_desktop.rules.records import Entry, Portrait, Record
from cran_desktop.rules.sheet import Sheet
from cran_desktop.rules.system import RuleSystem
from cran_desktop.storage.tables import RECORDS

Key = tuple[str, str]  # A shelf and an id.
Row = dict[str, Any]
CONTENT = ("name", "grouping", "position", "body")
_BATCH = 500  # Ids in one query, well under SQLite's limit on variables.

_insert = insert(RECORDS)
_PUT = _insert.on_conflict_do_update(set_={name: _insert.excluded[name] for name in CONTENT})
_ON_SHELF = (RECORDS.c.campaign == bindparam("campaign"), RECORDS.c.shelf == bindparam("shelf"))
_REMOVE = delete(RECORDS).where(*_ON_SHELF, RECORDS.c.id == bindparam("id"))
_FETCH = select(RECORDS).where(*_ON_SHELF, RECORDS.c.id.in_(bindparam("ids", expanding=True)))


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


def fetch(connection: Connection, campaign: str, keys: Collection[Key]) -> dict[Key, Row]:
    """A row for every key, in their order."""
    rows = {key: row_of(campaign, key) for key in keys}
    for shelf in {shelf for shelf, _ in keys}:
        ids = [record_id for its_shelf, record_id in keys if its_shelf == shelf]
        for start in range(0, len(ids), _BATCH):
            wanted = {"campaign": campaign, "shelf": shelf, "ids": ids[start : start + _BATCH]}
            rows |= {(shelf, row["id"]): dict(row) for row in connection.execute(_FETCH, wanted).mappings()}
    return rows


def store(connection: Connection, rows: Collection[Row]) -> None:
    kept = [row for row in rows if row["body"] is not None]
    gone = [row for row in rows if row["body"] is None]
    for statement, batch in ((_PUT, kept), (_REMOVE, gone)):
        if batch:
            connection.execute(statement, batch)


def last_position(connection: Connection, campaign: str) -> int:
    return connection.scalar(select(func.max(RECORDS.c.position)).where(RECORDS.c.campaign == campaign)) or 0
