"""Effects, which anything can have: damage, healing, and conditions with the modifiers that they bring."""

from dataclasses import dataclass
from typing import Annotated, Literal

from cran_desktop.rules.core.formatting import signed
from cran_desktop.rules.core.messages import Amount, Message, Named, message, rendered
from cran_desktop.rules.model.fields import Checked, FieldSpec, Name

TimeUnit = Literal["turns", "minutes", "hours", "days"]
MINUTES = {"minutes": 1, "hours": 60, "days": 24 * 60}


def time_span(amount: int | Amount, unit: str) -> Message:
    """A length of time in one TimeUnit: "1 turn", "3 hours"."""
    match unit:
        case "turns":
            return message("time.turns", "{turns:turn|turns}", turns=amount)
        case "minutes":
            return message("time.minutes", "{minutes:minute|minutes}", minutes=amount)
        case "hours":
            return message("time.hours", "{hours:hour|hours}", hours=amount)
        case _:
            return message("time.days", "{days:day|days}", days=amount)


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
class DamageEffect(Checked):
    """Damage to the body as a whole."""

    dice: Annotated[str, FieldSpec("Damage", dice=True, required=True)]
    damage_type: Annotated[str, FieldSpec("Damage type", "Such as fire.")] = ""
    ignores_armour: Annotated[bool, FieldSpec("Ignores armour")] = False


@dataclass(frozen=True, kw_only=True)
class HealingEffect(Checked):
    """Healing, which works as rest does."""

    dice: Annotated[str, FieldSpec("Healing", dice=True, required=True)]


@dataclass(frozen=True, kw_only=True)
class Condition(Checked):
    """Something that lasts: for `turns` of its owner's, for `minutes`, or with neither until removed.

    `each_turn` is rolled as its owner's turn begins. `source` is the id of the entry that caused it, if one did:
    the condition is as secret as that entry.
    """

    name: Name
    effects: tuple[Modifier, ...] = ()
    turns: Annotated[int | None, FieldSpec("Turns", low=0, high=1_000_000)] = None
    minutes: Annotated[int | None, FieldSpec("Minutes", low=0, high=1_000_000_000)] = None
    each_turn: tuple[DamageEffect, ...] = ()
    source: str = ""

    @staticmethod
    def lasting(name: str, effects: tuple[Modifier, ...], amount: int, unit: TimeUnit) -> "Condition":
        """A condition that lasts so many turns, minutes, hours or days."""
        if unit == "turns":
            return Condition(name=name, effects=effects, turns=amount)
        return Condition(name=name, effects=effects, minutes=amount * MINUTES[unit])

    def is_called(self, name: str) -> bool:
        """Whether it has that name, in any letter case."""
        return self.name.strip().casefold() == name.strip().casefold()

    def named(self, stand_in: str = "a condition") -> Named:
        """Its name, for a message. Once its source is deleted nothing says that it was open, so it is secret."""
        return Named(self.source, self.name, bool(self.source), stand_in)

    def remaining(self, owner: str = "") -> Message:
        """How long it has left. `owner` is the id of the one who is under it."""
        if self.turns:
            return time_span(Amount(self.turns, owner), "turns")
        if self.turns == 0:
            return message("condition.last_turn", "ends this turn")
        if self.minutes is None:
            return message("condition.endless", "until removed")

        parts = []
        rest = self.minutes
        for unit, length in reversed(MINUTES.items()):
            amount, rest = divmod(rest, length)
            if amount:
                parts.append(time_span(Amount(amount, owner), unit))
        span = parts.pop() if parts else time_span(0, "minutes")
        for larger in reversed(parts):
            span = message("time.and", "{larger} {smaller}", larger=larger, smaller=span)
        return span

    @property
    def time_left(self) -> str:
        """How long it has left, in words."""
        return rendered(self.remaining())


@dataclass(frozen=True, kw_only=True)
class ConditionEffect(Checked):
    """An effect that puts someone under a condition for a while. The condition's own time is not used."""

    condition: Condition
    duration: Annotated[int, FieldSpec("Duration", low=1)]
    unit: Annotated[TimeUnit, FieldSpec("Duration unit")] = "turns"

    @property
    def timed(self) -> Condition:
        """The condition as it begins."""
        if self.unit == "turns":
            return self.condition.but(turns=self.duration, minutes=None)
        return self.condition.but(turns=None, minutes=self.duration * MINUTES[self.unit])


@dataclass(frozen=True, kw_only=True)
class EndConditionEffect(Checked):
    """An effect that ends the condition of that name."""

    name: Name


Effect = DamageEffect | HealingEffect | ConditionEffect | EndConditionEffect
