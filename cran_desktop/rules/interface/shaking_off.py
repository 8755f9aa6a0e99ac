"""Trying to be rid of a condition: beating out flames, getting over a poison, breaking a hold."""

from cran_desktop.rules.core.engine import Action
from cran_desktop.rules.core.explained import GM, Sum
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.interface.action import Outcome, Result
from cran_desktop.rules.interface.apply_effects import POTENCY, EffectHooks, resistance_target
from cran_desktop.rules.interface.turn import Fighter
from cran_desktop.rules.model import condition_sentences, conditions
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.effects import Condition
from cran_desktop.rules.model.log import say
from cran_desktop.rules.model.sheet import S

_THE_HOLD = message("term.hold", "the hold")


def target_for(
    hooks: EffectHooks[S], campaign: Campaign, sheet: S, condition: Condition, modifier: int = 0
) -> Sum | None:
    """What its bearer must roll to shake a condition off, or None if that takes no roll."""
    if condition.shake_off_roll is None:
        return None
    name = _THE_HOLD if condition.held_by else POTENCY
    target = resistance_target(hooks, campaign, sheet, condition.shake_off_roll, name)
    return target and target.plus(GM, modifier)


def shake_off(
    hooks: EffectHooks[S], campaign: Campaign, fighter: Fighter[S], condition: Condition, modifier: int = 0
) -> Action[Outcome[S]]:
    """One try to shake a condition off."""
    sheet = fighter.sheet
    succeeded = True
    arithmetic = []
    target = target_for(hooks, campaign, sheet, condition, modifier)
    if target and hooks.resisting:
        title = f"{sheet.name} tries to " + (
            "break free" if condition.held_by else f"shake off {condition.name}"
        )
        succeeded, rolled = yield from hooks.resisting.check(campaign, sheet, title, target)
        arithmetic.append(rolled)
    if succeeded:
        fighter = Fighter(conditions.without_condition(sheet, condition.name), fighter.stance)

    if condition.held_by and succeeded:
        sentence = message("hold.broken", "{who} breaks free.")
    elif condition.held_by:
        sentence = message("hold.not_broken", "{who} fails to break free.")
    elif succeeded:
        sentence = condition_sentences.shaken_off(sheet.person, condition.named())
    else:
        sentence = condition_sentences.goes_on(sheet.person, condition.named())
    line = say(
        sentence.filled(who=sheet.person), arithmetic=arithmetic, tone="good" if succeeded else "plain"
    )
    return Outcome((fighter,), (line,), (Result(sheet.id, "success" if succeeded else "failure"),))
