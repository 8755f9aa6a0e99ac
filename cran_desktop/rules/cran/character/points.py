"""What attributes, abilities and skills cost, and how many chp and exp a character has left.

Everything is priced afresh from the campaign, so a house rule reaches every sheet at once and a file cannot
claim a lower price. What the GM gives for free is offset by an "edit" in the history.
"""

from dataclasses import dataclass

from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.cran.entries import ATTRIBUTES, PRIMARY, Ability
from cran_desktop.rules.model.campaign import Campaign


@dataclass(frozen=True)
class Budget:
    """A character's chp or exp: how many they have had, and how many are spent."""

    total: int
    spent: int

    @property
    def left(self) -> int:
        return self.total - self.spent


def cost_table(campaign: Campaign, key: str) -> dict[int, int]:
    """The chp that each score of an attribute costs."""
    return campaign.table("primary_costs" if key in PRIMARY else "secondary_costs")


def attribute_cost(campaign: Campaign, character: Character, key: str) -> int | None:
    """The chp that the character's score in one attribute costs.

    None for a score beyond the table that the GM has not priced.
    """
    score = character.attributes.score(key)
    return cost_table(campaign, key).get(score, character.prices.get(f"{key} {score}"))


def ability_costs(campaign: Campaign, character: Character) -> list[int]:
    abilities = (campaign.find(Ability, one) for one in character.abilities)
    return [ability.cost for ability in abilities if ability]


def refund_claimed(campaign: Campaign, character: Character) -> int:
    """The chp that the character's disadvantages would refund, if there were no limit."""
    return -sum(cost for cost in ability_costs(campaign, character) if cost < 0)


def _free(character: Character, unit: str) -> int:
    """The chp or exp that GM edits have paid for."""
    return sum(line.points for line in character.history if line.kind == "edit" and line.unit == unit)


def chp(campaign: Campaign, character: Character) -> Budget:
    """The character's chp: spent on attributes and advantages, less what disadvantages refund."""
    attributes = sum(attribute_cost(campaign, character, key) or 0 for key in ATTRIBUTES)
    advantages = sum(cost for cost in ability_costs(campaign, character) if cost > 0)
    refund = min(refund_claimed(campaign, character), campaign.number("refund_limit"))
    spent = attributes + advantages - refund - _free(character, "chp")
    return Budget(campaign.number("starting_chp"), spent)


def table_cost(campaign: Campaign, level: int) -> int:
    """The skill table's number for a level; past the table it doubles every two levels."""
    table = campaign.table("skill_table")
    doublings = 0
    while level > 0 and level not in table:
        level -= 2
        doublings += 1
    if level > 0:
        cost = table[level]
    elif doublings:
        cost = min(table.values())  # A house table with a gap at its start.
    else:
        return 0
    return int(cost * 2**doublings)


def skill_cost(campaign: Campaign, level: int) -> int:
    """All the exp that it takes to get from untrained to this level."""
    if campaign.text("skill_costs") == "per_level":
        return sum(table_cost(campaign, one) for one in range(1, level + 1))
    return table_cost(campaign, level) if level else 0


def raise_cost(campaign: Campaign, level: int, new_level: int) -> int:
    """The exp that it takes to go from one level to another."""
    return skill_cost(campaign, new_level) - skill_cost(campaign, level)


def exp(campaign: Campaign, character: Character) -> Budget:
    """The character's exp, spent on skills.

    The total is lifetime exp: what the character started with and every award.
    """
    awarded = sum(line.points for line in character.history if line.kind == "award")
    skills = sum(skill_cost(campaign, level) for level in character.skills.values())
    return Budget(campaign.number("starting_exp") + awarded, skills - _free(character, "exp"))


def award(campaign: Campaign, character: Character, rating: int) -> int:
    """The exp that an evening rated from 1 to 4 would bring the character."""
    return campaign.formula("award", rating=rating, exp=exp(campaign, character).total)


def has_budgets(character: Character) -> bool:
    """Whether the character pays for what they have. A foe has whatever the GM gives it."""
    return character.role == "party"


def is_fixed(character: Character) -> bool:
    """Whether attributes and abilities can no longer be bought, nor skill levels sold back."""
    return character.finished and has_budgets(character)
