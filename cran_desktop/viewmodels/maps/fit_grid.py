"""The Fit grid tool."""

import math
from collections.abc import Collection

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.formatting import counted
from cran_desktop.rules.ground import geometry
from cran_desktop.rules.ground.geometry import Point
from cran_desktop.rules.ground.maps import GroundMap
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.draft import new_id
from cran_desktop.viewmodels.ground.overlays import Handles, Outline, Overlay, Tag
from cran_desktop.viewmodels.ground.tool import Cursor, Pointer, Tool
from cran_desktop.viewmodels.maps import map_edits
from cran_desktop.viewmodels.maps.grid_lines import count_squares
from cran_desktop.viewmodels.maps.picture_loader import pictures_of
from cran_desktop.viewmodels.workspace import Workspace

MAX_CELLS = 2000
_SHORTEST_DRAG = 3  # Times the pointer's slack. Anything less was meant as a click.
_MOST_HANDLES = 200
Line = tuple[Point, Point]


class FitGrid(Tool):
    """Fits a map's grid to its picture by one drag across some cells, whose number is guessed and can be corrected.

    Before any drag, the number is of the squares across the whole map. A drag with its corrections is one undo step.
    """

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._map_id = ""
        self._place = ScreenLink()
        self._dragging: Line | None = None
        self._fitted: Line | None = None  # In widths of the map, so that it holds at any scale.
        self._gesture = ""
        self._is_guessed = False

    def begin(self, map_id: str, place: ScreenLink) -> None:
        self.cancel()
        self._map_id = map_id
        self._place = place
        self._gesture = new_id()

    def cancel(self) -> None:
        self._map_id = ""
        self._dragging = None
        self._fitted = None

    def is_fitting(self, map_id: str) -> bool:
        return bool(map_id) and map_id == self._map_id

    @property
    def has_dragged(self) -> bool:
        return self._fitted is not None

    @property
    def _map(self) -> GroundMap | None:
        return self._workspace.find(GroundMap, self._map_id) if self._map_id else None

    def _line(self, ground_map: GroundMap) -> Line | None:
        """The line whose cells are counted, in metres."""
        if self._fitted:
            return _scaled(self._fitted, ground_map.width)
        return None if map_edits.is_hex(ground_map.grid.shape) else ((0, 0), (ground_map.width, 0))

    def cells(self) -> int:
        """How many cells the line is now taken to cross, or 0 if there is no line."""
        ground_map = self._map
        line = self._line(ground_map) if ground_map else None
        return _cells_along(ground_map, line) if ground_map and line else 0

    def set_cells(self, cells: int) -> None:
        ground_map = self._map
        if ground_map and (line := self._line(ground_map)):
            map_edits.fit_grid(self._workspace, ground_map.id, line, cells, self._place, self._gesture)

    def press(self, pointer: Pointer) -> bool:
        self._dragging = (pointer.at, pointer.at)
        return True

    def move(self, pointer: Pointer) -> None:
        if self._dragging:
            self._dragging = (self._dragging[0], pointer.at)

    def release(self, pointer: Pointer) -> None:
        ground_map = self._map
        if not self._dragging or not ground_map:
            return
        line = (self._dragging[0], pointer.at)
        self._dragging = None
        if map_edits.fitted_length(ground_map.grid.shape, *line) < _SHORTEST_DRAG * pointer.slack:
            raise Refusal(_how_to_drag(ground_map))
        found = self._counted_by_picture(ground_map, line, pointer)
        self._is_guessed = found is None
        line, cells = found or (line, _cells_along(ground_map, line))
        self._gesture = new_id()
        self._fitted = _scaled(line, 1 / ground_map.width)
        self.set_cells(cells)

    def _counted_by_picture(
        self, ground_map: GroundMap, line: Line, pointer: Pointer
    ) -> tuple[Line, int] | None:
        """The drag moved onto the picture's own lines and counted by them, if it ends on any."""
        picture = pictures_of(self._workspace).picture(ground_map.picture)
        if picture and not pointer.free and not map_edits.is_hex(ground_map.grid.shape):
            image = picture.levels[0]
            per_metre = image.width() / ground_map.width
            if found := count_squares(image, *_scaled(line, per_metre), pointer.slack * per_metre):
                return _scaled((found.start, found.end), 1 / per_metre), found.squares
        return None

    def wanted_keys(self) -> Collection[str]:
        return "Esc", "Return"

    def key(self, name: str) -> None:
        if self._dragging:
            self._dragging = None
        else:
            self.cancel()

    def overlays(self) -> tuple[Overlay, ...]:
        ground_map = self._map
        if not ground_map or not (self._dragging or self._fitted):
            return ()
        start, end = self._dragging or self._line(ground_map) or ((0, 0), (0, 0))
        is_hex = map_edits.is_hex(ground_map.grid.shape)
        outline = Outline((start, end)) if is_hex else Outline.band(start, end)
        if self._dragging:
            return outline, Handles((start, end))
        cells = self.cells()
        if is_hex:
            marks = [geometry.along(start, end, step / cells) for step in range(cells + 1)]
        else:
            marks = _corners_in_line_with(ground_map, start)
        handles = Handles(tuple(marks) if len(marks) <= _MOST_HANDLES else (start, end))
        words = counted(cells, "hex", "hexes") if is_hex else counted(cells, "square")
        return outline, handles, Tag(geometry.along(start, end, 0.5), words)

    def cursor(self) -> Cursor:
        return "cross"

    def hint(self) -> str:
        ground_map = self._map
        if self._fitted and self._is_guessed:
            return "The number is a guess. Type the true one, or drag again. Enter ends."
        if self._fitted or not ground_map:
            return "If the marks miss the picture's grid, correct the number or drag again. Enter ends."
        return _how_to_drag(ground_map)


def _how_to_drag(ground_map: GroundMap) -> str:
    if map_edits.is_hex(ground_map.grid.shape):
        return "Drag from the middle of a hex to the middle of another, several along a straight row."
    return "Drag from a corner of a square to another, several squares away. The further, the better it fits."


def _cells_along(ground_map: GroundMap, line: Line) -> int:
    cells = round(map_edits.fitted_length(ground_map.grid.shape, *line) / ground_map.grid.cell)
    return min(MAX_CELLS, max(1, cells))


def _scaled(line: Line, factor: float) -> Line:
    start, end = ((x * factor, y * factor) for x, y in line)
    return start, end


def _corners_in_line_with(ground_map: GroundMap, corner: Point) -> list[Point]:
    """The corners of squares in one row and one column, from edge to edge, where a poor fit would show."""
    cell = ground_map.grid.cell
    x, y = corner
    across = range(math.ceil((ground_map.width - x % cell) / cell))
    down = range(math.ceil((ground_map.height - y % cell) / cell))
    return [
        *((x % cell + step * cell, y) for step in across),
        *((x, y % cell + step * cell) for step in down),
    ]
