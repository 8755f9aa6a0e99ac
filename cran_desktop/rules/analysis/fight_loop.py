"""One simulated fight, from its opening to its result, with tactics choosing and the engine's cached results.

A turn that the cache cannot hold is played at the table, with the same dice.
"""

import math
from bisect import bisect
from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import partial
from operator import attrgetter
from typing import NamedTuple

from cran_desktop.rules.analysis import morale_checks, routes, tactics
from cran_desktop.rules.analysis.battlefield import Battlefield, Order
from cran_desktop.rules.analysis.state_cache import (
    CachedState,
    Draw,
    Fork,
    Opening,
    StateCache,
    random_answer,
)
from cran_desktop.rules.analysis.tactics import Tactics
from cran_desktop.rules.analysis.tally import Stalemate
from cran_desktop.rules.combat import play, routine, turn_order
from cran_desktop.rules.combat.fight import Pending, Scene
from cran_desktop.rules.core.engine import result_of
from cran_desktop.rules.ground.engagement import USUAL_REACH

_NOBODY: frozenset[int] = frozenset()
_STANDING = attrgetter("standing")

# The side that won, the last round, and for a draw its reason.
Result = tuple[str | None, int, Stalemate | None]
# A round's number, the places of those who have yet to take their turn in it, and those whose turn has begun.
_Round = tuple[int, Sequence[int], frozenset[int]]


class _Handover(NamedTuple):
    """A scene for the table to go on with: by an action, or with none by whatever turn is next."""

    scene: Scene
    pending: Pending | None


def played(scene: Scene, pending: Pending, draw: Draw, is_watched: bool = True) -> Scene:
    """The scene after one action at the table, with the simulator's dice."""
    outcome = result_of(play.action_of(scene, pending), partial(random_answer, draw))
    if outcome.blast and not (is_watched or outcome.blast.footprint.area.stays):
        # Its outline is only for looks, and slow to trace among walls.
        outcome = replace(outcome, blast=None)
    return play.concluded(scene, pending, outcome)


class FightLoop:
    """Plays a fight as often as asked, from a scene in which someone is to act. It is drawn after `last_round`."""

    def __init__(self, states: StateCache, scene: Scene, tactics: Tactics, last_round: int) -> None:
        self._states = states
        self._tactics = tactics
        self.start = Battlefield(states, scene)
        self._turn_order = [self.start.places[one.id] for one in scene.fight.combatants]
        self._first_round = self._round_of(scene)
        self._last_round = last_round
        # Then the first enemy is everyone's target, which is so quick to see that it is not worth asking tactics.
        is_particular = any(one.manner or one.hidden for one in scene.fight.combatants)
        self._is_simple = tactics == "plain" and not (scene.on_ground or is_particular)

    def fight(self, draw: Draw) -> tuple[Result, Battlefield]:
        """How one fight came out, and everyone at its end."""
        field = self.start.copy()
        now = self._first_round
        # How things have stood since dice last mattered. If they stand so again, nothing more will ever happen.
        lull: set[Hashable] = set()
        while True:
            reached = self._play_by_the_cache(field, now, draw, lull)
            if not isinstance(reached, _Handover):
                return reached, field
            if result := self._play_at_the_table(field, reached, draw, lull):
                return result, field
            now = self._round_of(field.scene)

    def _play_at_the_table(
        self, field: Battlefield, handover: _Handover, draw: Draw, lull: set[Hashable]
    ) -> Result | None:
        """Plays until the cache can go on, and loads the field with what that leaves. None unless the fight is over."""
        scene, pending = handover
        number = scene.fight.round
        if not scene.fight.acting:
            scene = turn_order.next_turn(scene)
        while True:
            if pending:
                number = scene.fight.round
                scene = played(scene, pending, draw, is_watched=False)
                command = pending.command
                if command is None or command.target or command.point or command.use or command.opens:
                    lull.clear()
            field.load(scene)
            if result := _result(field, number):
                return result
            if scene.fight.round > self._last_round:
                return None, self._last_round, "time"
            if _has_come_round(field, scene.fight.acting, lull):
                return None, number, _why_nothing_happens(field)
            if _can_be_cached(field):
                return None
            pending = scene.fight.pending or Pending(
                who=scene.fight.acting, command=tactics.command_on(field, self._tactics)
            )

    def _play_by_the_cache(
        self, field: Battlefield, now: _Round, draw: Draw, lull: set[Hashable]
    ) -> Result | _Handover:
        """Plays on to the result, or to something that only the table can play. The hot loop, hence in one piece."""
        states = self._states
        lineup = field.lineup
        is_simple = self._is_simple and not field.tied
        number, turns, begun = now
        riding = field.riding
        # Whether a turn can begin with more than its owner's conditions.
        is_eventful = bool(
            riding or field.checking_morale or field.opened_at_the_table or field.has_zone_effects
        )
        last_round = self._last_round
        while number <= last_round:
            is_quiet = True
            for place in turns:
                state = was = lineup[place]
                if not is_eventful and (
                    known := state.resumed if begun and place in begun else state.opening
                ):
                    actor, state = known
                elif field.must_hand_over(place, place in begun):
                    return _Handover(field.as_scene(number, turns[turns.index(place) :], begun), None)
                else:
                    actor, state = self._opening(field, place, place in begun, draw, lull)
                lineup[place] = state
                if state.footing != was.footing and (result := _recounted(field, number)):
                    return result

                while actor:  # Once for each attack of a routine.
                    own = field.repertoire(place) if place in riding else actor.repertoire
                    own = own or states.repertoire(actor)
                    if is_simple and own.is_simple and field.targets[place]:
                        option = own.usual
                        other = field.targets[place][0]
                        engagement = option.unplaced
                        key: Hashable = lineup[other]  # The rest follows from the actor, and is slow to hash.
                    else:
                        order = tactics.order_for(field, place, own, self._tactics)
                        if order and field.needs_the_table(place, order):
                            scene = field.as_scene(number, turns[turns.index(place) :], begun | {place})
                            command = field.command_of(place, order)
                            return _Handover(scene, Pending(who=field.ids[place], command=command))
                        aimed_at = self._begin(field, place, actor, order, draw)
                        if order is None or aimed_at is None:
                            if order and order.target == place:
                                lull.clear()
                            if lineup[place].footing != state.footing and (
                                result := _recounted(field, number)
                            ):
                                return result
                            break
                        option, other, engagement = order.option, aimed_at, order.engagement
                        key = (option, lineup[other], engagement)

                    # Down the tree of this action, with one random number for each roll.
                    target = lineup[other]
                    node = actor.trees.get(key)
                    if node is None:
                        node = actor.trees[key] = states.build_root(actor, option, target, engagement)
                    while type(node) is Fork:
                        branch = bisect(node.limits, draw())
                        node = node.branches[branch] or states.expand(node, branch, draw)
                    acted, struck = node  # type: ignore[misc]
                    lineup[other] = struck
                    actor, after = state.closings.get(acted) or states.closing(state, acted)
                    lineup[place] = after
                    is_quiet = False
                    is_changed = struck.footing != target.footing or after.footing != state.footing
                    if is_changed and (result := _recounted(field, number)):
                        return result
                    state = after
                    if lull:
                        lull.clear()

            if field.next_change <= number + 1 or (riding and field.is_unsettled()):
                return _Handover(field.as_scene(number, (), _NOBODY), None)
            if is_quiet and _has_come_round(field, "", lull):
                return None, number, _why_nothing_happens(field)
            field.round = number = number + 1
            turns = self._turn_order
            begun = _NOBODY
        return None, last_round, "time"

    def _opening(
        self, field: Battlefield, place: int, has_begun: bool, draw: Draw, lull: set[Hashable]
    ) -> Opening:
        """Plays the start of a turn: morale, and then conditions and zones."""
        if has_begun:
            return field.lineup[place].resumed or self._states.resuming(field.lineup[place])
        if place in field.checking_morale:
            was = field.lineup[place]
            morale_checks.as_turn_begins(field, place, draw)
            if field.lineup[place] is not was and _result(field, 0):
                return None, field.lineup[place]
        state = field.lineup[place]
        zones = field.affecting_zones(place) if field.has_zone_effects and not state.is_dead else ()
        if state.opening and not zones:
            return state.opening
        opening = self._states.opening(state, zones, draw)
        if state.standing and isinstance(state.trees.get(zones), Fork):
            lull.clear()
        return opening

    def _begin(
        self, field: Battlefield, place: int, actor: CachedState, order: Order | None, draw: Draw
    ) -> int | None:
        """Begins an order, and gives the place of its target. With no other as its target, it ends the turn."""
        state = field.lineup[place]
        if order is None:
            field.lineup[place] = self._states.broken_off(state)
            return None
        field.begin(place, order)
        if order.option.heals:  # A roll stays due for what shook them before.
            for other in field.checking_morale:
                morale_checks.note(field, other)
        if order.target not in (None, place):
            return order.target
        field.lineup[place] = self._states.after_acting_alone(
            actor, state, order.option, order.target == place, draw
        )
        return None

    def _round_of(self, scene: Scene) -> _Round:
        """What is left of the round that a scene is in."""
        places = self.start.places
        to_act = [one for one in scene.fight.combatants if one.turn != "taken"]
        to_act.sort(key=lambda one: one.id != scene.fight.acting)
        begun = frozenset(places[one.id] for one in to_act if one.turn == "begun")
        return scene.fight.round, [places[one.id] for one in to_act], begun


def _can_be_cached(field: Battlefield) -> bool:
    """Whether the cache can go on from the scene that a field has just been loaded with."""
    scene = field.scene
    pending = scene.fight.pending
    if pending and not pending.opening:
        return False
    # Seats are seen to only as a turn ends, so where there are any a routine is played to its end.
    if field.riding and routine.is_under_way(scene):
        return False
    return not field.must_hand_over(field.places[scene.fight.acting], has_begun=pending is None)


def _result(field: Battlefield, number: int) -> Result | None:
    """How the fight has come out in that round, if nobody stands or no two sides are left."""
    sides = field.sides_left()
    if len(sides) == 1:
        return sides.pop(), number, None
    return None if any(map(_STANDING, field.lineup)) else (None, number, "nobody left")


def _recounted(field: Battlefield, number: int) -> Result | None:
    """Takes note that someone's footing has changed, and gives the result if that has decided the fight."""
    result = None if field.riding and field.is_unsettled() else _result(field, number)
    if result is None:
        field.recount()
    return result


def _has_come_round(field: Battlefield, acting: str, lull: set[Hashable]) -> bool:
    """Notes how things stand in a lull, and says whether they have stood so before with nothing left to wait for."""
    now = (acting, tuple(field.lineup), tuple(field.circles))
    is_repeated = now in lull
    lull.add(now)
    return is_repeated and field.next_change == math.inf


def _why_nothing_happens(field: Battlefield) -> Stalemate:
    seeker = next(
        (place for place, enemies in enumerate(field.targets) if enemies and field.lineup[place].standing),
        None,
    )
    if not field.terrain or seeker is None:
        return "standoff"
    route = routes.to_nearest(field, field.walker(seeker), seeker, field.targets[seeker], USUAL_REACH)
    return "standoff" if route.arrives else "cut off"
