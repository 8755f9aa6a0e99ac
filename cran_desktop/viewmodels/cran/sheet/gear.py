"""What the character carries."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from cran_desktop.rules.core.formatting import plain
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.cran.body import HANDS
from cran_desktop.rules.cran.character import arms, gear, stats
from cran_desktop.rules.cran.character.sheet import Character
from cran_desktop.rules.cran.equipment import Armour, Gear, Item, Place, Shield, Weapon
from cran_desktop.viewmodels.characters.gear import GearList
from cran_desktop.viewmodels.characters.one_off import OneOff
from cran_desktop.viewmodels.draft import new_id
from cran_desktop.viewmodels.shared.menu_items import MenuItem
from cran_desktop.viewmodels.shared.rows import Row

THING_TYPES: tuple[type[gear.AnyThing], ...] = (Weapon, Shield, Armour, Gear)
PLACE_ORDER = (*HANDS, "worn", *gear.PUT_AWAY)


@dataclass(frozen=True)
class ItemState:
    """The controls for the chosen item: where it is and could be, and how many there are."""

    place: Place
    places: tuple[Place, ...]
    quantity: int


def _flaw(item: Item) -> str:
    if item.shattered:
        return "shattered"
    return "not loaded" if item.turns_to_load else ""


class CranGear(GearList[Character, Item, ItemState]):
    """The Gear page: what is held, then what is worn, then what is put away."""

    def items(self) -> list[Item]:
        return sorted(self.sheet.items, key=lambda one: PLACE_ORDER.index(one.place))

    def listed(self, item: Item) -> tuple[Row, ItemState]:
        name = self.named(item).name
        thing = stats.thing_of(self.campaign, item)
        flaw = _flaw(item)
        cells = (
            name if item.quantity == 1 else f"{name} × {item.quantity:,}",
            gear.place_name(self.campaign, item),
            flaw or gear.numbers_of(thing),
            plain(thing.weight * item.quantity) if thing and thing.weight else "",
        )
        tips = {0: f"{name}\n{thing.description}".strip()} if thing else {}
        is_away = item.place in ("dropped", "stored") or not item.quantity
        places = tuple(dict.fromkeys((*gear.places_for(thing), item.place)))
        row = Row(item.id, cells, tips, {2: "harm"} if flaw else {}, muted=is_away)
        return row, ItemState(item.place, places, item.quantity)

    def without(self, sheet: Character, item_id: str) -> Character:
        return gear.without_item(sheet, item_id)

    def move(self, item_id: str, place: Place) -> None:
        item = self.item(item_id)
        name = message("undo.cran.sheet.move_item", "moving {what}", what=self.named(item))
        self.model.edit(name, lambda one: arms.placed(self.campaign, one, item, place))

    def set_quantity(self, item_id: str, quantity: int) -> None:
        self._change(replace(self.item(item_id), quantity=quantity), typing=item_id)

    def commands(self, item_id: str, ask: Callable[[OneOff], None]) -> list[MenuItem]:
        """The Item menu. `ask` opens a form."""
        item = self.item(item_id)
        thing = stats.thing_of(self.campaign, item)
        commands: list[MenuItem] = []
        if isinstance(thing, Weapon | Shield):
            text = "Repair" if item.shattered else "Mark as shattered"
            commands.append(
                MenuItem(text, partial(self._change, replace(item, shattered=not item.shattered)))
            )
        if item.turns_to_load:
            commands.append(MenuItem("Load", partial(self._change, replace(item, turns_to_load=0))))
        if isinstance(thing, THING_TYPES):
            commands.append(
                MenuItem("Give it its own name and numbers…", partial(ask, self._own_numbers(item, thing)))
            )
        if item.own and item.entry:
            text = "Go back to the campaign's numbers"
            commands.append(MenuItem(text, partial(self._change, replace(item, own=None))))
        commands.append(MenuItem("Remove", partial(self.remove, item_id)))
        return commands

    def one_offs(self) -> list[OneOff]:
        """The form for a new thing of each type."""
        return [self._one_off(thing_type) for thing_type in THING_TYPES]

    def _one_off(self, thing_type: type[gear.AnyThing]) -> OneOff:
        weapons = (("", "no known weapon"), *((one.id, one.name) for one in self.campaign.offered(Weapon)))
        return OneOff(
            title=f"A one-off {thing_type.noun}",
            ok_text="Add it",
            thing_type=thing_type,
            present=None,
            choices=tuple((one.id, one.name) for one in self.campaign.offered(Gear)),
            skipped=("secret", "bundle"),
            store=self._make_up,
            likeness_caption="Styles treat it as",
            likenesses=weapons if thing_type is Weapon else (),
        )

    def _own_numbers(self, item: Item, thing: gear.AnyThing) -> OneOff:
        """The form for an item's own numbers. It keeps its entry, so styles still know it as what it was."""
        return replace(
            self._one_off(type(thing)),
            title=self.named(item).name,
            ok_text="Change it",
            present=thing,
            store=lambda own, _: self._change(replace(self.item(item.id), own=own)),
            likenesses=(),
        )

    def _make_up(self, thing: gear.AnyThing, like: str) -> None:
        item = Item(id=new_id(), entry=like, own=thing)
        name = message("undo.sheet.add", "adding {what}", what=thing.named())
        self.model.edit(name, lambda one: gear.with_new(self.campaign, one, item, thing))

    def _change(self, item: Item, typing: str = "") -> None:
        name = message("undo.sheet.change", "changing {what}", what=self.named(item))
        self.model.edit(name, lambda one: one.with_item(item), typing=typing)
