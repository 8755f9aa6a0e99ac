"""Changing where combatants stand, in their turn or by the GM's hand, and changing the ground under them."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from cran_desktop.rules.combat import boarding, carriers, cover, engaging, fog, formation
from cran_desktop.rules.combat.fight import Position, Scene
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.messages import Message, message
from cran_desktop.rules.ground import geometry
from cran_desktop.rules.ground.geometry import TOLERANCE
from cran_desktop.rules.ground.maps import GroundMap
from cran_desktop.rules.interface.action import Outcome, moves
from cran_desktop.rules.interface.turn import Command, Plan
from cran_desktop.rules.model.log import say


def after_turn(scene: Scene, who: str, command: Command, outcome: Outcome[Any]) -> Scene:
    """The scene after a command on the ground: its move, its outcome, and the way that its actor is left facing."""
    start = scene.position(who)
    legs = [leg for leg in geometry.legs_of(start.at, command.path) if math.dist(*leg) > TOLERANCE]
    end = command.path[-1] if command.path else start.at
    attacked = [one.who for one in outcome.results if one.who != who and one.who in scene.circles]

    # A try that fails has no result for its target, but was made facing them.
    faced = attacked or [
        one for one in command.targets if command.use and one != who and one in scene.circles
    ]
    aimed_at = command.point or (scene.circles[faced[0]].centre if faced else None)
    facing = engaging.facing_after(start.at, start.facing, command.path, aimed_at, command.face)
    length = sum(math.dist(*leg) for leg in legs)
    company = carriers.together(scene, [who])
    if carriers.driven_by(scene, who) or (len(company) > 1 and legs):
        scene = _with_carrier_moved(scene, who, command, length, attacked)
    scene = scene.with_combatant(who, position=Position(at=end, facing=facing))

    if legs and scene.carrier_of(who):
        outcome = _told_with(carriers.moves(scene, who, length), outcome)
    elif legs and not outcome.tells_move:
        outcome = _told_with(moves(scene.sheets[who], length), outcome)
    # What passes between those under the fog gives none of them away.
    if any(not scene.combatant(one).unseen for one in attacked):
        for one in company:
            scene = fog.shown(scene, one)
    scene = _seen_after(scene, who, command, outcome, attacked) if legs else scene.after(outcome)
    if legs:
        scene = cover.left_by(scene, company)
    carrier = command.target
    if (
        command.boards
        and carrier in boarding.offered(scene, who)
        and boarding.is_within_reach(scene, who, carrier)
    ):
        return boarding.board(scene, who, carrier)
    return scene


def _with_carrier_moved(
    scene: Scene, who: str, command: Command, length: float, attacked: list[str]
) -> Scene:
    """A carrier has had its move for the round. Steered fast by hand it is under way, unless it came alongside."""
    carrier = carriers.mover_of(scene, who)
    start = scene.position(carrier)
    facing = engaging.facing_after(
        start.at, start.facing, command.path, None, None if attacked else command.face
    )
    end = command.path[-1] if command.path else start.at
    scene = carriers.moved(scene, carrier, Position(at=end, facing=facing))
    if not length:
        return scene.with_combatant(carrier, pace=0)
    closed_in = any(boarding.is_within_reach(scene, who, one) for one in attacked)
    goes_on = command.steered and not closed_in and carriers.is_under_way(scene, carrier, length)
    pace = round(length, 3) if goes_on else 0
    return scene.with_combatant(carrier, moves_from=scene.fight.round + 1, pace=pace)


def _seen_after(
    scene: Scene, who: str, command: Command, outcome: Outcome[Any], attacked: list[str]
) -> Scene:
    """The scene with the outcome of a turn that had a move, and with all that the move brings into sight."""
    company = carriers.together(scene, [who])
    scene = fog.glanced(scene, who, command.path[:-1])
    # Whoever comes into sight is seen to act, or to be attacked. Otherwise what the party sees follows from their move.
    if any(scene.combatant(one).unseen for one in (who, *attacked)):
        return fog.looked_round(scene, company).after(outcome)
    return fog.looked_round(scene.after(outcome), company)


def told_without_ground(scene: Scene, who: str, plan: Plan, outcome: Outcome[Any]) -> Outcome[Any]:
    """The outcome of a turn with no positions. A driver's run is the carrier's, and not their own."""
    if (
        not carriers.driven_by(scene, who)
        or plan.command.manoeuvre != scene.system.ground.gaits(scene.campaign).run
    ):
        return outcome
    return replace(outcome, lines=(say(carriers.moves(scene, who, plan.movement.value)),))


def _told_with(move: Message, outcome: Outcome[Any]) -> Outcome[Any]:
    """The outcome with a sentence for the move first, in place of any that it had."""
    first, *others = outcome.lines or [say()]
    kept = (one for one in first.sentences if not one.key.startswith("move."))
    return replace(outcome, lines=(replace(first, sentences=(move, *kept)), *others))


def place(scene: Scene, positions: Mapping[str, Position]) -> Scene:
    """The GM puts some combatants somewhere, with any carrier of theirs, or turns them. No rule stands in the way."""
    changed = {who: position for who, position in positions.items() if position != scene.position(who)}
    if not changed:
        return scene
    walked = [who for who, position in changed.items() if position.at != scene.position(who).at]
    for who, position in changed.items():
        carrier = carriers.mover_of(scene, who)
        if who == carrier and scene.combatant(who).aboard:
            scene = carriers.moved(scene, who, position)
        elif who != carrier and who in walked and carrier not in changed:
            scene = carriers.moved(scene, carrier, replace(scene.position(carrier), at=position.at))
    changed = {
        who: replace(position, at=scene.position(who).at) if scene.carrier_of(who) else position
        for who, position in changed.items()
    }
    walked = carriers.together(scene, walked)
    combatants = tuple(one.but(position=changed.get(one.id, one.position)) for one in scene.fight.combatants)
    scene = scene.with_fight(combatants=combatants).with_ground(arranged=True)

    pending = scene.fight.pending
    if pending and pending.command and pending.who in walked:
        scene = scene.with_fight(
            pending=replace(pending, command=replace(pending.command, path=(), steered=True))
        )
    if scene.fight.status != "prepared":
        for who in changed:
            if who in walked:
                told = message("move.placed", "The GM moves {who}.", who=scene.sheets[who].person)
            else:
                told = message("move.turned", "The GM turns {who}.", who=scene.sheets[who].person)
            scene = scene.saying(say(told, tone="gm"))
    return fog.looked_round(cover.left_by(scene, walked), walked)


def line_up(scene: Scene) -> Scene:
    """The sides go back to their ranks, and in preparation follow the opening distance again."""
    return fog.looked_round(formation.lined_up(scene).with_ground(arranged=False))


def toggle_door(scene: Scene, door: str) -> Scene:
    """Opens a door that is closed, or closes one that is open."""
    if not any(wall.id == door and wall.kind == "door" for wall in scene.map.walls):
        raise Refusal("That door is no longer on the map.")
    return fog.looked_round(
        scene.with_ground(open_doors=tuple(sorted({*scene.fight.ground.open_doors} ^ {door})))
    )


def with_ground_on(scene: Scene, on: bool) -> Scene:
    """The fight with or without positions. Those that it had are kept for when it is turned on again."""
    is_first_time = all(one.position is None for one in scene.fight.combatants)
    scene = formation.placed(scene.with_ground(on=on))
    if on and is_first_time:
        scene = formation.with_melees_kept(scene)
    pending = scene.fight.pending
    if pending and pending.command:
        scene = scene.with_fight(
            pending=replace(pending, command=replace(pending.command, path=(), steered=on))
        )
    return scene if on else fog.with_fog(scene, "none")


def on_map(scene: Scene, ground_map: GroundMap) -> Scene:
    """The fight on another map, or on open ground: its doors are closed and its sides line up there."""
    scene = replace(scene, map=ground_map).with_ground(
        on=True, map=ground_map.id, open_doors=(), arranged=False, explored=False, zones=(), last_blast=()
    )
    return fog.laid_afresh(formation.lined_up(scene.with_fight(pending=None)))


def with_map_changed(scene: Scene, ground_map: GroundMap) -> Scene:
    """The fight once its map has been drawn on. Everyone stays where they are."""
    scene = replace(scene, map=ground_map).with_ground(map=ground_map.id, arranged=True)
    return fog.looked_round(scene)
