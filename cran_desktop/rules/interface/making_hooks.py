"""What making a character from a template, or at random, needs from a rule system."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Generic, TypeVar

from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.records import Entry
from cran_desktop.rules.model.secrets import hidden_ids
from cran_desktop.rules.model.sheet import S, Stamp
from cran_desktop.rules.model.templates import Template

E = TypeVar("E", bound=Entry)


@dataclass(frozen=True)
class Made(Generic[S]):
    """A new character, and a sentence for each of the `cuts` by which their template was made to fit the campaign."""

    sheet: S
    cuts: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class MakingHooks(Generic[S]):
    """A system's templates. Where a function takes `Any`, that is one of them."""

    # A nameless template of a sheet, whether or not the sheet is legal.
    template_of: Callable[[Campaign, S], Template]
    # A blank sheet filled in from a template. It is legal, has paid for its kit, and is not finished.
    build: Callable[[Campaign, Any, S, Random, Callable[[], Stamp]], Made[S]]
    concepts: Callable[[Campaign], Sequence[Entry]]  # What a random character can be built around.
    random_template: Callable[[Campaign, Any, Random], Template]  # On one of those. It spends the points.
    outline: Callable[[Campaign, S], dict[str, str]]  # The character but for their gear, by heading.
    unspent: Callable[[Campaign, S], list[str]]  # Such as "8 chp".
    # What a party member's sheet warns of, though it is legal: points that finishing would lose, and weapons.
    cautions: Callable[[Campaign, S], list[str]]


def open_to_all(campaign: Campaign, entry_type: type[E]) -> dict[str, E]:
    """By id, the entries that a new character can have: those on offer that are in the players' pack."""
    hidden = hidden_ids(campaign)
    return {one.id: one for one in campaign.offered(entry_type) if one.id not in hidden}


def not_on_offer(campaign: Campaign, wanted: Sequence[str]) -> list[str]:
    """A sentence, if any of the entries that a template wants are retired or secret."""
    offered = open_to_all(campaign, Entry)
    names = dict.fromkeys(campaign.name_of(one) for one in wanted if one and one not in offered)
    return [f"Left out, as not on offer: {', '.join(names)}."] if names else []
