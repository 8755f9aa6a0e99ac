"""What planning ahead needs from a rule system."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Generic

from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.sheet import S, Stamp
from cran_desktop.rules.model.wishes import Wish

MAX_EVENINGS = 1000  # No forecast looks further.


@dataclass(frozen=True)
class Gain:
    """One number before and after; "" where there is no roll. A roll has `chances`, and may need a `minimum` level."""

    name: str
    before: str
    after: str
    chances: tuple[Fraction, Fraction] | None = None
    minimum: int = 0


@dataclass(frozen=True)
class Standing:
    """Where a character stands in a skill that can be wished for. `key` is its id and speciality."""

    key: tuple[str, str]
    name: str
    category: str
    level: int
    is_trained: bool


@dataclass(frozen=True)
class WishForecast:
    """What some wishes take, such as "20 exp", and in how many evenings. That is None if too many to count."""

    price: str
    evenings: int | None


@dataclass(frozen=True, kw_only=True)
class PlanningHooks(Generic[S]):
    """How a system's characters get better."""

    level_name: str  # Such as "level".
    step: int  # By how much a wish is raised at a time.
    highest: int
    standings: Callable[[Campaign, S], list[Standing]]  # Among them, those of all the sheet's wishes.
    gains: Callable[[Campaign, S, Wish], list[Gain]]
    forecast: Callable[[Campaign, S, Sequence[Wish]], WishForecast]  # Of wishes that are not yet reached.
    pace: Callable[[Campaign, S], str]  # A sentence on what a forecast takes an evening to bring.
    # The sheet with the level paid for, where levels are bought. Raises Refusal if they cannot be yet.
    buy: Callable[[Campaign, S, Wish, Stamp], S] | None = None
