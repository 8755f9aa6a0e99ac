"""What a character carries, as far as every system handles it alike."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.messages import Named, message
from cran_desktop.rules.model.records import Entry
from cran_desktop.rules.model.sheet import S
from cran_desktop.viewmodels.characters.part import SheetPart
from cran_desktop.viewmodels.characters.states import Listing
from cran_desktop.viewmodels.shared.rows import Row

CHOOSE_AN_ITEM = "Choose an item first."


class CarriedItem(Protocol):
    """An item of any system. It points at a campaign's `entry`, or has numbers of its `own`."""

    @property
    def id(self) -> str: ...
    @property
    def entry(self) -> str: ...
    @property
    def own(self) -> Entry | None: ...
    @property
    def quantity(self) -> int: ...


Item = TypeVar("Item", bound=CarriedItem)
Controls = TypeVar("Controls")


@dataclass(frozen=True)
class GearState(Generic[Controls]):
    """The Gear page. Each item's detail is the state of the system's controls while that item is chosen."""

    sheet_id: str
    items: Listing[Controls]
    money: float
    load: str


class GearList(SheetPart[S], Generic[S, Item, Controls]):
    """The Gear page: the items and the money. A system says how an item is listed, and adds its own verbs."""

    def items(self) -> Sequence[Item]:
        """The items, in the order in which they are listed."""
        raise NotImplementedError

    def listed(self, item: Item) -> tuple[Row, Controls]:
        """An item's row, and the controls for it."""
        raise NotImplementedError

    def load(self) -> str:
        """How much is carried, in words, if the page shows it."""
        return ""

    def set_quantity(self, item_id: str, quantity: int) -> None:
        raise NotImplementedError

    def without(self, sheet: S, item_id: str) -> S:
        """The sheet without that item."""
        raise NotImplementedError

    def state(self) -> GearState[Controls]:
        lines: Iterable[tuple[Row, Controls]] = map(self.listed, self.items())
        return GearState(self.sheet.id, Listing.of(lines), self.sheet.money, self.load())

    def item(self, item_id: str) -> Item:
        """The item with that id. Raises Refusal if it is gone."""
        for item in self.items():
            if item.id == item_id:
                return item
        raise Refusal(f"{self.sheet.name} no longer has that item.")

    def named(self, item: Item) -> Named:
        """An item's name, for a row or a message."""
        return item.own.named() if item.own else self.campaign.named(item.entry)

    def set_money(self, amount: float) -> None:
        self.model.set_field("money", amount)

    def remove(self, item_id: str) -> None:
        name = message("undo.sheet.remove", "removing {what}", what=self.named(self.item(item_id)))
        self.model.edit(name, lambda one: self.without(one, item_id))
