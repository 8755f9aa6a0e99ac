"""What a system provides so that a turn can go on a thing, a task or a skill."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Generic

from cran_desktop.rules.core.engine import Action
from cran_desktop.rules.core.explained import Sum
from cran_desktop.rules.core.messages import Named
from cran_desktop.rules.interface.action import Outcome
from cran_desktop.rules.interface.apply_effects import EffectHooks
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.effects import Effect
from cran_desktop.rules.model.sheet import S


@dataclass(frozen=True)
class Trial:
    """A task or a skill as one character would try it. With an `obstacle` there is no target."""

    key: str
    name: Named
    effects: tuple[Effect, ...]
    target: Sum | None
    chance: Fraction
    obstacle: str = ""


@dataclass(frozen=True, kw_only=True)
class UseHooks(Generic[S]):
    """The functions for using and trying. Each of those that try takes a Trial's key and the GM's modifier."""

    effects: EffectHooks[S]
    manoeuvre: Callable[[Campaign], str]  # The id of the one in which such a turn is spent.
    is_hurt: Callable[[S], bool]
    trial_noun: str
    trial_keys: Callable[[Campaign, S], list[str]]
    trial: Callable[[Campaign, S, str, int], Trial | None]
    attempt: Callable[[Campaign, S, str, int], Action[Outcome[S]]]
