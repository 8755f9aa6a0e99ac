"""The rules for how two circles stand to each other. They need no scene, so the table and the simulator share them."""

import math
from collections.abc import Iterable, Sequence

from cran_desktop.rules.ground import geometry
from cran_desktop.rules.ground.engagement import ARCS, Arc, Engagement
from cran_desktop.rules.ground.geometry import TOLERANCE, Circle, Point
from cran_desktop.rules.ground.maps import Zone
from cran_desktop.rules.ground.terrain import Terrain
from cran_desktop.rules.interface.ground_hooks import GroundHooks
from cran_desktop.rules.model.campaign import Campaign


def arc(hooks: GroundHooks, campaign: Campaign, defender: Point, facing: float, *attacker: Point) -> Arc:
    """The mildest of the defender's arcs in which some points lie.

    With where an attacker began the turn and where they strike, running round someone gains nothing in that turn.
    """
    if hooks.arc is None:
        return "front"
    found: list[Arc] = []
    for point in attacker:
        if math.dist(defender, point) < TOLERANCE:
            return "front"
        degrees = geometry.angle_between(geometry.bearing(defender, point), facing)
        found.append(hooks.arc(campaign, degrees - TOLERANCE))
    return min(found, key=ARCS.index)


def in_zones(
    hooks: GroundHooks, terrain: Terrain, attacker: Point, target: Point, flying: tuple[bool, bool]
) -> Engagement:
    """What zones alone make of how an attacker stands to a target. `flying` says which of the two are."""
    own = terrain.zones_at(attacker)
    other = terrain.zones_at(target)
    return Engagement(
        from_above=any(zone.higher and zone not in other for zone in own),
        attacker_in=_situations(hooks, own, flying[0]),
        target_in=_situations(hooks, other, flying[1]),
    )


def _situations(hooks: GroundHooks, zones: Sequence[Zone], flying: bool) -> tuple[str, ...]:
    ignored = hooks.underfoot if flying else ()
    return tuple(sorted({zone.situation for zone in zones} - {"", *ignored}))


def is_crowded(hooks: GroundHooks, campaign: Campaign, shooter: Circle, enemies: Iterable[Circle]) -> bool:
    """Whether any of the enemies is so near as to hinder a shot."""
    if hooks.crowded_within is None:
        return False
    gap = hooks.crowded_within(campaign) + TOLERANCE
    return any(shooter.gap_to(enemy) <= gap for enemy in enemies)


def is_in_reach(terrain: Terrain, own: Circle, other: Circle, reach: float) -> bool:
    """Whether a blow or a touch gets from one to the other."""
    return own.gap_to(other) <= reach + TOLERANCE and terrain.in_sight(own.centre, other.centre)


def facing_after(
    start: Point, facing: float, path: Sequence[Point], aimed_at: Point | None, face: float | None = None
) -> float:
    """The way that someone faces after a turn: to what they aimed at, as they say, along their path, or as before."""
    end = path[-1] if path else start
    if aimed_at is not None and math.dist(end, aimed_at) > TOLERANCE:
        return geometry.bearing(end, aimed_at)
    if face is not None:
        return face % 360
    legs = [leg for leg in geometry.legs_of(start, path) if math.dist(*leg) > TOLERANCE]
    return geometry.bearing(*legs[-1]) if legs else facing
