"""CRAN templates: taking one from a sheet, and building a legal character from one."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from random import Random
from typing import Annotated

from cran_desktop.rules.cran.character import creation, points
from cran_desktop.rules.cran.character.gear import GEAR_HOOKS
from cran_desktop.rules.cran.character.purchase import with_levels
from cran_desktop.rules.cran.character.sheet import MAX_SCORE, Character
from cran_desktop.rules.cran.entries import (
    ATTRIBUTES,
    MAX_LEVEL,
    SKILL_KINDS,
    Ability,
    Attribute,
    Learnable,
    Spell,
)
from cran_desktop.rules.gear import kits
from cran_desktop.rules.gear.deals import Dealer
from cran_desktop.rules.interface.making_hooks import Made, not_on_offer, open_to_all
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.fields import FieldSpec
from cran_desktop.rules.model.records import Entry
from cran_desktop.rules.model.sheet import Stamp
from cran_desktop.rules.model.templates import MAX_ROWS, Template, TemplateRow

AVERAGE = 10


@dataclass(frozen=True, kw_only=True)
class Score(TemplateRow):
    """One attribute of a template. Those that it does not list are 10."""

    attribute: Annotated[Attribute, FieldSpec("Attribute")]
    score: Annotated[int, FieldSpec("Score", low=1, high=MAX_SCORE)] = AVERAGE + 1


@dataclass(frozen=True, kw_only=True)
class SkillLevel(TemplateRow):
    """One skill of a template."""

    skill: Annotated[str, FieldSpec("Skill", required=True, refers=SKILL_KINDS)]
    level: Annotated[int, FieldSpec("Level", low=1, high=MAX_LEVEL)] = 1


@dataclass(frozen=True, kw_only=True)
class CranTemplate(Template):
    """A recipe for a CRAN character."""

    attributes: Annotated[tuple[Score, ...], FieldSpec("Attributes", "Any other is 10.", most=MAX_ROWS)] = ()
    abilities: Annotated[tuple[str, ...], FieldSpec("Special abilities", refers=("ability",))] = ()
    skills: Annotated[tuple[SkillLevel, ...], FieldSpec("Skills", most=MAX_ROWS)] = ()
    spell_book: Annotated[
        tuple[str, ...],
        FieldSpec("Spell book", "If one is required and this is empty, all within reach.", refers=("spell",)),
    ] = ()

    @property
    def trades(self) -> tuple[str, ...]:
        return tuple(row.skill for row in sorted(self.skills, key=lambda row: -row.level))


def template_of(campaign: Campaign, character: Character) -> CranTemplate:
    """What a sheet has bought, without anything secret or retired."""
    offered = open_to_all(campaign, Entry)
    scores = (Score(attribute=key, score=character.attributes.score(key)) for key in ATTRIBUTES)
    best_first = sorted(character.skills.items(), key=lambda pair: -pair[1])
    skills = [SkillLevel(skill=key, level=level) for key, level in best_first if level and key in offered]
    return CranTemplate(
        id="",
        name=CranTemplate.noun,
        attributes=tuple(one for one in scores if one.score != AVERAGE),
        abilities=tuple(one for one in character.abilities if one in offered),
        skills=tuple(skills[:MAX_ROWS]),
        spell_book=tuple(one for one in character.spell_book if one in offered),
        kit=kits.kit_of(campaign, character),
    )


def build(
    campaign: Campaign, template: CranTemplate, blank: Character, random: Random, stamp: Callable[[], Stamp]
) -> Made[Character]:
    """The template's character, cut down if need be to the campaign's chp, exp and money. No dice are rolled."""
    abilities = open_to_all(campaign, Ability)
    skills = open_to_all(campaign, Learnable)
    wanted = replace(
        blank,
        attributes=replace(blank.attributes, **{row.attribute: row.score for row in template.attributes}),
        abilities=tuple(one for one in dict.fromkeys(template.abilities) if one in abilities),
        skills={row.skill: row.level for row in template.skills if row.skill in skills},
    )
    cuts = not_on_offer(campaign, [*template.abilities, *(row.skill for row in template.skills)])
    character = _within_exp(campaign, _within_chp(campaign, wanted))
    if (character.attributes, character.abilities) != (wanted.attributes, wanted.abilities):
        cuts.append(f"Attributes and abilities are cut to fit {campaign.number('starting_chp')} chp.")
    if character.skills != wanted.skills:
        cuts.append(f"Skills are cut to fit {campaign.number('starting_exp')} exp.")
    character = replace(character, spell_book=_spell_book(campaign, template, character))
    return kits.fitted_out(Dealer(campaign, GEAR_HOOKS, stamp), Made(character, tuple(cuts)), template.kit)


def _spell_book(campaign: Campaign, template: CranTemplate, character: Character) -> tuple[str, ...]:
    spells = open_to_all(campaign, Spell)
    if template.spell_book or campaign.text("spell_books") != "required":
        return tuple(one for one in dict.fromkeys(template.spell_book) if one in spells)
    return tuple(key for key, one in spells.items() if character.skills.get(one.college, -1) >= one.minimum)


def _least_cut(now: Mapping[str, int], at_first: Mapping[str, int]) -> str:
    """Which cost is still the largest share of what it was. Lowering that one keeps the character's shape."""
    return max(now, key=lambda key: (now[key] / max(1, at_first[key]), -at_first[key]))


def _within_chp(campaign: Campaign, character: Character) -> Character:
    """The character with every score in the cost table, and no more chp spent than there are.

    Scores above the average come down first, then the dearest advantages go, and only then do other scores fall.
    """
    tables: dict[str, dict[int, int]] = {key: points.cost_table(campaign, key) for key in ATTRIBUTES}
    for key, table in tables.items():
        wanted = character.attributes.score(key)
        distances = {score: abs(score - wanted) for score in table if 1 <= score <= MAX_SCORE}
        character = creation.with_score(
            character, key, min(distances, key=distances.__getitem__, default=wanted)
        )
    at_first = {key: points.attribute_cost(campaign, character, key) or 0 for key in tables}

    while points.chp(campaign, character).left < 0:
        scores = {key: character.attributes.score(key) for key in tables}
        below = {key: [one for one in table if 1 <= one < scores[key]] for key, table in tables.items()}
        costs = {key: tables[key].get(scores[key], 0) for key in tables if below[key]}
        raised = {key: cost for key, cost in costs.items() if scores[key] > AVERAGE}
        prices = {one: campaign.get(Ability, one).cost for one in character.abilities}
        if not raised and max(prices.values(), default=0) > 0:
            character = creation.without_ability(character, max(prices, key=prices.__getitem__))
        elif costs:
            key = _least_cut(raised or costs, at_first)
            character = creation.with_score(character, key, max(below[key]))
        else:
            break  # The house rules allow no legal character, as the sheet will say.
    return character


def _within_exp(campaign: Campaign, character: Character) -> Character:
    at_first = {skill: points.skill_cost(campaign, level) for skill, level in character.skills.items()}
    levels = dict(character.skills)
    costs = dict(at_first)
    while costs and sum(costs.values()) > campaign.number("starting_exp"):
        skill = _least_cut(costs, at_first)
        levels[skill] -= 1
        costs[skill] = points.skill_cost(campaign, levels[skill])
        if not levels[skill]:
            del costs[skill]
    return with_levels(character, levels)
