"""Records to and from their rows."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from itertools import count
from typing import Any, NamedTuple

from pydantic_core import from_json
from sqlmodel import Session, bindparam, col, delete, func, select, update

from cran_desktop.exchange.adapters import adapter
from cran_desktop.exchange.files.documents import read_entry, validated
from cran_desktop.exchange.files.versions import Version
from cran_desktop.rules.combat.fight import Fight
from cran_desktop.rules.ground.maps import GroundMap
from cran_desktop.rules.interface.system import RuleSystem
from cran_desktop.rules.model.campaign import CampaignInfo
from cran_desktop.rules.model.records import Entry, Portrait, Record
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.rules.model.starter_receipt import StarterReceipt
from cran_desktop.rules.model.writings import WRITINGS
from cran_desktop.storage.database import add_rows, execute
from cran_desktop.storage.tables import RecordRow

Key = tuple[str, str]  # A shelf and an id.
_BATCH = 500  # Ids in one query, well under SQLite's limit on variables.
_ON_SHELF = (col(RecordRow.campaign) == bindparam("ours"), col(RecordRow.shelf) == bindparam("its_shelf"))
_CONTENT = (RecordRow.name, RecordRow.grouping, RecordRow.body, RecordRow.position)
_BY_IDS = (
    select(RecordRow.id)
    .add_columns(*map(col, _CONTENT))
    .where(*_ON_SHELF, col(RecordRow.id).in_(bindparam("ids", expanding=True)))
)
_UPDATE = update(RecordRow).where(*_ON_SHELF, col(RecordRow.id) == bindparam("its_id"))
_DELETE = delete(RecordRow).where(*_ON_SHELF, col(RecordRow.id) == bindparam("its_id"))


@dataclass(frozen=True)
class Heading:
    """What a list shows of a record that has not been loaded."""

    id: str
    name: str
    group: str


class Content(NamedTuple):
    """What a record's row holds besides its key. With no `position`, it keeps its place, or comes last."""

    name: str
    grouping: str
    body: str
    position: int | None = None


def key_of(record: Record) -> Key:
    return record.shelf, record.id


def content_of(record: Record) -> Content:
    """A record as it is stored.

    A fight is written at every step and is mostly defaults, as are a map's walls. Those are left out, and a test keeps
    them from changing.
    """
    body = adapter(type(record)).dump_json(record, exclude_defaults=isinstance(record, Fight | GroundMap))
    return Content(record.name, record.group, body.decode())


def record_from(system: RuleSystem[Any], shelf: str, name: str, body: str) -> Record:
    """The record that a row holds. Raises Refusal, naming it, if it is malformed."""
    if shelf == Entry.shelf:
        return read_entry(system, from_json(body))
    types: dict[str, type[Record]] = {
        Sheet.shelf: system.sheet_type,
        **{kind.shelf: kind for kind in (CampaignInfo, Fight, GroundMap, Portrait, StarterReceipt, Version)},
        **{kind.shelf: kind for kind in WRITINGS},
    }
    return validated(types[shelf], from_json(body), f"The {shelf} “{name}”")


def fetch(session: Session, campaign: str, keys: Collection[Key]) -> dict[Key, Content]:
    """The content of those keys that have a row."""
    found: dict[Key, Content] = {}
    for shelf in {shelf for shelf, _ in keys}:
        ids = [record_id for its_shelf, record_id in keys if its_shelf == shelf]
        for start in range(0, len(ids), _BATCH):
            batch = {"ours": campaign, "its_shelf": shelf, "ids": ids[start : start + _BATCH]}
            for row in execute(session, _BY_IDS, batch).all():
                found[shelf, row.id] = Content(row.name, row.grouping, row.body, row.position)
    return found


def store(
    session: Session, campaign: str, before: Mapping[Key, Content], contents: Mapping[Key, Content | None]
) -> dict[Key, Content]:
    """Gives each key its content, or with None deletes it. `before` is what the keys have now.

    Returns what they have afterwards.
    """
    positions = _free_positions(session, campaign)
    after = {}
    added = []
    for key, content in contents.items():
        shelf, record_id = key
        which = {"ours": campaign, "its_shelf": shelf, "its_id": record_id}
        old = before.get(key)
        if old and content:
            after[key] = content._replace(position=content.position or old.position)
            # A column that is set, even to what it holds, has its index written again.
            changed = dict(after[key]._asdict().items() - old._asdict().items())
            if changed:
                execute(session, _UPDATE, which | changed)
        elif old:
            execute(session, _DELETE, which)
        elif content:
            after[key] = content._replace(position=content.position or next(positions))
            added.append({"campaign": campaign, "shelf": shelf, "id": record_id, **after[key]._asdict()})
    add_rows(session, RecordRow, added)
    return after


def _free_positions(session: Session, campaign: str) -> Iterator[int]:
    """The positions after the last. The library is asked only once the first is needed."""
    last = session.exec(select(func.max(RecordRow.position)).where(RecordRow.campaign == campaign)).one()
    yield from count((last or 0) + 1)
