"""The tool that lifts and lays the fog by hand."""

import math
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace

from cran_desktop.rules.ground import geometry
from cran_desktop.rules.ground.geometry import Point
from cran_desktop.rules.ground.maps import MAX_CORNERS
from cran_desktop.viewmodels.ground.grid import grid_point, rounded
from cran_desktop.viewmodels.ground.overlays import Outline, Overlay
from cran_desktop.viewmodels.ground.tool import Cursor, Pointer, Tool


@dataclass(frozen=True)
class BrushState:
    """Whether the brush is in hand, whether it `lifts` the fog or lays it, and whether it is a lasso or a box."""

    in_hand: bool = False
    lifts: bool = True
    is_lasso: bool = False


class FogBrush(Tool):
    """Drags out a box, which snaps to the grid, or a lasso. `mark` is given its corners, and whether to lift."""

    def __init__(self, mark: Callable[[Sequence[Point], bool], object]) -> None:
        self._mark = mark
        self.state = BrushState()
        self._points: list[Point] = []

    def take_up(self) -> None:
        self.state = replace(self.state, in_hand=True)

    def put_down(self) -> None:
        self.cancel()
        self.state = replace(self.state, in_hand=False)

    def set_lifts(self, lifts: bool) -> None:
        self.state = replace(self.state, lifts=lifts)

    def set_lasso(self, is_lasso: bool) -> None:
        self.cancel()
        self.state = replace(self.state, is_lasso=is_lasso)

    def press(self, pointer: Pointer) -> bool:
        self._points = [self._place(pointer)]
        return True

    def move(self, pointer: Pointer) -> None:
        if not self._points:
            return
        at = self._place(pointer)
        if not self.state.is_lasso:
            self._points[1:] = [at]
        elif math.dist(at, self._points[-1]) > pointer.slack / 2:
            if len(self._points) == MAX_CORNERS:
                self._points = self._points[::2]
            self._points.append(at)

    def release(self, pointer: Pointer) -> None:
        corners = self._corners()
        self.cancel()
        if _has_area(corners):
            self._mark(corners, self.state.lifts != pointer.adding)

    def wanted_keys(self) -> Collection[str]:
        return ("Esc",)

    def key(self, name: str) -> None:
        if self._points:
            self.cancel()
        else:
            self.put_down()

    def cancel(self) -> None:
        self._points = []

    def overlays(self) -> tuple[Overlay, ...]:
        corners = self._corners()
        return (Outline(corners, closed=True),) if corners else ()

    def cursor(self) -> Cursor:
        return "cross"

    def hint(self) -> str:
        if self.state.lifts:
            return "Drag to reveal. With Shift, it covers. Esc ends it."
        return "Drag to cover. With Shift, it reveals. Esc ends it."

    def _place(self, pointer: Pointer) -> Point:
        return (
            rounded(pointer.at)
            if pointer.free or self.state.is_lasso
            else grid_point(pointer.grid, pointer.at)
        )

    def _corners(self) -> tuple[Point, ...]:
        if len(self._points) < 2:
            return ()
        return tuple(self._points) if self.state.is_lasso else Outline.band(*self._points).points


def _has_area(corners: Sequence[Point]) -> bool:
    """False for a click, and for a drag along one line."""
    if not corners:
        return False
    furthest = max(corners, key=lambda one: math.dist(one, corners[0]))
    return any(geometry.distance_to_segment(one, corners[0], furthest) > 0.01 for one in corners)
