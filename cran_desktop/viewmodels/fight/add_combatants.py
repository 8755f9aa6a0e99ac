"""Who could join a fight, found by typing something like "5 goblins"."""

import re
from dataclasses import dataclass

from cran_desktop.rules.combat import sides
from cran_desktop.rules.combat.fight import FOES, PARTY, Scene
from cran_desktop.rules.core.text import matches
from cran_desktop.rules.model.fields import Checked
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.viewmodels.draft import new_id
from cran_desktop.viewmodels.fight.fights import Fights

MOST_LISTED = 100
LONGEST_PLURAL_ENDING = 3  # "wolves"


@dataclass(frozen=True)
class Arrival:
    """With no `side`, party members join the party and everyone else the foes."""

    count: int = 1
    side: str = ""
    hidden: bool = False


def read_request(text: str) -> tuple[int | None, str]:
    """The number at the start, if any, and the rest."""
    found = re.fullmatch(r"\s*([0-9]{1,4})(?:\s*[x×])?(?:\s+(.*))?", text)
    return (int(found[1]), found[2] or "") if found else (None, text)


class AddCombatants:
    def __init__(self, fights: Fights) -> None:
        self._fights = fights
        self._workspace = fights.workspace

    def candidates(self, query: str) -> list[Sheet]:
        """With a query, the closest name comes first."""
        workspace = self._workspace
        scene = self._fights.scene
        things = {
            one.id: one for one in workspace.campaign.entries.values() if one.kind == "object" and one.offered
        }
        names = {one.id: one.name for role in ("party", "foe") for one in workspace.headings(Sheet, role)}
        names |= {thing.id: thing.name for thing in things.values()}
        absent = [key for key in names if not scene or key not in scene.sheets]
        query = query.strip()
        found: list[str] = []
        for cut in range(min(LONGEST_PLURAL_ENDING, max(0, len(query) - 3)) + 1):
            found = found or [key for key in absent if matches(query[: len(query) - cut], names[key])]
        found = sorted(found, key=lambda key: len(names[key]) * bool(query))[:MOST_LISTED]
        sheets = {sheet.id: sheet for sheet in workspace.find_all(Sheet, found)}
        sheets |= {key: workspace.system.from_quick(things[key], key) for key in found if key in things}
        return [sheets[key] for key in found if key in sheets and not sheets[key].retired]

    def add(self, sheet: Sheet, arrival: Arrival) -> None:
        if sheet.role == "party":
            self._fights.change(f"adding {sheet.name}", lambda scene: _joined(scene, [sheet], arrival))
            return
        side = arrival.side or FOES
        name = f"adding {f'{arrival.count} × ' * (arrival.count > 1)}{sheet.name}"
        self._fights.change(
            name, lambda scene: sides.join_copies(scene, sheet, arrival.count, side, new_id, arrival.hidden)
        )

    def add_party(self, arrival: Arrival) -> None:
        self._fights.change(
            "adding the party", lambda scene: _joined(scene, self._workspace.sheets("party"), arrival)
        )

    def add_quick(self, form: Checked, arrival: Arrival) -> None:
        self.add(self._workspace.system.from_quick(form, new_id()), arrival)


def _joined(scene: Scene, members: list[Sheet], arrival: Arrival) -> Scene:
    for sheet in members:
        if sheet.id not in scene.sheets:
            scene = sides.join(scene, sheet, arrival.side or PARTY, arrival.hidden)
    return scene
