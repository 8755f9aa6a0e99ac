"""A map as it is stored: its walls, zones and grid, and where its picture lies."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.formatting import FOOT
from cran_desktop.rules.ground.geometry import Box, Point
from cran_desktop.rules.model.effects import ConditionEffect, DamageEffect, ResistanceRoll
from cran_desktop.rules.model.fields import Checked, FieldSpec, Name
from cran_desktop.rules.model.records import Record

MAX_METRES = 100_000  # From the origin, either way.
MAX_WALLS = 50_000
MAX_ZONES = 500
MAX_CORNERS = 500  # Of one zone.
USUAL_SQUARE = 1.5  # In metres, as on bought maps.

GridShape = Literal["square", "hex rows", "hex columns", "none"]
WallKind = Literal["wall", "low", "parapet", "door"]
Surface = Literal[
    "grass",
    "earth",
    "sand",
    "snow",
    "stone",
    "wood",
    "paving",
    "road",
    "water",
    "mud",
    "trees",
    "rubble",
    "hill",
    "fire",
    "smoke",
    "shadow",
    "roof",
    "metal",
]


def check_point(point: Point) -> None:
    """Raises Refusal for a point that is off any map."""
    if not (abs(point[0]) <= MAX_METRES and abs(point[1]) <= MAX_METRES):
        raise Refusal(f"A position may be at most {MAX_METRES:,} m from 0, 0 either way.")


@dataclass(frozen=True, kw_only=True)
class Wall(Checked):
    """A straight piece of wall. All kinds stop walking; a `wall` and a closed `door` also stop sight.

    A door has an `id`, by which a fight knows that it is open. A `secret` one is a wall to the players until then.
    A wall that came with its map's picture is `in_picture`, and is not drawn over it for the players.
    """

    start: Point
    end: Point
    kind: WallKind = "wall"
    id: str = ""
    secret: bool = False
    in_picture: bool = False

    def __post_init__(self) -> None:
        check_point(self.start)
        check_point(self.end)
        if self.kind == "door" and not self.id:
            raise Refusal("A door needs an id.")

    @property
    def is_full(self) -> bool:
        """Whether it stops sight and flight, when it is not an open door."""
        return self.kind in ("wall", "door")


@dataclass(frozen=True, kw_only=True)
class Zone(Checked):
    """A drawn area, and what it does to those who are in it. Its `surface` is only how it looks."""

    id: str
    name: Name = "Zone"
    corners: tuple[Point, ...]
    surface: Annotated[Surface, FieldSpec("Looks like")] = "mud"
    situation: str = ""  # The key of one of the system's situations.
    higher: Annotated[bool, FieldSpec("Higher ground", "For attacks on anyone outside it.")] = False
    slow: Annotated[bool, FieldSpec("Slow going")] = False
    each_turn: tuple[DamageEffect, ...] = ()
    causes: str = ""  # The id of a condition, as is `ends`. One that the campaign lacks does nothing.
    resistance: ResistanceRoll | None = None  # To what it causes.
    ends: str = ""
    secret: Annotated[bool, FieldSpec("Secret", "Not drawn or named for the players.")] = False

    def __post_init__(self) -> None:
        super().__post_init__()
        if not 3 <= len(self.corners) <= MAX_CORNERS:
            raise Refusal(f"A zone needs from 3 to {MAX_CORNERS} corners.")
        for corner in self.corners:
            check_point(corner)

    @property
    def has_rules(self) -> bool:
        """Whether it is more than scenery."""
        return bool(self.situation or self.higher or self.slow or self.has_effects)

    @property
    def has_effects(self) -> bool:
        """Whether it does anything to whoever begins a turn in it."""
        return bool(self.each_turn or self.causes or self.ends)

    @property
    def harms(self) -> tuple[DamageEffect | ConditionEffect, ...]:
        """Its damage each turn, and then the condition that it causes."""
        if not self.causes:
            return self.each_turn
        return (*self.each_turn, ConditionEffect(causes=self.causes, resistance=self.resistance))


@dataclass(frozen=True, kw_only=True)
class Grid(Checked):
    """The grid, which is only for looks and snapping. `cell` is the width of a square, or of a hex across its flats."""

    shape: Annotated[GridShape, FieldSpec("Grid")] = "square"
    cell: Annotated[float, FieldSpec("Cell", low=0.1, high=1000, unit="m")] = USUAL_SQUARE
    origin: Point = (0, 0)

    def __post_init__(self) -> None:
        super().__post_init__()
        check_point(self.origin)

    @property
    def is_in_feet(self) -> bool:
        """Whether a cell is a whole number of feet, to the millimetre to which a scale is typed."""
        return round(round(self.cell / FOOT) * FOOT, 3) == round(self.cell, 3)


@dataclass(frozen=True, kw_only=True)
class GroundMap(Record):
    """A map of the campaign, which any number of fights can use.

    It covers `width` by `height` metres from 0, 0, or with neither has no edge. `picture` is the id of the picture
    that fills it, which is stored apart.
    """

    shelf = "map"

    width: Annotated[float, FieldSpec("Width", low=0, high=MAX_METRES, unit="m")] = 0
    height: Annotated[float, FieldSpec("Height", low=0, high=MAX_METRES, unit="m")] = 0
    picture: str = ""
    surface: Annotated[Surface, FieldSpec("Ground")] = "grass"
    grid: Grid = field(default_factory=Grid)
    walls: tuple[Wall, ...] = field(default=(), hash=False)
    zones: tuple[Zone, ...] = field(default=(), hash=False)

    def __post_init__(self) -> None:
        super().__post_init__()
        if len(self.walls) > MAX_WALLS:
            raise Refusal(f"A map may have at most {MAX_WALLS:,} pieces of wall.")
        if len(self.zones) > MAX_ZONES:
            raise Refusal(f"A map may have at most {MAX_ZONES} zones.")

    @property
    def group(self) -> str:
        """Its picture, so that the library can tell which pictures are in use without loading any map."""
        return self.picture

    @property
    def doors(self) -> int:
        """How many it has. The pieces of one door share its id."""
        return len({wall.id for wall in self.walls if wall.kind == "door"})

    @property
    def pieces_of_wall(self) -> int:
        """How many it has, apart from its doors."""
        return sum(wall.kind != "door" for wall in self.walls)

    @property
    def edges(self) -> Box | None:
        return Box(0, 0, self.width, self.height) if self.width and self.height else None


OPEN_GROUND = GroundMap(id="", name="Open ground")
