"""Where tokens are drawn. Seen from far off they are larger than life, and step aside so that each can be read."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from cran_desktop.rules.ground import geometry
from cran_desktop.rules.ground.geometry import Box, Point
from cran_desktop.viewmodels.ground.state import CARRIER_LENGTH, Token

_ROOM = 1.12  # Between centres, as a share of both radii.
_MOST_PUSHES = 12
_CABIN = 2.7  # The length of a carrier that has seats, in its radii.
_MOST_IN_PLACE = 1.3  # How much larger than life a carrier is drawn before tokens step aside.


class Drawn(NamedTuple):
    """A token with the place and the radius that it is drawn with."""

    token: Token
    at: Point
    radius: float

    @property
    def room(self) -> float:
        """How far others keep from its centre."""
        return self.radius * (CARRIER_LENGTH if self.token.face.is_carrier else 1)

    def covers(self, point: Point) -> bool:
        straight = self.room - self.radius
        ends = (geometry.ahead(self.at, self.token.face.facing or 0, way) for way in (-straight, straight))
        return geometry.distance_to_segment(point, *ends) <= self.radius


def spread(tokens: Sequence[Token], least_radius: float) -> list[Drawn]:
    """The tokens from the bottom up: the fallen, then the large, then the rest, and last whoever is acting.

    Those aboard a carrier sit on it, and it is drawn large enough to seat them.
    """
    by_id = {one.id: one for one in tokens}
    riders = {one.id: [by_id[who] for who in one.aboard if who in by_id] for one in tokens if one.aboard}
    seated = {one.id for aboard in riders.values() for one in aboard}
    below = [one for one in tokens if one.id not in seated]
    radii = {one.id: _radius(one, len(riders.get(one.id, ())), least_radius) for one in below}

    up = [one for one in below if one.face.state == "active"]
    drawn = [Drawn(one, one.at, radii[one.id]) for one in below if one.face.state != "active"]
    if any(one.radius < least_radius or radii[one.id] > _MOST_IN_PLACE * one.radius for one in up):
        drawn += _apart(up, radii)
    else:
        drawn += [Drawn(one, one.at, radii[one.id]) for one in up]
    drawn.sort(key=lambda one: (one.token.face.state == "active", one.token.face.acting, -one.radius))
    on_top = [seat for one in drawn for seat in _seats(one, riders.get(one.token.id, []), least_radius)]
    return drawn + sorted(on_top, key=lambda one: (one.token.face.acting, one.token.face.targeted))


def _abreast(count: int) -> int:
    return math.ceil(math.sqrt(count / 2))


def _seats_across(count: int) -> float:
    """How many riders would fit across a carrier that seats so many."""
    return max(_abreast(count), math.ceil(count / _abreast(count)) * 2 / _CABIN) * _ROOM


def _radius(token: Token, riders: int, least_radius: float) -> float:
    return max(token.radius, least_radius * (_seats_across(riders) if riders else 1))


def _seats(carrier: Drawn, riders: list[Token], least_radius: float) -> list[Drawn]:
    """Riders in rows, the driver at the front left. The carrier's own letters are ahead of them."""
    if not riders:
        return []
    abreast = _abreast(len(riders))
    rows = math.ceil(len(riders) / abreast)
    fitting = carrier.radius / _seats_across(len(riders))
    radius = min(fitting, max(least_radius, *(one.radius for one in riders)))
    facing = carrier.token.face.facing or 0
    middle = geometry.ahead(carrier.at, facing, (_CABIN / 2 - CARRIER_LENGTH) * carrier.radius)
    step = 2 * radius * _ROOM
    seats = []
    for number, rider in enumerate(riders):
        row, column = divmod(number, abreast)
        in_row = min(abreast, len(riders) - row * abreast)
        at = geometry.ahead(middle, facing, ((rows - 1) / 2 - row) * step)
        at = geometry.ahead(at, facing + 90, (column - (in_row - 1) / 2) * step)
        seats.append(Drawn(rider._replace(at=at), at, radius))
    return seats


def _apart(tokens: list[Token], radii: dict[str, float]) -> list[Drawn]:
    """Those in the middle of a side stay, and the others give way outwards, which keeps its formation."""
    sides = {one.face.side for one in tokens}
    middles = {side: Box.around([one.at for one in tokens if one.face.side == side]).centre for side in sides}
    placed: list[Drawn] = []
    for token in sorted(tokens, key=lambda one: (math.dist(one.at, middles[one.face.side]), one.id)):
        own = Drawn(token, token.at, radii[token.id])
        radius = own.room
        at = token.at
        direction = None
        for _ in range(_MOST_PUSHES):
            other = next((one for one in placed if math.dist(at, one.at) < radius + one.room), None)
            if other is None:
                break
            if direction is None:
                direction = geometry.bearing(other.token.at, token.at)
            at = _clear_of(other.at, (radius + other.room) * _ROOM, at, direction)
        placed.append(own._replace(at=at))
    return placed


def _clear_of(centre: Point, metres: float, start: Point, direction: float) -> Point:
    """Where a straight way from inside a circle leaves it."""
    x, y = geometry.ahead((0, 0), direction, 1)
    to_nearest = (centre[0] - start[0]) * x + (centre[1] - start[1]) * y
    beyond = math.sqrt(metres**2 - math.dist(start, centre) ** 2 + to_nearest**2)
    return geometry.ahead(start, direction, to_nearest + beyond)
