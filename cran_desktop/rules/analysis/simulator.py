"""Fighting the same fight many times, with tactics choosing and the engine's cached results.

A turn that the cache cannot hold is played at the table, with the same dice.
"""

import math
from bisect import bisect
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from operator import attrgetter
from random import Random
from typing import Any, NamedTuple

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
from cran_desktop.rules.analysis.tally import MAX_ROUNDS, Fate, Stalemate, Tally
from cran_desktop.rules.combat import fog, play, reinforcements, turn_order
from cran_desktop.rules.combat.fight import PARTY, Pending, Scene
from cran_desktop.rules.core.engine import result_of
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.ground.engagement import USUAL_REACH
from cran_desktop.rules.interface.turn import Fighter

# Each run of this many fights has dice of its own, so it does not matter which core plays it, or when.
FIGHTS_PER_RUN = 20
MAX_MEMORY = 250_000  # In the units of `StateCache.size`: about 70 MB.
_NOBODY: frozenset[int] = frozenset()
_STANDING = attrgetter("standing")
_IS_DEAD = attrgetter("is_dead")

# The side that won, the last round, and for a draw its reason.
Result = tuple[str | None, int, Stalemate | None]
# A round's number, the places of those who have yet to take their turn in it, and those whose turn has begun.
_Round = tuple[int, Sequence[int], frozenset[int]]


class _Handover(NamedTuple):
    """A scene for the table to go on with: by an action, or with none by whatever turn is next."""

    scene: Scene
    pending: Pending | None


def contenders(scene: Scene) -> list[str]:
    """The ids of those who can act, or will once they have arrived."""
    awaited = {one.id for one in reinforcements.awaited(scene) if scene.absence(one.id) == "awaited"}
    return [
        who
        for who, sheet in scene.sheets.items()
        if scene.can_act(who)
        or (who in awaited and not sheet.is_object and scene.vitals(who).state == "active")
    ]


def is_decided(scene: Scene) -> bool:
    """Whether nobody stands, or no two sides are left, counting those who have yet to arrive."""
    standing = scene.sides_standing()
    return len(standing) < 2 and (
        not standing or len({scene.combatant(who).side for who in contenders(scene)}) < 2
    )


@dataclass(frozen=True, eq=False)
class SimulationSetup:
    """A fight to simulate, prepared or under way. Raises Refusal unless two sides are standing."""

    scene: Scene
    tactics: Tactics = "plain"
    seed: int = 1

    def __post_init__(self) -> None:
        if is_decided(self.scene):
            raise Refusal("A simulation needs two sides that can still fight.")

    @cached_property
    def opening(self) -> Scene:
        """The scene as it stands when someone is about to act. A half-finished action is chosen afresh.

        There is no fog, or those under it would wait for ever to be found.
        """
        scene = replace(fog.with_fog(self.scene.with_fight(pending=None), "none"), log=())
        if scene.fight.status in ("running", "paused"):
            return turn_order.settled(scene)
        return turn_order.start(scene)

    @cached_property
    def fighters(self) -> list[str]:
        """The ids of those standing at the start, and of the reinforcements."""
        return contenders(self.scene)

    @cached_property
    def sides(self) -> list[str]:
        """The sides that are standing at the start."""
        return list(dict.fromkeys(self.scene.combatant(who).side for who in self.fighters))

    @property
    def own_side(self) -> str:
        """The side whose chance the GM asks about."""
        return PARTY if PARTY in self.sides else self.sides[0]

    @property
    def last_round(self) -> int:
        """The round after which it is a draw."""
        return max(1, self.scene.fight.round) + MAX_ROUNDS - 1

    def dice(self, run: int) -> Draw:
        """The source of random numbers for one run of fights."""
        return Random(f"{self.seed} {run}").random


def played(scene: Scene, pending: Pending, draw: Draw, is_watched: bool = True) -> Scene:
    """The scene after one action at the table, with the simulator's dice."""
    outcome = result_of(play.action_of(scene, pending), partial(random_answer, draw))
    if outcome.blast and not (is_watched or outcome.blast.footprint.area.stays):
        outcome = replace(
            outcome, blast=None
        )  # Its outline is only for looks, and slow to trace among walls.
    return play.concluded(scene, pending, outcome)


class Simulator:
    """Plays one setup's fights, by walking the trees of its cache.

    It can take over the `states` of a finished one that had the same campaign.
    """

    def __init__(
        self,
        setup: SimulationSetup,
        pause: Callable[[], None] = lambda: None,
        states: StateCache | None = None,
    ) -> None:
        self.setup = setup
        scene = setup.opening
        self.states = states or StateCache(scene.system, scene.campaign)
        self.states.pause = pause
        self._start = Battlefield(self.states, scene)
        self._turn_order = [self._start.places[one.id] for one in scene.fight.combatants]
        self._first_round = self._round_of(scene)
        self._last_round = setup.last_round
        # Then the first enemy is everyone's target, which is so quick to see that it is not worth asking tactics.
        is_particular = any(one.manner or one.hidden for one in scene.fight.combatants)
        self._is_simple = setup.tactics == "plain" and not (scene.on_ground or is_particular)

    def play(self, fights: range) -> Tally:
        """The tally of the fights that have these numbers. `fights` starts at a multiple of FIGHTS_PER_RUN."""
        setup = self.setup
        tally = Tally()
        places = {who: self._start.places[who] for who in setup.fighters}
        by_side = {
            side: [at for at in places.values() if self._start.sides[at] == side] for side in setup.sides
        }
        results = Counter[Result]()
        ends: list[Counter[CachedState]] = [Counter() for _ in self._start.ids]
        for first in fights[::FIGHTS_PER_RUN]:
            draw = setup.dice(first // FIGHTS_PER_RUN)
            run = [self.fight(draw) for _ in range(min(FIGHTS_PER_RUN, fights.stop - first))]
            results.update([result for result, _ in run])
            columns = list(zip(*[field.lineup for _, field in run], strict=True))
            for counts, states in zip(ends, columns, strict=True):
                counts.update(states)
            for side, members in by_side.items():
                dead = zip(*[map(_IS_DEAD, columns[place]) for place in members], strict=True)
                tally.deaths[side] += sum(map(any, dead))
            if self._start.terrain:
                for _, field in run:
                    fallen = (field.circles[at].centre for at in by_side[setup.own_side] if field.is_down(at))
                    tally.falls.update((math.floor(x), math.floor(y)) for x, y in fallen)

        for (winner, last_round, stalemate), count in results.items():
            tally.wins[winner] += count
            tally.rounds[last_round - self._last_round + MAX_ROUNDS] += count
            if stalemate:
                tally.stalemates[stalemate] += count
        for who, place in places.items():
            for state, count in ends[place].items():
                for fate in fates_of(setup.scene, who, state.fighter):
                    tally.fates[who, fate] += count
        return tally + Tally()  # Which drops the counts of 0.

    def fight(self, draw: Draw) -> tuple[Result, Battlefield]:
        """How one fight came out, and everyone at its end."""
        if self.states.size > MAX_MEMORY:
            self.states.forget()
            self._start = Battlefield(self.states, self.setup.opening)
        field = self._start.copy()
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
        if not scene.fight.acting:
            scene = turn_order.next_turn(scene)
        number = scene.fight.round
        while True:
            if pending:
                number = scene.fight.round
                scene = played(scene, pending, draw, is_watched=False)
                command = pending.command
                if command is None or command.target or command.point or command.use:
                    lull.clear()
            field.load(scene)
            if result := _result(field, number):
                return result
            if scene.fight.round > self._last_round:
                return None, self._last_round, "time"
            if _has_come_round(field, scene.fight.acting, lull):
                return None, number, _why_nothing_happens(field)
            pending = scene.fight.pending
            if pending is None and field.places[scene.fight.acting] not in field.tied:
                return None
            pending = pending or Pending(
                who=scene.fight.acting, command=tactics.command_on(field, self.setup.tactics)
            )

    def _play_by_the_cache(
        self, field: Battlefield, now: _Round, draw: Draw, lull: set[Hashable]
    ) -> Result | _Handover:
        """Plays on to the result, or to something that only the table can play. The hot loop, hence in one piece."""
        states = self.states
        lineup = field.lineup
        is_simple = self._is_simple and not field.tied
        number, turns, begun = now
        # Whether a turn can begin with more than its owner's conditions.
        is_eventful = bool(field.checking_morale or field.opened_at_the_table or field.has_zone_effects)
        last_round = self._last_round
        while number <= last_round:
            is_quiet = True
            for place in turns:
                state = was = lineup[place]
                if not is_eventful and (
                    known := state.resumed if begun and place in begun else state.opening
                ):
                    actor, state = known
                elif place in field.tied or (place in field.opened_at_the_table and place not in begun):
                    return _Handover(field.as_scene(number, turns[turns.index(place) :], begun), None)
                else:
                    actor, state = self._opening(field, place, place in begun, draw, lull)
                lineup[place] = state
                if state.footing != was.footing and (result := _recounted(field, number)):
                    return result

                while actor:  # Once for each attack of a routine.
                    own = actor.repertoire or states.repertoire(actor)
                    if is_simple and own.is_simple and field.targets[place]:
                        option = own.usual
                        other = field.targets[place][0]
                        engagement = option.unplaced
                    else:
                        order = tactics.order_for(field, place, own, self.setup.tactics)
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

                    # Down the tree of this action, with one random number for each roll.
                    target = lineup[other]
                    node = actor.trees.get((option, target, engagement))
                    if node is None:
                        node = states.build_root(actor, option, target, engagement)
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

            if field.next_change <= number + 1:
                return _Handover(field.as_scene(number, (), _NOBODY), None)
            if is_quiet and _has_come_round(field, "", lull):
                return None, number, _why_nothing_happens(field)
            number += 1
            turns = self._turn_order
            begun = _NOBODY
        return None, last_round, "time"

    def _opening(
        self, field: Battlefield, place: int, has_begun: bool, draw: Draw, lull: set[Hashable]
    ) -> Opening:
        """Plays the start of a turn: morale, and then conditions and zones."""
        if has_begun:
            return field.lineup[place].resumed or self.states.resuming(field.lineup[place])
        if place in field.checking_morale:
            was = field.lineup[place]
            morale_checks.as_turn_begins(field, place, draw)
            if field.lineup[place] is not was and _result(field, 0):
                return None, field.lineup[place]
        state = field.lineup[place]
        zones = field.affecting_zones(place) if field.has_zone_effects and not state.is_dead else ()
        if state.opening and not zones:
            return state.opening
        opening = self.states.opening(state, zones, draw)
        if state.standing and isinstance(state.trees.get(zones), Fork):
            lull.clear()
        return opening

    def _begin(
        self, field: Battlefield, place: int, actor: CachedState, order: Order | None, draw: Draw
    ) -> int | None:
        """Begins an order, and gives the place of its target. With no other as its target, it ends the turn."""
        state = field.lineup[place]
        if order is None:
            field.lineup[place] = self.states.broken_off(state)
            return None
        field.begin(place, order)
        if order.option.heals:  # A roll stays due for what shook them before.
            for other in field.checking_morale:
                morale_checks.note(field, other)
        if order.target not in (None, place):
            return order.target
        field.lineup[place] = self.states.after_acting_alone(
            actor, state, order.option, order.target == place, draw
        )
        return None

    def _round_of(self, scene: Scene) -> _Round:
        """What is left of the round that a scene is in."""
        places = self._start.places
        to_act = [one for one in scene.fight.combatants if one.turn != "taken"]
        to_act.sort(key=lambda one: one.id != scene.fight.acting)
        begun = frozenset(places[one.id] for one in to_act if one.turn == "begun")
        return scene.fight.round, [places[one.id] for one in to_act], begun


def _result(field: Battlefield, number: int) -> Result | None:
    """How the fight has come out in that round, if nobody stands or no two sides are left."""
    sides = field.sides_left()
    if len(sides) == 1:
        return sides.pop(), number, None
    return None if any(map(_STANDING, field.lineup)) else (None, number, "nobody left")


def _recounted(field: Battlefield, number: int) -> Result | None:
    """Takes note that someone's footing has changed, and gives the result if that has decided the fight."""
    result = _result(field, number)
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


def fates_of(scene: Scene, who: str, after: Fighter[Any]) -> list[Fate]:
    """What became of someone who was standing in the scene. The dead are not also counted as maimed."""
    state = scene.system.vitals(scene.campaign, after).state
    if state == "dead":
        return ["killed"]
    fates: list[Fate] = []
    if state != "active":
        fates.append("knocked out")
    injuries = scene.system.simulation.lasting_injuries
    if injuries and injuries(after.sheet) > injuries(scene.sheets[who]):
        fates.append("maimed")
    return fates
