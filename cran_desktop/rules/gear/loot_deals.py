"""Handing out loot, and selling it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from cran_desktop.rules.core.messages import Item, Message, message
from cran_desktop.rules.gear import ledger, prices
from cran_desktop.rules.gear.deals import Dealer, money_words
from cran_desktop.rules.gear.loot import Pile
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.items import Looted
from cran_desktop.rules.model.sheet import Sheet

SOLD = "Sold"  # Stands for the taker's name.
EVERYONE = "Everyone"
_THE_PARTY = message("loot.the_party", "The party")
_THE_STASH = message("loot.the_stash", "The party stash")


class Lot(NamedTuple):
    """So much of a pile."""

    pile: Pile
    amount: float


@dataclass(frozen=True)
class LootDeal:
    """The takers' `sheets` once some `lots` are gone, the fight's `notes` of that, and what the log is `told`."""

    lots: Sequence[Lot]
    things: tuple[Item, ...]
    sheets: Sequence[Sheet]
    notes: Sequence[Looted]
    told: Message


def lots_of(piles: Sequence[Pile], count: int = 0) -> list[Lot]:
    """All that is left of some piles. Of a single pile it is at most `count`, if that is given."""
    count = count if len(piles) == 1 else 0
    return [Lot(one, min(count or one.left, one.left)) for one in piles if one.left]


def worth(campaign: Campaign, lots: Sequence[Lot]) -> float:
    """What the things among the lots sell for."""
    return round(sum(prices.worth(campaign, pile.item, int(count)) for pile, count in lots if pile.item), 2)


def give(dealer: Dealer[Any], lots: Sequence[Lot], takers: Sequence[Sheet]) -> LootDeal:
    """Puts the things in the first taker's pack, and shares the money among all."""
    richer = list(takers)
    for pile, amount in lots:
        if pile.item:
            richer[0] = dealer.take_as_loot(richer[0], pile.item, int(amount))
        else:
            richer = dealer.share(richer, amount, lambda share: ledger.LOOTED.filled(what=money_words(share)))
    things = _listed(dealer, lots)
    told = message("loot.taken", "{who} gets {things}.", who=_known_as(takers), things=things)
    taker = takers[0].name if len(takers) == 1 else EVERYONE
    return LootDeal(lots, things, richer, _notes(lots, taker), told)


def sell(dealer: Dealer[Any], lots: Sequence[Lot], takers: Sequence[Sheet]) -> LootDeal:
    """Sells the things among the lots, and shares their price."""
    lots = [one for one in lots if one.pile.item]
    things = _listed(dealer, lots)
    price = worth(dealer.campaign, lots)
    richer = dealer.share(takers, price, lambda share: ledger.LOOT_SOLD.filled(amount=share, things=things))
    told = message(
        "loot.sold",
        "{who} gets {price} for selling {things}.",
        who=_known_as(takers),
        price=price,
        things=things,
    )
    return LootDeal(lots, things, richer, _notes(lots, SOLD), told)


def _notes(lots: Sequence[Lot], taker: str) -> list[Looted]:
    return [note for pile, amount in lots for note in pile.taking(amount, taker)]


def _listed(dealer: Dealer[Any], lots: Sequence[Lot]) -> tuple[Item, ...]:
    return tuple(
        dealer.what(pile.item, int(amount)) if pile.item else money_words(amount) for pile, amount in lots
    )


def _known_as(sheets: Sequence[Sheet]) -> Item:
    if len(sheets) > 1:
        return _THE_PARTY
    return sheets[0].person if sheets[0].is_players else _THE_STASH
