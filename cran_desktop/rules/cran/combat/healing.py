"""Healing: by rest, by spell and by the GM's word."""

from dataclasses import replace

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.cran.body import Location, Wounds
from cran_desktop.rules.cran.character import stats
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.cran.combat.hurts import hurts_of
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


def mended(campaign: Campaign, character: Character, amount: int, location: str = "") -> Character:
    """The character with the amount healed in one location, or else in each and in general damage.

    Permanent injuries stay as they are, and the dead do not heal.
    """
    if stats.state(campaign, character) == "dead":
        return character
    wounds = character.wounds
    for injury in wounds.injuries:
        if not injury.permanent and location in ("", injury.location):
            wounds = wounds.with_injury(replace(injury, damage=max(0, injury.damage - amount)))
    if stats.body_of(campaign, character).location(location).is_general:
        wounds = replace(wounds, general=max(0, wounds.general - amount))
    return replace(character, wounds=wounds)


def _report(campaign: Campaign, before: Character, patient: Fighter[Character]) -> Report[Character]:
    """What a healing did, from the character before it and the patient after."""
    after = patient.sheet
    report = Report(patient)
    working_again = stats.out_of_action(campaign, before) - stats.out_of_action(campaign, after)
    if before.wounds.general != after.wounds.general:
        hp = stats.hit_points(campaign, after).value
        report.arithmetic.append(left_changes("HP", before.wounds.general, after.wounds.general, hp))
    for injury in before.wounds.injuries:
        location = injury.location
        if location in working_again:
            report.sentences.append(
                message("cran.heal.works_again", "The {location} works again.", location=location)
            )
        left = after.wounds.at(location).damage
        # A wound that their body has no place for heals unseen.
        if left != injury.damage and injury in stats.injuries(campaign, before):
            limit = stats.hp_at(campaign, after, location)
            report.arithmetic.append(left_changes(location, injury.damage, left, limit))
    if stats.state(campaign, before) == "unconscious" and stats.state(campaign, after) == "active":
        report.sentences.append(wakes(after))
    return report


def mend(
    campaign: Campaign, patient: Fighter[Character], amount: int, location: str = ""
) -> Report[Character]:
    """Heals the amount in one location, or else everywhere at once."""
    after = mended(campaign, patient.sheet, amount, location)
    report = _report(campaign, patient.sheet, Fighter(after, patient.stance))
    report.blows = (
        Blow(
            kind="healing",
            before=hurts_of(patient.sheet),
            after=hurts_of(after),
            amount=amount,
            location=location,
        ),
    )
    return report


def heal(campaign: Campaign, patient: Fighter[Character], amount: int, location: str) -> Outcome[Character]:
    """Healing by the GM's word. Raises Refusal if it would change nothing."""
    before = patient.sheet
    if stats.state(campaign, before) == "dead":
        raise Refusal(f"{before.name} is dead, and the dead do not heal.")
    report = mend(campaign, patient, amount, location)
    if report.subject.sheet == before:
        damage = "damage there" if location else "damage"
        raise Refusal(f"{before.name} has no {damage} that can heal.")
    return Outcome((report.subject,), (report.line(is_healed(before, amount), tone="good"),))


def rest(
    campaign: Campaign, character: Character, days: int, _under_care: bool = False
) -> Outcome[Character]:
    """Days of rest, which heal every location and let conditions run out."""
    if not days or character.is_object or stats.state(campaign, character) == "dead":
        return Outcome((Fighter(character),))
    rate = stats.recovery(campaign, character).value
    rested = mended(campaign, character, rate * days)
    rested = replace(rested, wounds=replace(rested.wounds, fainted=False))
    report = _report(campaign, character, Fighter(rested))
    line = report.line(rests(character, days), daily_rate(rate) if report.arithmetic else "", tone="good")
    rested, endings = pass_time(rested, days * MINUTES["days"])
    return Outcome((Fighter(rested),), (line, *endings))


def after_fight(character: Character) -> Character:
    """The character once a fight is over: those who fainted come round, and what was thrown is picked up."""
    items = tuple(
        replace(item, place="pack" if item.place == "dropped" else item.place, recharging=0)
        for item in character.items
    )
    return replace(character, items=items, wounds=replace(character.wounds, fainted=False))


def unharmed(character: Character) -> Character:
    """The character as before any fight: no wounds or conditions, and their gear whole and loaded."""
    items = tuple(item.but(shattered=False, turns_to_load=0, recharging=0) for item in character.items)
    return character.but(items=items, wounds=Wounds(), conditions=())


def set_state(campaign: Campaign, character: Character, state: str) -> Character:
    """The character as "active", "unconscious" or "dead", by the GM's word.

    General damage is lowered as far as it must be for that to hold.
    """
    hp = stats.hit_points(campaign, character).value
    general = character.wounds.general
    if state == "active":
        general = min(general, hp - 1)
    elif state == "unconscious":
        general = min(general, 2 * hp - 1)
    wounds = replace(character.wounds, general=general, fainted=state == "unconscious", dead=state == "dead")
    return replace(character if state == "active" else grounded(character), wounds=wounds)


def set_permanent(character: Character, location: Location, permanent: bool) -> Character:
    """The character with the GM's word on whether a limb, hand, foot or eye will heal."""
    injury = replace(character.wounds.at(location), permanent=permanent)
    return replace(character, wounds=character.wounds.with_injury(injury))
