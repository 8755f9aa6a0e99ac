"""The chosen skill: what it is, what its levels cost and what they give."""

from dataclasses import dataclass

from cran_desktop.rules.cran.character import points, tasks
from cran_desktop.rules.cran.character.gains import gains
from cran_desktop.rules.cran.character.purchase import Basket
from cran_desktop.rules.cran.entries import MAX_LEVEL, Learnable
from cran_desktop.viewmodels.characters.gains import before_and_after, gain_rows
from cran_desktop.viewmodels.shared.rows import Row

BARS = 10


@dataclass(frozen=True)
class CurveState:
    """The total exp of ten levels, which slide on so that the next two are always among them."""

    costs: tuple[tuple[int, int], ...]  # Each level with its cost.
    owned: int
    level: int


@dataclass(frozen=True)
class SkillDetailState:
    """What is shown beside the list. With nothing of the skill in the basket, it looks ahead to the next level."""

    title: str
    level: int
    why_not_lower: str
    why_not_higher: str
    about: str
    description: str
    curve: CurveState
    heading: str
    gains: tuple[Row, ...]


def skill_detail(basket: Basket, skill: Learnable, shows_odds: bool) -> SkillDetailState:
    owned = basket.owned(skill.id)
    level = basket.level(skill.id)
    if level == owned:
        shown = min(owned + 1, MAX_LEVEL)
        heading = f"What level {shown} would give"
    else:
        shown = level
        heading = f"What level {shown} gives"
    last = min(max(BARS, level + 2), MAX_LEVEL)
    costs = tuple((one, points.skill_cost(basket.campaign, one)) for one in range(last - BARS + 1, last + 1))
    found = gains(basket.campaign, basket.character, skill.id, owned, shown)
    return SkillDetailState(
        title=f"{skill.name} {before_and_after(owned, level)}",
        level=level,
        why_not_lower=basket.why_not_lower(skill.id),
        why_not_higher=basket.why_not_higher(skill.id),
        about=f"Level {shown} is {tasks.training_for(shown)}. {skill.description}",
        description=skill.description,
        curve=CurveState(costs, owned, level),
        heading=heading,
        gains=gain_rows(found, shows_odds),
    )
