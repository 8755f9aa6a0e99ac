"""A character's skills and characteristics as lists."""

from dataclasses import dataclass

from cran_desktop.rules.core.explained import Sum
from cran_desktop.rules.core.text import folded
from cran_desktop.rules.d100.character import skills, stats
from cran_desktop.rules.d100.character.ratings import Ability
from cran_desktop.rules.d100.character.sheet import Character
from cran_desktop.rules.d100.entries import Skill
from cran_desktop.rules.d100.session import experience
from cran_desktop.rules.model.campaign import Campaign


def key_of(ability: Ability) -> str:
    """One text, as lists want for a key. No name holds the separator."""
    return "\x1f".join(ability) if isinstance(ability, tuple) else ability


@dataclass(frozen=True)
class Rated:
    """`wants_speciality` marks the bare line of a skill such as Language, which stands for any not yet named."""

    ability: Ability
    name: str
    rating: Sum
    category: str = ""
    aptitude: str = ""
    description: str = ""
    trained: bool = False
    used: bool = False
    wants_speciality: bool = False

    @property
    def key(self) -> str:
        return key_of(self.ability)

    @property
    def label(self) -> str:
        return f"{self.name}…" if self.wants_speciality else self.name

    @property
    def skill(self) -> skills.SkillKey:
        assert isinstance(self.ability, tuple)
        return self.ability


def characteristics(campaign: Campaign, character: Character) -> list[Rated]:
    return [
        Rated(key, name, stats.characteristic(campaign, character, key), "Characteristic")
        for key, name in stats.characteristic_names(campaign).items()
    ]


def skill_list(campaign: Campaign, character: Character) -> list[Rated]:
    """The trained first, best first; then the others by name."""
    trained = skills.trained(campaign, character)
    names = stats.characteristic_names(campaign)
    used = set(experience.used(character))
    rows = [
        Rated(
            key,
            skills.title(campaign, key),
            rating,
            skill.category,
            names.get(skill.aptitude, ""),
            skill.description,
            key in trained,
            key in used,
            skill.specialised and not key[1] and key not in trained,
        )
        for key, rating in skills.ratings(campaign, character, skills.listed(campaign, character)).items()
        if (skill := campaign.find(Skill, key[0]))
    ]
    return sorted(rows, key=lambda one: (not one.trained, -one.rating.value * one.trained, folded(one.name)))


def everything(campaign: Campaign, character: Character) -> list[Rated]:
    rows = skill_list(campaign, character)
    trained = sum(one.trained for one in rows)
    return [*rows[:trained], *characteristics(campaign, character), *rows[trained:]]
