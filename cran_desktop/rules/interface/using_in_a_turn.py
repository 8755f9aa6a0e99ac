"""A turn that is spent on a command's `use`: a thing, a task or skill, or shaking off a condition.

`plan` and `act` stand in front of a system's own, to which they leave every other command.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Literal

from cran_desktop.rules.core.engine import Action, Option
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.formatting import percent, plain
from cran_desktop.rules.ground.engagement import USUAL_REACH
from cran_desktop.rules.interface import shaking_off, using
from cran_desktop.rules.interface.action import Context, Outcome
from cran_desktop.rules.interface.apply_effects import words_for
from cran_desktop.rules.interface.turn import Command, Plan
from cran_desktop.rules.interface.use_hooks import UseHooks
from cran_desktop.rules.model import conditions
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.effects import Condition, Effect, HealingEffect, are_hostile
from cran_desktop.rules.model.sheet import S

# A `use` is one of these, a space, and an item's id, a Trial's key or a condition's name.
_THING = "thing"
_TRY = "try"
_SHAKE_OFF = "shake"


def at_hand(hooks: UseHooks[S], campaign: Campaign, sheet: S) -> list[Option]:
    """What someone could spend a turn on besides a task, the most pressing first. Each key is a `use`."""
    words = words_for(hooks.effects, campaign)
    options = []
    for condition in sheet.conditions:
        if condition.shaken_off == "by spending a turn":
            target = shaking_off.target_for(hooks.effects, campaign, sheet, condition)
            needed = f"≤ {plain(target.value)}" if target else ""
            options.append(Option(f"{_SHAKE_OFF} {condition.name}", _shaking_label(condition), needed))
    for item, thing in using.usable_things(campaign, sheet):
        count = f" ×{item.quantity}" if item.quantity > 1 else ""
        options.append(Option(f"{_THING} {item.id}", thing.name + count, words.listed(thing.effects)))
    return options


def trials(hooks: UseHooks[S], campaign: Campaign, sheet: S) -> list[Option]:
    """Each task or skill, with the chance of success as its detail. Each key is a `use`."""
    found = (hooks.trial(campaign, sheet, key, 0) for key in hooks.trial_keys(campaign, sheet))
    return [
        Option(f"{_TRY} {one.key}", one.name.name, percent(one.chance) if one.target else "", one.obstacle)
        for one in found
        if one
    ]


def likely_tries(hooks: UseHooks[S], campaign: Campaign, sheet: S, keys: Iterable[str]) -> list[Command]:
    """The command to try each of some tasks or skills at which someone succeeds at least as often as not."""
    found = (hooks.trial(campaign, sheet, key, 0) for key in keys)
    manoeuvre = hooks.manoeuvre(campaign)
    return [
        Command(manoeuvre=manoeuvre, use=f"{_TRY} {one.key}") for one in found if one and 2 * one.chance >= 1
    ]


def _shaking_label(condition: Condition) -> str:
    return "Break free" if condition.held_by else f"Shake off {condition.name}"


def _uses(hooks: UseHooks[S], context: Context[S]) -> bool:
    """Whether the turn goes on a use. One in any other manoeuvre is left over, as when a long walk became a run."""
    command = context.command
    return bool(command.use) and command.manoeuvre == hooks.manoeuvre(context.campaign)


def plan(hooks: UseHooks[S], usual: Callable[[Context[S]], Plan], context: Context[S]) -> Plan:
    """The plan of a command that may have a use."""
    if not _uses(hooks, context):
        return usual(
            replace(context, command=context.command.but(use="")) if context.command.use else context
        )
    command = context.command
    plain_turn = usual(Context(context.campaign, context.actor, Command(manoeuvre=command.manoeuvre)))
    base = Plan(
        command=command.but(distance=None, more_targets=()),
        title=plain_turn.title,
        manoeuvres=plain_turn.manoeuvres,
        movement=plain_turn.movement,
    )
    try:
        return _plan_use(hooks, context, base)
    except Refusal as refusal:
        return replace(base, refusal=str(refusal))


def _plan_use(hooks: UseHooks[S], context: Context[S], base: Plan) -> Plan:
    campaign = context.campaign
    sheet = context.actor.sheet
    modifier = context.command.modifier
    kind, _, key = context.command.use.partition(" ")
    if kind == _THING:
        _, thing = using.usable(campaign, sheet, key)
        return _aimed(hooks, context, replace(base, title=f"{sheet.name} uses {thing.name}"), thing.effects)
    if kind == _TRY:
        trial = hooks.trial(campaign, sheet, key, modifier)
        if trial is None:
            raise Refusal(f"This campaign no longer has that {hooks.trial_noun}.")
        planned = replace(
            base,
            title=f"{sheet.name} tries {trial.name.name}",
            rating_name="Target",
            rating=trial.target,
            refusal=trial.obstacle,
        )
        return _aimed(hooks, context, planned, trial.effects)
    condition = _condition(sheet, key)
    target = shaking_off.target_for(hooks.effects, campaign, sheet, condition, modifier)
    title = f"{sheet.name}: {_shaking_label(condition)}"
    return replace(base, title=title, rating_name="Target" if target else "", rating=target)


def _aimed(hooks: UseHooks[S], context: Context[S], base: Plan, effects: tuple[Effect, ...]) -> Plan:
    """The plan with a target within reach, if it has effects for one."""
    if not effects:
        return base
    sheet = context.actor.sheet
    subject = context.first_target
    on = f" on {subject.sheet.name}" if subject and subject.sheet.id != sheet.id else ""
    meant_for: Literal["enemy", "friend", "wounded friend"] = "enemy" if are_hostile(effects) else "friend"
    # Whoever is hurt most likely means to heal themselves.
    if (
        meant_for == "friend"
        and any(isinstance(one, HealingEffect) for one in effects)
        and not hooks.is_hurt(sheet)
    ):
        meant_for = "wounded friend"
    return replace(
        base,
        title=base.title + on,
        takes_target=True,
        meant_for=meant_for,
        reach=USUAL_REACH,
        does=words_for(hooks.effects, context.campaign).listed(effects),
    )


def _condition(sheet: S, name: str) -> Condition:
    condition = conditions.condition_named(sheet, name)
    if condition is None:
        raise Refusal(f"{sheet.name} is no longer under “{name}”.")
    return condition


def act(
    hooks: UseHooks[S], usual: Callable[[Context[S]], Action[Outcome[S]]], context: Context[S]
) -> Action[Outcome[S]]:
    """The action of a command that may have a use."""
    return _use(hooks, context) if _uses(hooks, context) else usual(context)


def _use(hooks: UseHooks[S], context: Context[S]) -> Action[Outcome[S]]:
    campaign = context.campaign
    command = context.command
    actor = context.actor.with_stance(manoeuvre=command.manoeuvre, aim=0, spell="", casting_turns=0)
    kind, _, key = command.use.partition(" ")
    if kind == _THING:
        return (yield from using.use_thing(hooks.effects, campaign, actor, key, context.first_target))
    if kind == _TRY:
        return (yield from using.try_on(hooks, campaign, actor, key, command.modifier, context.first_target))
    condition = _condition(actor.sheet, key)
    return (yield from shaking_off.shake_off(hooks.effects, campaign, actor, condition, command.modifier))
