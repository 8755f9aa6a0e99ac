"""Items inside items. Each item names the one that it is in, so a sheet's list of them stays flat."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.formatting import plain
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.items import BaseItem, PlainGear, thing_of
from cran_desktop.rules.model.sheet import S, Sheet

MAX_DEPTH = 8  # The most containers that anything can be inside at once.
TOO_DEEP = f"Containers go at most {MAX_DEPTH} deep."


class Nested(NamedTuple):
    """An item, and how many containers it is in."""

    item: BaseItem
    depth: int


def nested(items: Sequence[BaseItem], container_id: str = "") -> list[Nested]:
    """The items, or just what one of them holds, with each container followed by its contents."""
    by_id = {item.id: item for item in items}
    inside = defaultdict[str, list[BaseItem]](list)
    for item in items:
        around = by_id.get(item.container)
        # What was drawn from a pack and then dropped is no longer in it.
        is_inside = around is not None and around.is_left_behind == item.is_left_behind
        inside[item.container if is_inside else ""].append(item)

    def walk(key: str, depth: int) -> Iterator[Nested]:
        for item in inside.pop(key, ()):
            yield Nested(item, depth)
            yield from walk(item.id, depth + 1)

    return list(walk(container_id, 0))


def contents(sheet: Sheet, container: BaseItem) -> list[BaseItem]:
    """All that is in an item, however deep."""
    return [one.item for one in nested(sheet.items, container.id)]


def capacity(campaign: Campaign, item: BaseItem) -> float:
    """What an item holds, in kg. 0 unless it is a container."""
    thing = thing_of(campaign, item)
    return thing.holds * item.quantity if isinstance(thing, PlainGear) else 0


def weight_of(campaign: Campaign, items: Sequence[BaseItem]) -> float:
    """The weight of just these items, in kg."""
    weights = (thing.weight * item.quantity for item in items if (thing := thing_of(campaign, item)))
    return round(sum(weights), 6)


def _fault(item: BaseItem, by_id: Mapping[str, BaseItem]) -> str:
    """Why the item cannot be where it says that it is, or nothing."""
    around = item
    for _ in range(MAX_DEPTH + 1):
        if around.inside not in by_id:
            return ""
        around = by_id[around.inside]
        if around.id == item.id:
            return "A container cannot be inside itself, or inside something that it holds."
    return TOO_DEEP


def nesting_fault(items: Sequence[BaseItem]) -> str:
    """Why the items cannot be inside one another as they say, or nothing."""
    by_id = {item.id: item for item in items}
    faults = {_fault(item, by_id) for item in items} - {""}
    # What lies inside a ring of containers seems too deep, but the ring is the cause.
    return min(faults, key=lambda fault: fault == TOO_DEEP, default="")


def untangled(sheet: S) -> S:
    """The sheet with whatever cannot be where it is taken out, as when two people have packed it differently."""
    by_id = {item.id: item for item in sheet.items}
    for item in sheet.items:
        if item.inside and (item.inside not in by_id or _fault(item, by_id)):
            by_id[item.id] = replace(item, inside="")
    return replace(sheet, items=tuple(by_id.values()))


def put_into(campaign: Campaign, sheet: S, item: BaseItem, container: BaseItem) -> S:
    """The sheet with an item in a container. It may be overfull. Raises Refusal for what is impossible."""
    if not capacity(campaign, container):
        raise Refusal("That is no container: on the Campaign screen, say how much it holds.")
    packed = sheet.with_item(item.stowed(container))
    if fault := nesting_fault(packed.items):
        raise Refusal(fault)
    return with_contents_along(packed, contents(sheet, item))


def with_contents_along(sheet: S, held: Sequence[BaseItem]) -> S:
    """The sheet with what a container `held` brought to where that has gone, such as left at home."""
    by_id = {item.id: item for item in sheet.items}
    for item in held:
        by_id[item.id] = item.stowed(by_id[item.inside])
    return replace(sheet, items=tuple(by_id.values()))


def fullness(campaign: Campaign, sheet: Sheet, item: BaseItem) -> str:
    """How full a container is, such as "holds 4.5 of 20 kg". Nothing for any other item."""
    holds = capacity(campaign, item)
    if not holds:
        return ""
    return f"holds {plain(round(weight_of(campaign, contents(sheet, item)), 1))} of {plain(holds)} kg"


def is_overfull(campaign: Campaign, sheet: Sheet, item: BaseItem) -> bool:
    holds = capacity(campaign, item)
    return bool(holds) and weight_of(campaign, contents(sheet, item)) > holds
