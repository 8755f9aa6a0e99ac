"""A skill or a characteristic, as the one kind of thing that is rolled against."""

from cran_desktop.rules.core.explained import Sum
from cran_desktop.rules.core.messages import Named
from cran_desktop.rules.d100.character import skills, stats
from cran_desktop.rules.d100.character.sheet import Character
from cran_desktop.rules.d100.character.skills import SkillKey
from cran_desktop.rules.d100.entries import Characteristic
from cran_desktop.rules.model.campaign import Campaign

# A skill is a tuple, and a characteristic a string.
Ability = SkillKey | Characteristic


def name_of(campaign: Campaign, ability: Ability) -> str:
    if isinstance(ability, tuple):
        return skills.title(campaign, ability)
    return stats.characteristic_names(campaign).get(ability, ability)


def named(campaign: Campaign, ability: Ability) -> Named:
    """Its name, for a message."""
    if isinstance(ability, tuple):
        return skills.named(campaign, ability)
    return Named(ability, name_of(campaign, ability))


def rating(campaign: Campaign, character: Character, ability: Ability) -> Sum:
    """The rating of a skill or characteristic, as the sheet lists it."""
    if isinstance(ability, tuple):
        return skills.rating(campaign, character, ability)
    return stats.characteristic(campaign, character, ability)


def as_rolled(campaign: Campaign, character: Character, ability: Ability) -> Sum:
    """The rating with wounds and conditions."""
    whole = Sum.of(name_of(campaign, ability), rating(campaign, character, ability).value)
    return stats.hindered(campaign, character, whole)
