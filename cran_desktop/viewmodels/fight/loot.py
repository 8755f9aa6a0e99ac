"""What the foes of a finished fight carried, with its treasure, and handing it out or selling it.

A foe's sheet keeps its things and its money, so that the fight can be prepared again. The fight notes what was taken.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from cran_desktop.rules.combat.fight import PARTY, Scene
from cran_desktop.rules.core.formatting import plain
from cran_desktop.rules.core.messages import Item, Message, message, rendered
from cran_desktop.rules.gear import deals, ledger, loot, prices, stacks
from cran_desktop.rules.gear.loot import Pile
from cran_desktop.rules.model.items import Looted
from cran_desktop.rules.model.log import say
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.viewmodels.characters.gear.hoards import HoardModel, takers, treasure_of
from cran_desktop.viewmodels.characters.gear.part import dealer_of
from cran_desktop.viewmodels.fight.fights import Fights
from cran_desktop.viewmodels.shared.menu_items import MenuItem
from cran_desktop.viewmodels.shared.rows import Row

SOLD = "Sold"  # Stands for the taker's name.
EVERYONE = "Everyone"
_THE_PARTY = message("loot.the_party", "The party")
_THE_STASH = message("loot.the_stash", "The party stash")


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
        lots = self._lots(chosen)
        fallen = {sheet.id for sheet in _fallen_foes(scene)}
        standing = (one for one in _copies(scene) if one.id not in fallen)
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
            sell_text=f"Sell for {plain(self._worth(lots))}" if has_things else "Sell",
            others=sum(bool(loot.piles(scene.campaign, [one], ())) for one in standing),
            from_all=self.from_all,
        )

    def _piles(self) -> list[Pile]:
        workspace = self._workspace
        scene = self._fights.open_scene
        owners = [self.treasure().sheet, *(_copies(scene) if self.from_all else _fallen_foes(scene))]
        # A fight of format 1 noted nothing, so there only the takers' own sheets tell.
        noted = {one.id for one in scene.fight.looted}
        held = (Looted(id=item.id, taker=one.name) for one in workspace.sheets("party") for item in one.items)
        looted = [*scene.fight.looted, *(one for one in held if one.id not in noted)]
        return loot.piles(workspace.campaign, owners, looted)

    def _in_hand(self, piles: Sequence[Pile]) -> list[Pile]:
        """The chosen piles, or with none the first that is still to be given."""
        return [one for one in piles if one.key in self._chosen] or [one for one in piles if one.left][:1]

    def _lots(self, chosen: Sequence[Pile]) -> list[tuple[Pile, float]]:
        """How much of each chosen pile would change hands."""
        count = self.count if len(chosen) == 1 else 0
        return [(one, min(count or one.left, one.left)) for one in chosen if one.left]

    def _worth(self, lots: Sequence[tuple[Pile, float]]) -> float:
        campaign = self._workspace.campaign
        return round(
            sum(prices.worth(campaign, pile.item, int(count)) for pile, count in lots if pile.item), 2
        )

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
        is_money = all(pile.item is None for pile, _ in self._lots(self._in_hand(self._piles())))
        return self._menu(self._give, is_money)

    def sellers_menu(self) -> list[MenuItem]:
        """Those who can get the money for the chosen things."""
        return self._menu(self._sell, can_share=True)

    def _menu(self, deal: Callable[[Sequence[Sheet]], None], can_share: bool) -> list[MenuItem]:
        share = MenuItem("Everyone, in equal shares", partial(deal, self._workspace.sheets("party")))
        alone = [MenuItem(one.name, partial(deal, [one])) for one in takers(self._workspace)]
        return [share, *alone] if can_share else alone

    def _give(self, sheets: Sequence[Sheet]) -> None:
        """Puts the chosen things in one sheet's pack, and shares the chosen money among all."""
        dealer = dealer_of(self._workspace)
        lots = self._lots(self._in_hand(self._piles()))
        richer = list(sheets)
        for pile, amount in lots:
            if pile.item:
                richer[0] = dealer.take_as_loot(richer[0], pile.item, int(amount))
            else:
                richer = self._shared(
                    richer, amount, lambda share: ledger.LOOTED.filled(what=deals.money_words(share))
                )
        told = message("loot.taken", "{who} gets {things}.", who=_known_as(sheets), things=self._listed(lots))
        name = message("undo.fight.give", "handing out {things}", things=self._listed(lots))
        self._store(name, told, lots, sheets[0].name if len(sheets) == 1 else EVERYONE, richer)

    def _sell(self, sheets: Sequence[Sheet]) -> None:
        lots = [(pile, count) for pile, count in self._lots(self._in_hand(self._piles())) if pile.item]
        things = self._listed(lots)
        price = self._worth(lots)
        richer = self._shared(
            sheets, price, lambda share: ledger.LOOT_SOLD.filled(amount=share, things=things)
        )
        told = message(
            "loot.sold",
            "{who} gets {price} for selling {things}.",
            who=_known_as(sheets),
            price=price,
            things=things,
        )
        self._store(message("undo.fight.sell", "selling {things}", things=things), told, lots, SOLD, richer)

    def _shared(
        self, sheets: Sequence[Sheet], amount: float, line: Callable[[float], Message]
    ) -> list[Sheet]:
        dealer = dealer_of(self._workspace)
        shares = zip(sheets, prices.shares(amount, len(sheets)), strict=True)
        return [dealer.noted(sheet, line(share), share) if share else sheet for sheet, share in shares]

    def _listed(self, lots: Sequence[tuple[Pile, float]]) -> tuple[Item, ...]:
        dealer = dealer_of(self._workspace)
        return tuple(
            dealer.what(pile.item, int(amount)) if pile.item else deals.money_words(amount)
            for pile, amount in lots
        )

    def _store(
        self,
        name: Message,
        told: Message,
        lots: Sequence[tuple[Pile, float]],
        taker: str,
        sheets: Sequence[Sheet],
    ) -> None:
        """Makes the step, and moves on to the next pile that is left."""
        fight = self._fights.open_scene.fight
        notes = [note for pile, amount in lots for note in pile.taking(amount, taker)]
        piles = self._piles()
        last, amount = lots[-1]
        later = piles[piles.index(last) + (1 if amount == last.left else 0) :]
        self.choose(*[one.key for one in later if one.left][:1])
        with self._workspace.step(name, self._fights.place) as step:
            step.put(*sheets, replace(fight, looted=(*fight.looted, *notes)))
            step.say(say(told, tone="good"), fight=fight.id)


def _known_as(sheets: Sequence[Sheet]) -> Item:
    if len(sheets) > 1:
        return _THE_PARTY
    return sheets[0].person if sheets[0].is_players else _THE_STASH


def _copies(scene: Scene) -> list[Sheet]:
    """Those who are still there to be searched."""
    return [one for one in scene.sheets.values() if one.role == "copy" and scene.is_present(one.id)]


def _fallen_foes(scene: Scene) -> list[Sheet]:
    return [
        sheet
        for sheet in _copies(scene)
        if scene.combatant(sheet.id).side != PARTY and scene.vitals(sheet.id).state != "active"
    ]
