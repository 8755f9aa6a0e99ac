"""What a piece of the starter is, and how it differs from a campaign's, in plain words."""

from dataclasses import fields

from cran_desktop.exchange.interface.entry_words import entry_difference, quoted
from cran_desktop.exchange.starter_updates.pieces import Piece
from cran_desktop.rules.combat.fight import Fight
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.fields import field_specs
from cran_desktop.rules.model.items import BaseItem
from cran_desktop.rules.model.records import Entry, Record, references
from cran_desktop.rules.model.sheet import Sheet

FIGHTS, MAPS, FOES = "Prepared fights", "Maps", "Foes and objects"


def list_of(record: Record) -> str:
    """The title of the list that a record is in."""
    if isinstance(record, Entry):
        return record.plural
    if isinstance(record, Sheet):
        return FOES
    return FIGHTS if isinstance(record, Fight) else MAPS


def summary(record: Record) -> str:
    """What something is, for one who has not seen it."""
    if isinstance(record, Entry | Sheet):
        return record.description
    return record.notes.partition("\n")[0] if isinstance(record, Fight) else "The ground of a prepared fight."


def difference(old: Piece, new: Piece, campaign: Campaign) -> str:
    """What the new piece changes. The campaign names the entries of both."""
    match old.record, new.record:
        case Entry() as before, Entry() as after:
            return _entry_changes(before, after, campaign)
        case Sheet() as before, Sheet() as after:
            return "; ".join(_sheet_changes(before, after, campaign))
        case Fight() as before, Fight() as after:
            return "; ".join(_fight_changes(before, after, old.copies, new.copies)) or "Set up anew"
    return "Drawn anew"


def _entry_changes(old: Entry, new: Entry, campaign: Campaign) -> str:
    """How an entry differs, with any change to its description last."""
    midway = new.but(description=old.description)
    steps = ((old, midway), (midway, new))
    return "; ".join(entry_difference(before, after, campaign) for before, after in steps if before != after)


def _sheet_changes(old: Sheet, new: Sheet, campaign: Campaign) -> list[str]:
    told = []
    had = {*references(old.but(items=()))}
    if gained := [campaign.entries[one] for one in references(new.but(items=())) if one not in had]:
        told += [f"{one.noun.capitalize()}: {one.name}" for one in gained]
    told += _item_changes(old, new, campaign)
    told += [one.name for one in new.conditions if one not in old.conditions]
    if old.threat != new.threat:
        told.append(f"Threat {old.threat or 'none'} → {new.threat or 'none'}")
    for name in ("name", "description", "notes"):
        if getattr(old, name) != getattr(new, name):
            told.append(f"{name.capitalize()} {quoted(getattr(new, name))}")
    pointing = {name for name, spec in field_specs(type(new)).items() if spec.refers and gained}
    said = {"items", "conditions", "threat", "name", "description", "notes", *pointing}
    differing = {one.name for one in fields(new) if getattr(old, one.name) != getattr(new, one.name)}
    return [*told, "Its numbers change"] if differing - said or not told else told


def _item_changes(old: Sheet, new: Sheet, campaign: Campaign) -> list[str]:
    def name(item: BaseItem) -> str:
        return item.own.name if item.own else campaign.name_of(item.entry)

    before = {one.id: one for one in old.items}
    told = []
    for item in new.items:
        was = before.pop(item.id, None)
        if was is None:
            told.append(f"Gains {name(item)}")
        elif was.own and item.own and was.own != item.own:
            told.append(f"{name(item)} ({entry_difference(was.own, item.own, campaign)})")
    return told + [f"Loses {name(one)}" for one in before.values()]


def _fight_changes(old: Fight, new: Fight, were: tuple[Sheet, ...], are: tuple[Sheet, ...]) -> list[str]:
    names = {one.name for one in were}
    joining = [one.name for one in are if one.name not in names]
    leaving = sorted(names - {one.name for one in are})
    changes = {
        "Now on its own ground, with everyone in place": new.ground.map != old.ground.map,
        f"With {', '.join(joining)}": joining,
        f"Without {', '.join(leaving)}": leaving,
        "Its foes as the starter now has them": {one.but(id="") for one in were}
        != {one.but(id="") for one in are},
        "New notes": old.notes != new.notes,
    }
    return [words for words, is_so in changes.items() if is_so]
