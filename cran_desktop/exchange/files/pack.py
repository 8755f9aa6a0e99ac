"""The campaign file, `.cranpack`: a pack for the players, or a full export."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal

from pydantic import Field

from cran_desktop.exchange.adapters import adapter
from cran_desktop.exchange.files import contents
from cran_desktop.exchange.files.documents import as_data, validated, write_atomically
from cran_desktop.exchange.files.embedded_pictures import EmbeddedPictures
from cran_desktop.exchange.files.packed_log import packed, read_log
from cran_desktop.exchange.files.packed_maps import PackedMaps, read_maps, read_pictures
from cran_desktop.exchange.files.starters import with_built_in
from cran_desktop.exchange.files.versions import Version, worth_keeping
from cran_desktop.exchange.maps.pictures import PictureFile
from cran_desktop.rules.combat.fight import Fight
from cran_desktop.rules.combat.sides import MAX_COMBATANTS
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.interface.system import RuleSystem
from cran_desktop.rules.model import secrets
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.log import StoredLogLine
from cran_desktop.rules.model.records import Portrait, Record
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.rules.model.starter_receipt import StarterReceipt
from cran_desktop.rules.model.writings import EveningNotes, GmNotes, Handout
from cran_desktop.rules.systems import system_named

FORMAT = "cran-pack"
SUFFIX = ".cranpack"
_WRITINGS: dict[str, type[Record]] = {"gm_notes": GmNotes, "evenings": EveningNotes, "handouts": Handout}
_LARGEST_NUMBER = 10**9


class _File(contents.FileHeader):
    holds: Literal["players' pack", "whole campaign"]
    made: contents.Time = 0
    characters: list[Any] = Field(default_factory=list)
    fights: list[Any] = Field(default_factory=list)
    maps: list[Any] = Field(default_factory=list)
    pictures: list[Any] = Field(default_factory=list)
    versions: list[Any] = Field(default_factory=list)
    gm_notes: list[Any] = Field(default_factory=list)
    evenings: list[Any] = Field(default_factory=list)
    handouts: list[Any] = Field(default_factory=list)
    receipts: list[Any] = Field(default_factory=list)
    log: Any = Field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class Pack:
    """A campaign file that has been read and checked.

    `records` are all but the campaign and its entries. A players' pack has none, and no `lines` or `pictures`.
    """

    system: RuleSystem[Any]
    campaign: Campaign
    whole: bool
    made: int
    records: Sequence[Record] = ()
    lines: Sequence[StoredLogLine] = ()
    pictures: Sequence[PictureFile] = ()


def pack_from(data: object, embedded: EmbeddedPictures | None = None) -> Pack:
    """The pack in some parsed JSON. Raises Refusal for the first thing wrong."""
    contents.check_format(data, FORMAT, "campaign file")
    file = validated(_File, data)
    whole = file.holds == "whole campaign"
    if not whole and any(
        (file.characters, file.portraits, file.fights, file.versions, file.receipts, file.log)
    ):
        raise Refusal("The file is damaged: a players' pack holds no characters, fights or log.")
    if not whole and (file.maps or file.pictures):
        raise Refusal("The file is damaged: a players' pack holds no maps.")
    if not whole and (file.gm_notes or file.evenings or file.handouts):
        raise Refusal("The file is damaged: a players' pack holds none of the GM's notes or handouts.")
    if not isinstance(file.log, list | dict):
        raise Refusal("The file is damaged: its log should be an object in { }.")
    system, carried = contents.read_campaign(file)
    campaign = with_built_in(system, carried)
    sheets = contents.read_sheets(system, file.characters)
    contents.check_references([*carried.entries.values(), *sheets], campaign)
    portraits = contents.read_portraits(file, sheets)
    fights = contents.read_records(Fight, file.fights)
    _check_fights(fights, {one.id for one in sheets})
    versions = contents.read_records(Version, file.versions)
    for version in versions:
        contents.read_sheets(system, [version.character])
    writings = [
        one for key, kind in _WRITINGS.items() for one in contents.read_records(kind, getattr(file, key))
    ]
    receipts = contents.read_records(StarterReceipt, file.receipts)
    return Pack(
        system=system,
        campaign=campaign,
        whole=whole,
        made=file.made,
        records=[
            *sheets,
            *portraits.values(),
            *read_maps(file.maps),
            *fights,
            *versions,
            *writings,
            *receipts,
        ],
        lines=read_log(file.log),
        pictures=read_pictures(file.pictures, embedded or EmbeddedPictures()),
    )


def _check_fights(fights: Sequence[Fight], sheet_ids: set[str]) -> None:
    for fight in fights:
        ids = [one.id for one in fight.combatants]
        contents.check_count(ids, f"combatants in “{fight.name}”", MAX_COMBATANTS)
        contents.check_ids(ids, f"combatants in “{fight.name}”")
        if not 0 <= fight.round <= _LARGEST_NUMBER:
            raise Refusal(f"The fight “{fight.name}” is in an impossible round.")
        if missing := set(ids) - sheet_ids:
            raise Refusal(f"The fight “{fight.name}” needs the character “{min(missing)}”, who is missing.")
        if fight.pending and not set(fight.pending.everyone) <= set(ids):
            raise Refusal(f"The fight “{fight.name}” waits for someone who is not in it.")


def _header(campaign: Campaign, holds: str, now: int) -> dict[str, Any]:
    system = campaign.info.system
    return {"format": FORMAT, "version": contents.VERSION, "system": system, "holds": holds, "made": now}


def write_players_pack(path: Path, campaign: Campaign, now: int) -> None:
    """Writes the campaign's lists and house rules, without anything secret."""
    data = _header(campaign, "players' pack", now) | {
        "campaign": contents.public_info(campaign.info),
        "entries": [as_data(one) for one in secrets.public_entries(campaign)],
    }
    contents.write_checked(path, data, pack_from)


def _needed(records: Sequence[Record], sheet_type: type[Sheet]) -> list[Record]:
    """A library of format 1 kept every version that it had imported, each with its whole history."""
    shown = {one.portrait for one in records if isinstance(one, Sheet)}
    shown |= {one.picture for one in records if isinstance(one, Handout)}
    versions = defaultdict[str, list[Version]](list)
    needed = []
    for record in records:
        if isinstance(record, Version):
            versions[record.group].append(record)
        elif record.id in shown or not isinstance(record, Portrait):
            needed.append(record)
    return [
        *needed,
        *(one.slimmed(sheet_type) for group in versions.values() for one in worth_keeping(group)),
    ]


def correctable(fights: Sequence[Fight], lines: Sequence[StoredLogLine]) -> set[str]:
    """The ids of the fights that can still be corrected after an export: the unfinished, and the latest evening's.

    For every fight, what corrections need would nearly double a log.
    """
    latest = max((one.evening for one in lines if one.impact), default=0)
    recent = {one.fight for one in lines if one.impact and one.evening == latest}
    return {one.id for one in fights if one.status != "over" or one.id in recent}


def write_whole_campaign(
    path: Path,
    campaign: Campaign,
    records: Sequence[Record],
    lines: Sequence[StoredLogLine],
    now: int,
    maps: PackedMaps | None = None,
) -> None:
    """Writes everything but the undo history, and the portraits and versions that nothing needs any more."""
    maps = maps or PackedMaps()
    records = _needed(records, system_named(campaign.info.system).sheet_type)
    dangling = secrets.dangling(campaign)
    shelves = {
        "characters": Sheet,
        "portraits": Portrait,
        "versions": Version,
        "receipts": StarterReceipt,
        **_WRITINGS,
    }
    fights = [one for one in records if isinstance(one, Fight)]
    data = _header(campaign, "whole campaign", now) | {
        "campaign": as_data(replace(campaign.info, id=campaign.info.shared_id, known_as="")),
        "entries": [as_data(secrets.scrubbed(one, dangling) or one) for one in campaign.entries.values()],
        **{key: [as_data(one) for one in records if isinstance(one, kind)] for key, kind in shelves.items()},
        # A long campaign has thousands, and most of each is at its default.
        "fights": adapter(list[Fight]).dump_python(fights, mode="json", exclude_defaults=True),
        "maps": maps.as_data(),
        "log": packed(lines, correctable(fights, lines)),
    }
    write_atomically(path, maps.after(contents.checked_json(path, data, pack_from, indent=None)))
