"""Getting, placing and parting with things."""

from dataclasses import replace

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.formatting import plain
from cran_desktop.rules.cran.body import HANDS
from cran_desktop.rules.cran.character import arms, stats
from cran_desktop.rules.cran.character.attack_lines import line_for
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.cran.equipment import Armour, Gear, Item, Place, Shield, Weapon
from cran_desktop.rules.model.area import range_words
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.sheet import Belonging

AnyThing = Weapon | Shield | Armour | Gear
PUT_AWAY: tuple[Place, ...] = ("pack", "dropped", "stored")


def places_for(thing: object) -> tuple[Place, ...]:
    """Where such a thing can be put."""
    if isinstance(thing, Weapon | Shield):
        return (*HANDS, *PUT_AWAY)
    if isinstance(thing, Armour):
        return ("worn", *PUT_AWAY)
    return (*HANDS, "worn", *PUT_AWAY)


def _first_place(campaign: Campaign, character: Character, item: Item, thing: AnyThing) -> Place:
    """Where something new goes.

    Armour is put on, and a weapon or shield taken up if nothing has to be put away for it.
    """
    if isinstance(thing, Armour):
        return "worn"
    if isinstance(thing, Gear) or (isinstance(thing, Weapon) and thing.natural):
        return "pack"
    hand = character.main_hand if isinstance(thing, Weapon) else character.off_hand
    others = arms.placed(campaign, character, item, hand).items[:-1]
    return hand if others == character.items else "pack"


def cost_of(thing: AnyThing, quantity: int) -> float:
    return round(thing.price * quantity, 2)


def why_not_buy(character: Character, thing: AnyThing, quantity: int) -> str:
    """Why the character cannot pay for it, or nothing if they can."""
    cost = cost_of(thing, quantity)
    if cost <= character.money:
        return ""
    return f"That costs {plain(cost)}, and {character.name} has {plain(character.money)}."


def with_new(campaign: Campaign, character: Character, item: Item, thing: AnyThing) -> Character:
    """The character with a new item, in the place that suits it."""
    return arms.placed(campaign, character, item, _first_place(campaign, character, item, thing))


def take(campaign: Campaign, character: Character, thing: AnyThing, quantity: int, item_id: str) -> Character:
    """The character with something from the campaign's lists, free. Plain gear joins what they have of it."""
    if isinstance(thing, Gear):
        for held in character.items:
            if held.entry == thing.id and not held.own and held.place not in ("dropped", "stored"):
                return character.with_item(replace(held, quantity=held.quantity + quantity))
    return with_new(campaign, character, Item(id=item_id, entry=thing.id, quantity=quantity), thing)


def buy(campaign: Campaign, character: Character, thing: AnyThing, quantity: int, item_id: str) -> Character:
    """The character with something from the campaign's lists, paid for. Raises Refusal if they cannot pay."""
    if obstacle := why_not_buy(character, thing, quantity):
        raise Refusal(obstacle)
    paid = replace(character, money=round(character.money - cost_of(thing, quantity), 2))
    return take(campaign, paid, thing, quantity, item_id)


def without_item(character: Character, item_id: str) -> Character:
    return replace(character, items=tuple(one for one in character.items if one.id != item_id))


def belongings(campaign: Campaign, character: Character) -> list[Belonging]:
    """What could be taken from the character as loot: not teeth, claws or a quick foe's unnamed weapon."""
    found = []
    for item in character.items:
        thing = stats.thing_of(campaign, item)
        if thing and item.quantity and not thing.is_part_of_body:
            numbers = "shattered" if item.shattered else numbers_of(thing)
            found.append(Belonging(item.id, thing.name, item.quantity, numbers))
    return found


def with_loot(taker: Character, owner: Character, item_id: str, new_id: str) -> Character:
    """The taker with a copy of another's item in their pack, under a new id."""
    item = next(one for one in owner.items if one.id == item_id)
    return taker.with_item(replace(item, id=new_id, place="pack"))


def numbers_of(thing: object) -> str:
    """What matters about a thing in a fight, such as "1d6, ST 9, HP 12"."""
    if isinstance(thing, Armour):
        return f"DR {thing.dr}: {', '.join(thing.covers)}"
    if isinstance(thing, Shield):
        facts = [f"PR {thing.pr}"]
    elif isinstance(thing, Weapon):
        facts = [f"{thing.damage} {thing.damage_type}".strip()]
        if covers := range_words(thing.max_range, thing.area):
            facts.append(covers)
        if thing.min_st:
            facts.append(f"ST {thing.min_st}")
        facts += thing.traits
    else:
        return ""
    if thing.hp:
        facts.append(f"HP {thing.hp}")
    return ", ".join(facts)


def load_text(campaign: Campaign, character: Character) -> str:
    """The load against the capacity, such as "12.5 of 60 kg"."""
    carried = stats.load(campaign, character)
    most = stats.capacity(campaign, character)
    return f"{plain(round(carried, 1))} of {plain(round(most, 1))} kg"


def place_name(campaign: Campaign, item: Item) -> str:
    """Where an item is, as a sheet says it."""
    thing = stats.thing_of(campaign, item)
    if isinstance(thing, Weapon) and thing.natural:
        return "natural"
    if isinstance(thing, Weapon) and thing.two_handed and item.place in HANDS:
        return "both hands"
    return item.place


def weapon_advice(campaign: Campaign, character: Character, weapon: Weapon) -> str:
    """What a weapon would be like in this character's hands, for someone who thinks of buying it."""
    way = arms.Wielded(weapon, Item(id=weapon.id, entry=weapon.id))
    line = line_for(campaign, character, arms.best_training(campaign, character, way), way)
    style = line.training
    skill = "In none of your styles"
    if style.covers(way) and style.level:
        skill = f"With {style.name} {style.level}"
    advice = f"{skill}: AT {plain(line.attack.value)}, damage {line.blow}."
    if stats.score(campaign, character, "ST") < weapon.min_st:
        advice += f" It needs ST {weapon.min_st}."
    if weapon.ammunition and not arms.ammunition_for(character, weapon):
        advice += f" Add {campaign.name_of(weapon.ammunition)} too."
    return advice
