"""The numbers that follow from a character's attributes, abilities, load and wounds."""

from collections.abc import Iterator

from cran_desktop.rules.core.caching import remembered
from cran_desktop.rules.core.explained import Sum, Term
from cran_desktop.rules.core.formatting import plain
from cran_desktop.rules.cran.body import GENERAL, LIMB_OF, Location, Status, part_of
from cran_desktop.rules.cran.character.sheet import Character, Overridable
from cran_desktop.rules.cran.entries import ATTRIBUTE_NAMES, Ability
from cran_desktop.rules.cran.equipment import Armour, Item, Thing
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.conditions import effects_of, terms_for
from cran_desktop.rules.model.effects import Modifier
from cran_desktop.rules.model.sheet import State

_SHARES = {"arm": "limb", "leg": "limb", "hand": "extremity", "foot": "extremity", "eye": "eye"}
_ROUNDING = {"down": 0, "nearest": 50, "up": 99}  # Hundredths added before rounding down.


def effects(campaign: Campaign, character: Character) -> Iterator[tuple[str, Modifier]]:
    for ability_id in character.abilities:
        if ability := campaign.find(Ability, ability_id):
            yield from ((ability.name, effect) for effect in ability.effects)
    yield from effects_of(character)


@remembered
def bonuses(campaign: Campaign, character: Character, stat: str) -> tuple[Term, ...]:
    if not character.abilities and not character.conditions:
        return ()
    return terms_for(effects(campaign, character), stat)


def adjusted(campaign: Campaign, character: Character, stat: Overridable, number: Sum) -> Sum:
    """With what abilities and conditions add, unless the GM has set the number."""
    if stat in character.overrides:
        number = number.brought_to("set by the GM", character.overrides[stat])
    return number.plus_all(bonuses(campaign, character, stat))


def attribute(campaign: Campaign, character: Character, key: str) -> Sum:
    bought = Sum.of(ATTRIBUTE_NAMES[key], character.attributes.score(key))
    return bought.plus_all(bonuses(campaign, character, key))


def score(campaign: Campaign, character: Character, key: str) -> int:
    bought = character.attributes.score(key)
    return bought + sum(term.value for term in bonuses(campaign, character, key))


@remembered
def hit_points(campaign: Campaign, character: Character) -> Sum:
    return adjusted(campaign, character, "HP", attribute(campaign, character, "ST")).at_least(1)


def location_hp(campaign: Campaign, hp: int, location: str) -> int:
    """Body and head have no HP of their own: theirs are the character's."""
    if location in GENERAL:
        return hp
    hundredths = hp * campaign.number(f"{_SHARES[part_of(location)]}_share")
    return max(1, (hundredths + _ROUNDING[campaign.text("limb_rounding")]) // 100)


def status(campaign: Campaign, character: Character, location: Location) -> Status:
    injury = next((one for one in character.wounds.injuries if one.location == location), None)
    if injury is None:
        return "unhurt"
    if injury.permanent:
        return "permanent"
    hp = location_hp(campaign, hit_points(campaign, character).value, location)
    return "incapacitated" if injury.damage >= hp else "hurt"


@remembered
def out_of_action(campaign: Campaign, character: Character) -> set[str]:
    """The locations that do not work, hands and feet on such limbs among them."""
    injured = (injury.location for injury in character.wounds.injuries)
    out: set[str] = {
        one for one in injured if status(campaign, character, one) in ("incapacitated", "permanent")
    }
    return out | {extremity for extremity, limb in LIMB_OF.items() if limb in out}


def is_lame(out: set[str]) -> bool:
    return "right foot" in out or "left foot" in out


@remembered
def state(campaign: Campaign, character: Character) -> State:
    wounds = character.wounds
    hp = hit_points(campaign, character).value
    if character.is_object:
        return "broken" if wounds.general >= hp or wounds.dead else "active"
    if wounds.dead or wounds.general >= 2 * hp:
        return "dead"
    return "unconscious" if wounds.fainted or wounds.general >= hp else "active"


def thing_of(campaign: Campaign, item: Item) -> Thing | None:
    return item.own or campaign.find(Thing, item.entry)


def load(campaign: Campaign, character: Character) -> float:
    carried = (item for item in character.items if item.place not in ("dropped", "stored"))
    return round(
        sum(thing.weight * item.quantity for item in carried if (thing := thing_of(campaign, item))), 6
    )


def capacity(campaign: Campaign, character: Character) -> float:
    """In kg."""
    bonus = sum(term.value for term in bonuses(campaign, character, "capacity"))
    return max(1, campaign.exact("capacity", ST=score(campaign, character, "ST")) + bonus)


def is_overloaded(campaign: Campaign, character: Character) -> bool:
    return load(campaign, character) > capacity(campaign, character)


def encumbrance(campaign: Campaign, character: Character) -> Sum:
    carried = load(campaign, character)
    most = capacity(campaign, character)
    level = campaign.formula("encumbrance", load=min(carried, most), capacity=most)
    return Sum.of(f"carrying {plain(round(carried, 1))} of {plain(round(most, 1))} kg", level)


def _burdened(campaign: Campaign, character: Character, rule: str, *keys: str) -> Sum:
    """A formula's result, with what encumbrance takes from it as a term of its own."""
    scores = {key: score(campaign, character, key) for key in keys}
    burden = encumbrance(campaign, character).value
    formula = campaign.text(rule).upper()
    label = " and ".join(f"{key} {value}" for key, value in scores.items() if key in formula)
    free = Sum.of(f"from {label}" if label else "house rule", campaign.formula(rule, **scores, encumbrance=0))
    return free.brought_to(f"encumbrance {burden}", campaign.formula(rule, **scores, encumbrance=burden))


def move(campaign: Campaign, character: Character) -> Sum:
    metres = adjusted(campaign, character, "Move", _burdened(campaign, character, "move", "ST", "AG"))
    if is_lame(out_of_action(campaign, character)):
        metres = metres.brought_to(
            "leg or foot out of action", min(metres.value, campaign.number("lame_move"))
        )
    if is_overloaded(campaign, character):
        metres = metres.brought_to("over capacity", 0)
    return metres.at_least(0)


def initiative(campaign: Campaign, character: Character) -> Sum:
    return adjusted(
        campaign, character, "initiative", _burdened(campaign, character, "initiative", "AG", "PER")
    )


def recovery(campaign: Campaign, character: Character) -> Sum:
    health = score(campaign, character, "HT")
    rate = Sum.of(f"from health {health}", campaign.formula("recovery", health=health))
    return adjusted(campaign, character, "recovery", rate).at_least(0)


def _against(campaign: Campaign, character: Character, stat: str, damage_type: str) -> list[Term]:
    return [
        Term(name, effect.amount)
        for name, effect in effects(campaign, character)
        if effect.stat == stat
        and effect.damage_type.strip().casefold() in ("", damage_type.strip().casefold())
    ]


def immunity(campaign: Campaign, character: Character, damage_type: str) -> str:
    """The name of what makes the character immune, if anything does."""
    return next((term.label for term in _against(campaign, character, "immunity", damage_type)), "")


@remembered
def dr(campaign: Campaign, character: Character, location: str, damage_type: str = "") -> Sum:
    """Of the armour worn on one location, only the best counts."""
    worn = (thing_of(campaign, item) for item in character.items if item.place == "worn" and item.quantity)
    pieces = [
        Term(one.name, one.dr) for one in worn if isinstance(one, Armour) and part_of(location) in one.covers
    ]
    terms = [max(pieces, key=lambda term: term.value)] if pieces else []
    if character.dr:
        terms.append(Term("natural", character.dr))
    terms += _against(campaign, character, "DR", damage_type)
    return Sum(tuple(terms) or (Term("no armour", 0),)).at_least(0)
