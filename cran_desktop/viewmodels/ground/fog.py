"""A fight's fog as polygons."""

import math
from functools import lru_cache

from cran_desktop.rules.combat.fight import Scene
from cran_desktop.rules.ground.geometry import Box
from cran_desktop.rules.ground.state import FogMark
from cran_desktop.rules.ground.terrain import index_of
from cran_desktop.rules.ground.wall_index import WallIndex
from cran_desktop.viewmodels.ground.sight import Sight
from cran_desktop.viewmodels.ground.state import FogArea, FogState

# On ground with no edge, the fog lifts up to so many metres beyond the walls, the marks and the combatants.
_MARGIN = 100
_ROUNDED_TO = 32  # So that the extent seldom changes.
_VAST = 2000  # A mark with a side of so many metres means "everywhere", and would only make the fog coarse.


class _Areas(dict[FogMark, FogArea]):
    """The areas of marks among one map's walls. Each is worked out once, which makes an undo quick."""

    def __init__(self, index: WallIndex) -> None:
        super().__init__()
        self._sight = Sight(index.walls)

    def __missing__(self, mark: FogMark) -> FogArea:
        corners = self._sight.polygon(mark.points[0], mark.open_doors) if mark.kind == "look" else mark.points
        self[mark] = FogArea(mark.kind != "cover", corners)
        return self[mark]


_areas_among = lru_cache(maxsize=2)(_Areas)


def fog_of(scene: Scene, opaque: bool) -> FogState | None:
    """The fog of a scene, if it has any."""
    ground = scene.fight.ground
    if ground.fog == "none":
        return None
    index = index_of(scene.map.walls)
    areas = _areas_among(index)
    # Walls that the players have not seen must have no part in how far their fog reaches.
    extent = scene.map.edges or _open_extent(scene, None if opaque else index.box)
    return FogState(extent, tuple(areas[mark] for mark in ground.fog_marks), opaque)


def _open_extent(scene: Scene, walls: Box | None) -> Box:
    marks = (
        mark for mark in scene.fight.ground.fog_marks if math.dist(mark.points[0], mark.points[-1]) < _VAST
    )
    points = [point for mark in marks for point in mark.points]
    points += [circle.centre for circle in scene.circles.values()]
    if walls:
        points += [walls[:2], walls[2:]]
    box = Box.around(points or [(0, 0)]).grown(_MARGIN)
    return Box(
        math.floor(box.left / _ROUNDED_TO) * _ROUNDED_TO,
        math.floor(box.top / _ROUNDED_TO) * _ROUNDED_TO,
        math.ceil(box.right / _ROUNDED_TO) * _ROUNDED_TO,
        math.ceil(box.bottom / _ROUNDED_TO) * _ROUNDED_TO,
    )
