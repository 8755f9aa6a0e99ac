"""How far off a CRAN character's wishes are. Awards grow with lifetime exp, so evenings are counted one by one."""

from collections.abc import Sequence
from statistics import median_low

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.cran.character import points
from cran_desktop.rules.cran.character.gains import gains
from cran_desktop.rules.cran.character.purchase import Basket
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.cran.entries import MAX_LEVEL, SKILL_KINDS, Learnable
from cran_desktop.rules.cran.session.experience import RATINGS, ratings_of
from cran_desktop.rules.interface.planning_hooks import (
    MAX_EVENINGS,
    Gain,
    PlanningHooks,
    Standing,
    WishForecast,
)
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.sheet import Stamp
from cran_desktop.rules.model.wishes import Wish

_FIRST_RATING = 2  # What evenings are taken to be rated until one has been.
_RECENT = 5


def _standings(campaign: Campaign, character: Character) -> list[Standing]:
    own = [*character.skills, *(wish.skill for wish in character.wishes)]
    skills = {key: skill for key in own if (skill := campaign.find(Learnable, key))}
    skills |= {one.id: one for one in campaign.offered(Learnable)}
    found = []
    for one in sorted(skills.values(), key=lambda one: SKILL_KINDS.index(one.kind)):
        level = character.skills.get(one.id, 0)
        found.append(Standing((one.id, ""), one.name, one.noun, level, bool(level)))
    return sorted(found, key=lambda one: -one.level)


def _levels(character: Character, wish: Wish) -> tuple[int, int]:
    return character.skills.get(wish.skill, 0), min(wish.level, MAX_LEVEL)


def _gains(campaign: Campaign, character: Character, wish: Wish) -> list[Gain]:
    return gains(campaign, character, wish.skill, *_levels(character, wish))


def _usual_rating(character: Character) -> int:
    return median_low(ratings_of(character)[-_RECENT:] or [_FIRST_RATING])


def forecast(campaign: Campaign, character: Character, wishes: Sequence[Wish]) -> WishForecast:
    """The exp for all the wishes together, and the evenings until there are that many to spend."""
    cost = sum(points.raise_cost(campaign, *_levels(character, wish)) for wish in wishes)
    exp = points.exp(campaign, character)
    rating = _usual_rating(character)
    total = exp.total
    for evenings in range(MAX_EVENINGS + 1):
        if total - exp.spent >= cost:
            return WishForecast(f"{cost:,} exp", evenings)
        try:
            total += campaign.formula("award", rating=rating, exp=total)
        except Refusal:
            break  # There is more exp by then than a formula works with.
    return WishForecast(f"{cost:,} exp", None)


def _pace(campaign: Campaign, character: Character) -> str:
    rating = _usual_rating(character)
    lately = ", as lately" if ratings_of(character) else ""
    return (
        f"Counting {max(0, points.exp(campaign, character).left):,} exp unspent, and evenings rated "
        f"{RATINGS[rating]}{lately}: the next would bring {points.award(campaign, character, rating):,} exp."
    )


def _buy(campaign: Campaign, character: Character, wish: Wish, stamp: Stamp) -> Character:
    basket = Basket(campaign, character)
    for _ in range(*_levels(character, wish)):
        basket = basket.stepped(wish.skill, 1)
    return basket.bought(stamp)


PLANNING_HOOKS = PlanningHooks(
    level_name="level",
    step=1,
    highest=MAX_LEVEL,
    standings=_standings,
    gains=_gains,
    forecast=forecast,
    pace=_pace,
    buy=_buy,
)
