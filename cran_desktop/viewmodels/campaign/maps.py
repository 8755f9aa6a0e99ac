"""The page for the campaign's maps. Only the chosen one is loaded."""

from dataclasses import dataclass, replace
from typing import Any

from cran_desktop.rules.combat import fog
from cran_desktop.rules.core.formatting import counted, plain
from cran_desktop.rules.core.messages import Message, message
from cran_desktop.rules.core.text import matches, sort_key
from cran_desktop.rules.ground.maps import USUAL_SQUARE, GroundMap
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.campaign.list_page import ListPageModel, Rows
from cran_desktop.viewmodels.draft import new_id
from cran_desktop.viewmodels.ground.building import map_state
from cran_desktop.viewmodels.ground.drawing.model import Drawing
from cran_desktop.viewmodels.ground.state import GroundState
from cran_desktop.viewmodels.maps import map_edits
from cran_desktop.viewmodels.maps.reading import ImportedMap
from cran_desktop.viewmodels.shared.rows import Row
from cran_desktop.viewmodels.workspace import Workspace

_BLANK_SQUARES = (30, 20)
_MOST_FIGHTS_NAMED = 6


@dataclass(frozen=True)
class MapFacts:
    """What stands above the chosen map. With no picture, its size can be changed."""

    name: str
    summary: str
    has_picture: bool
    width: float
    height: float


class Maps(ListPageModel):
    """The list of maps. Its verbs act on the chosen one."""

    takes_several = True

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.drawing = Drawing(self._save)

    def follow_choice(self, is_new: bool) -> None:
        if self.key:
            self.drawing.show(self.workspace.system, self.workspace.campaign, self.chosen)

    def exists(self, key: str) -> bool:
        return bool(key) and self.workspace.find(GroundMap, key) is not None

    def rows(self) -> Rows:
        found = [one for one in self.workspace.headings(GroundMap) if matches(self.query, one.name)]
        return tuple(Row(one.id, (one.name,)) for one in sorted(found, key=lambda one: sort_key(one.name)))

    @property
    def chosen(self) -> GroundMap:
        """Raises Refusal if there is none."""
        return self.workspace.get(GroundMap, self.key)

    @property
    def place(self) -> ScreenLink:
        return map_edits.place_of(self.key)

    def ground(self) -> GroundState:
        return map_state(self.workspace.system, self.workspace.campaign, self.chosen)

    def facts(self) -> MapFacts:
        chosen = self.chosen
        size = f"{plain(round(chosen.width, 1))} × {plain(round(chosen.height, 1))} m"
        told = [size if chosen.edges else "No edges"]
        counts = (
            (chosen.pieces_of_wall, "piece of wall", "pieces of wall"),
            (chosen.doors, "door", "doors"),
            (len(chosen.zones), "zone", "zones"),
        )
        told += [counted(*one) for one in counts if one[0]]
        fights = self._fights_in_words()
        told.append(f"Used by {fights}" if fights else "No fight uses it yet: choose it on the Fight screen")
        return MapFacts(chosen.name, " · ".join(told), bool(chosen.picture), chosen.width, chosen.height)

    def _fights_in_words(self) -> str:
        names = [f"“{fight.name}”" for fight in map_edits.fights_on(self.workspace, self.key)]
        if len(names) > _MOST_FIGHTS_NAMED:
            more = names[_MOST_FIGHTS_NAMED - 1 :]
            names[_MOST_FIGHTS_NAMED - 1 :] = [f"{len(more)} more fights"]
        return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))

    def add_imported(self, imported: ImportedMap) -> None:
        self._add(imported.map)

    def add_blank(self) -> None:
        width, height = (squares * USUAL_SQUARE for squares in _BLANK_SQUARES)
        name = map_edits.unused_name(self.workspace, "New map")
        self._add(GroundMap(id=new_id(), name=name, width=width, height=height))

    def duplicate(self) -> None:
        chosen = self.chosen
        self._add(chosen.but(id=new_id(), name=map_edits.unused_name(self.workspace, chosen.name)))

    def _add(self, ground_map: GroundMap) -> None:
        map_edits.add(self.workspace, ground_map)
        self.reveal(ground_map.id)

    def rename(self, name: str) -> None:
        renamed = replace(self.chosen, name=name.strip())
        with self.workspace.step(
            message("undo.map.name", "naming the map"), self.place, f"{self.key}/name"
        ) as step:
            step.put(renamed)

    def resize(self, **lengths: Any) -> None:
        """Changes the `width` or the `height`. Walls, zones and combatants stay where they are."""
        self._save(replace(self.chosen, **lengths), message("undo.map.size", "changing the map's size"))

    def _save(self, changed: GroundMap, undo_name: Message) -> None:
        """Stores a changed map. In the fights on it, the party may now see more."""
        workspace = self.workspace
        with workspace.step(undo_name, map_edits.place_of(changed.id)) as step:
            step.put(changed)
            for fight in map_edits.fights_on(workspace, changed.id):
                if fight.ground.fog != "none" and fight.status != "over":
                    workspace.put_scene(
                        step, fog.looked_round(replace(workspace.scene(fight.id), map=changed))
                    )

    def chosen_records(self) -> list[GroundMap]:
        return self.workspace.find_all(GroundMap, self.several)

    def delete(self) -> str:
        """Returns what to tell the GM."""
        if maps := self.chosen_records():
            name = message("undo.maps.delete", "deleting {count:map|maps}", count=len(maps))
            with self.workspace.step(name, self.place) as step:
                step.delete(*maps)
            return f"{len(maps)} maps are deleted, and any fight on them is on open ground. Undo brings them back."
        chosen = self.chosen
        fights = self._fights_in_words()
        name = message("undo.map.delete", "deleting the map {name}", name=chosen.name)
        with self.workspace.step(name, self.place) as step:
            step.delete(chosen)
        left = f", which leaves {fights} on open ground" if fights else ""
        return f"“{chosen.name}” is deleted{left}. Undo brings it back."
