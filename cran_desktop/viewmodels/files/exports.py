"""Writing characters, a players' pack or a whole campaign. None of it changes the library."""

import time
from itertools import chain, count
from pathlib import Path

from cran_desktop.exchange.files import pack
from cran_desktop.exchange.files.character_file import SUFFIX, Outgoing, write_character
from cran_desktop.exchange.files.packed_maps import MAX_PICTURE_MEGABYTES, MAX_WALLS_AND_CORNERS, packed_maps
from cran_desktop.exchange.files.versions import Version
from cran_desktop.exchange.printouts import for_phone
from cran_desktop.rules.combat.fight import Fight
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.text import file_stem
from cran_desktop.rules.ground.maps import GroundMap
from cran_desktop.rules.model.log import LogFilter
from cran_desktop.rules.model.records import Portrait, Record
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.rules.model.starter_receipt import StarterReceipt
from cran_desktop.rules.model.writings import EveningNotes, GmNotes, Handout
from cran_desktop.viewmodels.characters.companions import companions_of, owner_of, with_their_companions
from cran_desktop.viewmodels.shared.portraits import kept_small
from cran_desktop.viewmodels.workspace import Workspace


def _now() -> int:
    return time.time_ns() // 1000


def received_versions(workspace: Workspace, sheet_id: str) -> list[Version]:
    """The versions of a sheet that the library has kept from its imports."""
    return workspace.find_all(Version, [one.id for one in workspace.headings(Version, sheet_id)])


def _portrait_of(workspace: Workspace, sheet: Sheet) -> Portrait | None:
    portrait = workspace.find(Portrait, sheet.portrait)
    return kept_small(portrait) if portrait else None


def export_phone_page(workspace: Workspace, sheet_id: str, path: Path) -> None:
    sheet = workspace.get(Sheet, sheet_id)
    companions = companions_of(workspace, sheet)
    for_phone.write_phone_page(path, workspace.campaign, sheet, _portrait_of(workspace, sheet), companions)


def export_character(workspace: Workspace, sheet_id: str, path: Path) -> None:
    """Writes a character with their companions. A companion goes in its owner's file."""
    sheet = workspace.get(Sheet, sheet_id)
    owner, *companions = (
        Outgoing(one, _portrait_of(workspace, one), received_versions(workspace, one.id))
        for one in with_their_companions(workspace, [owner_of(workspace, sheet) or sheet])
    )
    write_character(path, workspace.campaign, *owner, _now(), companions)


def _unused(folder: Path, name: str, suffix: str = "") -> Path:
    """A path that is not taken. The disk is asked, since on some "Ansa" and "ansa" are one file."""
    endings = chain([""], (f" {number}" for number in count(2)))
    paths = (folder / f"{file_stem(name)}{ending}{suffix}" for ending in endings)
    return next(path for path in paths if not path.exists())


def export_party(workspace: Workspace, inside: Path) -> Path:
    """Writes each member's file and phone page in a new folder, which is returned. Nothing is ever overwritten."""
    info = workspace.campaign.info
    try:
        folder = _unused(inside, f"Evening {info.evening}, {info.name}")
        folder.mkdir()
    except OSError as error:
        raise Refusal(f"No folder can be made in {inside}: {error.strerror}.") from error
    for sheet in workspace.sheets("party"):
        path = _unused(folder, sheet.name, SUFFIX)
        export_character(workspace, sheet.id, path)
        export_phone_page(workspace, sheet.id, path.with_suffix(for_phone.SUFFIX))
    return folder


def export_players_pack(workspace: Workspace, path: Path) -> None:
    pack.write_players_pack(path, workspace.campaign, _now())


def export_whole_campaign(workspace: Workspace, path: Path) -> str:
    """Writes the pack. If it cannot hold all the maps, this returns what to say of those that it lacks."""
    sheets = workspace.everything(Sheet)
    portraits = workspace.find_all(Portrait, dict.fromkeys(one.portrait for one in sheets if one.portrait))
    # A backup can come back without a picture, and a pack that points at a missing one would be refused.
    found = {"", *(one.id for one in portraits)}
    sheets = [one if one.portrait in found else one.but(portrait="") for one in sheets]
    records: list[Record] = [*sheets, *map(kept_small, portraits), *workspace.everything(Version)]
    handouts = workspace.everything(Handout)
    records += [*handouts, *workspace.find_all(Portrait, {one.picture for one in handouts})]
    records += [*workspace.find_all(GmNotes, [one.id for one in sheets]), *workspace.everything(EveningNotes)]
    records += workspace.everything(StarterReceipt)
    # By way of its scene, a fight sheds those whose sheets were deleted.
    records += [workspace.scene(fight.id).fight for fight in workspace.everything(Fight)]
    maps = packed_maps(workspace.everything(GroundMap), workspace.library.picture)
    pack.write_whole_campaign(path, workspace.campaign, records, workspace.lines(LogFilter()), _now(), maps)
    if not maps.left_out:
        return ""
    return (
        f"A file holds {MAX_PICTURE_MEGABYTES} MB of pictures and {MAX_WALLS_AND_CORNERS:,} walls, "
        f"so these maps are left out: {', '.join(one.name for one in maps.left_out)}."
    )
