"""Whether someone who would flee has anywhere to go."""

import math
from dataclasses import replace
from functools import lru_cache

from cran_desktop.rules.combat import positions
from cran_desktop.rules.combat.fight import Scene
from cran_desktop.rules.ground import geometry
from cran_desktop.rules.ground.geometry import Point
from cran_desktop.rules.ground.search import Search
from cran_desktop.rules.ground.terrain import terrain_of
from cran_desktop.rules.ground.walker import Walker

_AT_THE_EDGE = 1.5  # In metres.
_BEARINGS = range(0, 360, 45)


def can_flee(scene: Scene, who: str) -> bool:
    """Whether someone can get away. The held cannot. With no positions anyone else can, and no door stops them."""
    if any(one.held_by for one in scene.sheets[who].conditions):
        return False
    return not scene.on_ground or can_get_away(scene, positions.walker_of(scene, who))


def can_get_away(scene: Scene, walker: Walker) -> bool:
    """Whether a walker has a way out of a scene's map, opening any door."""
    doors = tuple(sorted({wall.id for wall in scene.map.walls if wall.kind == "door"}))
    walker = replace(walker, terrain=terrain_of(scene.campaign, scene.map, doors))
    return has_way_out(walker, scene.campaign.number("escape_distance"))


@lru_cache(maxsize=64)
def has_way_out(walker: Walker, metres: float) -> bool:
    """Whether a walker can get so far from where they stand, or to the map's edge, past no wall and no enemy."""
    if any(walker.is_clear(walker.at, geometry.ahead(walker.at, bearing, metres)) for bearing in _BEARINGS):
        return True
    left, top, right, bottom = walker.bounds

    def still_to_go(point: Point) -> float:
        x, y = point
        to_the_edge = min(x - left, right - x, y - top, bottom - y) - _AT_THE_EDGE
        return max(0, min(metres - math.dist(walker.at, point), to_the_edge))

    def is_out(point: Point) -> bool:
        # A wall along the edge keeps them in, however near it they get.
        beyond = (geometry.ahead(point, bearing, 2 * _AT_THE_EDGE) for bearing in _BEARINGS)
        return math.dist(walker.at, point) >= metres or any(
            not walker.bounds.contains(one) and walker.is_clear(point, one) for one in beyond
        )

    return any(not still_to_go(one.point) and is_out(one.point) for one in Search(walker, still_to_go))
