"""The history of every point that a CRAN character gained and spent. Its exp always add up to what is left."""

from dataclasses import replace

from cran_desktop.rules.core.messages import Message, Named, message
from cran_desktop.rules.cran.character import points
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.cran.entries import ATTRIBUTE_NAMES, ATTRIBUTES, Ability
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.sheet import HistoryLine


def _creation(campaign: Campaign, character: Character, date: str) -> tuple[HistoryLine, ...]:
    """What the sheet as it stands cost. The ids are the same in every copy, so a merge keeps each line once."""
    lines: list[tuple[str, Message, int, str]] = []

    def add(key: str, told: Message, amount: int, unit: str = "chp") -> None:
        lines.append((key, told, amount, unit))

    add(
        "chp",
        message("cran.history.starting_chp", "Starting character points"),
        campaign.number("starting_chp"),
    )
    for key in ATTRIBUTES:
        if cost := points.attribute_cost(campaign, character, key):
            add(key, _at_level(Named(key, ATTRIBUTE_NAMES[key]), character.attributes.score(key)), -cost)
    for one in character.abilities:
        if ability := campaign.find(Ability, one):
            add(
                f"ability-{one}",
                message("cran.history.ability", "{ability}", ability=ability.named("An ability")),
                -ability.cost,
            )
    if (excess := points.refund_claimed(campaign, character) - campaign.number("refund_limit")) > 0:
        add(
            "limit",
            message("cran.history.refund_limit", "Disadvantages beyond the limit refund nothing"),
            -excess,
        )
    if character.finished and (left := points.chp(campaign, character).left) > 0:
        add("lost", message("cran.history.lost", "Left over after creation, and lost"), -left)

    add(
        "exp",
        message("cran.history.starting_exp", "Starting experience"),
        campaign.number("starting_exp"),
        "exp",
    )
    for skill, level in character.skills.items():
        add(
            f"skill-{skill}",
            _at_level(campaign.named(skill, "A skill"), level),
            -points.skill_cost(campaign, level),
            "exp",
        )
    return tuple(
        HistoryLine.saying(told, id=f"start-{key}", kind="start", points=amount, unit=unit, date=date)
        for key, told, amount, unit in lines
    )


def _at_level(name: Named, level: int) -> Message:
    return message("cran.history.level", "{name} {level}", name=name, level=level)


def with_creation_history(campaign: Campaign, character: Character, date: str = "") -> Character:
    """With the lines of creation written down, as they must be before anything later changes the sheet."""
    if not points.has_budgets(character) or any(line.kind == "start" for line in character.history):
        return character
    return replace(character, history=(*_creation(campaign, character, date), *character.history))


def ledger(campaign: Campaign, character: Character) -> tuple[HistoryLine, ...]:
    """Oldest first."""
    history = with_creation_history(campaign, character).history
    unexplained = points.exp(campaign, character).left - sum(
        one.points for one in history if one.unit == "exp"
    )
    if not unexplained or not points.has_budgets(character):
        return history
    repriced = message("cran.history.repriced", "Changes since in prices, starting exp or skills")
    return (*history, HistoryLine.saying(repriced, id="repriced", kind="edit", points=unexplained))
