"""What a command would mean for whoever is acting: the system's plan, with the walk and the faults of the ground."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

from cran_desktop.rules.combat import areas, carriers, positions
from cran_desktop.rules.combat.fight import Scene
from cran_desktop.rules.ground import paths
from cran_desktop.rules.ground.engagement import USUAL_REACH
from cran_desktop.rules.ground.paths import Goal
from cran_desktop.rules.ground.walker import Path
from cran_desktop.rules.interface.action import Context, Target
from cran_desktop.rules.interface.system import RuleSystem
from cran_desktop.rules.interface.turn import Command, Plan


@lru_cache(maxsize=16)  # A step asks for the same one to plan, to ask and to work out the odds.
def context_of(scene: Scene, who: str, command: Command) -> Context[Any]:
    """What the rules are told when someone carries out a command. Targets who have left are left out."""
    targets = tuple(
        Target(scene.fighter(target), positions.engagement(scene, who, target, command.path))
        for target in command.targets
        if target in scene.sheets
    )
    if not scene.on_ground:
        return Context(scene.campaign, scene.fighter(who), command, targets)
    walked = scene.terrain.path_cost(scene.circles[who].centre, command.path, flying=True)
    context = Context(scene.campaign, scene.fighter(who), command, targets, on_ground=True, walked=walked)
    if command.point is not None and (area := untargeted_plan(scene, command, who).area):
        return areas.with_victims(scene, context, area, command.point)
    return context


def victims_of(scene: Scene, command: Command) -> list[str]:
    """The ids of those at whom a command of whoever is acting is aimed, or whom its area catches."""
    return [one.fighter.sheet.id for one in context_of(scene, scene.fight.acting, command).targets]


# Choosing a target and a manoeuvre tries the same few commands several times.
@lru_cache(maxsize=16)
def plan(scene: Scene, command: Command) -> Plan:
    """What the command would mean for whoever is acting.

    On the ground it includes the walk to its target, unless it is steered. Otherwise a distance once given is
    remembered. An area with no point is aimed at the best one.
    """
    who = scene.fight.acting
    if not scene.on_ground:
        if command.distance is None and not command.more_targets:
            command = replace(command, distance=scene.fight.distance(who, command.target))
        planned = _system_plan(
            scene, command.but(path=(), steered=False, face=None, point=None, boards=False)
        )
        return _system_plan(scene, areas.aimed(scene, planned)) if planned.area else planned

    under_way = scene.fight.pending is not None and scene.fight.pending.command == command
    if carriers.why_still(scene, who):
        command = command.but(path=(), steered=False)
    elif not (command.steered or under_way):
        command = command.but(path=_walk(scene, command))
    if command.boards and not _may_board(scene, command):
        command = command.but(boards=False)

    planned = _system_plan(scene, command)
    if planned.area and not under_way:
        planned = _system_plan(scene, areas.aimed(scene, planned))
    elif not planned.area and command.point is not None:
        planned = _system_plan(scene, command.but(point=None, auto_aimed=False))
    command = planned.command
    faults = (
        positions.move_fault(scene, who, command.path, planned.movement.value),
        areas.fault(planned, context_of(scene, who, command))
        if planned.area
        else positions.reach_fault(scene, who, planned, command),
    )
    if command.boards:
        planned = replace(
            planned, title=f"{scene.sheets[who].name} makes for {scene.sheets[command.target].name}"
        )
    return replace(
        planned,
        takes_target=planned.takes_target or _runs(scene, command),
        metres_moved=positions.walker_of(scene, who).cost(command.path) if command.path else 0,
        faults=tuple(filter(None, faults)),
    )


def _system_plan(scene: Scene, command: Command) -> Plan:
    return _plan_of(scene, scene.fight.acting, command)


def _plan_of(scene: Scene, who: str, command: Command) -> Plan:
    """The system's plan, with the allowance of a carrier in place of one's own."""
    planned = _plan_in(scene.system, context_of(scene, who, command))
    movement = carriers.allowance(scene, who, planned.command.manoeuvre, planned.movement)
    if movement is planned.movement:
        return planned
    manoeuvres = planned.manoeuvres
    if reason := carriers.why_still(scene, who):
        run = scene.system.ground.gaits(scene.campaign).run
        why_not = f"{scene.sheets[who].name} cannot run: {reason}."
        manoeuvres = tuple(replace(one, unavailable=why_not) if one.key == run else one for one in manoeuvres)
    return replace(planned, movement=movement, manoeuvres=manoeuvres)


def _may_board(scene: Scene, command: Command) -> bool:
    who = scene.fight.acting
    is_for_another = command.target in scene.sheets and command.target not in carriers.together(scene, [who])
    return is_for_another and _runs(scene, command) and carriers.can_carry(scene, command.target, who)


@lru_cache(maxsize=256)
def _plan_in(system: RuleSystem[Any], context: Context[Any]) -> Plan:
    """Each roll of an action, and an undo, make a new scene with the same context."""
    return system.plan(context)


def untargeted_plan(scene: Scene, command: Command, who: str = "") -> Plan:
    """The command's plan with no target or path. That gives its reach, range and allowance, and is often remembered."""
    untargeted = Command(
        manoeuvre=command.manoeuvre,
        style=command.style,
        weapon=command.weapon,
        spell=command.spell,
        use=command.use,
    )
    return _plan_of(scene, who or scene.fight.acting, untargeted)


def _runs(scene: Scene, command: Command) -> bool:
    return command.manoeuvre == scene.system.ground.gaits(scene.campaign).run


def _walk(scene: Scene, command: Command) -> Path:
    """The walk towards the target that a blow, a touch, a cone or a run includes, as far as its allowance goes.

    A driver also keeps after a target who is under way, even with a shot from here.
    """
    who = scene.fight.acting
    if command.target not in scene.sheets or command.target in carriers.together(scene, [who]):
        return ()
    planned = untargeted_plan(scene, command)
    reach = planned.area.size if planned.area and not planned.area.is_circle else planned.reach
    if _runs(scene, planned.command):
        reach = untargeted_plan(scene, Command(weapon=command.weapon)).reach or USUAL_REACH
    if command.boards or (reach is None and carriers.is_chasing(scene, who, command.target)):
        reach = USUAL_REACH
    if reach is None:
        return ()
    walker = positions.walker_of(scene, who)
    route = paths.route_to(walker, (goal_of(scene, command.target, reach),))
    return walker.cut_short(route.path, planned.movement.value) if route.leads_on else ()


def goal_of(scene: Scene, target: str, reach: float | None) -> Goal:
    """Where whoever is acting must get to, to have a target within reach."""
    other = scene.circles[target]
    own = scene.circles[scene.fight.acting]
    return Goal(other.centre, own.radius + other.radius + (USUAL_REACH if reach is None else reach))
