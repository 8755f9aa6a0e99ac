"""Which entries are secret, and in what form the others leave the GM's library for the players."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import fields, is_dataclass, replace
from functools import lru_cache
from typing import Any

from cran_desktop.rules.core.messages import Named
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.fields import field_specs
from cran_desktop.rules.model.records import Entry, Record, references
from cran_desktop.rules.model.sheet import Sheet


def without(value: Any, hidden: Collection[str]) -> Any:
    """The value with no pointer to a hidden entry, or None if it makes no sense without one.

    A list just loses the entry, or the part that is about it, such as one way to try a task.
    """
    if isinstance(value, tuple):
        return tuple(kept for part in value if (kept := without(part, hidden)) is not None)
    if not is_dataclass(value) or isinstance(value, type):
        return value
    columns = field_specs(type(value))
    changes: dict[str, Any] = {}
    for field in fields(value):
        name = field.name
        held = getattr(value, field.name)
        if name not in columns or not columns[name].refers:
            changes[name] = without(held, hidden)
        elif isinstance(held, tuple):
            changes[name] = tuple(one for one in held if one not in hidden)
        elif held in hidden:
            if columns[name].required or not isinstance(value, Entry):
                return None
            changes[name] = ""
    return replace(value, **changes)


def scrubbed(entry: Entry, hidden: Collection[str]) -> Entry | None:
    return without(entry, hidden) if any(one in hidden for one in references(entry)) else entry


def dangling(campaign: Campaign) -> set[str]:
    """Ids that entries point at in vain. No file may hold such a pointer."""
    targets = {target for entry in campaign.entries.values() for target in references(entry)}
    return targets - campaign.entries.keys()


@lru_cache(maxsize=4)
def hidden_ids(campaign: Campaign) -> frozenset[str]:
    """The secret entries, and those that would give one away, such as the spells of a secret college."""
    entries = campaign.entries.values()
    hidden = {one.id for one in entries if one.secret} | dangling(campaign)
    while more := {one.id for one in entries if one.id not in hidden and not scrubbed(one, hidden)}:
        hidden |= more
    return frozenset(hidden)


def is_secret(named: Named, campaign: Campaign) -> bool:
    """Whether the players may not read a name in a message. For an entry that is gone, as when it was written."""
    if named.id in campaign.entries:
        return named.id in hidden_ids(campaign)
    return named.secret


def _all_but(entries: Iterable[Entry], hidden: Collection[str]) -> list[Entry]:
    return [kept for one in entries if one.id not in hidden and (kept := scrubbed(one, hidden))]


def public_entries(campaign: Campaign) -> list[Entry]:
    return _all_but(campaign.entries.values(), hidden_ids(campaign))


def used_by(records: Iterable[Record], entries: Mapping[str, Entry]) -> set[str]:
    """The ids of the entries that the records point at, and that those point at in turn."""
    used: set[str] = set()
    waiting = list(records)
    while waiting:
        found = {one for one in references(waiting.pop()) if one in entries} - used
        used |= found
        waiting += [entries[one] for one in found]
    return used


def revealed_by(sheet: Sheet, campaign: Campaign) -> list[Entry]:
    """The hidden entries that the sheet cannot be played without: its own, and those that they need."""
    if campaign.info.for_player:
        return []
    hidden = hidden_ids(campaign)
    revealed: list[Entry] = []
    wanted = list(references(sheet))
    while wanted:
        entry = campaign.entries.get(wanted.pop(0))
        if entry and entry.id in hidden and entry not in revealed:
            revealed.append(entry)
            wanted += [one for one in references(entry) if not without(entry, {one})]
    return revealed


def alike(one: Entry, other: Entry, hidden: Collection[str]) -> bool:
    """Whether two versions of an entry differ only in what travelling hides."""
    masked: dict[str, Any] = {"description": ""} if one.id in hidden else {}
    first, second = (
        scrubbed(replace(entry, secret=False, retired=False, **masked), hidden) or entry
        for entry in (one, other)
    )
    return one == other or first == second


def known_to(sheet: Sheet, campaign: Campaign) -> dict[str, Entry]:
    """What a sheet's player may see. A hidden entry that has to go takes its numbers, but not its description."""
    revealed = {one.id: replace(one, description="", secret=True) for one in revealed_by(sheet, campaign)}
    hidden = dangling(campaign) if campaign.info.for_player else hidden_ids(campaign) - revealed.keys()
    return {one.id: one for one in _all_but({**campaign.entries, **revealed}.values(), hidden)}


def entries_for(sheet: Sheet, campaign: Campaign) -> list[Entry]:
    """What a character file carries."""
    entries = known_to(sheet, campaign)
    used = used_by([sheet], entries)
    return [one for one in entries.values() if one.id in used]
