"""Fighting the same fight many times, with tactics choosing and the engine's cached results.

A turn that the cache cannot hold is played at the table, with the same dice.
"""

import math
from bisect import bisect
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from operator import attrgetter
from random import Random
from typing import Any, NamedTuple

from cran_desktop.rules.analysis import routes, tactics
from cran_desktop.rules.analysis.battlefield import Battlefield
from cran_desktop.rules.analysis.state_cache import CachedState, Draw, Fork, StateCache, random_answer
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
_IS_DEAD = attrgetter("is_dead")

# The side that won, the last round, and for a draw its reason.
Result = tuple[str | None, int, Stalemate | None]
# A round's number, the places of those who have yet to take their turn in it, and those whose turn has begun.
_Round = tuple[int, Sequence[int], frozenset[int]]


class _Handover(NamedTuple):
    """A scene for the table to go on with: by an action, or with none by the start of the next turn."""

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


def played(scene: Scene, pending: Pending, draw: Draw) -> Scene:
    """The scene after one action at the table, with the simulator's dice."""
    outcome = result_of(play.action_of(scene, pending), partial(random_answer, draw))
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
        self._is_simple = setup.tactics == "plain" and not scene.on_ground and not any(self._start.manners)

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
        while True:
            reached = self._play_by_the_cache(field, now, draw)
            if not isinstance(reached, _Handover):
                return reached, field
            scene, number = self._play_at_the_table(reached, draw)
            field.load(scene)
            if field.is_decided():
                return _decided(field, number), field
            now = self._round_of(scene)

    def _play_at_the_table(self, handover: _Handover, draw: Draw) -> tuple[Scene, int]:
        """The scene once the table has played what it was handed, and the round in which that was."""
        scene, pending = handover
        if pending is None:
            scene = turn_order.next_turn(scene)
        number = scene.fight.round
        if pending:
            scene = played(scene, pending, draw)
        while scene.fight.pending and not is_decided(scene) and scene.fight.round <= self._last_round:
            number = scene.fight.round
            scene = played(scene, scene.fight.pending, draw)
        return scene, number

    def _play_by_the_cache(self, field: Battlefield, now: _Round, draw: Draw) -> Result | _Handover:
        """Plays on to the result, or to something that only the table can play. The hot loop, hence in one piece."""
        states = self.states
        lineup = field.lineup
        at_the_table = field.at_the_table
        is_simple = self._is_simple and not (at_the_table or field.hidden)
        number, turns, begun = now
        before = None
        while number <= self._last_round:
            is_quiet = True
            for place in turns:
                state = was = lineup[place]
                if begun and place in begun:
                    actor, state = state.resumed or states.resuming(state)
                elif at_the_table and place in at_the_table:
                    return _Handover(field.as_scene(number, turns[turns.index(place) :], begun), None)
                elif field.has_zone_effects and not state.is_dead and (zones := field.affecting_zones(place)):
                    actor, state = states.opening(state, zones, draw)
                    is_quiet &= not state.standing
                else:
                    actor, state = state.opening or states.opening(state, (), draw)
                lineup[place] = state
                if state.standing is not was.standing:
                    if field.is_decided():
                        return _decided(field, number)
                    field.recount()

                while actor:  # Once for each attack of a routine.
                    own = actor.repertoire or states.repertoire(actor)
                    if is_simple and own.is_simple and field.targets[place]:
                        option = own.usual
                        other = field.targets[place][0]
                        engagement = option.unplaced
                    else:
                        order = tactics.order_for(field, place, own, self.setup.tactics)
                        if order is None:
                            lineup[place] = states.broken_off(state)
                            break
                        if field.needs_the_table(place, order):
                            scene = field.as_scene(number, turns[turns.index(place) :], begun | {place})
                            return _Handover(
                                scene, Pending(who=field.ids[place], command=field.command_of(place, order))
                            )
                        option, aimed_at, _, engagement, _ = order
                        if field.terrain:
                            field.move(place, order)
                        if aimed_at is None or aimed_at == place:
                            lineup[place] = states.after_acting_alone(
                                actor, state, option, aimed_at == place, draw
                            )
                            if not lineup[place].standing:
                                field.recount()
                                if field.is_decided():
                                    return _decided(field, number)
                            break
                        other = aimed_at

                    # Down the tree of this action, with one random number for each roll.
                    target = lineup[other]
                    node = actor.trees.get((option, target, engagement))
                    if node is None:
                        node = states.build_root(actor, option, target, engagement)
                    while type(node) is Fork:
                        branch = bisect(node.limits, draw())
                        node = node.branches[branch] or states.expand(node, branch, draw)
                    acted, lineup[other] = node  # type: ignore[misc]
                    actor, state = state.closings.get(acted) or states.closing(state, acted)
                    lineup[place] = state
                    is_quiet = False
                    if lineup[other].standing is not target.standing or not state.standing:
                        if field.is_decided():
                            return _decided(field, number)
                        field.recount()

            if field.next_arrival <= number + 1:
                return _Handover(field.as_scene(number, (), _NOBODY), None)
            if is_quiet and field.next_arrival > self._last_round:
                if before == (lineup, field.circles):
                    return None, number, _why_nothing_happens(field)
                before = (lineup.copy(), field.circles.copy())
            number += 1
            turns = self._turn_order
            begun = _NOBODY
        return None, self._last_round, "time"

    def _round_of(self, scene: Scene) -> _Round:
        """What is left of the round that a scene is in."""
        places = self._start.places
        to_act = [one for one in scene.fight.combatants if one.turn != "taken"]
        to_act.sort(key=lambda one: one.id != scene.fight.acting)
        begun = frozenset(places[one.id] for one in to_act if one.turn == "begun")
        return scene.fight.round, [places[one.id] for one in to_act], begun


def _decided(field: Battlefield, number: int) -> Result:
    sides = field.sides_left()
    return (sides.pop(), number, None) if len(sides) == 1 else (None, number, "nobody left")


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
