"""Checks and words for the systems whose sheets have `items`, each a campaign's entry or a one-off."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from typing import Any, ClassVar

from cran_desktop.exchange.adapters import adapter
from cran_desktop.exchange.interface.deal_flags import deal_flag
from cran_desktop.exchange.interface.entry_words import entry_difference, entry_numbers
from cran_desktop.exchange.interface.sheet_parts import ABSENT, SheetPart
from cran_desktop.exchange.interface.wording import Wording
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.formatting import plain
from cran_desktop.rules.core.text import MAX_NAME
from cran_desktop.rules.gear.containers import nesting_fault
from cran_desktop.rules.model.items import BaseItem
from cran_desktop.rules.model.records import Entry
from cran_desktop.rules.model.sheet import HistoryLine, Sheet

LISTS = {**Wording.shape.lists, "items": ("id",)}
COUNTERS = {**Wording.shape.counters, ("items", "quantity"): 0}
LIKENESS = {
    **Wording.shape.likeness,
    "items": lambda item: (
        item["own"]["name"].casefold() if item["own"] else item["entry"],
        item["quantity"],
    ),
}


def check_items(owner: str, items: Sequence[BaseItem]) -> None:
    """Raises Refusal unless each item has an id of its own, says what it is, and can be where it is."""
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
    if fault := nesting_fault(items):
        raise Refusal(f"The gear of “{owner}” is packed in an impossible way. {fault}")


def thing_id(item: dict[str, Any]) -> str:
    """What an item is one of, as `BaseItem.thing_id` says."""
    return str(item["entry"] or (item["own"] or {}).get("id", ""))


class InventoryWording(Wording, ABC):
    """The wording of a sheet that has items."""

    harmless_kinds: ClassVar[tuple[str, ...]] = ()  # Of one-offs whose numbers a GM need not look at.

    @abstractmethod
    def item_state(self, item: dict[str, Any]) -> list[str]:
        """Where the item is and what has become of it, in a few words each."""

    def entry_of(self, part: SheetPart, value: Any) -> str:
        if part.field != "items":
            return super().entry_of(part, value)
        return thing_id(value)

    def _thing(self, item: dict[str, Any]) -> Entry | None:
        """The entry whose numbers the item has."""
        if not item["own"]:
            return self.campaign.entries.get(item["entry"])
        own: Entry = adapter(self.system.entry_type(item["own"]["kind"])).validate_python(item["own"])
        return own

    def _numbers(self, item: dict[str, Any]) -> str:
        thing = self._thing(item)
        return entry_numbers(thing, self.campaign) if thing else ""

    def title(self, part: SheetPart, value: Any) -> str:
        if part.field != "items":
            return super().title(part, value)
        return str(value["own"]["name"]) if value["own"] else self.campaign.name_of(value["entry"])

    def shown(self, part: SheetPart, value: Any, beside: Any) -> str:
        if part.field != "items" or value is ABSENT:
            return super().shown(part, value, beside)
        other = beside if isinstance(beside, dict) else value
        words = self.item_state(value)
        if value["inside"] and value["inside"] != other["inside"]:
            words.append("in a container" if not other["inside"] else "in another container")
        if value["quantity"] != 1 or other["quantity"] != 1:
            words.insert(0, plain(value["quantity"]))
        if value["own"] and (beside is ABSENT or value["own"] != other["own"]):
            return "; ".join(filter(None, [", ".join(words), self._numbers(value)]))
        return ", ".join(words)

    def told(self, part: SheetPart, old: Any, new: Any) -> str:
        if part.field != "items" or ABSENT in (old, new):
            return super().told(part, old, new)
        if old | {"quantity": new["quantity"]} == new:
            return f"{plain(old['quantity'])} → {plain(new['quantity'])}"
        before = self._thing(old)
        after = self._thing(new)
        if before == after or not (before and after):
            return super().told(part, old, new)
        moved = old | {"own": new["own"], "entry": new["entry"]}
        state = [] if moved == new else [self.told(part, moved, new)]
        return "; ".join([*state, entry_difference(before, after, self.campaign)])

    def flag(self, part: SheetPart, old: Any, new: Any, ours: Sheet) -> str:
        if part.field == "history" and old is ABSENT and new["kind"] == "gear":
            return deal_flag(self.campaign, adapter(HistoryLine).validate_python(new), ours, self.household)
        if part.field != "items" or new is ABSENT or not new["own"]:
            return super().flag(part, old, new, ours)
        origin = {"own": None, "entry": self.entry_of(part, new)} if old is ABSENT else old
        is_only_renamed = self._numbers(origin) == self._numbers(new)
        return "" if is_only_renamed or new["own"]["kind"] in self.harmless_kinds else "Numbers of its own"
