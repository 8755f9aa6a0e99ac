"""Damage against armour and then Endurance or structure, and its healing."""

from dataclasses import dataclass, replace

from cran_desktop.rules.core.engine import Action
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.explained import Sum
from cran_desktop.rules.core.formatting import counted
from cran_desktop.rules.d100.character import stats
from cran_desktop.rules.d100.character.sheet import Character
from cran_desktop.rules.interface.action import Mark, Outcome
from cran_desktop.rules.interface.turn import Fighter, Harm
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.conditions import pass_time
from cran_desktop.rules.model.effects import MINUTES
from cran_desktop.rules.model.log import say

_FALLS = {"unconscious": "falls unconscious", "dead": "dies", "broken": "breaks"}


@dataclass(frozen=True)
class Wound:
    victim: Character
    damage: int
    news: str
    detail: str
    marks: frozenset[Mark]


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


def strike(campaign: Campaign, before: Character, amount: Sum, ignores_armour: bool = False) -> Wound:
    stopped = 0 if ignores_armour else min(amount.value, stats.armour(campaign, before).value)
    damage = amount.value - stopped
    after = before.but(damage=before.damage + damage)
    if stopped and campaign.text("armour") == "wears":
        after = _worn_down(campaign, after, stopped)
    was = stats.state(campaign, before)
    now = stats.state(campaign, after)
    marks: list[Mark] = []
    news = ""
    if now != was:
        after, news = after.but(dead=now == "dead"), f" {after.name} {_FALLS[now]}."
        if was == "active":
            marks.append("dropped")
    elif stats.is_wounded(campaign, after) and not stats.is_wounded(campaign, before):
        news = f" {after.name} is wounded."
        marks.append("wounded")
    armour = f" − armour {stopped}" if stopped else ""
    detail = (
        f"damage {amount.value} ({amount.account}){armour} · in all {after.damage}/{limit(campaign, after)}"
    )
    return Wound(after, damage, news, detail, frozenset(marks))


def harm(campaign: Campaign, victim: Fighter[Character], blow: Harm) -> Action[Outcome[Character]]:
    yield from ()  # Nothing is rolled, but to the engine this is an action like any other.
    wound = strike(campaign, victim.sheet, Sum.of("from the GM", blow.amount), blow.ignores_armour)
    text = f"{victim.sheet.name} takes {wound.damage} damage.{wound.news}"
    line = say(text, victim.sheet, detail=wound.detail, tone="harm")
    return Outcome((Fighter(wound.victim, victim.stance),), (line,), "hit", wound.damage, marks=wound.marks)


def _mended(campaign: Campaign, before: Character, amount: int) -> tuple[Character, str, str]:
    after = replace(before, damage=max(0, before.damage - amount))
    woke = (stats.state(campaign, before), stats.state(campaign, after)) == ("unconscious", "active")
    detail = f"damage {before.damage} → {after.damage}" if before.damage else ""
    return after, f" {after.name} wakes." if woke else "", detail


def heal(
    campaign: Campaign, patient: Fighter[Character], amount: int, _location: str = ""
) -> Outcome[Character]:
    before = patient.sheet
    if stats.state(campaign, before) == "dead":
        raise Refusal(f"{before.name} is dead, and the dead do not heal.")
    if not before.damage:
        raise Refusal(f"{before.name} has no damage to heal.")
    after, news, detail = _mended(campaign, before, amount)
    text = f"{before.name} is {'repaired' if before.is_object else 'healed'} by {amount}.{news}"
    return Outcome((Fighter(after, patient.stance),), (say(text, before, detail=detail, tone="good"),))


def rest(campaign: Campaign, character: Character, days: int, under_care: bool = False) -> Outcome[Character]:
    if not days or character.is_object or stats.state(campaign, character) == "dead":
        return Outcome((Fighter(character),))
    rate = stats.healing_rate(campaign, character, under_care).value
    rested, news, detail = _mended(campaign, character, rate * days)
    text = f"{character.name} rests for {counted(days, 'day')}{' under care' if under_care else ''}.{news}"
    line = say(text, character, detail=f"{rate} a day · {detail}" if detail else "", tone="good")
    rested, endings = pass_time(rested, days * MINUTES["days"])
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
