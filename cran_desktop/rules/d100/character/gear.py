"""Taking, readying and dropping things."""

from dataclasses import replace

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.formatting import plain, signed
from cran_desktop.rules.d100.character import stats
from cran_desktop.rules.d100.character.sheet import Character, Item
from cran_desktop.rules.d100.entries import Armour, Gear, Thing, Weapon
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.sheet import Belonging


def item_of(character: Character, item_id: str) -> Item:
    if item := next((one for one in character.items if one.id == item_id), None):
        return item
    raise Refusal(f"{character.name} no longer has that item.")


def numbers_of(thing: Thing | None, armour_lost: int = 0) -> str:
    if isinstance(thing, Weapon):
        to_hit = f", {signed(thing.to_hit)} to hit" if thing.to_hit else ""
        return thing.damage + to_hit + (f", {plain(thing.max_range)} m" if thing.max_range else "")
    if isinstance(thing, Armour):
        return f"armour {max(0, thing.armour - armour_lost)}" + (f" of {thing.armour}" if armour_lost else "")
    return ""


def belongings(campaign: Campaign, character: Character) -> list[Belonging]:
    return [
        Belonging(item.id, thing.name, item.quantity, numbers_of(thing, item.armour_lost))
        for item in character.items
        if item.quantity
        and (thing := stats.thing_of(campaign, item))
        and not (isinstance(thing, Weapon) and thing.natural)
    ]


def with_loot(taker: Character, owner: Character, item_id: str, new_id: str) -> Character:
    return taker.with_item(replace(item_of(owner, item_id), id=new_id, ready=False))


def load(campaign: Campaign, character: Character) -> float:
    return sum(
        thing.weight * item.quantity for item in character.items if (thing := stats.thing_of(campaign, item))
    )


def _taken(campaign: Campaign, character: Character, item: Item) -> Character:
    """A first weapon is taken in hand, and first armour put on."""
    kind = type(stats.thing_of(campaign, item))
    has_one = any(one.ready and type(stats.thing_of(campaign, one)) is kind for one in character.items)
    return character.with_item(replace(item, ready=kind is not Gear and not has_one))


def with_entry(campaign: Campaign, character: Character, entry_id: str, item_id: str) -> Character:
    """One more of something from the campaign's lists."""
    thing = campaign.get(Thing, entry_id)
    alike = (one for one in character.items if one.entry == thing.id and not one.own and not one.armour_lost)
    if same := next(alike, None):
        return character.with_item(replace(same, quantity=same.quantity + 1))
    return _taken(campaign, character, Item(id=item_id, entry=thing.id))


def why_not_buy(character: Character, thing: Thing) -> str:
    if thing.price <= character.money:
        return ""
    return f"{thing.name} costs {plain(thing.price)}, and {character.name} has {plain(character.money)}."


def paid(character: Character, thing: Thing) -> Character:
    if why_not := why_not_buy(character, thing):
        raise Refusal(why_not)
    return replace(character, money=round(character.money - thing.price, 2))


def with_one_off(
    campaign: Campaign, character: Character, thing: Weapon | Armour | Gear, item_id: str
) -> Character:
    """Given the id of an item already carried, that item gets numbers of its own."""
    if any(one.id == item_id for one in character.items):
        return character.with_item(replace(item_of(character, item_id), entry="", own=thing))
    return _taken(campaign, character, Item(id=item_id, own=thing))


def with_ready(character: Character, item_id: str, ready: bool) -> Character:
    return character.with_item(replace(item_of(character, item_id), ready=ready))


def with_quantity(character: Character, item_id: str, quantity: int) -> Character:
    return character.with_item(replace(item_of(character, item_id), quantity=quantity))


def with_mended(character: Character, item_id: str) -> Character:
    return character.with_item(replace(item_of(character, item_id), armour_lost=0))


def without_item(character: Character, item_id: str) -> Character:
    return replace(character, items=tuple(one for one in character.items if one.id != item_id))
