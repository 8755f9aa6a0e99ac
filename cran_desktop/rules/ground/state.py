"""What a fight stores of its ground: which map, which doors are open, where the fog has lifted, and what areas left."""

from dataclasses import dataclass
from typing import Literal

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.messages import Named
from cran_desktop.rules.ground.geometry import Point
from cran_desktop.rules.ground.maps import MAX_CORNERS, MAX_ZONES, Zone, check_point
from cran_desktop.rules.model.fields import Checked

Fog = Literal["none", "by sight", "by hand"]


@dataclass(frozen=True, kw_only=True)
class FogMark(Checked):
    """One change to the fog. Later marks go over earlier ones.

    A `look` lifts it from all that can be seen from its one point, with those doors open. `reveal` and `cover` lift
    and lay it inside the polygon of their points.
    """

    kind: Literal["look", "reveal", "cover"]
    points: tuple[Point, ...]
    open_doors: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        fitting = range(1, 2) if self.kind == "look" else range(3, MAX_CORNERS + 1)
        if len(self.points) not in fitting:
            raise Refusal(
                f"A look is from one point, and an area of fog has from 3 to {MAX_CORNERS} corners."
            )
        for point in self.points:
            check_point(point)


@dataclass(frozen=True, kw_only=True)
class FightZone(Checked):
    """A zone that an area left in one fight. It is as secret as its `source`, the entry that it is named after.

    It lasts until its `maker`'s turn in the round that it `ends_in_round`, or with none until the fight ends.
    """

    zone: Zone
    source: str = ""
    maker: str = ""
    ends_in_round: int | None = None

    def named(self) -> Named:
        """Its name, for a message. While its source is secret, players know it by how it looks."""
        return Named(self.source, self.zone.name, bool(self.source), self.zone.surface.capitalize())


@dataclass(frozen=True, kw_only=True)
class Ground(Checked):
    """A fight's ground. Unless it is `on`, nobody has a position that counts.

    With no `map` it is open. Until it is `arranged` by hand, the sides of a prepared fight line themselves up.
    Once it is `explored`, which is when the players are shown it, fog stays lifted even before the fight begins.
    """

    on: bool = False
    map: str = ""
    open_doors: tuple[str, ...] = ()
    arranged: bool = False
    explored: bool = False
    fog: Fog = "none"
    fog_marks: tuple[FogMark, ...] = ()
    zones: tuple[FightZone, ...] = ()
    last_blast: tuple[Point, ...] = ()  # The outline of the area that has just taken effect.

    def __post_init__(self) -> None:
        if len(self.zones) > MAX_ZONES or len(self.last_blast) > MAX_CORNERS:
            raise Refusal(f"A fight may have at most {MAX_ZONES} zones of its own, of {MAX_CORNERS} corners.")
        for point in self.last_blast:
            check_point(point)

    @property
    def own_zones(self) -> tuple[Zone, ...]:
        """The zones that it has besides those of its map."""
        return tuple(one.zone for one in self.zones)

    def cleared(self) -> "Ground":
        """The ground without what areas have left on it."""
        return self.but(zones=(), last_blast=())
