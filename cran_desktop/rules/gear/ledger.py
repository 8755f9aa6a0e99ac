"""The lines that gear and money write in a sheet's history. The merge knows each kind by its key."""

from cran_desktop.rules.core.messages import message
from cran_desktop.rules.model.items import BaseItem
from cran_desktop.rules.model.redaction import alias
from cran_desktop.rules.model.sheet import HistoryLine, Sheet

STARTING_MONEY = message("history.gear.start", "Started with {amount} in money")
BOUGHT = message("history.gear.bought", "Bought {what} for {price}")
TAKEN = message("history.gear.taken", "Took {what} for free")
LOOTED = message("history.gear.looted", "Took {what} as loot")
RECEIVED = message("history.gear.received", "Got {what} from {who}")
GIVEN = message("history.gear.given", "Gave {what} to {who}")
SOLD = message("history.gear.sold", "Sold {what} for {price}")
USED = message("history.gear.used", "Used {what}")
USED_IN_A_FIGHT = message("history.gear.used_in_fight", "Used {what} in a fight")
LOST = message("history.gear.lost", "Parted with {what}")
LOOT_SOLD = message("history.gear.loot_sold", "Got {amount} from selling {things}")
EARNED = message("history.gear.earned", "Got {amount} in money{reason}")
PAID = message("history.gear.paid", "Paid {amount}{reason}")


def stamp_of(line: HistoryLine) -> str:
    """What the two lines of a gift have in common, on the giver's sheet and the taker's."""
    return line.id.partition("-")[0]


def number_paid_for(sheet: Sheet, item: BaseItem) -> int:
    """How many of an item's like the sheet has bought, and not sold again."""
    thing = alias(item.thing_id)
    return max(0, sum(line.count for line in sheet.history if line.thing == thing and line.money))
