"""The simulator's memory: each state that a combatant can be in, and where the dice lead from it.

No rule is here. The engine plays an action once for each course that the dice take, and that course is
kept as a path through a tree. Whoever meets the same states later walks the tree instead.
"""

from bisect import bisect
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import accumulate
from typing import Any

from cran_desktop.rules.analysis import tactics
from cran_desktop.rules.analysis.tactics import Decision, Tactics
from cran_desktop.rules.combat import turn_order
from cran_desktop.rules.core.engine import Action, Answer, Choice, Prompt, Roll, foregone, resume
from cran_desktop.rules.interface.action import Outcome
from cran_desktop.rules.interface.system import RuleSystem
from cran_desktop.rules.interface.turn import Fighter
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.sheet import Sheet

Draw = Callable[[], float]
# A state takes about as much memory as this many paths.
_STATE_SIZE = 12


@dataclass(eq=False, slots=True)
class CachedState:
    """One for all fighters who are alike, so that identity is equality. The other fields are filled on demand."""

    fighter: Fighter[Any]
    share_left: float
    standing: bool
    # Their next turn, or one already begun: the outline that acts (None if the turn is lost), and themselves.
    opening: "tuple[CachedState | None, CachedState] | None" = None
    resumed: "tuple[CachedState | None, CachedState] | None" = None
    # As an outline that acts: its tree against each target.
    trees: "dict[CachedState, Fork | Ending]" = field(default_factory=dict)
    outnumbered_trees: "dict[CachedState, Fork | Ending]" = field(default_factory=dict)
    # With the wounds that the outline left out: what they are once each outline has acted.
    closings: "dict[CachedState, CachedState]" = field(default_factory=dict)
    decisions: "dict[CachedState, Decision]" = field(default_factory=dict)
    urgencies: "dict[CachedState, float]" = field(default_factory=dict)
    # With only what bears on a choice: their own, and an enemy's.
    as_chooser: "CachedState | None" = None
    as_seen: "CachedState | None" = None


Ending = tuple[CachedState, CachedState]  # The actor's outline and the target, afterwards.


@dataclass(eq=False, slots=True)
class Fork:
    """A roll. A random number under `limits[i]` gives `totals[i]`, and leads to `branches[i]` if that is known."""

    limits: tuple[float, ...]
    totals: tuple[int, ...]
    branches: "list[Fork | Ending | None]"
    start: Callable[[], Action[Outcome[Any]]]
    answers: tuple[Answer, ...]


@lru_cache(maxsize=1024)
def spread(stretches: tuple[tuple[int, int], ...]) -> tuple[tuple[float, ...], tuple[int, ...]]:
    """Totals and their ways, as the limits and totals of a Fork."""
    totals, ways = zip(*stretches, strict=True)
    return tuple(running / sum(ways) for running in accumulate(ways)), totals


def without_dice(prompt: Prompt) -> Answer | None:
    return prompt.best if isinstance(prompt, Choice) else foregone(prompt)


class StateCache:
    """`pause` is called before each piece of slow work, and may raise to abandon it."""

    def __init__(self, system: RuleSystem[Any], campaign: Campaign, style: Tactics) -> None:
        self._system = system
        self._campaign = campaign
        self._tactics = style
        self.pause: Callable[[], None] = lambda: None
        self._known: dict[Fighter[Any], CachedState] = {}
        self._sheets: dict[Sheet, Sheet] = {}
        self.size = 0

    def of(self, fighter: Fighter[Any]) -> CachedState:
        state = self._known.get(fighter)
        if state is None:
            # Rules remember by identity, so equal sheets are one whatever their stance.
            fighter = Fighter(self._sheets.setdefault(fighter.sheet, fighter.sheet), fighter.stance)
            left = tactics.share_left(self._system, self._campaign, fighter)
            state = self._known[fighter] = CachedState(fighter, left, left > 0)
            self.size += _STATE_SIZE
        return state

    def forget(self) -> None:
        """States point at each other, so they are unlinked to free them now and not at some later collection."""
        for state in self._known.values():
            state.opening = state.resumed = state.as_chooser = state.as_seen = None
            for links in (
                state.trees,
                state.outnumbered_trees,
                state.closings,
                state.decisions,
                state.urgencies,
            ):
                links.clear()
        self._known.clear()
        self._sheets.clear()
        self.size = 0

    def outline(self, fighter: Fighter[Any]) -> CachedState:
        return self.of(tactics.in_outline(self._system, self._campaign, fighter))

    def opening(self, state: CachedState) -> tuple[CachedState | None, CachedState]:
        state.opening = self.resuming(self.of(turn_order.open_turn(self._system, state.fighter)))
        return state.opening

    def resuming(self, state: CachedState) -> tuple[CachedState | None, CachedState]:
        if state.fighter.stance.stunned or not state.standing:
            state.resumed = None, self.of(turn_order.close_turn(state.fighter, lost=True)[0])
        else:
            state.resumed = self.outline(state.fighter), state
        return state.resumed

    def closing(self, state: CachedState, acted: CachedState) -> CachedState:
        sheet = self._system.simulation.with_wounds_of(acted.fighter.sheet, state.fighter.sheet)
        state.closings[acted] = closed = self.of(
            turn_order.close_turn(Fighter(sheet, acted.fighter.stance))[0]
        )
        return closed

    def decision(self, actor: CachedState, target: CachedState) -> Decision:
        chooser = actor.as_chooser = actor.as_chooser or self._in_essentials(actor.fighter)
        seen = target.as_seen = target.as_seen or self._in_essentials(Fighter(target.fighter.sheet))
        if seen not in chooser.decisions:
            self.pause()
            chooser.decisions[seen] = tactics.decide(
                self._system, self._campaign, self._tactics, chooser.fighter, seen.fighter
            )
        return chooser.decisions[seen]

    def _in_essentials(self, fighter: Fighter[Any]) -> CachedState:
        return self.outline(Fighter(self._system.simulation.in_essentials(fighter.sheet), fighter.stance))

    def urgency(self, actor: CachedState, target: CachedState) -> float:
        """Smart tactics go for the enemy who can be brought down soonest."""
        if (known := actor.urgencies.get(target)) is None:
            known = actor.urgencies[target] = self.decision(actor, target).worth / target.share_left
            self.size += 1
        return known

    def plant(self, actor: CachedState, target: CachedState, outnumbered: bool) -> Fork | Ending:
        """The root of the tree of one turn."""
        decision = self.decision(actor, target)
        command = decision.when_outnumbered if outnumbered else decision.command

        def start() -> Action[Outcome[Any]]:
            return self._system.act(self._campaign, actor.fighter, target.fighter, command)

        root = self._follow(start(), start, (), (actor, target))
        if command == decision.command:
            actor.trees[target] = root
        if command == decision.when_outnumbered and self._tactics == "smart":
            actor.outnumbered_trees[target] = root
        return root

    def grow(self, fork: Fork, branch: int, pair: Ending, draw: Draw) -> Ending:
        """Plays on from a branch that nobody has taken yet, to the end of the action."""
        action = fork.start()
        known = fork.answers
        resume(action, known)
        while True:
            answers = (*fork.answers, fork.totals[branch])
            fork.branches[branch] = node = self._follow(action, fork.start, answers, pair)
            if isinstance(node, tuple):
                return node
            fork = node
            branch = bisect(node.limits, draw())

    def _follow(
        self,
        action: Action[Outcome[Any]],
        start: Callable[[], Action[Outcome[Any]]],
        answers: tuple[Answer, ...],
        pair: Ending,
    ) -> Fork | Ending:
        """Gives the action the last of the answers, if any, and goes on until it needs dice or ends."""
        self.pause()
        self.size += 1
        try:
            prompt = action.send(answers[-1]) if answers else next(action)
            while (answer := without_dice(prompt)) is not None:
                answers = (*answers, answer)
                prompt = action.send(answer)
        except StopIteration as finished:
            changed = {one.sheet.id: one for one in finished.value.fighters}
            actor, target = (self._after(state, changed.get(state.fighter.sheet.id)) for state in pair)
            return actor, target
        assert isinstance(prompt, Roll)
        limits, totals = spread(prompt.stretches())
        self.size += len(totals) // 8
        return Fork(limits, totals, [None] * len(totals), start, answers)

    def _after(self, state: CachedState, fighter: Fighter[Any] | None) -> CachedState:
        return state if fighter is None or fighter is state.fighter else self.of(fighter)
