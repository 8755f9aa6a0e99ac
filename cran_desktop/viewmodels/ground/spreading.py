"""Where tokens are drawn. Seen from far off they are larger than life, and step aside so that each can be read."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from cran_desktop.rules.ground import geometry
from cran_desktop.rules.ground.geometry import Box, Point
from cran_desktop.viewmodels.ground.state import Token

_ROOM = 1.12  # Between centres, as a share of both radii.
_MOST_PUSHES = 12


class Drawn(NamedTuple):
    """A token with the place and the radius that it is drawn with."""

    token: Token
    at: Point
    radius: float


def spread(tokens: Sequence[Token], least_radius: float) -> list[Drawn]:
    """The tokens from the bottom up: the fallen, then the large, then the rest, and last whoever is acting."""
    up = [one for one in tokens if one.face.state == "active"]
    drawn = [
        Drawn(one, one.at, max(one.radius, least_radius)) for one in tokens if one.face.state != "active"
    ]
    if any(one.radius < least_radius for one in up):
        drawn += _apart(up, least_radius)
    else:
        drawn += [Drawn(one, one.at, one.radius) for one in up]
    return sorted(
        drawn, key=lambda one: (one.token.face.state == "active", one.token.face.acting, -one.radius)
    )


def _apart(tokens: list[Token], least_radius: float) -> list[Drawn]:
    """Those in the middle of a side stay, and the others give way outwards, which keeps its formation."""
    sides = {one.face.side for one in tokens}
    middles = {side: Box.around([one.at for one in tokens if one.face.side == side]).centre for side in sides}
    placed: list[Drawn] = []
    for token in sorted(tokens, key=lambda one: (math.dist(one.at, middles[one.face.side]), one.id)):
        radius = max(token.radius, least_radius)
        at = token.at
        direction = None
        for _ in range(_MOST_PUSHES):
            other = next((one for one in placed if math.dist(at, one.at) < radius + one.radius), None)
            if other is None:
                break
            if direction is None:
                direction = geometry.bearing(other.token.at, token.at)
            at = _clear_of(other.at, (radius + other.radius) * _ROOM, at, direction)
        placed.append(Drawn(token, at, radius))
    return placed


def _clear_of(centre: Point, metres: float, start: Point, direction: float) -> Point:
    """Where a straight way from inside a circle leaves it."""
    x, y = geometry.ahead((0, 0), direction, 1)
    to_nearest = (centre[0] - start[0]) * x + (centre[1] - start[1]) * y
    beyond = math.sqrt(metres**2 - math.dist(start, centre) ** 2 + to_nearest**2)
    return geometry.ahead(start, direction, to_nearest + beyond)
