"""What the foes of a finished fight carried, with its treasure, and handing it out or selling it.

A foe's sheet keeps its things and its money, so that the fight can be prepared again. The fight notes what was taken.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from cran_desktop.rules.combat import spoils
from cran_desktop.rules.core.formatting import plain
from cran_desktop.rules.core.messages import Message, message, rendered
from cran_desktop.rules.gear import loot, loot_deals, prices, stacks
from cran_desktop.rules.gear.loot import Pile
from cran_desktop.rules.gear.loot_deals import LootDeal, Lot
from cran_desktop.rules.model.log import say
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.viewmodels.characters.gear.hoards import HoardModel, takers, treasure_of
from cran_desktop.viewmodels.characters.gear.part import dealer_of
from cran_desktop.viewmodels.fight.fights import Fights
from cran_desktop.viewmodels.shared.menu_items import MenuItem
from cran_desktop.viewmodels.shared.rows import Row


@dataclass(frozen=True)
class LootState:
    """The list of loot. `others` counts those with something to take who are not fallen foes.

    Of a single chosen pile of several things, `count` are dealt with, out of `most`.
    """

    rows: tuple[Row, ...]
    chosen: tuple[str, ...]
    count: int
    most: int
    why_not_give: str
    why_not_sell: str
    sell_text: str
    others: int
    from_all: bool


class Loot:
    """The loot of the open fight: that of the fallen foes, or with `from_all` also of those who stand, and allies."""

    def __init__(self, fights: Fights) -> None:
        self._fights = fights
        self._workspace = fights.workspace
        self._chosen: Sequence[str] = ()
        self._from_all_in = ""
        self.count = 0  # How many of the chosen pile, or with 0 all.

    @property
    def from_all(self) -> bool:
        return self._from_all_in == self._fights.open_id

    def take_from_all(self, from_all: bool) -> None:
        """Says whether those who gave up, or fought for the party, are searched too."""
        self._from_all_in = self._fights.open_id if from_all else ""

    def choose(self, *keys: str) -> None:
        self._chosen = keys
        self.count = 0

    def treasure(self) -> HoardModel:
        """What the GM adds to the fight's loot, as a sheet to fill."""
        treasure = treasure_of(self._workspace, self._fights.open_scene.fight)
        return HoardModel(self._workspace, treasure)

    def state(self) -> LootState:
        scene = self._fights.open_scene
        piles = self._piles()
        chosen = self._in_hand(piles)
        lots = loot_deals.lots_of(chosen, self.count)
        fallen = {sheet.id for sheet in spoils.fallen_foes(scene)}
        standing = (one for one in spoils.within_reach(scene) if one.id not in fallen)
        why_not = self._why_not_give(chosen)
        has_things = any(pile.item for pile, _ in lots)
        is_counted = len(chosen) == 1 and has_things
        return LootState(
            rows=tuple(map(self._row, piles)),
            chosen=tuple(one.key for one in chosen),
            count=int(lots[0][1]) if is_counted else 0,
            most=int(chosen[0].left) if is_counted else 0,
            why_not_give=why_not,
            why_not_sell=why_not or ("" if has_things else "Money is given, not sold."),
            sell_text=f"Sell for {plain(loot_deals.worth(scene.campaign, lots))}" if has_things else "Sell",
            others=sum(bool(loot.piles(scene.campaign, [one], ())) for one in standing),
            from_all=self.from_all,
        )

    def _piles(self) -> list[Pile]:
        workspace = self._workspace
        scene = self._fights.open_scene
        searched = spoils.within_reach(scene) if self.from_all else spoils.fallen_foes(scene)
        looted = loot.taken_so_far(scene.fight.looted, workspace.sheets("party"))
        return loot.piles(workspace.campaign, [self.treasure().sheet, *searched], looted)

    def _in_hand(self, piles: Sequence[Pile]) -> list[Pile]:
        """The chosen piles, or with none the first that is still to be given."""
        return [one for one in piles if one.key in self._chosen] or [one for one in piles if one.left][:1]

    def _lots(self) -> list[Lot]:
        """How much of each chosen pile would change hands."""
        return loot_deals.lots_of(self._in_hand(self._piles()), self.count)

    def _why_not_give(self, chosen: Sequence[Pile]) -> str:
        if not chosen:
            return "There is nothing left to give."
        if not any(one.left for one in chosen):
            return "That has been handed out already."
        return "" if self._workspace.headings(Sheet, "party") else "The party is empty."

    def _row(self, pile: Pile) -> Row:
        campaign = self._workspace.campaign
        owners = ", ".join(dict.fromkeys(one.owner for one in pile.finds))
        taken = pile.takers
        is_split = pile.item is not None and (len(taken) > 1 or pile.left > 0)
        taken_by = ", ".join(f"{name} {count}" if is_split else name for name, count in taken.items())
        if item := pile.item:
            hooks = dealer_of(self._workspace).hooks
            count = int(pile.left) or taken.total()
            name = rendered(stacks.several(stacks.named(campaign, item), count))
            cells = (
                name,
                hooks.flaw(item) or hooks.numbers(campaign, item),
                plain(prices.worth(campaign, item, count)),
            )
        else:
            handed_out = sum(one.amount for find in pile.finds for one in find.taken)
            cells = ("Money", "", plain(pile.left or handed_out))
        tips = {0: f"{cells[0]}\nFrom {owners}"}
        return Row(pile.key, (*cells, taken_by), tips, {3: "good"}, muted=not pile.left)

    def takers_menu(self) -> list[MenuItem]:
        """Those to whom the chosen rows can go. Only money can be shared."""
        is_money = all(pile.item is None for pile, _ in self._lots())
        return self._menu(self._give, is_money)

    def sellers_menu(self) -> list[MenuItem]:
        """Those who can get the money for the chosen things."""
        return self._menu(self._sell, can_share=True)

    def _menu(self, deal: Callable[[Sequence[Sheet]], None], can_share: bool) -> list[MenuItem]:
        share = MenuItem("Everyone, in equal shares", partial(deal, self._workspace.sheets("party")))
        alone = [MenuItem(one.name, partial(deal, [one])) for one in takers(self._workspace)]
        return [share, *alone] if can_share else alone

    def _give(self, sheets: Sequence[Sheet]) -> None:
        deal = loot_deals.give(dealer_of(self._workspace), self._lots(), sheets)
        self._store(message("undo.fight.give", "handing out {things}", things=deal.things), deal)

    def _sell(self, sheets: Sequence[Sheet]) -> None:
        deal = loot_deals.sell(dealer_of(self._workspace), self._lots(), sheets)
        self._store(message("undo.fight.sell", "selling {things}", things=deal.things), deal)

    def _store(self, name: Message, deal: LootDeal) -> None:
        """Makes the step, and moves on to the next pile that is left."""
        fight = self._fights.open_scene.fight
        piles = self._piles()
        last, amount = deal.lots[-1]
        later = piles[piles.index(last) + (1 if amount == last.left else 0) :]
        self.choose(*[one.key for one in later if one.left][:1])
        with self._workspace.step(name, self._fights.place) as step:
            step.put(*deal.sheets, replace(fight, looted=(*fight.looted, *deal.notes)))
            step.say(say(deal.told, tone="good"), fight=fight.id)
