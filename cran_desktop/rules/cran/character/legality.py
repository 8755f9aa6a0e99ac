"""What is not yet legal about a CRAN character, in plain words."""

from cran_desktop.rules.cran.character import points, reshaping, stats
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.cran.entries import ATTRIBUTE_NAMES, ATTRIBUTES
from cran_desktop.rules.gear import prices
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.sheet import Problem

HUMAN_SCORES = range(7, 17)


def problems(campaign: Campaign, character: Character) -> list[Problem]:
    """All that is illegal or unusual about a sheet. A foe has no budgets to break."""
    found = [Problem(f"This campaign has no entry “{one}”.") for one in campaign.missing_entries(character)]
    found += [Problem(one, warning=True) for one in reshaping.misfits(campaign, character)]
    found += prices.problems(campaign, character)
    if character.role != "party":
        return found
    for key in ATTRIBUTES:
        name = ATTRIBUTE_NAMES[key]
        score = character.attributes.score(key)
        if points.attribute_cost(campaign, character, key) is None:
            found.append(Problem(f"{name} {score} is beyond the cost table: the GM must price it."))
        elif score not in HUMAN_SCORES:
            found.append(Problem(f"{name} {score} is outside the human range of 7 to 16.", warning=True))
    for unit, budget in (("chp", points.chp(campaign, character)), ("exp", points.exp(campaign, character))):
        if budget.left < 0:
            found.append(
                Problem(f"{-budget.left} {unit} too many are spent: {budget.spent} of {budget.total}.")
            )
    claimed = points.refund_claimed(campaign, character)
    limit = campaign.number("refund_limit")
    if claimed > limit and not character.finished:
        found.append(
            Problem(f"Disadvantages refund at most {limit} chp; these come to {claimed}.", warning=True)
        )
    if character.level is not None or character.dr or character.body or character.overrides:
        found.append(Problem("Some numbers are set by the GM, not bought.", warning=True))
    if stats.is_overloaded(campaign, character):
        found.append(Problem("The load is over capacity: no movement.", warning=True))
    return found
