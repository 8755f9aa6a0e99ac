"""Where a CRAN character keeps things, and how they are described."""

from dataclasses import replace
from functools import partial

from cran_desktop.rules.core.formatting import plain
from cran_desktop.rules.cran.body import HANDS
from cran_desktop.rules.cran.character import arms, stats
from cran_desktop.rules.cran.character.attack_lines import line_for
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.cran.equipment import Armour, Gear, Item, Place, Shield, Weapon
from cran_desktop.rules.gear.packing import can_hold_and_wear
from cran_desktop.rules.interface.gear_hooks import GearHooks, Upkeep
from cran_desktop.rules.model.area import range_words
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.items import Thing

PUT_AWAY: tuple[Place, ...] = ("pack", "dropped", "stored")
PLACE_WORDS = {"pack": "carried"}  # "Pack" would read as a container.


def places_for(thing: object) -> tuple[Place, ...]:
    """Where such a thing can be put."""
    if isinstance(thing, Weapon | Shield):
        return (*HANDS, *PUT_AWAY)
    if isinstance(thing, Armour):
        return ("worn", *PUT_AWAY)
    return (*HANDS, "worn", *PUT_AWAY)


def _first_place(campaign: Campaign, character: Character, item: Item) -> Place:
    """Where something new goes.

    Armour is put on, and a weapon or shield taken up if nothing has to be put away for it.
    """
    thing = stats.thing_of(campaign, item)
    if isinstance(thing, Armour):
        return "worn"
    if isinstance(thing, Gear) or (isinstance(thing, Weapon) and thing.natural):
        return "pack"
    hand = character.main_hand if isinstance(thing, Weapon) else character.off_hand
    others = arms.placed(campaign, character, item, hand).items[:-1]
    return hand if others == character.items else "pack"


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
    if not can_hold_and_wear(character):
        return f"{plain(round(carried, 1))} kg"
    most = stats.capacity(campaign, character)
    return f"{plain(round(carried, 1))} of {plain(round(most, 1))} kg"


def place_name(campaign: Campaign, item: Item) -> str:
    """Where an item is, as a sheet says it."""
    thing = stats.thing_of(campaign, item)
    if isinstance(thing, Weapon) and thing.natural:
        return "natural"
    if isinstance(thing, Weapon) and thing.two_handed and item.place in HANDS:
        return "both hands"
    return PLACE_WORDS.get(item.place, item.place)


def _advice(campaign: Campaign, character: Character, weapon: Thing) -> str:
    """What a weapon would be like in this character's hands, for someone who thinks of buying it."""
    if not isinstance(weapon, Weapon):
        return ""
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


def _flaw(item: Item) -> str:
    if item.shattered:
        return "shattered"
    return "not loaded" if item.turns_to_load else ""


def _upkeep(campaign: Campaign, character: Character, item: Item) -> list[Upkeep[Character]]:
    made = {}
    thing = stats.thing_of(campaign, item)
    can_shatter = isinstance(thing, Shield) or (isinstance(thing, Weapon) and not thing.natural)
    if can_shatter or item.shattered:
        made["Repair" if item.shattered else "Mark as shattered"] = replace(
            item, shattered=not item.shattered
        )
    if item.turns_to_load:
        made["Load"] = replace(item, turns_to_load=0)
    return [Upkeep(label, partial(character.with_item, one)) for label, one in made.items()]


def _equipped(campaign: Campaign, character: Character, item: Item) -> Character:
    return arms.placed(campaign, character, item, _first_place(campaign, character, item))


GEAR_HOOKS = GearHooks(
    item_type=Item,
    thing_types=(Weapon, Shield, Armour, Gear),
    numbers=lambda campaign, item: numbers_of(stats.thing_of(campaign, item)),
    flaw=_flaw,
    upkeep=_upkeep,
    places=lambda campaign, item: places_for(stats.thing_of(campaign, item)),
    place_of=lambda campaign, item: item.place,
    place_words=PLACE_WORDS,
    place_name=place_name,
    placed=arms.placed,
    equipped=_equipped,
    load=load_text,
    advice=_advice,
    likeness_captions={Weapon: "Styles treat it as"},
)
