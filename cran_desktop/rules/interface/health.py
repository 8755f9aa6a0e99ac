"""How someone is doing, in terms that every system shares.

Sheets store damage, but health is always read as what is left of what there is: `left_of`.
"""

from dataclasses import dataclass
from typing import Literal

from cran_desktop.rules.core.explained import Sum
from cran_desktop.rules.core.formatting import plain
from cran_desktop.rules.core.messages import Message, message
from cran_desktop.rules.model.sheet import State

Wings = Literal["none", "sound", "out of action"]


def left_of(damage: int, limit: int) -> str:
    """What that damage leaves of a limit, such as "7/12". It goes below 0, which tells how near death is."""
    return f"{plain(limit - damage)}/{limit}"


def stage_at(stage: str, damage: int, limit: int) -> str:
    """What that much damage leads to, by what is then left: "dead at −12"."""
    return f"{stage} at {plain(limit - damage)}"


def now_left(place: str, damage: int, limit: int) -> Message:
    """The arithmetic that ends a wound, such as "right arm 1/4" or "HP 7/12"."""
    told = message("health.left", "{place} {left}", place=place, left=left_of(damage, limit))
    return told.filled(damage=damage, limit=limit)  # For `cran replay`, which counts damage.


def left_changes(place: str, before: int, after: int, limit: int) -> Message:
    """The arithmetic of a change from one damage to another, such as "HP 3/12 → 7/12"."""
    was = left_of(before, limit)
    told = message("health.changes", "{place} {was} → {now}", place=place, was=was, now=left_of(after, limit))
    return told.filled(damage_before=before, damage=after)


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
    is_object: bool = False

    @property
    def share_left(self) -> float:
        """How full a health bar is."""
        return max(0.0, 1 - self.damage / max(1, self.limit)) if self.state == "active" else 0.0

    @property
    def health(self) -> str:
        """What is left of the limit, such as "7/12 HP"."""
        return f"{left_of(self.damage, self.limit)} {self.unit}"

    @property
    def stages(self) -> str:
        """Where they fall and where they die, or where an object breaks."""
        falls = stage_at("breaks" if self.is_object else "unconscious", self.limit, self.limit)
        return falls if self.dead_at is None else f"{falls}, {stage_at('dead', self.dead_at, self.limit)}"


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
