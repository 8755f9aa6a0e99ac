"""Spending chp on attributes and special abilities, which is done only while a character is created."""

from dataclasses import replace

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.cran.body import Hand
from cran_desktop.rules.cran.character import ledger, legality, points
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.cran.entries import ATTRIBUTES
from cran_desktop.rules.cran.equipment import Place
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.sheet import Stamp

FIXED = "Creation is over: only a GM edit changes attributes and special abilities now."


def being_created(character: Character) -> bool:
    """Whether this is a party member who is still spending their starting points."""
    return points.has_budgets(character) and not character.finished


def _check_open(character: Character) -> None:
    """Raises Refusal once creation is over."""
    if points.is_fixed(character):
        raise Refusal(FIXED)


def with_score(character: Character, key: str, score: int) -> Character:
    """The character with one attribute at that score, whether or not creation is over."""
    return replace(character, attributes=replace(character.attributes, **{key: score}))


def with_attribute(character: Character, key: str, score: int) -> Character:
    """The character with one attribute bought at that score.

    A player may overspend on the way; `finish` is what insists on the budget.
    """
    _check_open(character)
    return with_score(character, key, score)


def can_raise_an_attribute(campaign: Campaign, character: Character) -> bool:
    """Whether the chp that are left would buy one more point of any attribute."""
    left = points.chp(campaign, character).left
    for key in ATTRIBUTES:
        table = points.cost_table(campaign, key)
        score = character.attributes.score(key)
        if score + 1 in table and table[score + 1] - table.get(score, 0) <= left:
            return True
    return False


def with_price(character: Character, key: str, chp: int) -> Character:
    """The character with the GM's price for their present score, which counts only beyond the cost table."""
    score = character.attributes.score(key)
    return replace(character, prices={**character.prices, f"{key} {score}": chp})


def with_ability(character: Character, ability_id: str) -> Character:
    _check_open(character)
    each_once = dict.fromkeys((*character.abilities, ability_id))
    return replace(character, abilities=tuple(each_once))


def without_ability(character: Character, ability_id: str) -> Character:
    _check_open(character)
    return replace(character, abilities=tuple(one for one in character.abilities if one != ability_id))


def with_main_hand(character: Character, hand: Hand) -> Character:
    """The character with another main hand. What is held changes hands too."""
    _check_open(character)
    if hand == character.main_hand:
        return character
    other: dict[Place, Place] = {hand: character.main_hand, character.main_hand: hand}
    items = tuple(replace(item, place=other.get(item.place, item.place)) for item in character.items)
    return replace(character, main_hand=hand, items=items)


def why_not_finish(campaign: Campaign, character: Character) -> str:
    """What is still illegal, a line for each. Empty if creation can be finished."""
    return "\n".join(one.text for one in legality.problems(campaign, character) if not one.warning)


def finish(campaign: Campaign, character: Character, stamp: Stamp) -> Character:
    """Ends creation, or raises Refusal if the character is not legal.

    Chp that are left are lost; exp are banked.
    """
    if obstacles := why_not_finish(campaign, character):
        raise Refusal(f"{character.name} is not legal yet. {obstacles}")
    return ledger.with_creation_history(campaign, replace(character, finished=True), stamp.date)
