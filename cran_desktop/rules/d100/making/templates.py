"""d100 templates: taking one from a sheet, and building a legal character from one."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random
from typing import Annotated

from cran_desktop.rules.d100.character import careers, creation, stats
from cran_desktop.rules.d100.character.gear import GEAR_HOOKS
from cran_desktop.rules.d100.character.sheet import Character
from cran_desktop.rules.d100.entries import Career, Characteristic, Culture
from cran_desktop.rules.gear import kits
from cran_desktop.rules.gear.deals import Dealer
from cran_desktop.rules.interface.making_hooks import Made, not_on_offer, open_to_all
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.fields import FieldSpec
from cran_desktop.rules.model.sheet import Stamp
from cran_desktop.rules.model.templates import MAX_ROWS, Template, TemplateRow

UNNAMED_SPECIALITY = "General"
_MOST_POINTS = 1000


@dataclass(frozen=True, kw_only=True)
class Share(TemplateRow):
    """The points that a template adds to one characteristic."""

    characteristic: Annotated[Characteristic, FieldSpec("Characteristic")]
    points: Annotated[int, FieldSpec("Points", low=1, high=_MOST_POINTS)] = 10


@dataclass(frozen=True, kw_only=True)
class Service(TemplateRow):
    """One term of a template. `specialities` has one for each of the career's skills that needs it, with commas."""

    career: Annotated[str, FieldSpec("Career", required=True, refers=("career",))]
    specialities: Annotated[str, FieldSpec("Specialities")] = ""


@dataclass(frozen=True, kw_only=True)
class D100Template(Template):
    """A recipe for a d100 character. The d10s are no part of it: each character gets their own."""

    points: Annotated[tuple[Share, ...], FieldSpec("Points", most=MAX_ROWS)] = ()
    culture: Annotated[str, FieldSpec("Culture", refers=("culture",))] = ""
    language: Annotated[str, FieldSpec("Native language", "Empty for the culture's.")] = ""
    terms: Annotated[tuple[Service, ...], FieldSpec("Terms", most=careers.MAX_TERMS)] = ()

    @property
    def trades(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(term.career for term in reversed(self.terms)))


def template_of(campaign: Campaign, character: Character) -> D100Template:
    """A sheet's choices, without anything secret or retired. A foe's scores count as far as they are above average."""
    spread = character.points
    if character.scores is not None:
        spread = {key: score - stats.AVERAGE for key, score in character.scores.items()}
    culture = open_to_all(campaign, Culture).get(character.culture)
    offered = open_to_all(campaign, Career)
    terms = []
    for term in character.terms[: careers.MAX_TERMS]:
        if term.career in offered:
            named = [term.specialities.get(skill.id, "") for skill in careers.choices(campaign, term.career)]
            terms.append(Service(career=term.career, specialities=", ".join(named).rstrip(", ")))
    return D100Template(
        id="",
        name=D100Template.noun,
        points=tuple(Share(characteristic=key, points=more) for key, more in spread.items() if more > 0),
        culture=culture.id if culture else "",
        language=character.language if culture and character.language != culture.language else "",
        terms=tuple(terms),
        kit=kits.kit_of(campaign, character),
    )


def specialities_of(campaign: Campaign, term: Service) -> dict[str, str]:
    """By skill id, the specialities that a template's term names."""
    named = (one.strip() for one in term.specialities.split(","))
    asked = careers.choices(campaign, term.career)
    return {skill.id: one for skill, one in zip(asked, named, strict=False) if one}


def build(
    campaign: Campaign, template: D100Template, blank: Character, random: Random, stamp: Callable[[], Stamp]
) -> Made[Character]:
    """The template's character with fresh d10s, cut down if need be to the campaign's points and money."""
    cuts = not_on_offer(campaign, [template.culture, *(term.career for term in template.terms)])
    names = stats.characteristic_names(campaign)
    wanted = {row.characteristic: row.points for row in template.points if row.characteristic in names}
    character = with_spread(campaign, creation.with_dice_rolled(campaign, blank, random), wanted)
    if character.points != wanted:
        limits = f"{campaign.number('points')} points and scores of {campaign.number('highest')}"
        cuts.append(f"Characteristics are cut to fit {limits}.")
    character = with_past(campaign, character, template)
    return kits.fitted_out(Dealer(campaign, GEAR_HOOKS, stamp), Made(character, tuple(cuts)), template.kit)


def with_spread(campaign: Campaign, character: Character, wanted: dict[Characteristic, int]) -> Character:
    """The character with those points, or with the same share of each if there are too few."""
    budget = max(0, campaign.number("points"))
    total = max(1, budget, sum(wanted.values()))
    spread = {}
    for key, points in wanted.items():
        room = campaign.number("highest") - stats.as_created(campaign, character, key).value
        spread[key] = min(points * budget // total, room)
    return replace(character, points={key: points for key, points in spread.items() if points > 0})


def with_past(campaign: Campaign, character: Character, template: D100Template) -> Character:
    """The character with the template's culture, or else the campaign's first, and its terms."""
    cultures = open_to_all(campaign, Culture)
    if cultures:
        culture = template.culture if template.culture in cultures else next(iter(cultures))
        character = creation.with_culture(campaign, replace(character, language=template.language), culture)
    for grant in creation.open_grants(campaign, character):
        character = creation.with_culture_speciality(character, grant.skill, UNNAMED_SPECIALITY)
    offered = open_to_all(campaign, Career)
    for term in template.terms:
        if term.career in offered:
            unnamed = {skill.id: UNNAMED_SPECIALITY for skill in careers.choices(campaign, term.career)}
            served = careers.term_of(
                campaign, character, term.career, unnamed | specialities_of(campaign, term)
            )
            character = careers.with_term(campaign, character, served)
    return character
