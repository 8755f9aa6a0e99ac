"""How two versions of a campaign differ, in plain words, and what a newer pack does to a player's copy."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields, is_dataclass, replace

from cran_desktop.exchange.files.pack import Pack
from cran_desktop.exchange.interface.wording import quoted
from cran_desktop.rules.core.formatting import plain
from cran_desktop.rules.model import secrets
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.effects import Modifier
from cran_desktop.rules.model.fields import FieldSpec, described_fields, field_specs
from cran_desktop.rules.model.records import Entry, Record
from cran_desktop.rules.model.settings import Setting, Value
from cran_desktop.rules.model.sheet import Sheet


def named(entry: Entry) -> str:
    return f"{entry.name} ({entry.noun})"


def _shown(value: object, column: FieldSpec, campaign: Campaign) -> str:
    if isinstance(value, tuple):
        return ", ".join(_shown(one, column, campaign) for one in value) or "none"
    if is_dataclass(value) and not isinstance(value, Modifier):
        held = ((getattr(value, one.name), one.spec) for one in described_fields(type(value)))
        return " ".join(_shown(part, its_column, campaign) for part, its_column in held if part != "")
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        return f"{plain(value)} {column.unit}".strip()
    text = campaign.name_of(str(value)) if column.refers else str(value)
    return text if value else "none"


def entry_difference(old: Entry, new: Entry, campaign: Campaign) -> str:
    if old.kind != new.kind:
        return f"{named(old)} → {named(new)}"
    told = []
    columns = field_specs(type(new))
    for name in (one.name for one in fields(new) if one.name != "secret"):
        before = getattr(old, name)
        after = getattr(new, name)
        if before == after:
            continue
        if name not in columns:
            told.append(name if after else f"no longer {name}")
        elif columns[name].long:
            told.append(f"{columns[name].label} {quoted(after) if after else 'removed'}")
        else:
            shown = (_shown(one, columns[name], campaign) for one in (before, after))
            told.append(f"{columns[name].label} {' → '.join(shown)}")
    return "; ".join(told) or "no longer secret"


def _rule_difference(setting: Setting, old: Value, new: Value) -> str:
    if isinstance(old, dict) and isinstance(new, dict):
        rows = (row for row in sorted(old | new, key=int) if old.get(row) != new.get(row))
        return ", ".join(f"at {row}, {old.get(row, 'none')} → {new.get(row, 'none')}" for row in rows)
    return " → ".join(setting.choices.get(str(one), str(one) or "none") for one in (old, new))


def rule_differences(old: Campaign, new: Campaign) -> list[str]:
    return [
        f"{setting.label}: {_rule_difference(setting, old.value(key), new.value(key))}"
        for key, setting in new.settings.items()
        if old.value(key) != new.value(key)
    ]


@dataclass(frozen=True)
class Update:
    """`told` lists the changes under their headings, and is empty if a player would notice none."""

    put: Sequence[Record]
    deleted: Sequence[Record]
    told: dict[str, list[str]]


def update_from(pack: Pack, ours: Campaign, sheets: Iterable[Sheet]) -> Update:
    """An entry that the pack no longer has goes, unless a character uses it: then it is only no longer offered."""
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
