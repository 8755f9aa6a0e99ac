"""Aiming an area in a fight: who is caught, where it is offered, and how it breaks the rules of the ground."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from cran_desktop.rules.combat import positions
from cran_desktop.rules.combat.fight import Scene
from cran_desktop.rules.core.formatting import metres
from cran_desktop.rules.ground import aiming, geometry
from cran_desktop.rules.ground.engagement import DISTANCE
from cran_desktop.rules.ground.footprint import Footprint
from cran_desktop.rules.ground.geometry import TOLERANCE, Point
from cran_desktop.rules.interface.action import Context, Target
from cran_desktop.rules.interface.turn import Command, Plan
from cran_desktop.rules.model.area import Area
from cran_desktop.rules.model.sheet import DESTROYED


def footprint_of(scene: Scene, who: str, area: Area, point: Point, path: Sequence[Point] = ()) -> Footprint:
    """An area as someone aims it once they have walked a path."""
    return Footprint(scene.terrain, area, positions.circle_after(scene, who, path), point)


def catchable(scene: Scene, who: str, area: Area) -> list[str]:
    """Those whom someone's area could catch, in turn order: the living who are there, for a circle themselves too."""
    return [one.id for one in scene.fight.combatants if _is_catchable(scene, who, area, one.id)]


def _is_catchable(scene: Scene, who: str, area: Area, other: str) -> bool:
    if not scene.is_present(other) or (other == who and not area.is_circle):
        return False
    return scene.vitals(other).state not in DESTROYED


def unintended(scene: Scene, plan: Plan, who: str) -> str:
    """What someone is to whoever is acting, if the plan's area is not meant for them: "self", "friend" or "enemy"."""
    acting = scene.fight.acting
    is_friend = scene.combatant(who).side == scene.combatant(acting).side
    if plan.meant_for != "enemy":
        return "" if is_friend else "enemy"
    if who == acting:
        return "self"
    return "friend" if is_friend else ""


def with_victims(scene: Scene, context: Context[Any], area: Area, point: Point) -> Context[Any]:
    """The context of an area on the ground, whose targets are all whom it catches."""
    who = context.actor.sheet.id
    path = context.command.path
    footprint = footprint_of(scene, who, area, point, path)
    scatter = scene.system.ground.scatter(scene.campaign, footprint.metres) if area.is_circle else 0
    around = []
    for other, circle in {**scene.circles, who: footprint.attacker}.items():
        metres_off = math.dist(footprint.origin, circle.centre) - circle.radius
        if metres_off <= footprint.length + scatter + TOLERANCE and _is_catchable(scene, who, area, other):
            engagement = positions.in_zones(scene, who, footprint.attacker.centre, other)
            around.append(Target(scene.fighter(other), engagement, circle))
    actor_in = positions.in_zones(scene, who, footprint.attacker.centre, who).attacker_in
    context = replace(context, footprint=footprint, around=tuple(around), actor_in=actor_in)
    return replace(context, targets=context.caught_by(footprint))


def aimed(scene: Scene, plan: Plan) -> Command:
    """An area's command with its gaps filled: the best point unless the GM gave one, or the ticked in turn order."""
    assert plan.area
    command = plan.command
    who = scene.fight.acting
    if not scene.on_ground:
        first, *more = [one for one in catchable(scene, who, plan.area) if one in command.targets] or [""]
        command = command.but(target=first, more_targets=tuple(more), point=None, auto_aimed=False)
        is_given = command.distance is not None or first in ("", who)
        return command if is_given else command.but(distance=scene.fight.distance(who, first))
    if command.point is not None and not command.auto_aimed:
        return command
    point = best_point(scene, plan) or _without_a_good_point(scene, plan)
    return command.but(point=point, auto_aimed=True, more_targets=())


def best_point(scene: Scene, plan: Plan) -> Point | None:
    """Where a plan's area catches most enemies and fewest friends, or the other way round if it is meant to help.

    Only enemies of whom its maker knows count. None if it can catch none of those for whom it is meant.
    """
    assert plan.area
    who = scene.fight.acting
    own = positions.circle_after(scene, who, plan.command.path)
    circles = {**scene.circles, who: own}
    side = scene.combatant(who).side
    friends = [one for one in catchable(scene, who, plan.area) if scene.combatant(one).side == side]
    enemies = scene.enemies_of(who)
    enemies = [one for one in enemies if not scene.sheets[one].is_object] or enemies
    wanted, spared = (enemies, friends) if plan.meant_for == "enemy" else (friends, enemies)
    return aiming.best_point(
        Footprint(scene.terrain, plan.area, own, own.centre),
        plan.max_range,
        [circles[one] for one in wanted],
        [circles[one] for one in spared],
    )


def _without_a_good_point(scene: Scene, plan: Plan) -> Point:
    """The target's place, or else one straight ahead."""
    who = scene.fight.acting
    target = plan.command.target
    own = positions.circle_after(scene, who, plan.command.path)
    if target in scene.circles and scene.circles[target].centre != own.centre:
        return scene.circles[target].centre
    metres_ahead = own.radius if plan.max_range is None else plan.max_range / 2
    return geometry.ahead(own.centre, scene.position(who).facing, metres_ahead)


def fault(plan: Plan, context: Context[Any]) -> str:
    """Why an area cannot be aimed as planned, if it cannot. The app's own aim must also catch someone."""
    footprint = context.footprint
    command = plan.command
    if footprint is None:
        return ""
    shape = footprint.area.shape
    if footprint.area.is_circle:
        measured = command.distance is None and DISTANCE not in command.unticked
        max_range = plan.max_range or 0
        if measured and footprint.metres > max_range + TOLERANCE:
            told = metres(footprint.metres, beside=max_range)
            return f"The point is out of range: {told} away, and the range is {metres(max_range)}."
        if not footprint.terrain.in_sight(footprint.attacker.centre, footprint.point):
            return "The point is out of sight, behind a wall."
    elif footprint.metres < TOLERANCE:
        return f"The {shape} has no direction: aim it at a point away from {context.actor.sheet.name}."
    return f"The {shape} catches nobody." if command.auto_aimed and not context.targets else ""
