"""The character file, `.cranchar`: one sheet with the entries that it uses."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from cran_desktop.exchange.files import contents
from cran_desktop.exchange.files.documents import as_data, validated
from cran_desktop.exchange.files.json_size import check_size
from cran_desktop.exchange.files.starters import bare_campaign
from cran_desktop.exchange.files.versions import Clock, Version, clock_of_content, includes, joined, latest
from cran_desktop.exchange.systems import exchange_of
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.interface.system import RuleSystem
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.records import Entry, Portrait
from cran_desktop.rules.model.redaction import Redaction
from cran_desktop.rules.model.secrets import entries_for, used_by
from cran_desktop.rules.model.sheet import Sheet

FORMAT = "cran-character"
SUFFIX = ".cranchar"
MAX_SENDERS = 100
WrittenClock = Annotated[dict[str, contents.Time], Field(max_length=MAX_SENDERS)]


class _Ancestor(BaseModel):
    model_config = ConfigDict(extra="forbid")

    clock: WrittenClock
    character: Any
    fingerprints: tuple[str, ...] = ()


class _File(contents.FileHeader):
    character: Any
    clock: Any = None
    ancestors: list[Any] = Field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class CharacterFile:
    """A character file that has been read and checked.

    `campaign` is enough to work out the sheet: the bare rules, the house rules and the file's `entries`.
    """

    system: RuleSystem[Any]
    campaign: Campaign
    sheet: Sheet
    entries: Sequence[Entry]
    portrait: Portrait | None = None
    clock: Clock = field(default_factory=dict)
    ancestors: Sequence[Version] = ()


def character_from(data: object) -> CharacterFile:
    """The character file in some parsed JSON. Raises Refusal for the first thing wrong."""
    contents.check_format(data, FORMAT, "character file")
    file = validated(_File, data)
    system, carried = contents.read_campaign(file)
    campaign = replace(carried, entries={**bare_campaign(system).entries, **carried.entries})
    (sheet,) = contents.read_sheets(system, [file.character])
    if sheet.role == "copy":
        raise Refusal(f"“{sheet.name}” is a foe's copy, which cannot be outside its fight.")
    contents.check_references([sheet, *carried.entries.values()], campaign)
    used = carried.entries.keys() | used_by([sheet, *carried.entries.values()], campaign.entries)
    check_size(file.clock, "The clock")
    stated = file.clock or clock_of_content(sheet, exchange_of(system.key).format1_keys)
    clock = validated(WrittenClock, stated, "clock")
    contents.check_count(file.ancestors, "ancestors", MAX_SENDERS)
    return CharacterFile(
        system=system,
        campaign=campaign,
        sheet=sheet,
        entries=[one for one in campaign.entries.values() if one.id in used],
        portrait=contents.read_portraits(file, [sheet]).get(sheet.portrait),
        clock=clock,
        ancestors=[_ancestor(system, one, sheet, clock) for one in file.ancestors],
    )


def _ancestor(system: RuleSystem[Any], data: object, sheet: Sheet, clock: Clock) -> Version:
    check_size(data, "An ancestor")
    written = validated(_Ancestor, data, "An ancestor")
    earlier = validated(system.sheet_type, written.character, "An ancestor")
    if earlier.id != sheet.id or not includes(clock, written.clock):
        raise Refusal(f"The file is damaged: an ancestor is not an earlier version of “{sheet.name}”.")
    return replace(
        Version.of(earlier, written.clock), character=as_data(earlier), fingerprints=written.fingerprints
    )


def outgoing_clock(sender: str, received: Sequence[Version], now: int) -> Clock:
    """A new file's clock: later than any of ours that has come back, even if the computer's was set back."""
    seen = joined(one.clock for one in received)
    return {**seen, sender: max(now, seen.get(sender, 0) + 1)}


def write_character(
    path: Path,
    campaign: Campaign,
    sheet: Sheet,
    portrait: Portrait | None = None,
    received: Sequence[Version] = (),
    now: int = 0,
) -> None:
    """Writes the sheet without its secrets. `received` are its versions that the library has imported."""
    redaction = Redaction(campaign, sheet)
    ancestors = [
        Version.of(redaction.of(one.sheet(type(sheet))), one.clock, one.fingerprints)
        for one in latest(received)
    ]
    sheet = replace(
        redaction.of(sheet),
        portrait=portrait.id if portrait else "",
        role="foe" if sheet.role == "copy" else sheet.role,
    )
    data = {
        "format": FORMAT,
        "version": contents.VERSION,
        "system": campaign.info.system,
        "campaign": contents.public_info(campaign.info),
        "character": as_data(sheet),
        "entries": [as_data(one) for one in entries_for(sheet, campaign)],
        "portraits": [as_data(portrait)] if portrait else [],
        "clock": outgoing_clock(campaign.info.sender, received, now),
        "ancestors": [
            {"clock": dict(one.clock), "character": one.character, "fingerprints": one.fingerprints}
            for one in ancestors
        ],
    }
    contents.write_checked(path, data, character_from)
