"""Whose turn it is.

Each combatant carries whether their turn in this round is to come, begun or taken, and the next to act is the
first who has not taken it. So however the order changes in mid-round, nobody is skipped or acts twice.
"""

from dataclasses import replace
from typing import Any

from cran_desktop.rules.combat.fight import Scene
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.interface.system import RuleSystem
from cran_desktop.rules.interface.turn import Fighter
from cran_desktop.rules.model import conditions
from cran_desktop.rules.model.log import LogLine, say


def open_turn(system: RuleSystem[Any], fighter: Fighter[Any]) -> Fighter[Any]:
    return system.begin_turn(Fighter(conditions.count_turn(fighter.sheet), fighter.stance))


def close_turn(fighter: Fighter[Any], lost: bool = False) -> tuple[Fighter[Any], tuple[LogLine, ...]]:
    """A stun ends with the turn that it cost. One that came during a turn costs the next."""
    sheet, lines = conditions.expire(fighter.sheet)
    return Fighter(sheet, fighter.stance.but(stunned=False) if lost else fighter.stance), lines


def start(scene: Scene) -> Scene:
    if not scene.sides_standing():
        raise Refusal("Nobody in this fight can act. Add someone first.")
    return next_turn(scene.with_fight(status="running", round=1).saying(LogLine("The fight begins.")))


def end_turn(scene: Scene) -> Scene:
    return next_turn(_close(scene, scene.fight.acting))


def next_turn(scene: Scene) -> Scene:
    scene = scene.with_fight(acting="", pending=None)
    while any(scene.can_act(combatant.id) for combatant in scene.fight.combatants):
        combatant = next((one for one in scene.fight.combatants if one.turn != "taken"), None)
        if combatant is None:
            fresh = tuple(replace(one, turn="to come") for one in scene.fight.combatants)
            scene = scene.with_fight(round=scene.fight.round + 1, combatants=fresh)
            continue
        who = combatant.id
        if combatant.turn == "to come":
            scene = scene.with_fighter(open_turn(scene.system, scene.fighter(who)))
        if scene.can_act(who):
            if not combatant.stance.stunned:
                return scene.with_combatant(who, turn="begun").with_fight(acting=who)
            sheet = scene.sheets[who]
            scene = scene.saying(say(f"{sheet.name} is stunned and loses the turn.", sheet))
        scene = _close(scene, who, lost=True)
    return scene


def _close(scene: Scene, who: str, lost: bool = False) -> Scene:
    fighter, lines = close_turn(scene.fighter(who), lost)
    return (
        scene.with_sheet(fighter.sheet)
        .with_combatant(who, stance=fighter.stance, turn="taken")
        .saying(*lines)
    )


def settled(scene: Scene) -> Scene:
    """Moves on if whoever was acting has left or fallen, or if nobody was."""
    fight = scene.fight
    if fight.status not in ("running", "paused"):
        return scene
    if fight.acting not in scene.sheets:
        return next_turn(scene)
    return scene if scene.can_act(fight.acting) else end_turn(scene)


def move(scene: Scene, who: str, position: int) -> Scene:
    others = [one for one in scene.fight.combatants if one.id != who]
    others.insert(max(0, position), scene.combatant(who))
    return scene.with_fight(combatants=tuple(others))


def could_hold_for(scene: Scene) -> list[str]:
    fight = scene.fight
    return [
        c.id for c in fight.combatants if c.turn != "taken" and c.id != fight.acting and scene.can_act(c.id)
    ]


def hold(scene: Scene, until_after: str) -> Scene:
    """Whoever is acting waits until after another, and keeps that place from then on."""
    if until_after not in could_hold_for(scene):
        raise Refusal("One can only hold until after someone who has yet to act in this round.")
    holder = scene.sheets[scene.fight.acting]
    other = scene.sheets[until_after]
    others = [one.id for one in scene.fight.combatants if one.id != holder.id]
    scene = move(scene, holder.id, others.index(until_after) + 1)
    return next_turn(scene.saying(say(f"{holder.name} holds until after {other.name}.", holder, other)))


def finish(scene: Scene) -> Scene:
    scene = scene.saying(LogLine("The fight is over."))
    for sheet in scene.sheets.values():
        rested, lines = conditions.pass_time(scene.system.after_fight(sheet), 0)
        scene = scene.with_fighter(Fighter(rested)).saying(*lines)
    return scene.with_fight(status="over", acting="", pending=None)
