"""What anyone does to save their skin, under any tactics: keeping out of zones that harm, and beating out flames."""

import math
from collections.abc import Iterator

from cran_desktop.rules.analysis import appraisal, footwork
from cran_desktop.rules.analysis.battlefield import Battlefield, Order
from cran_desktop.rules.analysis.repertoire import Repertoire
from cran_desktop.rules.ground import geometry
from cran_desktop.rules.ground.geometry import Point

_BEARABLE = 0.5  # The share of the health that they have left which someone will give for a turn.
_RINGS = (1, 2, 3, 5)  # In metres, round the place where someone meant to be.
_BEARINGS = range(0, 360, 30)
_LEAST_HEADWAY = 1  # In metres.


def shaking_off(field: Battlefield, place: int, own: Repertoire) -> Order | None:
    """The order to shake off a condition that would do more harm than someone can bear, if they are under one."""
    for option in own.ways_to_shake_off:
        spared = appraisal.help_given(
            field.states, option, appraisal.fresh(field.states, field.lineup[place]), True
        )
        if not _can_bear(field, place, spared):
            return Order(option, place)
    return None


def out_of_harm(field: Battlefield, place: int, own: Repertoire, order: Order) -> Order:
    """An order changed so that it does not end in a zone that harms.

    It is carried out from a safe place if there is one. If not, it is given up unless the harm is bearable.
    """
    here = field.circles[place].centre
    end = order.path[-1] if order.path else here
    harm = footwork.harm_at(field, place, end)
    if harm <= 0:
        return order
    option = order.option
    safe = [
        one for one in _places_round(field, place, order, end) if footwork.harm_at(field, place, one) <= 0
    ]
    walker = field.walker(place)

    def within(allowance: float) -> Iterator[Point]:
        return (point for point in safe if footwork.can_step(walker, point, allowance))

    if order.path and not option.is_aimed and order.target is None:
        # Going on through it is better than never getting across.
        nearest = next(within(option.allowance), end)
        makes_headway = math.dist(nearest, end) <= math.dist(here, end) - _LEAST_HEADWAY
        return order._replace(path=(nearest,)) if makes_headway and nearest != end else order
    if order.target is not None and order.target != place:
        moved = (field.aimed(place, option, order.target, (point,)) for point in within(option.allowance))
        if found := next(filter(None, moved), None):
            return found
    elif not option.area and (point := next(within(option.allowance), None)):
        return order._replace(path=(point,))
    if _can_bear(field, place, harm):
        return order
    for gait in (own.wait, own.run):
        if point := next(within(gait.allowance), None):
            return Order(gait, path=(point,))
    return order


def _can_bear(field: Battlefield, place: int, harm: float) -> bool:
    return harm < _BEARABLE * field.lineup[place].share_left


def _places_round(field: Battlefield, place: int, order: Order, end: Point) -> list[Point]:
    """Places round the end of an order's path, and within reach of its target. The nearest to that end come first."""
    rings: list[tuple[Point, float]] = [(end, metres) for metres in _RINGS]
    if order.target is not None and order.option.reach is not None:
        other = field.circles[order.target]
        rings.append((other.centre, field.circles[place].radius + other.radius + order.option.reach))
    points = (geometry.ahead(centre, bearing, metres) for centre, metres in rings for bearing in _BEARINGS)
    return sorted(points, key=lambda point: round(math.dist(point, end), 6))
