"""Where smart tactics step in a turn that they attack in anyway: into cover, out of reach, or round a flank."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from cran_desktop.rules.analysis import appraisal, routes
from cran_desktop.rules.analysis.battlefield import Battlefield, Order
from cran_desktop.rules.analysis.repertoire import Repertoire
from cran_desktop.rules.combat import engaging
from cran_desktop.rules.ground import geometry
from cran_desktop.rules.ground.engagement import ARCS
from cran_desktop.rules.ground.geometry import TOLERANCE, Circle, Point
from cran_desktop.rules.ground.terrain import Terrain
from cran_desktop.rules.ground.walker import Path, Walker

_MOST_FEARED = 3  # Only the nearest few enemies count against a place.
_ATTENTION = 0.5  # The share of an enemy's attacks that one expects to get.
_ATTENTION_WHEN_SHY = 3
_WORTH_A_STEP = 0.005  # Less of a gain is not worth moving for.
_HAZARD = 2 * appraisal.TURN
_BEHIND_A_WALL = 0.8  # In metres.
_MOST_SHELTERS = 3
_ASIDE = (0, 50, -50)  # In degrees, from straight back.
_ROUND_A_FLANK = (75, 45)  # In degrees.
_ELBOW_ROOM = 0.3  # In metres.


def backing_away(field: Battlefield, place: int, order: Order, enemy: int) -> Order | None:
    """A shot after a step back from an enemy who could get to the shooter, if there is room and still a shot."""
    if (
        order.option.reach is not None
        or order.option.area
        or not _could_strike(field, enemy, field.circles[place])
    ):
        return None
    assert order.target is not None
    for path in _steps_back(field.walker(place), field.circles[enemy].centre, order.option.allowance):
        if moved := field.aimed(place, order.option, order.target, path):
            return moved
    return None


def from_best_place(field: Battlefield, place: int, order: Order, target: int) -> Order:
    """A shot, or a turn of loading, from where its worth most outweighs the danger. Those tried are a few."""
    option = order.option
    if not option.allowance:
        return order
    states = field.states
    state = field.lineup[target]
    seen = state.as_seen or states.seen(state)
    feared = routes.by_distance(field, place, field.targets[place])[:_MOST_FEARED]
    attention = _ATTENTION_WHEN_SHY if field.manners[place] == "keeps away" else _ATTENTION
    own = field.circles[place]

    def merit(point: Point) -> float:
        engagement = field.engagement(place, option, target, point)
        if engagement is None:
            return -math.inf
        worth = appraisal.worth(states, option, seen, engagement)
        return worth - attention * _danger(field, place, point, feared) - _hazard(field, place, point)

    walker = field.walker(place)
    points = [*_shelters(walker.terrain, own.centre, option.allowance)]
    if _could_strike(field, feared[0], own) or _hazard(field, place, own.centre):
        back = _steps_back(walker, field.circles[feared[0]].centre, option.allowance)
        points += [path[-1] for path in islice(back, 1)]
    elif option.attacks:
        points += _nearer(field, own.centre, field.circles[target], option.allowance)
    if not points:
        return order

    least = merit(own.centre) + _WORTH_A_STEP
    for found, point in sorted(((merit(point), point) for point in points), reverse=True):
        if found > least and can_step(walker, point, option.allowance):
            moved = field.aimed(place, option, target, (point,)) if option.is_aimed else None
            return moved or Order(option, path=(point,))
    return order


def round_the_flank(field: Battlefield, place: int, order: Order) -> Order:
    """A blow after a step round a target who is busy with another, which pays from the next turn on.

    The same step leads out of a zone that does harm.
    """
    target = order.target
    assert target is not None
    hooks = field.states.system.ground
    own = field.circles[place]
    other = field.circles[target]
    facing = field.facings[target]
    end = order.path[-1] if order.path else own.centre
    is_burning = bool(_hazard(field, place, end))
    if not is_burning and (hooks.arc is None or order.engagement.arc == "behind"):
        return order
    bearing = geometry.bearing(other.centre, end)
    turned = (bearing - facing + 180) % 360 - 180
    if not is_burning and (abs(turned) < 1 or not is_engaged(field, target, place)):
        return order

    def arc_at(point: Point) -> int:
        return ARCS.index(engaging.arc(hooks, field.states.campaign, other.centre, facing, point))

    walker = field.walker(place)
    metres = own.radius + other.radius + min(_ELBOW_ROOM, order.option.closes_to)
    turns = [math.copysign(degrees, turned) for degrees in _ROUND_A_FLANK]
    for turn in [*turns, *(-one for one in turns)] if is_burning else turns:
        point = geometry.ahead(other.centre, bearing + turn, metres)
        gains = is_burning or arc_at(point) > arc_at(end)
        if gains and not _hazard(field, place, point) and can_step(walker, point, order.option.allowance):
            return field.aimed(place, order.option, target, (point,)) or order
    return order


def short_of_a_first_blow(field: Battlefield, walker: Walker, path: Path, enemy: int) -> Path:
    """A path towards an enemy, ended where they cannot yet step up and strike, if that leaves enough of it."""
    theirs = _repertoire(field, enemy).usual
    if not path or theirs.reach is None or is_engaged(field, enemy):
        return path
    too_near = theirs.reach + theirs.allowance - field.circles[enemy].gap_to(Circle(path[-1], walker.radius))
    allowed = walker.cost(path) - too_near - _ELBOW_ROOM
    return (walker.cut_short(path, allowed) or path) if too_near >= 0 and allowed >= 1 else path


def is_engaged(field: Battlefield, enemy: int, apart_from: int | None = None) -> bool:
    """Whether someone has an enemy of their own at arm's length."""
    circle = field.circles[enemy]
    reach = _repertoire(field, enemy).usual.closes_to + TOLERANCE
    return any(
        circle.gap_to(field.circles[one]) <= reach for one in field.targets[enemy] if one != apart_from
    )


def _repertoire(field: Battlefield, place: int) -> Repertoire:
    """What another could do, as far as can be seen."""
    state = field.lineup[place]
    seen = state.as_seen or field.states.seen(state)
    return seen.repertoire or field.states.repertoire(seen)


def _could_strike(field: Battlefield, enemy: int, own: Circle) -> float:
    """How well an enemy could get to someone in one turn: 1 with an attack, less with a charge, 0 not at all."""
    theirs = _repertoire(field, enemy)
    beyond = own.gap_to(field.circles[enemy]) - theirs.usual.closes_to - TOLERANCE
    if beyond <= (0 if theirs.usual.reach is None else theirs.usual.allowance):
        return 1
    return 0.7 if theirs.charge and beyond <= theirs.charge.allowance else 0


def _danger(field: Battlefield, place: int, point: Point, enemies: tuple[int, ...]) -> float:
    """The harm that some enemies could do in their next turns to someone at a point."""
    states = field.states
    seen = appraisal.fresh(states, field.lineup[place])
    total = 0.0
    for enemy in enemies:
        theirs = _repertoire(field, enemy)
        usual = theirs.usual
        if usual.reach is not None or usual.area:
            share = _could_strike(field, enemy, Circle(point, field.circles[place].radius))
            total += share and share * appraisal.threat(states, theirs, seen, usual.unplaced)
        elif engagement := field.engagement(enemy, usual, place, at=point):
            total += appraisal.threat(states, theirs, seen, engagement._replace(arc="front"))
    return total


def harm_at(field: Battlefield, place: int, point: Point) -> float:
    """What it would cost someone to begin a turn in the zones at a point. Fire is nothing to the fireproof."""
    zones = field.affecting_zones(place, point) if field.has_zone_effects else ()
    if not zones:
        return 0
    return appraisal.harm_of_zones(field.states, appraisal.fresh(field.states, field.lineup[place]), zones)


def _hazard(field: Battlefield, place: int, point: Point) -> float:
    return _HAZARD if harm_at(field, place, point) > 0 else 0


def can_step(walker: Walker, point: Point, allowance: float) -> bool:
    """Whether one straight leg of at most the allowance leads to a point."""
    in_time = walker.cost((point,)) <= allowance + TOLERANCE
    return in_time and walker.fits_at(point) and walker.is_clear(walker.at, point)


def _steps_back(walker: Walker, enemy: Point, allowance: float) -> Iterator[Path]:
    """The steps away from an enemy for which there is room, the straightest first."""
    away = geometry.bearing(enemy, walker.at)
    for turn in _ASIDE:
        path = walker.cut_short((geometry.ahead(walker.at, away + turn, allowance),), allowance)
        if path and can_step(walker, path[-1], allowance):
            yield path


def _nearer(field: Battlefield, at: Point, target: Circle, allowance: float) -> list[Point]:
    """A step towards a target, if it brings them into a nearer band of range."""
    metres = math.dist(at, target.centre)
    band = field.states.system.ground.range_band
    campaign = field.states.campaign
    if metres <= allowance or band(campaign, round(metres - allowance, 1)) == band(
        campaign, round(metres, 1)
    ):
        return []
    return [geometry.along(at, target.centre, allowance / metres)]


@lru_cache(maxsize=4096)
def _shelters(terrain: Terrain, at: Point, allowance: float) -> tuple[Point, ...]:
    """The nearest few places within an allowance that the ground favours: by a low wall, or in a zone with rules."""
    found = []
    for wall in terrain.obstacles_near(at, at, allowance + _BEHIND_A_WALL):
        foot = geometry.nearest_point(at, wall.start, wall.end)
        if not wall.is_full and (metres := math.dist(at, foot)) > _BEHIND_A_WALL + _ELBOW_ROOM:
            inwards = geometry.along(foot, geometry.along(wall.start, wall.end, 0.5), 0.3)
            found.append(geometry.ahead(inwards, geometry.bearing(foot, at), min(metres, _BEHIND_A_WALL)))
    for zone in terrain.zones:
        if (zone.higher or zone.situation) and not geometry.is_inside(at, zone.corners):
            edges = (geometry.nearest_point(at, *edge) for edge in geometry.edges_of(zone.corners))
            edge = min(edges, key=lambda point: math.dist(at, point))
            found.append(geometry.ahead(edge, geometry.bearing(at, edge), _ELBOW_ROOM))
    near = sorted(
        (point for point in found if math.dist(at, point) <= allowance), key=lambda one: math.dist(at, one)
    )
    return tuple(near[:_MOST_SHELTERS])
