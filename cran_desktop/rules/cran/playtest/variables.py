"""What can be varied about a CRAN combatant in a playtest, and the standard fighters of its comparisons."""

from dataclasses import replace
from functools import partial

from cran_desktop.rules.cran.character import arms, ratings, stats
from cran_desktop.rules.cran.character.creation import with_score
from cran_desktop.rules.cran.character.quick import quick_character
from cran_desktop.rules.cran.character.sheet import MAX_SCORE, Attributes, Character
from cran_desktop.rules.cran.entries import ATTRIBUTE_NAMES, MAX_LEVEL, Style
from cran_desktop.rules.cran.equipment import Armour, Item, Shield, Weapon
from cran_desktop.rules.interface.simulation_hooks import Contender, Matchup, Variable
from cran_desktop.rules.model.campaign import Campaign

FIGHT_RULES = (
    "dodge",
    "defences",
    "maximum_damage",
    "under_strength",
    "stunned_def",
    "range",
    "size",
    "limb_share",
    "limb_rounding",
    "aim_head",
    "aim_arm",
    "aim_leg",
    "lame",
    "task_easy",
    "task_average",
    "task_hard",
)
_LEVEL = 4
_ST = 12
_DR = 2
_STANDARD = f"Everyone has level {_LEVEL}, ST {_ST} and DR {_DR}"


def _holding(campaign: Campaign, character: Character, weapon_id: str) -> Character:
    """The character with that weapon in hand, no natural ones, and as much ammunition as a fight can use."""
    weapon = campaign.get(Weapon, weapon_id)

    def is_natural(item: Item) -> bool:
        thing = stats.thing_of(campaign, item)
        return isinstance(thing, Weapon) and thing.natural

    others = tuple(one for one in character.items if not is_natural(one))
    item = Item(id="tried", entry=weapon.id, own=replace(weapon, ammunition=""))
    return arms.placed(campaign, replace(character, items=others), item, character.main_hand)


def _wearing(campaign: Campaign, character: Character, armour_id: str) -> Character:
    """The character in another suit of armour, or with no id in none."""

    def is_suit(item: Item) -> bool:
        thing = stats.thing_of(campaign, item)
        return isinstance(thing, Armour) and "body" in thing.covers

    items = [one for one in character.items if not is_suit(one)]
    if armour_id:
        items.append(Item(id="tried", entry=armour_id, place="worn"))
    return replace(character, items=tuple(items))


def _at_level(campaign: Campaign, character: Character, level: int) -> Character:
    """The character at another level in the style that they use."""
    style = arms.training(campaign, character).style
    if style is None:
        return replace(character, level=level)
    return replace(character, style=style.id, skills={**character.skills, style.id: level})


def _with_attribute(key: str, character: Character, score: int) -> Character:
    return with_score(character, key, score)


def _weapons(campaign: Campaign) -> list[Weapon]:
    return [weapon for weapon in campaign.offered(Weapon) if not weapon.natural]


def variables_of(campaign: Campaign, character: Character) -> list[Variable[Character]]:
    """What a what-if can vary about a character: level, attributes, weapon and armour."""
    training = arms.training(campaign, character)
    found = [
        Variable.around("Fighting level", training.level, partial(_at_level, campaign), range(MAX_LEVEL + 1))
    ]
    for key in ("ST", "AG", "HT", "IQ"):
        score = character.attributes.score(key)
        limits = range(1, MAX_SCORE + 1)
        found.append(Variable.around(ATTRIBUTE_NAMES[key], score, partial(_with_attribute, key), limits))

    held = next((way.item.entry for way in arms.wielded(campaign, character) if way.item), "")
    weapons = {}
    trainings = arms.trainings(campaign, character)
    for weapon in _weapons(campaign):
        way = arms.Wielded(weapon, Item(id="", entry=weapon.id))
        # A weapon that none of their styles covers is used at level 0, which needs no playtest.
        if any(one.covers(way) for one in trainings):
            weapons[weapon.id] = weapon.name
    suits = {one.id: one.name for one in campaign.offered(Armour) if "body" in one.covers}
    worn = next((one.entry for one in character.items if one.place == "worn" and one.entry in suits), "")
    return [
        *found,
        Variable(
            "Weapon", held, weapons, lambda sheet, key: _holding(campaign, replace(sheet, style=""), key)
        ),
        Variable("Armour", worn, {"": "No armour", **suits}, partial(_wearing, campaign)),
    ]


def _standard(entry: Weapon | Style) -> Character:
    """The standard fighter, with nothing in hand, under the id and name of the entry that they stand for."""
    return quick_character(entry.id, entry.name, Attributes(ST=_ST), _LEVEL, _DR, None, None)


def _contender(campaign: Campaign, character: Character, with_gear: bool = False) -> Contender[Character]:
    """A standard fighter, with their damage in words."""
    way = arms.wielded(campaign, character)[0]
    shield = arms.shield_of(campaign, character)
    blow = ratings.blow_with(campaign, character, arms.training(campaign, character), way)
    detail = f"{way.name} {blow}" if with_gear else str(blow)
    if shield:
        detail += f"; {shield[1].name.lower()}"
    return Contender(character, detail)


def _in_style(campaign: Campaign, style: Style) -> Character:
    """The standard fighter in one style, with the gear that it calls for."""
    character = replace(_standard(style), level=None, skills={style.id: _LEVEL})
    shields = sorted(campaign.offered(Shield), key=lambda shield: shield.pr)
    if style.shield and shields:
        middling = shields[len(shields) // 2]
        character = character.with_item(Item(id="shield", entry=middling.id, place="left hand"))
    weapon = next((one for one in style.weapons if campaign.find(Weapon, one)), None)
    return _holding(campaign, character, weapon) if weapon and not style.unarmed else character


def matchups(campaign: Campaign) -> list[Matchup[Character]]:
    """The comparisons on offer: of every weapon, and of every style."""

    def with_weapon(weapon: Weapon) -> Contender[Character]:
        return _contender(campaign, _holding(campaign, _standard(weapon), weapon.id))

    def in_style(style: Style) -> Contender[Character]:
        return _contender(campaign, _in_style(campaign, style), with_gear=True)

    style_method = f"{_STANDARD}, the style's first weapon, and a middling shield if it uses one."
    return [
        Matchup("Weapons", f"{_STANDARD}, and no shield.", _weapons(campaign), with_weapon, "sword"),
        Matchup("Styles", style_method, campaign.offered(Style), in_style, ""),
    ]
