"""Choosing from one of the campaign's lists, and gear in particular."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar, Generic, TypeVar

from cran_desktop.rules.core.formatting import plain
from cran_desktop.rules.model.records import Entry, kind_of
from cran_desktop.rules.model.sheet import S
from cran_desktop.viewmodels.characters.gear import CHOOSE_AN_ITEM, CarriedItem
from cran_desktop.viewmodels.characters.part import SheetPart
from cran_desktop.viewmodels.characters.states import ButtonState, Options
from cran_desktop.viewmodels.shared.rows import Row

Thing = TypeVar("Thing", bound=Entry)


@dataclass(frozen=True)
class Offer:
    """What a catalogue says of the chosen entry.

    `status` is what there is to spend. Only gear has a price to `buy` at, and a `quantity`.
    """

    status: str
    about: str
    take: ButtonState
    buy: ButtonState | None = None
    quantity: int = 1


class Catalogue(SheetPart[S]):
    """A list of entries that can be added to the sheet. It stays open for more, and each is one undo step."""

    headers: ClassVar[tuple[str, ...]]
    number_columns: ClassVar[tuple[int, ...]]
    chosen = ""  # The id of an entry, or empty when none is listed.

    @property
    def title(self) -> str:
        raise NotImplementedError

    @property
    def kinds(self) -> Options:
        """What the list can be narrowed to. The empty key is everything."""
        raise NotImplementedError

    def rows(self, kind: str) -> list[Row]:
        """All of that kind, whatever is being searched for."""
        raise NotImplementedError

    def choose(self, entry_id: str) -> None:
        self.chosen = entry_id

    def state(self) -> Offer:
        raise NotImplementedError

    def take(self) -> None:
        """Does what Enter does with the chosen entry."""
        raise NotImplementedError


class GearCatalogue(Catalogue[S], Generic[S, Thing]):
    """The campaign's weapons, armour and gear, to be taken or bought."""

    thing_types: tuple[type[Thing], ...]
    quantity = 1

    def carried(self) -> Iterable[CarriedItem]:
        raise NotImplementedError

    def cells(self, thing: Thing) -> tuple[str, ...]:
        """A thing's row, without the last cell, which says how many the character has."""
        raise NotImplementedError

    def cost(self, thing: Thing) -> float:
        """The price of the chosen quantity."""
        raise NotImplementedError

    def why_not_buy(self, thing: Thing) -> str:
        raise NotImplementedError

    def acquire(self, thing: Thing, paying: bool) -> None:
        """Adds the chosen quantity to the sheet."""
        raise NotImplementedError

    def usual_quantity(self, thing: Thing) -> int:
        return 1

    def about(self, thing: Thing) -> str:
        return thing.description

    def status(self) -> str:
        return f"Money {plain(self.sheet.money)}"

    @property
    def title(self) -> str:
        return f"Gear for {self.sheet.name}"

    @property
    def kinds(self) -> Options:
        return (("", "All"), *((kind_of(one), one.plural) for one in self.thing_types))

    def rows(self, kind: str) -> list[Row]:
        held = Counter[str]()
        for item in self.carried():
            held[item.entry] += item.quantity
        tones = dict.fromkeys(range(1, self.number_columns[0]), "muted") | {len(self.headers) - 1: "good"}
        return [
            Row(one.id, (*self.cells(one), str(held[one.id] or "")), tones=tones, words=(one.name,))
            for thing_type in self.thing_types
            if kind in ("", kind_of(thing_type))
            for one in self.campaign.offered(thing_type)
        ]

    def choose(self, entry_id: str) -> None:
        """Chooses a thing. If it is another than before, the quantity becomes its usual one."""
        if entry_id != self.chosen:
            self.chosen = entry_id
            thing = self._thing()
            self.quantity = self.usual_quantity(thing) if thing else 1

    def state(self) -> Offer:
        thing = self._thing()
        if thing is None:
            return Offer(
                self.status(), "", ButtonState("Take", CHOOSE_AN_ITEM), ButtonState("Buy", CHOOSE_AN_ITEM)
            )
        buy = ButtonState(f"Buy for {plain(self.cost(thing))}", self.why_not_buy(thing))
        return Offer(self.status(), self.about(thing), ButtonState("Take"), buy, self.quantity)

    def take(self) -> None:
        if thing := self._thing():
            self.acquire(thing, paying=False)

    def buy(self) -> None:
        if thing := self._thing():
            self.acquire(thing, paying=True)

    def _thing(self) -> Thing | None:
        entry = self.campaign.entries.get(self.chosen)
        return entry if isinstance(entry, self.thing_types) else None
