"""The character file, `.cranchar`: one sheet and its companions, with the entries that they use."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from pydantic import BaseModel, ConfigDict, Field

from cran_desktop.exchange.files import contents
from cran_desktop.exchange.files.documents import as_data, validated
from cran_desktop.exchange.files.json_size import check_size
from cran_desktop.exchange.files.starters import bare_campaign
from cran_desktop.exchange.files.versions import (
    Clock,
    Version,
    clock_of_content,
    includes,
    latest,
    merged_clock,
)
from cran_desktop.exchange.systems import exchange_of
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.interface.system import RuleSystem
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.companions import MAX_COMPANIONS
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


class _Traveller(BaseModel):
    model_config = ConfigDict(extra="forbid")

    character: Any
    clock: Any = None
    ancestors: list[Any] = Field(default_factory=list)


class _File(_Traveller, contents.FileHeader):
    companions: list[Any] = Field(default_factory=list)


class Outgoing(NamedTuple):
    """A sheet that is to be written, with its portrait and the versions of it that the library has imported."""

    sheet: Sheet
    portrait: Portrait | None = None
    received: Sequence[Version] = ()


@dataclass(frozen=True, kw_only=True)
class CharacterFile:
    """A character file that has been read and checked.

    `campaign` is enough to work out the sheet: the bare rules, the house rules and the file's `entries`.
    Each of its `companions` is as a file of its own, since each is merged on its own.
    """

    system: RuleSystem[Any]
    campaign: Campaign
    sheet: Sheet
    entries: Sequence[Entry]
    portrait: Portrait | None = None
    clock: Clock = field(default_factory=dict)
    ancestors: Sequence[Version] = ()
    companions: Sequence["CharacterFile"] = ()


def character_from(data: object) -> CharacterFile:
    """The character file in some parsed JSON. Raises Refusal for the first thing wrong."""
    contents.check_format(data, FORMAT, "character file")
    file = validated(_File, data)
    system, carried = contents.read_campaign(file)
    campaign = replace(carried, entries={**bare_campaign(system).entries, **carried.entries})
    contents.check_count(file.companions, "companions", MAX_COMPANIONS)
    written = [file, *(validated(_Traveller, one, "A companion") for one in file.companions)]
    sheets = contents.read_sheets(system, [one.character for one in written])
    _check_roles(sheets)
    contents.check_references([*sheets, *carried.entries.values()], campaign)
    used = carried.entries.keys() | used_by([*sheets, *carried.entries.values()], campaign.entries)
    entries = [one for one in campaign.entries.values() if one.id in used]
    portraits = contents.read_portraits(file, sheets)

    def read(traveller: _Traveller, sheet: Sheet) -> CharacterFile:
        check_size(traveller.clock, "The clock")
        stated = traveller.clock or clock_of_content(sheet, exchange_of(system.key).format1_keys)
        clock = validated(WrittenClock, stated, "clock")
        contents.check_count(traveller.ancestors, "ancestors", MAX_SENDERS)
        return CharacterFile(
            system=system,
            campaign=campaign,
            sheet=sheet,
            entries=entries,
            portrait=portraits.get(sheet.portrait),
            clock=clock,
            ancestors=[_ancestor(system, one, sheet, clock) for one in traveller.ancestors],
        )

    owner, *companions = map(read, written, sheets)
    return replace(owner, companions=companions)


def _check_roles(sheets: Sequence[Sheet]) -> None:
    owner, *companions = sheets
    if owner.role == "copy":
        raise Refusal(f"“{owner.name}” is a foe's copy, which cannot be outside its fight.")
    if owner.role not in ("party", "foe"):
        raise Refusal(f"“{owner.name}” is a {owner.role}, which has no character file of its own.")
    are_companions = all(one.role == "companion" and not one.companions for one in companions)
    is_listed = sorted(owner.companions) == sorted(one.id for one in companions)
    if not (are_companions and is_listed) or (companions and owner.role != "party"):
        raise Refusal(f"The file is damaged: its companions are not those that “{owner.name}” has.")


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
    seen = merged_clock(one.clock for one in received)
    return {**seen, sender: max(now, seen.get(sender, 0) + 1)}


def write_character(
    path: Path,
    campaign: Campaign,
    sheet: Sheet,
    portrait: Portrait | None = None,
    received: Sequence[Version] = (),
    now: int = 0,
    companions: Sequence[Outgoing] = (),
) -> None:
    """Writes the sheet and its companions without their secrets. `received` are its versions that were imported."""
    sheet = replace(sheet, companions=tuple(one.sheet.id for one in companions))
    everyone = [Outgoing(sheet, portrait, received), *companions]
    (owner, sent), *others = (_written(campaign, one, now) for one in everyone)
    sheets = [sent, *(one for _, one in others)]
    entries = {entry.id: entry for one in sheets for entry in entries_for(one, campaign)}
    portraits = {one.portrait.id: one.portrait for one in everyone if one.portrait}
    data = {
        "format": FORMAT,
        "version": contents.VERSION,
        "system": campaign.info.system,
        "campaign": contents.public_info(campaign.info),
        **owner,
        "companions": [written for written, _ in others],
        "entries": [as_data(one) for one in entries.values()],
        "portraits": [as_data(one) for one in portraits.values()],
    }
    contents.write_checked(path, data, character_from)


def _written(campaign: Campaign, outgoing: Outgoing, now: int) -> tuple[dict[str, Any], Sheet]:
    """The keys that a file has for one sheet, and that sheet as it is sent."""
    sheet, portrait, received = outgoing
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
    written = {
        "character": as_data(sheet),
        "clock": outgoing_clock(campaign.info.sender, received, now),
        "ancestors": [
            {"clock": dict(one.clock), "character": one.character, "fingerprints": one.fingerprints}
            for one in ancestors
        ],
    }
    return written, sheet
