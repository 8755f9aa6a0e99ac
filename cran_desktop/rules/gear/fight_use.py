"""What a fight uses up, such as potions, arrows and grenades, as lines of a sheet's history.

The rules of a fight only lower an item's number: they have no clock or ids, and simulated fights need no history.
"""

from collections import Counter
from dataclasses import replace
from itertools import takewhile

from cran_desktop.rules.gear import ledger
from cran_desktop.rules.gear.deals import Dealer
from cran_desktop.rules.model.items import MAX_QUANTITY, BaseItem
from cran_desktop.rules.model.redaction import alias
from cran_desktop.rules.model.sheet import HistoryLine, S, Sheet


def with_use_noted(dealer: Dealer[S], before: S, after: S) -> S:
    """The sheet `after` a step of a fight, with a line for each thing of which it has fewer than `before`."""
    if not after.keeps_accounts or after.items == before.items:
        return after
    items = {item.thing_id: item for item in before.items}
    for thing, count in (_stock(before) - _stock(after)).items():
        after = _noted(dealer, after, items[thing], count)
    return after


def _stock(sheet: Sheet) -> Counter[str]:
    stock = Counter[str]()
    for item in sheet.items:
        stock[item.thing_id] += item.quantity
    return stock


def _noted(dealer: Dealer[S], sheet: S, item: BaseItem, count: int) -> S:
    """The sheet with one line for a day's run of uses, so that an archer's history is not a list of arrows.

    It is a new line in the place of the last, and not that one changed, since a file may already have that.
    """
    today = dealer.stamp().date
    for line in takewhile(_is_use, reversed(sheet.history)):
        if (line.thing, line.date) == (alias(item.thing_id), today) and count - line.count <= MAX_QUANTITY:
            sheet = replace(sheet, history=tuple(one for one in sheet.history if one is not line))
            count -= line.count
    return dealer.noted(sheet, ledger.USED_IN_A_FIGHT.filled(what=dealer.what(item, count)), 0, item, -count)


def _is_use(line: HistoryLine) -> bool:
    return line.message is not None and line.message.key == ledger.USED_IN_A_FIGHT.key
