"""The cells of a grid, and snapping to them. The origin is a corner of a square, or the centre of a hex."""

import math
from collections.abc import Iterator

from cran_desktop.rules.ground import geometry
from cran_desktop.rules.ground.geometry import Box, Point
from cran_desktop.rules.ground.maps import Grid

_ROW_PITCH = math.sqrt(3) / 2  # Between rows of hexes, in cells.


def rounded(point: Point) -> Point:
    """A point to the millimetre, as it is stored."""
    return round(point[0], 3) + 0.0, round(point[1], 3) + 0.0


def cell_centre(grid: Grid, point: Point) -> Point:
    """The middle of the cell that a point is in, which is where a token snaps to."""
    if grid.shape == "none":
        return rounded(point)
    if grid.shape == "square":
        x = (math.floor((point[0] - grid.origin[0]) / grid.cell) + 0.5) * grid.cell
        y = (math.floor((point[1] - grid.origin[1]) / grid.cell) + 0.5) * grid.cell
        return rounded((grid.origin[0] + x, grid.origin[1] + y))
    near = hex_centres(grid, Box(*point, *point))
    return rounded(min(near, key=lambda centre: math.dist(centre, point)))


def grid_point(grid: Grid, point: Point) -> Point:
    """The nearest corner or middle of a cell, or middle of a square's side, which is where a wall snaps to."""
    if grid.shape == "none":
        return rounded(point)
    if grid.shape == "square":
        half = grid.cell / 2
        x = round((point[0] - grid.origin[0]) / half) * half
        y = round((point[1] - grid.origin[1]) / half) * half
        return rounded((grid.origin[0] + x, grid.origin[1] + y))
    centre = cell_centre(grid, point)
    return rounded(min((centre, *hex_corners(grid, centre)), key=lambda one: math.dist(one, point)))


def hex_centres(grid: Grid, box: Box) -> Iterator[Point]:
    """The centres of the hexes that touch a box, and of a few beside it."""
    in_rows = grid.shape == "hex rows"
    left = (box.left - grid.origin[0]) / grid.cell
    right = (box.right - grid.origin[0]) / grid.cell
    top = (box.top - grid.origin[1]) / grid.cell
    bottom = (box.bottom - grid.origin[1]) / grid.cell
    along, across = ((left, right), (top, bottom)) if in_rows else ((top, bottom), (left, right))
    for line in range(math.floor(across[0] / _ROW_PITCH), math.ceil(across[1] / _ROW_PITCH) + 1):
        for place in range(math.floor(along[0]) - 1, math.ceil(along[1]) + 1):
            offsets = ((place + line % 2 / 2) * grid.cell, line * _ROW_PITCH * grid.cell)
            x, y = offsets if in_rows else offsets[::-1]
            yield grid.origin[0] + x, grid.origin[1] + y


def hex_corners(grid: Grid, centre: Point) -> list[Point]:
    first = 0 if grid.shape == "hex rows" else 30
    return [geometry.ahead(centre, first + 60 * step, grid.cell / math.sqrt(3)) for step in range(6)]
