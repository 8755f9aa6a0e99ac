"""Modifiers and conditions."""

from dataclasses import dataclass
from typing import Annotated, Literal

from cran_desktop.rules.core.formatting import counted, signed
from cran_desktop.rules.model.fields import Checked, FieldSpec, Name

TimeUnit = Literal["turns", "minutes", "hours", "days"]
MINUTES = {"minutes": 1, "hours": 60, "days": 24 * 60}


def time_span(amount: int, unit: str) -> str:
    """`unit` is a TimeUnit: "1 turn", "3 hours"."""
    return counted(amount, unit.removesuffix("s"))


@dataclass(frozen=True, kw_only=True)
class Modifier(Checked):
    """A change to one number. Each system lists the `stat`s that it knows in `RuleSystem.stats`."""

    stat: Annotated[str, FieldSpec("Changes", required=True)]
    amount: Annotated[int, FieldSpec("By")] = 0
    damage_type: Annotated[
        str, FieldSpec("Against", "A type of damage, such as fire; for DR and immunity.")
    ] = ""

    def __str__(self) -> str:
        if self.stat == "immunity":
            return f"immune to {self.damage_type or 'all damage'}"
        against = f" against {self.damage_type}" if self.damage_type else ""
        return f"{self.stat} {signed(self.amount)}{against}"


@dataclass(frozen=True, kw_only=True)
class Condition(Checked):
    """Something that lasts: for `turns` of its owner's, for `minutes`, or with neither until removed."""

    name: Name
    effects: tuple[Modifier, ...] = ()
    turns: Annotated[int | None, FieldSpec("Turns", low=0, high=1_000_000)] = None
    minutes: Annotated[int | None, FieldSpec("Minutes", low=0, high=1_000_000_000)] = None

    @staticmethod
    def lasting(name: str, effects: tuple[Modifier, ...], amount: int, unit: TimeUnit) -> "Condition":
        if unit == "turns":
            return Condition(name=name, effects=effects, turns=amount)
        return Condition(name=name, effects=effects, minutes=amount * MINUTES[unit])

    @property
    def time_left(self) -> str:
        if self.turns is not None:
            return counted(self.turns, "turn") if self.turns else "ends this turn"
        if self.minutes is None:
            return "until removed"
        parts = []
        rest = self.minutes
        for unit, length in reversed(MINUTES.items()):
            amount, rest = divmod(rest, length)
            if amount:
                parts.append(time_span(amount, unit))
        return " ".join(parts)
