"""The map that is being drawn on, as the drawing tools share it."""

import math
from collections.abc import Callable, Collection, Iterable

from cran_desktop.rules.core.messages import Message
from cran_desktop.rules.ground import geometry
from cran_desktop.rules.ground.geometry import Point
from cran_desktop.rules.ground.maps import OPEN_GROUND, GroundMap, Wall, Zone
from cran_desktop.rules.ground.terrain import index_of
from cran_desktop.viewmodels.ground.drawing.edits import Selection
from cran_desktop.viewmodels.ground.grid import grid_point, rounded
from cran_desktop.viewmodels.ground.tool import Pointer

# Stores a changed map as one undo step of that name.
Save = Callable[[GroundMap, Message], None]


class Board:
    """A map, what is selected on it, and the way to save a change."""

    def __init__(self, save: Save) -> None:
        self.map = OPEN_GROUND
        self.selection = Selection()
        self._save = save

    def show(self, ground_map: GroundMap) -> None:
        """Takes the map as it is stored, which an undo may have changed."""
        if ground_map is not self.map:
            self.map = ground_map
            self.selection = self.selection.on(ground_map)

    def change(self, changed: GroundMap, undo_name: Message, selection: Selection | None = None) -> None:
        """Saves a change, if it is one, and selects what it has made."""
        before = self.map
        if changed != before:
            self._save(changed, undo_name)
            if self.map is before:  # Unless saving has already shown it.
                self.show(changed)
        if selection is not None:
            self.selection = selection.on(self.map)

    def selected_zones(self) -> list[Zone]:
        return [zone for zone in self.map.zones if zone.id in self.selection.zones]

    def walls_near(self, pointer: Pointer) -> list[Wall]:
        """The walls under the pointer, the nearest first."""
        near = index_of(self.map.walls).near(pointer.at, pointer.at, pointer.slack)
        gaps = {wall: geometry.distance_to_segment(pointer.at, wall.start, wall.end) for wall in near}
        return sorted((wall for wall in gaps if gaps[wall] <= pointer.slack), key=gaps.__getitem__)

    def snapped(
        self, pointer: Pointer, also_to: Iterable[Point] = (), ignoring: Collection[Wall] = ()
    ) -> Point:
        """Where a corner goes: on the end of a wall, on a wall, or on the grid. It stays on the map."""
        point = pointer.at
        if not pointer.free:
            walls = [wall for wall in self.walls_near(pointer) if wall not in ignoring]
            ends = [*also_to, *(end for wall in walls for end in (wall.start, wall.end))]
            if end := nearest(ends, pointer):
                return end
            point = grid_point(self.map.grid, point)
            if walls:
                point = geometry.nearest_point(point, walls[0].start, walls[0].end)
        if edges := self.map.edges:
            point = (min(max(point[0], 0), edges.right), min(max(point[1], 0), edges.bottom))
        return rounded(point)


def nearest(points: Iterable[Point], pointer: Pointer) -> Point | None:
    """The nearest of some points, if it is under the pointer."""
    found = min(points, key=lambda point: math.dist(point, pointer.at), default=None)
    return found if found and math.dist(found, pointer.at) <= pointer.slack else None
