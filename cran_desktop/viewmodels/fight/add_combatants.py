"""Who could join a fight, found by typing something like "5 goblins"."""

import re
from dataclasses import dataclass
from functools import partial

from cran_desktop.rules.analysis import threat
from cran_desktop.rules.combat import sides
from cran_desktop.rules.combat.fight import FOES, PARTY, Scene
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.core.text import matches
from cran_desktop.rules.model.fields import Checked
from cran_desktop.rules.model.records import Entry
from cran_desktop.rules.model.sheet import PLAYERS_ROLES, Sheet
from cran_desktop.viewmodels.draft import new_id
from cran_desktop.viewmodels.fight.fights import Fights
from cran_desktop.viewmodels.fight.rulings import sides_in
from cran_desktop.viewmodels.shared.rows import Row

MOST_LISTED = 100
LONGEST_PLURAL_ENDING = 3  # "wolves"
SHORTEST_STEM = 3


@dataclass(frozen=True)
class Arrival:
    """How newcomers join. With no `side`, party members join the party and everyone else the foes.

    They are awaited until the `round`, if that is still to come.
    """

    count: int = 1
    side: str = ""
    hidden: bool = False
    round: int = 0


@dataclass(frozen=True)
class AddState:
    """Those who match what is typed, the best first, and the sides that they could join."""

    rows: tuple[Row, ...]
    sides: tuple[str, ...]
    why_not_party: str
    round: int  # The last in which newcomers are there at once.
    fight_id: str


def read_request(text: str) -> tuple[int | None, str]:
    """The number at the start, if any, and the rest."""
    found = re.fullmatch(r"\s*([0-9]{1,4})(?:\s*[x×])?(?:\s+(.*))?", text)
    return (int(found[1]), found[2] or "") if found else (None, text)


class AddCombatants:
    """Brings party members, copies of foes and objects into the open fight. `typed` is what is searched for."""

    def __init__(self, fights: Fights) -> None:
        self._fights = fights
        self.workspace = fights.workspace
        self.typed = ""

    @property
    def count_typed(self) -> int:
        """How many the search asks for."""
        return read_request(self.typed)[0] or 1

    def state(self) -> AddState:
        scene = self._fights.open_scene
        absent = [one for one in self.workspace.headings(Sheet, "party") if one.id not in scene.sheets]
        return AddState(
            rows=tuple(self._row(sheet) for sheet in self._found()),
            sides=tuple(sides_in(scene)),
            why_not_party="" if absent else "Nobody of the party is left to add.",
            round=max(1, scene.fight.round),
            fight_id=scene.fight.id,
        )

    def _found(self) -> list[Sheet]:
        """Those of the name that is typed, or else with it in their summary, such as all with a rifle.

        After them come those with it in their description.
        """
        query = read_request(self.typed)[1].strip()
        summary = partial(self.workspace.system.summary, self.workspace.campaign)
        found = self.candidates(query) or [one for one in self.candidates("") if matches(query, summary(one))]
        described = self._described(query.removesuffix("s")) if len(query) >= SHORTEST_STEM else []
        return list({one.id: one for one in (*found, *described)}.values())[:MOST_LISTED]

    def _described(self, query: str) -> list[Sheet]:
        described = self.workspace.described_as(query)
        described |= {key for key, one in self._things().items() if matches(query, one.name, one.description)}
        return self._sheets([key for key in self._absent() if key in described])

    def _row(self, sheet: Sheet) -> Row:
        kind = "object" if sheet.is_object else sheet.threat
        summary = self.workspace.system.summary(self.workspace.campaign, sheet)
        return Row(
            sheet.id,
            (sheet.name, summary, sheet.role if sheet.is_players else kind),
            tips={0: sheet.description, 2: threat.meaning(sheet.threat)},
            tones={1: "muted", 2: "party" if sheet.is_players else "muted"},
        )

    def candidates(self, query: str) -> list[Sheet]:
        """Those not yet in the fight who match a name or its plural. With a query, the closest comes first."""
        return self._sheets(_matching(query.strip(), self._absent()))

    def _things(self) -> dict[str, Entry]:
        """The campaign's ready objects, by id."""
        object_entry = self.workspace.system.object_entry
        return {one.id: one for one in self.workspace.campaign.offered(object_entry)} if object_entry else {}

    def _absent(self) -> dict[str, str]:
        """The names of all who could be added, by id."""
        scene = self._fights.scene
        roles = (*PLAYERS_ROLES, "foe")
        names = {one.id: one.name for role in roles for one in self.workspace.headings(Sheet, role)}
        names |= {key: thing.name for key, thing in self._things().items()}
        return {key: name for key, name in names.items() if not scene or key not in scene.sheets}

    def _sheets(self, keys: list[str]) -> list[Sheet]:
        workspace = self.workspace
        things = self._things()
        found = keys[:MOST_LISTED]
        sheets = {sheet.id: sheet for sheet in workspace.find_all(Sheet, found)}
        sheets |= {key: workspace.system.from_quick(things[key], key) for key in found if key in things}
        return [sheets[key] for key in found if key in sheets and not sheets[key].retired]

    def add_listed(self, key: str, arrival: Arrival) -> None:
        """Adds whoever has that row."""
        sheet = next((one for one in self._found() if one.id == key), None)
        if sheet is None:
            raise Refusal("Nobody of that name is left to add. Try fewer letters, or a quick foe.")
        self.add(sheet, arrival)

    def add(self, sheet: Sheet, arrival: Arrival) -> None:
        """Adds a party member or a companion, or numbered copies of anyone else."""
        name = message("undo.fight.add", "adding {who}", who=sheet.person)
        if sheet.is_players:
            self._fights.change(name, lambda scene: _joined(scene, [sheet], arrival))
            return
        count = arrival.count
        if count > 1:
            name = message("undo.fight.add_many", "adding {count} × {who}", count=count, who=sheet.person)
        side = arrival.side or FOES
        self._fights.change(
            name,
            lambda scene: sides.join_copies(scene, sheet, count, side, new_id, arrival.hidden, arrival.round),
        )

    def add_party(self, arrival: Arrival) -> None:
        name = message("undo.fight.add_party", "adding the party")
        self._fights.change(name, lambda scene: _joined(scene, self.workspace.sheets("party"), arrival))

    def add_quick(self, form: Checked, arrival: Arrival) -> None:
        """Adds copies of a quick foe or object, which the campaign does not keep."""
        self.add(self.workspace.system.from_quick(form, new_id()), arrival)


def _matching(query: str, names: dict[str, str]) -> list[str]:
    """The ids of the names that match, the shortest first. If none does, the query may end in a plural."""
    if not query:
        return list(names)
    shortest = max(len(query) - LONGEST_PLURAL_ENDING, min(len(query), SHORTEST_STEM))
    for length in range(len(query), shortest - 1, -1):
        if found := [key for key, name in names.items() if matches(query[:length], name)]:
            return sorted(found, key=lambda key: len(names[key]))
    return []


def _joined(scene: Scene, members: list[Sheet], arrival: Arrival) -> Scene:
    for sheet in members:
        if sheet.id not in scene.sheets:
            scene = sides.join_all(scene, [sheet], arrival.side or PARTY, arrival.hidden, arrival.round)
    return scene
