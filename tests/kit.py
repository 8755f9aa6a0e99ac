"""Gear in tests: giving a sheet things with no line of history, and dealing as a user would."""

from collections import Counter
from contextlib import suppress

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.gear import stacks
from cran_desktop.rules.gear.deals import Dealer
from cran_desktop.rules.systems import system_named
from cran_desktop.viewmodels.characters.gear.deal_forms import Terms
from cran_desktop.viewmodels.characters.gear.gear_list import GearList
from cran_desktop.viewmodels.characters.gear.shop import Shop
from cran_desktop.viewmodels.characters.sheet import SheetModel
from cran_desktop.viewmodels.draft import new_id, new_stamp


def dealer(campaign):
    return Dealer(campaign, system_named(campaign.info.system).gear, new_stamp)


def with_thing(campaign, sheet, entry_id, item_id="", quantity=1):
    deals = dealer(campaign)
    item = deals.hooks.item_type(id=item_id or new_id(), entry=entry_id, quantity=quantity)
    return deals.added(sheet, item, equip=True)


def with_one_off(campaign, sheet, thing, item_id):
    """The sheet with a new one-off, or with numbers of its own for the item that has that id."""
    deals = dealer(campaign)
    if item := next((one for one in sheet.items if one.id == item_id), None):
        return sheet.with_item(item.with_own(thing))
    return deals.added(sheet, deals.hooks.item_type(id=item_id, own=thing), equip=True)


class Hands:
    """One sheet's Gear page, worked by the names that it shows."""

    def __init__(self, workspace, sheet_id):
        self.model = SheetModel(workspace, sheet_id)
        self.gear = GearList(self.model)

    @property
    def sheet(self):
        return self.model.sheet

    def stock(self):
        """How many there are of each entry, by the last word of its id."""
        counts = Counter()
        for item in self.sheet.items:
            counts[item.entry.split("-")[-1]] += item.quantity
        return {name: count for name, count in counts.items() if name and count}

    def key(self, name):
        return next(one.id for one in self.sheet.items if stacks.named(self.model.campaign, one).name == name)

    def _shop(self, entry_id, count):
        shop = Shop(self.model)
        shop.choose(entry_id)
        shop.quantity = count
        return shop

    def buy(self, entry_id, count=1):
        self._shop(entry_id, count).buy()

    def take(self, entry_id, count=1):
        self._shop(entry_id, count).take()

    def put(self, name, where):
        places = {words: key for key, words in self.gear.controls(self.key(name)).places}
        self.gear.move(self.key(name), places[where])

    def run(self, name, command):
        """Runs a command of an item's menu, or with no name of the purse's, and returns what it asks."""
        asked = []
        menu = (
            self.gear.commands(self.key(name), asked.append)
            if name
            else self.gear.money_commands(asked.append)
        )
        next(one for one in menu if one.text == command).run()
        return next(iter(asked), None)

    def give(self, name, taker, count):
        form = self.run(name, "Give…")
        form.confirm(Terms(taker=next(key for key, its in form.takers if its == taker), count=count))

    def give_money(self, taker, amount):
        form = self.run("", "Give…")
        form.confirm(Terms(taker=next(key for key, its in form.takers if its == taker), amount=amount))

    def sell(self, name, count, price=None):
        form = self.run(name, "Sell…")
        form.confirm(Terms(count=count, amount=form.usual_amount(count) if price is None else price))

    def split(self, name, count):
        self.run(name, "Split…").confirm(Terms(count=count))

    def use(self, name):
        rolling = self.run(name, "Use")
        rolling.begin()
        rolling.roll_all()

    def deal_at_random(self, random, entry_ids):
        """Tries a purchase, a sale, a split or a stacking, which may be impossible."""
        entry_id = random.choice(entry_ids)
        name = self.model.campaign.name_of(entry_id)
        count = random.randint(1, 3)
        deeds = [
            lambda: self.buy(entry_id, count),
            lambda: self.take(entry_id, count),
            lambda: self.sell(name, count),
            lambda: self.split(name, 1),
            lambda: self.run(name, "Stack the others here"),
        ]
        with suppress(Refusal, StopIteration):
            random.choice(deeds)()
