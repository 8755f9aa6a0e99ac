"""Handing out what the foes carried."""

from functools import partial

from PySide6.QtWidgets import QMenu

from cran_desktop.rules.combat.fight import Scene
from cran_desktop.rules.core.formatting import plain
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.viewmodels.fight import loot
from cran_desktop.viewmodels.workspace import Workspace
from cran_desktop.views.kit import Card, Row, SimpleTable, add_action, allow, menu_button

MONEY = "money"


class LootCard(Card):
    def __init__(self, workspace: Workspace) -> None:
        self._give = menu_button("Give to", self._fill_takers, tip="Or press Enter in the list.")
        super().__init__("Loot", self._give)
        self._workspace = workspace
        self._finds: dict[str, loot.Find] = {}
        self.table = SimpleTable(
            "Loot", ["Item", "Numbers", "From", "Taken by"], empty_text="There is nothing to take."
        )
        self.table.chosen.connect(self._offer)
        self.table.opened.connect(lambda: self._give.click())
        self.body.addWidget(self.table)

    def refresh(self, scene: Scene) -> None:
        self._scene = scene
        purse = loot.purse(scene)
        self._finds = {one.id: one for one in loot.finds(self._workspace, scene)}
        money = [Row(MONEY, ["Money", plain(purse), "all of them", ""])] if purse else []
        self.table.set_rows([*money, *map(_row, self._finds.values())])
        self._offer()

    def _offer(self) -> None:
        find = self._finds.get(self.table.chosen_key())
        if not self.table.chosen_key():
            allow(self._give, "Choose an item first.")
        elif find and find.taker:
            allow(self._give, f"{find.taker.name} has it.")
        else:
            allow(self._give, "" if self._workspace.headings(Sheet, "party") else "The party is empty.")

    def _fill_takers(self, menu: QMenu) -> None:
        workspace = self._workspace
        scene = self._scene
        party = workspace.headings(Sheet, "party")
        if find := self._finds.get(self.table.chosen_key()):
            for member in party:
                add_action(menu, member.name, partial(loot.give, workspace, scene.fight.id, find, member.id))
        else:
            pay = partial(loot.give_money, workspace, scene)
            add_action(menu, "Everyone, in equal shares", partial(pay, [one.id for one in party]))
            for member in party:
                add_action(menu, member.name, partial(pay, [member.id]))


def _row(find: loot.Find) -> Row:
    thing = find.thing
    name = thing.name if thing.quantity == 1 else f"{thing.name} × {thing.quantity:,}"
    taker = find.taker.name if find.taker else ""
    return Row(find.id, [name, thing.numbers, find.owner.name, taker], tones={3: "good"}, muted=bool(taker))
