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
    taught = (
        campaign.find(Skill, skill) for skill, _ in skills.term_points(campaign, CareerTerm(career=career_id))
    )
    return [skill for skill in taught if skill and skill.specialised]


def term_of(campaign: Campaign, character: Character, career_id: str, typed: Mapping[str, str]) -> CareerTerm:
    chosen = (
        Grant(
            skill=one.id, speciality=skills.known_spelling(campaign, character, one.id, typed.get(one.id, ""))
        )
        for one in choices(campaign, career_id)
    )
    return CareerTerm(
        career=campaign.get(Career, career_id).id, specialities={c.skill: c.speciality for c in chosen}
    )


def losses(campaign: Campaign, younger: Character, older: Character) -> tuple[Change, ...]:
    """The characteristics that differ between two ages of one character."""
    shifts = (
        Change(name, *(stats.characteristic(campaign, one, key).value for one in (younger, older)))
        for key, name in stats.characteristic_names(campaign).items()
    )
    return tuple(shift for shift in shifts if shift.before != shift.after)


def offer(campaign: Campaign, character: Character, term: CareerTerm) -> TermOffer:
    after = replace(character, terms=(*character.terms, term))
    points = skills.term_points(campaign, term)
    was, now = (skills.ratings(campaign, one, list(points)) for one in (character, after))
    gained = skills.career_points(campaign, after) - skills.career_points(campaign, character)
    return TermOffer(
        Change("Age", stats.age(campaign, character).value, stats.age(campaign, after).value),
        tuple(Change(skills.title(campaign, key), was[key].value, now[key].value) for key in points),
        losses(campaign, character, after),
        tuple(skills.title(campaign, key) for key in points if gained[key] < points[key]),
    )


def why_not_serve(campaign: Campaign, character: Character, term: CareerTerm) -> str:
    if len(character.terms) >= MAX_TERMS:
        return f"Nobody can serve more than {MAX_TERMS} terms."
    unnamed = [skill.name for skill in choices(campaign, term.career) if not term.specialities.get(skill.id)]
    return f"{campaign.name_of(term.career)} teaches {unnamed[0]}: say which first." if unnamed else ""


def with_term(campaign: Campaign, character: Character, term: CareerTerm) -> Character:
    if why_not := why_not_serve(campaign, character, term):
        raise Refusal(why_not)
    return creation.with_terms(character, (*character.terms, term))


def without_term(character: Character, index: int) -> Character:
    return creation.with_terms(character, character.terms[:index] + character.terms[index + 1 :])


@dataclass(frozen=True)
class CareerRow:
    ages: str
    career: str
    learnt: str


def terms_summary(names: Iterable[str]) -> str:
    """Terms in their order, with those in a row counted: "Docker, Doctor × 3"."""
    runs = [(name, len(list(run))) for name, run in groupby(names)]
    return ", ".join(f"{name} × {count}" if count > 1 else name for name, count in runs)


def career_history(campaign: Campaign, character: Character) -> list[CareerRow]:
    """A chapter for each term, with the points that it really gave."""
    start = campaign.number("starting_age")
    length = campaign.number("term_years")
    totals = [
        skills.career_points(campaign, replace(character, terms=character.terms[:served]))
        for served in range(len(character.terms) + 1)
    ]
    chapters = []
    for index, term in enumerate(character.terms):
        gained = totals[index + 1] - totals[index]
        since = start + index * length
        taught = (key for key in skills.term_points(campaign, term) if gained[key])
        learnt = ", ".join(f"{skills.title(campaign, key)} {signed(gained[key])}" for key in taught)
        chapters.append(CareerRow(f"{since}–{since + length}", campaign.name_of(term.career), learnt))
    return chapters


def upbringing(campaign: Campaign, character: Character) -> CareerRow:
    points = skills.culture_points(campaign, character)
    learnt = ", ".join(f"{skills.title(campaign, key)} {signed(gain)}" for key, gain in points.items())
    return CareerRow(
        f"0–{campaign.number('starting_age')}", campaign.name_of(character.culture) or "No culture", learnt
    )
