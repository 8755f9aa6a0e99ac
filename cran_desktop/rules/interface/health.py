"""How someone is doing, in terms that every system shares."""

from dataclasses import dataclass
from typing import Literal

from cran_desktop.rules.core.explained import Sum
from cran_desktop.rules.model.sheet import State

Wings = Literal["none", "sound", "out of action"]


@dataclass(frozen=True)
class Vitals:
    """How someone is doing: their state, and their damage against the `limit` that takes them out.

    `word` is all that players are told of a foe. `doing` is their manoeuvre, and `alerts` such words as "stunned".
    """

    state: State
    damage: int
    limit: int
    dead_at: int | None
    unit: str
    word: str
    doing: str = ""
    alerts: tuple[str, ...] = ()

    @property
    def share_left(self) -> float:
        """How full a health bar is."""
        return max(0.0, 1 - self.damage / max(1, self.limit)) if self.state == "active" else 0.0

    @property
    def health(self) -> str:
        """What is left of the limit, such as "7/12 HP"."""
        return f"{max(0, self.limit - self.damage)}/{self.limit} {self.unit}"


@dataclass(frozen=True)
class DamageTotal:
    """One of someone's damage totals. `place` is empty for the body as a whole; `state` is what it has led to."""

    place: str
    damage: int
    limit: int
    state: str = ""


@dataclass(frozen=True)
class HitLocation:
    """A place where someone can be hit, as it is now. If it `is_general`, its damage and limit are the body's."""

    name: str
    damage: int
    limit: int
    armour: Sum
    is_general: bool = False
    ruined: bool = False


def health_word(state: State, damage: int, limit: int, is_object: bool) -> str:
    """Someone's health with no numbers, such as "badly hurt"."""
    if state != "active":
        return state
    if is_object:
        return "damaged" if damage else "intact"
    if 2 * damage >= limit:
        return "badly hurt"
    return "hurt" if damage else "unhurt"
