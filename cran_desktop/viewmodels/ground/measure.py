"""The Measure tool."""

import math
from collections.abc import Collection
from itertools import pairwise

from cran_desktop.rules.core.formatting import feet, metres
from cran_desktop.rules.ground.geometry import Point
from cran_desktop.viewmodels.ground.overlays import Overlay, Route
from cran_desktop.viewmodels.ground.tool import Cursor, Pointer, Tool


class Measure(Tool):
    """Measures along a drag, from the middle of a token or a cell. The line stays until the next one."""

    def __init__(self) -> None:
        self._points: list[Point] = []
        self._in_feet = False

    def press(self, pointer: Pointer) -> bool:
        self._in_feet = pointer.grid.is_in_feet
        at = pointer.on_token_or_cell
        self._points = [*self._points, at] if pointer.adding and self._points else [at, at]
        return True

    def move(self, pointer: Pointer) -> None:
        if self._points:
            self._points[-1] = pointer.on_token_or_cell

    def wanted_keys(self) -> Collection[str]:
        return ("Esc",) if self._points else ()

    def key(self, name: str) -> None:
        self.cancel()

    def cancel(self) -> None:
        self._points = []

    def length(self) -> float:
        return sum(math.dist(*leg) for leg in pairwise(self._points))

    def _told(self) -> str:
        length = self.length()
        return f"{feet(length)} = {metres(length)}" if self._in_feet else metres(length)

    def overlays(self) -> tuple[Overlay, ...]:
        return (Route(tuple(self._points), self._told()),) if self.length() else ()

    def cursor(self) -> Cursor:
        return "cross"

    def hint(self) -> str:
        if self.length():
            return f"{self._told()}. Shift and a click add a leg; Esc clears it."
        return "Drag to measure. Alt turns snapping off."
