"""What the foes of a finished fight carried, and who has taken it.

A foe's sheet keeps its things, so that the fight can be prepared again. What is taken has an id made from the foe's
and the item's, by which it is known to be gone. Money is moved.
"""

from dataclasses import dataclass, replace

from cran_desktop.rules.combat.fight import Scene
from cran_desktop.rules.model.sheet import Belonging, Sheet
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.workspace import Workspace


@dataclass(frozen=True)
class Find:
    id: str
    thing: Belonging
    owner: Sheet
    taker: Sheet | None


def _foes(scene: Scene) -> list[Sheet]:
    return [sheet for sheet in scene.sheets.values() if sheet.role == "copy"]


def finds(workspace: Workspace, scene: Scene) -> list[Find]:
    def belongings(sheet: Sheet) -> list[Belonging]:
        return workspace.system.belongings(workspace.campaign, sheet)

    takers = {thing.id: member for member in workspace.sheets("party") for thing in belongings(member)}
    return [
        Find(key := f"{foe.id}-{thing.id}", thing, foe, takers.get(key))
        for foe in _foes(scene)
        for thing in belongings(foe)
    ]


def give(workspace: Workspace, fight_id: str, find: Find, member_id: str) -> None:
    member = workspace.get(Sheet, member_id)
    with workspace.step(f"giving {find.thing.name} to {member.name}", ScreenLink("fight", fight_id)) as step:
        step.put(workspace.system.with_loot(member, find.owner, find.thing.id, find.id))


def purse(scene: Scene) -> float:
    return round(sum(max(0, foe.money) for foe in _foes(scene)), 2)


def give_money(workspace: Workspace, scene: Scene, member_ids: list[str]) -> None:
    """In equal shares. The hundredths that are over go to the first."""
    share, over = divmod(round(purse(scene) * 100), len(member_ids))
    with workspace.step("handing out the money", ScreenLink("fight", scene.fight.id)) as step:
        step.put(*(replace(foe, money=0) for foe in _foes(scene) if foe.money > 0))
        for at, member in enumerate(workspace.find_all(Sheet, member_ids)):
            step.put(replace(member, money=round(member.money + (share + (at < over)) / 100, 2)))
