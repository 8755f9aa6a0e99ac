"""The tool that selects walls and zones, and moves them or their corners."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from typing import Literal

from cran_desktop.rules.core.messages import message
from cran_desktop.rules.ground import geometry
from cran_desktop.rules.ground.geometry import Box, Point
from cran_desktop.viewmodels.ground.drawing import edits
from cran_desktop.viewmodels.ground.drawing.board import Board, nearest
from cran_desktop.viewmodels.ground.drawing.edits import Selection
from cran_desktop.viewmodels.ground.grid import rounded
from cran_desktop.viewmodels.ground.overlays import Handles, Lines, Outline, Overlay
from cran_desktop.viewmodels.ground.tool import Cursor, Pointer, Tool, zone_at

_NUDGES = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}
_MOST_HANDLES = 200


@dataclass
class _Drag:
    """A drag of a `corner`, of `whole` things, or of a rubber `band`.

    `things` move with it. `anchor` is the corner of theirs that snaps, or where the band began, and it has got `to`
    somewhere once the pointer has moved. `clicked` is what a mere click would select.
    """

    kind: Literal["corner", "whole", "band"]
    pressed: Point
    anchor: Point
    things: Selection
    clicked: Selection
    to: Point | None = None

    def where_to(self, point: Point) -> Point:
        to = self.to or self.anchor
        if self.kind == "corner":
            return to if point == self.anchor else point
        return point[0] + to[0] - self.anchor[0], point[1] + to[1] - self.anchor[1]


class SelectTool(Tool):
    """Selects by a click or a rubber band. A zone is dragged only once it is selected, since floors lie everywhere."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._drag: _Drag | None = None
        self._hovered_corner: Point | None = None
        self._is_over_movable = False

    def _under(self, pointer: Pointer) -> Selection:
        if walls := self._board.walls_near(pointer):
            return Selection(frozenset(walls[:1]))
        zone = zone_at(self._board.map.zones, pointer.at)
        return Selection(zones=frozenset([zone] if zone else []))

    def _corner_under(self, pointer: Pointer) -> tuple[Point, Selection] | None:
        """A corner of a selected zone or the end of a wall, with all that would move with it."""
        zones = self._board.selected_zones()
        if corner := nearest((corner for zone in zones for corner in zone.corners), pointer):
            return corner, Selection(zones=frozenset(zone.id for zone in zones if corner in zone.corners))
        walls = self._board.walls_near(pointer)
        if end := nearest((end for wall in walls for end in (wall.start, wall.end)), pointer):
            return end, Selection(frozenset(wall for wall in walls if end in (wall.start, wall.end)))
        return None

    def _corners_of(self, things: Selection) -> list[Point]:
        corners = [end for wall in things.walls for end in (wall.start, wall.end)]
        return corners + [
            one for zone in self._board.map.zones if zone.id in things.zones for one in zone.corners
        ]

    def hover(self, pointer: Pointer | None) -> None:
        corner = self._corner_under(pointer) if pointer else None
        under = self._under(pointer) if pointer else Selection()
        self._hovered_corner = corner[0] if corner else None
        self._is_over_movable = bool(corner or self._movable(under))

    def _movable(self, under: Selection) -> Selection:
        """What a drag that starts on something moves."""
        selection = self._board.selection
        return selection if under and selection.holds(under) else Selection(under.walls)

    def press(self, pointer: Pointer) -> bool:
        under = self._under(pointer)
        things = Selection() if pointer.adding else self._movable(under)
        if not pointer.adding and (corner := self._corner_under(pointer)):
            self._drag = _Drag("corner", pointer.at, *corner, corner[1] if corner[1].zones else under)
        elif things:
            anchor = nearest(self._corners_of(things), replace(pointer, slack=float("inf")))
            self._drag = _Drag("whole", pointer.at, anchor or pointer.at, things, under)
        else:
            self._drag = _Drag("band", pointer.at, pointer.at, things, under)
        return True

    def move(self, pointer: Pointer) -> None:
        drag = self._drag
        if drag is None:
            return
        x = drag.anchor[0] + pointer.at[0] - drag.pressed[0]
        y = drag.anchor[1] + pointer.at[1] - drag.pressed[1]
        if drag.kind == "band":
            drag.to = pointer.at
        else:
            drag.to = self._board.snapped(replace(pointer, at=(x, y)), ignoring=drag.things.walls)

    def release(self, pointer: Pointer) -> None:
        board = self._board
        drag = self._drag
        self.cancel()
        if drag is None:
            return
        if drag.to is None:
            board.selection = board.selection ^ drag.clicked if pointer.adding else drag.clicked
        elif drag.kind == "band":
            caught = self._within(Box.around([drag.anchor, drag.to]))
            board.selection = board.selection | caught if pointer.adding else caught
        else:
            self._move(drag.things.on(board.map), drag.where_to)

    def _within(self, box: Box) -> Selection:
        """The walls that a box touches, and the zones that it holds whole."""
        ground_map = self._board.map
        walls = (wall for wall in ground_map.walls if box.clip(wall.start, wall.end))
        zones = (zone.id for zone in ground_map.zones if all(map(box.contains, zone.corners)))
        return Selection(frozenset(walls), frozenset(zones))

    def _move(self, things: Selection, where_to: Callable[[Point], Point]) -> None:
        changed, selection = edits.moved(self._board.map, things, where_to)
        self._board.change(changed, message("undo.ground.move", "moving a part of the map"), selection)

    def double_click(self, pointer: Pointer) -> bool:
        """On a wall it selects all that are joined to it. On the edge of a selected zone it adds a corner."""
        board = self._board
        for zone in board.selected_zones():
            for at, edge in enumerate(geometry.edges_of(zone.corners)):
                if geometry.distance_to_segment(pointer.at, *edge) <= pointer.slack and not nearest(
                    edge, pointer
                ):
                    corner = rounded(geometry.nearest_point(pointer.at, *edge))
                    changed = replace(zone, corners=(*zone.corners[:at], corner, *zone.corners[at:]))
                    undo_name = message("undo.ground.corner", "adding a corner to {zone}", zone=zone.name)
                    board.change(edits.with_zone(board.map, changed), undo_name)
                    return True
        walls = board.walls_near(pointer)
        if walls:
            board.selection = board.selection | Selection(edits.joined_to(walls[0], board.map.walls))
        return bool(walls)

    def wanted_keys(self) -> Collection[str]:
        if self._drag:
            return ("Esc",)
        return ("Ctrl+A", "Esc", "Del", "Backspace", *_NUDGES) if self._board.selection else ("Ctrl+A",)

    def key(self, name: str) -> None:
        board = self._board
        if self._drag:
            self.cancel()
        elif name == "Ctrl+A":
            board.selection = Selection(
                frozenset(board.map.walls), frozenset(one.id for one in board.map.zones)
            )
        elif name == "Esc":
            board.selection = Selection()
        elif name in _NUDGES:
            right, down = (board.map.grid.cell / 2 * one for one in _NUDGES[name])
            self._move(board.selection, lambda point: (point[0] + right, point[1] + down))
        else:
            self.delete()

    def delete(self) -> None:
        board = self._board
        board.change(
            edits.without(board.map, board.selection), message("undo.ground.delete", "deleting from the map")
        )

    def cancel(self) -> None:
        self._drag = None
        self._hovered_corner = None

    def overlays(self) -> tuple[Overlay, ...]:
        drag = self._drag
        if drag and drag.to and drag.kind != "band":
            return self._outlines(drag.things, drag.where_to)
        shown = self._outlines(self._board.selection, lambda point: point)
        if drag and drag.to:
            return *shown, Outline.band(drag.anchor, drag.to)
        return (*shown, Handles((self._hovered_corner,))) if self._hovered_corner else shown

    def _outlines(self, things: Selection, where_to: Callable[[Point], Point]) -> tuple[Overlay, ...]:
        if not things:
            return ()
        sides = [(wall.start, wall.end) for wall in things.walls]
        for zone in self._board.map.zones:
            if zone.id in things.zones:
                sides += geometry.edges_of(zone.corners)
        lines = Lines(tuple((where_to(start), where_to(end)) for start, end in sides))
        corners = {end for side in lines.sides for end in side}
        return (lines, Handles(tuple(corners))) if len(corners) <= _MOST_HANDLES else (lines,)

    def cursor(self) -> Cursor:
        return "move" if self._is_over_movable else "arrow"

    def hint(self) -> str:
        selection = self._board.selection
        if not selection:
            return "Click a wall or a zone, or drag a box round several. Shift adds."
        if selection.walls:
            return "Drag it or a corner. A double click takes all that is joined to it."
        return "Drag it or a corner. A double click on its edge adds a corner."
