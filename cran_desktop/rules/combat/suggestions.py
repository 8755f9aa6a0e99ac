"""What the app offers whoever is acting, before the GM has chosen anything."""

from collections import Counter
from dataclasses import replace

from cran_desktop.rules.combat import approach, routine
from cran_desktop.rules.combat.fight import Combatant, Scene
from cran_desktop.rules.combat.planning import plan
from cran_desktop.rules.interface.turn import Command, Plan

_METRES_OF_CONE_FOR_EACH = 3
_POINT_BLANK = 1  # In metres.


def usual_command(scene: Scene) -> Command:
    """What to offer whoever is acting. A driver who is under way keeps going."""
    command = _usual_deed(scene)
    command = approach.kept_going(scene, command) or command
    return _instead_of_hopeless(scene, command) or command


def _instead_of_hopeless(scene: Scene, command: Command) -> Command | None:
    """What helps a shot that no roll could land: aiming if that will be enough, or else closing in."""
    shot = plan(scene, command)
    if not (shot.shortfall and shot.takes_distance) or routine.next_attack(scene):
        return None
    if shot.aim_manoeuvre and shot.aim_left >= shot.shortfall:
        aiming = replace(command, manoeuvre=shot.aim_manoeuvre)
        if not plan(scene, aiming).faults:
            return aiming
    run = scene.system.ground.gaits(scene.campaign).run
    if not run or command.steered or plan(scene, replace(command, distance=_POINT_BLANK)).shortfall:
        return None
    running = replace(command, manoeuvre=run)
    return running if plan(scene, running).command.path or not scene.on_ground else None


def _usual_deed(scene: Scene) -> Command:
    """The attack or hostile spell that they last made, or what must come before it, or else their opening."""
    if following := routine.next_attack(scene):
        return following
    actor = scene.combatant(scene.fight.acting)
    last = actor.last_command or Command()
    if actor.stance.spell:
        target = last.target if scene.is_present(last.target) else ""
        more = tuple(filter(scene.is_present, last.more_targets))
        return Command(manoeuvre=last.manoeuvre, spell=actor.stance.spell, target=target, more_targets=more)

    again = Command(target=_usual_target(scene, actor, last.target, last.weapon), weapon=last.weapon)
    if again.target == last.target:
        offered = plan(scene, again).situations if last.situations else ()
        spent = {one.key for one in offered if one.once}
        still_so = tuple(one for one in last.situations if one not in spent)
        location = last.location if _has_location(scene, last.target, last.location) else ""
        again = replace(again, location=location, situations=still_so)

    repeated = replace(again, manoeuvre=last.manoeuvre, spell=last.spell, style=last.style)
    if last.more_targets and not scene.on_ground:
        # An area is offered again on those of the ticked enemies who still stand.
        first, *others = [who for who in last.targets if who in scene.enemies_of(actor.id)] or [again.target]
        repeated = replace(repeated, target=first, more_targets=tuple(others))
    planned = plan(scene, repeated)
    same_attack = planned.attacks and planned.command.weapon == last.weapon
    hostile_spell = planned.takes_target and not planned.attacks and planned.meant_for == "enemy"
    if not planned.area:
        repeated = replace(repeated, more_targets=())
    if same_attack or (hostile_spell and not planned.refusal):
        return planned.first or approach.suited(scene, repeated)
    opening = None if last.weapon else _opening(scene, again.target)
    return opening or plan(scene, again).first or approach.suited(scene, again)


def _opening(scene: Scene, target: str) -> Command | None:
    """What suits whoever is acting better than their weapon, such as a mage's spell, if it gets to the target."""
    for opening in scene.system.openings(scene.campaign, scene.sheets[scene.fight.acting]) if target else ():
        command = replace(opening, target=target)
        planned = plan(scene, command)
        if not (planned.faults or planned.refusal or planned.warning):
            return command
    return None


def _has_location(scene: Scene, who: str, location: str) -> bool:
    """Whether someone still has a location. Their body may have been changed since it was aimed at."""
    if not location or who not in scene.sheets:
        return False
    return any(one.name == location for one in scene.system.hit_locations(scene.campaign, scene.sheets[who]))


def suggested_target(scene: Scene, planned: Plan) -> str:
    """The plan's target if it is on the side that the action is meant for, or else the likeliest who is."""
    actor = scene.combatant(scene.fight.acting)
    target = planned.command.target
    friends = [
        one.id for one in scene.fight.combatants if one.side == actor.side and scene.is_present(one.id)
    ]
    if planned.meant_for == "enemy":
        return _usual_target(scene, actor, target)
    if target in friends and target != actor.id:
        return target
    if planned.meant_for == "wounded friend":
        return _worst_hurt(scene, friends) or actor.id
    return actor.id


def caught_with(scene: Scene, planned: Plan, target: str) -> tuple[str, ...]:
    """The others to tick for a harmful area where there are no positions: the enemies who follow its target.

    It is taken to catch one for each metre of a circle's radius, or for each three of a cone or line.
    """
    area = planned.area
    enemies = [who for who in scene.enemies_of(scene.fight.acting) if not scene.sheets[who].is_object]
    if area is None or planned.meant_for != "enemy" or target not in enemies:
        return ()
    count = int(area.size if area.is_circle else area.size / _METRES_OF_CONE_FOR_EACH)
    at = enemies.index(target)
    return tuple((enemies[at:] + enemies[:at])[1:count])


def _worst_hurt(scene: Scene, ids: list[str]) -> str:
    """Whichever of these living people has lost the largest share of their health. Empty if none is hurt."""
    share_lost = {}
    for who in ids:
        vitals = scene.vitals(who)
        if vitals.damage and vitals.state != "dead" and not scene.sheets[who].is_object:
            share_lost[who] = vitals.damage / vitals.limit
    return max(share_lost, key=lambda who: share_lost[who], default="")


def _usual_target(scene: Scene, actor: Combatant, last_target: str, weapon: str = "") -> str:
    """Whom to offer as a target. The last one stays, unless on the ground they cannot be got at in this turn.

    Otherwise it is the nearest enemy, or with no positions one who went for them, or the least engaged in sight.
    """
    if scene.on_ground:
        again = Command(target=last_target, weapon=weapon)
        if last_target in scene.enemies_of(actor.id) and approach.can_attack(scene, again):
            return last_target
        return approach.nearest_enemy(scene, weapon)

    enemies = [
        one
        for one in scene.fight.combatants
        if one.side != actor.side and (actor.hidden or not one.hidden) and one.id in scene.standing
    ]
    people = [one for one in enemies if not scene.sheets[one.id].is_object]
    same = [one for one in enemies if one.id == last_target]
    assailants = [one for one in people if one.last_command and one.last_command.target == actor.id]
    engaged = Counter(one.last_command.target for one in scene.fight.combatants if one.last_command)
    people.sort(key=lambda one: engaged[one.id])
    candidates = same or assailants or people or enemies
    return candidates[0].id if candidates else ""
