"""What things cost and fetch."""

from collections.abc import Iterator

from cran_desktop.rules.core.formatting import plain
from cran_desktop.rules.gear import containers, stacks
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.items import BaseItem, Thing, thing_of
from cran_desktop.rules.model.sheet import Problem, Sheet

FULL_RATE = 100


def is_being_fitted_out(sheet: Sheet) -> bool:
    """Whether a party member is still being made, and has not yet been played."""
    return sheet.role == "party" and not (sheet.finished or sheet.has_had_an_award)


def must_pay(campaign: Campaign, sheet: Sheet) -> bool:
    """Whether things are usually bought for this sheet, and not just taken: during creation, and at home."""
    return campaign.info.for_player or is_being_fitted_out(sheet)


def is_for_sale(thing: Thing) -> bool:
    return not (thing.not_for_sale or thing.is_part_of_body)


def cost_of(thing: Thing, count: int) -> float:
    return round(thing.price * count, 2)


def why_not_pay(sheet: Sheet, cost: float) -> str:
    """Why the sheet cannot pay that much, or nothing if it can."""
    if not cost or cost <= sheet.money:
        return ""
    return f"That takes {plain(cost)}, and {sheet.name} has {plain(sheet.money)}."


def why_not_buy(sheet: Sheet, thing: Thing, count: int) -> str:
    """Why the sheet cannot buy that many, or nothing if it can."""
    if not is_for_sale(thing):
        return f"{thing.name} is not for sale."
    return why_not_pay(sheet, cost_of(thing, count))


def selling_rate(campaign: Campaign, seller: Sheet | None = None) -> int:
    """The percentage of its price that a thing fetches. During creation it is returned for all of it."""
    return FULL_RATE if seller and is_being_fitted_out(seller) else campaign.number("selling_rate")


def worth(campaign: Campaign, item: BaseItem, count: int, seller: Sheet | None = None) -> float:
    """What that many of an item usually fetch."""
    thing = thing_of(campaign, item)
    if thing is None or item.is_ruined:
        return 0
    return round(thing.price * count * selling_rate(campaign, seller) / FULL_RATE, 2)


def shares(amount: float, count: int) -> list[float]:
    """An amount in equal shares. The hundredths that are over go to the first."""
    share, over = divmod(round(amount * 100), count)
    return [(share + 1 if at < over else share) / 100 for at in range(count)]


def problems(campaign: Campaign, sheet: Sheet) -> Iterator[Problem]:
    """What is unusual about a sheet's money and packing."""
    if sheet.money < 0 and sheet.keeps_accounts:
        yield Problem(f"{plain(-sheet.money)} more is spent than there was money.", warning=True)
    for item in sheet.items:
        if containers.is_overfull(campaign, sheet, item):
            name = stacks.named(campaign, item).name
            yield Problem(
                f"{name} is overfull: it {containers.fullness(campaign, sheet, item)}.", warning=True
            )
