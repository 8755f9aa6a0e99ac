"""Skill ratings: base, aptitude, culture, careers and experience."""

from collections import Counter
from dataclasses import replace

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.explained import (
    GM,
    Sum,
)
from cran_desktop.rules.core.formatting import plain
from cran_desktop.rules.core.messages import Named, message
from cran_desktop.rules.core.text import folded
from cran_desktop.rules.d100.character import stats
from cran_desktop.rules.d100.character.sheet import CareerTerm, Character
from cran_desktop.rules.d100.entries import Career, Culture, Skill
from cran_desktop.rules.model.campaign import Campaign

# A skill's id and its speciality, which is empty for a skill that has none.
SkillKey = tuple[str, str]

_BEST_TOLD = 8

_CULTURE = message("d100.term.culture", "culture")
_EXPERIENCE = message("d100.term.experience", "experience")


def title(campaign: Campaign, key: SkillKey) -> str:
    """A skill's name with any speciality, such as "Language (French)"."""
    skill, speciality = key
    name = campaign.name_of(skill)
    return f"{name} ({speciality})" if speciality else name


def named(campaign: Campaign, key: SkillKey) -> Named:
    """A skill's title, for a message."""
    return replace(campaign.named(key[0], "a skill"), name=title(campaign, key))


def culture_points(campaign: Campaign, character: Character) -> Counter[SkillKey]:
    """The points that the character's culture gives to each skill, the native language among them."""
    points = Counter[SkillKey]()
    if culture := campaign.find(Culture, character.culture):
        if culture.language_skill:
            points[culture.language_skill, character.language or culture.language] += culture.language_points
        for grant in culture.grants:
            speciality = grant.speciality or character.culture_specialities.get(grant.skill, "")
            points[grant.skill, speciality] += grant.points
    return points


def term_points(campaign: Campaign, term: CareerTerm) -> Counter[SkillKey]:
    """What one term gives, before the limit on career points."""
    points = Counter[SkillKey]()
    if career := campaign.find(Career, term.career):
        for skill, gain in zip(career.skills, campaign.table("term_points").values(), strict=False):
            points[skill, term.specialities.get(skill, "")] += gain
    return points


def career_points(campaign: Campaign, character: Character) -> Counter[SkillKey]:
    """The points that all the character's terms give to each skill, up to the limit."""
    points = Counter[SkillKey]()
    for term in character.terms:
        points += term_points(campaign, term)
    limit = campaign.number("career_limit")
    return Counter({key: min(gain, limit) for key, gain in points.items()})


def trained(campaign: Campaign, character: Character) -> set[SkillKey]:
    """The skills that have points from a culture, a career, experience or the GM."""
    practised = {one.key for one in character.practice if one.points or one.edit}
    return {*culture_points(campaign, character), *career_points(campaign, character), *practised}


def listed(campaign: Campaign, character: Character) -> list[SkillKey]:
    """Every skill on offer, and every speciality or retired skill that the character has."""
    own = {*trained(campaign, character), *(one.key for one in character.practice)}
    return sorted({*own, *((skill.id, "") for skill in campaign.offered(Skill))})


def known_spelling(campaign: Campaign, character: Character, skill: str, speciality: str) -> str:
    """A typed speciality as the character already spells it, if they have it.

    So "french " adds to French, and does not start a second rating.
    """
    typed = " ".join(speciality.split())
    known = (one for its_skill, one in listed(campaign, character) if its_skill == skill)
    return next((one for one in known if folded(one) == folded(typed)), typed)


def with_speciality(campaign: Campaign, character: Character, skill: str, speciality: str) -> Character:
    """Lists a new speciality, untrained, so that it can be rolled and gain experience."""
    name = campaign.get(Skill, skill).name
    speciality = known_spelling(campaign, character, skill, speciality)
    if not speciality:
        raise Refusal(f"Name the speciality of {name}.")
    key = (skill, speciality)
    if key in listed(campaign, character):
        raise Refusal(f"{character.name} already has {title(campaign, key)}.")
    return character.with_practice(character.practice_of(*key))


def ratings(campaign: Campaign, character: Character, keys: list[SkillKey]) -> dict[SkillKey, Sum]:
    """The rating of each skill: base + aptitude − 50 + culture + careers + experience, never clamped.

    Rating many at once works out culture and careers only once.
    """
    culture = culture_points(campaign, character)
    careers = career_points(campaign, character)
    experience = {one.key: one.points for one in character.practice}
    edits = {one.key: one.edit for one in character.practice}
    names = stats.characteristic_names(campaign)
    aptitudes = {key: stats.characteristic(campaign, character, key).value - stats.AVERAGE for key in names}
    rated = {}
    for key in keys:
        rating = Sum.of(stats.BASE, campaign.number("skill_base"))
        skill = campaign.find(Skill, key[0])
        if skill and skill.aptitude in names:
            rating = rating.plus(names[skill.aptitude], aptitudes[skill.aptitude])
        rating = rating.plus(_CULTURE, culture[key]).plus(stats.CAREERS, careers[key])
        rated[key] = rating.plus(_EXPERIENCE, experience.get(key, 0)).plus(GM, edits.get(key, 0))
    return rated


def trained_ratings(campaign: Campaign, character: Character) -> dict[SkillKey, Sum]:
    """The rating of each trained skill, in the order of their keys."""
    return ratings(campaign, character, sorted(trained(campaign, character)))


def best_in_words(campaign: Campaign, character: Character) -> list[str]:
    """The few highest of the trained skills, each such as "Dodge 62"."""
    rated = trained_ratings(campaign, character)
    best = sorted(rated, key=lambda key: -rated[key].value)[:_BEST_TOLD]
    return [f"{title(campaign, key)} {plain(rated[key].value)}" for key in best]


def rating(campaign: Campaign, character: Character, key: SkillKey) -> Sum:
    """The rating of one skill."""
    return ratings(campaign, character, [key])[key]


def with_use_noted(character: Character, key: SkillKey) -> Character:
    """Notes the skill for the next award of experience, which only the party gets."""
    if character.role != "party" or not key[0] or character.practice_of(*key).used:
        return character
    return character.with_practice(replace(character.practice_of(*key), used=True))
