"""A library: one file that holds all of someone's campaigns."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic_core import to_json
from sqlmodel import case, col, func, select

from cran_desktop.exchange.adapters import adapter
from cran_desktop.exchange.maps.pictures import PictureFile
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.interface.system import RuleSystem
from cran_desktop.rules.model.campaign import CampaignInfo
from cran_desktop.rules.model.log import LogFilter, StoredLogLine
from cran_desktop.rules.model.records import Record
from cran_desktop.storage import log, opening, pictures, records
from cran_desktop.storage.failures import garbled
from cran_desktop.storage.records import Heading
from cran_desktop.storage.tables import CampaignRow, RecordRow


@dataclass(frozen=True)
class StoredCampaign:
    """A campaign in the library. A deleted one is only marked, so that it can be brought back."""

    info: CampaignInfo
    deleted: bool


class Library:
    """The campaigns in one file, and their records and logs. Every method may raise LibraryFailure.

    Records change only through a campaign's History. `open_database` is one of the ways in `opening`.
    """

    def __init__(self, path: Path, open_database: opening.Opener = opening.open_for_use) -> None:
        self.path = path
        self.database = open_database(path)

    def reopen(self) -> None:
        """Takes up whatever file is now at the library's path. Histories of the earlier one can no longer write."""
        database = opening.open_for_use(self.path)
        self.database.close()
        self.database = database

    def close(self) -> None:
        self.database.close()

    def campaigns(self) -> list[StoredCampaign]:
        """Every campaign, deleted or not. The last one opened comes first."""
        query = (
            select(RecordRow.body, CampaignRow.deleted)
            .where(RecordRow.campaign == CampaignRow.id, RecordRow.id == CampaignRow.id)
            .where(RecordRow.shelf == CampaignInfo.shelf)
            .order_by(col(CampaignRow.opened).desc())
        )
        with self.database.reading() as session:
            rows = session.exec(query).all()
        try:
            return [
                StoredCampaign(adapter(CampaignInfo).validate_json(body), deleted) for body, deleted in rows
            ]
        except ValueError as error:
            raise garbled(self.path) from error

    def add_campaign(
        self,
        info: CampaignInfo,
        content: Sequence[Record],
        lines: Sequence[StoredLogLine] = (),
        map_pictures: Sequence[PictureFile] = (),
    ) -> None:
        contents = {records.key_of(record): records.content_of(record) for record in (info, *content)}
        with self.database.transaction() as session:
            if session.get(CampaignRow, info.id):
                raise Refusal(f"The library already has the campaign “{info.name}”.")
            session.add(CampaignRow(id=info.id))
            records.store(session, info.id, {}, contents)
            log.add(session, info.id, 0, lines)
            pictures.add(session, map_pictures)

    def mark_opened(self, campaign: str) -> None:
        """Makes it the campaign to open at the next start, and brings it back if it was deleted."""
        with self.database.transaction() as session:
            latest = session.exec(select(func.max(CampaignRow.opened))).one()
            row = session.get_one(CampaignRow, campaign)
            row.opened = latest + 1
            row.deleted = False

    def mark_deleted(self, campaign: str) -> None:
        with self.database.transaction() as session:
            row = session.get_one(CampaignRow, campaign)
            row.deleted = True

    def headings(self, campaign: str, shelf: str, groups: Collection[str] | None = None) -> list[Heading]:
        """The headings of a shelf, or of some `groups` on it, in the order in which they were added."""
        query = select(RecordRow.id, RecordRow.name, RecordRow.grouping)
        query = query.where(RecordRow.campaign == campaign, RecordRow.shelf == shelf)
        if groups is not None:
            query = query.where(col(RecordRow.grouping).in_(groups))
        with self.database.reading() as session:
            return [Heading(*row) for row in session.exec(query.order_by(col(RecordRow.position)))]

    def ids_mentioning(self, campaign: str, shelf: str, text: str) -> list[str]:
        """The ids of a shelf's records in which some field is just that text, in order. None of them is loaded."""
        query = select(RecordRow.id).where(RecordRow.campaign == campaign, RecordRow.shelf == shelf)
        query = query.where(func.instr(RecordRow.body, to_json(text).decode()) > 0)
        with self.database.reading() as session:
            return list(session.exec(query.order_by(col(RecordRow.position))))

    def texts(self, campaign: str, shelf: str, field: str) -> list[tuple[Heading, str]]:
        """Each record of a shelf that has some text in that field, with the text. Foes' copies are left out."""
        text = case((func.json_valid(RecordRow.body), func.json_extract(RecordRow.body, f"$.{field}")))
        query = select(RecordRow.id, RecordRow.name, RecordRow.grouping, text)
        query = query.where(
            RecordRow.campaign == campaign, RecordRow.shelf == shelf, RecordRow.grouping != "copy"
        )
        with self.database.reading() as session:
            rows = session.exec(query).all()
        return [
            (Heading(key, name, group), found)
            for key, name, group, found in rows
            if found and isinstance(found, str)
        ]

    def load(
        self, system: RuleSystem[Any], campaign: str, shelf: str, ids: Collection[str] | None = None
    ) -> tuple[list[Record], list[str]]:
        """The whole shelf in order, or those of `ids` that exist; and a message for each that is malformed."""
        sound = []
        faults = []
        for name, body in self._bodies(campaign, shelf, ids):
            try:
                sound.append(records.record_from(system, shelf, name, body))
            except ValueError as fault:
                faults.append(str(fault) if isinstance(fault, Refusal) else f"“{name}” is damaged.")
        return sound, faults

    def _bodies(self, campaign: str, shelf: str, ids: Collection[str] | None) -> Sequence[tuple[str, str]]:
        """The name and JSON of each record."""
        with self.database.reading() as session:
            if ids is not None:
                found = records.fetch(session, campaign, [(shelf, record_id) for record_id in ids])
                return [(content.name, content.body) for content in found.values()]
            query = select(RecordRow.name, RecordRow.body).order_by(col(RecordRow.position))
            return session.exec(query.where(RecordRow.campaign == campaign, RecordRow.shelf == shelf)).all()

    def picture(self, picture_id: str) -> PictureFile | None:
        with self.database.reading() as session:
            return pictures.read(session, picture_id)

    def add_picture(self, picture: PictureFile) -> None:
        """Stores a map's picture, if it is new. Store its map at once: until then it counts as unreachable."""
        with self.database.transaction() as session:
            pictures.drop(session, pictures.unreachable(session) - {picture.id})
            pictures.add(session, [picture])

    def drop_unreachable_pictures(self) -> None:
        """Deletes the pictures that no map has and no undo could bring back. With none, nothing is written."""
        with self.database.reading() as session:
            unreachable = pictures.unreachable(session)
        if unreachable:
            with self.database.transaction() as session:
                pictures.drop(session, unreachable)

    def lines(self, campaign: str, selection: LogFilter, last: int | None = None) -> list[StoredLogLine]:
        """The selected lines of the log, or the `last` so many of them, oldest first."""
        with self.database.reading() as session:
            return log.read(session, campaign, selection, last)
