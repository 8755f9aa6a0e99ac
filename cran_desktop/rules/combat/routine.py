"""A turn of several attacks: after each one, which comes next and on whom."""

from cran_desktop.rules.combat.fight import Scene
from cran_desktop.rules.combat.planning import plan
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.interface.turn import Command
from cran_desktop.rules.model.log import say


def is_under_way(scene: Scene) -> bool:
    """Whether whoever is acting has made some of this turn's attacks, and has more."""
    who = scene.fight.acting
    if who not in scene.sheets or scene.combatant(who).turn != "begun":
        return False
    return bool(scene.combatant(who).stance.attacks_left)


def next_attack(scene: Scene) -> Command | None:
    """The next attack of a routine: on the same target, or else on another in reach. None if none can be made."""
    who = scene.fight.acting
    if not (is_under_way(scene) and scene.can_act(who)):
        return None
    actor = scene.combatant(who)
    first = actor.last_command or Command()
    others = [one for one in scene.enemies_of(who) if one != first.target and not scene.sheets[one].is_object]
    for target in [first.target, *others] if first.target in scene.standing else others:
        for weapon in dict.fromkeys(actor.stance.attacks_left):
            planned = plan(scene, Command(target=target, weapon=weapon, then=first.then))
            if planned.refusal or planned.faults or planned.command.weapon != weapon:
                continue
            if target != first.target:
                return planned.command
            still_so = tuple(
                one.key for one in planned.situations if one.key in first.situations and not one.once
            )
            return planned.command.but(
                location=first.location,
                situations=still_so,
                modifier=first.modifier,
                defence_modifier=first.defence_modifier,
            )
    return None


def broken_off(scene: Scene) -> Scene:
    """The scene without the attacks that whoever is acting has left and cannot make."""
    if not is_under_way(scene):
        return scene
    who = scene.fight.acting
    scene = scene.with_fighter(scene.fighter(who).with_stance(attacks_left=()))
    if not (scene.can_act(who) and scene.enemies_of(who)):
        return scene
    nobody = message("routine.out_of_reach", "{who} can get at nobody else.", who=scene.sheets[who].person)
    return scene.saying(say(nobody))
