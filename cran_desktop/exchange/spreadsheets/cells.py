"""A field's value as a cell."""

from collections.abc import Mapping
from dataclasses import MISSING
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

from cran_desktop.exchange.spreadsheets.grids import Cell
from cran_desktop.exchange.spreadsheets.names import Names
from cran_desktop.exchange.spreadsheets.phrases import Phrase
from cran_desktop.rules.model.fields import DescribedField


def item_type(field: DescribedField) -> Any:
    """The type of a field's value, or of each one where it holds several or may hold none."""
    if get_origin(field.type) in (tuple, Union, UnionType):
        return next(one for one in get_args(field.type) if one is not NoneType)
    return field.type


class CellFormat:
    """What kind of value one field holds, and how it is written."""

    def __init__(self, field: DescribedField, names: Names, phrases: Mapping[type, Phrase]) -> None:
        self.field = field
        self.names = names
        self.type = item_type(field)
        self.phrase = phrases.get(self.type)
        self.holds_several = get_origin(field.type) is tuple
        self.is_number = self.type in (int, float)
        self.choices = get_args(self.type) if get_origin(self.type) is Literal else ()

    def write(self, value: Any) -> Cell:
        """A cell that reads as the same value. An empty one stands for the default, so nothing may need a word."""
        if value is None or value in ("", ()):
            return "" if self.field.default in (None, "", (), MISSING) else "none"
        if self.holds_several:
            return "; ".join(str(self._write_one(part)) for part in value)
        return self._write_one(value)

    def _write_one(self, value: Any) -> Cell:
        if self.phrase:
            return self.phrase.write(value, self.names)
        if self.type is bool:
            return "yes" if value else "no"
        if self.field.spec.refers:
            return self.names.name_of(value)
        cell: Cell = self.names.stats.get(value, value) if self.choices else value
        return cell
