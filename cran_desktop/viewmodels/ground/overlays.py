"""What a screen or a tool lays over the ground. Places and lengths are in metres."""

from dataclasses import dataclass
from typing import Literal

from cran_desktop.rules.ground.geometry import Box, Point

Tone = Literal["text", "muted", "accent", "good", "harm"]


@dataclass(frozen=True)
class Route:
    """A way through `points`, from its start, with a `label` such as its metres.

    With a `radius` it ends in a ghost of that size. A `faulty` one breaks a rule, and is dotted and crossed.
    """

    points: tuple[Point, ...]
    label: str = ""
    radius: float = 0
    facing: float | None = None
    faulty: bool = False


@dataclass(frozen=True)
class Ring:
    """A labelled circle, such as a manoeuvre's allowance. It is dashed unless it is the `chosen` one."""

    centre: Point
    metres: float
    label: str = ""
    chosen: bool = False


@dataclass(frozen=True)
class Shading:
    """Square places, each a centre and a strength from 0 to 1. A strength of None is shown as a mere dot."""

    places: tuple[tuple[Point, float | None], ...]
    cell: float = 1


@dataclass(frozen=True)
class Heat:
    """Places of harm, each a centre and a strength from 0 to 1. They glow `metres` round, and run into each other."""

    places: tuple[tuple[Point, float], ...]
    metres: float = 1.5


@dataclass(frozen=True)
class Tag:
    """A few words, centred on a point."""

    at: Point
    text: str
    tone: Tone = "text"
    size: int = 12  # Of its letters, in pixels.


@dataclass(frozen=True)
class TokenTag:
    """A few words beside someone's token: beneath it or `above` it, if there is room there.

    One that is `optional` is left out where it would cover a token or another tag.
    """

    who: str
    text: str
    tone: Tone = "text"
    above: bool = False
    optional: bool = False


@dataclass(frozen=True)
class Patch:
    """What an area covers: as it is aimed, aimed against the rules, or where it has just been."""

    points: tuple[Point, ...]
    look: Literal["aimed", "faulty", "past"] = "aimed"


@dataclass(frozen=True)
class Outline:
    """A line through points: a rubber band, or a thing that is being drawn or is selected."""

    points: tuple[Point, ...]
    closed: bool = False

    @staticmethod
    def band(one: Point, other: Point) -> "Outline":
        """The upright rectangle between two opposite corners."""
        return Outline((one, (other[0], one[1]), other, (one[0], other[1])), closed=True)


@dataclass(frozen=True)
class Lines:
    """Any number of separate lines, such as the walls that are selected."""

    sides: tuple[tuple[Point, Point], ...]


@dataclass(frozen=True)
class Handles:
    """Small squares on the points that can be dragged, or that a click would land on."""

    points: tuple[Point, ...]


@dataclass(frozen=True)
class Ping:
    """A mark that ripples when it first appears. Another `number` makes it ripple again at the same place."""

    at: Point
    number: int = 0


@dataclass(frozen=True)
class Frame:
    """A labelled box, such as what the TV shows."""

    box: Box
    label: str = ""


Overlay = Route | Ring | Shading | Heat | Tag | TokenTag | Patch | Outline | Lines | Handles | Ping | Frame
