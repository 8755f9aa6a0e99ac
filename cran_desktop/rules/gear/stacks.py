"""Several of one thing as one row of a sheet: splitting, stacking, and counting some off."""

from collections.abc import Hashable
from dataclasses import replace

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.messages import Message, Named, message, rendered
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.items import BaseItem
from cran_desktop.rules.model.records import references
from cran_desktop.rules.model.secrets import secrets_of
from cran_desktop.rules.model.sheet import S, Sheet


def named(campaign: Campaign, item: BaseItem) -> Named:
    """An item's name, for a message. A one-off is as secret as the entry that it was made from."""
    if not item.own:
        return campaign.named(item.entry)
    made_from = set(references(item)) - set(references(item.own))
    return replace(item.own.named(), secret=secrets_of(campaign).hides_one_off(item.own, made_from))


def several(thing: Named, count: int) -> Named | Message:
    """A thing's name with how many there are, unless it is one."""
    return thing if count == 1 else message("gear.several", "{thing} × {count}", thing=thing, count=count)


def title(campaign: Campaign, item: BaseItem) -> str:
    """An item as a list names it, such as "Arrows × 20"."""
    return rendered(several(named(campaign, item), item.quantity))


def kind_of_item(item: BaseItem) -> Hashable:
    """What two items share if they are the same thing in the same state, wherever they are."""
    return item.stowed().but(id="", quantity=0)


def item_of(sheet: Sheet, item_id: str) -> BaseItem:
    """The sheet's item of that id. Raises Refusal if it is gone."""
    for item in sheet.items:
        if item.id == item_id:
            return item
    raise Refusal(f"{sheet.name} no longer has that item.")


def check_count(campaign: Campaign, sheet: Sheet, item: BaseItem, count: int) -> None:
    """Raises Refusal unless the sheet has that many of the item to part with."""
    if count < 1:
        raise Refusal("Say how many: at least 1.")
    if count > item.quantity:
        name = named(campaign, item).name
        raise Refusal(f"{sheet.name} has {item.quantity:,} × {name}, not {count:,}.")


def without_some(sheet: S, item: BaseItem, count: int) -> S:
    """The sheet with fewer of an item. With the last of them its row goes."""
    if count < item.quantity:
        return sheet.with_item(replace(item, quantity=item.quantity - count))
    return sheet.without_item(item.id)


def split(campaign: Campaign, sheet: S, item: BaseItem, count: int, new_id: str) -> S:
    """The sheet with some of an item in a row of their own, put away. Raises Refusal unless some stay."""
    check_count(campaign, sheet, item, count)
    if count == item.quantity:
        raise Refusal("That is all of them: split off fewer.")
    apart = replace(item.stowed() if item.in_use else item, id=new_id, quantity=count)
    return without_some(sheet, item, count).with_item(apart)


def likes_of(sheet: Sheet, item: BaseItem) -> list[BaseItem]:
    """The other rows that could be stacked with an item: those of its kind that are at hand if it is."""
    kind = kind_of_item(item)
    return [
        one
        for one in sheet.items
        if one.id != item.id and one.is_left_behind == item.is_left_behind and kind_of_item(one) == kind
    ]


def stacked(sheet: S, item: BaseItem) -> S:
    """The sheet with all of an item's likes added to it. What they held stays where they were."""
    likes = likes_of(sheet, item)
    sheet = sheet.with_item(replace(item, quantity=item.quantity + sum(one.quantity for one in likes)))
    for one in likes:
        sheet = sheet.without_item(one.id)
    return sheet
