"""A field's value as a cell, and a cell as a field's value."""

import re
from dataclasses import MISSING
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

from cran_desktop.exchange.spreadsheets.grids import Cell, as_text
from cran_desktop.exchange.spreadsheets.names import Names, choose, read_parts
from cran_desktop.exchange.spreadsheets.numbers import read_number
from cran_desktop.exchange.spreadsheets.phrases import PHRASES
from cran_desktop.exchange.spreadsheets.vocabulary import EVERY_CHOICE, NO, NOTHINGS, ONE_HAND, TWO_HANDS, YES
from cran_desktop.rules.core.dice import parse_dice
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.model.fields import DescribedField

NONE = "none"
NOTHING = {NONE, "-", "--", "–", "—", "−", "n/a", "na", "null"}
_TIDY_DICE = re.compile(r"[0-9]+d[0-9]+([-+][1-9][0-9]*(d[0-9]+)?)*")  # Kept, so 3d10+1d10 is not made 4d10.
_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")
_AND = re.compile(r" and |[/&+]", re.IGNORECASE)


class CellFormat:
    """How one field is written and read. `mark` is the table's decimal mark, `unit` its column's."""

    def __init__(
        self, field: DescribedField, names: Names, mark: str = "", unit: str = "", heading: str = ""
    ) -> None:
        self._nothings = NOTHING.union(NOTHINGS.get(field.name, ()))
        self._yes, self._no = (TWO_HANDS, ONE_HAND) if heading == "hands" else (YES, NO)
        self.field = field
        self._names = names
        self._mark = mark
        self._unit = unit
        self._many = get_origin(field.type) is tuple
        optional = get_origin(field.type) in (Union, UnionType)
        self._type = field.type
        if self._many or optional:
            self._type = next(one for one in get_args(field.type) if one is not NoneType)
        self.is_number = self._type in (int, float)
        self._is_prose = self._type is str and not (field.spec.dice or field.spec.refers)
        self._choices = get_args(self._type) if get_origin(self._type) is Literal else ()

    def write(self, value: Any) -> Cell:
        if value is None or value in ("", ()):
            return NONE if self.field.default not in (None, "", (), MISSING) else ""
        if self._many:
            return "; ".join(str(self._write_one(part)) for part in value)
        return self._write_one(value)

    def _write_one(self, value: Any) -> Cell:
        if self._type in PHRASES:
            return PHRASES[self._type].write(value, self._names)
        if self._type is bool:
            return "yes" if value else "no"
        if self.field.spec.refers:
            return self._names.name_of(value)
        cell: Cell = self._names.stats.get(value, value) if self._choices else value
        return cell

    def read(self, cell: Cell) -> Any:
        """An empty cell is the field's default. Raises Refusal."""
        column = self.field.spec
        text = as_text(cell)
        is_nothing = (
            text.lower() in self._nothings and not self._is_prose and text.lower() not in self._choices
        )
        if is_nothing and column.refers:
            is_nothing = not self._names.knows(text, column.refers)
        if not text or is_nothing:
            if column.required or self.field.default is MISSING:
                raise Refusal(f"{column.label} is missing.")
            return self._nothing() if text else self.field.default
        if (self.is_number or column.dice) and _DATE.fullmatch(text):
            raise Refusal(
                f"The spreadsheet has made a date of it, {text}. Format it as text and type it again."
            )
        if self._many and self._choices:
            if text.lower() in EVERY_CHOICE:
                return self._choices
            return tuple(dict.fromkeys(read_parts(_AND.sub(",", text), self._read_one)))
        if self._many:
            return read_parts(text, self._read_one)
        value = self._read_one(cell)
        column.check(value)
        return value

    def _nothing(self) -> Any:
        if self._many or self._type is str:
            return () if self._many else ""
        if self.field.default is None or not (self._type is bool or self.is_number):
            return self.field.default
        return self._type(max(0, self.field.spec.low))

    def _read_one(self, cell: Cell) -> Any:
        column = self.field.spec
        text = as_text(cell)
        if self.is_number:
            return read_number(cell, column, self._type is int, self._mark, self._unit)
        if self._type in PHRASES:
            return PHRASES[self._type].read(text, self._names)
        if self._type is bool:
            if text.lower() not in self._yes | self._no:
                either = "yes nor no" if self._yes is YES else "1 nor 2"
                raise Refusal(f"“{text[:40]}” is neither {either}.")
            return text.lower() in self._yes
        if self._choices:
            return choose(text, self._names.labels(self._choices))
        if column.refers:
            return self._names.id_of(text, column.refers)
        if column.dice:
            dice = parse_dice(text)
            return text if _TIDY_DICE.fullmatch(text) else str(dice)
        # Spreadsheets put an apostrophe before text that would pass for a formula.
        text = text[1:] if text.startswith(("'=", "'+", "'-", "'@")) else text
        return text if column.long else " ".join(text.split())
