"""Playing the turns of automatic foes at the table, one after another, until a person is needed."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from random import Random

from cran_desktop.rules.analysis import tactics
from cran_desktop.rules.combat import carriers, planning, play, routine, suggestions, turn_order
from cran_desktop.rules.combat.fight import Pending, Scene, SceneLine
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.interface.turn import Command
from cran_desktop.rules.model.log import say


@dataclass(frozen=True)
class Played:
    """How far the foes have come from the scene `before`, and how many of their `turns` are over."""

    before: Scene
    scene: Scene
    turns: int


def is_played(scene: Scene, who: str) -> bool:
    """Whether the app plays someone's turns. A player always decides their own, whoever rolls the dice."""
    return scene.combatant(who).is_automatic and not scene.sheets[who].is_players


def lies_in_wait(scene: Scene, chosen: Command | None = None) -> bool:
    """Whether whoever is acting is hidden, and the GM has chosen nothing for them. The app springs no ambush."""
    fight = scene.fight
    is_ordered = chosen or (fight.pending and fight.pending.command) or routine.is_under_way(scene)
    return bool(fight.acting) and scene.combatant(fight.acting).hidden and not is_ordered


def in_line(scene: Scene, chosen: Command | None = None) -> list[str]:
    """The ids of those who would be played now: whoever is acting, and all like them before the next who is not."""
    fight = scene.fight
    if fight.status != "running" or not fight.acting:
        return []
    first = scene.combatant(fight.acting)
    others = [one for one in fight.combatants if one is not first and scene.can_act(one.id)]
    with_the_hidden = lies_in_wait(scene, chosen)
    line = []
    for one in (first, *sorted(others, key=lambda one: one.turn == "taken")):
        if not _goes_with(scene, one.id, with_the_hidden or one is first):
            break
        line.append(one.id)
    return line


def _goes_with(scene: Scene, who: str, with_the_hidden: bool) -> bool:
    """Foes stop before the turn of someone hidden, which is the GM's chance to spring the ambush."""
    return is_played(scene, who) and (with_the_hidden or not scene.combatant(who).hidden)


def turns(scene: Scene, random: Random, first: Command | None = None) -> Iterator[Played]:
    """Automatic foes act, each at most once. The one who is acting does `first`, if given.

    It stops at anyone else's turn, at a choice or roll that is a person's, and at a foe who has nothing that it can do.
    """
    return _played(scene, scene, random, [], first)


def carried_on(before: Scene, after: Scene, random: Random) -> Iterator[Played]:
    """Plays on from the action at which automatic foes had stopped `before`, as far as it has come `after`."""
    pending = before.fight.pending
    has_acted = pending is not None and pending.command is not None and _has_finished(after, pending.who)
    return _played(before, after, random, [before.fight.acting] if has_acted else [])


def finished(steps: Iterable[Played]) -> Scene:
    """The scene that the last of the steps has come to, with a line that sums them up."""
    *_, last = steps
    return _summed_up(last.before, last.scene, last.turns) if last.turns > 1 else last.scene


def _played(
    before: Scene, scene: Scene, random: Random, done: list[str], first: Command | None = None
) -> Iterator[Played]:
    """A step after each action, and a last one even if there was none."""
    with_the_hidden = lies_in_wait(before, first)
    while (who := scene.fight.acting) not in done:
        if not _is_apps_turn(scene, with_the_hidden or who == before.fight.acting):
            break
        after = _after_action(scene, random, first)
        if after is None:
            break
        scene = after
        first = None
        if _has_finished(scene, who):
            done.append(who)
        yield Played(before, scene, len(done))
    yield Played(before, scene, len(done))


def _has_finished(scene: Scene, who: str) -> bool:
    pending = scene.fight.pending
    is_waiting = pending is not None and pending.command is not None
    return scene.fight.acting != who or not (is_waiting or routine.is_under_way(scene))


def _is_apps_turn(scene: Scene, with_the_hidden: bool) -> bool:
    fight = scene.fight
    if fight.status != "running" or not fight.acting or fight.pending:
        return False
    return _goes_with(scene, fight.acting, with_the_hidden) and not turn_order.is_decided(scene)


def _after_action(scene: Scene, random: Random, first: Command | None) -> Scene | None:
    """The scene after the first thing that whoever is acting would do and can. None if there is no such thing."""
    for command in [first] if first else _commands(scene):
        planned = planning.plan(scene, command)
        if planned.refusal:
            continue
        try:
            pending = Pending(who=scene.fight.acting, command=planned.command, plays_on=True)
            return play.advance(scene, pending, random)
        except Refusal:
            continue
    return None


def _commands(scene: Scene) -> Iterator[Command]:
    if command := routine.next_attack(scene):
        yield command
    actor = scene.combatant(scene.fight.acting)
    if actor.hidden:
        wait = scene.system.ground.gaits(scene.campaign).wait
        # Waiting would throw away an aim or a spell that the GM has had them begin.
        if wait and not (actor.stance.aim or actor.stance.spell):
            yield Command(manoeuvre=wait, steered=True)
        return
    if _is_in_a_chase(scene):
        yield suggestions.usual_command(scene)
    yield _at_known_distance(scene, tactics.command_for(scene))
    yield suggestions.usual_command(scene)


def _is_in_a_chase(scene: Scene) -> bool:
    """Tactics look only at where everyone is now, and would stop a driver who should keep going or keep up."""
    who = scene.fight.acting
    carrier = carriers.driven_by(scene, who)
    if not (carrier and scene.on_ground) or scene.combatant(who).manner:
        return False
    enemies = scene.enemies_of(who)
    return scene.sheets[carrier].is_object or any(carriers.is_chasing(scene, who, one) for one in enemies)


def _at_known_distance(scene: Scene, command: Command) -> Command:
    """With no positions, a distance that the GM has given counts before the one that tactics assume."""
    known = None if scene.on_ground else scene.fight.distance(scene.fight.acting, command.target)
    return command if known is None else command.but(distance=None)


def _summed_up(before: Scene, scene: Scene, turns: int) -> Scene:
    """The scene with a last line that says what harm the turns did. It counts the hidden, so only the GM reads it."""
    losses = []
    for who, sheet in scene.sheets.items():
        now = scene.vitals(who)
        if (lost := now.damage - before.vitals(who).damage) > 0:
            loses = message("automatic.loses", "{name} takes {lost}", name=sheet.name, lost=lost)
            if now.state != "active":
                loses = message("automatic.falls", "{loses} ({state})", loses=loses, state=now.state)
            losses.append(loses)
    if not losses:
        return scene
    told = message("automatic.harm", "{turns} foes have acted: {losses}.", losses=tuple(losses))
    line = SceneLine(say(told.filled(turns=turns), tone="gm"), scene.fight.round, secret=True)
    return replace(scene, log=(*scene.log, line))
