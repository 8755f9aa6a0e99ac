"""Where tokens are drawn. Seen from far off they are larger than life, and step aside so that each can be read."""

import math
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from cran_desktop.rules.ground import geometry
from cran_desktop.rules.ground.geometry import Box, Point
from cran_desktop.viewmodels.ground.state import CARRIER_LENGTH, Token

_ROOM = 1.12  # Between centres, as a share of both radii.
_HUGE = 1.5  # A radius in metres, which would wholly hide whoever lies there.
_MOST_PUSHES = 12
_OTHER_WAYS = (60, -60, 120, -120, 180)  # In degrees.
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

    @property
    def ends(self) -> tuple[Point, Point]:
        """The centres of a carrier's round tail and nose. For any other token, both are its own centre."""
        straight = self.room - self.radius
        facing = self.token.face.facing or 0
        return geometry.ahead(self.at, facing, -straight), geometry.ahead(self.at, facing, straight)

    def covers(self, point: Point, margin: float = 0) -> bool:
        return geometry.distance_to_segment(point, *self.ends) <= self.radius + margin


def spread(tokens: Sequence[Token], least_radius: float) -> list[Drawn]:
    """The tokens from the bottom up: the huge, the fallen, the large, the rest, and last whoever is acting.

    Those aboard a carrier sit on it, and it is drawn large enough to seat them.
    """
    by_id = {one.id: one for one in tokens}
    riders = {one.id: [by_id[who] for who in one.aboard if who in by_id] for one in tokens if one.aboard}
    seated = {one.id for aboard in riders.values() for one in aboard}
    below = [one for one in tokens if one.id not in seated]
    radii = {one.id: _radius(one, len(riders.get(one.id, ())), least_radius) for one in below}

    up = [one for one in below if one.face.state == "active"]
    drawn = [Drawn(one, one.at, radii[one.id]) for one in below if one.face.state != "active"]
    in_place = [Drawn(one, one.at, radii[one.id]) for one in up]
    are_enlarged = any(one.radius < least_radius or radii[one.id] > _MOST_IN_PLACE * one.radius for one in up)
    drawn += _apart(up, radii) if are_enlarged or _carrier_hides_one(in_place) else in_place
    drawn.sort(key=_layer)
    on_top = [seat for one in drawn for seat in _seats(one, riders.get(one.token.id, []), least_radius)]
    return drawn + sorted(on_top, key=lambda one: (one.token.face.acting, one.token.face.targeted))


def _layer(one: Drawn) -> tuple[bool, bool, bool, float]:
    face = one.token.face
    return one.token.radius < _HUGE, face.state == "active", face.acting, -one.radius


def _carrier_hides_one(drawn: list[Drawn]) -> bool:
    """A carrier is drawn longer than the circle that it takes up."""
    carriers = (one for one in drawn if one.token.face.is_carrier)
    return any(_hides(carrier, one) for carrier in carriers for one in drawn if one is not carrier)


def _hides(carrier: Drawn, other: Drawn) -> bool:
    """Anyone on foot is drawn over a carrier and may overlap its edge. Another carrier may only touch it."""
    margin = other.radius - geometry.TOLERANCE if other.token.face.is_carrier else 0
    return any(carrier.covers(end, margin) for end in other.ends)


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
        if other := _in_the_way(own.at, own.room, placed):
            outwards = geometry.bearing(other.token.at, token.at)
            at, passed = _pushed(own, outwards, placed)
            # Beyond an enemy it would seem to have got past them, so it takes the nearest room instead.
            if any(one.token.face.side != token.face.side for one in passed):
                others = (_pushed(own, outwards + turn, placed)[0] for turn in _OTHER_WAYS)
                at = min(at, *others, key=partial(math.dist, token.at))
            own = own._replace(at=at)
        placed.append(own)
    return placed


def _in_the_way(at: Point, room: float, placed: list[Drawn]) -> Drawn | None:
    return next((one for one in placed if math.dist(at, one.at) < room + one.room), None)


def _pushed(own: Drawn, direction: float, placed: list[Drawn]) -> tuple[Point, list[Drawn]]:
    """The first free place in a direction, and those who were in the way."""
    at = own.at
    passed: list[Drawn] = []
    while len(passed) < _MOST_PUSHES and (other := _in_the_way(at, own.room, placed)):
        at = _clear_of(other.at, (own.room + other.room) * _ROOM, at, direction)
        passed.append(other)
    return at, passed


def _clear_of(centre: Point, metres: float, start: Point, direction: float) -> Point:
    """Where a straight way from inside a circle leaves it."""
    x, y = geometry.ahead((0, 0), direction, 1)
    to_nearest = (centre[0] - start[0]) * x + (centre[1] - start[1]) * y
    beyond = math.sqrt(metres**2 - math.dist(start, centre) ** 2 + to_nearest**2)
    return geometry.ahead(start, direction, to_nearest + beyond)
