"""How each of a rule system's lists looks in a spreadsheet."""

from collections.abc import Mapping
from dataclasses import dataclass, field, is_dataclass
from functools import cache
from typing import Any

from cran_desktop.exchange.spreadsheets.area_phrase import AREA_PHRASES
from cran_desktop.exchange.spreadsheets.cells import CellFormat, item_type
from cran_desktop.exchange.spreadsheets.effect_phrases import EFFECT_PHRASES
from cran_desktop.exchange.spreadsheets.foes import FoeRow, foe_row_type
from cran_desktop.exchange.spreadsheets.headings import Headings
from cran_desktop.exchange.spreadsheets.layouts import Layout
from cran_desktop.exchange.spreadsheets.names import Names
from cran_desktop.exchange.spreadsheets.phrases import COMMON_PHRASES, Phrase
from cran_desktop.exchange.spreadsheets.vocabulary import COMMON, Vocabulary
from cran_desktop.rules.interface.system import RuleSystem
from cran_desktop.rules.model.fields import DescribedField, FieldSpec, described_fields
from cran_desktop.rules.model.records import Entry, kind_of

_LAST = ("weight", "price", "not_for_sale", "description", "secret")
_RETIRED = DescribedField("retired", bool, False, FieldSpec("Retired"))


@dataclass(frozen=True, eq=False)
class Dialect:
    """What a rule system adds to the reading of spreadsheets. An empty one will do: fields go by their labels."""

    vocabulary: Vocabulary = field(default_factory=Vocabulary)
    phrases: Mapping[type, Phrase] = field(default_factory=dict)  # By the type of small record.
    layouts: Mapping[type[Entry], Layout] = field(default_factory=dict)


class ListFormat:
    """One list as a spreadsheet: its columns, the headings that they go by, and how their cells are written.

    A field of small records that has no phrase is no column. An import leaves it as it is.
    """

    def __init__(self, entry_type: type[Entry], dialect: Dialect) -> None:
        self.entry_type = entry_type
        self.vocabulary = COMMON.plus(dialect.vocabulary)
        self.layout = dialect.layouts.get(entry_type)
        self._phrases = {**COMMON_PHRASES, **EFFECT_PHRASES, **AREA_PHRASES, **dialect.phrases}
        self.fields = {
            one.name: one
            for one in list_fields(entry_type)
            if item_type(one) in self._phrases or not is_dataclass(item_type(one))
        }
        self.headings = Headings(entry_type, self.fields.values(), self.vocabulary)

    def cell_formats(self, names: Names) -> dict[str, CellFormat]:
        """How each field is written, by its name."""
        return {name: CellFormat(one, names, self._phrases) for name, one in self.fields.items()}


def list_fields(entry_type: type[Entry]) -> tuple[DescribedField, ...]:
    """A list's fields in the order of its columns: its own numbers come before what every list has."""
    fields = described_fields(entry_type)
    own = [one for one in fields if one.name not in _LAST]
    shared = [one for name in _LAST for one in fields if one.name == name]
    if issubclass(entry_type, FoeRow):
        return *own, *(one for one in shared if one.name != "secret")
    return *own, *shared, _RETIRED


@cache
def formats_in(dialect: Dialect, system: RuleSystem[Any]) -> Mapping[str, ListFormat]:
    """Every list that a spreadsheet can fill, by its kind. The foes come last."""
    entry_types = (*system.entry_types, foe_row_type(system))
    return {kind_of(entry_type): ListFormat(entry_type, dialect) for entry_type in entry_types}
