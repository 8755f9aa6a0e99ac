"""Getting and parting with things and money. Each deal is a line of the sheet's history."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Generic

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.messages import Argument, Aside, Message, Named, Person, message
from cran_desktop.rules.core.text import MAX_NAME
from cran_desktop.rules.gear import containers, ledger, packing, prices, stacks
from cran_desktop.rules.interface.gear_hooks import GearHooks
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.items import MAX_QUANTITY, BaseItem, PlainGear, Thing, thing_of
from cran_desktop.rules.model.redaction import alias
from cran_desktop.rules.model.sheet import S, Sheet, Stamp

_THE_GM = message("gear.the_gm", "the GM")


def money_words(amount: float) -> Message:
    """An amount of money where a sentence could have a thing."""
    return message("gear.money", "{amount} in money", amount=amount)


def can_change_hands(campaign: Campaign, item: BaseItem) -> bool:
    """Whether an item can be given, sold or looted: not teeth, claws or a quick foe's unnamed weapon."""
    thing = thing_of(campaign, item)
    return thing is not None and not thing.is_part_of_body


def why_not_part(campaign: Campaign, sheet: Sheet, item: BaseItem) -> str:
    """Why none of an item can be given or sold, or nothing if some can."""
    name = stacks.named(campaign, item).name
    if not can_change_hands(campaign, item):
        return f"{name} cannot change hands."
    return "" if item.quantity else f"{sheet.name} has no {name} left."


@dataclass(frozen=True)
class Dealer(Generic[S]):
    """Makes deals in one campaign. Each method returns the changed sheets, or raises Refusal with the reason.

    `stamp` gives a new id, for a row or a line of history, with the date.
    """

    campaign: Campaign
    hooks: GearHooks[S]
    stamp: Callable[[], Stamp]

    def noted(
        self, sheet: S, what: Message, money: float = 0, item: BaseItem | None = None, count: int = 0
    ) -> S:
        """The sheet with money gained or spent, and a line of history that says why. A foe keeps no history.

        The line also records the `count` of an `item` that came or went, which the caller has already moved.
        """
        sheet = replace(sheet, money=round(sheet.money + money, 2))
        if not sheet.keeps_accounts:
            return sheet
        *earlier, line = sheet.with_history(self.stamp(), "gear", what).history
        line = replace(line, money=money, thing=alias(item.thing_id) if item else "", count=count)
        return replace(sheet, history=(*earlier, line))

    def with_starting_money(self, sheet: S) -> S:
        amount = self.campaign.number("starting_money")
        return self.noted(sheet, ledger.STARTING_MONEY.filled(amount=amount), amount) if amount else sheet

    def what(self, item: BaseItem, count: int) -> Named | Message:
        """That many of an item, for a message."""
        return stacks.several(stacks.named(self.campaign, item), count)

    def new_item(self, thing: Thing, count: int) -> BaseItem:
        """Some of a thing from the campaign's lists, which nobody has yet."""
        return self.hooks.item_type(id=self.stamp().id, entry=thing.id, quantity=count)

    def added(self, sheet: S, item: BaseItem, equip: bool = False) -> S:
        """The sheet with an item, in the stack of its like if there is one. It writes no history."""
        is_plain = isinstance(thing_of(self.campaign, item), PlainGear)
        if not containers.capacity(self.campaign, item):
            for stack in stacks.likes_of(sheet, item):
                if (is_plain or not stack.in_use) and stack.quantity + item.quantity <= MAX_QUANTITY:
                    return sheet.with_item(replace(stack, quantity=stack.quantity + item.quantity))
        if equip and packing.can_hold_and_wear(sheet):
            return self.hooks.equipped(self.campaign, sheet, item)
        return sheet.with_item(item)

    def buy(self, sheet: S, thing: Thing, count: int) -> S:
        return self.buy_item(sheet, self.new_item(thing, count))

    def buy_item(self, sheet: S, item: BaseItem) -> S:
        """The sheet with a new item, which may be a one-off, and without its price."""
        thing = item.own or self.campaign.get(Thing, item.entry)
        return self._paid_for(self.added(sheet, item, equip=True), item, thing, item.quantity)

    def _paid_for(self, sheet: S, item: BaseItem, thing: Thing, count: int) -> S:
        if why_not := prices.why_not_buy(sheet, thing, count):
            raise Refusal(why_not)
        cost = prices.cost_of(thing, count)
        return self.noted(
            sheet, ledger.BOUGHT.filled(what=self.what(item, count), price=cost), -cost, item, count
        )

    def take(self, sheet: S, item: BaseItem) -> S:
        """The sheet with a new item that is not paid for."""
        taken = ledger.TAKEN.filled(what=self.what(item, item.quantity))
        return self.noted(self.added(sheet, item, equip=True), taken, 0, item, item.quantity)

    def take_as_loot(self, sheet: S, found: BaseItem, count: int) -> S:
        """The sheet with that many of something that a foe had."""
        item = replace(found.stowed(), id=self.stamp().id, quantity=count)
        looted = ledger.LOOTED.filled(what=self.what(item, count))
        return self.noted(self.added(sheet, item), looted, 0, item, count)

    def note_use(self, sheet: S, item: BaseItem) -> S:
        """The sheet with a line for the one of an item that it has used up."""
        return self.noted(sheet, ledger.USED.filled(what=self.what(item, 1)), 0, item, -1)

    def recount(self, sheet: S, item: BaseItem, quantity: int) -> S:
        """The sheet with another number of an item. At none its row stays, as for arrows that have run out.

        Where things are bought, more are paid for. During creation, those that were paid for are refunded.
        """
        gain = quantity - item.quantity
        thing = thing_of(self.campaign, item)
        counted = sheet.with_item(replace(item, quantity=quantity))
        if thing and gain > 0 and prices.must_pay(self.campaign, sheet) and prices.is_for_sale(thing):
            return self._paid_for(counted, item, thing, gain)
        if gain < 0 and prices.is_being_fitted_out(sheet):
            returned = min(-gain, ledger.number_paid_for(sheet, item))
            if refund := prices.worth(self.campaign, item, returned, sheet):
                sold = ledger.SOLD.filled(what=self.what(item, returned), price=refund)
                counted = self.noted(counted, sold, refund, item, -returned)
                gain += returned
        if not gain:
            return counted
        line = (ledger.TAKEN if gain > 0 else ledger.LOST).filled(what=self.what(item, abs(gain)))
        return self.noted(counted, line, 0, item, gain)

    def discard(self, sheet: S, item: BaseItem) -> S:
        """The sheet without an item. What it held stays."""
        return self.recount(sheet, item, 0).without_item(item.id)

    def sell(self, sheet: S, item: BaseItem, count: int, price: float) -> S:
        """The sheet without that many of an item, and with the price of them all. What they held stays."""
        self._check_parting(sheet, item, count)
        sold = ledger.SOLD.filled(what=self.what(item, count), price=price)
        return self.noted(stacks.without_some(sheet, item, count), sold, price, item, -count)

    def give(self, giver: S, taker: S, item: BaseItem, count: int) -> tuple[S, S]:
        """Both sheets after a gift. The last of a container takes its contents along."""
        self._check_parting(giver, item, count)
        _check_two(giver, taker)
        contents = containers.contents(giver, item) if count == item.quantity else []
        arrived: dict[str, BaseItem] = {}
        for one, number in [(item, count), *((one, one.quantity) for one in contents)]:
            moved = replace(one.stowed(arrived.get(one.inside)), id=self.stamp().id, quantity=number)
            arrived[one.id] = moved
            taker = taker.with_item(moved) if contents else self.added(taker, moved)
            giver = stacks.without_some(giver, one, number)
            if number:
                giver, taker = self._passed(giver, taker, self.what(one, number), 0, one, number)
        return giver, taker

    def give_money(self, giver: S, taker: S, amount: float) -> tuple[S, S]:
        """Both sheets after a gift of money."""
        _check_amount(amount)
        _check_two(giver, taker)
        if why_not := prices.why_not_pay(giver, amount):
            raise Refusal(why_not)
        return self._passed(giver, taker, money_words(amount), amount)

    def share_out(self, giver: S, takers: Sequence[S]) -> list[S]:
        """The sheets that change when all of the giver's money goes to the takers in equal shares."""
        if not takers or giver.money <= 0:
            raise Refusal("There is no money to share out." if takers else "The party is empty.")
        richer = []
        for taker, share in zip(takers, prices.shares(giver.money, len(takers)), strict=True):
            if share:
                giver, taker = self.give_money(giver, taker, share)
                richer.append(taker)
        return [giver, *richer]

    def share(self, takers: Sequence[S], amount: float, line: Callable[[float], Message]) -> list[S]:
        """The takers with equal shares of money that comes from no sheet. `line` is the history's, for a share."""
        shares = zip(takers, prices.shares(amount, len(takers)), strict=True)
        return [self.noted(sheet, line(share), share) if share else sheet for sheet, share in shares]

    def pay(self, sheet: S, amount: float, reason: str) -> S:
        """The sheet with money spent on something that is no item, such as a night at an inn."""
        _check_amount(amount)
        if why_not := prices.why_not_pay(sheet, amount):
            raise Refusal(why_not)
        return self.adjust(sheet, -amount, reason)

    def earn(self, sheet: S, amount: float, reason: str) -> S:
        _check_amount(amount)
        return self.adjust(sheet, amount, reason)

    def adjust(self, sheet: S, gain: float, reason: str = "") -> S:
        """The sheet with more money or less, even if that leaves a debt."""
        gain = round(gain, 2)
        reason = reason.strip()
        if len(reason) > MAX_NAME:
            raise Refusal(f"A reason may have at most {MAX_NAME} characters.")
        if not gain:
            return sheet
        because = Aside(reason, important=True) if reason else ""
        line = ledger.EARNED if gain > 0 else ledger.PAID
        return self.noted(sheet, line.filled(amount=abs(gain), reason=because), gain)

    def _passed(
        self, giver: S, taker: S, what: Argument, money: float, item: BaseItem | None = None, count: int = 0
    ) -> tuple[S, S]:
        """Both sheets with a line for a gift. The two lines are made from one stamp, by which an import pairs them."""
        stamp = self.stamp()
        both = replace(self, stamp=lambda: stamp)
        given = ledger.GIVEN.filled(what=what, who=_as_known(taker))
        received = ledger.RECEIVED.filled(what=what, who=_as_known(giver))
        return both.noted(giver, given, -money, item, -count), both.noted(taker, received, money, item, count)

    def _check_parting(self, sheet: S, item: BaseItem, count: int) -> None:
        if why_not := why_not_part(self.campaign, sheet, item):
            raise Refusal(why_not)
        stacks.check_count(self.campaign, sheet, item, count)


def _as_known(sheet: Sheet) -> Person | Message:
    """Who a history says the other party was. A foe is "the GM", since its name may be secret."""
    return sheet.person if sheet.keeps_accounts else _THE_GM


def _check_amount(amount: float) -> None:
    if round(amount, 2) <= 0:
        raise Refusal("Say how much: more than 0.")


def _check_two(giver: Sheet, taker: Sheet) -> None:
    if giver.id == taker.id:
        raise Refusal(f"{giver.name} has it already.")
