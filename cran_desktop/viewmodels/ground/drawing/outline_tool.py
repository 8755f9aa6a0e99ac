"""The base of the tools that draw an outline, by a drag or by a click at each corner."""

import math
from collections.abc import Collection

from cran_desktop.rules.core.formatting import metres
from cran_desktop.rules.ground import geometry
from cran_desktop.rules.ground.geometry import Point
from cran_desktop.viewmodels.ground.drawing.board import Board, nearest
from cran_desktop.viewmodels.ground.overlays import Handles, Outline, Overlay, Tag
from cran_desktop.viewmodels.ground.tool import Cursor, Pointer, Tool


class OutlineTool(Tool):
    """Clicks add corners until the last or the first is clicked again. Before the first, a drag makes a whole shape."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.corners: list[Point] = []
        self._pressed: Point | None = None
        self._next: Point | None = None
        self._slack = 0.0

    def make(self, corners: tuple[Point, ...], closed: bool) -> None:
        """Puts the finished outline on the map."""
        raise NotImplementedError

    def dragged(self, start: Point, end: Point) -> Outline:
        """The shape that a drag makes: a rectangle, or a line if that would be flat."""
        if start[0] == end[0] or start[1] == end[1]:
            return Outline((start, end))
        return Outline.band(start, end)

    def size_of(self, start: Point, end: Point) -> str:
        """The measurements of the shape that a drag makes."""
        return " × ".join(metres(side) for side in (abs(end[0] - start[0]), abs(end[1] - start[1])) if side)

    def press(self, pointer: Pointer) -> bool:
        if self.corners:
            return False  # So that a drag pans, to get at the next corner.
        self.hover(pointer)
        self._pressed = self._next
        return True

    def move(self, pointer: Pointer) -> None:
        self.hover(pointer)

    def release(self, pointer: Pointer) -> None:
        start = self._pressed
        self._pressed = None
        if start is None or self._next is None:
            return
        if self._next == start:
            self.corners = [start]
        else:
            outline = self.dragged(start, self._next)
            self.make(outline.points, outline.closed)

    def click(self, pointer: Pointer) -> None:
        if not self.corners:
            return
        self.hover(pointer)
        if self._next == self.corners[-1]:
            self.finish()
        elif self._next == self.corners[0] and len(self.corners) > 2:
            self.finish(closed=True)
        elif self._next:
            self.corners.append(self._next)

    def double_click(self, pointer: Pointer) -> bool:
        """The first of the two clicks has set the last corner, or has already ended the outline."""
        self.finish()
        return True

    def hover(self, pointer: Pointer | None) -> None:
        if pointer:
            self._slack = pointer.slack
            own = [*self.corners[:1], *self.corners[-1:]]
            self._next = nearest(own, pointer) or self.board.snapped(pointer, self.corners)
        elif not self._pressed:
            self._next = None

    def finish(self, closed: bool = False) -> None:
        corners = tuple(self.corners)
        self.corners = []
        if len(corners) > 1:
            self.make(corners, closed)

    def wanted_keys(self) -> Collection[str]:
        return ("Return", "Esc", "Backspace") if self.corners or self._pressed else ()

    def key(self, name: str) -> None:
        if name == "Return":
            self.finish()
        elif name == "Backspace":
            del self.corners[-1:]
        else:
            self.cancel()

    def cancel(self) -> None:
        self.corners = []
        self._pressed = None

    def overlays(self) -> tuple[Overlay, ...]:
        end = self._next
        points = (*self.corners, end) if end else tuple(self.corners)
        if end and self._pressed and self._pressed != end:
            size = Tag(self._above(end), self.size_of(self._pressed, end), "accent")
            return self.dragged(self._pressed, end), size
        shown: tuple[Overlay, ...] = (Outline(points), Handles(points)) if points else ()
        if end and self.corners and end != self.corners[-1]:
            shown += (Tag(self._above(end), metres(math.dist(self.corners[-1], end)), "accent"),)
        return shown

    def _above(self, point: Point) -> Point:
        return geometry.ahead(point, 0, 2.6 * self._slack)

    def cursor(self) -> Cursor:
        return "cross"
