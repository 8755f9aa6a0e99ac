"""Career terms: what one gives, what it costs in age, and the history that they add up to."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import groupby

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.formatting import signed
from cran_desktop.rules.d100.character import creation, skills, stats
from cran_desktop.rules.d100.character.sheet import CareerTerm, Character
from cran_desktop.rules.d100.entries import Career, Grant, Skill
from cran_desktop.rules.model.campaign import Campaign

MAX_TERMS = 50


@dataclass(frozen=True)
class Change:
    """A number before and after."""

    name: str
    before: int
    after: int


@dataclass(frozen=True)
class TermOffer:
    """A term before it is taken. `capped` names the skills in which the limit on career points bites."""

    age: Change
    gains: tuple[Change, ...]
    losses: tuple[Change, ...]
    capped: tuple[str, ...]


def choices(campaign: Campaign, career_id: str) -> list[Skill]:
    """The career's skills for which the player names a speciality."""
    points = skills.term_points(campaign, CareerTerm(career=career_id))
    taught = (campaign.find(Skill, skill) for skill, _ in points)
    return [skill for skill in taught if skill and skill.specialised]


def term_of(campaign: Campaign, character: Character, career_id: str, typed: Mapping[str, str]) -> CareerTerm:
    """A term in a career, with the specialities that the player `typed`, by skill id."""
    specialities = {}
    for skill in choices(campaign, career_id):
        spelt = skills.known_spelling(campaign, character, skill.id, typed.get(skill.id, ""))
        specialities[skill.id] = Grant(skill=skill.id, speciality=spelt).speciality  # Refuses one too long.
    return CareerTerm(career=campaign.get(Career, career_id).id, specialities=specialities)


def losses(campaign: Campaign, younger: Character, older: Character) -> tuple[Change, ...]:
    """The characteristics that differ between two ages of one character."""
    changes = []
    for key, name in stats.characteristic_names(campaign).items():
        before = stats.characteristic(campaign, younger, key).value
        after = stats.characteristic(campaign, older, key).value
        if before != after:
            changes.append(Change(name, before, after))
    return tuple(changes)


def offer(campaign: Campaign, character: Character, term: CareerTerm) -> TermOffer:
    """What one more term would do for the character."""
    after = replace(character, terms=(*character.terms, term))
    points = skills.term_points(campaign, term)
    was = skills.ratings(campaign, character, list(points))
    now = skills.ratings(campaign, after, list(points))
    gained = skills.career_points(campaign, after) - skills.career_points(campaign, character)
    return TermOffer(
        Change("Age", stats.age(campaign, character).value, stats.age(campaign, after).value),
        tuple(Change(skills.title(campaign, key), was[key].value, now[key].value) for key in points),
        losses(campaign, character, after),
        tuple(skills.title(campaign, key) for key in points if gained[key] < points[key]),
    )


def why_not_serve(campaign: Campaign, character: Character, term: CareerTerm) -> str:
    """Why the character cannot take this term, or nothing if they can."""
    if len(character.terms) >= MAX_TERMS:
        return f"Nobody can serve more than {MAX_TERMS} terms."
    unnamed = [skill.name for skill in choices(campaign, term.career) if not term.specialities.get(skill.id)]
    return f"{campaign.name_of(term.career)} teaches {unnamed[0]}: say which first." if unnamed else ""


def with_term(campaign: Campaign, character: Character, term: CareerTerm) -> Character:
    """The character with one more term served. Raises Refusal with the reason why not."""
    if why_not := why_not_serve(campaign, character, term):
        raise Refusal(why_not)
    return creation.with_terms(character, (*character.terms, term))


def without_term(character: Character, index: int) -> Character:
    return creation.with_terms(character, character.terms[:index] + character.terms[index + 1 :])


@dataclass(frozen=True)
class CareerRow:
    """One stretch of a character's past, in words: their ages, their career or culture, and what it taught."""

    ages: str
    career: str
    learnt: str


def terms_summary(names: Iterable[str]) -> str:
    """Terms in their order, with those in a row counted: "Docker, Doctor × 3"."""
    runs = [(name, len(list(run))) for name, run in groupby(names)]
    return ", ".join(f"{name} × {count}" if count > 1 else name for name, count in runs)


def career_history(campaign: Campaign, character: Character) -> list[CareerRow]:
    """A row for each term, with the points that it really gave."""
    start = campaign.number("starting_age")
    length = campaign.number("term_years")
    # The career points after no term, after one, and so on.
    totals = [
        skills.career_points(campaign, replace(character, terms=character.terms[:served]))
        for served in range(len(character.terms) + 1)
    ]
    rows = []
    for index, term in enumerate(character.terms):
        gained = totals[index + 1] - totals[index]
        since = start + index * length
        taught = (key for key in skills.term_points(campaign, term) if gained[key])
        learnt = ", ".join(f"{skills.title(campaign, key)} {signed(gained[key])}" for key in taught)
        rows.append(CareerRow(f"{since}–{since + length}", campaign.name_of(term.career), learnt))
    return rows


def upbringing(campaign: Campaign, character: Character) -> CareerRow:
    """The row for the years before any career, with what the culture taught."""
    points = skills.culture_points(campaign, character)
    learnt = ", ".join(f"{skills.title(campaign, key)} {signed(gain)}" for key, gain in points.items())
    culture = campaign.name_of(character.culture) or "No culture"
    return CareerRow(f"0–{campaign.number('starting_age')}", culture, learnt)
