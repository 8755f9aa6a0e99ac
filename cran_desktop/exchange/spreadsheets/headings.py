"""Which row of a grid holds the headings, and which column is which field."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from cran_desktop.exchange.spreadsheets.foes import FoeRow
from cran_desktop.exchange.spreadsheets.grids import TOP_ROWS, Grid, Recognise, Row, as_text
from cran_desktop.exchange.spreadsheets.numbers import UNITS
from cran_desktop.rules.columns import Column, Described, described_fields
from cran_desktop.rules.records import Entry, kind_of
from cran_desktop.rules.words import folded

# What people call a field, besides its label and its key.
SYNONYMS = {
    "name": "title, item, item name",
    "description": "notes, note, desc, details, comment, comments, remarks, text",
    "secret": "hidden, gm only",
    "weight": "wt, mass, kg",
    "price": "cost, value",
    "cost": "chp, points, price",
    "damage": "dmg, dam, dice, damage dice",
    "min_st": "minimum st, min str, min strength, minimum strength, st, str, strength, st min",
    "max_damage": "maximum damage, max dmg, max dam, max, maximum, damage max",
    "hp": "hit points, durability",
    "speed": "missile speed, spd",
    "max_range": "maximum range, range",
    "range": "max range",
    "two_handed": "2h, 2 handed, two hands",
    "load_turns": "load, reload",
    "ammunition": "ammo",
    "to_hit": "hit, accuracy, to hit bonus",
    "dr": "damage resistance, protection",
    "pr": "protection, protection rating",
    "armour": "armor, protection, points",
    "covers": "locations, coverage",
    "minimum": "min level, min, level",
    "resistance": "resist, resisted",
    "college": "school",
    "casting_time": "time, cast time",
    "effects": "effect",
    "approaches": "skill",
    "aptitude": "characteristic",
    "defence": "defense",
    "at": "attack",
    "strength": "str",
    "health": "ht",
}
_UNIT = re.compile(rf"[\s,/_]+(?:in )?({'|'.join(UNITS)})\.?$|\s*[(\[](?:in )?(.*?)[)\]]$")
_RETIRED = Described("retired", bool, False, Column("Retired"))


@dataclass(frozen=True)
class Matching:
    """`header` is the index of the headings' row, or -1. `fields` has a field's name for each column that is read."""

    header: int
    fields: Mapping[int, str]


def list_fields(entry_type: type) -> tuple[Described, ...]:
    """A list's columns in a spreadsheet: its own numbers come before what every list has."""
    last = ("weight", "price", "description", "secret")
    fields = described_fields(entry_type)
    if issubclass(entry_type, FoeRow):
        return tuple(
            sorted((one for one in fields if one.name != "secret"), key=lambda one: one.name in last)
        )
    return (*sorted(fields, key=lambda one: last.index(one.name) if one.name in last else -1), _RETIRED)


def squeezed(text: str) -> str:
    """Only the letters and digits, so that "Min. ST" and "min_st" are one."""
    return "".join(filter(str.isalnum, folded(text)))


def list_names(entry_type: type[Entry]) -> set[str]:
    """Singular and plural, squeezed."""
    kind = kind_of(entry_type)
    plurals = (kind + "s", kind.removesuffix("y") + "ies")
    return {squeezed(name) for name in (kind, *plurals, entry_type.noun, entry_type.plural)}


def split_unit(heading: str) -> tuple[str, str]:
    """ "Weight (lb)" is a heading and a unit."""
    heading = heading[:100].lower()
    found = _UNIT.search(heading)
    return (heading[: found.start()], found[1] or found[2]) if found and found.start() else (heading, "")


@cache
def _spellings(entry_type: type) -> tuple[dict[str, str], ...]:
    """From the surest to the least sure."""
    fields = list_fields(entry_type)
    return (
        {squeezed(name): one.name for one in fields for name in (one.name, one.column.label)},
        {name + ending: "name" for name in list_names(entry_type) for ending in ("", "name")},
        {squeezed(name): one.name for one in fields for name in SYNONYMS.get(one.name, one.name).split(",")},
    )


def match_row(entry_type: type[Entry], row: Row) -> dict[int, str]:
    """A heading that is given twice is matched twice, so that the import can object."""
    headings = [squeezed(split_unit(as_text(cell))[0]) for cell in row]
    fields: dict[int, str] = {}
    record_type: type = entry_type
    for spellings in _spellings(record_type):
        taken = dict.fromkeys(fields.values(), "")
        for index, heading in enumerate(headings):
            name = spellings.get(heading)
            if name and index not in fields and taken.setdefault(name, heading) == heading:
                fields[index] = name
    if "name" not in fields.values():
        # In a list of armour, the first of two columns for "Armour" holds the names.
        names = list_names(entry_type)
        for index in [index for index, heading in enumerate(headings) if heading in names][:1]:
            return match_row(entry_type, [*row[:index], "name", *row[index + 1 :]])
    return dict(sorted(fields.items()))


def recogniser(entry_type: type[Entry]) -> Recognise:
    return lambda row: len(match_row(entry_type, row))


def match_grid(entry_type: type[Entry], grid: Grid) -> Matching:
    """The headings are the row with the most known ones. With none, the first column is taken for names."""
    found = [match_row(entry_type, row) for row in grid.rows[:TOP_ROWS]]
    counts = [len(set(fields.values())) for fields in found]
    header = counts.index(max(counts))
    if counts[header] > 1 or "name" in found[header].values():
        return Matching(header, found[header])
    return Matching(-1, {0: "name"})


def fitness(entry_type: type[Entry], grid: Grid) -> tuple[bool, bool, int]:
    """A worksheet that is named after a list fits it best, then the one with more of its columns."""
    matching = match_grid(entry_type, grid)
    return matching.header >= 0, squeezed(grid.title) in list_names(entry_type), len(matching.fields)


def best_grid(entry_type: type[Entry], grids: Sequence[Grid]) -> Grid:
    return max(grids, key=lambda grid: fitness(entry_type, grid))
