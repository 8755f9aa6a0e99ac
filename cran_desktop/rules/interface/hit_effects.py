"""What a hit does besides its damage: the effects of the weapon, and of a manoeuvre such as a trip or a grab."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Protocol

from cran_desktop.rules.core.engine import Action
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.explained import Term
from cran_desktop.rules.core.formatting import plain
from cran_desktop.rules.core.messages import Message, Named, message
from cran_desktop.rules.interface.apply_effects import EffectHooks, apply_effects, words_for
from cran_desktop.rules.interface.report import Report
from cran_desktop.rules.interface.turn import Fighter
from cran_desktop.rules.model import conditions
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.condition_types import ConditionType
from cran_desktop.rules.model.effects import Condition, Effect
from cran_desktop.rules.model.impact import OnHit
from cran_desktop.rules.model.records import Entry
from cran_desktop.rules.model.sheet import S, Sheet

HOLDING = "Holding on"


class _Cause(Protocol):
    @property
    def effects(self) -> tuple[Effect, ...]: ...

    def named(self, stand_in: str = ...) -> Named: ...


class Weapon(_Cause, Protocol):
    """What is asked here of any system's weapon."""

    @property
    def effects_need_wound(self) -> bool: ...


class Manoeuvre(_Cause, Protocol):
    """What is asked here of any system's manoeuvre."""

    @property
    def no_damage(self) -> bool: ...


def check_size(manoeuvre: Entry, largest: float, attacker: Sheet, defender: Sheet) -> None:
    """Raises Refusal if the defender is more than `largest` times the attacker's size. 0 allows any."""
    if largest and defender.size > round(largest * attacker.size, 6):
        most = plain(round(largest * attacker.size, 2))
        raise Refusal(
            f"{defender.name} is too large for {manoeuvre.name}: {plain(defender.size)} m, "
            f"and {attacker.name} can manage {most} m."
        )


def lands(attacker: Sheet, defender: Sheet, manoeuvre: Entry) -> Message:
    """The sentence for the hit of a manoeuvre that does no damage."""
    return message(
        "attack.lands",
        "{attacker} gets past {defender}'s guard with the {manoeuvre:lower}.",
        attacker=attacker.person,
        defender=defender.person,
        manoeuvre=manoeuvre.named("trick"),
    )


def retold(opening: Message, report: Report[S]) -> Message:
    """The sentence for a hit once its effects are known. It is not called harmless if they took hold."""
    if (report.damage or report.begun) and opening.key.endswith(".harmless"):
        return message("attack.touches", "{attacker} hits {defender} with {means}.").filled(
            **opening.arguments
        )
    return opening


def on_hit(weapon: Weapon, manoeuvre: Manoeuvre) -> tuple[OnHit, ...]:
    """The effects of a blow that does damage, as a correction needs them."""
    causes = ((weapon, weapon.effects_need_wound), (manoeuvre, False))
    return tuple(OnHit(one.named(), one.effects, needs_wound) for one, needs_wound in causes if one.effects)


def apply(
    hooks: EffectHooks[S],
    campaign: Campaign,
    attacker: S,
    weapon: Weapon,
    manoeuvre: Manoeuvre,
    reports: Sequence[Report[S]],
) -> Action[None]:
    """Adds the weapon's effects and then the manoeuvre's to the reports of those whom a hit left alive.

    A manoeuvre that does no damage is a grapple: the weapon plays no part, and the attacker's grip counts.
    """
    opposed: tuple[Term, ...] = ()
    if not manoeuvre.no_damage:
        effects = on_hit(weapon, manoeuvre)
        for report in reports:
            report.on_hit = tuple(
                one.once_applied() if one.follows_from(report.blows) else one for one in effects
            )
        affected = [one for one in reports if one.damage or not weapon.effects_need_wound]
        yield from _afflict(hooks, campaign, attacker, affected, weapon)
    elif hooks.resisting:
        opposed = (hooks.resisting.grip(campaign, attacker),)
    yield from _afflict(hooks, campaign, attacker, reports, manoeuvre, opposed)


def _afflict(
    hooks: EffectHooks[S],
    campaign: Campaign,
    roller: Sheet,
    reports: Sequence[Report[S]],
    cause: _Cause,
    opposed: tuple[Term, ...] = (),
) -> Action[None]:
    subjects = [report.subject for report in reports]
    applied = yield from apply_effects(
        hooks, campaign, roller, cause.effects, subjects, cause.named(), opposed
    )
    for report, later in zip(reports, applied, strict=True):
        report.add(later)


def in_words(hooks: EffectHooks[S], campaign: Campaign, weapon: Weapon | None, manoeuvre: Manoeuvre) -> str:
    """What a hit would do besides its damage."""
    if not (manoeuvre.effects or (weapon and weapon.effects)):
        return ""
    words = words_for(hooks, campaign)
    told = [words.listed(manoeuvre.effects)] if manoeuvre.effects else []
    if weapon and weapon.effects and not manoeuvre.no_damage:
        told.insert(0, words.listed(weapon.effects) + (" if it wounds" if weapon.effects_need_wound else ""))
    return ", ".join(told)


def with_hold(
    hooks: EffectHooks[S], campaign: Campaign, attacker: Fighter[S], before: Sheet, report: Report[S]
) -> Fighter[S]:
    """The attacker after a blow hand to hand. If it put its victim in a hold, the two are now tied together.

    The holder's grip goes into the roll to break free.
    """
    victim = report.subject.sheet
    for condition in victim.conditions:
        ready = campaign.find(ConditionType, condition.source)
        if ready and ready.is_hold and not any(condition is one for one in before.conditions):
            roll = condition.shake_off_roll
            if roll and hooks.resisting:
                grip = hooks.resisting.grip(campaign, attacker.sheet).value
                roll = replace(roll, modifier=max(-1000, min(roll.modifier + grip, 1000)))
            held = replace(condition, held_by=attacker.sheet.id, shake_off_roll=roll)
            report.subject = Fighter(conditions.with_condition(victim, held), report.subject.stance)
            holding = Condition(name=HOLDING, cannot_move=True, holding=victim.id)
            return Fighter(conditions.with_condition(attacker.sheet, holding), attacker.stance)
    return attacker
