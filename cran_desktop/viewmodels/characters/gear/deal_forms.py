"""Giving, selling, splitting, paying and earning: the few things that each asks, and the step that it makes."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import cast

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.formatting import plain
from cran_desktop.rules.core.messages import Argument, Message, message
from cran_desktop.rules.gear import containers, deals, prices, stacks
from cran_desktop.rules.model.items import BaseItem
from cran_desktop.rules.model.sheet import S, Sheet
from cran_desktop.viewmodels.characters.gear.hoards import takers
from cran_desktop.viewmodels.characters.gear.part import GearPart
from cran_desktop.viewmodels.characters.states import Options
from cran_desktop.viewmodels.draft import new_id


@dataclass(frozen=True)
class Terms:
    """The answers to a DealForm. `taker` is a sheet's id."""

    taker: str = ""
    count: int = 1
    amount: float = 0
    reason: str = ""


@dataclass(frozen=True, kw_only=True)
class DealForm:
    """What a deal asks. `confirm` makes it as one undo step, or raises Refusal.

    It asks for whom if it has `takers`, how many if it has a `count` to begin with, and how much if it has an
    `amount_caption`. The amount follows the count, by `usual_amount`, until the user types one.
    """

    title: str
    ok_text: str
    confirm: Callable[[Terms], None]
    advice: str = ""
    takers: Options = ()
    count: int = 0
    amount_caption: str = ""
    usual_amount: Callable[[int], float] = lambda count: 0
    reason_hint: str = ""


class DealForms(GearPart[S]):
    """The forms for the open sheet's deals."""

    def others(self) -> Options:
        """Those to whom the sheet can give, with its own companions or its owner first."""
        sheet = self.sheet
        others = [one for one in takers(self.model.workspace) if one.id != sheet.id]
        others.sort(key=lambda one: one.id not in sheet.companions and sheet.id not in one.companions)
        return tuple((one.id, one.name) for one in others)

    def give(self, item: BaseItem) -> DealForm:
        def confirm(terms: Terms) -> None:
            both = self.dealer.give(self.sheet, self._taker(terms), self._now(item), terms.count)
            self._store_gift(self.dealer.what(item, terms.count), *both)

        return DealForm(
            title=f"Give {self._name(item)}",
            ok_text="Give",
            confirm=confirm,
            advice="What it holds goes with it." if containers.contents(self.sheet, item) else "",
            takers=self.others(),
            count=_to_ask(item),
        )

    def sell(self, item: BaseItem) -> DealForm:
        def confirm(terms: Terms) -> None:
            name = message("undo.sheet.sell", "selling {what}", what=self.dealer.what(item, terms.count))
            self.model.edit(
                name, lambda one: self.dealer.sell(one, self._now(item), terms.count, terms.amount)
            )

        rate = prices.selling_rate(self.campaign, self.sheet)
        advice = f"Things usually fetch {rate}% of their price."
        if prices.is_being_fitted_out(self.sheet):
            advice = "During creation, things go back for their whole price."
        if containers.contents(self.sheet, item):
            advice += " What it holds is kept."
        return DealForm(
            title=f"Sell {self._name(item)}",
            ok_text="Sell",
            confirm=confirm,
            advice=advice,
            count=_to_ask(item),
            amount_caption="For",
            usual_amount=lambda count: prices.worth(self.campaign, item, count, self.sheet),
        )

    def split(self, item: BaseItem) -> DealForm:
        def confirm(terms: Terms) -> None:
            name = message("undo.sheet.split", "splitting {what}", what=stacks.named(self.campaign, item))
            now = self._now(item)
            self.model.edit(name, lambda one: stacks.split(self.campaign, one, now, terms.count, new_id()))

        return DealForm(
            title=f"Split {self._name(item)}",
            ok_text="Split",
            confirm=confirm,
            advice=f"Of the {item.quantity:,}, these get a row of their own.",
            count=item.quantity // 2,
        )

    def pay(self) -> DealForm:
        return self._money_form("Pay", "A night at the inn", self.dealer.pay)

    def earn(self) -> DealForm:
        return self._money_form("Receive", "Wages", self.dealer.earn)

    def give_money(self) -> DealForm:
        def confirm(terms: Terms) -> None:
            both = self.dealer.give_money(self.sheet, self._taker(terms), terms.amount)
            self._store_gift(deals.money_words(terms.amount), *both)

        return DealForm(
            title="Give money",
            ok_text="Give",
            confirm=confirm,
            advice=self._purse(),
            takers=self.others(),
            amount_caption="How much",
        )

    def share_out(self) -> None:
        """Gives all the money to the party's members, in equal shares."""
        giver = self.sheet
        party = [one for one in self.model.workspace.sheets("party") if one.id != giver.id]
        name = message("undo.sheet.share_out", "sharing out the money")
        with self.model.workspace.step(name, self.model.place) as step:
            step.put(*self.dealer.share_out(giver, party))

    def _money_form(self, verb: str, example: str, deal: Callable[[S, float, str], S]) -> DealForm:
        def confirm(terms: Terms) -> None:
            self.model.edit(undo_money(self.sheet), lambda one: deal(one, terms.amount, terms.reason))

        return DealForm(
            title=f"{verb} money",
            ok_text=verb,
            confirm=confirm,
            advice=self._purse(),
            amount_caption="How much",
            reason_hint=example,
        )

    def _purse(self) -> str:
        return f"{self.sheet.name} has {plain(self.sheet.money)}."

    def _name(self, item: BaseItem) -> str:
        return stacks.named(self.campaign, item).name

    def _now(self, item: BaseItem) -> BaseItem:
        return stacks.item_of(self.sheet, item.id)

    def _taker(self, terms: Terms) -> S:
        for one in takers(self.model.workspace):
            if one.id == terms.taker:
                return cast(S, one)
        raise Refusal("Say who gets it: someone of the party, or a companion.")

    def _store_gift(self, what: Argument, giver: Sheet, taker: Sheet) -> None:
        name = message("undo.sheet.give", "giving {what} to {who}", what=what, who=taker.person)
        with self.model.workspace.step(name, self.model.place) as step:
            step.put(giver, taker)


def undo_money(sheet: Sheet) -> Message:
    return message("undo.sheet.money", "{who}'s money", who=sheet.person)


def _to_ask(item: BaseItem) -> int:
    """The count that a form begins with. Of a single thing it asks none."""
    return item.quantity if item.quantity > 1 else 0
