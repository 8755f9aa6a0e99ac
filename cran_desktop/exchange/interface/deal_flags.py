"""Which of a player's purchases, sales and gifts a GM should look at twice."""

from collections.abc import Collection

from cran_desktop.rules.core.formatting import plain
from cran_desktop.rules.core.messages import Named, Person, arguments_in
from cran_desktop.rules.gear import ledger, prices
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.items import Thing
from cran_desktop.rules.model.redaction import alias
from cran_desktop.rules.model.sheet import HistoryLine, Sheet

NOT_GRANTED = "Not granted at the table"


def deal_flag(campaign: Campaign, line: HistoryLine, ours: Sheet, household: Collection[str]) -> str:
    """Why a line about gear from a player is worth a second look, or nothing. `ours` is the sheet as it is here.

    Gifts within the `household`, which is the ids of a character and their companions, gain nobody anything.
    """
    key = line.message.key if line.message else ""
    arguments = list(arguments_in(line.message or ""))
    thing = next((_thing(campaign, ours, one) for one in arguments if isinstance(one, Named)), None)
    if key == ledger.BOUGHT.key:
        return _purchase_flag(line, thing)
    if key == ledger.SOLD.key and line.count < 0:
        rate = prices.selling_rate(campaign, ours) / prices.FULL_RATE
        usual = round(prices.cost_of(thing, -line.count) * rate, 2) if thing else 0
        return f"It usually fetches {plain(usual)}" if line.money > usual + 0.01 else ""
    if key == ledger.STARTING_MONEY.key:
        usual = campaign.number("starting_money")
        return f"Starting money here is {plain(usual)}" if line.money > usual else ""
    if key == ledger.TAKEN.key:
        return "Taken for free"
    if key == ledger.RECEIVED.key and any(
        isinstance(one, Person) and one.person in household for one in arguments
    ):
        return ""
    return NOT_GRANTED if line.money > 0 or line.count > 0 else ""


def _thing(campaign: Campaign, ours: Sheet, named: Named) -> Thing | None:
    one_offs = (item.own for item in ours.items if item.own and alias(item.own.id) == alias(named.id))
    return next(one_offs, None) or campaign.find(Thing, named.id)


def _purchase_flag(line: HistoryLine, thing: Thing | None) -> str:
    if thing is None:
        return "Not in the campaign's lists"
    if not prices.is_for_sale(thing):
        return "Not for sale"
    cost = prices.cost_of(thing, line.count)
    return f"The price here is {plain(cost)}" if -line.money < cost else ""
