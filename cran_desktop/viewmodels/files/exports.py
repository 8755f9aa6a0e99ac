"""Writing a character, a players' pack or a whole campaign. None of it changes the library."""

import time
from pathlib import Path

from cran_desktop.exchange import pack
from cran_desktop.exchange.character_file import write_character
from cran_desktop.exchange.versions import Version
from cran_desktop.rules.fight import Fight
from cran_desktop.rules.journal import Selection
from cran_desktop.rules.records import Portrait, Record
from cran_desktop.rules.sheet import Sheet
from cran_desktop.viewmodels.workspace import Workspace


def _now() -> int:
    return time.time_ns() // 1000


def received_versions(workspace: Workspace, sheet_id: str) -> list[Version]:
    return workspace.find_all(Version, [one.id for one in workspace.headings(Version, sheet_id)])


def export_character(workspace: Workspace, sheet_id: str, path: Path) -> None:
    sheet = workspace.get(Sheet, sheet_id)
    portrait = workspace.find(Portrait, sheet.portrait)
    write_character(path, workspace.campaign, sheet, portrait, received_versions(workspace, sheet_id), _now())


def export_players_pack(workspace: Workspace, path: Path) -> None:
    pack.write_players_pack(path, workspace.campaign, _now())


def export_whole_campaign(workspace: Workspace, path: Path) -> None:
    shelves: tuple[type[Record], ...] = (Sheet, Portrait, Version)
    records = [record for shelf in shelves for record in workspace.everything(shelf)]
    # By way of its scene, a fight sheds those whose sheets were deleted.
    records += [workspace.scene(fight.id).fight for fight in workspace.everything(Fight)]
    pack.write_whole_campaign(path, workspace.campaign, records, workspace.lines(Selection()), _now())
