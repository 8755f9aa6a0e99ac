"""Fighting the same fight many times, with tactics choosing and the engine's cached results."""

from bisect import bisect
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress
from operator import attrgetter
from random import Random
from typing import Any

from cran_desktop.rules.analysis.state_cache import CachedState, Draw, Fork, StateCache
from cran_desktop.rules.analysis.tactics import Tactics
from cran_desktop.rules.analysis.tally import Fate, Tally
from cran_desktop.rules.combat import turn_order
from cran_desktop.rules.combat.fight import PARTY, Scene
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.ground.engagement import UNPLACED
from cran_desktop.rules.interface.turn import Fighter

MAX_ROUNDS = 100
# Each run of this many fights has dice of its own, so it does not matter which core plays it, or when.
FIGHTS_PER_RUN = 20
_NOBODY: frozenset[int] = frozenset()
_STANDING = attrgetter("standing")
MAX_MEMORY = 250_000  # In the units of `StateCache.size`: about 70 MB.


@dataclass(frozen=True, eq=False)
class SimulationSetup:
    """A fight to simulate, prepared or under way. Raises Refusal unless two sides are standing."""

    scene: Scene
    tactics: Tactics = "plain"
    seed: int = 1

    def __post_init__(self) -> None:
        if len(self.scene.sides_standing()) < 2:
            raise Refusal("A simulation needs two sides that can still fight.")

    @cached_property
    def opening(self) -> Scene:
        """The scene as it stands when someone is about to act. A half-finished action is chosen afresh."""
        scene = replace(self.scene.with_fight(pending=None).with_ground(on=False), log=())
        if scene.fight.status in ("running", "paused"):
            return turn_order.settled(scene)
        return turn_order.start(scene)

    @cached_property
    def fighters(self) -> list[str]:
        """The ids of those standing at the start, in the order in which plain tactics go for them."""
        return [who for who in self.scene.sheets if self.scene.can_act(who)]

    @cached_property
    def sides(self) -> list[str]:
        """The sides that are standing at the start."""
        return list(dict.fromkeys(self.scene.combatant(who).side for who in self.fighters))

    @property
    def own_side(self) -> str:
        """The side whose chance the GM asks about."""
        return PARTY if PARTY in self.sides else self.sides[0]

    def dice(self, run: int) -> Draw:
        """The source of random numbers for one run of fights."""
        return Random(f"{self.seed} {run}").random


def anonymous(scene: Scene, who: str) -> Fighter[Any]:
    """A fighter known only by their side, so that five goblins share what is worked out for one."""
    combatant = scene.combatant(who)
    sheet = scene.sheets[who].but(
        id=combatant.side, name=combatant.side, description="", notes="", history=()
    )
    return Fighter(sheet, combatant.stance)


class Simulator:
    """Plays one setup's fights, by walking the trees of its cache.

    It can take over the `states` of a finished one that had the same campaign and tactics.
    """

    def __init__(
        self,
        setup: SimulationSetup,
        pause: Callable[[], None] = lambda: None,
        states: StateCache | None = None,
    ) -> None:
        self.setup = setup
        scene = setup.opening
        self.states = states or StateCache(scene.system, scene.campaign, setup.tactics)
        self.states.pause = pause
        places = {who: place for place, who in enumerate(setup.fighters)}
        self._sides = [scene.combatant(who).side for who in places]
        self._enemies = [
            [at for at, other in enumerate(self._sides) if other != side] for side in self._sides
        ]
        # How each stands to each other. A simulated fight has no positions, so all meet alike.
        self.engagements = [[UNPLACED] * len(places) for _ in places]
        in_order = [one for one in scene.fight.combatants if one.id in places]
        self._round = [places[one.id] for one in in_order]
        to_act = sorted(
            (one for one in in_order if one.turn != "taken"), key=lambda one: one.id != scene.fight.acting
        )
        self._first_round = [places[one.id] for one in to_act]
        self._begun = frozenset(places[one.id] for one in to_act if one.turn == "begun")
        # Stuns may already have cost everyone the round that the fight stood at.
        self._first_number = 1 + scene.fight.round - max(1, setup.scene.fight.round)
        self._start: list[CachedState] = []

    def play(self, fights: range) -> Tally:
        """The tally of the fights that have these numbers. `fights` starts at a multiple of FIGHTS_PER_RUN."""
        tally = Tally()
        endings = Counter[tuple[str | None, int]]()
        ends: list[Counter[CachedState]] = [Counter() for _ in self._sides]
        for first in fights[::FIGHTS_PER_RUN]:
            draw = self.setup.dice(first // FIGHTS_PER_RUN)
            results = [self.fight(draw) for _ in range(min(FIGHTS_PER_RUN, fights.stop - first))]
            outcomes, lineups = zip(*results, strict=True)
            endings.update(outcomes)
            for counts, states in zip(ends, zip(*lineups, strict=True), strict=True):
                counts.update(states)
        for (winner, rounds), count in endings.items():
            tally.wins[winner] += count
            tally.rounds[rounds] += count
        for who, counts in zip(self.setup.fighters, ends, strict=True):
            for state, count in counts.items():
                for fate in fates_of(self.setup.scene, who, state.fighter):
                    tally.fates[who, fate] += count
        return tally

    def _lineup(self) -> list[CachedState]:
        """The state of each fighter at the start, by their place in `setup.fighters`."""
        if self.states.size > MAX_MEMORY:
            self.states.forget()
            self._start = []
        if not self._start:
            self._start = [self.states.of(anonymous(self.setup.opening, who)) for who in self.setup.fighters]
        return self._start.copy()

    def fight(self, draw: Draw) -> tuple[tuple[str | None, int], list[CachedState]]:
        """The winning side and the rounds taken, and everyone at the end. The hot loop, hence in one piece."""
        lineup = self._lineup()
        states = self.states
        enemies_of = self._enemies
        engagements = self.engagements
        smart = self.setup.tactics == "smart"
        turns = self._first_round
        begun = self._begun
        outnumbered = False
        for number in range(self._first_number, MAX_ROUNDS + 1):
            for place in turns:
                state = lineup[place]
                if not (state.standing or state.suffering):
                    continue
                if begun and place in begun:
                    actor, state = state.resumed or states.resuming(state)
                else:
                    actor, state = state.opening or states.opening(state, draw)
                if actor is None:
                    lineup[place] = state
                    if not state.standing and self._is_over(lineup):
                        return (self._winner(lineup), number), lineup
                    continue

                if smart:
                    enemy, outnumbered = self.choose_target(actor, lineup, place)
                else:
                    for enemy in enemies_of[place]:
                        if lineup[enemy].standing:
                            break
                target = lineup[enemy]

                # Down the tree of this turn, with one random number for each roll.
                tree = (target, engagements[place][enemy], outnumbered)
                node = actor.trees.get(tree) or states.build_root(actor, *tree)
                while type(node) is Fork:
                    branch = bisect(node.limits, draw())
                    node = node.branches[branch] or states.expand(node, branch, (actor, target), draw)
                acted, struck = node  # type: ignore[misc]

                state = state.closings.get(acted) or states.closing(state, acted)
                lineup[enemy] = struck
                lineup[place] = state
                if not (struck.standing and state.standing) and self._is_over(lineup):
                    return (self._winner(lineup), number), lineup
            turns = self._round
            begun = _NOBODY
        return (None, MAX_ROUNDS), lineup

    def _is_over(self, lineup: list[CachedState]) -> bool:
        return len(set(compress(self._sides, map(_STANDING, lineup)))) < 2

    def _winner(self, lineup: list[CachedState]) -> str | None:
        """The side that is left standing in a fight that is over, if one is."""
        return next(compress(self._sides, map(_STANDING, lineup)), None)

    def choose_target(self, actor: CachedState, lineup: list[CachedState], place: int) -> tuple[int, bool]:
        """The place of the best target, the first of equals, and whether the actor's side is outnumbered."""
        enemies = [enemy for enemy in self._enemies[place] if lineup[enemy].standing]
        known = actor.urgencies
        urgency = self.states.urgency
        engagements = self.engagements[place]
        urgencies = [
            known.get((lineup[enemy], engagements[enemy]))
            or urgency(actor, lineup[enemy], engagements[enemy])
            for enemy in enemies
        ]
        standing = sum(map(_STANDING, lineup))
        outnumbered = 2 * len(enemies) > standing
        return enemies[urgencies.index(max(urgencies))], outnumbered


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
