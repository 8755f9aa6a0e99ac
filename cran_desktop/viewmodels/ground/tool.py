"""What a canvas hands its input to, and what it tells of the pointer."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Literal

from cran_desktop.rules.ground import geometry
from cran_desktop.rules.ground.geometry import Box, Point
from cran_desktop.rules.ground.maps import Grid, Zone
from cran_desktop.viewmodels.ground.grid import cell_centre, rounded
from cran_desktop.viewmodels.ground.overlays import Overlay
from cran_desktop.viewmodels.ground.spreading import Drawn
from cran_desktop.viewmodels.ground.state import Scenery, Token, ZoneShape

Cursor = Literal["arrow", "cross", "hand", "move"]


@dataclass(frozen=True)
class Pointer:
    """Where the pointer is, in metres, and the ids of the topmost token, door and zone under it.

    `slack` is how many metres away a thing still counts as under it. Alt makes it `free` of snapping, and Shift or
    Ctrl is for `adding` to a selection.
    """

    at: Point
    token: str = ""
    door: str = ""
    zone: str = ""
    slack: float = 0.25
    grid: Grid = field(default_factory=Grid)
    free: bool = False
    adding: bool = False
    token_centre: Point | None = None

    @property
    def in_cell(self) -> Point:
        """Where a token would be put down."""
        return rounded(self.at) if self.free else cell_centre(self.grid, self.at)

    @property
    def on_token_or_cell(self) -> Point:
        """Where a distance is measured from."""
        return self.token_centre if self.token_centre and not self.free else self.in_cell


def token_at(drawn: Sequence[Drawn], at: Point) -> Token | None:
    return next((one.token for one in reversed(drawn) if one.covers(at)), None)


def door_at(scenery: Scenery, at: Point, slack: float) -> str:
    gaps = [
        (geometry.distance_to_segment(at, one.start, one.end), one.door) for one in scenery.walls if one.door
    ]
    gap, door = min(gaps, default=(0, ""))
    return door if gap <= slack else ""


def zone_at(zones: Sequence[Zone | ZoneShape], at: Point) -> str:
    near = (one for one in reversed(zones) if Box.around(one.corners).contains(at))
    return next((one.id for one in near if geometry.is_inside(at, one.corners)), "")


class Tool:
    """A way to use the pointer and the keys on a ground. This one takes nothing, so every drag pans.

    After each call the canvas asks again for `overlays` and `cursor`. A Refusal is shown to the user.
    """

    def press(self, pointer: Pointer) -> bool:
        """The left button goes down. True takes the gesture: `move` and `release` follow. False leaves it to pan."""
        return False

    def move(self, pointer: Pointer) -> None:
        """The pointer is dragged. It is not called for the few pixels that a hand slips in a click."""

    def release(self, pointer: Pointer) -> None:
        """The gesture that `press` took ends."""

    def click(self, pointer: Pointer) -> None:
        """A press that was not taken ends without having panned."""

    def double_click(self, pointer: Pointer) -> bool:
        """The second press of two. False has it treated as any press."""
        return False

    def hover(self, pointer: Pointer | None) -> None:
        """The pointer moves with no button down, or with None leaves."""

    def wanted_keys(self) -> Collection[str]:
        """The keys that it wants now, ahead of panning and the window's shortcuts: "Esc", "Return", "Shift+Left"."""
        return ()

    def key(self, name: str) -> None:
        """One of its `wanted_keys` is pressed."""

    def cancel(self) -> None:
        """Drops whatever is half done, as when another tool takes its place."""

    def overlays(self) -> tuple[Overlay, ...]:
        return ()

    def cursor(self) -> Cursor:
        return "arrow"

    def hint(self) -> str:
        """One line that says what it does next."""
        return ""
