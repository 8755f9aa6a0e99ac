"""Applying effects, in any system. A spell, a weapon, a thing or a condition hands its list to `apply_effects`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Generic

from cran_desktop.rules.core.dice import Dice, parse_dice
from cran_desktop.rules.core.engine import Action, Answer, Roll
from cran_desktop.rules.core.explained import RULED_BY_GM, WEAPON, Sum, Term
from cran_desktop.rules.core.formatting import plain
from cran_desktop.rules.core.messages import Message, Named, Text, message
from cran_desktop.rules.interface import apply_conditions
from cran_desktop.rules.interface.report import Report, is_healed
from cran_desktop.rules.interface.turn import Fighter
from cran_desktop.rules.model import condition_sentences
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.conditions import condition_named
from cran_desktop.rules.model.effect_words import EffectWords
from cran_desktop.rules.model.effects import (
    MINUTES,
    ChangeEffect,
    Condition,
    ConditionEffect,
    DamageEffect,
    DropEffect,
    Effect,
    EndConditionEffect,
    HealingEffect,
    ResistanceRoll,
)
from cran_desktop.rules.model.sheet import S, Sheet

_NOTHING_TO_HEAL = message("effect.nothing_to_heal", "There is nothing that it can heal.")
_NO_CAUSE = Named("", "An effect")
POTENCY = message("term.potency", "potency")


@dataclass(frozen=True)
class Resisting(Generic[S]):
    """How a system rolls to resist an effect or shake off a condition.

    `stats` are the numbers that can be rolled on, by key, with their names. `check` takes a title and a target, and
    gives whether the roll succeeded, with its arithmetic. `grip` is what a grappler adds to a roll against them.
    """

    stats: Callable[[Campaign], dict[str, str]]
    rating: Callable[[Campaign, S, str], Sum]
    check: Callable[[Campaign, S, str, Sum], Action[tuple[bool, Message]]]
    grip: Callable[[Campaign, S], Term]
    willpower: str  # The key of the stat that morale is rolled on.


@dataclass(frozen=True)
class EffectHooks(Generic[S]):
    """The functions by which a system takes effects. Damage and healing are aimed at no one place.

    `disarm` gives the sheet with the weapon in hand dropped, and that weapon's name; or None if there is none.
    """

    damage: Callable[[Campaign, Fighter[S], Sum, DamageEffect], Action[Report[S]]]
    heal: Callable[[Campaign, Fighter[S], int], Report[S]]
    resisting: Resisting[S] | None = None
    disarm: Callable[[Campaign, S], tuple[S, Named] | None] = lambda campaign, sheet: None
    # In place of `damage` for what has an area, in a system where that makes a difference.
    area_damage: Callable[[Campaign, Fighter[S], Sum, DamageEffect], Action[Report[S]]] | None = None

    @property
    def over_an_area(self) -> "EffectHooks[S]":
        """The hooks for effects that cover an area, such as a fireball's or a zone's."""
        return replace(self, damage=self.area_damage or self.damage)


def words_for(hooks: EffectHooks[S], campaign: Campaign) -> EffectWords:
    """What puts this campaign's effects into words."""
    return EffectWords(campaign.name_of, hooks.resisting.stats(campaign) if hooks.resisting else {})


def apply_effects(
    hooks: EffectHooks[S],
    campaign: Campaign,
    roller: Sheet,
    effects: Sequence[Effect | Condition],
    subjects: Sequence[Fighter[S]],
    cause: Named = _NO_CAUSE,
    opposed: tuple[Term, ...] = (),
) -> Action[list[Report[S]]]:
    """Applies effects in order, and gives a report for each subject. A Condition among them is given as it is.

    `roller` rolls each effect's dice once, for all of them. Each subject resists alone, with the `opposed` terms.
    Changes to numbers become one condition, which is named after their `cause`.
    """
    reports = [Report(subject) for subject in subjects]
    taken_by: dict[ResistanceRoll | None, list[Report[S]]] = {None: reports}
    changes: list[tuple[ChangeEffect, list[Report[S]]]] = []
    for effect in effects:
        resistance = None if isinstance(effect, Condition) else effect.resistance
        if resistance and resistance not in taken_by:
            taken_by[resistance] = []
            for report in reports:
                if (yield from _resists(hooks, campaign, report, resistance, opposed)):
                    report.sentences.append(_resisted(campaign, report.subject, effect))
                else:
                    taken_by[resistance].append(report)
        if isinstance(effect, ChangeEffect):
            changes.append((effect, taken_by[resistance]))
        elif taken_by[resistance]:
            yield from _apply(hooks, campaign, roller, effect, taken_by[resistance])
    for report in reports:
        if own := [effect for effect, takers in changes if any(one is report for one in takers)]:
            apply_conditions.give(report, _changed_by(campaign, cause, own))
    return reports


def _apply(
    hooks: EffectHooks[S],
    campaign: Campaign,
    roller: Sheet,
    effect: Effect | Condition,
    reports: list[Report[S]],
) -> Action[None]:
    """Applies one effect to those who have not resisted it."""
    if isinstance(effect, DamageEffect):
        amount = yield from _roll(roller, "Damage", effect.dice)
    elif isinstance(effect, HealingEffect):
        amount = yield from _roll(roller, "Healing", effect.heals)
    for report in reports:
        match effect:
            case DamageEffect():
                yield from _damage(hooks, campaign, report, amount, effect)
            case HealingEffect():
                _heal(hooks, campaign, report, amount.value)
            case ConditionEffect():
                apply_conditions.begin(campaign, report, effect.causes, effect.duration, effect.unit)
            case EndConditionEffect():
                apply_conditions.end(campaign, report, effect.ends)
            case DropEffect():
                _disarm(hooks, campaign, report)
            case Condition():
                _give_condition(report, effect)


def resistance_target(
    hooks: EffectHooks[S], campaign: Campaign, sheet: S, roll: ResistanceRoll, modifier_name: Text
) -> Sum | None:
    """What someone must roll against. None if they get no roll: an object, or a number that is not in play."""
    resisting = hooks.resisting
    if resisting is None or sheet.is_object or roll.stat not in resisting.stats(campaign):
        return None
    return resisting.rating(campaign, sheet, roll.stat).plus(modifier_name, roll.modifier)


def _resists(
    hooks: EffectHooks[S],
    campaign: Campaign,
    report: Report[S],
    roll: ResistanceRoll,
    opposed: tuple[Term, ...],
) -> Action[bool]:
    """Whether the subject resists."""
    sheet = report.subject.sheet
    target = resistance_target(hooks, campaign, sheet, roll, POTENCY)
    if target is None or hooks.resisting is None:
        return False
    title = f"{sheet.name} resists"
    resisted, arithmetic = yield from hooks.resisting.check(campaign, sheet, title, target.plus_all(opposed))
    report.arithmetic.append(to_resist(arithmetic))
    return resisted


def to_resist(roll: Message) -> Message:
    """The arithmetic of a roll to resist."""
    return message("effect.resistance_roll", "resistance {roll}", roll=roll)


def _resisted(campaign: Campaign, subject: Fighter[S], effect: Effect | Condition) -> Message:
    """The sentence for an effect that its subject is spared."""
    who = subject.sheet.person
    if isinstance(effect, DropEffect):
        return message("effect.resisted_drop", "{who} is not disarmed.", who=who)
    entry = campaign.entries.get(effect.causes) if isinstance(effect, ConditionEffect) else None
    if entry is None or entry.id in subject.stance.situations or condition_named(subject.sheet, entry.name):
        return message("effect.resisted", "{who} resists the effect.", who=who)
    return condition_sentences.resisted(who, entry.named())


def _changed_by(campaign: Campaign, cause: Named, changes: list[ChangeEffect]) -> Condition:
    """The one condition that a cause's changes to numbers come to. It lasts as long as the longest of them."""

    def length(change: ChangeEffect) -> tuple[bool, int, int]:
        return not change.duration, change.duration * MINUTES.get(change.unit, 0), change.duration

    longest = max(changes, key=length)
    # A source that is no entry would make the condition a secret, so an open one-off or zone is none.
    source = cause.id if cause.secret or cause.id in campaign.entries else ""
    condition = Condition(name=cause.name, effects=tuple(one.changes for one in changes), source=source)
    return condition.timed(longest.duration, longest.unit)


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
    # With no damage, any sentence of the wound's own says why.
    if wound.damage or not wound.sentences:
        report.sentences.append(_takes(report.subject.sheet, wound.damage, effect.damage_type))
    report.add(wound)


def _takes(victim: Sheet, damage: int, damage_type: str) -> Message:
    """The sentence for an effect's damage."""
    if not damage:
        return message("effect.no_damage", "{who} takes no damage.", who=victim.person)
    if damage_type:
        sentence = message(
            "effect.typed_damage",
            "{who} takes {damage} {type} damage.",
            public="{who} is hurt.",
            type=damage_type,
        )
    else:
        sentence = message("effect.damage", "{who} takes {damage} damage.", public="{who} is hurt.")
    return sentence.filled(who=victim.person, damage=victim.amount(damage))


def _heal(hooks: EffectHooks[S], campaign: Campaign, report: Report[S], amount: int) -> None:
    patient = report.subject.sheet
    healed = hooks.heal(campaign, report.subject, amount)
    if healed.subject.sheet == patient:
        report.sentences.append(_NOTHING_TO_HEAL)
    else:
        report.sentences.append(is_healed(patient, amount))
    report.arithmetic.append(message("effect.healing_rolled", "healing {amount}", amount=amount))
    report.add(healed)


def _give_condition(report: Report[S], condition: Condition) -> None:
    """Gives a condition that has its cause's name, which the sentence before has said."""
    apply_conditions.give_unsaid(report, condition)
    time = condition.remaining(report.subject.sheet.id)
    report.sentences.append(message("effect.lasts", "It lasts {time}.", time=time))


def _disarm(hooks: EffectHooks[S], campaign: Campaign, report: Report[S]) -> None:
    who = report.subject.sheet.person
    disarmed = hooks.disarm(campaign, report.subject.sheet)
    if disarmed is None:
        report.sentences.append(message("effect.nothing_to_drop", "{who} has no weapon to drop.", who=who))
        return
    sheet, weapon = disarmed
    report.subject = Fighter(sheet, report.subject.stance.but(aim=0))
    report.sentences.append(
        message("effect.drops", "{who} drops the {weapon:lower}.", who=who, weapon=weapon)
    )
    report.marks.add("affected")
