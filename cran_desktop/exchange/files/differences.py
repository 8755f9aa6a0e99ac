"""How two versions of a campaign differ, in plain words, and what a newer pack does to a player's copy."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from cran_desktop.exchange.files.pack import Pack
from cran_desktop.exchange.interface.entry_words import entry_difference, named, quoted
from cran_desktop.rules.model import secrets
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.records import Record
from cran_desktop.rules.model.settings import Setting, Value
from cran_desktop.rules.model.sheet import Sheet


def _rule_difference(setting: Setting, old: Value, new: Value) -> str:
    if isinstance(old, dict) and isinstance(new, dict):
        rows = (row for row in sorted(old | new, key=int) if old.get(row) != new.get(row))
        return ", ".join(f"at {row}, {old.get(row, 'none')} → {new.get(row, 'none')}" for row in rows)
    return " → ".join(setting.choices.get(str(one), str(one) or "none") for one in (old, new))


def rule_differences(old: Campaign, new: Campaign) -> list[str]:
    """A line for each house rule that differs."""
    return [
        f"{setting.label}: {_rule_difference(setting, old.value(key), new.value(key))}"
        for key, setting in new.settings.items()
        if old.value(key) != new.value(key)
    ]


@dataclass(frozen=True)
class Update:
    """What a pack changes in a player's copy. `told` lists it under headings, or is empty if nothing would show."""

    put: Sequence[Record]
    deleted: Sequence[Record]
    told: dict[str, list[str]]


def update_from(pack: Pack, ours: Campaign, sheets: Iterable[Sheet]) -> Update:
    """The update to a pack. An entry that it lacks goes, or is retired if one of the sheets uses it."""
    theirs = pack.campaign
    mine = ours.entries
    both = ours.with_entries(theirs.entries.values())
    used = secrets.used_by(sheets, both.entries)
    gone = [one for one in mine.values() if one.id not in theirs.entries]
    # Secrets that came with a character were never in a pack, nor were the pointers to them.
    private = {one.id for one in gone if one.secret and one.id in used}
    new = [one for one in theirs.entries.values() if one.id not in mine]
    changed = [
        one
        for one in theirs.entries.values()
        if one.id in mine and one != secrets.scrubbed(mine[one.id], private)
    ]
    kept = [one for one in gone if one.id in used - private and not one.retired]
    deleted = [one for one in gone if one.id not in used]
    before = ours.info
    after = theirs.info
    about = []
    if before.name != after.name:
        about.append(f"Name: {before.name} → {after.name}")
    if before.description != after.description:
        about.append(f"Description: {quoted(after.description)}")
    told = {
        "The campaign": about,
        "House rules": rule_differences(ours, theirs),
        "New": [named(one) for one in new],
        "Changed": [f"{named(one)}: {entry_difference(mine[one.id], one, both)}" for one in changed],
        "No longer offered, but kept for your characters": [named(one) for one in kept],
        "Removed": [named(one) for one in deleted],
    }
    info = replace(
        before, name=after.name, description=after.description, house=after.house, packed=pack.made
    )
    return Update(
        put=[info, *new, *changed, *(replace(one, retired=True) for one in kept)],
        deleted=deleted,
        told={heading: lines for heading, lines in told.items() if lines},
    )
