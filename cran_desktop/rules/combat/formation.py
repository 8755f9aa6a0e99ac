"""Giving combatants their first positions: sides in ranks that face each other, and newcomers beside their own."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from cran_desktop.rules.combat import carriers
from cran_desktop.rules.combat.fight import PARTY, Position, Scene
from cran_desktop.rules.ground import geometry
from cran_desktop.rules.ground.engagement import USUAL_REACH
from cran_desktop.rules.ground.geometry import Circle, Point
from cran_desktop.rules.ground.maps import MAX_METRES, USUAL_SQUARE
from cran_desktop.rules.ground.walker import Walker

_ABREAST = 7  # At least; a large side has longer ranks.
_AWAITED_BEHIND = 3  # In metres, between a side's last rank and its reinforcements.
_DOORS = (270, 90, 225, 135, 315, 45, 180, 0)  # Where one gets off, in degrees from a carrier's facing.
_ROUND_A_FOE = (0, 45, 315, 90, 270, 135, 225, 180)  # In degrees from the side that one comes from.
_STEP_CLEAR = 0.05  # In metres, as is the next.
_ROOM_TO_SWING = 0.5
_RINGS = 12  # How far a free place is looked for, in steps.
_OUTWARDS = sorted(
    product(range(-_RINGS, _RINGS + 1), repeat=2), key=lambda offset: (math.hypot(*offset), abs(offset[0]))
)


def placed(scene: Scene) -> Scene:
    """The scene with everyone somewhere, if its fight has a ground.

    Until the GM has arranged anyone, a prepared fight is lined up afresh.
    """
    fight = scene.fight
    if not fight.ground.on:
        return scene
    if fight.status == "prepared" and not fight.ground.arranged:
        return lined_up(scene)
    return with_newcomers_placed(scene)


def lined_up(scene: Scene) -> Scene:
    """The scene with each side in ranks, the front ones the opening distance apart."""
    unplaced = tuple(one.but(position=None) for one in scene.fight.combatants)
    return with_newcomers_placed(scene.with_fight(combatants=unplaced))


def with_newcomers_placed(scene: Scene, near: Position | None = None) -> Scene:
    """The scene with a position for each who has none: `near` one, beside their side, or with all of it in ranks."""
    unplaced = [one for one in scene.fight.combatants if one.position is None]
    if not unplaced or not scene.fight.ground.on:
        return scene
    newcomers: dict[str, list[str]] = defaultdict(list)
    for one in unplaced:
        if not scene.carrier_of(one.id):
            newcomers[one.side].append(one.id)

    positions = {one.id: one.position for one in scene.fight.combatants if one.position}
    taken = [Circle(position.at, scene.radius(who)) for who, position in positions.items()]
    middle = _middle(scene, [position.at for position in positions.values()])
    sides = sorted({one.side for one in scene.fight.combatants}, key=lambda side: (side != PARTY, side))
    for side, ids in newcomers.items():
        friends = [one.position for one in scene.fight.combatants if one.side == side and one.position]
        if near or friends:
            wanted = dict.fromkeys(ids, near or friends[-1])
        else:
            outwards = 270 + 360 * sides.index(side) / max(2, len(sides))
            share = 1 if len(newcomers) < len(sides) else 0.5
            wanted = _in_ranks(
                scene, ids, geometry.ahead(middle, outwards, share * opening_distance(scene)), outwards
            )
        for who, position in wanted.items():
            radius = scene.radius(who)
            at = _free_place(Walker(scene.terrain, position.at, radius, friends=tuple(taken)))
            positions[who] = replace(position, at=at)
            taken.append(Circle(at, radius))
    positions |= {one.id: positions[carrier] for one in unplaced if (carrier := scene.carrier_of(one.id))}
    return scene.with_fight(
        combatants=tuple(one.but(position=positions[one.id]) for one in scene.fight.combatants)
    )


def in_free_place(scene: Scene, who: str) -> Scene:
    """The scene with someone who comes in at the nearest place to their own where nobody stands."""
    if not scene.on_ground or scene.carrier_of(who):
        return scene
    walker = _among_others(scene, who)
    if walker.overlapped_at(walker.at) is None:
        return scene
    return carriers.moved(scene, who, replace(scene.position(who), at=_free_place(walker)))


def beside(scene: Scene, who: str, carrier: str) -> Scene:
    """The scene with someone who has left a carrier next to it, at a side if there is room."""
    position = scene.combatant(carrier).position
    if position is None or scene.combatant(who).position is None:
        return scene
    at = _next_to(scene, who, carrier, [position.facing + turn for turn in _DOORS], _STEP_CLEAR)
    return scene.with_combatant(who, position=replace(scene.position(who), at=at))


def with_melees_kept(scene: Scene) -> Scene:
    """The scene with those who have fought hand to hand with no ground face to face. The latest blows count first."""
    in_melee: set[str] = set()
    for known in reversed(scene.fight.distances):
        who, other = sorted(known.between, key=lambda one: one in in_melee)
        is_free = who not in in_melee and len(carriers.together(scene, [who])) == 1
        if known.metres > USUAL_REACH or not is_free or not scene.standing >= {who, other}:
            continue
        centre = scene.position(other).at
        coming_from = geometry.bearing(centre, scene.position(who).at)
        at = _next_to(scene, who, other, [coming_from + turn for turn in _ROUND_A_FOE], _ROOM_TO_SWING)
        scene = scene.with_combatant(who, position=Position(at=at, facing=geometry.bearing(at, centre)))
        if other not in in_melee:
            facing = geometry.bearing(centre, at)
            scene = scene.with_combatant(other, position=Position(at=centre, facing=facing))
        in_melee |= {who, other}
    return scene


def _next_to(scene: Scene, who: str, other: str, directions: list[float], gap: float) -> Point:
    """The first free place beside another in one of some directions, or else the nearest to their own."""
    centre = scene.position(other).at
    walker = _among_others(scene, who)
    # The fallen are in the way too, or all who fell from it would lie in a heap.
    walker = replace(walker, friends=tuple(one for key, one in scene.circles.items() if key != who))
    out = scene.radius(other) + walker.radius + gap
    around = (geometry.ahead(centre, direction, out) for direction in directions)
    free = (one for one in around if walker.fits_at(one) and not scene.terrain.obstacle(centre, one))
    x, y = next(free, None) or _free_place(walker)
    return round(x, 3), round(y, 3)


def _among_others(scene: Scene, who: str) -> Walker:
    own = scene.circles[who]
    company = carriers.together(scene, [who])
    others = (one for key, one in scene.circles.items() if key not in company and key in scene.standing)
    return Walker(scene.terrain, own.centre, own.radius, friends=tuple(others))


def opening_distance(scene: Scene) -> float:
    """The distance between the front ranks, which stay on the map."""
    metres = scene.fight.opening_distance
    if metres is None:
        metres = scene.campaign.number("opening_distance") / 100
    edges = scene.map.edges
    return min(metres, 0.8 * edges.right if edges else MAX_METRES / 2)


def _middle(scene: Scene, others: list[Point]) -> Point:
    if others:
        return geometry.Box.around(others).centre
    if edges := scene.map.edges:
        return edges.centre
    return 0, USUAL_SQUARE / 2


def _in_ranks(scene: Scene, ids: list[str], front: Point, outwards: float) -> dict[str, Position]:
    """Positions for a side whose front rank is centred on a point. The first to act are in its middle."""
    abreast = max(_ABREAST, math.isqrt(2 * len(ids)))
    awaited = [who for who in ids if scene.absence(who) == "awaited"]
    groups = ([who for who in ids if who not in awaited], awaited)
    ranks = [group[first : first + abreast] for group in groups for first in range(0, len(group), abreast)]
    positions = {}
    depth = 0.0
    for rank in ranks:
        if rank[0] in awaited[:1]:
            depth += _AWAITED_BEHIND
        spacing = max(USUAL_SQUARE, *(2 * scene.radius(who) for who in rank))
        centre = geometry.ahead(front, outwards, depth)
        for number, who in enumerate(rank):
            places_out = (number + 1) // 2
            down = outwards % 180 + (90 if number % 2 else 270)
            x, y = geometry.ahead(centre, down, places_out * spacing)
            if scene.terrain.obstacle(front, (x, y)):
                x, y = front  # They then take the nearest free place, in the same room as their side.
            positions[who] = Position(at=(round(x, 3), round(y, 3)), facing=(outwards + 180) % 360)
        depth += spacing
    return positions


def _free_place(walker: Walker) -> Point:
    """The nearest place where someone fits, on this side of any wall if there is one."""
    taken = {friend.centre for friend in walker.friends}
    beyond_a_wall = None
    # Between walls, a large creature's own width would step over the few places where it fits.
    step = walker.radius / 2 if walker.terrain.index.walls else 2 * walker.radius
    for point in _outwards_from(walker.at, max(USUAL_SQUARE, step)):
        if point in taken:
            continue
        if point == walker.at or walker.terrain.obstacle(walker.at, point) is None:
            if walker.fits_at(point):
                return point
        elif beyond_a_wall is None and walker.fits_at(point):
            beyond_a_wall = point
    return beyond_a_wall or walker.at


def _outwards_from(centre: Point, step: float) -> Iterator[Point]:
    yield centre
    for x, y in _OUTWARDS[1:]:
        yield round(centre[0] + x * step, 3), round(centre[1] + y * step, 3)
