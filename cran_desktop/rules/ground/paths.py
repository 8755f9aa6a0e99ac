"""Finding paths: to a point, to within reach of someone, and to everywhere within an allowance.

A straight line is tried first. Otherwise the lattice is searched, and the path is then pulled straight.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import repeat
from typing import NamedTuple

from cran_desktop.rules.ground import geometry
from cran_desktop.rules.ground.geometry import TOLERANCE, Point
from cran_desktop.rules.ground.lattice import lattice_for
from cran_desktop.rules.ground.search import Reached, Search
from cran_desktop.rules.ground.walker import Path, Walker

_MOST_WAITED_FOR = 8  # A place to wait is looked for only round the nearest few who are hard to reach.
_WELL_BEYOND = 2  # So many times its width away, a goal that is out of sight is seldom one leg away.
_TURNS = [0, *(side * degrees for degrees in range(15, 181, 15) for side in (1, -1))]
_TURNS_ALONG_A_WALL = (0, 12, -12, 24, -24)
# How much further off one waits, in metres, when there is no room within reach.
_WAITING_ROOM = (1.5, 3, 4.5)
_LONGEST_DETOUR = (
    10  # In metres. Rather than go further round friends who fill the way, one waits behind them.
)


class Goal(NamedTuple):
    """A place to get to: anywhere `within` so many metres of a point, with no full wall between."""

    at: Point
    within: float


class Route(NamedTuple):
    """A path to one of several goals. Unless it `arrives`, it goes only as near as can be.

    It `leads_on` if it is worth taking all the same, as it is not when the goal is shut off.
    """

    goal: int
    path: Path
    arrives: bool = True
    leads_on: bool = True


def path_to(walker: Walker, end: Point) -> Path | None:
    """A path to a point, or None if none is found."""
    if walker.is_clear(walker.at, end) and walker.cost([end]) == math.dist(walker.at, end):
        return (end,)
    last_leg = _last_leg(walker)
    for reached in Search(walker, lambda point: math.dist(point, end)):
        if math.dist(reached.point, end) <= last_leg and walker.is_clear(reached.point, end):
            return _straightened(walker, [*reached.trail(), end])
    return (end,) if walker.is_clear(walker.at, end) else None


def _last_leg(walker: Walker) -> float:
    """From how far off a search steps from the lattice straight to a point."""
    return 2 * lattice_for(walker.terrain.index, 2 * walker.radius, walker.flying).spacing


@lru_cache(maxsize=256)
def route_to(walker: Walker, goals: tuple[Goal, ...]) -> Route:
    """The path to whichever of the goals is nearest on foot, the first among equals. It goes no nearer than it must."""
    best: Route | None = None
    shortest = math.inf
    hard_to_reach: dict[int, Goal] = {}
    by_distance = sorted(
        range(len(goals)), key=lambda number: round(math.dist(walker.at, goals[number].at), 6)
    )
    for number in by_distance:
        if math.dist(walker.at, goals[number].at) >= shortest - TOLERANCE:
            break
        goal = goals[number]
        if len(hard_to_reach) < _MOST_WAITED_FOR:
            goal = _with_room(walker, goal)
        path = direct_path(walker, goal)
        if path is None:
            hard_to_reach[number] = goal
        elif (length := _whole_way(walker, path, goal)) < shortest - TOLERANCE:
            best = Route(number, path, goal == goals[number])
            shortest = length

    if hard_to_reach:
        found = _searched(walker, hard_to_reach, shortest)
        if best is None or (found.arrives and _whole_way(walker, found.path, goals[found.goal]) < shortest):
            return found._replace(arrives=found.arrives and hard_to_reach[found.goal] == goals[found.goal])
    assert best
    return best


def places_within(walker: Walker, allowance: float) -> Iterator[tuple[Point, Path]]:
    """The places on the lattice where the walker could end a move, each with its path, the nearest first."""
    # A path along the lattice is up to a tenth longer than it will be once it is straight.
    longest = 1.1 * allowance + 1
    walker = walker.among_those_within(longest)
    found: dict[Point, Path] = {walker.at: ()}
    for reached in Search(walker, longest=longest):
        assert reached.before
        path = found[reached.point] = _extended(walker, found[reached.before.point], reached.point)
        if walker.cost(path) <= allowance + TOLERANCE and not walker.overlapped_at(reached.point):
            yield reached.point, path


def _extended(walker: Walker, path: Path, point: Point) -> Path:
    """A path taken one step further: by swinging its last leg over, or where that is blocked or dearer by a new one."""
    longer = (*path, point)
    swung = (*path[:-1], point)
    corner = path[-2] if len(path) > 1 else walker.at
    is_dearer = walker.terrain.has_slow_going and walker.cost(swung) > walker.cost(longer) + TOLERANCE
    return swung if not is_dearer and walker.is_clear(corner, point) else longer


def _whole_way(walker: Walker, path: Path, goal: Goal) -> float:
    """The cost of a path, and the rest of the way to the goal's centre."""
    return walker.cost(path) + math.dist(path[-1] if path else walker.at, goal.at)


def _has_arrived(walker: Walker, point: Point, goal: Goal) -> bool:
    return math.dist(point, goal.at) <= goal.within + TOLERANCE and walker.terrain.in_sight(point, goal.at)


def _places_round(walker: Walker, goal: Goal, metres: float) -> Iterator[Point]:
    """The free places on a ring round a goal, starting on the walker's side."""
    towards_walker = geometry.bearing(goal.at, walker.at)
    for turn in _TURNS:
        point = geometry.ahead(goal.at, towards_walker + turn, metres)
        if walker.fits_at(point) and walker.terrain.in_sight(point, goal.at):
            yield point


def _places_across(walker: Walker, goal: Goal) -> Iterator[Point]:
    """The free places from which a goal is only just within reach across a low wall.

    They are nearer to that wall than paths otherwise end, so the lattice has none of them.
    """
    terrain = walker.terrain
    for wall in terrain.obstacles_near(goal.at, goal.at, goal.within, walker.flying):
        foot = geometry.nearest_point(goal.at, wall.start, wall.end)
        if wall.is_full or not 0 < goal.within - math.dist(goal.at, foot) <= _last_leg(walker):
            continue
        for turn in _TURNS_ALONG_A_WALL:
            point = geometry.ahead(goal.at, geometry.bearing(goal.at, foot) + turn, goal.within)
            # Only full walls stop a flyer, and only from those need this place be clear.
            if replace(walker, flying=True).fits_at(point) and terrain.in_sight(point, goal.at):
                yield point


def _with_room(walker: Walker, goal: Goal) -> Goal:
    """The goal, or a wider one if it is so crowded round that there is nowhere to stand."""
    if _has_arrived(walker, walker.at, goal):
        return goal
    if any(any(_places_round(walker, goal, share * goal.within)) for share in (1, 0.75, 0.5)):
        return goal
    wider = (Goal(goal.at, goal.within + more) for more in _WAITING_ROOM)
    return next((one for one in wider if any(_places_round(walker, one, one.within))), goal)


def direct_path(walker: Walker, goal: Goal) -> Path | None:
    """One straight leg over even ground to the near side of the goal, if there is one."""
    if _has_arrived(walker, walker.at, goal):
        return ()
    far_side = math.dist(walker.at, goal.at) + TOLERANCE
    if far_side > _WELL_BEYOND * goal.within and not walker.terrain.in_sight(walker.at, goal.at):
        return None
    for point in _places_round(walker, goal, goal.within):
        length = math.dist(walker.at, point)
        if length > far_side:
            break
        if walker.is_clear(walker.at, point):
            return (point,) if walker.cost([point]) == length else None
    return None


def _searched(walker: Walker, goals: dict[int, Goal], longest: float) -> Route:
    centres = [goal.at for goal in goals.values()]

    def still_to_go(point: Point) -> float:
        return min(map(math.dist, repeat(point), centres))

    def whole_way(route: Route) -> float:
        return round(_whole_way(walker, route.path, goals[route.goal]), 6)

    widest = max(goal.within for goal in goals.values())
    nearest = Reached(walker.at, 0, None)
    least_left = still_to_go(walker.at)
    search = Search(walker, still_to_go, longest)
    is_queueing = False
    across = [(number, point) for number, goal in goals.items() for point in _places_across(walker, goal)]
    last_leg = _last_leg(walker)
    found: list[Route] = []
    for reached in search:
        for number, point in across.copy():
            if math.dist(reached.point, point) <= last_leg and walker.is_clear(reached.point, point):
                across.remove((number, point))
                found.append(Route(number, _straightened(walker, [*reached.trail(), point])))
                # The search goes on a little, since a place of its own may be nearer still.
                search.longest = min(search.longest, reached.cost + 2 * last_leg + goals[number].within)
        left = still_to_go(reached.point)
        if left > widest + TOLERANCE and left >= least_left:
            continue
        is_taken = walker.overlapped_at(reached.point)
        for number, goal in goals.items():
            if not _has_arrived(walker, reached.point, goal):
                continue
            if not is_taken:
                path = _stopping_short(walker, _straightened(walker, reached.trail()), goal)
                return min((Route(number, path), *found), key=whole_way)
            is_queueing = True
            search.longest = min(search.longest, reached.cost + left + _LONGEST_DETOUR)
        if left < least_left and not is_taken:
            nearest = reached
            least_left = left
    if found:
        return min(found, key=whole_way)
    number = min(goals, key=lambda number: math.dist(nearest.point, goals[number].at))
    path = _straightened(walker, nearest.trail())
    return Route(number, path, arrives=False, leads_on=is_queueing or search.has_gone_wide)


def _stopping_short(walker: Walker, path: Path, goal: Goal) -> Path:
    """The path, with its last leg ending where it first comes within reach, if one can stand there."""
    start, end = (walker.at, *path)[-2:]
    reached = 1.0
    for halving in range(1, 20):
        tried = reached - 0.5**halving
        if math.dist(geometry.along(start, end, tried), goal.at) <= goal.within:
            reached = tried
    earlier = geometry.along(start, end, reached)
    if walker.fits_at(earlier) and _has_arrived(walker, earlier, goal):
        return (*path[:-1], earlier)
    return path


def _straightened(walker: Walker, trail: Sequence[Point]) -> Path:
    """A trail across the lattice as few legs as can be, none of them dearer than the stretch that it replaces."""
    terrain = walker.terrain
    path: list[Point] = []
    start = 0

    def is_short_cut(end: int) -> bool:
        if not walker.is_clear(trail[start], trail[end]):
            return False
        if not terrain.has_slow_going:
            return True
        replaced = terrain.path_cost(trail[start], trail[start + 1 : end + 1], walker.flying)
        return terrain.cost(trail[start], trail[end], walker.flying) <= replaced + TOLERANCE

    while start < len(trail) - 1:
        # The furthest point in plain view is found by halving, which takes few tries on a long trail.
        end = start + 1
        too_far = len(trail)
        tried = too_far - 1
        while tried > end:
            if is_short_cut(tried):
                end = tried
            else:
                too_far = tried
            tried = (end + too_far) // 2
        path.append(trail[end])
        start = end
    return tuple(path)
