"""The history of every point that a CRAN character gained and spent. Its exp always add up to what is left."""

from collections.abc import Iterator
from dataclasses import replace

from cran_desktop.rules.core.messages import Message, Named, message
from cran_desktop.rules.cran.character import points
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.cran.entries import ATTRIBUTE_NAMES, ATTRIBUTES, Ability
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.sheet import HistoryLine


def _creation(campaign: Campaign, character: Character, date: str) -> tuple[HistoryLine, ...]:
    """The lines for what the sheet as it stands cost.

    The ids are the same in every copy, so a merge keeps each line once.
    """
    lines = []
    for unit, items in (("chp", _chp_items(campaign, character)), ("exp", _exp_items(campaign, character))):
        for key, what, amount in items:
            lines.append(
                HistoryLine.saying(what, id=f"start-{key}", kind="start", points=amount, unit=unit, date=date)
            )
    return tuple(lines)


def _chp_items(campaign: Campaign, character: Character) -> Iterator[tuple[str, Message, int]]:
    """The starting chp and all that they went on: for each a key, its words, and the points."""
    starting = message("cran.history.starting_chp", "Starting character points")
    yield "chp", starting, campaign.number("starting_chp")

    for key in ATTRIBUTES:
        cost = points.attribute_cost(campaign, character, key)
        if cost:
            name = Named(key, ATTRIBUTE_NAMES[key])
            yield key, _at_level(name, character.attributes.score(key)), -cost

    for ability_id in character.abilities:
        ability = campaign.find(Ability, ability_id)
        if ability:
            what = message("cran.history.ability", "{ability}", ability=ability.named("An ability"))
            yield f"ability-{ability_id}", what, -ability.cost

    excess = points.refund_claimed(campaign, character) - campaign.number("refund_limit")
    if excess > 0:
        what = message("cran.history.refund_limit", "Disadvantages beyond the limit refund nothing")
        yield "limit", what, -excess

    left = points.chp(campaign, character).left
    if character.finished and left > 0:
        yield "lost", message("cran.history.lost", "Left over after creation, and lost"), -left


def _exp_items(campaign: Campaign, character: Character) -> Iterator[tuple[str, Message, int]]:
    """The starting exp and the skills that they went on: for each a key, its words, and the points."""
    yield "exp", message("cran.history.starting_exp", "Starting experience"), campaign.number("starting_exp")
    for skill, level in character.skills.items():
        what = _at_level(campaign.named(skill, "A skill"), level)
        yield f"skill-{skill}", what, -points.skill_cost(campaign, level)


def _at_level(name: Named, level: int) -> Message:
    return message("cran.history.level", "{name} {level}", name=name, level=level)


def with_creation_history(campaign: Campaign, character: Character, date: str = "") -> Character:
    """The character with the lines of creation written down, as they must be before any later change."""
    if not points.has_budgets(character) or any(line.kind == "start" for line in character.history):
        return character
    return replace(character, history=(*_creation(campaign, character, date), *character.history))


def ledger(campaign: Campaign, character: Character) -> tuple[HistoryLine, ...]:
    """The character's history, oldest first, with a last line for any exp that it does not account for."""
    history = with_creation_history(campaign, character).history
    explained = sum(line.points for line in history if line.unit == "exp")
    unexplained = points.exp(campaign, character).left - explained
    if not unexplained or not points.has_budgets(character):
        return history
    repriced = message("cran.history.repriced", "Changes since in prices, starting exp or skills")
    return (*history, HistoryLine.saying(repriced, id="repriced", kind="edit", points=unexplained))
