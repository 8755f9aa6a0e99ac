"""Whose turn it is.

Each combatant carries whether their turn in this round is to come, begun or taken, and the next to act is the
first who has not taken it. So however the order changes in mid-round, nobody is skipped or acts twice.
"""

from collections.abc import Collection, Sequence
from functools import partial
from typing import Any

from cran_desktop.rules.combat import approach, blasts, boarding, holds, morale, reinforcements
from cran_desktop.rules.combat.fight import Pending, Scene
from cran_desktop.rules.core.engine import Action, run
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.ground.maps import Zone
from cran_desktop.rules.interface.action import Outcome
from cran_desktop.rules.interface.lasting_effects import at_start_of_turn
from cran_desktop.rules.interface.system import RuleSystem
from cran_desktop.rules.interface.turn import Fighter
from cran_desktop.rules.model import condition_sentences, conditions
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.log import LogLine, say
from cran_desktop.rules.model.sheet import DESTROYED

_FEW_TURNS = 10


def open_turn(
    system: RuleSystem[Any], campaign: Campaign, fighter: Fighter[Any], zones: Sequence[Zone] = ()
) -> Action[Outcome[Any]]:
    """The start of a turn, also of one that is lost: conditions count down, do their harm, and may be shaken off."""
    fighter = system.begin_turn(Fighter(conditions.count_turn(fighter.sheet), fighter.stance))
    is_finished = partial(_is_finished, system, campaign)
    return (yield from at_start_of_turn(system.effects, campaign, fighter, zones, is_finished))


def _is_finished(system: RuleSystem[Any], campaign: Campaign, fighter: Fighter[Any]) -> bool:
    return system.vitals(campaign, fighter).state in DESTROYED


def opening_of(scene: Scene, who: str) -> Action[Outcome[Any]]:
    """The start of someone's turn, where they stand."""
    return open_turn(scene.system, scene.campaign, scene.fighter(who), zones_round(scene, who))


def zones_round(scene: Scene, who: str) -> Sequence[Zone]:
    """The zones in which someone stands."""
    return scene.terrain.zones_at(scene.position(who).at) if scene.on_ground else []


def close_turn(fighter: Fighter[Any], lost: bool = False) -> tuple[Fighter[Any], tuple[LogLine, ...]]:
    """The fighter as their turn ends, and a log line for each condition that runs out.

    A stun ends with the turn that it cost. One that came during a turn costs the next.
    """
    sheet, lines = conditions.expire(fighter.sheet)
    stance = fighter.stance.but(stunned=False) if lost else fighter.stance
    return Fighter(sheet, stance), lines


def start(scene: Scene) -> Scene:
    """The scene at the first turn of round 1. Raises Refusal if nobody can act."""
    if not scene.sides_standing():
        raise Refusal("Nobody in this fight can act. Add someone first.")
    begins = message("fight.begins", "The fight begins.")
    combatants = tuple(
        one.but(first_position=one.position, first_aboard=one.aboard) for one in scene.fight.combatants
    )
    return next_turn(scene.with_fight(status="running", round=1, combatants=combatants).saying(say(begins)))


def end_turn(scene: Scene) -> Scene:
    """The scene once whoever is acting has finished, and the next turn has come."""
    return next_turn(_close(scene, scene.fight.acting))


def next_turn(scene: Scene) -> Scene:
    """The scene when someone is next to act, or to roll for the start of their turn."""
    scene = morale.noted(_tidied(scene)).with_fight(acting="", pending=None)
    while not scene.fight.acting and any(scene.can_act(one.id) for one in scene.fight.combatants):
        combatant = next((one for one in scene.fight.combatants if one.turn != "taken"), None)
        if combatant is None:
            fresh = tuple(one.but(turn="to come") for one in scene.fight.combatants)
            scene = scene.with_fight(round=scene.fight.round + 1, combatants=fresh)
            scene = reinforcements.with_due_arrived(scene)
        elif not scene.is_present(combatant.id):
            scene = scene.with_combatant(combatant.id, turn="taken")
        elif combatant.turn == "begun":
            scene = _begin(scene, combatant.id, Outcome(()))
        elif roll := morale.due_as_turn_begins(scene, combatant.id):
            scene = scene.with_fight(acting=combatant.id, pending=roll)
        else:
            scene = _open(scene, combatant.id)
    return scene


def _tidied(scene: Scene) -> Scene:
    """The scene without the holds and the seats that cannot last."""
    return boarding.settled(holds.loosened(scene))


def _open(scene: Scene, who: str) -> Scene:
    """Opens someone's turn, or leaves its opening pending if that needs a roll."""
    scene = blasts.at_turn_of(scene, who)
    progress = run(opening_of(scene, who))
    if progress.result is None:
        return scene.with_fight(acting=who, pending=Pending(who=who, opening=True, given=progress.given))
    return _begin(scene, who, progress.result)


def opened(scene: Scene, who: str, opening: Outcome[Any]) -> Scene:
    """The scene once the rolls for the start of someone's turn have been made."""
    scene = _begin(scene.with_fight(acting="", pending=None), who, opening)
    return scene if scene.fight.acting else next_turn(scene)


def _begin(scene: Scene, who: str, opening: Outcome[Any]) -> Scene:
    """The scene once someone's turn has opened: they act, or lose the turn.

    A stun that the opening itself brings costs the next one.
    """
    was_stunned = scene.combatant(who).stance.stunned
    scene = morale.noted(_tidied(scene.after(opening)))
    if not scene.can_act(who):
        return _close(scene, who, lost=True)
    if was_stunned:
        stunned = message(
            "turn.stunned", "{who} is stunned and loses the turn.", who=scene.sheets[who].person
        )
        return _close(scene.saying(say(stunned)), who, lost=True)
    sheet = scene.sheets[who]
    # If nobody at all could act, the turns would go round without end, so the GM is given this one.
    if (condition := conditions.stops_acting(sheet)) and _time_may_pass(scene):
        idle = condition_sentences.costs_turn(sheet.person, condition.named())
        return _close(scene.saying(say(idle)), who, lost=True)
    if scene.combatant(who).turn == "to come" and approach.is_only_ridden(scene, who):
        return _close(scene, who)
    return scene.with_combatant(who, turn="begun").with_fight(acting=who)


def _time_may_pass(scene: Scene) -> bool:
    """Whether someone who is conscious is free to act, or will be within a few turns."""

    def is_soon_free(who: str) -> bool:
        binding = [one for one in scene.sheets[who].conditions if one.cannot_act]
        if binding and any(zone.causes for zone in zones_round(scene, who)):
            return False  # The zone may renew it every turn.
        return all(one.turns is not None and one.turns <= _FEW_TURNS for one in binding)

    return any(is_soon_free(who) for who in scene.sheets if scene.can_act(who))


def _close(scene: Scene, who: str, lost: bool = False) -> Scene:
    """The scene with someone's turn taken."""
    fighter, lines = close_turn(scene.fighter(who), lost)
    return (
        scene.with_sheet(fighter.sheet)
        .with_combatant(who, stance=fighter.stance, turn="taken")
        .saying(*lines)
    )


def settled(scene: Scene) -> Scene:
    """The scene with a turn that someone can take: it moves on if whoever was acting has left or fallen."""
    fight = scene.fight
    if fight.status not in ("running", "paused"):
        return scene
    scene = morale.noted(_tidied(scene))
    if not scene.is_present(fight.acting):
        return next_turn(scene)
    if scene.combatant(fight.acting).turn == "to come":
        return scene if fight.pending else next_turn(scene)
    return scene if scene.can_act(fight.acting) else end_turn(scene)


def move(scene: Scene, who: str, position: int) -> Scene:
    """The scene with someone at another place in the turn order, counted from 0."""
    others = [one for one in scene.fight.combatants if one.id != who]
    others.insert(max(0, position), scene.combatant(who))
    return scene.with_fight(combatants=tuple(others))


def could_hold_for(scene: Scene) -> list[str]:
    """The ids of those until after whom whoever is acting could wait."""
    to_come = (one.id for one in scene.fight.combatants if one.turn != "taken")
    others = (who for who in to_come if who != scene.fight.acting and who in scene.standing)
    return [who for who in others if not scene.sheets[who].is_object]


def hold(scene: Scene, until_after: str) -> Scene:
    """Whoever is acting waits until after another, and keeps that place from then on."""
    if until_after not in could_hold_for(scene):
        raise Refusal("One can only hold until after someone who has yet to act in this round.")
    holder = scene.sheets[scene.fight.acting]
    other = scene.sheets[until_after]
    others = [one.id for one in scene.fight.combatants if one.id != holder.id]
    scene = move(scene, holder.id, others.index(until_after) + 1)
    holds = message("turn.holds", "{who} holds until after {other}.", who=holder.person, other=other.person)
    return next_turn(scene.saying(say(holds)))


def is_decided(scene: Scene) -> bool:
    """Whether nobody can act, or only one side of several still can."""
    standing = scene.sides_standing()
    people = (one for one in scene.fight.combatants if not scene.sheets[one.id].is_object)
    sides = {one.side for one in people if scene.absence(one.id) != "benched"}
    return not standing or len(standing) == 1 < len(sides)


def finish(scene: Scene, fighting_elsewhere: Collection[str] = ()) -> Scene:
    """Ends the fight. Those who are `fighting_elsewhere` keep their conditions, and all else that a fight leaves."""
    scene = scene.saying(say(message("fight.over", "The fight is over.")))
    for sheet in scene.sheets.values():
        if sheet.id in fighting_elsewhere:
            scene = scene.with_fighter(Fighter(sheet))
            continue
        rested, lines = conditions.pass_time(scene.system.after_fight(sheet), 0)
        scene = scene.with_fighter(Fighter(rested)).saying(*lines)
    return scene.with_fight(status="over", acting="", pending=None, ground=scene.fight.ground.cleared())
