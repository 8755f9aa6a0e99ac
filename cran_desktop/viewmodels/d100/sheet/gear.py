"""What a character carries: things from the campaign's lists, and one-offs."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.formatting import plain
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.d100.character import gear, magazines, stats
from cran_desktop.rules.d100.character.sheet import Character, Item
from cran_desktop.rules.d100.entries import Armour, Gear, Skill, Weapon
from cran_desktop.viewmodels.characters.gear import CHOOSE_AN_ITEM, GearList
from cran_desktop.viewmodels.characters.one_off import OneOff
from cran_desktop.viewmodels.characters.states import (
    ButtonState,
)
from cran_desktop.viewmodels.draft import new_id
from cran_desktop.viewmodels.shared.rows import Row

AnyThing = Weapon | Armour | Gear
THING_TYPES: tuple[type[AnyThing], ...] = (Weapon, Armour, Gear)
UNKNOWN_ITEM = "This campaign does not have this item."


class _Readying(NamedTuple):
    state: str
    verb: str
    undoing: str


READYING: dict[type, _Readying] = {
    Weapon: _Readying("in hand", "Take in hand", "Put away"),
    Armour: _Readying("worn", "Put on", "Take off"),
}


@dataclass(frozen=True)
class ItemState:
    """The controls for the chosen item. `why_not_change` holds back both its count and Remove."""

    ready: ButtonState
    quantity: int
    why_not_edit: str
    why_not_change: str
    can_mend: bool
    reload: ButtonState | None = None  # For a weapon that is not full.


NO_ITEM = ItemState(ButtonState("Ready", CHOOSE_AN_ITEM), 0, CHOOSE_AN_ITEM, CHOOSE_AN_ITEM, can_mend=False)


class D100Gear(GearList[Character, Item, ItemState]):
    """The Gear page, in the order in which the items were added."""

    def items(self) -> tuple[Item, ...]:
        return self.sheet.items

    def listed(self, item: Item) -> tuple[Row, ItemState]:
        name = self.named(item).name
        thing = stats.thing_of(self.campaign, item)
        words = READYING.get(type(thing))
        cells = (
            name,
            words.state if words and item.ready else "",
            gear.numbers_of(thing, item.armour_lost, item.fired),
            str(item.quantity),
            plain(thing.weight * item.quantity) if thing and thing.weight else "",
        )
        tip = f"{name}\n{thing.description}".strip() if thing else UNKNOWN_ITEM
        ready = ButtonState("Ready", "Only weapons and armour are readied.")
        if words:
            ready = ButtonState(words.undoing if item.ready else words.verb)
        controls = ItemState(ready, item.quantity, "" if thing else UNKNOWN_ITEM, "", bool(item.armour_lost))
        if isinstance(thing, Weapon) and item.fired:
            why_not = magazines.why_not_reload(self.campaign, self.sheet, thing)
            controls = replace(controls, reload=ButtonState("Reload", why_not))
        return Row(item.id, cells, {0: tip}, {1: "accent"}, muted=not item.quantity), controls

    def load(self) -> str:
        return f"{plain(gear.load(self.campaign, self.sheet))} kg carried"

    def without(self, sheet: Character, item_id: str) -> Character:
        return gear.without_item(sheet, item_id)

    def toggle_ready(self, item_id: str) -> None:
        """Takes a weapon in hand or puts armour on, or the reverse."""
        item = self.item(item_id)
        if item.ready:
            name = message("undo.d100.sheet.stow", "stowing {what}", what=self.named(item))
        else:
            name = message("undo.d100.sheet.ready", "readying {what}", what=self.named(item))
        self.model.edit(name, lambda one: gear.with_ready(one, item_id, not item.ready))

    def set_quantity(self, item_id: str, quantity: int) -> None:
        name = message("undo.d100.sheet.count", "counting {what}", what=self.named(self.item(item_id)))
        self.model.edit(name, lambda one: gear.with_quantity(one, item_id, quantity), typing=item_id)

    def mend(self, item_id: str) -> None:
        name = message("undo.d100.sheet.mend", "mending {what}", what=self.named(self.item(item_id)))
        self.model.edit(name, lambda one: gear.with_mended(one, item_id))

    def reload(self, item_id: str) -> None:
        item = self.item(item_id)
        weapon = stats.thing_of(self.campaign, item)
        if isinstance(weapon, Weapon):
            name = message("undo.d100.sheet.reload", "reloading {what}", what=self.named(item))
            self.model.edit(name, lambda one: magazines.reloaded(self.campaign, one, item, weapon))

    def one_offs(self) -> list[OneOff]:
        """The form for a new thing of each type."""
        return [self._one_off(thing_type) for thing_type in THING_TYPES]

    def _one_off(self, thing_type: type[AnyThing]) -> OneOff:
        return OneOff(
            title=f"One-off {thing_type.noun}",
            ok_text="Add",
            thing_type=thing_type,
            present=None,
            choices=tuple((one.id, one.name) for one in self.campaign.offered(Skill)),
            skipped=("secret", "ammunition"),
            store=lambda thing, _: self._make_up(thing),
        )

    def own_numbers(self, item_id: str) -> OneOff:
        """The form that gives an item numbers of its own. Raises Refusal if its present ones are not known."""
        thing = stats.thing_of(self.campaign, self.item(item_id))
        if not isinstance(thing, AnyThing):
            raise Refusal(UNKNOWN_ITEM)
        return replace(
            self._one_off(type(thing)),
            title=f"Edit {thing.name}",
            ok_text="Change",
            present=thing,
            store=lambda own, _: self._change(item_id, own),
        )

    def _make_up(self, thing: AnyThing) -> None:
        name = message("undo.sheet.add", "adding {what}", what=thing.named())
        self.model.edit(name, lambda one: gear.with_one_off(self.campaign, one, thing, new_id()))

    def _change(self, item_id: str, thing: AnyThing) -> None:
        name = message("undo.sheet.change", "changing {what}", what=thing.named())
        self.model.edit(name, lambda one: gear.with_one_off(self.campaign, one, thing, item_id))
