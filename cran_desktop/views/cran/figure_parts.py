"""What a figure shows of each location, and the words for it."""

import re
from dataclasses import dataclass

from cran_desktop.exchange.interface.document import STATE_MARKS, STATE_WORDS
from cran_desktop.rules.interface.health import left_of

LONGEST_NAME = 16


@dataclass(frozen=True)
class Part:
    """What is shown of one location. With `hp` 0 it has none of its own, as the body and head.

    `state` is "", "hurt", "incapacitated" or "permanent". A `heat` from 0 to 1 colours it as a heat map, and its
    label then has the `note` in place of its HP.
    """

    damage: int = 0
    hp: int = 0
    dr: int = 0
    state: str = ""
    heat: float | None = None
    note: str = ""

    @property
    def is_out(self) -> bool:
        """Whether it is out of action, for now or for good."""
        return self.state in STATE_WORDS

    @property
    def is_hurt(self) -> bool:
        return bool(self.damage) or self.is_out or self.state == "hurt"

    @property
    def number(self) -> str:
        """Its heat, or else what it has left."""
        if self.heat is not None:
            return self.note
        left = left_of(self.damage, self.hp) if self.hp else ""
        return left + STATE_MARKS.get(self.state, "")

    @property
    def news(self) -> str:
        """All that a small figure says of it: its number, if it has heat or is hurt."""
        return self.number if self.is_hurt or self.heat is not None else ""

    @property
    def numbers(self) -> str:
        """Its number and its armour."""
        return " · ".join(given(self.number, f"DR {self.dr}" if self.dr else ""))

    def spoken(self, location: str) -> str:
        """The location and all that is shown of it, in words."""
        facts = [
            f"{left_of(self.damage, self.hp)} HP" if self.hp and self.heat is None else "",
            STATE_WORDS.get(self.state, ""),
            f"DR {self.dr}" if self.dr else "",
            self.note,
        ]
        return ", ".join(given(location.capitalize(), *facts))


def short_name(location: str) -> str:
    """A location's name as a label has it, such as "R arm"."""
    name = re.sub(r"^(right|left) ", lambda side: f"{side[1][0].upper()} ", location)
    return name if len(name) <= LONGEST_NAME else f"{name[: LONGEST_NAME - 1]}…"


def given(*texts: str) -> list[str]:
    """The texts that are not empty."""
    return [text for text in texts if text]
