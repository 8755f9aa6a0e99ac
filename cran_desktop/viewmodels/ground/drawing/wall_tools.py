"""The tools that draw walls and doors."""

import math
from collections.abc import Collection
from itertools import pairwise

from cran_desktop.rules.core.messages import message
from cran_desktop.rules.ground import geometry
from cran_desktop.rules.ground.geometry import Point
from cran_desktop.rules.ground.maps import USUAL_SQUARE, Wall, WallKind
from cran_desktop.viewmodels.draft import new_id
from cran_desktop.viewmodels.ground.drawing import edits
from cran_desktop.viewmodels.ground.drawing.board import Board
from cran_desktop.viewmodels.ground.drawing.outline_tool import OutlineTool
from cran_desktop.viewmodels.ground.grid import rounded
from cran_desktop.viewmodels.ground.overlays import Handles, Outline, Overlay
from cran_desktop.viewmodels.ground.tool import Cursor, Pointer, Tool

_UNDO_NAMES = {
    "wall": message("undo.ground.wall", "drawing a wall"),
    "low": message("undo.ground.low_wall", "drawing a low wall"),
    "parapet": message("undo.ground.parapet", "drawing a parapet"),
}
_NARROWEST_DOOR = 0.9  # In metres. A door is one cell wide where that is a likely width for one.
_WIDEST_DOOR = 2.0


class WallTool(OutlineTool):
    """Draws walls of one kind."""

    def __init__(self, board: Board, kind: WallKind) -> None:
        super().__init__(board)
        self._kind = kind

    def make(self, corners: tuple[Point, ...], closed: bool) -> None:
        sides = pairwise((*corners, corners[0]) if closed else corners)
        walls = [Wall(start=start, end=end, kind=self._kind) for start, end in sides]
        self.board.change(edits.with_walls(self.board.map, walls), _UNDO_NAMES[self._kind])

    def hint(self) -> str:
        if self.corners:
            return "Click the next corner. Double-click or Enter ends; Backspace goes back."
        return "Click each corner, or drag a room. Alt turns snapping off."


class DoorTool(Tool):
    """A click puts a door into a wall, and a drag makes one of any width, anywhere."""

    def __init__(self, board: Board, secret: bool) -> None:
        self._board = board
        self._secret = secret
        self._pressed: Point | None = None
        self._door: tuple[Point, Point] | None = None

    def hover(self, pointer: Pointer | None) -> None:
        if not self._pressed:
            walls = self._board.walls_near(pointer) if pointer else []
            self._door = self._door_in(walls[0], pointer) if pointer and walls else None

    def _door_in(self, wall: Wall, pointer: Pointer) -> tuple[Point, Point]:
        cell = self._board.map.grid.cell
        width = cell if _NARROWEST_DOOR <= cell <= _WIDEST_DOOR else USUAL_SQUARE
        length = math.dist(wall.start, wall.end)
        if wall.kind == "door" or length <= 1.2 * width:
            return wall.start, wall.end
        middle = math.dist(wall.start, geometry.nearest_point(pointer.in_cell, wall.start, wall.end))
        first = min(max(0, middle - width / 2), length - width)
        start = geometry.along(wall.start, wall.end, first / length)
        return rounded(start), rounded(geometry.along(wall.start, wall.end, (first + width) / length))

    def press(self, pointer: Pointer) -> bool:
        self.hover(pointer)
        self._pressed = self._board.snapped(pointer)
        return True

    def move(self, pointer: Pointer) -> None:
        if self._pressed and (end := self._board.snapped(pointer)) != self._pressed:
            self._door = (self._pressed, end)

    def double_click(self, pointer: Pointer) -> bool:
        return True

    def release(self, pointer: Pointer) -> None:
        ends = self._door if self._pressed else None
        self.cancel()
        if ends:
            # A door that is only made secret, or plain, stays open in any fight where it is.
            same = (one.id for one in self._board.map.walls if one.id and (one.start, one.end) == ends)
            door = Wall(start=ends[0], end=ends[1], kind="door", id=next(same, new_id()), secret=self._secret)
            if door not in self._board.map.walls:
                changed = edits.with_walls(self._board.map, [door])
                self._board.change(changed, message("undo.ground.door", "putting in a door"))

    def wanted_keys(self) -> Collection[str]:
        return ("Esc",) if self._pressed else ()

    def key(self, name: str) -> None:
        self.cancel()

    def cancel(self) -> None:
        self._pressed = None
        self._door = None

    def overlays(self) -> tuple[Overlay, ...]:
        return (Outline(self._door), Handles(self._door)) if self._door else ()

    def cursor(self) -> Cursor:
        return "cross"

    def hint(self) -> str:
        return "Click a wall to put one in, or drag from side to side."
