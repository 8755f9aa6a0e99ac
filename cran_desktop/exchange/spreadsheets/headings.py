"""The headings that a list's columns may have, and which field each cell of a row of them names."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from cran_desktop.exchange.spreadsheets.grids import Row, as_text
from cran_desktop.exchange.spreadsheets.units import is_unit, split_unit
from cran_desktop.exchange.spreadsheets.vocabulary import (
    FILLER,
    VAGUE_NAMES,
    Vocabulary,
    by_spelling,
    spellings,
    squeezed,
)
from cran_desktop.rules.core.quantities import UNITS
from cran_desktop.rules.core.text import folded
from cran_desktop.rules.model.fields import DescribedField
from cran_desktop.rules.model.records import Entry, kind_of

_WORD = re.compile(r"[^\W_]+")
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_LONGEST = 100


class Meaning(NamedTuple):
    """A field that a heading may name. The lower its `rank`, the surer."""

    rank: int
    field: str


class Headings:
    """Knows one list's fields, and the list itself, by all their names."""

    def __init__(
        self, entry_type: type[Entry], fields: Iterable[DescribedField], vocabulary: Vocabulary
    ) -> None:
        self.fields = {one.name: one for one in fields}
        kind = kind_of(entry_type)
        names = (kind, kind + "s", kind.removesuffix("y") + "ies", entry_type.noun, entry_type.plural)
        self.list_names = {squeezed(name) for name in (*names, *spellings(vocabulary.lists, kind))}
        self._synonyms = by_spelling(vocabulary.words)
        self._known = self._spellings(kind, vocabulary)
        self.meanings = lru_cache(maxsize=4096)(self._meanings)

    def _spellings(self, kind: str, vocabulary: Vocabulary) -> tuple[dict[object, str], ...]:
        """The fields by spelling, the surest first. A spelling is a squeezed text or a set of words."""
        own = {}
        other: dict[str, str] = {}
        for name, field in self.fields.items():
            key = f"{kind}.{name}"
            if key not in vocabulary.headings:
                key = name
                own[name] = name
            own[field.spec.label] = name
            other |= dict.fromkeys(spellings(vocabulary.headings, key), name)
        return (
            {squeezed(text): name for text, name in own.items()},
            {name + ending: "name" for name in self.list_names for ending in ("", "name")},
            {self._words(text): name for text, name in own.items() if self._words(text)},
            {key: name for text, name in other.items() for key in (squeezed(text), self._words(text)) if key},
            dict.fromkeys([*VAGUE_NAMES, *map(self._words, VAGUE_NAMES)], "name"),
        )

    def _words(self, text: str) -> frozenset[str]:
        """A heading's words in their usual spelling, so that "Level required" and "Min. lvl" are one."""
        return frozenset(self._synonyms.get(word, word) for word in _WORD.findall(folded(text))) - FILLER

    def _look_up(self, text: str, first_rank: int = 0) -> list[Meaning]:
        words = self._words(text)
        # In a list of spells, "Spell range" says no more than "Range".
        keys = (squeezed(text), words, words - self.list_names)
        return [
            Meaning(rank, known[key])
            for rank, known in enumerate(self._known, first_rank)
            for key in keys
            if key in known
        ]

    def _meanings(self, heading: str) -> tuple[Meaning, ...]:
        heading = heading[:_LONGEST]
        found = self._look_up(_HUMP.sub(" ", heading))
        name, unit = split_unit(_HUMP.sub(" ", heading))
        found += self._look_up(name, 0 if is_unit(unit) else len(self._known))
        return tuple(sorted(found))

    def unit_in(self, heading: str, field: str) -> str:
        """What a column's heading says besides its field, such as a unit. In "Damage (max)" that is nothing."""
        heading = _HUMP.sub(" ", heading[:_LONGEST])
        unit = split_unit(heading)[1]
        described = self.fields[field]
        if is_unit(unit) and (described.spec.unit in UNITS or described.type is float):
            return unit
        is_part_of_name = self._words(unit) or squeezed(heading) == squeezed(described.spec.label)
        if squeezed(unit) and is_part_of_name and any(one.field == field for one in self._look_up(heading)):
            return ""
        return unit

    def match_row(self, row: Row, chosen: Mapping[int, str] | None = None) -> dict[int, str]:
        """A field for each column that has one. Columns that the GM has `chosen` go first, then the surest."""
        chosen = chosen or {}
        headings = [as_text(cell)[:_LONGEST] for cell in row]
        offers = sorted(
            (meaning.rank, column, meaning.field)
            for column, heading in enumerate(headings)
            if column not in chosen
            for meaning in self.meanings(heading)
        )
        fields = {column: name for column, name in chosen.items() if name in self.fields}
        for _, column, name in offers:
            is_repeat = any(
                squeezed(headings[at]) == squeezed(headings[column]) for at in fields.keys() - chosen
            )
            if column not in fields and name not in fields.values() and not is_repeat:
                fields[column] = name
        # A list may have a field of its own name. Of two columns with that heading, the first holds the names.
        could_be_names = [column for _, column, name in offers if name == "name"]
        if could_be_names and "name" not in fields.values():
            return self.match_row(row, {**chosen, min(could_be_names): "name"})
        return dict(sorted(fields.items()))

    def columns_for(self, field: str, row: Row) -> list[int]:
        """Every column of a row of headings that could be that field."""
        meanings = (self.meanings(as_text(cell)[:_LONGEST]) for cell in row)
        return [column for column, some in enumerate(meanings) if any(one.field == field for one in some)]

    def count_known(self, row: Row) -> int:
        """How many fields a row names."""
        return len(self.match_row(row))
