"""What the characters of every system have."""

from dataclasses import dataclass, field, replace
from typing import Annotated, Literal, Self, TypeVar

from cran_desktop.rules.core.explained import counted, signed
from cran_desktop.rules.model.fields import Checked, FieldSpec, Name, Size
from cran_desktop.rules.model.records import Record

Role = Literal["party", "foe", "copy"]
TimeUnit = Literal["turns", "minutes", "hours", "days"]
State = Literal["active", "unconscious", "dead", "broken"]
HistoryKind = Literal["start", "purchase", "award", "edit"]
MINUTES = {"minutes": 1, "hours": 60, "days": 24 * 60}


def time_span(amount: int, unit: str) -> str:
    """`unit` is a TimeUnit: "1 turn", "3 hours"."""
    return counted(amount, unit.removesuffix("s"))


@dataclass(frozen=True)
class Belonging:
    """An item that can change hands, as a list shows it."""

    id: str
    name: str
    quantity: int
    numbers: str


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
        parts, rest = [], self.minutes
        for unit, length in reversed(MINUTES.items()):
            amount, rest = divmod(rest, length)
            if amount:
                parts.append(time_span(amount, unit))
        return " ".join(parts)


@dataclass(frozen=True, kw_only=True)
class HistoryLine(Checked):
    """A line of a character's history, with the points that it gave (positive) or cost (negative)."""

    id: str
    kind: HistoryKind
    text: Annotated[str, FieldSpec("Text", long=True)]
    points: Annotated[int, FieldSpec("Points", low=-(10**15), high=10**15)] = 0
    unit: str = "exp"
    date: str = ""


@dataclass(frozen=True)
class Stamp:
    """An id and a date from outside, since rules have no clock or chance of their own."""

    id: str
    date: str = ""


@dataclass(frozen=True)
class Problem:
    """Something about a sheet that is not legal, or with `warning` only unusual."""

    text: str
    warning: bool = False


@dataclass(frozen=True, kw_only=True)
class Sheet(Record):
    """A party member, a foe, or a foe's `copy` that belongs to one fight.

    Mappings in sheets are left out of the hash (never of equality), so that sheets can be keys of caches.
    """

    shelf = "character"

    role: Role = "party"
    description: Annotated[str, FieldSpec("Description", long=True)] = ""
    notes: Annotated[str, FieldSpec("Notes", long=True)] = ""
    portrait: str = ""
    finished: bool = False
    is_object: bool = False
    size: Size = 1.8
    money: Annotated[float, FieldSpec("Money", low=-(10**12), high=10**12)] = 0
    threat: Annotated[str, FieldSpec("Threat", "How dangerous this foe is.")] = ""
    retired: bool = False  # A foe that is kept, and no longer offered for fights.
    conditions: tuple[Condition, ...] = ()
    history: tuple[HistoryLine, ...] = field(default=(), hash=False)

    @property
    def group(self) -> str:
        return self.role

    def with_history(
        self, stamp: Stamp, kind: HistoryKind, text: str, points: int = 0, unit: str = "exp"
    ) -> Self:
        deed_id = f"{stamp.id}-{len(self.history)}"
        deed = HistoryLine(id=deed_id, kind=kind, text=text, points=points, unit=unit, date=stamp.date)
        return replace(self, history=(*self.history, deed))


S = TypeVar("S", bound=Sheet)
