"""The things of a campaign, and one of them as a sheet has it: what every system's have in common."""

from dataclasses import dataclass, replace
from typing import Annotated, Self

from cran_desktop.rules.model.campaign import Campaign
from cran_desktop.rules.model.effects import Effect, ThingEffects, UsedUp
from cran_desktop.rules.model.fields import Checked, FieldSpec, Price, Weight
from cran_desktop.rules.model.records import Entry

MAX_QUANTITY = 1_000_000
UNNAMED_WEAPON = "Weapon"  # Stands for however a quick foe does its damage, which may be with teeth.


@dataclass(frozen=True, kw_only=True)
class Thing(Entry):
    """Anything in the campaign's lists that can be carried."""

    noun = "item"
    plural = "Items"

    weight: Weight = 0
    price: Price = 0
    not_for_sale: Annotated[bool, FieldSpec("Not for sale", "It can be found and sold, but not bought.")] = (
        False
    )

    @property
    def is_part_of_body(self) -> bool:
        """Whether it is teeth, claws or the like, which never change hands."""
        return False

    @property
    def on_hit(self) -> tuple[tuple[Effect, ...], bool]:
        """A weapon's effects, and whether they need a wound."""
        return (), False


@dataclass(frozen=True, kw_only=True)
class PlainGear(Thing):
    """A thing that is neither weapon nor armour, such as a rope, arrows, a potion or a backpack."""

    noun = "gear"
    plural = "Gear"

    bundle: Annotated[
        int, FieldSpec("Comes in", "How many are added at a time, such as 20 arrows.", low=1)
    ] = 1
    holds: Annotated[
        float, FieldSpec("Holds", "What fits in it, if it is a container.", 0, 10**9, unit="kg")
    ] = 0
    effects: ThingEffects = ()
    used_up: UsedUp = False


@dataclass(frozen=True, kw_only=True)
class BaseItem(Checked):
    """Something that a sheet has: a campaign `entry`, or a one-off with numbers of its `own`.

    A system narrows those two fields to its own things, and adds where the item is and what has become of it.
    """

    id: str
    entry: str = ""
    own: Thing | None = None
    quantity: Annotated[int, FieldSpec("Quantity", low=0, high=MAX_QUANTITY)] = 1
    inside: str = ""  # The id of the item in which it is kept, and to which it goes back after use.

    @property
    def in_use(self) -> bool:
        """Whether it is held or worn."""
        return False

    @property
    def is_left_behind(self) -> bool:
        """Whether it is somewhere else than its owner."""
        return False

    @property
    def is_ruined(self) -> bool:
        """Whether it is worth nothing as it is."""
        return False

    @property
    def container(self) -> str:
        """The id of the item that it is in right now, if any."""
        return "" if self.in_use else self.inside

    @property
    def thing_id(self) -> str:
        """What it is one of: its entry, or else its own numbers, which keep their id when they are changed."""
        return self.entry or (self.own.id if self.own else "")

    def stowed(self, container: Self | None = None) -> Self:
        """The item put away: in a container, and so wherever that is, or else just carried."""
        return replace(self, inside=container.id if container else "")

    def with_own(self, thing: Thing) -> Self:
        """The item with a name and numbers of its own. It keeps its entry, so the rules know it as what it was."""
        return replace(self, own=replace(thing, id=self.own.id) if self.own else thing)


@dataclass(frozen=True, kw_only=True)
class Looted(Checked):
    """Some of a foe's things or money that were handed out after a fight, and the name of their `taker`.

    The `id` is made from the foe's and the item's. An `amount` of 0 is all of them.
    """

    id: str
    taker: str
    amount: Annotated[float, FieldSpec("Amount", low=0, high=10**12)] = 0


def thing_of(campaign: Campaign, item: BaseItem) -> Thing | None:
    """An item's numbers: its own, or its entry's. None if the campaign has no such entry."""
    return item.own or campaign.find(Thing, item.entry)
