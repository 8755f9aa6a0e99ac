"""A campaign's fights, and the one that is open."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from cran_desktop.rules.combat import sides, turn_order
from cran_desktop.rules.combat.fight import PARTY, Fight, Scene
from cran_desktop.rules.model.log import note
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.storage.history import ScreenLink
from cran_desktop.storage.records import Heading
from cran_desktop.viewmodels.draft import Draft, new_id
from cran_desktop.viewmodels.workspace import Workspace

STATUSES = ("running", "paused", "prepared", "over")
LARGEST_PARTY_ADDED_UNASKED = 8


class Fights:
    """`scene` is the open fight as of the last `reload`, or None while the campaign has no fight."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.open_id = ""
        self.scene: Scene | None = None

    def listed(self, status: str) -> list[Heading]:
        headings = self.workspace.headings(Fight, status)
        return headings[::-1] if status == "over" else headings

    def reload(self) -> None:
        if not self.workspace.find(Fight, self.open_id):
            readable = (
                one
                for status in STATUSES
                for one in self.listed(status)
                if self.workspace.find(Fight, one.id)
            )
            self.open_id = next((heading.id for heading in readable), "")
        self.scene = self.workspace.scene(self.open_id) if self.open_id else None

    def change(self, name: str, change: Callable[[Scene], Scene], typing: str = "") -> None:
        """One undo step on the open fight."""
        scene = change(self.workspace.scene(self.open_id))
        with self.workspace.step(
            name, ScreenLink("fight", self.open_id), typing and f"{typing} {self.open_id}"
        ) as step:
            self.workspace.put_scene(step, scene)
            if scene.fight.status == "running":
                self._pause_others(step)

    def _pause_others(self, step: Draft) -> None:
        others = [heading.id for heading in self.listed("running") if heading.id != self.open_id]
        step.put(*(replace(fight, status="paused") for fight in self.workspace.find_all(Fight, others)))

    def edit(self, field: str, value: Any) -> None:
        name = f"the fight's {field.replace('_', ' ')}"
        self.change(name, lambda scene: scene.with_fight(**{field: value}), typing=name)

    def new(self) -> None:
        workspace = self.workspace
        taken = {heading.name for status in STATUSES for heading in self.listed(status)}
        name = next(name for number in range(1, len(taken) + 2) if (name := f"Fight {number}") not in taken)
        scene = Scene(workspace.system, workspace.campaign, Fight(id=new_id(), name=name))
        if len(workspace.headings(Sheet, "party")) <= LARGEST_PARTY_ADDED_UNASKED:
            for sheet in workspace.sheets("party"):
                scene = sides.join(scene, sheet, PARTY) if sheet.finished else scene
        self._add("the new fight", scene)

    def prepare_again(self) -> None:
        """The same sides, with every foe unhurt."""
        self._add("preparing the fight again", sides.rematch(self.workspace.scene(self.open_id), new_id))

    def _add(self, name: str, scene: Scene) -> None:
        self.open_id = scene.fight.id
        with self.workspace.step(name, ScreenLink("fight", self.open_id)) as step:
            self.workspace.put_scene(step, scene)

    def delete(self) -> None:
        scene = self.workspace.scene(self.open_id)
        with self.workspace.step(f"deleting {scene.fight.name}", ScreenLink("fight", self.open_id)) as step:
            step.delete(scene.fight, *(sheet for sheet in scene.sheets.values() if sheet.role == "copy"))

    def start(self) -> None:
        self.change("starting the fight", turn_order.start)

    def pause(self) -> None:
        self.change("pausing the fight", lambda scene: scene.with_fight(status="paused"))

    def resume(self) -> None:
        self.change(
            "resuming the fight", lambda scene: turn_order.settled(scene.with_fight(status="running"))
        )

    def finish(self) -> None:
        under_way = [one.id for status in ("running", "paused") for one in self.listed(status)]
        others = self.workspace.find_all(Fight, [one for one in under_way if one != self.open_id])
        elsewhere = {combatant.id for fight in others for combatant in fight.combatants}
        self.change("ending the fight", lambda scene: turn_order.finish(scene, elsewhere))

    def add_note(self, text: str) -> None:
        """Notes are the GM's own, so the players' window never shows them."""
        scene = self.workspace.scene(self.open_id)
        with self.workspace.step("the note", ScreenLink("fight", self.open_id)) as step:
            step.say(note(text), secret=True, fight=self.open_id, round=scene.fight.round)
