"""Fighting the same fight many times, and tallying how it comes out."""

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from operator import attrgetter
from random import Random
from typing import Any

from cran_desktop.rules.analysis.battlefield import Battlefield
from cran_desktop.rules.analysis.fight_loop import FightLoop, Result
from cran_desktop.rules.analysis.state_cache import (
    CachedState,
    Draw,
    StateCache,
)
from cran_desktop.rules.analysis.tactics import Tactics
from cran_desktop.rules.analysis.tally import MAX_ROUNDS, Fate, Tally
from cran_desktop.rules.combat import fog, reinforcements, turn_order
from cran_desktop.rules.combat.fight import PARTY, Scene
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.interface.turn import Fighter

# Each run of this many fights has dice of its own, so it does not matter which core plays it, or when.
FIGHTS_PER_RUN = 20
MAX_MEMORY = 250_000  # In the units of `StateCache.size`: about 70 MB.
_IS_DEAD = attrgetter("is_dead")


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

    def members(self, side: str) -> list[str]:
        """The fighters whose fall or death counts as a side's: its characters if it has any, and not their horse."""
        everyone = [who for who in self.fighters if self.scene.combatant(who).side == side]
        return [who for who in everyone if self.scene.sheets[who].role == "party"] or everyone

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


class Simulator:
    """Plays one setup's fights, and keeps its cache within bounds.

    It can take over the `states` of a finished one that had the same campaign.
    """

    def __init__(
        self,
        setup: SimulationSetup,
        pause: Callable[[], None] = lambda: None,
        states: StateCache | None = None,
    ) -> None:
        self.setup = setup
        scene = setup.scene
        self.states = states or StateCache(scene.system, scene.campaign)
        self.states.pause = pause
        self._loop = self._new_loop()

    def _new_loop(self) -> FightLoop:
        setup = self.setup
        return FightLoop(self.states, setup.opening, setup.tactics, setup.last_round)

    def play(self, fights: range) -> Tally:
        """The tally of the fights that have these numbers. `fights` starts at a multiple of FIGHTS_PER_RUN."""
        setup = self.setup
        start = self._loop.start
        tally = Tally()
        places = {who: start.places[who] for who in setup.fighters}
        by_side = {side: [places[who] for who in setup.members(side)] for side in setup.sides}
        results = Counter[Result]()
        ends: list[Counter[CachedState]] = [Counter() for _ in start.ids]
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
            if start.terrain:
                for _, field in run:
                    fallen = (field.circles[at].centre for at in by_side[setup.own_side] if field.is_down(at))
                    tally.falls.update((math.floor(x), math.floor(y)) for x, y in fallen)

        for (winner, last_round, stalemate), count in results.items():
            tally.wins[winner] += count
            tally.rounds[last_round - setup.last_round + MAX_ROUNDS] += count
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
            self._loop = self._new_loop()
        return self._loop.fight(draw)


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
