"""The few numbers that stand for a character in a table."""

from dataclasses import dataclass

from cran_desktop.rules.core.explained import Sum


@dataclass(frozen=True)
class KeyNumber:
    """One of a sheet's main numbers, with the words that it is shown under.

    `abbreviation` stands in for a long label where room is short. `is_health` marks what a health bar shows.
    """

    label: str
    total: Sum
    abbreviation: str = ""
    is_health: bool = False
    counts_in_a_fight: bool = True

    @property
    def value(self) -> int:
        return self.total.value
