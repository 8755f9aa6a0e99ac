"""The scenery under its fog, kept in tiles, so that panning and moving tokens only copy pixels."""

import math
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPixmap

from cran_desktop.rules.core.caching import cached_by_identity
from cran_desktop.rules.ground.geometry import Point
from cran_desktop.viewmodels.ground.picture import Picture
from cran_desktop.viewmodels.ground.state import FogState, Scenery, WallShape
from cran_desktop.views.kit.ground_theme import ground_colours
from cran_desktop.views.kit.theme import colour, look
from cran_desktop.views.shared.ground.fog import FogMask, Patch
from cran_desktop.views.shared.ground.scenery import draw_scenery
from cran_desktop.views.shared.ground.strokes import blank, box_of, kept, painter_on, rect_of
from cran_desktop.views.shared.ground.walls import box_of_wall, draw_walls, wall_width

_TILE = 320  # In the screen's own pixels.
_SPARE_TILES = 48  # Beyond those in view.
_VEIL = 0.55
_MOST_TOLD_APART = 40  # Where more walls than this have changed, all is drawn again.


@dataclass
class _Tile:
    """A square of the canvas: `bare`, and as it is `shown` under the `fog` that it was last given."""

    area: QRectF
    bare: QPixmap | None = None
    shown: QPixmap | None = None
    fog: bytes = b""
    is_current: bool = False


class Backdrop:
    """All that lies under the tokens and the overlays."""

    def __init__(self) -> None:
        self._scenery = Scenery()
        self._picture: Picture | None = None
        self._fog: FogState | None = None
        self._mask: FogMask | None = None
        self._tiles: dict[tuple[int, int], _Tile] = {}
        self._scale = 1.0
        self._ratio = 1.0
        self._look = look()

    def show(self, scenery: Scenery, picture: Picture | None, fog: FogState | None) -> list[QRectF] | None:
        """Takes what is to be drawn. Returns the areas that now look different, or None for everywhere."""
        changed = self._changed_by(scenery) if picture is self._picture else None
        if _kind_of(fog) != _kind_of(self._fog):
            self._mask = FogMask(fog) if fog else None
            changed = None
        has_new_fog = fog != self._fog
        self._scenery = scenery
        self._picture = picture
        self._fog = fog
        if fog and self._mask and has_new_fog:
            self._mask.show(fog.areas)
        if changed is None:
            self._tiles = {}
            return None
        if changed:
            tiles = self._tiles.items()
            self._tiles = {key: tile for key, tile in tiles if not any(map(tile.area.intersects, changed))}
        if has_new_fog:
            for tile in self._tiles.values():
                tile.is_current = False
            return None
        return changed

    def _changed_by(self, scenery: Scenery) -> list[QRectF] | None:
        """The areas that other scenery changes, where that is only a few walls, as when a door opens."""
        old = self._scenery
        if scenery == old:
            return []
        walls = set(old.walls) ^ set(scenery.walls)
        if len(walls) > _MOST_TOLD_APART or vars(old) | {"walls": scenery.walls} != vars(scenery):
            return None
        margin = (wall_width(self._scale) + 24) / self._scale
        return [rect_of(box_of_wall(wall).grown(margin), self._scale) for wall in walls]

    def conceals(self, point: Point) -> bool:
        """Whether a point is under fog that cannot be seen through."""
        return bool(self._fog and self._fog.opaque and self._mask and self._mask.covers(point))

    def draw(self, painter: QPainter, area: QRectF, view: QRectF, scale: float, ratio: float) -> None:
        """Draws an area, which is a part of the `view`."""
        if (scale, ratio, look()) != (self._scale, self._ratio, self._look):
            self._scale = scale
            self._ratio = ratio
            self._look = look()
            self._tiles = {}
        side = _TILE / ratio
        for row in range(math.floor(area.top() / side), math.ceil(area.bottom() / side)):
            for column in range(math.floor(area.left() / side), math.ceil(area.right() / side)):
                if (column, row) not in self._tiles:
                    self._tiles[column, row] = _Tile(QRectF(column * side, row * side, side, side))
                tile = self._tiles[column, row]
                painter.drawPixmap(tile.area.topLeft(), self._shown(tile))
        if len(self._tiles) > (view.width() / side + 2) * (view.height() / side + 2) + _SPARE_TILES:
            self._tiles = {key: tile for key, tile in self._tiles.items() if tile.area.intersects(view)}

    def draw_stretched(self, painter: QPainter, area: QRectF, scale: float) -> bool:
        """Draws the tiles that it has at another scale, which is rough but quick. False if it has none to use."""
        if not self._tiles or scale == self._scale:
            return False
        colours = ground_colours()
        if self._fog and self._fog.opaque:
            painter.fillRect(area, QColor(colours.fog))
        else:
            painter.fillRect(area, colour("window"))
            ground = rect_of(self._scenery.edges, scale) if self._scenery.edges else area
            if not self._scenery.picture:
                painter.fillRect(ground & area, QColor(colours.surfaces[self._scenery.surface].base))
        with kept(painter):
            painter.scale(scale / self._scale, scale / self._scale)
            for tile in self._tiles.values():
                if tile.is_current or not self._fog:
                    painter.drawPixmap(tile.area.topLeft(), self._shown(tile))
        return True

    def _shown(self, tile: _Tile) -> QPixmap:
        if not (self._fog and self._mask):
            return self._bare(tile)
        if tile.shown is None or not tile.is_current:
            patch = self._mask.patch(tile.area, self._scale)
            if tile.shown is None or patch.content != tile.fog:
                tile.shown = self._fogged(tile, patch, self._fog.opaque)
                tile.fog = patch.content
            tile.is_current = True
        return tile.shown

    def _bare(self, tile: _Tile) -> QPixmap:
        if tile.bare is None:
            tile.bare = self._opaque_tile()
            with self._painter(tile.bare, tile) as painter:
                draw_scenery(painter, self._scenery, self._picture, tile.area, self._scale, self._ratio)
        return tile.bare

    def _fogged(self, tile: _Tile, patch: Patch, opaque: bool) -> QPixmap:
        if patch.is_clear:
            return self._bare(tile)
        made = self._opaque_tile() if opaque and patch.is_covered else self._bare(tile).copy()
        with self._painter(made, tile) as painter:
            if not opaque:
                painter.setOpacity(_VEIL)
                if self._scenery.edges:
                    painter.setClipRect(rect_of(self._scenery.edges, self._scale).toRect())
            patch.draw(painter, QColor(ground_colours().fog if opaque else ground_colours().veil))
            # The fog's edge hides the walls that stop sight, so their near halves go on top. That is safe only while
            # the mask's error is less than half a wall.
            is_exact = patch.pixel <= wall_width(self._scale) / 2
            if opaque and is_exact and self._scenery.walls and not patch.is_covered:
                painter.drawPixmap(tile.area.topLeft(), self._walls_in_sight(tile, patch))
            elif not opaque:
                # The GM clicks doors, and a closed one is where the fog begins.
                painter.setOpacity(1)
                view = box_of(tile.area, self._scale)
                draw_walls(painter, _doors(self._scenery.walls), view, self._scale, self._ratio, faint=False)
        return made

    def _walls_in_sight(self, tile: _Tile, patch: Patch) -> QPixmap:
        made = blank(tile.area.width(), tile.area.height(), self._ratio)
        with self._painter(made, tile) as painter:
            view = box_of(tile.area, self._scale)
            draw_walls(painter, _full(self._scenery.walls), view, self._scale, self._ratio, faint=False)
            patch.erase(painter)
        return made

    def _opaque_tile(self) -> QPixmap:
        made = QPixmap(_TILE, _TILE)
        made.setDevicePixelRatio(self._ratio)
        made.fill(colour("window"))
        return made

    @staticmethod
    def _painter(picture: QPixmap, tile: _Tile) -> QPainter:
        painter = painter_on(picture)
        painter.translate(QPointF() - tile.area.topLeft())
        return painter


def _kind_of(fog: FogState | None) -> object:
    return fog and (fog.extent, fog.opaque)


def _full_walls(walls: tuple[WallShape, ...]) -> list[WallShape]:
    return [wall for wall in walls if wall.look in ("wall", "door")]


def _closed_doors(walls: tuple[WallShape, ...]) -> list[WallShape]:
    return [wall for wall in walls if wall.look == "door"]


_full = cached_by_identity(_full_walls, most=2)
_doors = cached_by_identity(_closed_doors, most=2)
