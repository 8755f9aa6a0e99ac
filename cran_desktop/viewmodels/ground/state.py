"""All that a ground's canvas shows. What is not in a `GroundState` cannot reach the screen."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from cran_desktop.rules.ground.geometry import Box, Point
from cran_desktop.rules.ground.maps import Grid, Surface
from cran_desktop.rules.model.sheet import State
from cran_desktop.viewmodels.ground.overlays import Overlay

WallLook = Literal["wall", "low", "parapet", "door", "open door"]
Sign = Literal["slow", "higher", "harm", "situation"]
Side = Literal["party", "foes", "others"]
CARRIER_LENGTH = 1.9  # Of the token of a mount or a vehicle, as a multiple of its width.


class WallShape(NamedTuple):
    """A piece of wall as it is drawn. `door` is a door's id."""

    start: Point
    end: Point
    look: WallLook = "wall"
    door: str = ""
    secret: bool = False


@dataclass(frozen=True)
class ZoneShape:
    """A zone as it is drawn. It has a sign for each kind of rule, and `rules` has them in words."""

    id: str
    name: str
    corners: tuple[Point, ...]
    surface: Surface
    box: Box
    label_at: Point
    label_room: float
    signs: tuple[Sign, ...] = ()
    rules: str = ""
    secret: bool = False


@dataclass(frozen=True)
class Scenery:
    """What seldom changes. `picture` is the id of the picture that fills the `edges`.

    A `bold_grid` is one to stand miniatures on.
    """

    edges: Box | None = None
    surface: Surface = "grass"
    picture: str = ""
    grid: Grid = field(default_factory=Grid)
    walls: tuple[WallShape, ...] = ()
    zones: tuple[ZoneShape, ...] = ()
    bold_grid: bool = False


class Face(NamedTuple):
    """How a token looks, wherever it stands. `portrait` is a picture in base 64.

    Health is a bar of `share_left`, or with none the `word`.
    """

    initials: str
    side: Side = "party"
    facing: float | None = None
    portrait: str = ""
    share_left: float | None = None
    word: str = ""
    state: State = "active"
    is_object: bool = False
    is_carrier: bool = False
    flying: bool = False
    acting: bool = False
    targeted: bool = False
    selected: bool = False
    hidden: bool = False
    unseen: bool = False


class Token(NamedTuple):
    """Someone on the ground. `about` is their name and health, for a tooltip."""

    id: str
    at: Point
    radius: float
    face: Face
    about: str = ""
    aboard: tuple[str, ...] = ()  # The ids of those whom it carries, the driver first.


class FogArea(NamedTuple):
    """A polygon from which the fog was lifted, or over which it was laid again."""

    lifted: bool
    corners: tuple[Point, ...]


@dataclass(frozen=True)
class FogState:
    """The fog, which covers all but what its `areas`, in order, have lifted within the `extent`."""

    extent: Box
    areas: tuple[FogArea, ...] = ()
    opaque: bool = False


@dataclass(frozen=True)
class GroundState:
    """One moment of a ground. When the `subject` changes it is another ground, and the view is fitted to it."""

    subject: str = ""
    scenery: Scenery = field(default_factory=Scenery)
    tokens: tuple[Token, ...] = ()
    fog: FogState | None = None
    overlays: tuple[Overlay, ...] = ()

    def box_of_tokens(self) -> Box | None:
        """The box that holds everyone, if there is anyone."""
        if not self.tokens:
            return None
        return Box.around([one.at for one in self.tokens]).grown(max(one.radius for one in self.tokens))

    def box_of_map(self) -> Box | None:
        """The map's edges, or else the box that holds all that may be seen on it."""
        if self.scenery.edges:
            return self.scenery.edges
        if self.fog and self.fog.opaque:
            return self.box_of_tokens()
        points = [one.at for one in self.tokens]
        points += [end for wall in self.scenery.walls for end in (wall.start, wall.end)]
        points += [corner for zone in self.scenery.zones for corner in zone.corners]
        return Box.around(points).grown(1) if points else None
