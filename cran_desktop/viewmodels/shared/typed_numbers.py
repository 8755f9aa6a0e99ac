"""What a number field makes of the text typed in it, and how it writes its value."""

import re
from dataclasses import dataclass

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.formatting import counted
from cran_desktop.rules.core.quantities import MAX_LENGTH, parse_quantity, read_quantity
from cran_desktop.rules.core.text import shortened

# The app writes every number with this mark, in fields, tables and print, whatever the locale.
POINT = "."
MINUS = "−"
_TERM = re.compile(r"[-+]?[^-+]+")
_MARK = re.compile(r"[0-9]([.,])[0-9]")


@dataclass(frozen=True)
class NumberFormat:
    """The numbers that a field takes, and the marks of the user's locale.

    A `running_total` also takes sums. One that begins with + or - changes the present value, and one that begins
    with = does not.
    """

    low: float
    high: float
    decimals: int = 0
    unit: str = ""
    running_total: bool = False
    decimal_mark: str = POINT
    group_mark: str = ","

    def digits(self, value: float) -> str:
        """The value with no unit and no needless zeros."""
        text = f"{round(value, self.decimals) + 0:.{self.decimals}f}".replace("-", MINUS)
        return text.rstrip("0").removesuffix(POINT) if self.decimals else text

    def written(self, value: float) -> str:
        """The value as the field shows it, such as "1.5 kg" or "1 hour"."""
        unit = self._singular if value == 1 else self.unit
        return f"{self.digits(value)} {unit}".strip()

    def read(self, text: str, present: float = 0) -> float:
        """The number meant. Raises Refusal for a text that is in doubt or that the field cannot hold as it is."""
        text = text.strip()
        if not text:
            raise Refusal("Type a number.")
        value = self._total(text, present) if self.running_total else self._number(text)
        if not self.low <= value <= self.high:
            span = f"{self.digits(self.low)} to {self.written(self.high)}"
            raise Refusal(f"It must be from {span}, not {self.written(value)}.")
        return value

    @property
    def _singular(self) -> str:
        return self.unit.removesuffix("s") if self.unit.isalpha() else self.unit

    def _total(self, text: str, present: float) -> float:
        text = text.replace("–", "-")
        # A true minus is what the field itself wrote before a negative total, which is being corrected.
        start = present if text[0] in "+-" else 0
        sum_typed = text.removeprefix("=").strip().replace(MINUS, "-")
        terms = _TERM.findall(sum_typed)
        if not terms or "".join(terms) != sum_typed:
            raise Refusal(f"“{shortened(text, MAX_LENGTH)}” is not a number or a sum.")
        return round(start + sum(self._number(term.strip()) for term in terms), self.decimals)

    def _number(self, text: str) -> float:
        quantity = parse_quantity(text)
        typed_unit = quantity.unit if quantity else ""
        unit = typed_unit if typed_unit == self._singular else self.unit
        mark = self._certain_mark(text)
        number = read_quantity(text, unit, mark, whole=not self.decimals)
        rounded = round(number, self.decimals)
        if quantity and rounded != number and number == quantity.number(mark):
            raise Refusal(f"“{text}” has more than {counted(self.decimals, 'decimal')}.")
        return rounded

    def _certain_mark(self, text: str) -> str:
        """The decimal mark that settles a text such as "1,200", or none if the locale leaves it in doubt."""
        found = _MARK.search(text)
        typed = found[1] if found else ""
        # Where a point parts the thousands, "1.200" may as well be the app's own way to write a fraction.
        parts_thousands = typed == self.group_mark and (typed != POINT or not self.decimals)
        return self.decimal_mark if typed == self.decimal_mark or parts_thousands else ""
