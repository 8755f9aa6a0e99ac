"""Finding the way to other combatants on a battlefield."""

import math
from collections.abc import Sequence

from cran_desktop.rules.analysis.battlefield import Battlefield
from cran_desktop.rules.ground import paths
from cran_desktop.rules.ground.paths import Goal, Route
from cran_desktop.rules.ground.walker import Walker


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
