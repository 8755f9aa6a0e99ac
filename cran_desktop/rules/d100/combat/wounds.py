"""Damage against armour and then Endurance or structure."""

from dataclasses import replace

from cran_desktop.rules.core.engine import Action
from cran_desktop.rules.core.explained import FROM_GM, Sum
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.d100.character import stats
from cran_desktop.rules.d100.character.sheet import Character
from cran_desktop.rules.interface.action import Outcome
from cran_desktop.rules.interface.apply_conditions import end_on_harm
from cran_desktop.rules.interface.report import (
    Report,
    falls,
    takes_damage,
)
from cran_desktop.rules.interface.turn import Fighter, Harm
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.effects import DamageEffect

Wound = Report[Character]


def limit(campaign: Campaign, character: Character) -> int:
    """The damage that takes someone out of a fight, or breaks an object."""
    return character.structure if character.is_object else stats.threshold(campaign, character, "unconscious")


def _worn_down(campaign: Campaign, character: Character, points: int) -> Character:
    """The character with so many points of armour worn away: first of the piece worn, then of natural armour."""
    if best := stats.best_armour(campaign, character):
        item, left = best
        lost = min(points, left.value)
        character = character.with_item(replace(item, armour_lost=item.armour_lost + lost))
        points -= lost
    return character.but(armour_lost=character.armour_lost + points)


def strike(
    campaign: Campaign, victim: Fighter[Character], amount: Sum, ignores_armour: bool = False
) -> Wound:
    """Damage less armour, and the state that it leaves the victim in."""
    before = victim.sheet
    stopped = 0 if ignores_armour else min(amount.value, stats.armour(campaign, before).value)
    damage = amount.value - stopped
    report = Report(victim, damage)
    after = before.but(damage=before.damage + damage)
    if stopped and campaign.text("armour") == "wears":
        after = _worn_down(campaign, after, stopped)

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

    terms = amount.aside(after_value=True)
    if stopped:
        dealt = message(
            "d100.wound.less_armour",
            "damage {damage}{terms} − armour {armour}",
            damage=amount.value,
            terms=terms,
            armour=stopped,
        )
    else:
        dealt = message("d100.wound.damage", "damage {damage}{terms}", damage=amount.value, terms=terms)
    in_all = message(
        "d100.wound.total", "in all {total}/{limit}", total=after.damage, limit=limit(campaign, before)
    )
    report.arithmetic += [dealt, in_all]
    report.subject = Fighter(after, victim.stance)
    end_on_harm(report)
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
