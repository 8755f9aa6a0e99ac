"""A cell as a field's value."""

import re
from dataclasses import MISSING
from typing import Any

from cran_desktop.exchange.spreadsheets.cells import CellFormat
from cran_desktop.exchange.spreadsheets.grids import Cell, as_text, quoted
from cran_desktop.exchange.spreadsheets.names import choose, read_parts
from cran_desktop.exchange.spreadsheets.numbers import NumberColumn
from cran_desktop.exchange.spreadsheets.vocabulary import (
    EVERY_CHOICE,
    NO,
    NOTHING,
    ONE_HAND,
    TWO_HANDS,
    YES,
    Vocabulary,
    by_spelling,
    spellings,
    squeezed,
)
from cran_desktop.rules.core.dice import parse_dice
from cran_desktop.rules.core.errors import Refusal

_TIDY_DICE = re.compile(r"[0-9]+d[0-9]+([-+][1-9][0-9]*(d[0-9]+)?)*")  # Kept, so 3d10+1d10 is not made 4d10.
_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")
_AND = re.compile(r" and |[/&+]", re.IGNORECASE)


class CellReader:
    """Reads the cells of one column. A column of numbers needs `numbers`.

    With `needs_die`, the headings speak of dice, so a bare 6 is more likely a die than a flat amount.
    """

    def __init__(
        self,
        form: CellFormat,
        vocabulary: Vocabulary,
        heading: str,
        numbers: NumberColumn | None,
        needs_die: bool,
    ) -> None:
        self.form = form
        self._field = form.field
        self._spec = form.field.spec
        self._numbers = numbers
        self._needs_die = needs_die
        self._synonyms = by_spelling(vocabulary.choices)
        self._counts_hands = squeezed(heading) == "hands"
        is_prose = form.type is str and not (self._spec.dice or self._spec.refers)
        nothings = NOTHING.union(spellings(vocabulary.nothings, self._field.name)) - set(form.choices)
        self._nothings = set() if is_prose else nothings

    def read(self, cell: Cell) -> Any:
        """A cell's value, which for an empty one is the field's default. Raises Refusal or Undecided."""
        text = as_text(cell)
        if not text or self._says_nothing(text):
            if self._spec.required or self._field.default is MISSING:
                raise Refusal(f"{self._spec.label} is missing.")
            return self._nothing() if text else self._field.default
        if (self.form.is_number or self._spec.dice) and _DATE.fullmatch(text):
            raise Refusal(
                f"The spreadsheet has made a date of it, {text}. Format it as text and type it again."
            )
        if self.form.holds_several and self.form.choices:
            if text.lower() in EVERY_CHOICE:
                return self.form.choices
            return tuple(dict.fromkeys(read_parts(_AND.sub(",", text), self._read_one)))
        if self.form.holds_several:
            return read_parts(text, self._read_one)
        value = self._read_one(cell)
        self._spec.check(value)
        return value

    def _says_nothing(self, text: str) -> bool:
        if text.lower() not in self._nothings:
            return False
        return not (self._spec.refers and self.form.names.knows(text, self._spec.refers))

    def _nothing(self) -> Any:
        """What a cell such as "none" stands for."""
        if self.form.holds_several:
            return ()
        if self.form.type is str:
            return ""
        is_countable = self.form.type is bool or self.form.is_number
        if self._field.default is None or not is_countable or self._field.name == "reach":
            return self._field.default
        return self.form.type(max(0, self._spec.low))

    def _read_one(self, cell: Cell) -> Any:
        form = self.form
        text = as_text(cell)
        if self._numbers:
            return self._numbers.read(cell, whole=form.type is int)
        if form.phrase:
            return form.phrase.read(text, form.names)
        if form.type is bool:
            return self._read_yes_or_no(text)
        if form.choices:
            return choose(text, form.names.labels(form.choices), self._synonyms)
        if self._spec.refers:
            return form.names.id_of(text, self._spec.refers)
        if self._spec.dice:
            return self._read_dice(text)
        if text.startswith(("'=", "'+", "'-", "'@")):
            text = text[1:]  # Spreadsheets put an apostrophe before text that would pass for a formula.
        return text if self._spec.long else " ".join(text.split())

    def _read_yes_or_no(self, text: str) -> bool:
        if self._counts_hands:
            if text.lower() not in ONE_HAND | TWO_HANDS:
                raise Refusal(f"{quoted(text)} is neither 1 nor 2.")
            return text.lower() in TWO_HANDS
        if text.lower() not in YES | NO:
            raise Refusal(f"{quoted(text)} is neither yes nor no.")
        return text.lower() in YES

    def _read_dice(self, text: str) -> str:
        dice = parse_dice(text)
        if self._needs_die and not dice.groups and dice.constant > 1:
            raise Refusal(f"{quoted(text)} has no die, though the headings speak of dice. Write it like 1d6.")
        return text if _TIDY_DICE.fullmatch(text) else str(dice)
