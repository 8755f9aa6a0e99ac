"""A fight at the table: declaring an action and answering its prompts, one gesture at a time."""

from collections import Counter
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from cran_desktop.rules.combat import turn_order
from cran_desktop.rules.combat.fight import Combatant, Pending, Scene
from cran_desktop.rules.core.engine import (
    Action,
    Answer,
    GivenAnswer,
    Progress,
    Prompt,
    Roll,
    automatic_answer,
    forced_answer,
    result_of,
    run,
)
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.ground.engagement import Engagement
from cran_desktop.rules.interface.action import Context, Outcome, Start, Target
from cran_desktop.rules.interface.turn import Command, Plan

ARMS_LENGTH = 1  # In metres.


def context_of(scene: Scene, who: str, command: Command) -> Context[Any]:
    """What the rules are told when someone carries out a command. Targets who have left are left out."""
    targets = tuple(
        Target(scene.fighter(target), Engagement(scene.fight.distance(who, target)))
        for target in command.targets
        if target in scene.sheets
    )
    return Context(scene.campaign, scene.fighter(who), command, targets)


def plan(scene: Scene, command: Command) -> Plan:
    """What the command would mean for whoever is acting. A distance once given is remembered."""
    who = scene.fight.acting
    if command.distance is None and not command.more_targets:
        command = replace(command, distance=scene.fight.distance(who, command.target))
    return scene.system.plan(context_of(scene, who, command))


def start_of(scene: Scene, pending: Pending) -> Start:
    """A pending action, to be run as often as odds and answers need."""
    fighter = scene.fighter(pending.who)
    if pending.opening:
        return partial(turn_order.open_turn, scene.system, scene.campaign, fighter)
    if pending.harm:
        return partial(scene.system.harm, scene.campaign, fighter, pending.harm)
    return partial(scene.system.act, context_of(scene, pending.who, pending.command or Command()))


def action_of(scene: Scene, pending: Pending) -> Action[Outcome[Any]]:
    """A pending action, from its start."""
    return start_of(scene, pending)()


def progress_of(scene: Scene, pending: Pending) -> Progress[Outcome[Any]]:
    """How far a pending action comes on the answers that it has been given."""
    return run(action_of(scene, pending), pending.given)


def answered(scene: Scene, pending: Pending, answer: Answer) -> Pending:
    """The pending action with one more answer. Raises Refusal if that does not fit what is asked."""
    progress = progress_of(scene, pending)
    if progress.prompt is None:
        raise Refusal("Nothing is being asked.")
    progress.prompt.check(answer)
    return replace(pending, given=(*progress.given, GivenAnswer(progress.prompt.key, answer)))


def advance(scene: Scene, pending: Pending, random: Random, roll_all: bool = False) -> Scene:
    """Takes the action as far as it goes without a person: to its end, or to a prompt, where it is stored."""
    scene = _run_until_asked(scene, pending, random, roll_all)
    # The turns that follow may open with rolls, for someone whose dice the app rolls.
    while True:
        following = scene.fight.pending
        if following is None or not following.opening or not scene.combatant(following.who).auto_roll:
            return scene
        outcome = result_of(action_of(scene, following), partial(automatic_answer, random=random))
        scene = concluded(scene, following, outcome)


def _run_until_asked(scene: Scene, pending: Pending, random: Random, roll_all: bool) -> Scene:
    """The scene once the app has answered all that it may of one action."""

    def answer_for(prompt: Prompt) -> Answer | None:
        forced = forced_answer(prompt)
        if forced is not None:
            return forced
        asked = scene.combatant(prompt.who)
        rolls_for_them = roll_all or asked.auto_roll
        automatic = rolls_for_them if isinstance(prompt, Roll) else asked.auto_defend
        return automatic_answer(prompt, random) if automatic else None

    progress = run(action_of(scene, pending), pending.given, answer_for)
    if progress.result is None:
        return scene.with_fight(pending=replace(pending, given=progress.given))
    return concluded(scene, pending, progress.result)


def concluded(scene: Scene, pending: Pending, outcome: Outcome[Any]) -> Scene:
    """The scene once a pending action has had its outcome. A command ends the turn."""
    if pending.opening:
        return turn_order.opened(scene, pending.who, outcome)
    scene = scene.after(outcome).with_fight(pending=None)
    command = pending.command
    if command is None:
        return turn_order.settled(scene)
    if command.target and command.distance is not None:
        scene = scene.with_distance(pending.who, command.target, command.distance)
    elif outcome.result.verdict in scene.system.results:
        # An attack with no distance is melee, so a shot in reply is no longer from where the two began.
        scene = scene.with_distance(pending.who, command.target, ARMS_LENGTH)
    return turn_order.end_turn(scene.with_combatant(pending.who, last_command=command))


def usual_command(scene: Scene) -> Command:
    """What to offer whoever is acting: the attack or hostile spell that they last made, or what must come before it."""
    actor = scene.combatant(scene.fight.acting)
    last = actor.last_command or Command()
    if actor.stance.spell:
        target = last.target if last.target in scene.sheets else ""
        return Command(manoeuvre=last.manoeuvre, spell=actor.stance.spell, target=target)

    again = Command(target=_usual_target(scene, actor, last.target), weapon=last.weapon)
    if again.target == last.target:
        spent = {one.key for one in plan(scene, again).situations if one.once}
        still_so = tuple(one for one in last.situations if one not in spent)
        again = replace(again, location=last.location, situations=still_so)

    repeated = replace(again, manoeuvre=last.manoeuvre, spell=last.spell, style=last.style)
    planned = plan(scene, repeated)
    same_attack = planned.attacks and planned.command.weapon == last.weapon
    hostile_spell = planned.takes_target and not planned.attacks and planned.meant_for == "enemy"
    if same_attack or (hostile_spell and not planned.refusal):
        return planned.first or repeated
    return plan(scene, again).first or again


def suggested_target(scene: Scene, planned: Plan) -> str:
    """The plan's target if it is on the side that the action is meant for, or else the likeliest who is."""
    actor = scene.combatant(scene.fight.acting)
    target = planned.command.target
    friends = [one.id for one in scene.fight.combatants if one.side == actor.side]
    if planned.meant_for == "enemy":
        return _usual_target(scene, actor, target)
    if target in friends and target != actor.id:
        return target
    if planned.meant_for == "wounded friend":
        return _worst_hurt(scene, friends) or actor.id
    return actor.id


def _worst_hurt(scene: Scene, ids: list[str]) -> str:
    """Whichever of these living people has lost the largest share of their health. Empty if none is hurt."""
    share_lost = {}
    for who in ids:
        vitals = scene.vitals(who)
        if vitals.damage and vitals.state != "dead" and not scene.sheets[who].is_object:
            share_lost[who] = vitals.damage / vitals.limit
    return max(share_lost, key=lambda who: share_lost[who], default="")


def _usual_target(scene: Scene, actor: Combatant, last_target: str) -> str:
    """Whom to offer as a target: the last one, or an enemy who went for them, or the least engaged enemy in sight."""
    enemies = [
        one
        for one in scene.fight.combatants
        if one.side != actor.side
        and (actor.hidden or not one.hidden)
        and scene.vitals(one.id).state == "active"
    ]
    people = [one for one in enemies if not scene.sheets[one.id].is_object]
    same = [one for one in enemies if one.id == last_target]
    assailants = [one for one in people if one.last_command and one.last_command.target == actor.id]
    engaged = Counter(one.last_command.target for one in scene.fight.combatants if one.last_command)
    people.sort(key=lambda one: engaged[one.id])
    candidates = same or assailants or people or enemies
    return candidates[0].id if candidates else ""
