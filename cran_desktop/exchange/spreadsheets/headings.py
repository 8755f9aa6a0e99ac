"""Which row of a grid holds the headings, and which column is which field."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from cran_desktop.exchange.spreadsheets.foes import FoeRow
from cran_desktop.exchange.spreadsheets.grids import TOP_ROWS, Grid, Recognise, Row, as_text, column_letter
from cran_desktop.exchange.spreadsheets.numbers import COINS, UNITS
from cran_desktop.exchange.spreadsheets.vocabulary import FILLER, HEADINGS, LISTS, VAGUE_NAMES, WORDS
from cran_desktop.rules.core.text import folded
from cran_desktop.rules.model.fields import DescribedField, FieldSpec, described_fields
from cran_desktop.rules.model.records import Entry, kind_of

_UNIT = re.compile(
    rf"[\s,/_]+(?:in )?({'|'.join([*UNITS, *COINS])})\.?$|\s*[(\[](?:in )?(.*?)\.?[)\]]$|\s+in (\w+)$"
)
_WORD = re.compile(r"[^\W_]+")
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_EFFECT = re.compile(r"[-+−–] ?[0-9]|^immun", re.IGNORECASE)
_RETIRED = DescribedField("retired", bool, False, FieldSpec("Retired"))


@dataclass(frozen=True)
class Matching:
    """`header` is the index of the headings' row, or -1. `fields` has a field's name for each column that is read."""

    header: int
    fields: Mapping[int, str]


def list_fields(entry_type: type) -> tuple[DescribedField, ...]:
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
    return {
        squeezed(name) for name in (kind, *plurals, entry_type.noun, entry_type.plural, *LISTS.get(kind, ()))
    }


def split_unit(heading: str) -> tuple[str, str]:
    """The heading and the unit of "Weight (lb)". Whatever else is in brackets at the end comes as a unit too."""
    heading = " ".join(heading[:100].lower().split()).rstrip(":*?")
    found = _UNIT.search(heading)
    if found and found.start():
        return heading[: found.start()], found[1] or found[2] or found[3] or ""
    return heading, ""


def _words(text: str) -> frozenset[str]:
    """So that "Strength required" and "Min. ST" are one."""
    return frozenset(WORDS.get(word, word) for word in _WORD.findall(folded(text))) - FILLER


@cache
def _spellings(entry_type: type) -> tuple[dict[object, str], ...]:
    """From the surest to the least sure. A spelling is a squeezed text, or a set of words."""
    own = {text: one.name for one in list_fields(entry_type) for text in (one.name, one.spec.label)}
    other = {text: name for name in own.values() for text in HEADINGS.get(name, ())}
    return (
        {squeezed(text): name for text, name in own.items()},
        {name + ending: "name" for name in list_names(entry_type) for ending in ("", "name")},
        {_words(text): name for text, name in own.items() if _words(text)},
        {key: name for text, name in other.items() for key in (squeezed(text), _words(text)) if key},
        dict.fromkeys([*VAGUE_NAMES, *(_words(one) for one in VAGUE_NAMES)], "name"),
    )


@lru_cache(maxsize=4096)
def _meanings(entry_type: type, heading: str) -> tuple[tuple[int, str], ...]:
    """The fields that a heading may be, each with its rank: the lower, the surer."""
    heading = _HUMP.sub(" ", heading)
    bare, unit = split_unit(heading)
    forms = [bare] if not unit or unit in UNITS or unit in COINS else [heading, bare]
    spellings = _spellings(entry_type)
    nouns = list_names(entry_type)
    found = []
    for doubt, form in enumerate(forms):
        # "Weapon HP" says no more than "HP" in a list of weapons.
        keys = squeezed(form), _words(form), _words(form) - nouns
        for rank, known in enumerate(spellings, doubt * len(spellings)):
            found += [(rank, known[key]) for key in keys if key in known]
    return tuple(found)


def match_row(entry_type: type[Entry], row: Row) -> dict[int, str]:
    """A heading that is given twice is matched twice, so that the import can object."""
    headings = [as_text(cell)[:100] for cell in row]
    record_type: type = entry_type
    offers = [
        (rank, at, name) for at, one in enumerate(headings) for rank, name in _meanings(record_type, one)
    ]
    fields: dict[int, str] = {}
    taken: dict[str, str] = {}
    for _, at, name in sorted(offers):
        if at not in fields and taken.setdefault(name, squeezed(headings[at])) == squeezed(headings[at]):
            fields[at] = name
    # In a list of armour, the first of two columns for "Armour" holds the names.
    could_be_names = [at for _, at, name in offers if name == "name"]
    if could_be_names and "name" not in fields.values():
        at = min(could_be_names)
        return match_row(entry_type, [*row[:at], "name", *row[at + 1 :]])
    return dict(sorted(fields.items()))


def recogniser(entry_type: type[Entry]) -> Recognise:
    return lambda row: len(match_row(entry_type, row))


def match_grid(entry_type: type[Entry], grid: Grid) -> Matching:
    """The headings are the row with the most known ones. With none, the first column is taken for names."""
    top = grid.rows[:TOP_ROWS]
    found = [match_row(entry_type, row) for row in top]
    # A title such as "Skills" would pass for the heading of the names, so "Name" itself goes first.
    merits = [
        (len(set(fields.values())), any(squeezed(as_text(row[at])) == "name" for at in fields))
        for row, fields in zip(top, found, strict=True)
    ]
    header = merits.index(max(merits))
    if merits[header][0] <= 1 and "name" not in found[header].values():
        return Matching(-1, {0: "name"})
    return Matching(header, _by_content(found[header], top[header], grid.rows[header + 1 :][:TOP_ROWS]))


def _by_content(fields: dict[int, str], headings: Row, body: Sequence[Row]) -> dict[int, str]:
    """What the headings alone do not tell: names under an empty corner, and an "Effect" that is prose."""

    def cells(at: int) -> list[str]:
        return [as_text(row[at]) for row in body if at < len(row) and row[at] != ""]

    if "name" not in fields.values():
        bare = (at for at in range(min(fields)) if headings[at] == "")
        named = [at for at in bare if any(letter.isalpha() for letter in "".join(cells(at)))]
        fields = dict.fromkeys(named[:1], "name") | fields
    for at, name in fields.items():
        if name == "effects" and "description" not in fields.values():
            prose = [one for one in cells(at) if not _EFFECT.search(one) and len(one.split()) > 1]
            fields[at] = "description" if prose and 2 * len(prose) >= len(cells(at)) else name
    return fields


def unread_columns(grid: Grid, matching: Matching) -> list[str]:
    """Those that hold something and are no field, each by its heading or else its letter."""
    headings = grid.rows[matching.header] if matching.header >= 0 else ()
    filled = {at for row in grid.rows[matching.header + 1 :] for at, cell in enumerate(row) if cell != ""}
    return [
        f"“{as_text(headings[at])[:40]}”" if at < len(headings) and headings[at] != "" else column_letter(at)
        for at in sorted(filled - matching.fields.keys())
    ]


def fitness(entry_type: type[Entry], grid: Grid) -> tuple[bool, bool, int]:
    """A worksheet that is named after a list fits it best, then the one with more of its columns."""
    matching = match_grid(entry_type, grid)
    return matching.header >= 0, squeezed(grid.title) in list_names(entry_type), len(matching.fields)


def best_grid(entry_type: type[Entry], grids: Sequence[Grid]) -> Grid:
    return max(grids, key=lambda grid: fitness(entry_type, grid))
