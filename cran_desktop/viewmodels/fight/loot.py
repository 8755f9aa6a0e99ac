"""What the foes of a finished fight carried, and handing it out.

A foe's sheet keeps its things, so that the fight can be prepared again, and the fight notes which were taken. Each
gets an id made from the foe's and the item's. Money is moved.
"""

from dataclasses import dataclass, replace
from functools import partial

from cran_desktop.rules.combat.fight import PARTY, Looted, Scene
from cran_desktop.rules.core.formatting import plain
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.model.sheet import Belonging, Sheet
from cran_desktop.viewmodels.fight.fights import Fights
from cran_desktop.viewmodels.shared.menu_items import MenuItem
from cran_desktop.viewmodels.shared.rows import Row

MONEY = "money"


@dataclass(frozen=True)
class LootState:
    """The list of loot. `others` counts those with something to take who are not fallen foes."""

    rows: tuple[Row, ...]
    chosen: str
    why_not_give: str
    others: int
    from_all: bool


@dataclass(frozen=True)
class _Find:
    id: str
    thing: Belonging
    owner: Sheet
    taker: str  # A name, once it is taken.


class Loot:
    """The loot of the open fight: that of the fallen foes, or with `from_all` also of those who stand, and allies."""

    def __init__(self, fights: Fights) -> None:
        self._fights = fights
        self._workspace = fights.workspace
        self._chosen = ""
        self._from_all_in = ""

    @property
    def from_all(self) -> bool:
        return self._from_all_in == self._fights.open_id

    def take_from_all(self, from_all: bool) -> None:
        """Says whether those who gave up, or fought for the party, are searched too."""
        self._from_all_in = self._fights.open_id if from_all else ""

    def choose(self, key: str) -> None:
        self._chosen = key

    def state(self) -> LootState:
        scene = self._fights.open_scene
        finds = self._finds()
        purse = self._purse()
        money = [Row(MONEY, ("Money", plain(purse), "all of them", ""))] if purse else []
        chosen = self._in_hand(finds)
        fallen = {sheet.id for sheet in _fallen_foes(scene)}
        others = [
            one for one in _copies(scene) if one.id not in fallen and (one.money > 0 or self._things(one))
        ]
        return LootState(
            rows=(*money, *map(_row, finds.values())),
            chosen=chosen,
            why_not_give=self._why_not_give(chosen, finds),
            others=len(others),
            from_all=self.from_all,
        )

    def _in_hand(self, finds: dict[str, _Find]) -> str:
        """The key of the chosen row, or if that is gone, of the first that is still to be given."""
        money = [MONEY] if self._purse() else []
        if self._chosen in (*money, *finds):
            return self._chosen
        return next(iter([*money, *(one.id for one in finds.values() if not one.taker)]), "")

    def _why_not_give(self, chosen: str, finds: dict[str, _Find]) -> str:
        if not chosen:
            return "There is nothing left to give."
        if chosen in finds and finds[chosen].taker:
            return f"It was given to {finds[chosen].taker}."
        return "" if self._workspace.headings(Sheet, "party") else "The party is empty."

    def takers_menu(self) -> list[MenuItem]:
        """Those to whom the chosen row can go."""
        party = self._workspace.headings(Sheet, "party")
        finds = self._finds()
        if find := finds.get(self._in_hand(finds)):
            return [MenuItem(member.name, partial(self._give, find, member.id)) for member in party]
        share = partial(self._give_money, [member.id for member in party])
        alone = [MenuItem(member.name, partial(self._give_money, [member.id])) for member in party]
        return [MenuItem("Everyone, in equal shares", share), *alone]

    def _owners(self) -> list[Sheet]:
        scene = self._fights.open_scene
        return _copies(scene) if self.from_all else _fallen_foes(scene)

    def _things(self, sheet: Sheet) -> list[Belonging]:
        return self._workspace.system.belongings(self._workspace.campaign, sheet)

    def _purse(self) -> float:
        return round(sum(max(0, owner.money) for owner in self._owners()), 2)

    def _finds(self) -> dict[str, _Find]:
        # A fight of format 1 noted nothing, so there only the takers' own sheets tell.
        party = self._workspace.sheets("party")
        takers = {thing.id: member.name for member in party for thing in self._things(member)}
        takers |= {one.id: one.taker for one in self._fights.open_scene.fight.looted}
        finds = {}
        for owner in self._owners():
            for thing in self._things(owner):
                key = f"{owner.id}-{thing.id}"
                finds[key] = _Find(key, thing, owner, takers.get(key, ""))
        return finds

    def _give(self, find: _Find, member_id: str) -> None:
        """Puts a thing in a party member's pack, and moves on to the next that is left."""
        workspace = self._workspace
        member = workspace.get(Sheet, member_id)
        fight = self._fights.open_scene.fight
        finds = list(self._finds().values())
        later = finds[finds.index(find) + 1 :]
        self._chosen = next((one.id for one in later if not one.taker), "")
        name = message("undo.fight.give", "giving {thing} to {who}", thing=find.thing.name, who=member.person)
        with workspace.step(name, self._fights.place) as step:
            step.put(workspace.system.with_loot(member, find.owner, find.thing.id, find.id))
            step.put(replace(fight, looted=(*fight.looted, Looted(id=find.id, taker=member.name))))

    def _give_money(self, member_ids: list[str]) -> None:
        """Moves the money in equal shares. The hundredths that are over go to the first."""
        workspace = self._workspace
        share, over = divmod(round(self._purse() * 100), len(member_ids))
        with workspace.step(
            message("undo.fight.give_money", "handing out the money"), self._fights.place
        ) as step:
            step.put(*(replace(owner, money=0) for owner in self._owners() if owner.money > 0))
            for at, member in enumerate(workspace.find_all(Sheet, member_ids)):
                hundredths = share + 1 if at < over else share
                step.put(replace(member, money=round(member.money + hundredths / 100, 2)))


def _copies(scene: Scene) -> list[Sheet]:
    return [sheet for sheet in scene.sheets.values() if sheet.role == "copy"]


def _fallen_foes(scene: Scene) -> list[Sheet]:
    return [
        sheet
        for sheet in _copies(scene)
        if scene.combatant(sheet.id).side != PARTY and scene.vitals(sheet.id).state != "active"
    ]


def _row(find: _Find) -> Row:
    thing = find.thing
    name = thing.name if thing.quantity == 1 else f"{thing.name} × {thing.quantity:,}"
    cells = (name, thing.numbers, find.owner.name, find.taker)
    return Row(find.id, cells, tones={3: "good"}, muted=bool(find.taker))
