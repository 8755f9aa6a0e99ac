"""What follows from where combatants stand: their engagements, and the moves and blows that break the rules."""

import math
from collections.abc import Sequence

from cran_desktop.rules.combat import carriers, engaging
from cran_desktop.rules.combat.fight import Position, Scene
from cran_desktop.rules.core.formatting import metres
from cran_desktop.rules.ground import geometry
from cran_desktop.rules.ground.engagement import COVERS, DISTANCE, Arc, Engagement
from cran_desktop.rules.ground.geometry import TOLERANCE, Circle, Point
from cran_desktop.rules.ground.walker import Walker
from cran_desktop.rules.interface.turn import Command, Plan

_WALL_NAMES = {"wall": "a wall", "low": "a low wall", "parapet": "a parapet", "door": "a closed door"}
_ARC_WORDS = {"front": "in front", "flank": "on your flank", "behind": "behind you"}
_SHELTER_WORDS = {"none": "", "light": "light cover", "heavy": "heavy cover", "total": "out of sight"}


def walker_of(scene: Scene, who: str) -> Walker:
    """Someone about to move from where they stand, with their carrier if they have one."""
    side = scene.combatant(who).side
    company = carriers.together(scene, [who])
    others = [one for one in scene.fight.combatants if one.id not in company and one.id in scene.standing]
    own = scene.circles[who]
    return Walker(
        scene.terrain,
        own.centre,
        own.radius,
        enemies=tuple(scene.circles[one.id] for one in others if one.side != side),
        friends=tuple(scene.circles[one.id] for one in others if one.side == side),
        flying=carriers.is_flying(scene, who),
    )


def circle_after(scene: Scene, who: str, path: Sequence[Point]) -> Circle:
    """The room that someone takes up at the end of a path."""
    circle = scene.circles[who]
    return circle._replace(centre=path[-1]) if path else circle


def after(scene: Scene, plan: Plan) -> Position:
    """Where a plan would leave whoever is acting, and facing which way."""
    command = plan.command
    start = scene.position(scene.fight.acting)
    end = command.path[-1] if command.path else start.at
    target = scene.circles.get(command.target) if plan.attacks else None
    aimed_at = command.point or (target.centre if target else None)
    facing = engaging.facing_after(start.at, start.facing, command.path, aimed_at, command.face)
    return Position(at=end, facing=facing)


def arc_of(scene: Scene, defender: str, *points: Point) -> Arc:
    """The mildest of the defender's arcs in which some points lie."""
    position = scene.position(defender)
    return engaging.arc(scene.system.ground, scene.campaign, position.at, position.facing, *points)


def engagement(scene: Scene, who: str, target: str, path: Sequence[Point] = ()) -> Engagement:
    """How someone stands to a target once they have walked a path."""
    aboard = carriers.cover_of(scene, target, against=who)
    if not scene.on_ground:
        return Engagement(scene.fight.distance(who, target), cover=aboard)
    if who == target:
        return Engagement(0)
    if carriers.mover_of(scene, who) == carriers.mover_of(scene, target):
        path = ()
    own = circle_after(scene, who, path)
    other = scene.circles[target]
    shelter = scene.terrain.shelter(own.centre, other, _either_flies(scene, who, target))
    return in_zones(scene, who, own.centre, target)._replace(
        metres=round(math.dist(own.centre, other.centre), 6),
        arc=arc_of(scene, target, scene.circles[who].centre, own.centre),
        cover="heavy" if shelter == "total" else max(shelter, aboard, key=COVERS.index),
        crowded=_is_crowded(scene, who, own),
    )


def _either_flies(scene: Scene, one: str, other: str) -> bool:
    return carriers.is_flying(scene, one) or carriers.is_flying(scene, other)


def in_zones(scene: Scene, who: str, at: Point, target: str) -> Engagement:
    """What zones alone make of how someone who attacks from a point stands to a target."""
    flying = (carriers.is_flying(scene, who), carriers.is_flying(scene, target))
    return engaging.in_zones(scene.system.ground, scene.terrain, at, scene.circles[target].centre, flying)


def _is_crowded(scene: Scene, who: str, own: Circle) -> bool:
    side = scene.combatant(who).side
    enemies = (one.id for one in scene.fight.combatants if one.side != side and scene.can_act(one.id))
    return engaging.is_crowded(
        scene.system.ground, scene.campaign, own, map(scene.circles.__getitem__, enemies)
    )


def move_fault(scene: Scene, who: str, path: Sequence[Point], allowance: float) -> str:
    """Why a path breaks the rules, if it does."""
    if not path:
        return ""
    walker = walker_of(scene, who)
    name = scene.sheets[carriers.mover_of(scene, who)].name
    cost = walker.cost(path)
    if cost > allowance + TOLERANCE:
        return f"The move is too long: it takes {metres(cost, beside=allowance)}, and {name} has {metres(allowance)}."
    for start, end in geometry.legs_of(walker.at, path):
        if wall := walker.terrain.obstacle(start, end, walker.flying):
            return f"The move goes through {_WALL_NAMES[wall.kind]}."
        if enemy := walker.enemy_in_the_way(start, end):
            return f"The move goes through {_name_at(scene, enemy)}."
    if other := walker.overlapped_at(path[-1]):
        return f"The move ends on {_name_at(scene, other)}."
    return ""


def _name_at(scene: Scene, circle: Circle) -> str:
    return next(scene.sheets[who].name for who, one in scene.circles.items() if one is circle)


def reach_fault(scene: Scene, who: str, plan: Plan, command: Command) -> str:
    """Why the plan's blow, shot or spell cannot get to the command's target after its path, if it cannot."""
    target = command.target
    if target not in scene.circles or target in carriers.together(scene, [who]):
        return ""
    own = circle_after(scene, who, command.path)
    other = scene.circles[target]
    name = scene.sheets[target].name
    if plan.reach is not None:
        if engaging.is_in_reach(scene.terrain, own, other, plan.reach):
            return ""
        gap = own.gap_to(other)
        if gap <= plan.reach + TOLERANCE:
            return f"{name} is out of reach, behind a wall."
        told = metres(gap, beside=plan.reach)
        return f"{name} is out of reach: the gap is {told}, and the reach {metres(plan.reach)}."
    if plan.max_range is not None:
        distance = math.dist(own.centre, other.centre)
        measured = command.distance is None and DISTANCE not in command.unticked
        if measured and distance > plan.max_range + TOLERANCE:
            told = metres(distance, beside=plan.max_range)
            return f"{name} is out of range: {told} away, and the range is {metres(plan.max_range)}."
        if scene.terrain.shelter(own.centre, other) == "total":
            return f"There is no shot: a wall hides {name}."
    return ""


def in_words(scene: Scene, viewer: str, other: str, path: Sequence[Point] = ()) -> str:
    """Where another stands as someone sees it after a path: "Goblin 2, 4 m, on your flank, light cover"."""
    return ", ".join([scene.sheets[other].name, *whereabouts(scene, viewer, other, path)])


def whereabouts(scene: Scene, viewer: str, other: str, path: Sequence[Point] = ()) -> list[str]:
    """The facts of `in_words`, without the name."""
    own = circle_after(scene, viewer, path)
    circle = scene.circles[other]
    facts = []
    if other not in carriers.together(scene, [viewer]):
        facts.append(metres(math.dist(own.centre, circle.centre)))
        if scene.system.ground.arc and not path:
            facts.append(_ARC_WORDS[arc_of(scene, viewer, circle.centre)])
        facts.append(
            _SHELTER_WORDS[scene.terrain.shelter(own.centre, circle, _either_flies(scene, viewer, other))]
        )
    facts.append(carriers.in_words(scene, other))
    facts += [
        f"in {zone.name}" for zone in scene.terrain.zones_at((own if other == viewer else circle).centre)
    ]
    return [fact for fact in facts if fact]
