"""The pictures of maps. Each is kept once for all campaigns, under its digest, and is no part of any step."""

from collections.abc import Iterable

from sqlmodel import Session, col, delete, select

from cran_desktop.exchange.maps.pictures import PictureFile
from cran_desktop.rules.ground.maps import GroundMap
from cran_desktop.storage.database import add_rows
from cran_desktop.storage.tables import CampaignRow, ChangeRow, PictureRow, RecordRow


def add(session: Session, pictures: Iterable[PictureFile]) -> None:
    """Stores those that are not there yet."""
    stored = set(session.exec(select(PictureRow.id)))
    new = {picture.id: picture.content for picture in pictures if picture.id not in stored}
    add_rows(session, PictureRow, [{"id": digest, "content": content} for digest, content in new.items()])


def read(session: Session, picture_id: str) -> PictureFile | None:
    content = session.exec(select(PictureRow.content).where(PictureRow.id == picture_id)).first()
    return None if content is None else PictureFile(content)


def unreachable(session: Session) -> set[str]:
    """The ids of those that no map has, and that no undo or redo could bring back. A map's group is its picture."""
    found = set(session.exec(select(PictureRow.id)))
    if found:
        in_a_campaign = col(RecordRow.campaign).in_(select(CampaignRow.id))  # This lets it use the index.
        found -= set(
            session.exec(select(RecordRow.grouping).where(in_a_campaign, RecordRow.shelf == GroundMap.shelf))
        )
    if found:
        found -= set(session.exec(select(ChangeRow.grouping).where(ChangeRow.shelf == GroundMap.shelf)))
    return found


def drop(session: Session, ids: Iterable[str]) -> None:
    for picture_id in ids:
        session.exec(delete(PictureRow).where(col(PictureRow.id) == picture_id))
