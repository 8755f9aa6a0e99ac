"""An entry, and how two versions of one differ, in plain words."""

from dataclasses import fields, is_dataclass

from cran_desktop.rules.core.formatting import plain
from cran_desktop.rules.core.text import shortened
from cran_desktop.rules.model.area import Area, Remains
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.effect_words import EffectWords
from cran_desktop.rules.model.effects import Effect, Modifier
from cran_desktop.rules.model.fields import FieldSpec, described_fields, field_specs
from cran_desktop.rules.model.records import Entry
from cran_desktop.rules.model.templates import Template

LONGEST_QUOTE = 160


def quoted(text: str) -> str:
    """Someone's text on one line, shortened and in quotation marks."""
    line = " ".join(text.split())
    return f"“{shortened(line, LONGEST_QUOTE)}”"


def named(entry: Entry) -> str:
    """Its name and kind, as in "Mace (weapon)"."""
    return f"{entry.name} ({entry.noun})"


def _shown(value: object, spec: FieldSpec, campaign: Campaign) -> str:
    if isinstance(value, tuple):
        return ", ".join(_shown(one, spec, campaign) for one in value) or "none"
    if isinstance(value, Effect):
        return EffectWords(campaign.name_of, {}).effect(value)
    if is_dataclass(value) and not isinstance(value, Modifier | Area):
        held = ((getattr(value, one.name), one.spec) for one in described_fields(type(value)))
        return " ".join(_shown(part, its_spec, campaign) for part, its_spec in held if part != "")
    if isinstance(value, Area) and value.stays:
        said = ("looks", "rounds")
        does = (
            one
            for one in described_fields(Remains)
            if one.name not in said and getattr(value.stays, one.name)
        )
        told = [
            f"{one.spec.label.lower()} {_shown(getattr(value.stays, one.name), one.spec, campaign)}"
            for one in does
        ]
        return f"{value} ({', '.join(told)})" if told else str(value)
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        return f"{plain(value)} {spec.unit}".strip()
    text = campaign.name_of(str(value)) if spec.refers else str(value)
    return text if value else "none"


def entry_numbers(entry: Entry, campaign: Campaign) -> str:
    """What its kind of entry adds to a name and description, where that is not the default."""
    common = field_specs(Entry)
    return "; ".join(
        f"{one.spec.label} {_shown(getattr(entry, one.name), one.spec, campaign)}"
        for one in described_fields(type(entry))
        if one.name not in common and getattr(entry, one.name) != one.default
    )


def _rows_difference(
    before: tuple[object, ...], after: tuple[object, ...], spec: FieldSpec, campaign: Campaign
) -> str:
    """What a long list has lost and gained."""
    changes = {
        "without": tuple(one for one in before if one not in after),
        "with": tuple(one for one in after if one not in before),
    }
    told = (f"{word} {_shown(rows, spec, campaign)}" for word, rows in changes.items() if rows)
    return f"{spec.label} {' and '.join(told)}"


def entry_difference(old: Entry, new: Entry, campaign: Campaign) -> str:
    """Each field that differs, before and after."""
    if old.kind != new.kind:
        return f"{named(old)} → {named(new)}"
    told = []
    specs = field_specs(type(new))
    for name in (one.name for one in fields(new) if one.name not in ("id", "secret")):
        before = getattr(old, name)
        after = getattr(new, name)
        if before == after:
            continue
        if name not in specs:
            told.append(name if after else f"no longer {name}")
        elif specs[name].long:
            told.append(f"{specs[name].label} {quoted(after) if after else 'removed'}")
        elif isinstance(new, Template) and isinstance(after, tuple) and set(before) != set(after):
            told.append(_rows_difference(before, after, specs[name], campaign))
        elif before in ((), None):
            told.append(f"{specs[name].label}: {_shown(after, specs[name], campaign)}")
        else:
            shown = (_shown(one, specs[name], campaign) for one in (before, after))
            told.append(f"{specs[name].label} {' → '.join(shown)}")
    return "; ".join(told) or "no longer secret"
