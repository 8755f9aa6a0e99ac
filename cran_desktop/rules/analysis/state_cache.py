"""The simulator's cache: each state that a combatant can be in, and where the dice lead from it.

No rule is here. The engine plays an action once for each course that the dice take, and that course is kept as a
path through a tree. Whoever later does the same to the same target in the same engagement walks the tree instead.
"""

from bisect import bisect
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import lru_cache, partial
from itertools import accumulate
from typing import Any

from cran_desktop.rules.analysis.repertoire import Repertoire, TurnOption
from cran_desktop.rules.combat import turn_order
from cran_desktop.rules.combat.fight import Absence
from cran_desktop.rules.core.engine import Action, Answer, Choice, Prompt, Roll, forced_answer, resume
from cran_desktop.rules.ground.engagement import UNPLACED, Engagement
from cran_desktop.rules.ground.maps import Zone
from cran_desktop.rules.interface.action import Context, Outcome, Start, Target
from cran_desktop.rules.interface.health import Vitals
from cran_desktop.rules.interface.system import RuleSystem
from cran_desktop.rules.interface.turn import Command, Fighter, Stance
from cran_desktop.rules.model import conditions
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.sheet import Sheet

Draw = Callable[[], float]  # Gives a random number from 0 up to 1.

# A state takes about as much memory as this many paths.
_STATE_SIZE = 12
_ANOTHER = "another"  # The id, for one action, of a target who has the actor's.


@dataclass(eq=False, slots=True)
class CachedState:
    """A fighter in the cache. All who are alike share one, so that identity is equality.

    Someone is `standing` if they are a person, conscious and not `out` of the fight, and `solid` also if they are a
    whole object. They `count` for their side if they stand or have yet to arrive. The fields after `in_a_hold` are
    filled on demand.
    """

    fighter: Fighter[Any]
    vitals: Vitals
    share_left: float
    out: Absence
    counts: bool
    standing: bool
    solid: bool
    is_dead: bool
    flying: bool
    footing: int  # Equal for states that are alike in `standing`, `solid` and `flying`.
    in_a_hold: bool
    # Their next turn if it opens with no dice, and one already begun.
    opening: "Opening | None" = None
    resumed: "Opening | None" = None
    # The trees of their turn's opening in some zones, and as an outline those of what they do to whom.
    trees: "dict[Hashable, Fork | Ending]" = field(default_factory=dict)
    # Once each outline has acted: the outline that acts on in a routine, and themselves with all their wounds.
    closings: "dict[CachedState, Opening]" = field(default_factory=dict)
    # With only what bears on a choice: their own, and another's.
    repertoire: Repertoire | None = None
    as_seen: "CachedState | None" = None
    at_ease: "CachedState | None" = None


# The outline that acts, or None if the turn is lost; and the fighter.
Opening = tuple[CachedState | None, CachedState]
# Of an opening; or of an action, the actor and the target afterwards.
Ending = tuple[Any, CachedState]
Finish = Callable[[Outcome[Any]], Ending]


@dataclass(eq=False, slots=True)
class Fork:
    """A roll. A random number under `limits[i]` gives `totals[i]`, and leads to `branches[i]` if that is known."""

    limits: tuple[float, ...]
    totals: tuple[int, ...]
    branches: "list[Fork | Ending | None]"
    start: Start
    finish: Finish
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


class Deed:
    """One fighter's command on another, on themselves, or on nobody.

    Fighters in the cache are known only by their side, so a friend has another id while it lasts.
    """

    def __init__(
        self,
        states: "StateCache",
        actor: Fighter[Any],
        command: Command,
        target: Fighter[Any] | None,
        engagement: Engagement,
    ) -> None:
        self._actor = actor
        self._target = target
        self._is_renamed = target is not None and target.sheet.id == actor.sheet.id
        if target and self._is_renamed:
            self._target = Fighter(target.sheet.but(id=_ANOTHER), target.stance)
        targets = (Target(self._target, engagement),) if self._target else ()
        aimed = command.but(target=self._target.sheet.id) if self._target else command
        self.start: Start = partial(states.system.act, Context(states.campaign, actor, aimed, targets))

    def actor_after(self, outcome: Outcome[Any]) -> Fighter[Any]:
        return _changed(outcome, self._actor)

    def target_after(self, outcome: Outcome[Any]) -> Fighter[Any]:
        """The target afterwards, or the actor if there was none."""
        after = _changed(outcome, self._target or self._actor)
        if self._is_renamed:
            return Fighter(after.sheet.but(id=self._actor.sheet.id), after.stance)
        return after


def _changed(outcome: Outcome[Any], fighter: Fighter[Any]) -> Fighter[Any]:
    return next((one for one in reversed(outcome.fighters) if one.sheet.id == fighter.sheet.id), fighter)


class StateCache:
    """The states met so far in one campaign, and the trees between them.

    `pause` is called before each piece of slow work, and may raise to abandon it. `appraisals` is for what tactics
    work out about the states, and is emptied with them.
    """

    def __init__(self, system: RuleSystem[Any], campaign: Campaign) -> None:
        self.system = system
        self.campaign = campaign
        self.pause: Callable[[], None] = lambda: None
        self.appraisals: dict[Hashable, Any] = {}
        self._known: dict[tuple[Fighter[Any], Absence], CachedState] = {}
        self._sheets: dict[Sheet, Sheet] = {}
        self._paths = 0

    @property
    def size(self) -> int:
        """About how much memory it takes, in paths."""
        return self._paths + _STATE_SIZE * len(self._known) + len(self.appraisals)

    def of(self, fighter: Fighter[Any], out: Absence = "") -> CachedState:
        """The one state for all fighters equal to this one."""
        state = self._known.get((fighter, out))
        if state is None:
            # Rules cache by identity, so equal sheets are one whatever their stance.
            sheet = self._sheets.setdefault(fighter.sheet, fighter.sheet)
            fighter = Fighter(sheet, fighter.stance)
            vitals = self.system.vitals(self.campaign, fighter)
            is_up = vitals.state == "active"
            solid = is_up and not out
            standing = solid and not sheet.is_object
            flying = conditions.is_flying(sheet)
            state = self._known[fighter, out] = CachedState(
                fighter,
                vitals,
                vitals.share_left,
                out,
                counts=is_up and not sheet.is_object and out in ("", "awaited"),
                standing=standing,
                solid=solid,
                is_dead=vitals.state == "dead",
                flying=flying,
                footing=standing + 2 * solid + 4 * flying,
                in_a_hold=any(one.held_by or one.holding for one in sheet.conditions),
            )
        return state

    def forget(self) -> None:
        """Empties the cache. States point at each other, so they are unlinked to free them at once."""
        for state in self._known.values():
            state.opening = None
            state.resumed = None
            state.repertoire = None
            state.as_seen = None
            state.at_ease = None
            state.trees.clear()
            state.closings.clear()
        self._known.clear()
        self._sheets.clear()
        self.appraisals.clear()
        self._paths = 0

    def outline(self, fighter: Fighter[Any]) -> CachedState:
        """The state of a fighter with only those wounds that change how they fight."""
        return self.of(Fighter(self.system.simulation.outline(self.campaign, fighter.sheet), fighter.stance))

    def repertoire(self, state: CachedState) -> Repertoire:
        """Works out `CachedState.repertoire`, which all share who differ in nothing that bears on a choice."""
        stance = state.fighter.stance
        if not stance.attacks_left:
            stance = stance.but(manoeuvre="", defences_used=0, stunned=False)
        chooser = self._simplified(state.fighter.sheet, stance)
        if chooser.repertoire is None:
            self.pause()
            chooser.repertoire = Repertoire(self.system, self.campaign, chooser.fighter)
        state.repertoire = chooser.repertoire
        return chooser.repertoire

    def seen(self, state: CachedState) -> CachedState:
        """Works out `CachedState.as_seen`. Others see wounds, conditions and situations, but not the state of gear."""
        sheet = state.fighter.sheet
        whole = self.system.unharmed(sheet).but(conditions=sheet.conditions)
        seen = self.system.simulation.with_wounds_of(whole, sheet)
        state.as_seen = self._simplified(seen, Stance(situations=state.fighter.stance.situations))
        return state.as_seen

    def at_ease(self, state: CachedState) -> CachedState:
        """Someone with all their wounds, and in the middle of nothing."""
        state.at_ease = state.at_ease or self.of(Fighter(state.fighter.sheet))
        return state.at_ease

    def _simplified(self, sheet: Sheet, stance: Stance) -> CachedState:
        timeless = tuple(one.but(turns=None, minutes=None) for one in sheet.conditions)
        return self.outline(
            Fighter(self.system.simulation.simplified(self.campaign, sheet.but(conditions=timeless)), stance)
        )

    def opening(self, state: CachedState, zones: tuple[Zone, ...], draw: Draw) -> Opening:
        """Plays the start of a turn in some zones."""
        if state.out not in ("", "yielded"):  # They are not there, so nothing happens to them.
            state.opening = (None, state)
            return state.opening
        root = state.trees.get(zones)
        if root is None:
            start = partial(turn_order.open_turn, self.system, self.campaign, state.fighter, zones)

            def finish(outcome: Outcome[Any]) -> Opening:
                return self._begun(self.of(outcome.fighters[0], state.out), state.fighter.stance.stunned)

            root = state.trees[zones] = self._follow(start(), start, finish, ())
            if not zones and not isinstance(root, Fork):
                state.opening = root
        return self.walk(root, draw)

    def resuming(self, state: CachedState) -> Opening:
        """Works out `CachedState.resumed`."""
        state.resumed = self._begun(state, state.fighter.stance.stunned)
        return state.resumed

    def _begun(self, state: CachedState, was_stunned: bool) -> Opening:
        if was_stunned or not state.standing or conditions.stops_acting(state.fighter.sheet):
            fighter, _ = turn_order.close_turn(state.fighter, lost=True)
            return None, self.of(fighter, state.out)
        return self.outline(state.fighter), state

    def wounded_as(self, outline: CachedState, state: CachedState) -> Fighter[Any]:
        """An outline with the wounds of another state."""
        sheet = self.system.simulation.with_wounds_of(outline.fighter.sheet, state.fighter.sheet)
        return Fighter(sheet, outline.fighter.stance)

    def closing(self, state: CachedState, acted: CachedState) -> Opening:
        """Works out one of `CachedState.closings`."""
        fighter = self.wounded_as(acted, state)
        if fighter.stance.attacks_left and self.of(fighter).standing:
            closed: Opening = (self.outline(fighter), self.of(fighter))
        else:
            closed = (None, self.of(turn_order.close_turn(fighter.with_stance(attacks_left=()))[0]))
        state.closings[acted] = closed
        return closed

    def broken_off(self, state: CachedState) -> CachedState:
        """Someone at the end of a turn in which the rest of their routine could get at nobody."""
        return self.of(turn_order.close_turn(state.fighter.with_stance(attacks_left=()))[0])

    def after_acting_alone(
        self, outline: CachedState, state: CachedState, option: TurnOption, on_self: bool, draw: Draw
    ) -> CachedState:
        """Someone at the end of a turn with no other target. What they do to themselves meets all their wounds."""
        actor = state if on_self else outline
        root = actor.trees.get(option)
        if root is None:
            root = actor.trees[option] = self.build_root(actor, option, None, UNPLACED)
        _, acted = self.walk(root, draw)
        wounded = acted if on_self else state
        return (wounded.closings.get(acted) or self.closing(wounded, acted))[1]

    def build_root(
        self, actor: CachedState, option: TurnOption, target: CachedState | None, engagement: Engagement
    ) -> Fork | Ending:
        """Starts the tree of one action. With no target, its endings have the actor twice."""
        deed = Deed(self, actor.fighter, option.command, target.fighter if target else None, engagement)

        def finish(outcome: Outcome[Any]) -> Ending:
            acted = self._state_of(deed.actor_after(outcome), actor)
            return acted, self._state_of(deed.target_after(outcome), target) if target else acted

        return self._follow(deed.start(), deed.start, finish, ())

    def _state_of(self, fighter: Fighter[Any], before: CachedState) -> CachedState:
        return before if fighter is before.fighter else self.of(fighter)

    def walk(self, node: Fork | Ending, draw: Draw) -> Ending:
        """Goes down a tree, with one random number for each roll."""
        while isinstance(node, Fork):
            branch = bisect(node.limits, draw())
            node = node.branches[branch] or self.expand(node, branch, draw)
        return node

    def expand(self, fork: Fork, branch: int, draw: Draw) -> Ending:
        """Plays on from a branch that nobody has taken yet, to the end of the action."""
        action = fork.start()
        resume(action, fork.answers)
        while True:
            node = self._follow(action, fork.start, fork.finish, (*fork.answers, fork.totals[branch]))
            fork.branches[branch] = node
            if isinstance(node, tuple):
                return node
            fork = node
            branch = bisect(node.limits, draw())

    def _follow(
        self, action: Action[Outcome[Any]], start: Start, finish: Finish, answers: tuple[Answer, ...]
    ) -> Fork | Ending:
        """Gives the action the last of the answers, if any, and goes on until it needs dice or ends."""
        self.pause()
        self._paths += 1
        try:
            prompt = action.send(answers[-1]) if answers else next(action)
            while (answer := answer_without_dice(prompt)) is not None:
                answers = (*answers, answer)
                prompt = action.send(answer)
        except StopIteration as finished:
            return finish(finished.value)
        assert isinstance(prompt, Roll)
        limits, totals = fork_limits(prompt.distinct_totals())
        self._paths += len(totals) // 8
        return Fork(limits, totals, [None] * len(totals), start, finish, answers)
