"""Getting to a target: the walk that a command includes, the manoeuvre that the distance needs, and whom to go for."""

import math
from dataclasses import replace

from cran_desktop.rules.combat import carriers, planning, positions
from cran_desktop.rules.combat.fight import Scene
from cran_desktop.rules.ground import paths
from cran_desktop.rules.ground.geometry import TOLERANCE, Point
from cran_desktop.rules.interface.turn import Command, Plan

_SHORTFALL = 0.01  # In metres, for rounding.


def suited(scene: Scene, command: Command) -> Command:
    """The command with the manoeuvre that the ground calls for: its own if that will do, else Attack, Charge or Run.

    A manoeuvre that is no way of going for a target, such as Defend, stays unless a path by hand is too long for it.
    """
    if not scene.on_ground:
        return command
    gaits = scene.system.ground.gaits(scene.campaign)
    if command.manoeuvre in (gaits.charge, gaits.run, gaits.wait):
        command = replace(command, manoeuvre="")
    planned = planning.plan(scene, command)
    has_target = command.target in scene.sheets
    if _falls_behind(scene, planned):
        return _only_moving(scene, command, gaits.run, gaits.wait)
    if not planned.faults and (has_target or not planned.attacks):
        return command

    if planned.attacks and has_target:
        for manoeuvre in ("", gaits.charge) if planned.reach is not None else ("",):
            attack = replace(command, manoeuvre=manoeuvre)
            if not planning.plan(scene, attack).faults:
                return attack
    elif not planned.attacks and not command.steered:
        return command
    return _only_moving(scene, command, gaits.run, gaits.wait)


def _falls_behind(scene: Scene, planned: Plan) -> bool:
    """Whether a driver who attacked would lose ground to a target who is under way."""
    command = planned.command
    if (
        command.steered
        or not planned.attacks
        or not carriers.is_chasing(scene, scene.fight.acting, command.target)
    ):
        return False
    quarry = scene.combatant(carriers.mover_of(scene, command.target))
    is_flat_out = 0 < planned.movement.value <= planned.metres_moved + TOLERANCE
    return is_flat_out and planned.movement.value < quarry.pace


def kept_going(scene: Scene, command: Command) -> Command | None:
    """The command of a driver who is under way: straight on, as far as last time. None if that way is not clear."""
    who = scene.fight.acting
    carrier = carriers.driven_by(scene, who)
    pace = scene.combatant(carrier).pace if carrier and scene.on_ground else 0
    if not pace:
        return None
    going = heading(scene, command, scene.position(carrier).facing, pace)
    return going if planning.plan(scene, going).metres_moved >= pace - _SHORTFALL else None


def heading(scene: Scene, command: Command, degrees: float, metres: float = math.inf) -> Command:
    """The command with a straight move in one direction, at most a run, and only as far as the way is clear."""
    gaits = scene.system.ground.gaits(scene.campaign)
    walker = positions.walker_of(scene, scene.fight.acting)
    most = min(metres, planning.untargeted_plan(scene, Command(manoeuvre=gaits.run)).movement.value)
    path = walker.cut_short(walker.straight_on(degrees, most), most)
    return suited(scene, replace(command, path=path, steered=True))


def _only_moving(scene: Scene, command: Command, run: str, wait: str) -> Command:
    """Run, or Wait where a walk will do or running would get nobody nearer. The hidden lie in wait."""
    if not (run and wait):
        return command
    running = replace(command, manoeuvre=run)
    waiting = replace(command, manoeuvre=wait)
    if command.steered:
        walk = planning.plan(scene, waiting)
        return running if walk.metres_moved > walk.movement.value + TOLERANCE else waiting
    if scene.combatant(scene.fight.acting).hidden:
        return waiting
    return running if planning.plan(scene, running).command.path else waiting


def along(scene: Scene, command: Command, path: tuple[Point, ...]) -> Command:
    """The command with a path of the GM's own, and with the target and manoeuvre that suit that."""
    who = scene.fight.acting
    command = replace(command, path=path, steered=True)
    chosen = suited(scene, command)
    gaits = scene.system.ground.gaits(scene.campaign)
    if chosen.manoeuvre not in (gaits.run, gaits.wait):
        return chosen

    # Dropped beside another enemy, they attack that one.
    end = positions.circle_after(scene, who, path)
    if enemies := scene.enemies_of(who):
        nearest = min(enemies, key=lambda enemy: end.gap_to(scene.circles[enemy]))
        other = suited(scene, replace(command, target=nearest, location="", situations=(), unticked=()))
        if other.manoeuvre not in (gaits.run, gaits.wait):
            return other
    return chosen


def nearest_enemy(scene: Scene, weapon: str = "") -> str:
    """The enemy whom whoever is acting would go for: the nearest at whom there is a shot, or else on foot.

    Objects count only when no enemy is left. It is empty if they know of none.
    """
    who = scene.fight.acting
    enemies = scene.enemies_of(who)
    enemies = [one for one in enemies if not scene.sheets[one].is_object] or enemies
    if not enemies:
        return ""
    attack = planning.untargeted_plan(scene, Command(weapon=weapon))
    if attack.max_range is not None:
        at = scene.circles[who].centre
        for enemy in sorted(enemies, key=lambda enemy: round(math.dist(at, scene.circles[enemy].centre), 6)):
            if not positions.reach_fault(scene, who, attack, Command(target=enemy)):
                return enemy
    goals = tuple(planning.goal_of(scene, enemy, attack.reach) for enemy in enemies)
    return enemies[paths.route_to(positions.walker_of(scene, who), goals).goal]


def is_only_ridden(scene: Scene, who: str) -> bool:
    """Whether a mount has nothing to do with a turn of its own, since no enemy is within reach of its weapons."""
    if not (scene.on_ground and scene.combatant(who).aboard and carriers.driver_of(scene, who)):
        return False
    usual = planning.untargeted_plan(scene, Command(), who)
    weapons = [one.key for picker in usual.pickers if picker.field == "weapon" for one in picker.options]
    for weapon in weapons or [""]:
        attack = planning.untargeted_plan(scene, Command(weapon=weapon), who)
        if attack.area and not attack.area.is_circle:
            attack = replace(attack, reach=attack.area.size)
        for enemy in scene.enemies_of(who):
            if attack.attacks and not positions.reach_fault(scene, who, attack, Command(target=enemy)):
                return False
    return True


def can_attack(scene: Scene, command: Command) -> bool:
    """Whether an attack on the command's target can be made in this turn, by some manoeuvre."""
    return planning.plan(scene, suited(scene, command)).attacks
