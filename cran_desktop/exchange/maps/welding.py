"""Closing the hairline gaps that map makers leave between walls, through which one could otherwise see."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import islice

from cran_desktop.rules.ground import geometry
from cran_desktop.rules.ground.geometry import TOLERANCE
from cran_desktop.rules.ground.maps import Wall
from cran_desktop.rules.ground.wall_index import WallIndex

_MOST_COMPARED = 300_000  # Pairs of a loose end and a wall, so that a heap of walls cannot take long.


def welds(walls: Sequence[Wall], widest: float) -> list[Wall]:
    """A short wall from each loose end to the nearest other wall, where the gap is under `widest`."""
    ends = Counter(end for wall in walls for end in (wall.start, wall.end))
    loose = [(end, wall) for wall in walls for end in (wall.start, wall.end) if ends[end] == 1]
    index = WallIndex(walls)
    most_each = _MOST_COMPARED // max(1, len(loose))
    found = {}
    for end, own in loose:
        # A curve is many short pieces, and an end is near its own next ones without there being a gap.
        own_ends = (own.start, own.end)
        others = (
            one
            for one in islice(index.near(end, end, widest), most_each)
            if one.start not in own_ends and one.end not in own_ends
        )
        points = [geometry.nearest_point(end, other.start, other.end) for other in others]
        nearest = min(points, key=lambda point: math.dist(end, point), default=end)
        if TOLERANCE < math.dist(end, nearest) < widest:
            found[frozenset((end, nearest))] = Wall(start=end, end=nearest, in_picture=own.in_picture)
    return list(found.values())
