"""The Gear page of any sheet: its items and its money."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import cast

from cran_desktop.rules.core.engine import Action
from cran_desktop.rules.core.formatting import plain
from cran_desktop.rules.core.messages import Message, message
from cran_desktop.rules.gear import containers, deals, packing, stacks
from cran_desktop.rules.interface import using
from cran_desktop.rules.interface.action import Outcome
from cran_desktop.rules.interface.turn import Fighter
from cran_desktop.rules.model.items import BaseItem, PlainGear, thing_of
from cran_desktop.rules.model.sheet import S
from cran_desktop.viewmodels.characters.gear.deal_forms import DealForm, DealForms, undo_money
from cran_desktop.viewmodels.characters.gear.hoards import takers
from cran_desktop.viewmodels.characters.gear.one_offs import UNKNOWN_ITEM, OneOffs
from cran_desktop.viewmodels.characters.gear.part import GearPart
from cran_desktop.viewmodels.characters.one_off import OneOff
from cran_desktop.viewmodels.characters.states import Options
from cran_desktop.viewmodels.shared.menu_items import SEPARATOR, MenuItem
from cran_desktop.viewmodels.shared.roller import Roller, RollRequest
from cran_desktop.viewmodels.shared.rolling import Rolling
from cran_desktop.viewmodels.shared.rows import Row

Ask = Callable[[DealForm | OneOff | Rolling], object]  # How a view asks the user what a command needs.
NOBODY_ELSE = "There is nobody else in the party."
INDENT = "\N{EM SPACE}"


@dataclass(frozen=True)
class ItemState:
    """The controls for the chosen item: where it is and could be, and how many there are."""

    place: str
    places: Options
    quantity: int


@dataclass(frozen=True)
class GearState:
    """The Gear page. `items` are the sheet's own, from which the controls for any row follow."""

    sheet_id: str
    rows: tuple[Row, ...]
    items: tuple[BaseItem, ...]
    money: float
    load: str


class GearList(GearPart[S]):
    """The Gear page. Each verb is one undo step, and writes what came or went in the sheet's history."""

    # The number that is being stepped, with the sheet before its first step and after its last.
    _stepping: tuple[str, S, S] | None = None

    def state(self) -> GearState:
        sheet = self.sheet
        rows = tuple(map(self._row, packing.in_order(self.campaign, self.hooks, sheet)))
        return GearState(sheet.id, rows, sheet.items, sheet.money, self.hooks.load(self.campaign, sheet))

    def _row(self, listed: containers.Nested) -> Row:
        item, depth = listed
        campaign = self.campaign
        sheet = self.sheet
        hooks = self.hooks
        name = stacks.named(campaign, item)
        thing = thing_of(campaign, item)
        flaw = hooks.flaw(item)
        is_placed = packing.can_hold_and_wear(sheet) and not depth
        cells = (
            f"{INDENT * (depth - 1)}{'↳ ' if depth else ''}{stacks.title(campaign, item)}",
            hooks.place_name(campaign, item) if is_placed else "",
            flaw or packing.notes(campaign, self.model.workspace.system, sheet, item),
            plain(thing.weight * item.quantity) if thing and thing.weight else "",
        )
        tip = f"{name.name}\n{thing.description}".strip() if thing else UNKNOWN_ITEM
        tones = {1: "accent" if item.in_use else "muted"}
        if flaw or containers.is_overfull(campaign, sheet, item):
            tones[2] = "harm"
        return Row(item.id, cells, {0: tip}, tones, muted=item.is_left_behind or not item.quantity)

    def controls(self, item_id: str) -> ItemState | None:
        """The controls for an item, or None if the sheet has no such item."""
        for listed in packing.in_order(self.campaign, self.hooks, self.sheet):
            if listed.item.id == item_id:
                places = packing.places(self.campaign, self.hooks, self.sheet, listed.item)
                place = packing.place_of(self.campaign, self.hooks, listed)
                return ItemState(place, tuple(places.items()), listed.item.quantity)
        return None

    def move(self, item_id: str, place: str) -> None:
        item = stacks.item_of(self.sheet, item_id)
        name = message("undo.sheet.move_item", "moving {what}", what=stacks.named(self.campaign, item))
        self.model.edit(name, lambda one: packing.moved(self.campaign, self.hooks, one, item, place))

    def remove(self, item_id: str) -> None:
        item = stacks.item_of(self.sheet, item_id)
        name = message("undo.sheet.remove", "removing {what}", what=stacks.named(self.campaign, item))
        self.model.edit(name, lambda one: self.dealer.discard(one, item))

    def set_quantity(self, item_id: str, quantity: int) -> None:
        def counted(sheet: S) -> S:
            return self.dealer.recount(sheet, stacks.item_of(sheet, item_id), quantity)

        self._step(item_id, self._changing(stacks.item_of(self.sheet, item_id)), counted)

    def set_money(self, amount: float) -> None:
        self._step("money", undo_money(self.sheet), lambda one: self.dealer.adjust(one, amount - one.money))

    def stop_stepping(self) -> None:
        """Says that a number is settled. Until then, each step of it rewrites one line of history."""
        self._stepping = None

    def _step(self, key: str, name: Message, change: Callable[[S], S]) -> None:
        before = self.sheet
        if self._stepping and self._stepping[0] == key and self._stepping[2] == before:
            before = self._stepping[1]
        after = change(before)
        self.model.edit(name, lambda _: after, typing=key)
        self._stepping = (key, before, after)

    def _changing(self, item: BaseItem) -> Message:
        return message("undo.sheet.change", "changing {what}", what=stacks.named(self.campaign, item))

    def commands(self, item_id: str, ask: Ask) -> list[MenuItem]:
        """The Item menu."""
        item = stacks.item_of(self.sheet, item_id)
        return [
            *self._uses(item, ask),
            *self._deals(item, ask),
            SEPARATOR,
            *self._upkeep(item, ask),
            MenuItem("Remove", partial(self.remove, item_id)),
        ]

    def money_commands(self, ask: Ask) -> list[MenuItem]:
        """The Purse menu."""
        forms = DealForms(self.model)
        commands = [
            MenuItem("Pay…", lambda: ask(forms.pay())),
            MenuItem("Receive…", lambda: ask(forms.earn())),
            MenuItem("Give…", lambda: ask(forms.give_money()), why_not="" if forms.others() else NOBODY_ELSE),
        ]
        if self.sheet.role == "stash":
            commands.append(MenuItem("Share out equally", forms.share_out))
        return commands

    def _deals(self, item: BaseItem, ask: Ask) -> list[MenuItem]:
        if self.sheet.role == "treasure":
            return []  # It is handed out as loot.
        forms = DealForms(self.model)
        why_not = deals.why_not_part(self.campaign, self.sheet, item)
        why_not_give = why_not or ("" if forms.others() else NOBODY_ELSE)
        commands = [
            MenuItem("Give…", lambda: ask(forms.give(item)), why_not=why_not_give),
            MenuItem("Sell…", lambda: ask(forms.sell(item)), why_not=why_not),
        ]
        if item.quantity > 1:
            commands.append(MenuItem("Split…", lambda: ask(forms.split(item))))
        if stacks.likes_of(self.sheet, item):
            name = message("undo.sheet.stack", "stacking {what}", what=stacks.named(self.campaign, item))
            stack = partial(self.model.edit, name, lambda one: stacks.stacked(one, item))
            commands.append(MenuItem("Stack the others here", stack))
        return commands

    def _upkeep(self, item: BaseItem, ask: Ask) -> list[MenuItem]:
        def change(done: Callable[[], S]) -> None:
            self.model.edit(self._changing(item), lambda _: done())

        chores = self.hooks.upkeep(self.campaign, self.sheet, item)
        commands = [MenuItem(one.label, partial(change, one.done), why_not=one.why_not) for one in chores]
        commands.append(
            MenuItem(
                "Give it its own name and numbers…",
                lambda: ask(OneOffs(self.model).own_numbers(item)),
                why_not="" if thing_of(self.campaign, item) else UNKNOWN_ITEM,
            )
        )
        if item.own and item.entry:
            restored = partial(self.sheet.with_item, replace(item, own=None))
            commands.append(MenuItem("Go back to the campaign's numbers", partial(change, restored)))
        return commands

    def _uses(self, item: BaseItem, ask: Ask) -> list[MenuItem]:
        sheet = self.sheet
        gear = next((gear for one, gear in using.usable_things(self.campaign, sheet) if one == item), None)
        if gear is None or not packing.can_hold_and_wear(sheet):
            return []

        def use_on(subject: S | None) -> None:
            ask(self.use(item, gear, subject))

        commands = [MenuItem("Use", partial(use_on, None))]
        others = [one for one in takers(self.model.workspace) if one.is_players and one.id != sheet.id]
        if gear.effects and others and sheet.is_players:
            subjects = tuple(MenuItem(one.name, partial(use_on, cast(S, one))) for one in others)
            commands.append(MenuItem("Use on", items=subjects))
        return commands

    def use(self, item: BaseItem, gear: PlainGear, subject: S | None) -> Rolling:
        """Using a thing as in a fight, which may ask for dice."""
        workspace = self.model.workspace
        user = self.sheet

        def start() -> Action[Outcome[S]]:
            # The line comes first, so that it is on whichever sheet the effects then change.
            noted = self.dealer.note_use(user, item) if gear.used_up else user
            on = Fighter(subject) if subject else None
            return using.use_thing(workspace.system.effects, self.campaign, Fighter(noted), item.id, on)

        request = RollRequest(
            undo_name=message("undo.sheet.use", "using {what}", what=stacks.named(self.campaign, item)),
            start=start,
            rollers=(user,),
            affected=(subject,) if subject else (),
        )
        return Roller(workspace, self.model.place, changes_foes=True).rolling_for(request)
