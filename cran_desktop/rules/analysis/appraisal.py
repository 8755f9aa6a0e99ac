"""What smart tactics think a turn is worth, where taking a fresh enemy out of the fight is 1.

It knows no rule. The chance of each verdict is read from the engine's own roll, and what follows from a verdict is
played a few times with evenly spread dice, which takes the same time however many rolls follow.
"""

from collections.abc import Callable, Iterator
from functools import partial, wraps
from itertools import cycle
from operator import itemgetter
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

from cran_desktop.rules.analysis.repertoire import AttackLine, Repertoire, TurnOption
from cran_desktop.rules.analysis.state_cache import (
    CachedState,
    Deed,
    StateCache,
    answer_without_dice,
    random_answer,
)
from cran_desktop.rules.combat import turn_order
from cran_desktop.rules.core.engine import FAILURE, Answer, Prompt, Roll, result_of, run
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.ground.engagement import UNPLACED, Engagement
from cran_desktop.rules.ground.maps import Zone
from cran_desktop.rules.interface.action import Outcome, Start
from cran_desktop.rules.interface.turn import Command, Fighter, Harm, Stance
from cran_desktop.rules.model import conditions

P = ParamSpec("P")
T = TypeVar("T")

TURN = 0.1  # What it is worth to cost someone a turn.
_MARKS = {"stunned": TURN, "crippled": 0.15}
_REVIVAL = 0.25
_LONGEST_EFFECT = 3  # In turns. What lasts longer is likely to outlast the need for it.
_UNTIMED_EFFECT = 1.5  # In turns, of a situation such as being prone.
# Time has its price too: without it, nobody would ever lower their guard against a harmless enemy.
# It is far lower for the outnumbered, since a lowered guard lets in more than the one enemy's reply.
_PRICE_OF_TIME = 0.1
_WHEN_OUTNUMBERED = 0.01
_TRIES = 4  # After a verdict. Three times as many where there is none to start from.
_STRIDES = (1, 7, 11, 5, 13)  # For each roll of a try. None shares a factor with the number of tries.
_POINT_BLANK = Engagement(0)
_NO_VERDICT = ""


class Rating(NamedTuple):
    """The best option of a line of attack, and what it is worth for each turn that it takes."""

    worth: float
    option: TurnOption


def _kept(work_out: Callable[Concatenate[StateCache, P], T]) -> Callable[Concatenate[StateCache, P], T]:
    """A decorator that keeps results for as long as the cache keeps the states that they are about."""

    @wraps(work_out)
    def kept(states: StateCache, /, *arguments: P.args, **named: P.kwargs) -> T:
        key = (work_out, arguments)
        found: T | None = states.appraisals.get(key)
        if found is None:
            states.pause()
            found = states.appraisals[key] = work_out(states, *arguments, **named)
        return found

    return kept


@_kept
def rating(states: StateCache, line: AttackLine, target: CachedState, engagement: Engagement) -> Rating:
    """The best that a line of attack can do to a target, as they are seen."""
    options = dict.fromkeys((line[0], _best_aim(states, line, target)))
    return max((Rating(worth(states, one, target, engagement), one) for one in options), key=itemgetter(0))


@_kept
def _best_aim(states: StateCache, line: AttackLine, target: CachedState) -> TurnOption:
    """Where to aim at a target on even ground. One who is maimed already is simply finished off."""
    if len(line) == 1 or _with_no_wounds(states, target) is not target:
        return line[0]
    return max(line, key=lambda option: worth(states, option, target, option.unplaced))


@_kept
def worth(states: StateCache, option: TurnOption, target: CachedState, engagement: Engagement) -> float:
    """What an option does to a target on average, for each turn that it takes."""
    hindering = bool(option.action.on_hit) or not option.attacks
    return _worth_each_turn(states, option, target, engagement, hindering)


@_kept
def threat(states: StateCache, enemy: Repertoire, target: CachedState, engagement: Engagement) -> float:
    """The harm that someone's usual attack does to a target on average, for each turn that it takes."""
    if not enemy.usual.is_hostile:
        return 0.0
    return _worth_each_turn(states, enemy.usual, target, engagement, hindering=False)


@_kept
def danger(states: StateCache, enemy: CachedState, own: CachedState) -> float:
    """How much it matters to someone to bring an enemy down, from 0.5 to 2. Both are as they are seen."""
    theirs = enemy.repertoire or states.repertoire(enemy)
    return min(2, 0.5 + threat(states, theirs, fresh(states, own), theirs.usual.unplaced) / (2 * TURN))


@_kept
def manoeuvres(
    states: StateCache,
    own: Repertoire,
    option: TurnOption,
    seen: CachedState,
    target: CachedState,
    outnumbered: bool,
) -> list[TurnOption]:
    """An attack in each of its manoeuvres, the best first: its worth against the risk of the target's reply.

    `seen` is the attacker as others see them.
    """
    variants = own.variants(option)
    if len(variants) == 1:
        return variants
    enemy = target.repertoire or states.repertoire(target)
    price = _WHEN_OUTNUMBERED if outnumbered else _PRICE_OF_TIME

    def merit(variant: TurnOption) -> float:
        exposed = states.of(seen.fighter.with_stance(manoeuvre=variant.command.manoeuvre))
        # A ratio, so that the weak press on for the little harm that they can do, and do not hide behind a guard.
        risk = threat(states, enemy, exposed, enemy.usual.unplaced)
        return worth(states, variant, target, variant.unplaced) / (price + risk)

    return sorted(variants, key=merit, reverse=True)


@_kept
def harm_of_zones(states: StateCache, state: CachedState, zones: tuple[Zone, ...]) -> float:
    """What beginning a turn in some zones costs someone, with all the harm of a condition that it starts or renews."""
    sheet = state.fighter.sheet
    harmless = tuple(one for one in sheet.conditions if not one.each_turn)
    before = states.of(Fighter(sheet.but(conditions=harmless)))

    def loss(outcome: Outcome[Any]) -> float:
        after = states.of(outcome.fighters[0])
        return before.share_left - after.share_left + _hindrance(states, before, after)

    start = partial(turn_order.open_turn, states.system, states.campaign, before.fighter, zones)
    return _mean(start, _NO_VERDICT, loss)


def rough_healing(states: StateCache, option: TurnOption, patient: CachedState) -> float:
    """About what `help_given` would say of healing, for far less work: it is tried only once, on its owner."""
    points = _points_healed(states, option)
    vitals = patient.vitals
    to_revive = max(1, vitals.damage - vitals.limit + 1)
    return points / max(1, vitals.limit) + (0 if patient.standing else _REVIVAL * min(1, points / to_revive))


@_kept
def _points_healed(states: StateCache, option: TurnOption) -> float:
    healer = fresh(states, states.of(option.action.actor))
    harm = Harm(amount=max(0, healer.vitals.limit - 1), ignores_armour=True)
    harming = states.system.harm(states.campaign, healer.fighter, harm)
    [hurt] = result_of(harming, partial(random_answer, lambda: 0.5)).fighters
    return help_given(states, option, states.of(Fighter(hurt.sheet)), True) * healer.vitals.limit


@_kept
def help_given(states: StateCache, option: TurnOption, friend: CachedState, is_self: bool) -> float:
    """What an option does for a friend or for oneself, for each turn that it takes."""
    action = option.action
    actor = action.actor
    if is_self:
        actor = Fighter(states.wounded_as(states.of(actor), friend).sheet, actor.stance)
    deed = Deed(states, actor, action.command, None if is_self else friend.fighter, UNPLACED)

    def gain(outcome: Outcome[Any]) -> float:
        after = states.of(deed.target_after(outcome))
        revived = _REVIVAL if after.standing and not friend.standing else 0
        return after.share_left - friend.share_left + revived - _hindrance(states, friend, after)

    try:
        chances = _landings(states, deed.start)
        return sum(chance * _mean(deed.start, one, gain) for one, chance in chances.items()) / action.turns
    except Refusal:  # Such as first aid for wounds that have had it.
        return 0.0


def _worth_each_turn(
    states: StateCache, option: TurnOption, target: CachedState, engagement: Engagement, hindering: bool
) -> float:
    action = option.action
    actor = _actor_of(states, option)
    if not hindering:
        target = _without_idle_conditions(states, target)
    commands = (action.command, *action.followed_by)
    return sum(_worth(states, actor, one, target, engagement, hindering) for one in commands) / action.turns


@_kept
def _actor_of(states: StateCache, option: TurnOption) -> CachedState:
    return _without_idle_conditions(states, states.of(option.action.actor))


@_kept
def _without_idle_conditions(
    states: StateCache, state: CachedState, idle_stats: tuple[str, ...] = ()
) -> CachedState:
    """Someone without the conditions, such as burning, that bear on no blow of theirs or against them.

    Changes to the `idle_stats` are taken to bear on none.
    """
    sheet = state.fighter.sheet
    kept = tuple(
        one
        for one in sheet.conditions
        if one.cannot_act or one.cannot_defend or any(effect.stat not in idle_stats for effect in one.effects)
    )
    if kept == sheet.conditions:
        return state
    return states.of(Fighter(sheet.but(conditions=kept), state.fighter.stance))


@_kept
def _worth(
    states: StateCache,
    actor: CachedState,
    command: Command,
    target: CachedState,
    engagement: Engagement,
    hindering: bool,
) -> float:
    try:
        chances = _landings(states, Deed(states, actor.fighter, command, target.fighter, engagement).start)
    except Refusal:  # Such as a blow at the arm of a wolf.
        return 0.0
    # What a hit does hangs little on either's wounds, and not on the target's guard.
    striker = _with_no_wounds(states, actor)
    struck = fresh(states, target)
    if _NO_VERDICT not in chances:  # Nor on what made it likely, which the chances have counted.
        counted = states.system.simulation.landing_stats
        striker = _without_idle_conditions(states, _in_no_situation(states, striker), counted)
        struck = struck if hindering else _without_idle_conditions(states, struck, counted)
    return sum(
        chance * _after(states, striker, command, struck, verdict, hindering)
        for verdict, chance in chances.items()
    )


@_kept
def _in_no_situation(states: StateCache, state: CachedState) -> CachedState:
    return states.of(state.fighter.with_stance(situations=()))


@_kept
def _with_no_wounds(states: StateCache, state: CachedState) -> CachedState:
    sheet = state.fighter.sheet
    unhurt = states.system.simulation.with_wounds_of(sheet, states.system.unharmed(sheet))
    return states.of(Fighter(unhurt, state.fighter.stance.but(aim=0)))


def fresh(states: StateCache, state: CachedState) -> CachedState:
    """Someone as they are seen, but with no wounds."""
    return _with_no_wounds(states, state.as_seen or states.seen(state))


@_kept
def _after(
    states: StateCache,
    actor: CachedState,
    command: Command,
    target: CachedState,
    verdict: str,
    hindering: bool,
) -> float:
    """The share of the target that an action takes after a verdict, with a little for stuns and the like."""
    deed = Deed(states, actor.fighter, command, target.fighter, _POINT_BLANK)

    def gain(outcome: Outcome[Any]) -> float:
        after = deed.target_after(outcome)
        left = states.system.vitals(states.campaign, after).share_left
        marks = outcome.result.marks
        extras = sum(worth for mark, worth in _MARKS.items() if mark in marks)
        if hindering and left and not extras and _is_affected(target.fighter, after):
            extras = _hindrance(states, target, states.of(after))
        return target.share_left - left + min(extras, left)

    return _mean(deed.start, verdict, gain)


def _landings(states: StateCache, start: Start) -> dict[str, float]:
    """The chance of each verdict by which an action's first roll lands, if its verdict is all that matters of it."""
    roll = run(start(), (), answer_without_dice).prompt
    if not isinstance(roll, Roll) or not roll.read or roll.margin:
        return {_NO_VERDICT: 1}
    branches = roll.distinct_totals()
    out_of = sum(ways for _, ways in branches)
    chances: dict[str, float] = {}
    for total, ways in branches:
        key = roll.verdict(total).key
        if key not in (FAILURE.key, *states.system.results[:-1]):
            chances[key] = chances.get(key, 0) + ways / out_of
    return chances


def _mean(start: Start, verdict: str, gain: Callable[[Outcome[Any]], float]) -> float:
    """The mean gain of a few tries of an action whose first roll has that verdict."""
    tries = _TRIES if verdict else 3 * _TRIES
    total = 0.0
    for number in range(tries):
        spread = ((number * stride % tries + 0.5) / tries for stride in cycle(_STRIDES))
        progress = run(start(), (), partial(_answer, [verdict] if verdict else [], spread))
        assert progress.result
        if not any(isinstance(given, int) and not getattr(roll, "idle", 0) for roll, given in progress.asked):
            return gain(progress.result)
        total += gain(progress.result)
    return total / tries


def _answer(ruling: list[str], spread: Iterator[float], prompt: Prompt) -> Answer:
    """The answer in a try: the `ruling` for the first roll that has verdicts, or else the nearest that it allows."""
    if ruling and isinstance(prompt, Roll) and prompt.verdicts:
        keys = [one.key for one in prompt.verdicts]
        verdict = ruling.pop()
        return verdict if verdict in keys else keys[-1]
    return random_answer(spread.__next__, prompt)


def _is_affected(was: Fighter[Any], now: Fighter[Any]) -> bool:
    return (was.sheet.conditions, was.stance.situations) != (now.sheet.conditions, now.stance.situations)


def _hindrance(states: StateCache, before: CachedState, after: CachedState) -> float:
    """What it is worth that someone is under other conditions or situations. It is negative for a boon."""
    was = before.fighter
    now = after.fighter
    if not _is_affected(was, now):
        return 0
    changed = [one for one in now.sheet.conditions if one not in was.sheet.conditions]
    changed += [one for one in was.sheet.conditions if not conditions.condition_named(now.sheet, one.name)]
    turns = max(
        (min(one.turns or _LONGEST_EFFECT, _LONGEST_EFFECT) for one in changed), default=_UNTIMED_EFFECT
    )
    seen = before.as_seen or states.seen(before)
    hindered = states.of(
        Fighter(states.wounded_as(after, seen).sheet, Stance(situations=now.stance.situations))
    )
    return turns * _loss_each_turn(states, seen, hindered.as_seen or states.seen(hindered))


@_kept
def _loss_each_turn(states: StateCache, before: CachedState, after: CachedState) -> float:
    """How much worse someone fares in a turn against their former self than that self would."""
    if before is after:
        return 0.0

    def harm(attacker: CachedState, target: CachedState) -> float:
        if conditions.stops_acting(attacker.fighter.sheet):
            return 0
        attacker = _without_idle_conditions(states, attacker)
        repertoire = attacker.repertoire or states.repertoire(attacker)
        usual = repertoire.usual
        if not usual.is_hostile:
            return 0
        # Landing counts by itself too, or nothing would seem to hinder those who are proof against their own blows.
        deed = Deed(states, usual.action.actor, usual.action.command, target.fighter, usual.unplaced)
        landing = sum(_landings(states, deed.start).values())
        return threat(states, repertoire, target, usual.unplaced) + landing * TURN / 2

    even = harm(before, before)
    change = (harm(before, after) - harm(after, before)) / max(even, TURN / 5)
    return TURN * max(-2, min(2, change)) + _lasting_harm(states, after) - _lasting_harm(states, before)


@_kept
def _lasting_harm(states: StateCache, state: CachedState) -> float:
    """The share of their health that someone loses as each turn begins."""
    if not conditions.harmful(state.fighter.sheet):
        return 0
    start = partial(turn_order.open_turn, states.system, states.campaign, state.fighter)
    return _mean(
        start, _NO_VERDICT, lambda outcome: state.share_left - states.of(outcome.fighters[0]).share_left
    )
