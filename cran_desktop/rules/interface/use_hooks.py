"""What a system provides so that things can be used, and tasks or skills tried."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Generic

from cran_desktop.rules.core.engine import Action
from cran_desktop.rules.core.explained import Sum
from cran_desktop.rules.core.messages import Message, Named
from cran_desktop.rules.interface.action import Outcome
from cran_desktop.rules.interface.apply_effects import EffectHooks
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.effects import Effect
from cran_desktop.rules.model.sheet import S


@dataclass(frozen=True)
class UsableThing:
    """An item that someone has with them, and that has effects or is used up. `id` is the item's."""

    id: str
    name: Named
    quantity: int
    effects: tuple[Effect, ...]
    used_up: bool


@dataclass(frozen=True)
class Trial:
    """A task or a skill as one character would try it. With an `obstacle` there is no target."""

    key: str
    name: Named
    effects: tuple[Effect, ...]
    target: Sum | None
    chance: Fraction
    obstacle: str = ""


@dataclass(frozen=True)
class Chore(Generic[S]):
    """Something else that takes a turn and no roll, such as picking up a weapon: the sheet that it leaves."""

    key: str
    label: str
    sentence: Message
    after: S


@dataclass(frozen=True, kw_only=True)
class UseHooks(Generic[S]):
    """The functions for using and trying. Each of those that try takes a Trial's key and the GM's modifier."""

    effects: EffectHooks[S]
    manoeuvre: Callable[[Campaign], str]  # The id of the one in which such a turn is spent.
    is_hurt: Callable[[S], bool]
    things: Callable[[Campaign, S], list[UsableThing]]
    with_one_fewer: Callable[[S, str], S]  # Of the item with that id.
    trial_noun: str
    trial_keys: Callable[[Campaign, S], list[str]]
    trial: Callable[[Campaign, S, str, int], Trial | None]
    attempt: Callable[[Campaign, S, str, int], Action[Outcome[S]]]
    chores: Callable[[Campaign, S], list[Chore[S]]] = lambda campaign, sheet: []
