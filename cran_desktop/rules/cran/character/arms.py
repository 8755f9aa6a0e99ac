"""What a character can fight with right now, and in which style."""

from dataclasses import dataclass, replace
from functools import lru_cache

from cran_desktop.rules.core.caching import cached_by_identity
from cran_desktop.rules.core.dice import Dice
from cran_desktop.rules.cran.body import HANDS
from cran_desktop.rules.cran.character import stats
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.cran.entries import Style
from cran_desktop.rules.cran.equipment import Item, Place, Shield, Weapon
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.items import UNNAMED_WEAPON

FIST = "fist"
ROUTINE = "routine"  # What a Command calls all the attacks of a routine.


@dataclass(frozen=True)
class Wielded:
    """One way to attack. A weapon that can be thrown gives two; a fist has no item."""

    weapon: Weapon
    item: Item | None = None
    thrown: bool = False

    @property
    def key(self) -> str:
        """What a Command calls it."""
        name = self.item.id if self.item else FIST
        return f"{name} thrown" if self.thrown else name

    @property
    def name(self) -> str:
        return f"{self.weapon.name}, thrown" if self.thrown else self.weapon.name

    @property
    def is_missile(self) -> bool:
        return self.thrown or not self.weapon.is_melee


@dataclass(frozen=True)
class Training:
    """A style at the level that a character has in it. A quick foe has a level and no style."""

    name: str
    level: int
    style: Style | None = None

    def covers(self, wielded: Wielded) -> bool:
        """Whether the style's level counts for this attack. A weapon outside the style is used at level 0."""
        style = self.style
        weapon = wielded.weapon
        if style is None or weapon.natural:
            return True
        if wielded.item is None:
            return style.unarmed
        if weapon.two_handed and not style.two_handed:
            return False
        if wielded.thrown and not style.thrown:
            return False
        # A one-off counts as the campaign weapon that it was made from.
        return wielded.item.entry in style.weapons

    @property
    def covers_shield(self) -> bool:
        """Whether the style's level counts for a block."""
        return self.style is None or self.style.shield

    @property
    def damage_rate(self) -> int:
        """How many levels give +1 damage. At 0, none do."""
        return self.style.damage_rate if self.style else Style.damage_rate


@lru_cache(maxsize=8)
def fist(campaign: Campaign) -> Wielded:
    """The bare-handed attack, with the campaign's numbers."""
    damage = str(Dice(((1, campaign.number("fist_die")),), campaign.number("fist_bonus")))
    return Wielded(Weapon(id=FIST, name="Fist", damage=damage, max_damage=campaign.number("fist_maximum")))


def ways_with(weapon: Weapon, item: Item) -> list[Wielded]:
    """The attacks that one weapon gives: its usual one, and a throw if it can be thrown. A flask is only thrown."""
    if weapon.is_used_up:
        return [Wielded(weapon, item, thrown=True)]
    ways = [Wielded(weapon, item)]
    if weapon.thrown and weapon.max_range:
        ways.append(Wielded(weapon, item, thrown=True))
    return ways


def weapon_of(campaign: Campaign, character: Character, item: Item) -> Weapon | None:
    """An item's numbers, if it is a weapon. A quick foe with no hands does its damage with a natural one."""
    weapon = stats.thing_of(campaign, item)
    if not isinstance(weapon, Weapon):
        return None
    if weapon.name == UNNAMED_WEAPON and not stats.body_of(campaign, character).hands:
        return weapon.but(natural=True)
    return weapon


def is_lost(campaign: Campaign, character: Character, weapon: Weapon) -> bool:
    """Whether the location that a natural weapon belongs to is out of action."""
    out = stats.out_of_action(campaign, character)
    return weapon.natural and any(weapon.belongs_to.casefold() == one.casefold() for one in out)


@cached_by_identity
def wielded(campaign: Campaign, character: Character) -> list[Wielded]:
    """Every attack open to the character: the main hand's first, the fist last."""
    usable = stats.usable_hands(campaign, character)
    ways: list[Wielded] = []
    for item in sorted(character.items, key=lambda item: item.place != character.main_hand):
        weapon = weapon_of(campaign, character, item)
        if weapon and item.quantity and not (item.shattered or item.recharging):
            hands = HANDS if weapon.two_handed else (item.place,)
            is_held = item.place in HANDS and usable.issuperset(hands)
            if (is_held or weapon.natural) and not is_lost(campaign, character, weapon):
                ways += ways_with(weapon, item)
    if usable:
        ways.append(fist(campaign))
    return ways


def routine(campaign: Campaign, character: Character) -> list[Wielded]:
    """The attacks that the character can make in one turn, if they are several. An area takes a turn of its own."""
    singles = (way for way in wielded(campaign, character) if not (way.thrown or way.weapon.area))
    attacks = [way for way in singles for _ in range(way.weapon.routine)]
    return attacks if len(attacks) > 1 else []


def first_wielded(campaign: Campaign, character: Character) -> Wielded:
    """The attack that stands for the character on a sheet: the main hand's, or else the fist."""
    ways = wielded(campaign, character)
    return ways[0] if ways else fist(campaign)


def carried(campaign: Campaign, character: Character) -> list[Wielded]:
    """Every attack that the character's gear allows, those in hand first: the lines of a sheet."""
    has_hands = bool(stats.body_of(campaign, character).hands)
    ways: list[Wielded] = []
    for item in sorted(character.items, key=lambda item: item.place not in HANDS):
        weapon = weapon_of(campaign, character, item)
        if weapon and item.place != "stored" and (weapon.natural or has_hands):
            ways += ways_with(weapon, item)
    return [*ways, fist(campaign)] if has_hands else ways


def style_weapons(campaign: Campaign, style: Style) -> list[Wielded]:
    """An attack with each weapon that a style lists, whether or not anyone has it."""
    weapons = (campaign.find(Weapon, one) for one in style.weapons)
    return [Wielded(one, Item(id=one.id, entry=one.id)) for one in weapons if one]


def _needs_both_hands(campaign: Campaign, item: Item) -> bool:
    thing = stats.thing_of(campaign, item)
    return isinstance(thing, Weapon) and thing.two_handed


@cached_by_identity
def shield_of(campaign: Campaign, character: Character) -> tuple[Item, Shield] | None:
    """The shield that the character can hold up, if any."""
    held = [item for item in character.items if item.place in HANDS and item.quantity and not item.shattered]
    for item in held:
        shield = stats.thing_of(campaign, item)
        if isinstance(shield, Shield) and item.place in stats.usable_hands(campaign, character):
            if any(_needs_both_hands(campaign, other) for other in held):
                return None
            return item, shield
    return None


def placed(campaign: Campaign, character: Character, item: Item, place: Place) -> Character:
    """The character with the item put somewhere. Whatever is in its way goes to the pack."""
    if place in HANDS and place not in stats.body_of(campaign, character).hands:
        place = "pack"
    if place in HANDS:
        for other in character.items:
            both = _needs_both_hands(campaign, item) or _needs_both_hands(campaign, other)
            if other.id != item.id and other.place in HANDS and (both or other.place == place):
                character = character.with_item(replace(other, place="pack"))
    return character.with_item(replace(item, place=place))


def trainings(campaign: Campaign, character: Character) -> list[Training]:
    """The character's styles, best first. There is always one, if only "untrained"."""
    if character.level is not None:
        return [Training("level", character.level)]
    known = []
    for skill, level in character.skills.items():
        style = campaign.find(Style, skill)
        if style and level:
            known.append(Training(style.name, level, style))
    return sorted(known, key=lambda one: -one.level) or [Training("untrained", 0)]


@cached_by_identity
def training(campaign: Campaign, character: Character) -> Training:
    """The style that the character has chosen, or else their best for the weapon in hand."""
    known = trainings(campaign, character)
    if len(known) == 1:
        return known[0]
    for one in known:
        if one.style and one.style.id == character.style:
            return one
    return best_training(campaign, character, first_wielded(campaign, character))


def best_training(campaign: Campaign, character: Character, way: Wielded) -> Training:
    """The character's best style that covers an attack, or else their best of all."""
    known = trainings(campaign, character)
    return next((one for one in known if one.covers(way)), known[0])


@cached_by_identity
def parrying(campaign: Campaign, character: Character) -> Wielded | None:
    """What the character parries with: a melee weapon, or bare hands in an unarmed style."""
    style = training(campaign, character).style
    if style:
        fights_unarmed = style.unarmed
    else:
        # A quick foe who was given no weapon is taken to fight unarmed.
        has_weapon = any(isinstance(stats.thing_of(campaign, item), Weapon) for item in character.items)
        fights_unarmed = character.level is not None and not has_weapon

    for way in wielded(campaign, character):
        if not way.is_missile and not way.weapon.natural and (way.item or fights_unarmed):
            return way
    return None


def ammunition_for(character: Character, weapon: Weapon) -> Item | None:
    """The character's largest stock of what the weapon shoots, which may have run out. None if there is none."""
    if not weapon.ammunition:
        return None
    stocks = [one for one in character.items if one.entry == weapon.ammunition and one.place != "stored"]
    return max(stocks, key=lambda one: one.quantity, default=None)
