"""The one rule for what is secret, and the form in which entries leave the GM's library for the players."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, fields, is_dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

from cran_desktop.rules.core.messages import Named
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.fields import field_specs
from cran_desktop.rules.model.records import Entry, Record, references
from cran_desktop.rules.model.sheet import S, Sheet
from cran_desktop.rules.model.sheet_walk import one_offs_of, with_one_offs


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
    """The entry `without` the hidden ones; the very same object if it points at none."""
    return without(entry, hidden) if any(one in hidden for one in references(entry)) else entry


def effects_of(entry: Entry) -> tuple[object, ...]:
    """The entry's list of effects, if it is of a kind that has one."""
    return getattr(entry, "effects", ())


def without_hidden_uses(sheet: S, hidden: Collection[str]) -> S:
    """The sheet without the uses of hidden entries that it can be played without.

    So a venomous blade with a name of its own does not give its secret venom away.
    """

    def harmless(row: object, one_off: Entry) -> Entry:
        kept = without(effects_of(one_off), hidden)
        return one_off if kept == effects_of(one_off) else one_off.but(effects=kept)

    sheet = sheet.without_traces_of(hidden)
    items = with_one_offs(sheet.items, harmless)
    return sheet if items == sheet.items else replace(sheet, items=items)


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


@dataclass(frozen=True)
class Secrets:
    """What some reader may not know of a campaign: the entries with these `ids`, and all that tells of them."""

    campaign: Campaign
    ids: frozenset[str]

    @cached_property
    def entries(self) -> list[Entry]:
        return [one for one in self.campaign.entries.values() if one.id in self.ids]

    @cached_property
    def _names(self) -> set[str]:
        """In lower case. A name that an open entry has too gives nothing away."""
        known = {one.name.casefold() for one in self.campaign.entries.values() if one.id not in self.ids}
        return {one.name.casefold() for one in self.entries} - known

    def hides(self, named: Named) -> bool:
        """Whether a name is secret. What is no entry is as secret as it was, or as the entry that it is named after."""
        if named.id in self.campaign.entries:
            return named.id in self.ids
        return named.secret or named.name.casefold() in self._names

    def hides_one_off(self, one_off: Entry, made_from: Iterable[str]) -> bool:
        """Whether an entry that a sheet holds for itself is a version of a secret one.

        Format 1 did not always keep what it was `made_from`, and then only the copied description tells.
        """
        if one_off.secret or not self.ids.isdisjoint([one_off.id, *made_from]):
            return True
        return any(one.description and one.description in one_off.description for one in self.entries)


@lru_cache(maxsize=4)
def secrets_of(campaign: Campaign) -> Secrets:
    """What the table as a whole may not know."""
    return Secrets(campaign, hidden_ids(campaign))


def secrets_from(sheet: Sheet, campaign: Campaign) -> Secrets:
    """What this sheet's player may not know even by name."""
    named = {one.id for one in revealed_by(sheet, campaign)} - disguises(sheet, campaign).keys()
    return Secrets(campaign, hidden_ids(campaign) - named)


def is_secret(named: Named, campaign: Campaign) -> bool:
    """Whether the table may not read a name in a message."""
    return secrets_of(campaign).hides(named)


def _all_but(entries: Iterable[Entry], hidden: Collection[str]) -> list[Entry]:
    return [kept for one in entries if one.id not in hidden and (kept := scrubbed(one, hidden))]


def public_entries(campaign: Campaign) -> list[Entry]:
    """What a players' pack carries."""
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


def disguises(sheet: Sheet, campaign: Campaign) -> dict[str, Entry]:
    """What goes home, by id, in place of each hidden entry that the sheet has only under a name and numbers of its own.

    The item still points at its entry, so that the rules know it as what it was. The player gets its own version there.
    """
    hidden = hidden_ids(campaign)
    other_uses = Counter(references(replace(sheet, history=())))
    found = {}
    for row, one_off in one_offs_of(sheet):
        for source in set(references(row)) - set(references(one_off)):
            if source in hidden and type(campaign.entries.get(source)) is type(one_off):
                other_uses[source] -= 1
                found[source] = replace(one_off, id=source)
    return {source: entry for source, entry in found.items() if not other_uses[source]}


def revealed_by(sheet: Sheet, campaign: Campaign) -> list[Entry]:
    """The hidden entries that the sheet cannot be played without: its own, and those that they need."""
    if campaign.info.for_player:
        return []
    hidden = hidden_ids(campaign)
    disguised = disguises(sheet, campaign)
    revealed: list[Entry] = []
    wanted = list(references(without_hidden_uses(sheet, hidden)))
    while wanted:
        entry_id = wanted.pop(0)
        entry = disguised.get(entry_id) or campaign.entries.get(entry_id)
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


def known_to(sheet: Sheet, campaign: Campaign, among: Collection[str] | None = None) -> dict[str, Entry]:
    """The entries that a sheet's player may see, of all or of those `among` some ids.

    A hidden entry that has to go takes its numbers, but not its description.
    """
    revealed = {one.id: replace(one, description="", secret=True) for one in revealed_by(sheet, campaign)}
    hidden = dangling(campaign) if campaign.info.for_player else hidden_ids(campaign) - revealed.keys()
    asked = (one for one in {**campaign.entries, **revealed}.values() if among is None or one.id in among)
    return {one.id: one for one in _all_but(asked, hidden)}


def entries_for(sheet: Sheet, campaign: Campaign) -> list[Entry]:
    """What a character file carries: the entries that the sheet uses, and the open causes of its conditions."""
    # Scrubbing is slow, and of a campaign's entries a sheet uses few.
    sources = [campaign.entries[one.source] for one in sheet.conditions if one.source in campaign.entries]
    wanted = used_by([sheet, *sources], campaign.entries) | {one.id for one in sources}
    entries = known_to(sheet, campaign, among=wanted)
    causes = [entries[one.source] for one in sheet.conditions if one.source in entries]
    used = used_by([sheet, *causes], entries) | {one.id for one in causes}
    return [one for one in entries.values() if one.id in used]
