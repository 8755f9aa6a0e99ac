"""A combatant in their turn: their stance, their command, and the plan that is offered to them."""

from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Generic, Literal

from cran_desktop.rules.core.engine import Option
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.explained import Sum
from cran_desktop.rules.ground.geometry import Point
from cran_desktop.rules.ground.maps import check_point
from cran_desktop.rules.model.area import Area
from cran_desktop.rules.model.fields import Checked, FieldSpec
from cran_desktop.rules.model.sheet import S

MAX_LEGS = 1000
CHOOSE_EACH = "choose"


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
    attacks_left: tuple[
        str, ...
    ] = ()  # The weapons of a routine that is under way. The turn goes on for them.


@dataclass(frozen=True)
class Fighter(Generic[S]):
    """A sheet together with its stance: a combatant as a rule system sees them."""

    sheet: S
    stance: Stance = field(default_factory=Stance)

    def with_sheet(self, **changes: Any) -> "Fighter[S]":
        """The fighter with those fields of the sheet changed."""
        return Fighter(replace(self.sheet, **changes), self.stance)

    def with_stance(self, **changes: Any) -> "Fighter[S]":
        """The fighter with those fields of the stance changed."""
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
    use: str = ""  # A thing, a task or the like that the turn goes on: see `using_in_a_turn`.
    then: str = ""  # With CHOOSE_EACH, rolling everything stops before a routine's next attack.
    distance: Annotated[float | None, FieldSpec("Distance", low=0, high=10**9, unit="m")] = None
    situations: tuple[str, ...] = ()
    modifier: Annotated[int, FieldSpec("The GM's modifier")] = 0
    defence_modifier: Annotated[int, FieldSpec("The GM's modifier")] = 0
    more_targets: tuple[str, ...] = ()
    # On the ground: the ends of the legs walked first, which unless `steered` are the app's way to the target.
    path: tuple[Point, ...] = ()
    steered: bool = False
    face: float | None = None
    boards: bool = False  # Whether the move ends with getting on the target, a mount or a vehicle.
    opens: str = ""  # The id of a door that is opened as the move ends.
    unticked: tuple[str, ...] = ()  # Keys of the plan's `ground_terms` that are not to count.
    point: Point | None = None  # Where an area is aimed. Its victims are the context's targets.
    auto_aimed: bool = False  # Whether the point is the app's own, which is found anew for each plan.

    def __post_init__(self) -> None:
        super().__post_init__()
        if len(self.path) > MAX_LEGS:
            raise Refusal(f"A move may have at most {MAX_LEGS} legs.")
        for point in self.path:
            check_point(point)
        if self.point is not None:
            check_point(self.point)

    @property
    def targets(self) -> tuple[str, ...]:
        """The ids of all at whom it is aimed, each once."""
        return tuple(dict.fromkeys(who for who in (self.target, *self.more_targets) if who))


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
    does: str = ""  # Its effects, in words.
    warning: str = ""
    refusal: str = ""
    first: Command | None = None  # What had better come before it, such as loading or drawing a weapon.
    shortfall: int = 0  # How much higher an attack's rating must be before any roll could hit.
    aim_manoeuvre: str = ""  # The one that would steady this shot, if there is one.
    aim_left: int = 0  # How much more that could add, over any number of turns.

    # For the ground. A blow or a touch has a `reach`, which is the widest gap; a shot or a spell has a `max_range`.
    reach: float | None = None
    max_range: float | None = None
    area: Area | None = None  # What it covers, if it catches all who are there.
    ground_terms: tuple[Option, ...] = ()  # What the ground adds to it, also what is unticked.
    metres_moved: float = 0  # How much of the `movement` its path takes.
    # How it breaks the rules of the ground: warnings at the table, errors in a file.
    faults: tuple[str, ...] = ()

    @property
    def folded(self) -> Option | None:
        """Its manoeuvre, if that is one of those that are not in sight."""
        return next(
            (one for one in self.manoeuvres if one.folded and one.key == self.command.manoeuvre), None
        )

    def over(self, area: Area) -> "Plan":
        """The plan as one that covers an area. It has no reach, and only a circle has a range."""
        if area.is_circle:
            return replace(self, area=area, reach=None, max_range=self.max_range or 0)
        return replace(self, area=area, reach=None, max_range=None, takes_distance=False)


@dataclass(frozen=True, kw_only=True)
class Harm(Checked):
    """Damage that the GM deals directly: a trap, a fall, a wound to be recorded."""

    amount: Annotated[int, FieldSpec("Damage", low=0, high=999_999)]
    location: str = "body"
    ignores_armour: bool = False
    damage_type: str = ""
