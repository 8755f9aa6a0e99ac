"""What a d100 character attacks and resists with."""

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

PUNCH = "punch"

_ATTACK = message("d100.term.attack", "attack")
_HELPLESS = message("d100.term.helpless", "helpless")


def weapons(campaign: Campaign, character: Character) -> dict[str, Weapon]:
    """By item id: those that are ready, then the others carried, then the bare fist."""
    items = sorted((item for item in character.items if item.quantity), key=lambda item: not item.ready)
    carried = {
        item.id: thing for item in items if isinstance(thing := stats.thing_of(campaign, item), Weapon)
    }
    punch = Weapon(id=PUNCH, name="Punch", skill=PUNCH, damage=f"{campaign.number('punch_dice')}d10")
    return {**carried, PUNCH: punch}


def usual_weapon(campaign: Campaign, character: Character) -> Weapon:
    return next(iter(weapons(campaign, character).values()))


@cached_by_identity
def attack_rating(campaign: Campaign, character: Character, weapon: Weapon) -> Sum:
    if character.attack is not None:
        rating = Sum.of(_ATTACK, character.attack)
    else:
        skill = skills.rating(campaign, character, (weapon.skill, ""))
        rating = Sum.of(campaign.name_of(weapon.skill) or "no skill", skill.value)
    rating = rating.plus(weapon.name, weapon.to_hit).plus_all(stats.bonuses(character, "attack"))
    return stats.hindered(campaign, character, rating)


@dataclass(frozen=True)
class Resistance:
    name: str
    rating: Sum
    skill: str = ""


@cached_by_identity
def resistance(campaign: Campaign, character: Character, unaware: bool = False) -> Resistance:
    """Against melee: the best melee skill that the character can use, or Dodge."""
    if unaware or character.is_object or stats.state(campaign, character) != "active":
        return Resistance("helpless", Sum.of(_HELPLESS, 0))
    skill = ""
    if character.defence is not None:
        name = "defence"
        value = character.defence
    else:
        ready = (stats.thing_of(campaign, item) for item in character.items if item.ready and item.quantity)
        in_hand = {thing.skill for thing in ready if isinstance(thing, Weapon) and not thing.max_range}
        usable = [
            (one.id, "")
            for one in campaign.offered(Skill)
            if one.defends == "always" or (one.defends == "with its weapon" and one.id in in_hand)
        ]
        rated = skills.ratings(campaign, character, usable or [("", "")])
        skill, _ = best = max(rated, key=lambda key: rated[key].value)
        name = campaign.name_of(skill) or "no skill"
        value = rated[best].value
    rating = Sum.of(name, value).plus_all(stats.bonuses(character, "defence"))
    return Resistance(name, stats.hindered(campaign, character, rating), skill)
