"""What some sheets have that can be taken, with like things in one pile, less what has been taken already."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.gear import deals, stacks
from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.items import BaseItem, Looted
from cran_desktop.rules.model.sheet import Sheet

MONEY = "money"


@dataclass(frozen=True)
class Find:
    """One item of one owner, or the owner's money: how much is `left`, and what was `taken`."""

    id: str
    owner: str  # A name.
    left: float
    taken: Sequence[Looted]


@dataclass(frozen=True)
class Pile:
    """The finds that are all the same `item`, or with none money."""

    item: BaseItem | None
    finds: Sequence[Find]

    @property
    def key(self) -> str:
        return self.finds[0].id if self.item else MONEY

    @property
    def left(self) -> float:
        return round(sum(one.left for one in self.finds), 2)

    @property
    def takers(self) -> Counter[str]:
        """How many each has taken, by name."""
        taken = Counter[str]()
        for find in self.finds:
            for one in find.taken:
                taken[one.taker] += round(one.amount)
        return taken

    def taking(self, amount: float, taker: str) -> list[Looted]:
        """The notes that so much of the pile is taken. Raises Refusal unless that much is left."""
        if not 0 < amount <= self.left:
            raise Refusal(f"There are {self.left:g} to take, not {amount:g}.")
        notes = []
        for find in self.finds:
            if some := min(find.left, amount):
                notes.append(Looted(id=find.id, taker=taker, amount=some))
                amount = round(amount - some, 2)
        return notes


def find_id(owner: Sheet, item: BaseItem) -> str:
    return f"{owner.id}-{item.id}"


def taken_so_far(noted: Sequence[Looted], party: Iterable[Sheet]) -> list[Looted]:
    """All that has been taken. A fight of format 1 `noted` nothing, so there only the takers' own sheets tell."""
    known = {one.id for one in noted}
    held = (Looted(id=item.id, taker=one.name) for one in party for item in one.items)
    return [*noted, *(one for one in held if one.id not in known)]


def piles(campaign: Campaign, owners: Iterable[Sheet], looted: Iterable[Looted]) -> list[Pile]:
    """The owners' money, if they have any, and then their things."""
    notes = defaultdict[str, list[Looted]](list)
    for one in looted:
        notes[one.id].append(one)

    def find(key: str, owner: Sheet, amount: float) -> Find:
        taken = [one if one.amount else replace(one, amount=amount) for one in notes[key]]
        return Find(key, owner.name, max(0, round(amount - sum(one.amount for one in taken), 2)), taken)

    purses = []
    alike: dict[Hashable, tuple[BaseItem, list[Find]]] = {}
    for owner in owners:
        if owner.money > 0:
            purses.append(find(f"{owner.id}/{MONEY}", owner, owner.money))
        for item in owner.items:
            if item.quantity and deals.can_change_hands(campaign, item):
                _, finds = alike.setdefault(stacks.kind_of_item(item), (item, []))
                finds.append(find(find_id(owner, item), owner, item.quantity))
    money = [Pile(None, purses)] if purses else []
    return [*money, *(Pile(item, finds) for item, finds in alike.values())]
