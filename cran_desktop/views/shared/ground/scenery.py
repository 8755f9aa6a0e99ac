"""Drawing what seldom changes: the surface or the picture, the zones, the grid and the walls.

Here, as in all that the canvas draws, the painter's 0, 0 is the ground's, and its unit is a pixel.
"""

import math

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from cran_desktop.rules.ground.maps import Grid
from cran_desktop.viewmodels.ground.grid import hex_centres, hex_corners
from cran_desktop.viewmodels.ground.picture import Picture
from cran_desktop.viewmodels.ground.state import Scenery
from cran_desktop.views.kit.ground_theme import ground_colours
from cran_desktop.views.shared.ground.strokes import box_of, faded, kept, overlap, pen, rect_of
from cran_desktop.views.shared.ground.textures import texture
from cran_desktop.views.shared.ground.walls import draw_walls
from cran_desktop.views.shared.ground.zones import draw_zone, overhang

# In pixels. Smaller squares are drawn in tens, and smaller hexes not at all.
_SMALLEST_SQUARE = 10
_SMALLEST_HEX = 16
_SMOOTHED = 1.5  # A slanting line is spread over two pixels, so it needs a stronger shade.


def draw_scenery(
    painter: QPainter, scenery: Scenery, picture: Picture | None, area: QRectF, scale: float, ratio: float
) -> None:
    """Draws all the scenery within an area. What lies beyond the map's edges is left as it is."""
    whole = QRectF(rect_of(scenery.edges, scale).toRect()) if scenery.edges else area
    view = box_of(area, scale)
    if whole.intersects(area):
        with kept(painter):
            painter.setClipRect(whole & area)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            if picture:
                level = picture.level_for(whole.width() * ratio)
                painter.drawImage(whole, level)
            elif not scenery.picture:
                painter.fillRect(area, texture(scenery.surface, scale, ratio))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            near = view.grown(overhang(scale))
            for zone in scenery.zones:
                if overlap(zone.box, near):
                    draw_zone(painter, zone, view, scale, ratio, faint=bool(scenery.picture))
            _draw_grid(painter, scenery, area, scale, ratio)
    draw_walls(painter, scenery.walls, view, scale, ratio, faint=bool(scenery.picture))


def _draw_grid(painter: QPainter, scenery: Scenery, area: QRectF, scale: float, ratio: float) -> None:
    """On a picture, which may be dark or light in any theme, a dark line has a light one beside it."""
    strength = 0.24 if scenery.bold_grid else 0.12
    shade = faded(ground_colours().ink, strength)
    if scenery.picture:
        shade = faded(QColor("black"), 2 * strength)
        light = faded(QColor("white"), 1.5 * strength)
        with kept(painter):
            painter.translate(1, 1)
            _draw_lines(painter, scenery.grid, area.translated(-1, -1), scale, ratio, light)
    _draw_lines(painter, scenery.grid, area, scale, ratio, shade)


def _draw_lines(
    painter: QPainter, grid: Grid, area: QRectF, scale: float, ratio: float, shade: QColor
) -> None:
    cell = grid.cell * scale
    if grid.shape == "square":
        while cell < _SMALLEST_SQUARE:
            cell *= 10
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        hair = max(1, round(ratio)) / ratio
        for x in _lines(area.left(), area.right(), grid.origin[0] * scale, cell, ratio):
            painter.fillRect(QRectF(x, area.top(), hair, area.height()), shade)
        for y in _lines(area.top(), area.bottom(), grid.origin[1] * scale, cell, ratio):
            painter.fillRect(QRectF(area.left(), y, area.width(), hair), shade)
    elif grid.shape != "none" and cell >= _SMALLEST_HEX:
        corners = [QPointF(*corner) * scale for corner in hex_corners(grid, (0, 0))]
        sides = [QLineF(corners[at], corners[at + 1]) for at in range(3)]  # Its neighbours draw the rest.
        centres = hex_centres(grid, box_of(area, scale).grown(grid.cell))
        painter.setPen(pen(faded(shade, shade.alphaF() * _SMOOTHED), 1))
        painter.drawLines([side.translated(x * scale, y * scale) for x, y in centres for side in sides])


def _lines(low: float, high: float, origin: float, cell: float, ratio: float) -> list[float]:
    """Where a grid's lines lie between two places, on whole pixels."""
    steps = range(math.floor((low - origin) / cell), math.ceil((high - origin) / cell) + 1)
    return [round((origin + step * cell) * ratio) / ratio for step in steps]
