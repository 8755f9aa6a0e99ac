"""Buying or taking things from the campaign's lists."""

from collections import Counter

from cran_desktop.rules.core.formatting import plain
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.gear import packing, prices
from cran_desktop.rules.interface.apply_effects import words_for
from cran_desktop.rules.model.items import PlainGear, Thing
from cran_desktop.rules.model.records import kind_of
from cran_desktop.rules.model.sheet import S
from cran_desktop.viewmodels.characters.catalogue import Catalogue, Offer
from cran_desktop.viewmodels.characters.gear.part import GearPart
from cran_desktop.viewmodels.characters.states import ButtonState, Options
from cran_desktop.viewmodels.shared.rows import Row

CHOOSE_AN_ITEM = "Choose an item first."
NO_PRICE = "not for sale"


class Shop(Catalogue[S], GearPart[S]):
    """The campaign's weapons, armour and gear. Enter buys during creation and at home, and otherwise takes."""

    quantity = 1

    @property
    def title(self) -> str:
        return f"Gear for {self.sheet.name}"

    @property
    def headers(self) -> tuple[str, ...]:
        return ("Item", "Numbers", *(["Skill"] if self._shows_skill else []), "kg", "Price", "Has")

    @property
    def number_columns(self) -> tuple[int, ...]:
        return tuple(range(len(self.headers)))[-3:]

    @property
    def kinds(self) -> Options:
        return (("", "All"), *((kind_of(one), one.plural) for one in self.hooks.thing_types))

    @property
    def must_pay(self) -> bool:
        return prices.must_pay(self.campaign, self.sheet)

    @property
    def _shows_skill(self) -> bool:
        return self.hooks.skill is not None and packing.can_hold_and_wear(self.sheet)

    def rows(self, kind: str) -> list[Row]:
        campaign = self.campaign
        sheet = self.sheet
        hooks = self.hooks
        skill = hooks.skill if self._shows_skill else None
        held = Counter[str]()
        for item in sheet.items:
            held[item.entry] += item.quantity
        *_, price_column, held_column = self.number_columns
        tones = dict.fromkeys(range(1, self.number_columns[0]), "muted") | {held_column: "good"}
        out_of_reach = tones | {price_column: "muted"}
        words = words_for(self.model.workspace.system.effects, campaign)

        def row(thing: Thing) -> Row:
            purpose = ", ".join(filter(None, [_holds(thing), words.when_used(thing)]))
            cells = (
                thing.name,
                hooks.numbers(campaign, hooks.item_type(id=thing.id, entry=thing.id)) or purpose,
                *([skill(campaign, sheet, thing)] if skill else []),
                plain(thing.weight),
                plain(thing.price) if prices.is_for_sale(thing) else NO_PRICE,
                str(held[thing.id] or ""),
            )
            can_buy = not prices.why_not_buy(sheet, thing, 1)
            return Row(thing.id, cells, tones=tones if can_buy else out_of_reach, words=(thing.name, purpose))

        chosen_types = (one for one in hooks.thing_types if kind in ("", kind_of(one)))
        return [row(thing) for thing_type in chosen_types for thing in campaign.offered(thing_type)]

    def choose(self, entry_id: str) -> None:
        """Chooses a thing. If it is another than before, the quantity becomes its usual one."""
        if entry_id != self.chosen:
            self.chosen = entry_id
            thing = self._thing()
            self.quantity = thing.bundle if isinstance(thing, PlainGear) else 1

    def state(self) -> Offer:
        sheet = self.sheet
        status = f"Money {plain(sheet.money)} · {self.hooks.load(self.campaign, sheet)}"
        take = "Take for free" if self.must_pay else "Take"
        thing = self._thing()
        if thing is None:
            return Offer(status, "", ButtonState(take, CHOOSE_AN_ITEM), ButtonState("Buy", CHOOSE_AN_ITEM))
        advice = self.hooks.advice(self.campaign, sheet, thing) if packing.can_hold_and_wear(sheet) else ""
        cost = f" for {plain(prices.cost_of(thing, self.quantity))}" if prices.is_for_sale(thing) else ""
        buy = ButtonState(f"Buy{cost}", prices.why_not_buy(sheet, thing, self.quantity))
        return Offer(status, f"{advice}\n{thing.description}".strip(), ButtonState(take), buy, self.quantity)

    def enter(self) -> None:
        if self.must_pay:
            self.buy()
        else:
            self.take()

    def take(self) -> None:
        if thing := self._thing():
            item = self.dealer.new_item(thing, self.quantity)
            name = message("undo.sheet.take", "taking {what}", what=thing.named())
            self.model.edit(name, lambda one: self.dealer.take(one, item))

    def buy(self) -> None:
        if thing := self._thing():
            name = message("undo.sheet.buy", "buying {what}", what=thing.named())
            self.model.edit(name, lambda one: self.dealer.buy(one, thing, self.quantity))

    def _thing(self) -> Thing | None:
        return self.campaign.find(Thing, self.chosen)


def _holds(thing: Thing) -> str:
    return f"holds {plain(thing.holds)} kg" if isinstance(thing, PlainGear) and thing.holds else ""
