"""The numbers that follow from a character's attributes, abilities, load and wounds."""

from collections.abc import Iterator

from cran_desktop.rules.core.caching import cached_by_identity
from cran_desktop.rules.core.explained import (
    NO_ARMOUR,
    SET_BY_GM,
    Sum,
    Term,
    formula_term,
)
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.cran.body import HUMAN, Body, BodyLocation, Hand, Injury, Location, Status, Use
from cran_desktop.rules.cran.character.sheet import Character, Overridable
from cran_desktop.rules.cran.entries import ATTRIBUTE_NAMES, Ability
from cran_desktop.rules.cran.equipment import Armour
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.conditions import is_flying, modifiers_of, terms_for
from cran_desktop.rules.model.effects import Modifier
from cran_desktop.rules.model.items import thing_of as thing_of
from cran_desktop.rules.model.sheet import State

_SHARES = {"arm": "limb", "leg": "limb", "hand": "extremity", "foot": "extremity", "eye": "eye"}
_LIKE = {"wing": "arm", "tail": "foot"}  # Whose house rules a part follows, where it has none of its own.
_ROUNDING = {"down": 0, "nearest": 50, "up": 99}  # Hundredths added before rounding down.
LAME = message("cran.term.lame", "leg or foot out of action")


def modifiers(campaign: Campaign, character: Character) -> Iterator[tuple[str, Modifier]]:
    """Each modifier that the character's abilities and conditions bring, with the name of its source."""
    for ability_id in character.abilities:
        if ability := campaign.find(Ability, ability_id):
            yield from ((ability.name, effect) for effect in ability.effects)
    yield from modifiers_of(character)


@cached_by_identity
def bonuses(campaign: Campaign, character: Character, stat: str) -> tuple[Term, ...]:
    """The terms that abilities and conditions add to one stat."""
    if not character.abilities and not character.conditions:
        return ()
    return terms_for(modifiers(campaign, character), stat)


def adjusted(campaign: Campaign, character: Character, stat: Overridable, number: Sum) -> Sum:
    """A number, or the GM's override of it, with what abilities and conditions add."""
    if stat in character.overrides:
        number = number.brought_to(SET_BY_GM, character.overrides[stat])
    return number.plus_all(bonuses(campaign, character, stat))


def attribute(campaign: Campaign, character: Character, key: str) -> Sum:
    """An attribute, with what abilities and conditions add."""
    bought = Sum.of(ATTRIBUTE_NAMES[key], character.attributes.score(key))
    return bought.plus_all(bonuses(campaign, character, key))


def score(campaign: Campaign, character: Character, key: str) -> int:
    """The value of `attribute`, without its explanation."""
    bought = character.attributes.score(key)
    return bought + sum(term.value for term in bonuses(campaign, character, key))


@cached_by_identity
def hit_points(campaign: Campaign, character: Character) -> Sum:
    """HP, which equal ST unless the GM has set them."""
    return adjusted(campaign, character, "HP", attribute(campaign, character, "ST")).at_least(1)


def body_of(campaign: Campaign, character: Character) -> Body:
    """The character's body, which is human unless the sheet names another."""
    return campaign.find(Body, character.body or HUMAN.id) or HUMAN


def share_of(campaign: Campaign, location: BodyLocation) -> int:
    """The per cent of HP that a location has, other than body and head."""
    part = _LIKE.get(location.part, location.part)
    return location.share or campaign.number(f"{_SHARES[part]}_share")


def location_hp(campaign: Campaign, hp: int, location: BodyLocation) -> int:
    """The HP of one location of someone with that many. Body and head have none of their own."""
    if location.is_general:
        return hp
    rounding = _ROUNDING[campaign.text("limb_rounding")]
    return max(1, (hp * share_of(campaign, location) + rounding) // 100)


def hp_at(campaign: Campaign, character: Character, location: Location) -> int:
    """The HP of one of the character's locations."""
    hp = hit_points(campaign, character).value
    return location_hp(campaign, hp, body_of(campaign, character).location(location))


def aim_modifier(campaign: Campaign, location: BodyLocation) -> int:
    """What aiming at a location adds to AT."""
    if location.aim is not None:
        return location.aim
    part = _LIKE.get(location.part, location.part)
    return 0 if part == "body" else campaign.number(f"aim_{part}")


def injuries(campaign: Campaign, character: Character) -> list[Injury]:
    """The injuries that count. One to a location that the body no longer has is kept, and hinders nothing."""
    body = body_of(campaign, character)
    return [
        one
        for one in character.wounds.injuries
        if (place := body.find(one.location)) and not place.is_general
    ]


def status(campaign: Campaign, character: Character, location: Location) -> Status:
    """How one location is doing. It is incapacitated once its damage reaches its HP."""
    injury = next((one for one in injuries(campaign, character) if one.location == location), None)
    if injury is None:
        return "unhurt"
    if injury.permanent:
        return "permanent"
    return "incapacitated" if injury.damage >= hp_at(campaign, character, location) else "hurt"


@cached_by_identity
def out_of_action(campaign: Campaign, character: Character) -> set[str]:
    """The locations that do not work, hands and feet on such limbs among them."""
    injured = (injury.location for injury in character.wounds.injuries)
    out = {one for one in injured if status(campaign, character, one) in ("incapacitated", "permanent")}
    newly_out = out
    while newly_out:
        attached = {one.name for one in body_of(campaign, character).locations if one.parent in newly_out}
        newly_out = attached - out
        out = out | attached
    return out


@cached_by_identity
def usable_hands(campaign: Campaign, character: Character) -> set[Hand]:
    """The hands that the character's body has, and that are not out of action."""
    out = out_of_action(campaign, character)
    return {hand for hand, location in body_of(campaign, character).hands.items() if location not in out}


def share_lost(campaign: Campaign, character: Character, use: Use) -> float:
    """What share of the locations that are for one use are out of action."""
    out = out_of_action(campaign, character)
    if not out:
        return 0
    used = [one.name for one in body_of(campaign, character).locations if one.use == use]
    return len(out.intersection(used)) / len(used) if used else 0


def can_fly(campaign: Campaign, character: Character) -> bool:
    """Whether the character has wings that work. One out of action is too many."""
    has_wings = any(one.use == "flying" for one in body_of(campaign, character).locations)
    return has_wings and not character.is_object and not share_lost(campaign, character, "flying")


def is_lame(campaign: Campaign, character: Character) -> bool:
    """Whether more than a quarter of what the character walks on is out of action, and they are not in flight."""
    return share_lost(campaign, character, "walking") > 1 / 4 and not is_flying(character)


@cached_by_identity
def state(campaign: Campaign, character: Character) -> State:
    """Whether the character is active, unconscious (from general damage of HP) or dead (from twice that)."""
    wounds = character.wounds
    hp = hit_points(campaign, character).value
    if character.is_object:
        return "broken" if wounds.general >= hp or wounds.dead else "active"
    if wounds.dead or wounds.general >= 2 * hp:
        return "dead"
    return "unconscious" if wounds.fainted or wounds.general >= hp else "active"


def load(campaign: Campaign, character: Character) -> float:
    """The weight of all that the character has with them, in kg."""
    weights = []
    for item in character.items:
        thing = thing_of(campaign, item)
        if thing and item.place not in ("dropped", "stored"):
            weights.append(thing.weight * item.quantity)
    return round(sum(weights), 6)


def capacity(campaign: Campaign, character: Character) -> float:
    """The most that the character can carry and still move, in kg."""
    bonus = sum(term.value for term in bonuses(campaign, character, "capacity"))
    return max(1, campaign.exact("capacity", ST=score(campaign, character, "ST")) + bonus)


def is_overloaded(campaign: Campaign, character: Character) -> bool:
    return load(campaign, character) > capacity(campaign, character)


def encumbrance(campaign: Campaign, character: Character) -> Sum:
    """The level of encumbrance, by the share of their capacity that the character carries."""
    carried = load(campaign, character)
    most = capacity(campaign, character)
    name = message(
        "cran.term.load", "carrying {load} of {capacity} kg", load=round(carried, 1), capacity=round(most, 1)
    )
    return Sum.of(name, campaign.formula("encumbrance", load=min(carried, most), capacity=most))


def _burdened(campaign: Campaign, character: Character, rule: str, *keys: str) -> Sum:
    """A formula's result, with what encumbrance takes from it as a term of its own."""
    scores = {key: score(campaign, character, key) for key in keys}
    burden = encumbrance(campaign, character).value
    formula = campaign.text(rule).upper()
    used = [(key, value) for key, value in scores.items() if key in formula]
    free = Sum.of(formula_term(used), campaign.formula(rule, **scores, encumbrance=0))
    burdened = campaign.formula(rule, **scores, encumbrance=burden)
    return free.brought_to(message("cran.term.encumbrance", "encumbrance {level}", level=burden), burdened)


def move(campaign: Campaign, character: Character) -> Sum:
    """Move, in metres a turn."""
    metres = adjusted(campaign, character, "Move", _burdened(campaign, character, "move", "ST", "AG"))
    if is_lame(campaign, character):
        metres = metres.brought_to(LAME, min(metres.value, campaign.number("lame_move")))
    if is_overloaded(campaign, character):
        metres = metres.brought_to(message("cran.term.overloaded", "over capacity"), 0)
    return metres.at_least(0)


def initiative(campaign: Campaign, character: Character) -> Sum:
    """Initiative, which sets the turn order."""
    by_formula = _burdened(campaign, character, "initiative", "AG", "PER")
    return adjusted(campaign, character, "initiative", by_formula)


def recovery(campaign: Campaign, character: Character) -> Sum:
    """The damage that a day of rest heals."""
    health = score(campaign, character, "HT")
    name = message("cran.term.from_health", "from health {health}", health=health)
    rate = Sum.of(name, campaign.formula("recovery", health=health))
    return adjusted(campaign, character, "recovery", rate).at_least(0)


def _against(campaign: Campaign, character: Character, stat: str, damage_type: str) -> list[Term]:
    """The terms of one stat that count against a type of damage: those for that type, and those for any."""
    return [
        Term(name, effect.amount)
        for name, effect in modifiers(campaign, character)
        if effect.stat == stat
        and effect.damage_type.strip().casefold() in ("", damage_type.strip().casefold())
    ]


def immunity(campaign: Campaign, character: Character, damage_type: str) -> str:
    """The name of what makes the character immune, if anything does."""
    return next((term.label for term in _against(campaign, character, "immunity", damage_type)), "")


@cached_by_identity
def dr(campaign: Campaign, character: Character, location: str, damage_type: str = "") -> Sum:
    """The DR of one location. Of the armour worn there, only the best counts."""
    place = body_of(campaign, character).location(location)
    worn = (thing_of(campaign, item) for item in character.items if item.place == "worn" and item.quantity)
    pieces = [Term(one.name, one.dr) for one in worn if isinstance(one, Armour) and place.part in one.covers]
    terms = [max(pieces, key=lambda term: term.value)] if pieces else []
    natural = max(0, character.dr + place.dr)
    if natural:
        terms.append(Term(message("cran.term.natural", "natural"), natural))
    terms += _against(campaign, character, "DR", damage_type)
    return Sum(tuple(terms) or (Term(NO_ARMOUR, 0),)).at_least(0)
