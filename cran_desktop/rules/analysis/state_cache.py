"""The simulator's cache: each state that a combatant can be in, and where the dice lead from it.

No rule is here. The engine plays an action once for each course that the dice take, and that course is kept as a
path through a tree. Whoever later meets the same target in the same engagement walks the tree instead.
"""

from bisect import bisect
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache, partial
from itertools import accumulate
from typing import Any

from cran_desktop.rules.analysis import tactics
from cran_desktop.rules.analysis.tactics import Decision, Tactics
from cran_desktop.rules.combat import turn_order
from cran_desktop.rules.core.engine import (
    Action,
    Answer,
    Choice,
    Prompt,
    Roll,
    forced_answer,
    result_of,
    resume,
)
from cran_desktop.rules.ground.engagement import Engagement
from cran_desktop.rules.interface.action import Context, Outcome, Start, Target
from cran_desktop.rules.interface.system import RuleSystem
from cran_desktop.rules.interface.turn import Fighter
from cran_desktop.rules.model import conditions
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.sheet import Sheet

Draw = Callable[[], float]  # Gives a random number from 0 up to 1.

# A state takes about as much memory as this many paths.
_STATE_SIZE = 12


@dataclass(eq=False, slots=True)
class CachedState:
    """A fighter in the cache. All who are alike share one, so that identity is equality.

    The fields after `suffering` are filled on demand.
    """

    fighter: Fighter[Any]
    share_left: float
    standing: bool
    suffering: bool  # Under lasting harm, so that their turn opens with dice even when they are down.
    # Their next turn, or one already begun: the outline that acts (None if the turn is lost), and themselves.
    opening: "tuple[CachedState | None, CachedState] | None" = None
    resumed: "tuple[CachedState | None, CachedState] | None" = None
    # As an outline that acts: its tree for each target and engagement, and for whether its side is outnumbered.
    trees: "dict[tuple[CachedState, Engagement, bool], Fork | Ending]" = field(default_factory=dict)
    # With the wounds that the outline left out: what they are once each outline has acted.
    closings: "dict[CachedState, CachedState]" = field(default_factory=dict)
    decisions: "dict[tuple[CachedState, Engagement], Decision]" = field(default_factory=dict)
    urgencies: "dict[tuple[CachedState, Engagement], float]" = field(default_factory=dict)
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
    start: Start
    answers: tuple[Answer, ...]


@lru_cache(maxsize=1024)
def fork_limits(weighted_totals: tuple[tuple[int, int], ...]) -> tuple[tuple[float, ...], tuple[int, ...]]:
    """Totals and their ways, as the limits and totals of a Fork."""
    totals, ways = zip(*weighted_totals, strict=True)
    return tuple(running / sum(ways) for running in accumulate(ways)), totals


def answer_without_dice(prompt: Prompt) -> Answer | None:
    """The answer to a prompt that needs no random number: the best choice, or a roll that cannot matter."""
    return prompt.best if isinstance(prompt, Choice) else forced_answer(prompt)


def random_answer(draw: Draw, prompt: Prompt) -> Answer:
    """The answer to any prompt. A roll takes one random number, and reads it as a Fork would."""
    answer = answer_without_dice(prompt)
    if answer is not None:
        return answer
    assert isinstance(prompt, Roll)
    limits, totals = fork_limits(tuple(prompt.dice.weights.items()))
    return totals[bisect(limits, draw())]


class StateCache:
    """The states met so far in one campaign with one kind of tactics, and the trees between them.

    `pause` is called before each piece of slow work, and may raise to abandon it.
    """

    def __init__(self, system: RuleSystem[Any], campaign: Campaign, style: Tactics) -> None:
        self._system = system
        self._campaign = campaign
        self._tactics = style
        self.pause: Callable[[], None] = lambda: None
        self._known: dict[Fighter[Any], CachedState] = {}
        self._sheets: dict[Sheet, Sheet] = {}
        self.size = 0

    def of(self, fighter: Fighter[Any]) -> CachedState:
        """The one state for all fighters equal to this one."""
        state = self._known.get(fighter)
        if state is None:
            # Rules cache by identity, so equal sheets are one whatever their stance.
            fighter = Fighter(self._sheets.setdefault(fighter.sheet, fighter.sheet), fighter.stance)
            left = tactics.share_left(self._system, self._campaign, fighter)
            state = CachedState(fighter, left, left > 0, bool(conditions.harmful(fighter.sheet)))
            self._known[fighter] = state
            self.size += _STATE_SIZE
        return state

    def forget(self) -> None:
        """Empties the cache. States point at each other, so they are unlinked to free them at once."""
        for state in self._known.values():
            state.opening = None
            state.resumed = None
            state.as_chooser = None
            state.as_seen = None
            for links in (state.trees, state.closings, state.decisions, state.urgencies):
                links.clear()
        self._known.clear()
        self._sheets.clear()
        self.size = 0

    def outline(self, fighter: Fighter[Any]) -> CachedState:
        """The state of a fighter with only those wounds that change how they fight."""
        return self.of(tactics.in_outline(self._system, self._campaign, fighter))

    def opening(self, state: CachedState, draw: Draw) -> tuple[CachedState | None, CachedState]:
        """Plays the start of a turn, and gives `CachedState.opening`. One that takes dice is not kept."""
        action = turn_order.open_turn(self._system, self._campaign, state.fighter)
        [fighter] = result_of(action, partial(random_answer, draw)).fighters
        begun = self._begun(self.of(fighter), state.fighter.stance.stunned)
        if not state.suffering:
            state.opening = begun
        return begun

    def resuming(self, state: CachedState) -> tuple[CachedState | None, CachedState]:
        """Works out `CachedState.resumed`."""
        state.resumed = self._begun(state, state.fighter.stance.stunned)
        return state.resumed

    def _begun(self, state: CachedState, was_stunned: bool) -> tuple[CachedState | None, CachedState]:
        """For a turn that has opened: the outline that acts, or None if the turn is lost, and the fighter."""
        if was_stunned or not state.standing:
            fighter, _ = turn_order.close_turn(state.fighter, lost=True)
            return None, self.of(fighter)
        return self.outline(state.fighter), state

    def closing(self, state: CachedState, acted: CachedState) -> CachedState:
        """The state at the end of a turn in which its outline came to be `acted`."""
        sheet = self._system.simulation.with_wounds_of(acted.fighter.sheet, state.fighter.sheet)
        fighter, _ = turn_order.close_turn(Fighter(sheet, acted.fighter.stance))
        closed = self.of(fighter)
        state.closings[acted] = closed
        return closed

    def decision(self, actor: CachedState, target: CachedState, engagement: Engagement) -> Decision:
        """What tactics would have the actor do to the target."""
        if actor.as_chooser is None:
            actor.as_chooser = self._simplified(actor.fighter)
        if target.as_seen is None:
            target.as_seen = self._simplified(Fighter(target.fighter.sheet))
        chooser = actor.as_chooser
        seen = target.as_seen
        if (seen, engagement) not in chooser.decisions:
            self.pause()
            chooser.decisions[seen, engagement] = tactics.decide(
                self._system, self._campaign, self._tactics, chooser.fighter, seen.fighter, engagement
            )
        return chooser.decisions[seen, engagement]

    def _simplified(self, fighter: Fighter[Any]) -> CachedState:
        """The state of a fighter with only what bears on a choice."""
        return self.outline(Fighter(self._system.simulation.simplified(fighter.sheet), fighter.stance))

    def urgency(self, actor: CachedState, target: CachedState, engagement: Engagement) -> float:
        """How much of what is left of the target one turn takes. Smart tactics go for the highest."""
        known = actor.urgencies.get((target, engagement))
        if known is None:
            known = self.decision(actor, target, engagement).worth / target.share_left
            actor.urgencies[target, engagement] = known
            self.size += 1
        return known

    def build_root(
        self, actor: CachedState, target: CachedState, engagement: Engagement, outnumbered: bool
    ) -> Fork | Ending:
        """Starts the tree of one turn."""
        decision = self.decision(actor, target, engagement)
        command = decision.when_outnumbered if outnumbered else decision.command
        context = Context(self._campaign, actor.fighter, command, (Target(target.fighter, engagement),))
        start = partial(self._system.act, context)

        root = self._follow(start(), start, (), (actor, target))
        actor.trees[target, engagement, outnumbered] = root
        if decision.command == decision.when_outnumbered and self._tactics == "smart":
            actor.trees[target, engagement, not outnumbered] = root
        return root

    def expand(self, fork: Fork, branch: int, pair: Ending, draw: Draw) -> Ending:
        """Plays on from a branch that nobody has taken yet, to the end of the action."""
        action = fork.start()
        resume(action, fork.answers)
        while True:
            answers = (*fork.answers, fork.totals[branch])
            node = self._follow(action, fork.start, answers, pair)
            fork.branches[branch] = node
            if isinstance(node, tuple):
                return node
            fork = node
            branch = bisect(node.limits, draw())

    def _follow(
        self, action: Action[Outcome[Any]], start: Start, answers: tuple[Answer, ...], pair: Ending
    ) -> Fork | Ending:
        """Gives the action the last of the answers, if any, and goes on until it needs dice or ends."""
        self.pause()
        self.size += 1
        try:
            prompt = action.send(answers[-1]) if answers else next(action)
            while (answer := answer_without_dice(prompt)) is not None:
                answers = (*answers, answer)
                prompt = action.send(answer)
        except StopIteration as finished:
            changed = {one.sheet.id: one for one in finished.value.fighters}
            actor, target = pair
            return self._after(actor, changed), self._after(target, changed)
        assert isinstance(prompt, Roll)
        limits, totals = fork_limits(prompt.distinct_totals())
        self.size += len(totals) // 8
        return Fork(limits, totals, [None] * len(totals), start, answers)

    def _after(self, state: CachedState, changed: dict[str, Fighter[Any]]) -> CachedState:
        """Someone's state after an action, given the fighters that it may have changed, by id."""
        fighter = changed.get(state.fighter.sheet.id, state.fighter)
        return state if fighter is state.fighter else self.of(fighter)
