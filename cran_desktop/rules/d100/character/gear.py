"""Taking, readying and dropping things."""

from dataclasses import replace

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.formatting import counted, plain, signed
from cran_desktop.rules.d100.character import stats
from cran_desktop.rules.d100.character.sheet import Character, Item
from cran_desktop.rules.d100.entries import Armour, Gear, Weapon
from cran_desktop.rules.model.area import range_words
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.items import Thing
from cran_desktop.rules.model.sheet import Belonging


def item_of(character: Character, item_id: str) -> Item:
    """The character's item of that id. Raises Refusal if they have none."""
    for item in character.items:
        if item.id == item_id:
            return item
    raise Refusal(f"{character.name} no longer has that item.")


def numbers_of(thing: Thing | None, armour_lost: int = 0, fired: int = 0) -> str:
    """What matters about a thing in a fight, such as "4d10+1d8, +10 to hit, 800 m"."""
    if isinstance(thing, Weapon):
        facts = [thing.damage]
        if thing.to_hit:
            facts.append(f"{signed(thing.to_hit)} to hit")
        if covers := range_words(thing.max_range, thing.area):
            facts.append(covers)
        if thing.max_range and thing.magazine:
            left = f"{max(0, thing.magazine - fired)} of " if fired else ""
            facts.append(f"{left}{counted(thing.magazine, 'round')}")
        if thing.fires_bursts:
            facts.append(f"bursts of {thing.burst}")
        return ", ".join(facts)
    if isinstance(thing, Armour) and armour_lost:
        return f"armour {max(0, thing.armour - armour_lost)} of {thing.armour}"
    if isinstance(thing, Armour):
        return f"armour {thing.armour}"
    return ""


def belongings(campaign: Campaign, character: Character) -> list[Belonging]:
    """What could be taken from the character as loot: not teeth, claws or a quick foe's unnamed weapon."""
    found = []
    for item in character.items:
        thing = stats.thing_of(campaign, item)
        if thing and item.quantity and not thing.is_part_of_body:
            found.append(
                Belonging(item.id, thing.name, item.quantity, numbers_of(thing, item.armour_lost, item.fired))
            )
    return found


def with_loot(taker: Character, owner: Character, item_id: str, new_id: str) -> Character:
    """The taker with a copy of another's item, put away, under a new id."""
    return taker.with_item(replace(item_of(owner, item_id), id=new_id, ready=False))


def load(campaign: Campaign, character: Character) -> float:
    """The weight of all that the character has, in kg."""
    weights = []
    for item in character.items:
        thing = stats.thing_of(campaign, item)
        if thing:
            weights.append(thing.weight * item.quantity)
    return sum(weights)


def _taken(campaign: Campaign, character: Character, item: Item) -> Character:
    """The character with a new item. A first weapon is taken in hand, and first armour put on."""
    kind = type(stats.thing_of(campaign, item))
    has_one = any(one.ready and type(stats.thing_of(campaign, one)) is kind for one in character.items)
    return character.with_item(replace(item, ready=kind is not Gear and not has_one))


def with_entry(campaign: Campaign, character: Character, entry_id: str, item_id: str) -> Character:
    """The character with one more of something from the campaign's lists."""
    thing = campaign.get(Thing, entry_id)
    for held in character.items:
        if held.entry == thing.id and not held.own and not held.armour_lost:
            return character.with_item(replace(held, quantity=held.quantity + 1))
    return _taken(campaign, character, Item(id=item_id, entry=thing.id))


def why_not_buy(character: Character, thing: Thing) -> str:
    """Why the character cannot pay for it, or nothing if they can."""
    if thing.price <= character.money:
        return ""
    return f"{thing.name} costs {plain(thing.price)}, and {character.name} has {plain(character.money)}."


def paid(character: Character, thing: Thing) -> Character:
    """The character less the price of a thing. Raises Refusal if they cannot pay."""
    if why_not := why_not_buy(character, thing):
        raise Refusal(why_not)
    return replace(character, money=round(character.money - thing.price, 2))


def with_one_off(
    campaign: Campaign, character: Character, thing: Weapon | Armour | Gear, item_id: str
) -> Character:
    """The character with a thing that is in no list.

    Given the id of an item already carried, that item gets numbers of its own. They keep the id of the entry that it
    was, and so are as secret as that is.
    """
    if any(one.id == item_id for one in character.items):
        item = item_of(character, item_id)
        origin = item.own.id if item.own else item.entry
        return character.with_item(replace(item, entry="", own=replace(thing, id=origin)))
    return _taken(campaign, character, Item(id=item_id, own=thing))


def with_ready(character: Character, item_id: str, ready: bool) -> Character:
    """The character with an item held or worn, or else put away."""
    return character.with_item(replace(item_of(character, item_id), ready=ready))


def with_quantity(character: Character, item_id: str, quantity: int) -> Character:
    return character.with_item(replace(item_of(character, item_id), quantity=quantity))


def with_mended(character: Character, item_id: str) -> Character:
    """The character with a piece of armour as good as new."""
    return character.with_item(replace(item_of(character, item_id), armour_lost=0))


def without_item(character: Character, item_id: str) -> Character:
    return replace(character, items=tuple(one for one in character.items if one.id != item_id))
