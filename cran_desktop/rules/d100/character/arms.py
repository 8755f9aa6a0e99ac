"""What a d100 character attacks and resists with."""

from collections.abc import Callable
from dataclasses import dataclass

from cran_desktop.rules.core.caching import cached_by_identity
from cran_desktop.rules.core.explained import (
    Sum,
)
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.d100.character import skills, stats
from cran_desktop.rules.d100.character.sheet import Character
from cran_desktop.rules.d100.entries import Skill, Weapon
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.conditions import stops_defending

PUNCH = "punch"
DODGE = "dodge"
HELPLESS = "helpless"  # The name of what resists with 0.

_ATTACK = message("d100.term.attack", "attack")
_HELPLESS = message("d100.term.helpless", "helpless")


def weapons(campaign: Campaign, character: Character) -> dict[str, Weapon]:
    """The character's weapons by item id: those that are ready, then the others carried, then any bare fist."""
    found = {}
    for item in sorted(character.items, key=lambda item: not item.ready):
        thing = stats.thing_of(campaign, item)
        if isinstance(thing, Weapon) and item.quantity and not item.is_left_behind:
            found[item.id] = thing
    if found and all(weapon.natural for weapon in found.values()):
        return found
    found[PUNCH] = _fist(campaign)
    return found


@cached_by_identity
def _fist(campaign: Campaign) -> Weapon:
    return Weapon(id=PUNCH, name="Punch", skill=PUNCH, damage=f"{campaign.number('punch_dice')}d10")


def is_beast(campaign: Campaign, character: Character) -> bool:
    """There are no bodies in d100, so a beast is one whose weapons are all natural. It has no fist."""
    return PUNCH not in weapons(campaign, character)


def usual_weapon(campaign: Campaign, character: Character) -> Weapon:
    """The weapon in hand, or else the first that is carried, or else the fist."""
    return next(iter(weapons(campaign, character).values()))


@cached_by_identity
def attack_rating(campaign: Campaign, character: Character, weapon: Weapon) -> Sum:
    """The weapon's skill and its to-hit, with wounds and conditions."""
    if character.attack is not None:
        rating = Sum.of(_ATTACK, character.attack)
    else:
        skill = skills.rating(campaign, character, (weapon.skill, ""))
        rating = Sum.of(campaign.name_of(weapon.skill) or "no skill", skill.value)
    rating = rating.plus(weapon.name, weapon.to_hit).plus_all(stats.bonuses(character, "attack"))
    return stats.hindered(campaign, character, rating)


@dataclass(frozen=True)
class Resistance:
    """What someone resists melee with. `skill` is its id, where it is a skill."""

    name: str
    rating: Sum
    skill: str = ""


@cached_by_identity
def resistance(campaign: Campaign, character: Character, unaware: bool = False) -> Resistance:
    """What the character resists melee with: the best melee skill that they can use, or Dodge; 0 if helpless."""
    return _defending(campaign, character, unaware, _best_resisting_skill)


def dodge(campaign: Campaign, character: Character, unaware: bool = False) -> Resistance:
    """What the character dodges an area with; 0 if helpless."""
    return _defending(campaign, character, unaware, _dodge_skill)


def _defending(
    campaign: Campaign,
    character: Character,
    unaware: bool,
    skill_of: Callable[[Campaign, Character], tuple[str, int]],
) -> Resistance:
    """A quick foe's one defence, or else a skill, with wounds and conditions."""
    is_helpless = unaware or character.is_object or stops_defending(character)
    if is_helpless or stats.state(campaign, character) != "active":
        return Resistance(HELPLESS, Sum.of(_HELPLESS, 0))
    if character.defence is not None:
        skill = ""
        name = "defence"
        value = character.defence
    else:
        skill, value = skill_of(campaign, character)
        name = campaign.name_of(skill) or "no skill"
    rating = Sum.of(name, value).plus_all(stats.bonuses(character, "defence"))
    return Resistance(name, stats.hindered(campaign, character, rating), skill)


def _dodge_skill(campaign: Campaign, character: Character) -> tuple[str, int]:
    return DODGE, skills.rating(campaign, character, (DODGE, "")).value


def _best_resisting_skill(campaign: Campaign, character: Character) -> tuple[str, int]:
    """The id and rating of the best skill that can resist melee now. The id is empty if the campaign has none."""
    ready = (stats.thing_of(campaign, item) for item in character.items if item.ready and item.quantity)
    in_hand = {thing.skill for thing in ready if isinstance(thing, Weapon) and not thing.is_shot}
    usable = [
        (one.id, "")
        for one in campaign.offered(Skill)
        if one.defends == "always" or (one.defends == "with its weapon" and one.id in in_hand)
    ]
    rated = skills.ratings(campaign, character, usable or [("", "")])
    values = {skill: rating.value for (skill, _), rating in rated.items()}
    best = max(values, key=lambda skill: values[skill])
    return best, values[best]
