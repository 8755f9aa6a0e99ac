"""Healing: by rest, by spell and by the GM's word."""

from dataclasses import replace

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.formatting import counted
from cran_desktop.rules.cran.body import GENERAL, Location, Wounds
from cran_desktop.rules.cran.character import stats
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.interface.action import Outcome
from cran_desktop.rules.interface.turn import Fighter
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.conditions import pass_time
from cran_desktop.rules.model.effects import MINUTES
from cran_desktop.rules.model.log import say


def mended(campaign: Campaign, character: Character, amount: int, location: str = "") -> Character:
    """With the amount healed in one location, or else in each and in general damage."""
    if stats.state(campaign, character) == "dead":
        return character
    wounds = character.wounds
    for injury in wounds.injuries:
        if not injury.permanent and location in ("", injury.location):
            wounds = wounds.with_injury(replace(injury, damage=max(0, injury.damage - amount)))
    if location in ("", *GENERAL):
        wounds = replace(wounds, general=max(0, wounds.general - amount))
    return replace(character, wounds=wounds)


def account(campaign: Campaign, before: Character, after: Character) -> tuple[str, str]:
    """The sentences and the arithmetic of a healing."""
    out = stats.out_of_action(campaign, before)
    still_out = stats.out_of_action(campaign, after)
    injuries = before.wounds.injuries
    news = [f" The {one.location} works again." for one in injuries if one.location in out - still_out]
    if (stats.state(campaign, before), stats.state(campaign, after)) == ("unconscious", "active"):
        news.append(f" {after.name} wakes.")
    totals = [("general", before.wounds.general, after.wounds.general)]
    totals += [(one.location, one.damage, after.wounds.at(one.location).damage) for one in injuries]
    return "".join(news), " · ".join(f"{name} {old} → {new}" for name, old, new in totals if old != new)


def heal(campaign: Campaign, patient: Fighter[Character], amount: int, location: str) -> Outcome[Character]:
    before = patient.sheet
    if stats.state(campaign, before) == "dead":
        raise Refusal(f"{before.name} is dead, and the dead do not heal.")
    after = mended(campaign, before, amount, location)
    if after == before:
        raise Refusal(f"{before.name} has no damage {'there ' if location else ''}that can heal.")
    news, detail = account(campaign, before, after)
    line = say(f"{before.name} is healed by {amount}.{news}", before, detail=detail, tone="good")
    return Outcome((Fighter(after, patient.stance),), (line,))


def rest(
    campaign: Campaign, character: Character, days: int, _under_care: bool = False
) -> Outcome[Character]:
    if not days or character.is_object or stats.state(campaign, character) == "dead":
        return Outcome((Fighter(character),))
    rate = stats.recovery(campaign, character).value
    rested = mended(campaign, character, rate * days)
    rested = replace(rested, wounds=replace(rested.wounds, fainted=False))
    news, detail = account(campaign, character, rested)
    text = f"{character.name} rests for {counted(days, 'day')}.{news}"
    line = say(text, character, detail=f"{rate} a day · {detail}" if detail else "", tone="good")
    rested, endings = pass_time(rested, days * MINUTES["days"])
    return Outcome((Fighter(rested),), (line, *endings))


def after_fight(character: Character) -> Character:
    """Those who fainted come round, and what was thrown is picked up."""
    items = tuple(
        replace(item, place="pack") if item.place == "dropped" else item for item in character.items
    )
    return replace(character, items=items, wounds=replace(character.wounds, fainted=False))


def unharmed(character: Character) -> Character:
    items = tuple(replace(item, shattered=False, turns_to_load=0) for item in character.items)
    return replace(character, items=items, wounds=Wounds(), conditions=())


def set_state(campaign: Campaign, character: Character, state: str) -> Character:
    """The GM's word. General damage is lowered as far as it must be for that to hold."""
    hp = stats.hit_points(campaign, character).value
    most = {"active": hp - 1, "unconscious": 2 * hp - 1}.get(state, character.wounds.general)
    general = min(character.wounds.general, most)
    wounds = replace(character.wounds, general=general, fainted=state == "unconscious", dead=state == "dead")
    return replace(character, wounds=wounds)


def set_permanent(character: Character, location: Location, permanent: bool) -> Character:
    """The GM's word on whether a limb, hand, foot or eye will heal."""
    injury = replace(character.wounds.at(location), permanent=permanent)
    return replace(character, wounds=character.wounds.with_injury(injury))
