"""Changes to a map that any screen can make. Each is one undo step, shown at the `place` that is given."""

import math
from dataclasses import replace

from cran_desktop.rules.combat.fight import Fight
from cran_desktop.rules.combat.rescaling import on_scaled_map, scaled_map
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.messages import Message, message
from cran_desktop.rules.core.text import MAX_NAME, free_name
from cran_desktop.rules.ground import geometry
from cran_desktop.rules.ground.geometry import Point
from cran_desktop.rules.ground.maps import GridShape, GroundMap
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.workspace import Workspace

MAPS = "maps"  # The key of the Campaign screen's section. Undo steps store it.
_ROOM_FOR_A_NUMBER = 6


def place_of(map_id: str) -> ScreenLink:
    """Where a map is on the Campaign screen."""
    return ScreenLink("campaign", f"{MAPS}/{map_id}")


def unused_name(workspace: Workspace, name: str) -> str:
    """The name, with a number if a map already has it."""
    return free_name(
        name[: MAX_NAME - _ROOM_FOR_A_NUMBER], {one.name for one in workspace.headings(GroundMap)}
    )


def fights_on(workspace: Workspace, map_id: str) -> list[Fight]:
    """The fights that use a map. No others are loaded."""
    ids = workspace.library.ids_mentioning(workspace.id, Fight.shelf, map_id) if map_id else []
    return [fight for fight in workspace.find_all(Fight, ids) if fight.ground.map == map_id]


def add(workspace: Workspace, ground_map: GroundMap) -> None:
    """Adds a map to the campaign's."""
    name = message("undo.map.add", "adding the map {name}", name=ground_map.name)
    with workspace.step(name, place_of(ground_map.id)) as step:
        step.put(ground_map)


def set_grid_shape(workspace: Workspace, map_id: str, shape: GridShape, place: ScreenLink) -> None:
    ground_map = workspace.get(GroundMap, map_id)
    with workspace.step(message("undo.map.grid", "changing the grid"), place) as step:
        step.put(replace(ground_map, grid=replace(ground_map.grid, shape=shape)))


def set_scale(workspace: Workspace, map_id: str, metres: float, place: ScreenLink) -> None:
    """Makes one cell so many metres. The map grows or shrinks with it, as does all in the fights that use it."""
    ground_map = workspace.get(GroundMap, map_id)
    grid = ground_map.grid
    if metres == grid.cell:
        return
    factor = metres / grid.cell
    grid = replace(grid, cell=metres, origin=(grid.origin[0] * factor, grid.origin[1] * factor))
    name = message("undo.map.scale", "changing the map's scale")
    _rescale(workspace, replace(ground_map, grid=grid), factor, name, place)


def fit_grid(
    workspace: Workspace,
    map_id: str,
    ends: tuple[Point, Point],
    cells: int,
    place: ScreenLink,
    gesture: str = "",
) -> None:
    """Makes the line between two points so many cells long, and puts the grid on its start.

    A cell keeps its metres, so the map is rescaled. The line joins two corners of squares, or the centres of two hexes
    in a row. Calls in a row with the same `gesture` are one step.
    """
    ground_map = workspace.get(GroundMap, map_id)
    grid = ground_map.grid
    length = fitted_length(grid.shape, *ends)
    if not length or cells < 1:
        raise Refusal("Drag across at least one square.")
    factor = cells * grid.cell / length
    x, y = ends[0][0] * factor, ends[0][1] * factor
    if is_hex(grid.shape):
        in_rows = abs(geometry.bearing(*ends) % 60 - 30) < 15
        grid = replace(grid, shape="hex rows" if in_rows else "hex columns", origin=(x, y))
    else:
        grid = replace(grid, shape="square", origin=(x % grid.cell, y % grid.cell))
    name = message("undo.map.fit", "fitting the grid")
    _rescale(workspace, replace(ground_map, grid=grid), factor, name, place, gesture)


def is_hex(shape: GridShape) -> bool:
    return shape in ("hex rows", "hex columns")


def fitted_length(shape: GridShape, start: Point, end: Point) -> float:
    """The length that a drag's cells are counted along. Among squares it is the longer side of its box."""
    if is_hex(shape):
        return math.dist(start, end)
    return max(abs(end[0] - start[0]), abs(end[1] - start[1]))


def _rescale(
    workspace: Workspace,
    ground_map: GroundMap,
    factor: float,
    name: Message,
    place: ScreenLink,
    gesture: str = "",
) -> None:
    scaled = scaled_map(ground_map, factor)
    with workspace.step(name, place, gesture) as step:
        step.put(scaled)
        for fight in fights_on(workspace, scaled.id):
            step.put(on_scaled_map(workspace.scene(fight.id), scaled, factor).fight)
