"""The campaign file, `.cranpack`: a pack for the players, or a full export."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field

from cran_desktop.exchange.files import contents
from cran_desktop.exchange.files.documents import adapter, as_data, validated
from cran_desktop.exchange.files.json_size import check_size
from cran_desktop.exchange.files.versions import Version
from cran_desktop.rules.combat.fight import Fight
from cran_desktop.rules.combat.sides import MAX_COMBATANTS
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.interface.system import RuleSystem
from cran_desktop.rules.model import secrets
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.log import StoredLogLine
from cran_desktop.rules.model.records import Portrait, Record
from cran_desktop.rules.model.sheet import Sheet

FORMAT = "cran-pack"
SUFFIX = ".cranpack"
MAX_LINES = 500_000
_LARGEST_NUMBER = 10**9
_Log = Annotated[list[StoredLogLine], Field(fail_fast=True)]


class _File(contents.FileHeader):
    holds: Literal["players' pack", "whole campaign"]
    made: contents.Time = 0
    characters: list[Any] = Field(default_factory=list)
    fights: list[Any] = Field(default_factory=list)
    versions: list[Any] = Field(default_factory=list)
    log: list[Any] = Field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class Pack:
    """`records` are all but the campaign and its entries. A players' pack has none, and no `lines`."""

    system: RuleSystem[Any]
    campaign: Campaign
    whole: bool
    made: int
    records: Sequence[Record] = ()
    lines: Sequence[StoredLogLine] = ()


def pack_from(data: object) -> Pack:
    contents.check_format(data, FORMAT, "campaign file")
    file = validated(_File, data)
    whole = file.holds == "whole campaign"
    if not whole and any((file.characters, file.portraits, file.fights, file.versions, file.log)):
        raise Refusal("The file is damaged: a players' pack holds no characters, fights or log.")
    contents.check_count(file.log, "lines in the log", MAX_LINES)
    system, campaign = contents.read_campaign(file)
    sheets = contents.read_sheets(system, file.characters)
    contents.check_references([*campaign.entries.values(), *sheets], campaign)
    portraits = contents.read_portraits(file, sheets)
    fights = contents.read_records(Fight, file.fights)
    _check_fights(fights, {one.id for one in sheets})
    versions = contents.read_records(Version, file.versions)
    for version in versions:
        contents.read_sheets(system, [version.character])
    return Pack(
        system=system,
        campaign=campaign,
        whole=whole,
        made=file.made,
        records=[*sheets, *portraits.values(), *fights, *versions],
        lines=_lines(file.log),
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
        if fight.pending and fight.pending.who not in ids:
            raise Refusal(f"The fight “{fight.name}” waits for someone who is not in it.")


def _lines(log: list[Any]) -> list[StoredLogLine]:
    for line in log:
        check_size(line, "A line of the log")
    lines: list[StoredLogLine] = validated(_Log, log, "The log")
    if not all(0 <= number <= _LARGEST_NUMBER for one in lines for number in (one.evening, one.round)):
        raise Refusal("A line of the log has an impossible evening or round.")
    return lines


def _header(campaign: Campaign, holds: str, now: int) -> dict[str, Any]:
    system = campaign.info.system
    return {"format": FORMAT, "version": contents.VERSION, "system": system, "holds": holds, "made": now}


def write_players_pack(path: Path, campaign: Campaign, now: int) -> None:
    data = _header(campaign, "players' pack", now) | {
        "campaign": contents.public_info(campaign.info),
        "entries": [as_data(one) for one in secrets.public_entries(campaign)],
    }
    contents.write_checked(path, data, pack_from)


def write_whole_campaign(
    path: Path, campaign: Campaign, records: Sequence[Record], lines: Sequence[StoredLogLine], now: int
) -> None:
    """Portraits that no sheet shows any more stay behind, as the undo history does."""
    shown = {one.portrait for one in records if isinstance(one, Sheet)}
    records = [one for one in records if not isinstance(one, Portrait) or one.id in shown]
    dangling = secrets.dangling(campaign)
    shelves = {"characters": Sheet, "portraits": Portrait, "fights": Fight, "versions": Version}
    data = _header(campaign, "whole campaign", now) | {
        "campaign": as_data(replace(campaign.info, id=campaign.info.shared_id, known_as="")),
        "entries": [as_data(secrets.scrubbed(one, dangling) or one) for one in campaign.entries.values()],
        **{key: [as_data(one) for one in records if isinstance(one, kind)] for key, kind in shelves.items()},
        "log": adapter(_Log).dump_python(
            list(lines), mode="json", exclude_defaults=True, exclude={"__all__": {"number"}}
        ),
    }
    contents.write_checked(path, data, pack_from, indent=None)
