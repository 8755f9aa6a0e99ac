"""Damage against armour and then Endurance or structure."""

from collections.abc import Sequence
from dataclasses import replace

from cran_desktop.rules.core.engine import Action
from cran_desktop.rules.core.explained import FROM_GM, Sum
from cran_desktop.rules.core.messages import Message, message
from cran_desktop.rules.d100.character import stats
from cran_desktop.rules.d100.character.sheet import Character
from cran_desktop.rules.interface.action import Outcome
from cran_desktop.rules.interface.apply_conditions import end_on_harm
from cran_desktop.rules.interface.grounding import bring_down
from cran_desktop.rules.interface.health import now_left
from cran_desktop.rules.interface.report import (
    Report,
    falls,
    takes_damage,
)
from cran_desktop.rules.interface.turn import Fighter, Harm
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.effects import DamageEffect
from cran_desktop.rules.model.impact import WHOLE, Blow, Hurts

Wound = Report[Character]


def limit(campaign: Campaign, character: Character) -> int:
    """The damage that takes someone out of a fight, or breaks an object."""
    return character.structure if character.is_object else stats.threshold(campaign, character, "unconscious")


def unit(character: Character) -> str:
    """What that limit is called."""
    return "structure" if character.is_object else "End"


def hurts_of(character: Character) -> Hurts:
    """The character's wounds in the form that corrections keep."""
    return Hurts(((WHOLE, character.damage),), ("dead",) if character.dead else ())


def with_hurts(character: Character, hurts: Hurts) -> Character:
    damage = dict(hurts.damage).get(WHOLE, 0)
    return character.but(damage=damage, treated=min(character.treated, damage), dead="dead" in hurts.marks)


def _worn_down(campaign: Campaign, character: Character, points: int) -> Character:
    """The character with so many points of armour worn away: first of the piece worn, then of natural armour."""
    if best := stats.best_armour(campaign, character):
        item, left = best
        lost = min(points, left.value)
        character = character.with_item(replace(item, armour_lost=item.armour_lost + lost))
        points -= lost
    return character.but(armour_lost=character.armour_lost + points)


def armour_after(campaign: Campaign, armour: int, amount: int) -> int:
    """What is left of so much armour once it has met that damage."""
    return max(0, armour - amount) if campaign.text("armour") == "wears" else armour


def _less_armour(amount: Sum, stopped: int) -> Message:
    """The arithmetic of one hit."""
    terms = amount.aside(after_value=True)
    if not stopped:
        return message("d100.wound.damage", "damage {damage}{terms}", damage=amount.value, terms=terms)
    return message(
        "d100.wound.less_armour",
        "damage {damage}{terms} − armour {armour}",
        damage=amount.value,
        terms=terms,
        armour=stopped,
    )


def strike(
    campaign: Campaign, victim: Fighter[Character], amount: Sum, ignores_armour: bool = False
) -> Wound:
    """Damage less armour, and the state that it leaves the victim in."""
    return strike_with_each(campaign, victim, [amount], ignores_armour)


def strike_with_each(
    campaign: Campaign, victim: Fighter[Character], amounts: Sequence[Sum], ignores_armour: bool = False
) -> Wound:
    """Several hits at once, each less armour, and the state that they leave the victim in."""
    before = victim.sheet
    whole = 0 if ignores_armour else stats.armour(campaign, before).value
    armour = whole
    report = Report(victim)
    for amount in amounts:
        stopped = min(amount.value, armour)
        armour = armour_after(campaign, armour, stopped)
        report.damage += amount.value - stopped
        report.arithmetic.append(_less_armour(amount, stopped))
    damage = report.damage
    # However they have healed since their last first aid, all of this damage is new.
    after = before.but(damage=before.damage + damage, treated=min(before.treated, before.damage))
    if armour < whole:
        after = _worn_down(campaign, after, whole - armour)

    # All is asked of the sheet as it was, whose thresholds are known already.
    was = stats.state(campaign, before)
    now = stats.state(campaign, before, damage)
    if now != was:
        after = after.but(dead=now == "dead")
        report.sentences.append(falls(after, now))
        if was == "active":
            report.marks.add("dropped")
    elif stats.is_wounded(campaign, before, damage) and not stats.is_wounded(campaign, before):
        report.sentences.append(message("d100.wound.wounded", "{who} is wounded.", who=after.person))
        report.marks.add("wounded")

    report.arithmetic.append(now_left(unit(before), after.damage, limit(campaign, before)))
    report.subject = Fighter(after, victim.stance)
    if now != "active":
        bring_down(report)
    end_on_harm(report)
    blow = Blow(
        kind="hit",
        before=hurts_of(before),
        after=hurts_of(after),
        amount=damage,
        rolled=sum(one.value for one in amounts),
        ended=report.conditions_lost_since(before),
    )
    report.blows = (blow,)
    return report


def take_damage(
    campaign: Campaign, victim: Fighter[Character], amount: Sum, effect: DamageEffect
) -> Action[Wound]:
    """An effect's damage."""
    yield from ()  # Nothing is rolled, but to the engine this is an action like any other.
    return strike(campaign, victim, amount, bool(effect.ignores_armour))


def harm(campaign: Campaign, victim: Fighter[Character], blow: Harm) -> Action[Outcome[Character]]:
    """Damage that the GM deals directly."""
    yield from ()  # Nothing is rolled here either.
    wound = strike(campaign, victim, Sum.of(FROM_GM, blow.amount), blow.ignores_armour)
    return wound.outcome(takes_damage(victim.sheet, wound.damage), tone="harm")
