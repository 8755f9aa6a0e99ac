"""Where a d100 character keeps things, and how they are described."""

from dataclasses import replace
from functools import partial

from cran_desktop.rules.core.formatting import counted, plain, signed
from cran_desktop.rules.d100.character import magazines, skills, stats
from cran_desktop.rules.d100.character.sheet import Character, Item
from cran_desktop.rules.d100.entries import Armour, Gear, Weapon
from cran_desktop.rules.gear import containers
from cran_desktop.rules.interface.gear_hooks import GearHooks, Upkeep
from cran_desktop.rules.model.area import range_words
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.items import Thing

CARRIED = "carried"
DROPPED = "dropped"  # Only a fight leaves a thing there.
_READY: dict[type, str] = {Weapon: "in hand", Armour: "worn"}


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


def _equipped(campaign: Campaign, character: Character, item: Item) -> Character:
    """The character with a new item. A first weapon is taken in hand, and first armour put on."""
    kind = type(stats.thing_of(campaign, item))
    has_one = any(one.ready and type(stats.thing_of(campaign, one)) is kind for one in character.items)
    return character.with_item(replace(item, ready=kind is not Gear and not has_one))


def _places(campaign: Campaign, item: Item) -> tuple[str, ...]:
    ready = _READY.get(type(stats.thing_of(campaign, item)))
    return (ready, CARRIED) if ready else (CARRIED,)


def _place_of(campaign: Campaign, item: Item) -> str:
    if item.is_left_behind:
        return DROPPED
    return _places(campaign, item)[0] if item.ready else CARRIED


def _placed(campaign: Campaign, character: Character, item: Item, place: str) -> Character:
    return character.with_item(replace(item, ready=place in _READY.values(), dropped=place == DROPPED))


def _upkeep(campaign: Campaign, character: Character, item: Item) -> list[Upkeep[Character]]:
    found = []
    weapon = stats.thing_of(campaign, item)
    if isinstance(weapon, Weapon) and item.fired:
        reload = partial(magazines.reloaded, campaign, character, item, weapon)
        found.append(Upkeep("Reload", reload, magazines.why_not_reload(campaign, character, weapon)))
    if item.armour_lost:
        found.append(Upkeep("Mend", partial(character.with_item, replace(item, armour_lost=0))))
    return found


def load_text(campaign: Campaign, character: Character) -> str:
    """The weight of all that the character has, such as "12.5 kg"."""
    return f"{plain(round(containers.weight_of(campaign, character.items), 1))} kg"


def _skill(campaign: Campaign, character: Character, thing: Thing) -> str:
    if not isinstance(thing, Weapon) or not thing.skill:
        return ""
    rating = skills.rating(campaign, character, (thing.skill, ""))
    return f"{campaign.name_of(thing.skill)} {plain(rating.value)}"


GEAR_HOOKS = GearHooks[Character](
    item_type=Item,
    thing_types=(Weapon, Armour, Gear),
    numbers=lambda campaign, item: numbers_of(stats.thing_of(campaign, item), item.armour_lost, item.fired),
    upkeep=_upkeep,
    places=_places,
    place_of=_place_of,
    place_name=_place_of,
    placed=_placed,
    equipped=_equipped,
    load=load_text,
    skill=_skill,
)
