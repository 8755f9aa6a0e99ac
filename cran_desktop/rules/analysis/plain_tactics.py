"""Plain tactics: everyone goes for the nearest enemy with the weapon in hand, or with no positions for the first."""

from collections.abc import Sequence

from cran_desktop.rules.analysis import footwork, routes
from cran_desktop.rules.analysis.battlefield import Battlefield, Order
from cran_desktop.rules.analysis.repertoire import Repertoire, TurnOption
from cran_desktop.rules.ground.geometry import TOLERANCE
from cran_desktop.rules.ground.paths import Route
from cran_desktop.rules.ground.walker import Path, Walker


def choose(field: Battlefield, place: int, own: Repertoire, enemies: tuple[int, ...]) -> Order:
    """What someone does about some enemies, of whom there is at least one."""
    option = own.usual
    if not option.is_aimed:
        return Order(option)
    if not field.terrain:
        return Order(option, enemies[0], (), option.unplaced)
    if field.manners[place] == "keeps away":
        return _on_the_ground(field, place, own, enemies)

    # It hangs only on where everyone stands, and its engagement also on the way that the target faces.
    known = field.layout()
    order: Order | None = known.get((place, own, enemies))
    if order is None:
        order = known[place, own, enemies] = _on_the_ground(field, place, own, enemies)
    if order.target is None:
        return order
    key = (place, own, enemies, field.facings[order.target])
    faced: Order | None = known.get(key)
    if faced is None:
        faced = known[key] = field.aimed(place, order.option, order.target, order.path) or order
    return faced


def _on_the_ground(field: Battlefield, place: int, own: Repertoire, enemies: tuple[int, ...]) -> Order:
    option = own.usual
    nearest = routes.by_distance(field, place, enemies)
    manner = field.manners[place]
    if manner in ("holds its ground", "keeps away"):
        order = _from_here(field, place, option, nearest)
        if order and manner == "keeps away":
            return footwork.backing_away(field, place, order, nearest[0]) or order
        if order or manner == "holds its ground" or option.reach is not None:
            return order or Order(own.idle)

    is_nearest = option.reach is not None or len(enemies) == 1 or _is_in_the_open(field, place, nearest[0])
    if is_nearest and (order := _aimed(field, place, option, nearest[0])):
        return order

    walker = field.walker(place)
    # Only walls make the nearest a matter of paths. A friend to walk round does not.
    goals = enemies if walker.terrain.index.walls else nearest[:1]
    route = routes.to_nearest(field, walker, place, goals, option.closes_to)
    if option.reach is not None:
        order = struck_on_arrival(field, walker, place, [option, own.charge], route)
    else:
        # Where no path leads to anyone, the nearest is the nearest at whom there is a shot.
        order = _from_here(field, place, option, [route.goal] if route.arrives else nearest)
    return order or running(own, walker, route.path if route.leads_on else ())


def _is_in_the_open(field: Battlefield, place: int, other: int) -> bool:
    """Whether the straight line to another is also the shortest path."""
    terrain = field.terrain
    assert terrain
    return not terrain.obstacle(field.circles[place].centre, field.circles[other].centre)


def _from_here(field: Battlefield, place: int, option: TurnOption, enemies: Sequence[int]) -> Order | None:
    """The attack on the first of the enemies who can be got at without a move."""
    return next(filter(None, (_aimed(field, place, option, enemy) for enemy in enemies)), None)


def _aimed(field: Battlefield, place: int, option: TurnOption, enemy: int) -> Order | None:
    """The attack on an enemy, if it gets to them. An area is aimed straight at them, whoever else is there."""
    if not option.area:
        return field.aimed(place, option, enemy)
    return field.aimed_at_point(place, option, enemy)


def struck_on_arrival(
    field: Battlefield, walker: Walker, place: int, options: list[TurnOption | None], route: Route
) -> Order | None:
    """The first of some blows whose allowance covers a route."""
    cost = walker.cost(route.path) - TOLERANCE
    option = next((one for one in options if one and cost <= one.allowance), None)
    return field.aimed(place, option, route.goal, route.path) if option else None


def running(own: Repertoire, walker: Walker, path: Path) -> Order:
    """A Run along as much of a path as it covers, or a Wait if that is none of it."""
    covered = walker.cut_short(path, own.run.allowance)
    return Order(own.run, path=covered) if covered else Order(own.wait)
