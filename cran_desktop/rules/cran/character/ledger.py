"""The history of every point that a CRAN character gained and spent. Its exp always add up to what is left."""

from dataclasses import replace

from cran_desktop.rules.cran.character import points
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.cran.entries import ATTRIBUTE_NAMES, ATTRIBUTES, Ability
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.sheet import HistoryLine


def _creation(campaign: Campaign, character: Character, date: str) -> tuple[HistoryLine, ...]:
    """What the sheet as it stands cost. The ids are the same in every copy, so a merge keeps each line once."""
    lines = [("chp", "Starting character points", campaign.number("starting_chp"), "chp")]
    for key in ATTRIBUTES:
        if cost := points.attribute_cost(campaign, character, key):
            lines.append((key, f"{ATTRIBUTE_NAMES[key]} {character.attributes.score(key)}", -cost, "chp"))
    for one in character.abilities:
        if ability := campaign.find(Ability, one):
            lines.append((f"ability-{one}", ability.name, -ability.cost, "chp"))
    if (excess := points.refund_claimed(campaign, character) - campaign.number("refund_limit")) > 0:
        lines.append(("limit", "Disadvantages beyond the limit refund nothing", -excess, "chp"))
    if character.finished and (left := points.chp(campaign, character).left) > 0:
        lines.append(("lost", "Left over after creation, and lost", -left, "chp"))
    lines.append(("exp", "Starting experience", campaign.number("starting_exp"), "exp"))
    for skill, level in character.skills.items():
        cost = points.skill_cost(campaign, level)
        lines.append((f"skill-{skill}", f"{campaign.name_of(skill)} {level}", -cost, "exp"))
    return tuple(
        HistoryLine(id=f"start-{key}", kind="start", text=text, points=amount, unit=unit, date=date)
        for key, text, amount, unit in lines
    )


def opened(campaign: Campaign, character: Character, date: str = "") -> Character:
    """With the lines of creation written down, as they must be before anything later changes the sheet."""
    if not points.has_budgets(character) or any(deed.kind == "start" for deed in character.history):
        return character
    return replace(character, history=(*_creation(campaign, character, date), *character.history))


def ledger(campaign: Campaign, character: Character) -> tuple[HistoryLine, ...]:
    """Oldest first."""
    deeds = opened(campaign, character).history
    unexplained = points.exp(campaign, character).left - sum(one.points for one in deeds if one.unit == "exp")
    if not unexplained or not points.has_budgets(character):
        return deeds
    text = "Changes since in prices, starting exp or skills"
    return (*deeds, HistoryLine(id="repriced", kind="edit", text=text, points=unexplained))
