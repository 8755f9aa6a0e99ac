"""What goes into one combatant's turn, and what comes out of it."""

from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Generic, Literal

from cran_desktop.rules.core.engine import Option
from cran_desktop.rules.core.explained import Sum
from cran_desktop.rules.model.fields import Checked, FieldSpec
from cran_desktop.rules.model.log import LogLine
from cran_desktop.rules.model.sheet import S, State

Mark = Literal["stunned", "crippled", "shattered", "wounded", "dropped"]


@dataclass(frozen=True, kw_only=True)
class Stance(Checked):
    """What a combatant is in the middle of. It ends with the fight; a system uses the parts that it needs."""

    manoeuvre: str = ""
    defences_used: int = 0
    stunned: bool = False
    aim: int = 0
    spell: str = ""
    casting_turns: int = 0
    situations: tuple[str, ...] = ()


@dataclass(frozen=True)
class Fighter(Generic[S]):
    sheet: S
    stance: Stance = field(default_factory=Stance)

    def with_sheet(self, **changes: Any) -> "Fighter[S]":
        return Fighter(replace(self.sheet, **changes), self.stance)

    def with_stance(self, **changes: Any) -> "Fighter[S]":
        return Fighter(self.sheet, self.stance.but(**changes))


@dataclass(frozen=True, kw_only=True)
class Command(Checked):
    """What a combatant sets out to do. A field left empty takes the usual choice."""

    manoeuvre: str = ""
    target: str = ""
    style: str = ""
    weapon: str = ""
    location: str = ""
    spell: str = ""
    ready: str = ""
    distance: Annotated[float | None, FieldSpec("Distance", low=0, high=10**9, unit="m")] = None
    situations: tuple[str, ...] = ()
    modifier: Annotated[int, FieldSpec("The GM's modifier")] = 0
    defence_modifier: Annotated[int, FieldSpec("The GM's modifier")] = 0


@dataclass(frozen=True)
class Outcome(Generic[S]):
    """`fighters` are those whom the action may have changed, as they are now."""

    fighters: tuple[Fighter[S], ...]
    lines: tuple[LogLine, ...] = ()
    result: str = "none"
    damage: int = 0
    degrees: int = 0
    marks: frozenset[Mark] = frozenset()
    margin: int = 0  # How far a task's roll was from its target, either way.


@dataclass(frozen=True)
class Picker:
    """The options for one field of a Command."""

    field: str
    label: str
    options: tuple[Option, ...]


@dataclass(frozen=True, kw_only=True)
class Plan:
    """A command with its gaps filled, what else could be chosen, and why it cannot be done, if so."""

    command: Command
    title: str
    manoeuvres: tuple[Option, ...]
    movement: Sum
    pickers: tuple[Picker, ...] = ()
    situations: tuple[Option, ...] = ()
    attacks: bool = False
    takes_target: bool = False
    turns: int = 1  # Until it takes effect.
    meant_for: Literal["enemy", "friend", "wounded friend"] = "enemy"
    takes_distance: bool = False
    rating_name: str = ""
    rating: Sum | None = None
    warning: str = ""
    refusal: str = ""
    first: Command | None = None  # What had better come before it, such as loading or drawing a weapon.


@dataclass(frozen=True)
class Vitals:
    """How someone is doing. `word` is all that players are told of a foe."""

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
        return f"{max(0, self.limit - self.damage)}/{self.limit} {self.unit}"


@dataclass(frozen=True)
class Hurt:
    """One of someone's damage totals. `place` is empty for the body as a whole; `state` is what it has led to."""

    place: str
    damage: int
    limit: int
    state: str = ""


@dataclass(frozen=True, kw_only=True)
class Harm(Checked):
    """Damage that the GM deals directly: a trap, a fall, a wound to be recorded."""

    amount: Annotated[int, FieldSpec("Damage", low=0, high=999_999)]
    location: str = "body"
    ignores_armour: bool = False
    damage_type: str = ""


def health_word(state: State, damage: int, limit: int, is_object: bool) -> str:
    if state != "active":
        return state
    if is_object:
        return "damaged" if damage else "intact"
    if 2 * damage >= limit:
        return "badly hurt"
    return "hurt" if damage else "unhurt"
