"""Healing: by rest, by an effect and by the GM's word."""

from dataclasses import replace

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.d100.character import stats
from cran_desktop.rules.d100.character.sheet import Character
from cran_desktop.rules.d100.combat import wounds
from cran_desktop.rules.interface.action import Outcome
from cran_desktop.rules.interface.grounding import grounded
from cran_desktop.rules.interface.health import left_changes
from cran_desktop.rules.interface.report import (
    Report,
    daily_rate,
    is_healed,
    rests,
    wakes,
)
from cran_desktop.rules.interface.turn import Fighter
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.conditions import pass_time
from cran_desktop.rules.model.effects import MINUTES
from cran_desktop.rules.model.impact import Blow


def mend(campaign: Campaign, patient: Fighter[Character], amount: int) -> Report[Character]:
    """Takes the amount off someone's damage. The dead do not heal."""
    before = patient.sheet
    if stats.state(campaign, before) == "dead":
        return Report(patient)
    after = replace(before, damage=max(0, before.damage - amount))
    healing = Blow(
        kind="healing", before=wounds.hurts_of(before), after=wounds.hurts_of(after), amount=amount
    )
    report = Report(Fighter(after, patient.stance), blows=(healing,))
    if stats.state(campaign, before) == "unconscious" and stats.state(campaign, after) == "active":
        report.sentences.append(wakes(after))
    if before.damage:
        limit = wounds.limit(campaign, before)
        report.arithmetic.append(left_changes(wounds.unit(before), before.damage, after.damage, limit))
    return report


def heal(
    campaign: Campaign, patient: Fighter[Character], amount: int, _location: str = ""
) -> Outcome[Character]:
    """Healing by the GM's word. Raises Refusal if it would change nothing."""
    before = patient.sheet
    if stats.state(campaign, before) == "dead":
        raise Refusal(f"{before.name} is dead, and the dead do not heal.")
    if not before.damage:
        raise Refusal(f"{before.name} has no damage to heal.")
    sentence = is_healed(before, amount)
    if before.is_object:
        sentence = message(
            "d100.heal.repaired",
            "{who} is repaired by {amount}.",
            public="{who} is repaired.",
            who=before.person,
            amount=before.amount(amount),
        )
    report = mend(campaign, patient, amount)
    return Outcome((report.subject,), (report.line(sentence, tone="good"),))


def rest(campaign: Campaign, character: Character, days: int, under_care: bool = False) -> Outcome[Character]:
    """Days of rest, which heal and let conditions run out."""
    if not days or not stats.is_living(campaign, character):
        return Outcome((Fighter(character),))
    sentence = rests(character, days)
    if under_care:
        sentence = message(
            "d100.heal.under_care",
            "{who} rests for {days:day|days} under care.",
            who=character.person,
            days=character.amount(days),
        )
    rate = stats.healing_rate(campaign, character, under_care).value
    report = mend(campaign, Fighter(character), rate * days)
    line = report.line(sentence, daily_rate(rate) if report.arithmetic else "", tone="good")
    rested, endings = pass_time(report.subject.sheet, days * MINUTES["days"])
    return Outcome((Fighter(rested),), (line, *endings))


def after_fight(character: Character) -> Character:
    """The character once a fight is over: what they dropped is picked up."""
    if not any(item.dropped for item in character.items):
        return character
    return replace(character, items=tuple(replace(item, dropped=False) for item in character.items))


def unharmed(character: Character) -> Character:
    """The character as before any fight: no damage or conditions, their armour whole and their weapons full."""
    items = tuple(item.but(armour_lost=0, fired=0, dropped=False) for item in character.items)
    return character.but(damage=0, treated=0, dead=False, armour_lost=0, items=items, conditions=())


def set_state(campaign: Campaign, character: Character, state: str) -> Character:
    """The character as "active", "unconscious" or "dead", by the GM's word.

    Damage is moved as far as it must be for that to hold.
    """
    out = wounds.limit(campaign, character)
    damage = character.damage
    if state == "active":
        damage = min(damage, out - 1)
    elif state == "unconscious":
        short_of_death = stats.threshold(campaign, character, "dead") - 1
        damage = max(out, min(damage, short_of_death))
    return replace(
        character if state == "active" else grounded(character), damage=damage, dead=state == "dead"
    )
