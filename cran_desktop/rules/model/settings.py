"""The numbers, formulas, tables and options of a rule system that a GM may turn into house rules."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import product
from typing import Literal

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.formula import evaluate
from cran_desktop.rules.core.text import MAX_NAME

Value = int | str | dict[str, int]
MAX_ROWS = 200


@dataclass(frozen=True, kw_only=True)
class Setting:
    """One number, formula, table, option or text of a rule system, with its default and its limits.

    `variables` gives each name that a formula may use, with the values that it is tried on.

    A table maps whole numbers, written as text, to whole numbers; `headings` names its two columns.

    A number that has since become a built-in entry's gives that entry's id and field as `moved_to`. A house rule for
    it holds until the GM changes the entry.
    """

    key: str
    label: str
    group: str
    form: Literal["number", "formula", "table", "option", "text"]
    default: Value
    origin: Literal["author", "starter"] = "starter"
    help: str = ""
    low: int = -1000
    high: int = 1000
    choices: Mapping[str, str] = field(default_factory=dict)
    variables: Mapping[str, tuple[float, ...]] = field(default_factory=dict)
    headings: tuple[str, ...] = ()
    presets: Mapping[str, int] = field(default_factory=dict)
    moved_to: tuple[str, str] | None = None

    def check(self, value: Value) -> None:
        """Raises Refusal unless the rules can play with this value."""
        match self.form, value:
            case "number", int():
                self._check_number(value)
            case "formula", str():
                self._check_formula(value)
            case "table", dict():
                self._check_table(value)
            case "option", str() if value in self.choices:
                pass
            case "option", _:
                raise Refusal(f"{self.label} must be {' or '.join(self.choices)}, not “{value}”.")
            case "text", str() if len(value) <= MAX_NAME:
                pass
            case _:
                wanted = "short text" if self.form == "text" else self.form
                raise Refusal(f"{self.label} must be a {wanted}.")

    def _check_number(self, number: int) -> None:
        if not self.low <= number <= self.high:
            raise Refusal(f"{self.label} must be from {self.low} to {self.high}, not {number}.")

    def _check_table(self, table: dict[str, int]) -> None:
        if not 0 < len(table) <= MAX_ROWS:
            raise Refusal(f"{self.label} needs from 1 to {MAX_ROWS} rows.")
        for key, number in table.items():
            if not (key.isdecimal() and len(key) <= 3 and key == str(int(key))):
                raise Refusal(f"{self.label}: “{key}” is not a whole number from 0 to 999.")
            self._check_number(number)

    def _check_formula(self, formula: str) -> None:
        """Tries a formula on every combination of the values in `variables`."""
        cannot = f"{self.label} cannot be “{formula[:80]}”"
        for index, sample in enumerate(product(*self.variables.values())):
            values = dict(zip(self.variables, sample, strict=True))
            try:
                result = evaluate(formula, **values)
            except Refusal as reason:
                # A formula that fails on its first try is mostly wrong whatever it is given.
                when = _when(values) if index else ""
                raise Refusal(f"{cannot}: {reason}{when}.") from None
            if not self.low <= result <= self.high:
                advice = f" Write max({self.low}, …) around it to set a floor." if result < self.low else ""
                outside = f"it gives {result:g}, outside {self.low} to {self.high}"
                raise Refusal(f"{cannot}: {outside}{_when(values)}.{advice}")


def _when(values: Mapping[str, float]) -> str:
    """A clause on what a formula was given, such as " when health is 3"."""
    return " when " + ", ".join(f"{name} is {value:g}" for name, value in values.items())
