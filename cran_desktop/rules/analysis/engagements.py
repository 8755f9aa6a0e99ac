"""Engagements as the simulator's cache wants them: with only what makes a difference, so that many share a tree."""

import math

from cran_desktop.rules.analysis.state_cache import StateCache
from cran_desktop.rules.combat import engaging
from cran_desktop.rules.ground.engagement import COVERS, UNPLACED, Cover, Engagement
from cran_desktop.rules.ground.geometry import TOLERANCE, Circle, Point
from cran_desktop.rules.ground.terrain import Terrain

# Whether arc, cover and range bear on something; its reach; and if it has none, its range.
Means = tuple[bool, float | None, float]


def work_out(
    states: StateCache,
    terrain: Terrain,
    means: Means,
    start: Point,
    own: Circle,
    other: Circle,
    facing: float,
    crowded: bool,
    flying: tuple[bool, bool],
    aboard: Cover,
) -> Engagement | None:
    """How someone who began the turn at `start` meets another, who has cover `aboard`. None if they cannot."""
    attacks, reach, max_range = means
    metres = None
    cover: Cover = "none"
    if reach is None:
        metres = round(math.dist(own.centre, other.centre), 6)
        if metres > max_range + TOLERANCE:
            return None
        shelter = terrain.shelter(own.centre, other, any(flying))
        if shelter == "total":
            return None
        cover = max(shelter, aboard, key=COVERS.index)
    elif not engaging.is_in_reach(terrain, own, other, reach):
        return None
    if not attacks:
        return UNPLACED

    hooks = states.system.ground
    if metres is not None:
        metres = _typical_distance(states, metres, max_range)
    arc = engaging.arc(hooks, terrain.campaign, other.centre, facing, start, own.centre)
    if not terrain.zones:
        return Engagement(metres, arc, cover, crowded)
    in_zones = engaging.in_zones(hooks, terrain, own.centre, other.centre, flying)
    return in_zones._replace(metres=metres, arc=arc, cover=cover, crowded=crowded)


def _typical_distance(states: StateCache, metres: float, max_range: float) -> float:
    """One distance for all that the rules treat alike."""
    band = states.system.ground.range_band(states.campaign, metres)
    typical: float = states.appraisals.setdefault((band, max_range), min(metres, max_range))
    return typical
