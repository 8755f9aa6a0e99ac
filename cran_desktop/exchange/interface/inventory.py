"""Checks and words for the systems whose sheets have `items`, each a campaign's entry or a one-off."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from typing import Any, Protocol

from cran_desktop.exchange.interface.sheet_parts import ABSENT, SheetPart
from cran_desktop.exchange.interface.wording import Wording
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.formatting import plain
from cran_desktop.rules.core.text import MAX_NAME
from cran_desktop.rules.model.records import Entry

LISTS = {**Wording.shape.lists, "items": ("id",)}
COUNTERS = {**Wording.shape.counters, ("items", "quantity"): 0}


class Item(Protocol):
    """A row of `items`: it points at an `entry`, or has numbers of its `own`."""

    @property
    def id(self) -> str: ...
    @property
    def entry(self) -> str: ...
    @property
    def own(self) -> Entry | None: ...


def check_items(owner: str, items: Sequence[Item]) -> None:
    """Raises Refusal unless each item has an id of its own, and says what it is."""
    counts = Counter(item.id for item in items)
    for item in items:
        if not 0 < len(item.id) <= MAX_NAME:
            raise Refusal(
                f"One of the items of “{owner}” has an id that is empty or over {MAX_NAME} characters."
            )
        if counts[item.id] > 1:
            raise Refusal(f"Two items of “{owner}” have the id “{item.id}”.")
        if not (item.entry or item.own):
            raise Refusal(f"The item “{item.id}” of “{owner}” has neither an entry nor its own numbers.")


class InventoryWording(Wording, ABC):
    """The wording of a sheet that has items."""

    @abstractmethod
    def item_state(self, item: dict[str, Any]) -> list[str]:
        """Where the item is and what has become of it, in a few words each."""

    def title(self, part: SheetPart, value: Any) -> str:
        if part.field != "items":
            return super().title(part, value)
        return str(value["own"]["name"]) if value["own"] else self.campaign.name_of(value["entry"])

    def shown(self, part: SheetPart, value: Any, beside: Any) -> str:
        if part.field != "items" or value is ABSENT:
            return super().shown(part, value, beside)
        other = beside if isinstance(beside, dict) else value
        words = self.item_state(value)
        if value["quantity"] != 1 or other["quantity"] != 1:
            words.insert(0, plain(value["quantity"]))
        if value["own"] != other["own"]:
            words.append("its own numbers")
        return ", ".join(words)

    def told(self, part: SheetPart, old: Any, new: Any) -> str:
        on_both_sides = part.field == "items" and ABSENT not in (old, new)
        if on_both_sides and old | {"quantity": new["quantity"]} == new:
            return f"{plain(old['quantity'])} → {plain(new['quantity'])}"
        return super().told(part, old, new)
