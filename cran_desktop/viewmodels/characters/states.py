"""The small states that the states of a sheet's cards are made of."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Generic, Self, TypeVar

from cran_desktop.rules.core.explained import Sum
from cran_desktop.viewmodels.shared.rows import Row

Detail = TypeVar("Detail")
Options = tuple[tuple[str, str], ...]  # Keys, each with its label.


@dataclass(frozen=True)
class ButtonState:
    """A button whose text changes. With `why_not` it is disabled."""

    text: str
    why_not: str = ""
    shown: bool = True


@dataclass(frozen=True)
class NumberState:
    """A number that explains itself.

    `shown` stands in for its bare value. With a `note`, that ends the explanation, whose last line is
    called `total_name`.
    """

    caption: str
    total: Sum
    shown: str = ""
    total_name: str = ""
    note: str = ""


@dataclass(frozen=True)
class MeterState:
    """A bar that is filled to `value`. Each mark is its place and its text."""

    value: float
    maximum: float
    marks: tuple[tuple[float, str], ...] = ()
    tone: str = "accent"


@dataclass(frozen=True)
class Listing(Generic[Detail]):
    """The rows of a table, and by key what is shown beneath it when each is chosen."""

    rows: tuple[Row, ...]
    details: Mapping[str, Detail]

    @classmethod
    def of(cls, lines: Iterable[tuple[Row, Detail]]) -> Self:
        listed = list(lines)
        return cls(tuple(row for row, _ in listed), {row.key: detail for row, detail in listed})
