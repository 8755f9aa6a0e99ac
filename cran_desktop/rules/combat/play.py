"""A fight at the table: declaring an action and answering its prompts, one gesture at a time."""

from dataclasses import replace
from functools import lru_cache, partial
from random import Random
from typing import Any

from cran_desktop.rules.combat import blasts, doors, fog, morale, movement, routine, several, turn_order
from cran_desktop.rules.combat.fight import Pending, Scene
from cran_desktop.rules.combat.planning import context_of, untargeted_plan
from cran_desktop.rules.core.engine import (
    Action,
    Answer,
    Progress,
    Prompt,
    Roll,
    automatic_answer,
    forced_answer,
    result_of,
    run,
)
from cran_desktop.rules.ground.footprint import Footprint
from cran_desktop.rules.interface.action import Blast, Outcome, Start
from cran_desktop.rules.interface.turn import CHOOSE_EACH, Command, Plan

ARMS_LENGTH = 1  # In metres.


def start_of(scene: Scene, pending: Pending) -> Start:
    """A pending action, to be run as often as odds and answers need."""
    fighter = scene.fighter(pending.who)
    if pending.morale:
        return partial(morale.check, scene, pending.who, pending.morale)
    if pending.opening:
        return partial(turn_order.opening_of, scene, pending.who)
    if pending.roll:
        return partial(several.roll, scene, pending.everyone, pending.roll.stat, pending.roll.modifier)
    if pending.harm and pending.others:
        return partial(several.harm, scene, pending.everyone, pending.harm)
    if pending.harm:
        return partial(scene.system.harm, scene.campaign, fighter, pending.harm)
    return partial(scene.system.act, context_of(scene, pending.who, pending.command or Command()))


def action_of(scene: Scene, pending: Pending) -> Action[Outcome[Any]]:
    """A pending action, from its start."""
    return start_of(scene, pending)()


def progress_of(scene: Scene, pending: Pending) -> Progress[Outcome[Any]]:
    """How far a pending action comes on the answers that it has been given."""
    return run(action_of(scene, pending), pending.given)


@lru_cache(maxsize=1)  # It is asked for whenever the ground is drawn.
def landing(scene: Scene) -> Footprint | None:
    """Where the area of the action under way has come down, if it is there whatever else is rolled."""
    pending = scene.fight.pending
    if pending is None:
        return None

    def blast_with(end: int) -> Blast | None:
        def answer_for(prompt: Prompt) -> Answer:
            return prompt.dice.totals[end] if isinstance(prompt, Roll) else prompt.best

        outcome = run(action_of(scene, pending), pending.given, answer_for).result
        return outcome.blast if outcome else None

    lowest = blast_with(0)
    return lowest.footprint if lowest and lowest == blast_with(-1) else None


def advance(scene: Scene, pending: Pending, random: Random, roll_all: bool = False) -> Scene:
    """Takes the action as far as it goes without a person: to its end, or to a prompt, where it is stored."""
    scene = _run_until_asked(scene, pending, random, roll_all)
    # The turns that follow may open with rolls, for someone whose dice the app rolls.
    while True:
        following = scene.fight.pending
        if following is None or not rolls_itself(scene, following):
            return scene
        outcome = result_of(action_of(scene, following), partial(automatic_answer, random=random))
        scene = concluded(scene, following, outcome)


def rolls_itself(scene: Scene, pending: Pending) -> bool:
    """Whether an action is one that nobody chooses, of someone whose dice the app rolls."""
    return bool(pending.opening or pending.morale) and scene.combatant(pending.who).auto_roll


def roll_routine(scene: Scene, who: str, random: Random) -> Scene:
    """Makes the attacks that someone's routine has left, with the app's dice and against the best defences."""
    while (
        scene.fight.acting == who and (command := routine.next_attack(scene)) and command.then != CHOOSE_EACH
    ):
        pending = Pending(who=who, command=command)
        rolled = run(action_of(scene, pending), (), partial(automatic_answer, random=random))
        scene = advance(scene, replace(pending, given=rolled.given), random)
    return scene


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
    """The scene once a pending action has had its outcome. A command ends the turn, unless a routine goes on."""
    if pending.morale:
        scene = morale.after_check(scene, pending.who, outcome)
        following = morale.next_asked(scene)
        scene = scene.with_fight(pending=following)
        return scene if following else turn_order.settled(scene)
    if pending.opening:
        return turn_order.opened(scene, pending.who, outcome)
    scene = scene.with_fight(pending=None)
    command = pending.command
    if command is None:
        return turn_order.settled(scene.after(outcome))
    before = scene.combatant(pending.who)
    planned = untargeted_plan(scene, command, pending.who)
    if before.hidden and _gives_away(scene, planned, outcome):
        scene = _seen(scene, pending.who)
    if scene.on_ground:
        scene = movement.after_turn(scene, pending.who, command, outcome)
        scene = blasts.after_turn(scene, pending.who, outcome.blast)
        if command.opens:
            scene = doors.opened_by(scene, pending.who, command.opens)
    else:
        outcome = movement.told_without_ground(scene, pending.who, planned, outcome)
        scene = _with_distance_noted(scene.after(outcome), pending.who, command, outcome)
    remembered = command.but(
        path=(), steered=False, face=None, opens="", unticked=(), point=None, auto_aimed=False
    )
    # A routine is remembered by its first attack.
    if before.stance.attacks_left and before.last_command:
        remembered = before.last_command.but(then=command.then)
    # After a potion or a trip, they go back to what they were doing.
    if command.use or planned.folded:
        remembered = before.last_command or Command()
        if planned.folded and command.target != remembered.target:
            remembered = remembered.but(target=command.target, situations=(), location="")
    scene = scene.with_combatant(pending.who, last_command=remembered)
    return scene if routine.next_attack(scene) else turn_order.end_turn(routine.broken_off(scene))


def _seen(scene: Scene, who: str) -> Scene:
    """The scene with someone no longer hidden. If they are under the fog too, lifting that will tell of them."""
    scene = scene.with_combatant(who, hidden=False)
    return scene if scene.combatant(who).unseen else scene.saying(fog.comes_into_sight(scene.sheets[who]))


def _gives_away(scene: Scene, planned: Plan, outcome: Outcome[Any]) -> bool:
    """Whether an action was an attack, by weapon, spell or thing, on someone whom the players can see."""
    others = (one.who for one in outcome.results if one.who in scene.sheets and one.who != scene.fight.acting)
    return planned.meant_for == "enemy" and any(not scene.combatant(who).is_secret for who in others)


def _with_distance_noted(scene: Scene, who: str, command: Command, outcome: Outcome[Any]) -> Scene:
    if command.target and command.distance is not None:
        return scene.with_distance(who, command.target, command.distance)
    if outcome.result.verdict in scene.system.results and not untargeted_plan(scene, command, who).area:
        # An attack with no distance is melee, so a shot in reply is no longer from where the two began.
        return scene.with_distance(who, command.target, ARMS_LENGTH)
    return scene
