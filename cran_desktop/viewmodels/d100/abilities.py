"""A character's skills and characteristics as lists."""

from dataclasses import dataclass

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.explained import Sum
from cran_desktop.rules.core.formatting import plain
from cran_desktop.rules.core.text import folded, joined_key
from cran_desktop.rules.d100.character import skills, stats
from cran_desktop.rules.d100.character.ratings import Ability
from cran_desktop.rules.d100.character.sheet import Character
from cran_desktop.rules.d100.entries import Skill
from cran_desktop.rules.d100.session import experience
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.viewmodels.shared.rows import Row

NONE_YET = "This campaign has none yet. The GM adds them on the Campaign screen."


def key_of(ability: Ability) -> str:
    """An ability as one text, which lists want for a key."""
    return joined_key(ability) if isinstance(ability, tuple) else ability


@dataclass(frozen=True)
class Rated:
    """A skill or a characteristic, with a character's rating in it.

    `wants_speciality` marks the bare line of a skill such as Language, which stands for any not yet named.
    """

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
        """The skill's id and its speciality. A characteristic has neither."""
        assert isinstance(self.ability, tuple)
        return self.ability

    def choice_row(self, with_rating: bool) -> Row:
        """Its row in a list to choose from."""
        return Row(
            self.key,
            [self.label, self.category, plain(self.rating.value) if with_rating else ""],
            tips={0: self.description},
            tones={1: "muted"},
            strong=self.trained and with_rating,
            words=(self.label, self.category, self.description),
        )


def named_speciality(skill: str, typed: str) -> str:
    """The speciality as it was typed. Raises Refusal, naming the skill, if it is blank."""
    if not typed.strip():
        raise Refusal(f"Name the speciality of {skill}.")
    return typed


def characteristics(campaign: Campaign, character: Character) -> list[Rated]:
    return [
        Rated(key, name, stats.characteristic(campaign, character, key), "Characteristic")
        for key, name in stats.characteristic_names(campaign).items()
    ]


def skill_list(campaign: Campaign, character: Character) -> list[Rated]:
    """Every skill: the trained ones, best first, and then the others by name."""
    trained = skills.trained(campaign, character)
    names = stats.characteristic_names(campaign)
    used = set(experience.used(character))
    rows = [
        Rated(
            ability=key,
            name=skills.title(campaign, key),
            rating=rating,
            category=skill.category,
            aptitude=names.get(skill.aptitude, ""),
            description=skill.description,
            trained=key in trained,
            used=key in used,
            wants_speciality=skill.specialised and not key[1] and key not in trained,
        )
        for key, rating in skills.ratings(campaign, character, skills.listed(campaign, character)).items()
        if (skill := campaign.find(Skill, key[0]))
    ]
    return sorted(rows, key=_place_in_list)


def _place_in_list(one: Rated) -> tuple[bool, int, str]:
    rank = -one.rating.value if one.trained else 0
    return not one.trained, rank, folded(one.name)


def everything(campaign: Campaign, character: Character) -> list[Rated]:
    """The trained skills, then the characteristics, then the other skills."""
    rows = skill_list(campaign, character)
    trained = sum(one.trained for one in rows)
    return [*rows[:trained], *characteristics(campaign, character), *rows[trained:]]
