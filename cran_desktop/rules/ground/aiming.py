"""Where an area is best aimed. It needs only circles, so that the table and tactics share it."""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations
from statistics import fmean

from cran_desktop.rules.ground import geometry
from cran_desktop.rules.ground.footprint import Footprint
from cran_desktop.rules.ground.geometry import TOLERANCE, Circle, Point

_MOST_TRIED = 12  # Points are tried round this many, those in the thickest crowd. All who are caught count.
_MARGIN = (
    0.05  # In metres, by which an edge goes into someone, so that rounding the point does not lose them.
)


def best_point(
    footprint: Footprint,
    max_range: float | None,
    wanted: Sequence[Circle],
    spared: Sequence[Circle],
    most_tried: int = _MOST_TRIED,
) -> Point | None:
    """The point at which an area catches most of the `wanted` and fewest of the `spared`, near enough.

    The footprint's own point does not matter. `spared` has the attacker only where a circle could catch them.
    None if no point that is in range and in sight catches any of the wanted.
    """
    source = footprint.attacker.centre
    furthest = footprint.length + ((max_range or 0) if footprint.area.is_circle else 0)
    wanted = [one for one in wanted if math.dist(source, one.centre) - one.radius <= furthest + TOLERANCE]
    tried = sorted(wanted, key=lambda one: math.dist(source, one.centre))
    if len(tried) > most_tried:
        tried.sort(key=lambda one: -sum(one.gap_to(other) <= footprint.length for other in wanted))
        del tried[most_tried:]
    if not tried:
        return None
    if footprint.area.is_circle:
        points = _in_range(footprint, max_range or 0, _round(footprint, tried))
    else:
        points = _towards(footprint, tried)

    # Sight takes longest to work out. So the most promising points come first, and the rest seldom need it.
    aims = [footprint.aimed_at(point) for point in dict.fromkeys(points)]
    touching = [(aimed, aimed.touched(wanted)) for aimed in aims]
    touching.sort(key=lambda pair: -len(pair[1]))
    best = None
    best_merit = (-math.inf, 0, 0.0)
    for aimed, touched in touching:
        if not touched or len(touched) < best_merit[0]:
            break
        if (len(touched), 0, -_off_centre(aimed, touched)) <= best_merit:
            continue
        if aimed.area.is_circle and not aimed.terrain.in_sight(source, aimed.point):
            continue
        origin = aimed.origin
        if caught := [one for one in touched if aimed.terrain.in_sight(origin, one.centre)]:
            harmed = sum(aimed.terrain.in_sight(origin, one.centre) for one in aimed.touched(spared))
            merit = (len(caught) - harmed, -harmed, -_off_centre(aimed, caught))
            if merit > best_merit:
                best = aimed.point
                best_merit = merit
    return best


def _off_centre(footprint: Footprint, caught: Sequence[Circle]) -> float:
    """How far the outermost of those caught is from its middle, in metres or degrees."""
    if footprint.area.is_circle:
        return max(math.dist(footprint.point, one.centre) for one in caught)
    bearings = (geometry.bearing(footprint.origin, one.centre) for one in caught)
    return max(geometry.angle_between(bearing, footprint.direction) for bearing in bearings)


def _round(footprint: Footprint, wanted: Sequence[Circle]) -> Iterator[Point]:
    """Points for a circle: on each, between any two, and where its edge just catches one or two."""
    yield fmean(one.centre[0] for one in wanted), fmean(one.centre[1] for one in wanted)
    reaches = [Circle(one.centre, footprint.length + one.radius - _MARGIN) for one in wanted]
    for centre, reach in reaches:
        yield centre
        for direction in range(0, 360, 45):
            yield geometry.ahead(centre, direction, reach / 2)
            yield geometry.ahead(centre, direction, reach)
    for one, other in combinations(reaches, 2):
        apart = math.dist(one.centre, other.centre)
        if abs(one.radius - other.radius) < apart <= one.radius + other.radius:
            yield geometry.along(one.centre, other.centre, 0.5)
            cosine = (one.radius**2 + apart**2 - other.radius**2) / (2 * one.radius * apart)
            turn = math.degrees(math.acos(max(-1, min(1, cosine))))
            towards = geometry.bearing(one.centre, other.centre)
            yield geometry.ahead(one.centre, towards - turn, one.radius)
            yield geometry.ahead(one.centre, towards + turn, one.radius)


def _in_range(footprint: Footprint, max_range: float, points: Iterator[Point]) -> Iterator[Point]:
    """The points, each brought back to within range."""
    source = footprint.attacker.centre
    for point in points:
        distance = math.dist(source, point)
        if distance > max_range - _MARGIN:
            point = geometry.ahead(source, geometry.bearing(source, point), max_range - _MARGIN)
        yield _rounded(point) if max_range > _MARGIN else source


def _towards(footprint: Footprint, wanted: Sequence[Circle]) -> Iterator[Point]:
    """Points for a cone or a line: at each, between any two, and where its edge just catches one."""
    source = footprint.origin
    bearings = [geometry.bearing(source, one.centre) for one in wanted]
    directions = [*bearings]
    directions += [one + ((other - one + 180) % 360 - 180) / 2 for one, other in combinations(bearings, 2)]
    for one, bearing in zip(wanted, bearings, strict=True):
        distance = max(math.dist(source, one.centre), TOLERANCE)
        aside = min(1, (one.radius + footprint.half_width - _MARGIN) / distance)
        turn = footprint.half_angle + math.degrees(math.asin(aside))
        directions += [bearing - turn, bearing + turn]
    return (_rounded(geometry.ahead(source, direction, footprint.length)) for direction in directions)


def _rounded(point: Point) -> Point:
    return round(point[0], 2), round(point[1], 2)
