"""Damage against armour and then Endurance or structure, and its healing."""

from dataclasses import replace

from cran_desktop.rules.core.engine import Action
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.explained import FROM_GM, Sum
from cran_desktop.rules.core.messages import change, message
from cran_desktop.rules.d100.character import stats
from cran_desktop.rules.d100.character.sheet import Character
from cran_desktop.rules.interface.action import Outcome
from cran_desktop.rules.interface.apply_effects import EffectHooks
from cran_desktop.rules.interface.report import (
    Report,
    daily_rate,
    falls,
    is_healed,
    rests,
    takes_damage,
    wakes,
)
from cran_desktop.rules.interface.turn import Fighter, Harm
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.conditions import pass_time
from cran_desktop.rules.model.effects import MINUTES, DamageEffect

Wound = Report[Character]


def limit(campaign: Campaign, character: Character) -> int:
    return character.structure if character.is_object else stats.threshold(campaign, character, "unconscious")


def _worn_down(campaign: Campaign, character: Character, points: int) -> Character:
    """The piece that is worn loses them first, and then natural armour."""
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
    report = Report(victim, amount.value - stopped)
    after = before.but(damage=before.damage + report.damage)
    if stopped and campaign.text("armour") == "wears":
        after = _worn_down(campaign, after, stopped)

    was = stats.state(campaign, before)
    now = stats.state(campaign, after)
    if now != was:
        after = after.but(dead=now == "dead")
        report.sentences.append(falls(after, now))
        if was == "active":
            report.marks.add("dropped")
    elif stats.is_wounded(campaign, after) and not stats.is_wounded(campaign, before):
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
        "d100.wound.total", "in all {total}/{limit}", total=after.damage, limit=limit(campaign, after)
    )
    report.arithmetic += [dealt, in_all]
    report.subject = Fighter(after, victim.stance)
    return report


def take_damage(
    campaign: Campaign, victim: Fighter[Character], amount: Sum, effect: DamageEffect
) -> Action[Wound]:
    """An effect's damage."""
    yield from ()  # Nothing is rolled, but to the engine this is an action like any other.
    return strike(campaign, victim, amount, effect.ignores_armour)


def harm(campaign: Campaign, victim: Fighter[Character], blow: Harm) -> Action[Outcome[Character]]:
    """Damage that the GM deals directly."""
    yield from ()
    wound = strike(campaign, victim, Sum.of(FROM_GM, blow.amount), blow.ignores_armour)
    return wound.outcome(takes_damage(victim.sheet, wound.damage), tone="harm")


def mend(campaign: Campaign, patient: Fighter[Character], amount: int) -> Report[Character]:
    """Takes the amount off someone's damage. The dead do not heal."""
    before = patient.sheet
    if stats.state(campaign, before) == "dead":
        return Report(patient)
    after = replace(before, damage=max(0, before.damage - amount))
    report = Report(Fighter(after, patient.stance))
    if (stats.state(campaign, before), stats.state(campaign, after)) == ("unconscious", "active"):
        report.sentences.append(wakes(after))
    if before.damage:
        report.arithmetic.append(change(message("d100.heal.damage", "damage"), before.damage, after.damage))
    return report


EFFECT_HOOKS = EffectHooks(damage=take_damage, heal=mend)


def heal(
    campaign: Campaign, patient: Fighter[Character], amount: int, _location: str = ""
) -> Outcome[Character]:
    """Healing by the GM's word. Raises Refusal if it would change nothing."""
    before = patient.sheet
    if stats.state(campaign, before) == "dead":
        raise Refusal(f"{before.name} is dead, and the dead do not heal.")
    if not before.damage:
        raise Refusal(f"{before.name} has no damage to heal.")
    told = is_healed(before, amount)
    if before.is_object:
        told = message(
            "d100.heal.repaired",
            "{who} is repaired by {amount}.",
            public="{who} is repaired.",
            who=before.person,
            amount=before.amount(amount),
        )
    report = mend(campaign, patient, amount)
    return Outcome((report.subject,), (report.line(told, tone="good"),))


def rest(campaign: Campaign, character: Character, days: int, under_care: bool = False) -> Outcome[Character]:
    """Days of rest, which heal and let conditions run out."""
    if not days or character.is_object or stats.state(campaign, character) == "dead":
        return Outcome((Fighter(character),))
    told = rests(character, days)
    if under_care:
        told = message(
            "d100.heal.under_care",
            "{who} rests for {days:day|days} under care.",
            who=character.person,
            days=character.amount(days),
        )
    rate = stats.healing_rate(campaign, character, under_care).value
    report = mend(campaign, Fighter(character), rate * days)
    line = report.line(told, daily_rate(rate) if report.arithmetic else "", tone="good")
    rested, endings = pass_time(report.subject.sheet, days * MINUTES["days"])
    return Outcome((Fighter(rested),), (line, *endings))


def unharmed(character: Character) -> Character:
    items = tuple(replace(item, armour_lost=0) for item in character.items)
    return replace(character, damage=0, dead=False, armour_lost=0, items=items, conditions=())


def set_state(campaign: Campaign, character: Character, state: str) -> Character:
    """The GM's word. Damage is moved as far as it must be for that to hold."""
    out = limit(campaign, character)
    damage = character.damage
    if state == "active":
        damage = min(damage, out - 1)
    elif state == "unconscious":
        damage = min(max(damage, out), max(out, stats.threshold(campaign, character, "dead") - 1))
    return replace(character, damage=damage, dead=state == "dead")
