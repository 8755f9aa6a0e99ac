"""A column of numbers, read in the unit of its field."""

import re
from collections.abc import Iterable, Sequence

from cran_desktop.exchange.spreadsheets.grids import Cell, as_text, column_letter, quoted
from cran_desktop.exchange.spreadsheets.implied_units import implied_unit
from cran_desktop.exchange.spreadsheets.questions import Answers, Choice, Doubts, Undecided
from cran_desktop.exchange.spreadsheets.units import bare_unit, is_unit
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.quantities import MAX_LENGTH, UNITS, Quantity, parse_quantity
from cran_desktop.rules.model.fields import DescribedField

# Words in a heading's brackets that are no unit. They are noted, and not asked about.
REMARKS = {
    "approx",
    "avg",
    "average",
    "typical",
    "max",
    "base",
    "empty",
    "loaded",
    "effective",
    "thrown",
    "new",
}
_PLAIN = {"%", "pt", "pts", "point", "points"}
_BASES = {unit.base for unit in UNITS.values()}
_WORD = re.compile(r'[^\W\d_]+|"')
_PER = re.compile(r"[0-9/]|\bper\b")
_MULTIPLE = re.compile(r"[x×*/] ?[0-9]|[0-9] ?[x×]|0s\b|000|\b(per|k|tens|hundreds|thousands)\b")
_MOST_QUESTIONS = 12
_SHORTEST_FRACTION = 100  # Metres. In a smaller unit, 1/2 is as likely to be two ranges.


def decimal_mark(cells: Iterable[Cell], separator: str) -> str:
    """The mark that a table's plain cases agree on, or "" where that cannot be told."""
    marks: set[str] = set()
    for cell in set(cells):
        quantity = parse_quantity(cell) if isinstance(cell, str) and ("," in cell or "." in cell) else None
        if quantity and len(quantity.readings) == 1:
            marks |= quantity.readings.keys()
    if not marks and separator == ",":
        return "."
    return marks.pop() if len(marks) == 1 else ""


class NumberColumn:
    """Reads one column's cells. `unit` is what its heading says, and `mark` the decimal mark if the table shows it."""

    def __init__(self, field: DescribedField, column: int, unit: str, mark: str, doubts: Doubts) -> None:
        self.field = field
        self.place = f"column {column_letter(column)}"
        self.unit = unit
        self.doubts = doubts
        self._column = column
        self._mark = mark
        self._own_words = {field.spec.unit, *field.spec.label.lower().split()}
        self._base = min(self._own_words & _BASES, default="")
        self._implied = ""

    def settle_unit(self, cells: Iterable[Cell], asides: Sequence[str]) -> None:
        """Looks for a sign that plain numbers are not in the field's unit. `asides` are those that notes name."""
        if self._base and not self.unit:
            self._implied = implied_unit(self._base, cells, asides)

    def read(self, cell: Cell, whole: bool) -> float:
        """A cell's number. Raises Refusal for a bad cell, and Undecided while a question about it is open."""
        if self._base == "m" and "range" in self._own_words and isinstance(cell, str) and "/" in cell:
            quantity = self._longest_range(cell)
        else:
            is_least = isinstance(cell, str) and self.field.name.startswith(
                "min"
            )  # Such a cell may say "9+".
            quantity = self.parse(as_text(cell).removesuffix("+") if is_least else cell)
        if quantity is None or quantity.prefix:
            raise Refusal(f"{quoted(cell)} is not a number.")
        if self._implied and not quantity.unit and any(quantity.readings.values()):
            size = self._size_of_plain(cell)
        else:
            size = self._size(bare_unit(quantity.unit), cell)
        number = self.number(quantity, cell)
        if size != 1:
            return round(number * size) if whole else round(number * size, 3)
        if whole and not number.is_integer():
            raise Refusal(f"{quoted(cell)} is not a whole number.")
        return int(number) if whole else number

    @staticmethod
    def parse(cell: Cell) -> Quantity | None:
        if isinstance(cell, str):
            return parse_quantity(cell)
        return Quantity({".": round(float(cell), 12)})  # A formula's 0.1 * 3 is a hair off 0.3.

    def number(self, quantity: Quantity, cell: Cell) -> float:
        """The number that some digits mean. Where the table does not show its decimal mark, the GM is asked."""
        mark = self.doubts.answers.decimal_mark or self._mark
        if quantity.is_ambiguous and not self._mark:
            readings = sorted(quantity.readings.items(), key=lambda reading: -reading[1])
            choices = [Choice(f"{value:g}", Answers(decimal_mark=one)) for one, value in readings]
            either = f"{choices[1].label} or {choices[0].label}"
            text = f"{quoted(cell)} in {self.place} could be {either}. Which is it, here and in the like?"
            self.doubts.ask("decimal mark", text, choices, is_open=not mark)
            if not mark:
                raise Undecided
        return quantity.number(mark)

    def _longest_range(self, cell: str) -> Quantity | None:
        """The last of a cell's rising ranges, as in "70/280 ft", or a fraction of a long unit."""
        whole = parse_quantity(cell)
        unit = UNITS.get((whole.unit or self.unit) if whole else "")
        if whole and (" " in cell.partition("/")[0].strip() or (unit and unit.size > _SHORTEST_FRACTION)):
            return whole
        parts = [parse_quantity(part) for part in cell[: 2 * MAX_LENGTH].split("/")]
        ranges = [part for part in parts if part and not part.prefix]
        units = {bare_unit(part.unit) for part in ranges} - {""}
        if len(ranges) < len(parts) or len(units) > 1 or len(cell) > 2 * MAX_LENGTH:
            return None
        numbers = [self.number(part, cell) for part in ranges]
        if numbers != sorted(numbers):
            return None
        self.doubts.note(
            f"ranges/{self.place}",
            f"Of several ranges in {self.place}, such as {quoted(cell)}, the longest is read.",
        )
        return ranges[-1]._replace(unit=min(units, default=""))

    def _known_size(self, unit: str) -> float | None:
        """How many of the field's unit this one is, if that is known."""
        if not unit or unit in self._own_words or (unit in _PLAIN and not self._base):
            return 1
        if unit in UNITS and UNITS[unit].base == self._base:
            return UNITS[unit].size
        return None

    def _size(self, unit: str, cell: Cell) -> float:
        """How many of the field's unit one of a cell's is: its own unit, or else its heading's."""
        if not unit:
            return self._heading_size()
        if self._known_size(self.unit) is None and _PER.search(self.unit):
            raise Refusal(f"{quoted(cell)} has a unit of its own, and its heading says “{self.unit}”.")
        size = self._known_size(unit)
        if size is not None:
            return size
        can_ask = f"worth/{unit}" in self.doubts.questions or len(self.doubts.questions) < _MOST_QUESTIONS
        if self._base and not is_unit(unit) and _WORD.fullmatch(unit) and can_ask:
            return self._asked_size(unit)
        wanted = f"it is in {self.field.spec.unit}" if self.field.spec.unit else "it is a plain number"
        raise Refusal(f"“{unit}” is not a unit of {self.field.spec.label}: {wanted}.")

    def _heading_size(self) -> float:
        unit = " ".join(word for word in self.unit.split() if word not in REMARKS)
        size = self._known_size(unit)
        if size is None and (self._base or unit in UNITS or _MULTIPLE.search(unit)):
            return self._asked_size(unit)
        if size is None or unit != self.unit:
            self.note_remark()
        return size or 1

    def _size_of_plain(self, cell: Cell) -> float:
        text = (
            f"In {self.place}, {quoted(cell)} has no unit, and the table speaks of “{self._implied}”. "
            f"Is such a 1 to be 1 {self._implied}, or 1 {self._base}?"
        )
        size = self.doubts.worth(f"plain {self.field.spec.label.lower()}", text, self._base)
        if size is None:
            raise Undecided
        return size

    def note_remark(self) -> None:
        self.doubts.note_remark(self._column, self.unit, self.field.spec.label)

    def _asked_size(self, unit: str) -> float:
        question = f"How much is one, in {self._base}?" if self._base else "What does 1 there come to?"
        text = f"In {self.place}, “{unit}” is not a unit of {self.field.spec.label}. {question}"
        size = self.doubts.worth(unit, text, self._base)
        if size is None:
            raise Undecided
        return size
