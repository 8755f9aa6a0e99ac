"""What a fight stores of its ground: which map, which doors are open, and where the fog has lifted."""

from dataclasses import dataclass
from typing import Literal

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.ground.geometry import Point
from cran_desktop.rules.ground.maps import MAX_CORNERS, check_point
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
