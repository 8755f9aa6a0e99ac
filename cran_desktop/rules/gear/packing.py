"""Where a sheet's items are and could be: in one of the system's places, or in a container."""

from collections.abc import Sequence
from dataclasses import replace

from cran_desktop.rules.gear import containers, stacks
from cran_desktop.rules.interface.apply_effects import words_for
from cran_desktop.rules.interface.gear_hooks import GearHooks
from cran_desktop.rules.interface.system import RuleSystem
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.items import BaseItem, thing_of
from cran_desktop.rules.model.sheet import S, Sheet

_INSIDE = "inside "  # Begins the key of a place that is a container, before that item's id.


def in_order(campaign: Campaign, hooks: GearHooks[S], sheet: S) -> list[containers.Nested]:
    """What is held or worn, then what is carried, then what is elsewhere. A container is followed by its contents."""
    ranks: dict[type, int] = {thing_type: rank for rank, thing_type in enumerate(hooks.thing_types)}

    def rank(item: BaseItem) -> int:
        if item.in_use:
            return ranks.get(type(thing_of(campaign, item)), 0)
        return len(ranks) + (1 if item.is_left_behind else 0)

    return containers.nested(sorted(sheet.items, key=rank))


def is_hoard(sheet: Sheet) -> bool:
    """Whether the sheet is only a pile of gear and money."""
    return sheet.role in ("stash", "treasure")


def can_hold_and_wear(sheet: Sheet) -> bool:
    """Whether the sheet is of a creature, and not a cart or a pile of things."""
    return not (sheet.is_object or is_hoard(sheet))


def place_of(campaign: Campaign, hooks: GearHooks[S], listed: containers.Nested) -> str:
    """The key of the place where an item is."""
    return _INSIDE + listed.item.inside if listed.depth else hooks.place_of(campaign, listed.item)


def places(campaign: Campaign, hooks: GearHooks[S], sheet: S, item: BaseItem) -> dict[str, str]:
    """The places that an item could be put in, each with its words by its key."""
    open_places: Sequence[str] = [hooks.place_of(campaign, item.stowed())]
    if can_hold_and_wear(sheet):
        open_places = hooks.places(campaign, item)
    found = {one: hooks.place_words.get(one, one) for one in (*open_places, hooks.place_of(campaign, item))}
    for other in sheet.items:
        if other.id != item.id and (containers.capacity(campaign, other) or other.id == item.inside):
            found[_INSIDE + other.id] = f"in {stacks.named(campaign, other).name}"
    return found


def moved(campaign: Campaign, hooks: GearHooks[S], sheet: S, item: BaseItem, place: str) -> S:
    """The sheet with an item, and all that it holds, in another place. Raises Refusal for what is impossible."""
    if place.startswith(_INSIDE):
        return containers.put_into(campaign, sheet, item, stacks.item_of(sheet, place.removeprefix(_INSIDE)))
    placed = hooks.placed(campaign, sheet, item, place)
    now = stacks.item_of(placed, item.id)
    if not now.in_use:
        placed = placed.with_item(replace(now, inside=""))
    return containers.with_contents_along(placed, containers.contents(sheet, item))


def notes(campaign: Campaign, system: RuleSystem[S], sheet: S, item: BaseItem) -> str:
    """What a list says of an item: its numbers, how full it is, or what it does when used."""
    numbers = system.gear.numbers(campaign, item) if system.gear else ""
    thing = thing_of(campaign, item)
    when_used = words_for(system.effects, campaign).when_used(thing) if thing and not numbers else ""
    return ", ".join(filter(None, [numbers, containers.fullness(campaign, sheet, item), when_used]))
