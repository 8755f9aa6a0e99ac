"""Applying effects, in any system. A spell, a weapon, a thing or a condition hands its list to `apply_effects`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Generic

from cran_desktop.rules.core.dice import Dice, parse_dice
from cran_desktop.rules.core.engine import Action, Answer, Roll
from cran_desktop.rules.core.explained import RULED_BY_GM, WEAPON, Sum
from cran_desktop.rules.core.formatting import plain
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.interface.report import Report
from cran_desktop.rules.interface.turn import Fighter
from cran_desktop.rules.model import conditions
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.effects import (
    ConditionEffect,
    DamageEffect,
    Effect,
    EndConditionEffect,
    HealingEffect,
    time_span,
)
from cran_desktop.rules.model.sheet import S, Sheet

_NO_DAMAGE = message("effect.no_damage", "It does no damage.")
_NOTHING_TO_HEAL = message("effect.nothing_to_heal", "There is nothing that it can heal.")


@dataclass(frozen=True)
class EffectHooks(Generic[S]):
    """The functions by which a system takes damage and healing that are aimed at no one place."""

    damage: Callable[[Campaign, Fighter[S], Sum, DamageEffect], Action[Report[S]]]
    heal: Callable[[Campaign, Fighter[S], int], Report[S]]


def apply_effects(
    hooks: EffectHooks[S],
    campaign: Campaign,
    roller: Sheet,
    effects: Sequence[Effect],
    subjects: Sequence[Fighter[S]],
) -> Action[list[Report[S]]]:
    """Applies effects in order, and gives a report for each subject.

    `roller` rolls each effect's dice once, for all of them.
    """
    if not subjects:
        return []
    reports = [Report(subject) for subject in subjects]
    for effect in effects:
        match effect:
            case DamageEffect():
                amount = yield from _roll(roller, "Damage", effect.dice)
                for report in reports:
                    yield from _damage(hooks, campaign, report, amount, effect)
            case HealingEffect():
                amount = yield from _roll(roller, "Healing", effect.dice)
                for report in reports:
                    _heal(hooks, campaign, report, amount.value)
            case ConditionEffect():
                for report in reports:
                    _give_condition(report, effect)
            case EndConditionEffect():
                for report in reports:
                    _end_condition(report, effect.name)
    return reports


def added_hint(bonus: int) -> str:
    """What a damage roll's prompt says of the number that the app adds to the dice."""
    return f"The app adds {plain(bonus)}. " if bonus else ""


@lru_cache(maxsize=4096)
def rolled_amount(dice: Dice, answer: Answer) -> Sum:
    """The damage or healing that the answer to a roll of these dice comes to."""
    if isinstance(answer, str):
        return Sum.of(RULED_BY_GM, int(answer))
    return dice_total(dice, answer).at_least(0)


def dice_total(dice: Dice, total: int) -> Sum:
    """What the dice showed, with their constant."""
    rolled = message("term.rolled", "{dice} rolled", dice=str(dice.bare))
    return Sum.of(rolled, total).plus(WEAPON, dice.constant)


def _roll(roller: Sheet, title: str, expression: str) -> Action[Sum]:
    dice = parse_dice(expression)
    answer = yield Roll("damage", roller.id, title, dice, added_hint(dice.constant))
    return rolled_amount(dice, answer)


def _damage(
    hooks: EffectHooks[S], campaign: Campaign, report: Report[S], amount: Sum, effect: DamageEffect
) -> Action[None]:
    wound = yield from hooks.damage(campaign, report.subject, amount, effect)
    if wound.damage:
        damage = report.subject.sheet.amount(wound.damage)
        report.sentences.append(
            message("effect.damage", "It does {damage} damage.", public="It does damage.", damage=damage)
        )
    else:
        report.sentences.append(_NO_DAMAGE)
    report.add(wound)


def _heal(hooks: EffectHooks[S], campaign: Campaign, report: Report[S], amount: int) -> None:
    patient = report.subject.sheet
    healed = hooks.heal(campaign, report.subject, amount)
    if healed.subject.sheet == patient:
        report.sentences.append(_NOTHING_TO_HEAL)
    else:
        report.sentences.append(
            message("effect.healing", "It heals {amount}.", public="It heals.", amount=patient.amount(amount))
        )
    report.arithmetic.append(message("effect.healing_rolled", "healing {amount}", amount=amount))
    report.add(healed)


def _give_condition(report: Report[S], effect: ConditionEffect) -> None:
    sheet = conditions.with_condition(report.subject.sheet, effect.timed)
    report.subject = Fighter(sheet, report.subject.stance)
    span = time_span(sheet.amount(effect.duration), effect.unit)
    report.sentences.append(message("effect.lasts", "It lasts {time}.", time=span))


def _end_condition(report: Report[S], name: str) -> None:
    sheet = report.subject.sheet
    if condition := conditions.condition_named(sheet, name):
        report.subject = Fighter(conditions.without_condition(sheet, name), report.subject.stance)
        report.sentences.append(conditions.has_ended(sheet, condition))
