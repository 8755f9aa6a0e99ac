"""The tool that draws zones."""

import math
from typing import Literal

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.formatting import metres
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.ground import geometry
from cran_desktop.rules.ground.geometry import TOLERANCE, Point
from cran_desktop.viewmodels.ground.drawing import edits
from cran_desktop.viewmodels.ground.drawing.board import Board
from cran_desktop.viewmodels.ground.drawing.edits import Selection
from cran_desktop.viewmodels.ground.drawing.outline_tool import OutlineTool
from cran_desktop.viewmodels.ground.drawing.presets import PRESETS, ZoneRules
from cran_desktop.viewmodels.ground.grid import rounded
from cran_desktop.viewmodels.ground.overlays import Outline

Shape = Literal["rectangle", "circle"]
_CIRCLE_CORNERS = 24


class ZoneTool(OutlineTool):
    """Draws a zone of the chosen `preset`: a polygon by clicks, or the chosen `shape` by a drag."""

    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self.preset = next(iter(PRESETS))
        self.shape: Shape = "rectangle"
        self.rules = ZoneRules()

    def dragged(self, start: Point, end: Point) -> Outline:
        if self.shape == "rectangle":
            return super().dragged(start, end)
        turns = (360 * step / _CIRCLE_CORNERS for step in range(_CIRCLE_CORNERS))
        corners = (geometry.ahead(start, turn, math.dist(start, end)) for turn in turns)
        return Outline(tuple(map(rounded, corners)), closed=True)

    def size_of(self, start: Point, end: Point) -> str:
        if self.shape == "rectangle":
            return super().size_of(start, end)
        return f"{metres(2 * math.dist(start, end))} across"

    def make(self, corners: tuple[Point, ...], closed: bool) -> None:
        ends = (min(corners), max(corners))
        if all(geometry.distance_to_segment(corner, *ends) < TOLERANCE for corner in corners):
            raise Refusal("A zone needs some width, and that was only a line.")
        zone = PRESETS[self.preset].zone(corners, self.rules)
        undo_name = message("undo.ground.zone", "drawing {zone}", zone=zone.name)
        self.board.change(
            edits.with_zone(self.board.map, zone), undo_name, Selection(zones=frozenset([zone.id]))
        )

    def hint(self) -> str:
        if self.corners:
            return "Click the next corner. Double-click or Enter ends; Backspace goes back."
        drag = "a rectangle" if self.shape == "rectangle" else "a circle from its middle"
        return f"Drag {drag}, or click each corner. Alt turns snapping off."
