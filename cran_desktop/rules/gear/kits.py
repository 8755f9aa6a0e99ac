"""A template's kit: taking one from a sheet, buying one, and finding the odds and ends that suit a character."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from random import Random

from cran_desktop.rules.core.text import folded
from cran_desktop.rules.gear import containers, prices
from cran_desktop.rules.gear.deals import Dealer
from cran_desktop.rules.interface.making_hooks import Made, not_on_offer, open_to_all
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.items import MAX_QUANTITY, PlainGear, Thing, thing_of
from cran_desktop.rules.model.sheet import S, Sheet
from cran_desktop.rules.model.templates import MAX_ROWS, KitItem, Template

_STEM = 5  # The letters by which "lockpicks" is taken to go with "Lockpicking".
_KEEPSAKES = 2


def on_sale(campaign: Campaign) -> dict[str, Thing]:
    """By id, the things that a new character can buy."""
    return {key: one for key, one in open_to_all(campaign, Thing).items() if prices.is_for_sale(one)}


def kit_of(campaign: Campaign, sheet: Sheet) -> tuple[KitItem, ...]:
    """Those of a sheet's things that anyone could buy. What is in use comes first, and so is taken up first."""
    things = on_sale(campaign)
    counts = Counter[str]()
    for item in sorted(sheet.items, key=lambda item: not item.in_use):
        if item.entry in things and item.quantity:
            counts[item.entry] += item.quantity
    kit = (KitItem(entry=entry, quantity=min(count, MAX_QUANTITY)) for entry, count in counts.items())
    return tuple(kit)[:MAX_ROWS]


def fitted_out(dealer: Dealer[S], made: Made[S], kit: Sequence[KitItem]) -> Made[S]:
    """The character with the starting money, and as much of the kit as that buys."""
    campaign = dealer.campaign
    offered = open_to_all(campaign, Thing)
    sheet = dealer.with_starting_money(made.sheet)
    cuts = [*made.cuts, *not_on_offer(campaign, [row.entry for row in kit])]
    unsold = []
    too_dear = []
    for row in kit:
        thing = offered.get(row.entry)
        if thing is None:
            continue
        if not prices.is_for_sale(thing):
            unsold.append(thing.name)
        elif prices.why_not_buy(sheet, thing, row.quantity):
            too_dear.append(thing.name)
        else:
            sheet = dealer.buy(sheet, thing, row.quantity)
    if unsold:
        cuts.append(f"Left out, as not for sale: {', '.join(unsold)}.")
    if too_dear:
        cuts.append(f"The starting money does not run to: {', '.join(too_dear)}.")
    return Made(_packed(campaign, sheet), tuple(cuts))


def _packed(campaign: Campaign, sheet: S) -> S:
    """The sheet with as much loose gear as fits in its largest container. What a fight needs stays to hand."""
    bag = max(sheet.items, key=lambda item: containers.capacity(campaign, item), default=None)
    if bag is None or not containers.capacity(campaign, bag):
        return sheet
    ammunition = {getattr(thing_of(campaign, item), "ammunition", "") for item in sheet.items}
    for item in sheet.items:
        thing = thing_of(campaign, item)
        if isinstance(thing, PlainGear) and not (thing.holds or thing.effects or thing.id in ammunition):
            packed = containers.put_into(campaign, sheet, item, bag)
            if not containers.is_overfull(campaign, packed, bag):
                sheet = packed
    return sheet


def with_ammunition(campaign: Campaign, weapon: Thing, ammunition: str) -> list[KitItem]:
    """A weapon, and one bundle of what it shoots."""
    stock = campaign.find(PlainGear, ammunition)
    shots = [KitItem(entry=stock.id, quantity=stock.bundle)] if stock else []
    return [KitItem(entry=weapon.id), *shots]


def price_of(campaign: Campaign, kit: Iterable[KitItem]) -> float:
    return sum(prices.cost_of(campaign.get(Thing, row.entry), row.quantity) for row in kit)


def odds_and_ends(
    campaign: Campaign, trades: Iterable[str], alike: Sequence[Template], money: float, random: Random
) -> list[KitItem]:
    """Gear for a random character, for no more than that money.

    It is what most of the campaign's templates carry, what is named like one of the character's `trades`, and a
    little of what the templates that are `alike` have.
    """
    things = on_sale(campaign)
    ammunition = {getattr(one, "ammunition", "") for one in things.values()}
    gear = {key: one for key, one in things.items() if isinstance(one, PlainGear) and key not in ammunition}
    templates = open_to_all(campaign, Template).values()
    carried = Counter(row.entry for template in templates for row in template.kit if row.entry in gear)
    usual = [key for key, count in carried.most_common() if 2 * count > len(templates)]
    stems = {stem for name in trades for stem in _stems(name)}
    tools = [key for key, one in gear.items() if stems & _stems(one.name) and not one.holds]
    borrowed = [row.entry for template in alike for row in template.kit] or list(gear)
    keepsakes = [key for key in borrowed if key in gear and key not in usual and not gear[key].holds]

    kit = []
    for key in dict.fromkeys([*usual, *tools, *random.sample(keepsakes, min(_KEEPSAKES, len(keepsakes)))]):
        cost = prices.cost_of(gear[key], gear[key].bundle)
        if cost <= money:
            money -= cost
            kit.append(KitItem(entry=key, quantity=gear[key].bundle))
    return kit[: MAX_ROWS // 2]


def _stems(name: str) -> set[str]:
    return {word[:_STEM] for word in re.findall(r"\w+", folded(name)) if len(word) >= _STEM}
