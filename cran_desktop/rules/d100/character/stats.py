"""Characteristics, age and speed, and the state that damage leaves someone in."""

from functools import lru_cache
from math import ceil

from cran_desktop.rules.core.caching import cached_by_identity
from cran_desktop.rules.core.explained import (
    GM,
    NO_ARMOUR,
    Sum,
    Term,
    formula_term,
)
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.d100.character.sheet import Character, Item
from cran_desktop.rules.d100.entries import CHARACTERISTICS, STATS, Armour, Characteristic
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.conditions import modifiers_of, terms_for
from cran_desktop.rules.model.items import thing_of as thing_of
from cran_desktop.rules.model.sheet import State

AVERAGE = 50
_AGE_FULLY = ("Agility", "Endurance", "Reflexes", "Strength")
_AGE_SLOWLY = ("Dexterity", "Perception")

_GROWN_UP = message("d100.term.grown_up", "grown up at")
CAREERS = message("d100.term.careers", "careers")
_YEARS_SINCE = message("d100.term.years_since", "years since")
BASE = message("d100.term.base", "base")
_POINTS = message("d100.term.points", "points")
_TOP_SPEED = message("d100.term.top_speed", "top speed")
_ALSO_ACTING = message("d100.term.also_acting", "also acting")
_OWN_ARMOUR = message("d100.term.own_armour", "its own")
_WORN_AWAY = message("d100.term.worn_away", "worn away")
_WOUNDED = message("d100.term.wounded", "wounded")
_UNDER_CARE = message("d100.term.under_care", "under care")


@lru_cache(maxsize=8)
def characteristic_names(campaign: Campaign) -> dict[Characteristic, str]:
    """The campaign's characteristics with their names: nine, or ten once the GM has named the last."""
    names: dict[Characteristic, str] = {key: key for key in CHARACTERISTICS if key != "Tenth"}
    tenth = campaign.text("tenth").strip()
    if tenth:
        names["Tenth"] = tenth
    return names


def stat_names(campaign: Campaign) -> dict[str, str]:
    """All that a Modifier can change in this campaign, each with its name."""
    others = [(stat, stat) for stat in STATS if stat not in CHARACTERISTICS]
    return dict([*others, *characteristic_names(campaign).items()])


def bonuses(character: Character, stat: str) -> tuple[Term, ...]:
    """The terms that conditions add to one stat."""
    return terms_for(modifiers_of(character), stat) if character.conditions else ()


def age(campaign: Campaign, character: Character) -> Sum:
    """The character's age in years: the starting age, their terms, and the years since."""
    years = Sum.of(_GROWN_UP, campaign.number("starting_age"))
    years = years.plus(CAREERS, len(character.terms) * campaign.number("term_years"))
    return years.plus(_YEARS_SINCE, character.years_since)


@lru_cache(maxsize=256)
def aging_loss(campaign: Campaign, years: int, key: str) -> int:
    """What an age takes off one characteristic."""
    if key not in _AGE_FULLY + _AGE_SLOWLY:
        return 0
    loss = campaign.formula("aging", age=years)
    return loss if key in _AGE_FULLY else campaign.formula("slow_aging", loss=loss)


def as_created(campaign: Campaign, character: Character, key: Characteristic) -> Sum:
    """A characteristic before aging and edits: the base, its d10 and the player's points."""
    base = Sum.of(BASE, campaign.number("base"))
    return base.plus("d10", character.rolls.get(key, 0)).plus(_POINTS, character.points.get(key, 0))


@cached_by_identity
def characteristic(campaign: Campaign, character: Character, key: Characteristic) -> Sum:
    """A characteristic as it is today, with aging, GM edits and conditions."""
    if character.scores is not None:
        score = Sum.of(characteristic_names(campaign).get(key, key), character.scores.get(key, AVERAGE))
    else:
        years = age(campaign, character).value
        aging = message("d100.term.age", "age {years}", years=years)
        score = as_created(campaign, character, key).plus(aging, -aging_loss(campaign, years, key))
    score = score.plus(GM, character.edits.get(key, 0)).plus_all(bonuses(character, key))
    return score.at_least(campaign.number("lowest"))


def running_speed(campaign: Campaign, character: Character) -> Sum:
    """The full run in km/h, which are also metres a round."""
    if character.speed is not None or character.is_object:
        return Sum.of(_TOP_SPEED, character.speed or 0)
    keys: tuple[Characteristic, ...] = ("Agility", "Strength", "Endurance")
    scores: dict[str, float] = {key: characteristic(campaign, character, key).value for key in keys}
    used = [(key, value) for key, value in scores.items() if key.lower() in campaign.text("run").lower()]
    return Sum.of(formula_term(used), campaign.formula("run", **scores))


def acting_speed(campaign: Campaign, character: Character) -> Sum:
    """How far the character moves in a round in which they also act."""
    run = running_speed(campaign, character)
    return run.brought_to(_ALSO_ACTING, campaign.formula("acting_speed", run=run.value))


def best_armour(campaign: Campaign, character: Character) -> tuple[Item, Term] | None:
    """Of the pieces worn, the only one that counts, and what is left of it."""
    pieces = []
    for item in character.items:
        thing = thing_of(campaign, item)
        if isinstance(thing, Armour) and item.ready and item.quantity:
            left = max(0, thing.armour - item.armour_lost)
            pieces.append((item, Term(thing.name, left)))
    return max(pieces, key=lambda piece: piece[1].value, default=None)


@cached_by_identity
def armour(campaign: Campaign, character: Character) -> Sum:
    """What comes off each blow: the best piece worn, natural armour and conditions."""
    best = best_armour(campaign, character)
    terms = [best[1]] if best else []
    if character.armour:
        terms.append(Term(_OWN_ARMOUR, character.armour))
    points = Sum(tuple(terms) or (Term(NO_ARMOUR, 0),)).plus_all(bonuses(character, "armour"))
    return points.plus(_WORN_AWAY, -character.armour_lost).at_least(0)


@cached_by_identity
def threshold(campaign: Campaign, character: Character, rule: str) -> int:
    """The damage from which someone is "wounded", "unconscious" or "dead"."""
    endurance = characteristic(campaign, character, "Endurance").value
    per_cent = campaign.number(f"{rule}_at")
    return ceil(endurance * per_cent / 100)


def state(campaign: Campaign, character: Character, more_damage: int = 0) -> State:
    """Whether the character is active, unconscious or dead, or an object is broken; or would be, with more damage."""
    damage = character.damage + more_damage
    if character.is_object:
        return "broken" if character.dead or damage >= character.structure else "active"
    if not damage and not character.dead:
        return "active"
    if character.dead or damage >= threshold(campaign, character, "dead"):
        return "dead"
    return "unconscious" if damage >= threshold(campaign, character, "unconscious") else "active"


def is_wounded(campaign: Campaign, character: Character, more_damage: int = 0) -> bool:
    """Whether the character has taken enough damage for the penalty on rolls, or would have with more."""
    damage = character.damage + more_damage
    return not character.is_object and damage >= threshold(campaign, character, "wounded")


def hindered(campaign: Campaign, character: Character, rating: Sum) -> Sum:
    """A rating as it is rolled against or resists: with wounds and conditions."""
    wounds = campaign.number("wounded") if is_wounded(campaign, character) else 0
    return rating.plus(_WOUNDED, wounds).plus_all(bonuses(character, "rolls"))


def healing_rate(campaign: Campaign, character: Character, under_care: bool = False) -> Sum:
    """The damage that a day of rest heals."""
    endurance = characteristic(campaign, character, "Endurance").value
    rate = Sum.of(formula_term([("Endurance", endurance)]), campaign.formula("healing", Endurance=endurance))
    if under_care:
        rate = rate.brought_to(_UNDER_CARE, rate.value * campaign.number("care"))
    return rate


def is_living(campaign: Campaign, character: Character) -> bool:
    """Whether time can heal, train and age them: they are neither an object nor dead."""
    return not character.is_object and state(campaign, character) != "dead"
