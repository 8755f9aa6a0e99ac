"""What buying, carrying and looting need from a rule system whose sheets have items."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic

from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.items import BaseItem, Thing
from cran_desktop.rules.model.sheet import S


@dataclass(frozen=True)
class Upkeep(Generic[S]):
    """Something to do to an item, such as "Repair". `done` gives the sheet that it leaves."""

    label: str
    done: Callable[[], S]
    why_not: str = ""


@dataclass(frozen=True, kw_only=True)
class GearHooks(Generic[S]):
    """A system's things and items. Where a function takes `Any`, that is one of the system's own items.

    Its campaigns have the settings `starting_money` and `selling_rate`.
    """

    item_type: type[BaseItem]
    thing_types: tuple[type[Thing], ...]
    numbers: Callable[[Campaign, Any], str]  # What matters about an item in a fight.
    flaw: Callable[[Any], str] = lambda item: ""  # Such as "shattered".
    upkeep: Callable[[Campaign, S, Any], list[Upkeep[S]]] = lambda campaign, sheet, item: []

    places: Callable[[Campaign, Any], tuple[str, ...]]  # Where an item can be, besides in a container.
    place_of: Callable[[Campaign, Any], str]  # One of those.
    place_words: Mapping[str, str] = field(default_factory=dict)  # For places not known by their keys.
    place_name: Callable[[Campaign, Any], str]  # As a list says it.
    placed: Callable[[Campaign, S, Any, Any], S]  # The sheet with the item in one of its places.
    equipped: Callable[[Campaign, S, Any], S]  # The sheet with a new item, held or worn if that suits it.
    load: Callable[[Campaign, S], str]  # How much is carried, in words.

    # What a thing would be like in this character's hands, for someone who thinks of buying it.
    advice: Callable[[Campaign, S, Thing], str] = lambda campaign, sheet, thing: ""
    # The skill for a thing with the character's rating in it, where one skill decides that.
    skill: Callable[[Campaign, S, Thing], str] | None = None
    # By type of thing, the caption under which a one-off is said to count as a known one.
    likeness_captions: Mapping[type[Thing], str] = field(default_factory=dict)
