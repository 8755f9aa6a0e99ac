"""What the GM does to a fight by decree. The log says so."""

from dataclasses import replace
from random import Random
from typing import Any

from cran_desktop.rules.combat import play, turn_order
from cran_desktop.rules.combat.fight import Pending, Scene
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.interface.turn import Fighter, Harm
from cran_desktop.rules.model import conditions
from cran_desktop.rules.model.effects import Condition
from cran_desktop.rules.model.log import say


def _ruled(scene: Scene, fighter: Fighter[Any], text: str, detail: str = "the GM's word") -> Scene:
    line = say(f"{fighter.sheet.name} {text}.", fighter.sheet, detail=detail, tone="gm")
    return turn_order.settled(scene.with_fighter(fighter).saying(line))


def harm(scene: Scene, who: str, blow: Harm, random: Random) -> Scene:
    """An action that is under way goes on, unless this harm has rolls of its own to ask for."""
    under_way = scene.fight.pending
    after = play.carry_on(scene, Pending(who=who, harm=blow), random)
    if under_way is None:
        return after
    if after.fight.pending:
        raise Refusal("This damage calls for a roll. Finish or cancel the action that is under way first.")
    return after.with_fight(pending=under_way) if after.fight.acting == scene.fight.acting else after


def heal(scene: Scene, who: str, amount: int, location: str) -> Scene:
    return turn_order.settled(
        scene.after(scene.system.heal(scene.campaign, scene.fighter(who), amount, location))
    )


def set_state(scene: Scene, who: str, state: str) -> Scene:
    fighter = scene.fighter(who)
    sheet = scene.system.set_state(scene.campaign, fighter.sheet, state)
    return _ruled(scene, replace(fighter, sheet=sheet), "is up again" if state == "active" else f"is {state}")


def toggle_stun(scene: Scene, who: str) -> Scene:
    """Stunned in their own turn, they lose it."""
    fighter = scene.fighter(who)
    stunned = not fighter.stance.stunned
    scene = _ruled(
        scene, fighter.with_stance(stunned=stunned), f"is {'' if stunned else 'no longer '}stunned"
    )
    return turn_order.end_turn(scene) if stunned and scene.fight.acting == who else scene


def restore_defences(scene: Scene, who: str) -> Scene:
    return _ruled(scene, scene.fighter(who).with_stance(defences_used=0), "has all their defences again")


def toggle_situation(scene: Scene, who: str, key: str, name: str) -> Scene:
    fighter = scene.fighter(who)
    before = fighter.stance.situations
    after = tuple(one for one in before if one != key) if key in before else (*before, key)
    told = f"is {'no longer' if key in before else 'now'} under “{name}”"
    return _ruled(scene, fighter.with_stance(situations=after), told)


def add_condition(scene: Scene, who: str, condition: Condition) -> Scene:
    fighter = scene.fighter(who)
    affected = replace(fighter, sheet=conditions.with_condition(fighter.sheet, condition))
    detail = ", ".join([*map(str, condition.effects), condition.time_left])
    return _ruled(scene, affected, f"is now under “{condition.name}”", detail)


def remove_condition(scene: Scene, who: str, name: str) -> Scene:
    fighter = scene.fighter(who)
    freed = replace(fighter, sheet=conditions.without_condition(fighter.sheet, name))
    return _ruled(scene, freed, f"is no longer under “{name}”")


def toggle_hidden(scene: Scene, who: str) -> Scene:
    hidden = not scene.combatant(who).hidden
    scene = scene.with_combatant(who, hidden=hidden)
    if hidden or scene.fight.status == "prepared":
        return scene
    return scene.saying(say(f"{scene.sheets[who].name} comes into sight.", scene.sheets[who]))


def give_turn(scene: Scene, who: str) -> Scene:
    """They move up to act now, even if they have acted. Whoever was acting comes next."""
    if not scene.can_act(who):
        raise Refusal(f"{scene.sheets[who].name} cannot act.")
    others = [one for one in scene.fight.combatants if one.id != who]
    first_to_come = next((at for at, one in enumerate(others) if one.turn != "taken"), len(others))
    scene = _ruled(turn_order.move(scene, who, first_to_come), scene.fighter(who), "acts now")
    if scene.combatant(who).turn == "taken":
        scene = scene.with_combatant(who, turn="to come")
    return turn_order.next_turn(scene)


def skip_turn(scene: Scene) -> Scene:
    return turn_order.end_turn(_ruled(scene, scene.fighter(scene.fight.acting), "lets the turn go by", ""))
