"""Finding the way to other combatants on a battlefield."""

import math
from collections.abc import Sequence
from dataclasses import replace

from cran_desktop.rules.analysis.battlefield import Battlefield
from cran_desktop.rules.combat import doors
from cran_desktop.rules.ground import geometry, paths
from cran_desktop.rules.ground.maps import Wall
from cran_desktop.rules.ground.paths import Goal, Route
from cran_desktop.rules.ground.walker import Path, Walker


def by_distance(field: Battlefield, place: int, others: tuple[int, ...]) -> tuple[int, ...]:
    """Some who are up, the nearest in a straight line first, and among equals the first in the fight."""
    known = field.layout()
    found: tuple[int, ...] | None = known.get((place, others))
    if found is None:
        circles = field.circles
        at = circles[place].centre
        found = tuple(sorted(others, key=lambda other: round(math.dist(at, circles[other].centre), 6)))
        known[place, others] = found
    return found


def goal_of(field: Battlefield, place: int, other: int, reach: float) -> Goal:
    """Where someone must get to, to have another within reach."""
    circle = field.circles[other]
    return Goal(circle.centre, field.circles[place].radius + circle.radius + reach)


def to_nearest(field: Battlefield, walker: Walker, place: int, others: Sequence[int], reach: float) -> Route:
    """The route to within reach of whichever of the others is nearest on foot. Its `goal` is that one's place."""
    route = paths.route_to(walker, tuple(goal_of(field, place, other, reach) for other in others))
    return route._replace(goal=others[route.goal])


def to_a_door(
    field: Battlefield, walker: Walker, place: int, others: Sequence[int], reach: float, longest: float
) -> tuple[Path, Wall] | None:
    """The path up to the first closed door on the way to the nearest of the others, and that door.

    None unless doors that are not secret open a way that is shorter than `longest`.
    """
    opened = doors.with_all_opened(walker.terrain)
    gaps = (field.circles[place].gap_to(field.circles[other]) for other in others)
    if opened is walker.terrain or min(gaps) - reach >= longest:
        return None
    route = to_nearest(field, replace(walker, terrain=opened), place, others, reach)
    if not route.leads_on or walker.cost(route.path) >= longest:
        return None
    # The route ends where they are within reach, which may be on this side of the door.
    way = (*route.path, field.circles[route.goal].centre) if route.arrives else route.path
    for legs, (start, end) in enumerate(geometry.legs_of(walker.at, way)):
        crossed = [
            (share, wall)
            for wall in walker.terrain.obstacles_near(start, end)
            if opened.is_open(wall)
            and (share := geometry.crossing(start, end, wall.start, wall.end)) is not None
        ]
        if crossed:
            share, door = min(crossed, key=lambda pair: pair[0])
            to_the_door = (*way[:legs], geometry.along(start, end, share))
            return walker.cut_short(to_the_door, walker.cost(to_the_door) - walker.radius), door
    return None
