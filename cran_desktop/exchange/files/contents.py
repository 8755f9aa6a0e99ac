"""What character files and packs have in common: a header, a campaign, and lists of records to check."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field
from pydantic_core import to_json

from cran_desktop.exchange.files.documents import about_file, parsed, read_entry, validated, write_atomically
from cran_desktop.exchange.files.json_size import check_size
from cran_desktop.exchange.files.starters import bare_campaign
from cran_desktop.exchange.systems import exchange_of
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.text import MAX_NAME
from cran_desktop.rules.interface.system import RuleSystem
from cran_desktop.rules.model.campaign import Campaign, CampaignInfo
from cran_desktop.rules.model.condition_types import check_no_circle
from cran_desktop.rules.model.records import Portrait, Record, pointers
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.rules.systems import system_named

R = TypeVar("R", bound=Record)
VERSION = 2
MAX_PORTRAIT_BYTES = 4 * 2**20
MAX_RECORDS = 20_000  # In each list of a file.
Time = Annotated[int, Field(ge=0, lt=2**57)]  # Microseconds since 1970; the limit is thousands of years away.


class FileHeader(BaseModel):
    """The keys that character files and packs share."""

    model_config = ConfigDict(extra="forbid")

    format: str
    version: int
    system: str
    campaign: Any
    entries: list[Any] = Field(default_factory=list)
    portraits: list[Any] = Field(default_factory=list)


def check_format(data: object, wanted: str, noun: str) -> None:
    """Refuses a file of another kind or a newer format. It comes first, since those may have any other keys."""
    if not isinstance(data, dict) or data.get("format") != wanted:
        raise Refusal(f"This is not a {noun} of CRAN Desktop.")
    version = data.get("version")
    if not isinstance(version, int | float) or version is True or version % 1 or version < 1:
        raise Refusal("The file is damaged: its version should be a whole number from 1.")
    if version > VERSION:
        raise Refusal(
            f"It was made by a newer CRAN Desktop (format {version}; this one reads up to {VERSION}). "
            "Update the app to open it."
        )
    check_size(list(data), "The file")


def check_count(listed: Sequence[object], plural: str, limit: int = MAX_RECORDS) -> None:
    """Refuses a list that is longer than the limit."""
    if len(listed) > limit:
        raise Refusal(f"There are too many {plural}: the limit is {limit:,}.")


def check_ids(ids: Iterable[str], plural: str) -> None:
    """Refuses an id that is empty, too long or used twice."""
    for one, count in Counter(ids).items():
        if not 0 < len(one) <= MAX_NAME:
            raise Refusal(f"One of the {plural} has an id that is empty or over {MAX_NAME} characters.")
        if count > 1:
            raise Refusal(f"Two {plural} have the id “{one}”.")


def read_records(record_type: type[R], listed: Sequence[object]) -> list[R]:
    """A file's list as records of that type, each with an id of its own. Raises Refusal."""
    noun = record_type.shelf
    check_count(listed, f"{noun}s")
    records = []
    for data in listed:
        name = data.get("name") if isinstance(data, dict) else None
        what = f"The {noun} “{name[:MAX_NAME]}”" if isinstance(name, str) and name else f"The {noun}"
        check_size(data, what)
        records.append(validated(record_type, data, what))
    check_ids((one.id for one in records), f"{noun}s")
    return records


def read_sheets(system: RuleSystem[Any], listed: Sequence[object]) -> list[Any]:
    """A file's list as the system's sheets. Raises Refusal."""
    sheets = read_records(system.sheet_type, listed)
    for sheet in sheets:
        exchange_of(system.key).check_sheet(sheet)
    return sheets


def read_campaign(header: FileHeader) -> tuple[RuleSystem[Any], Campaign]:
    """The file's campaign, with just the file's entries."""
    system = system_named(header.system)
    (info,) = read_records(CampaignInfo, [header.campaign])
    if info.system != system.key:
        raise Refusal(f"The file is for {system.title}, but its campaign is not.")
    check_count(header.entries, "entries")
    for data in header.entries:
        check_size(data, "An entry")
    entries = [read_entry(system, data) for data in header.entries]
    check_ids((one.id for one in entries), "entries")
    check_no_circle(entries)
    campaign = Campaign(info, bare_campaign(system).settings, {one.id: one for one in entries})
    for key, value in info.house.items():
        campaign.with_house_rule(key, value)
    return system, campaign


def check_references(records: Iterable[Record], campaign: Campaign) -> None:
    """Refuses a pointer to an entry that is missing, or of the wrong kind."""
    for record in records:
        for pointer in pointers(record):
            entry = campaign.entries.get(pointer.target)
            if entry is None:
                raise Refusal(f"“{record.name}” needs the entry “{pointer.target}”, which is missing.")
            if entry.kind not in pointer.spec.refers:
                raise Refusal(
                    f"“{record.name}” has the {entry.noun} “{entry.name}” under {pointer.spec.label}, "
                    "where it does not belong."
                )


def read_portraits(header: FileHeader, sheets: Iterable[Sheet]) -> Mapping[str, Portrait]:
    """The file's portraits by id. Whether they are pictures takes Qt to tell, and is left to the view-models."""
    portraits = {one.id: one for one in read_records(Portrait, header.portraits)}
    for portrait in portraits.values():
        if len(portrait.image) * 3 // 4 > MAX_PORTRAIT_BYTES:
            raise Refusal(f"A portrait is too large: the limit is {MAX_PORTRAIT_BYTES // 2**20} MiB.")
    for sheet in sheets:
        if sheet.portrait and sheet.portrait not in portraits:
            raise Refusal(f"“{sheet.name}” has a portrait that the file lacks.")
    return portraits


def public_info(info: CampaignInfo) -> dict[str, Any]:
    """The campaign's own fields that may leave. They are named, so that one added later stays at home."""
    keys = ("name", "system", "description", "house")
    return {"id": info.shared_id, **{key: getattr(info, key) for key in keys}}


def checked_json(path: Path, data: object, read: Callable[[object], object], indent: int | None) -> bytes:
    """Data as JSON for a file. It is read back first, so that no file is written that the app would refuse."""
    content = to_json(data, indent=indent) + b"\n"
    with about_file(path):
        read(parsed(content))
    return content


def write_checked(path: Path, data: object, read: Callable[[object], object]) -> None:
    write_atomically(path, checked_json(path, data, read, indent=1))
