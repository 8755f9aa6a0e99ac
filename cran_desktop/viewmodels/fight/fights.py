"""A campaign's fights, and the one that is open."""

from collections.abc import Callable
from dataclasses import replace
from itertools import chain, count
from random import Random

from cran_desktop.rules.combat import fog, formation, play, sides, turn_order
from cran_desktop.rules.combat.fight import PARTY, Fight, Scene
from cran_desktop.rules.core.messages import Message, message
from cran_desktop.rules.gear.fight_use import with_use_noted
from cran_desktop.rules.ground.maps import OPEN_GROUND, GroundMap
from cran_desktop.rules.ground.state import Ground
from cran_desktop.rules.model.log import note
from cran_desktop.rules.model.sheet import Sheet
from cran_desktop.storage.history import ScreenLink
from cran_desktop.storage.records import Heading
from cran_desktop.viewmodels.characters.gear.hoards import treasure_id
from cran_desktop.viewmodels.characters.gear.part import dealer_of
from cran_desktop.viewmodels.draft import Draft, new_id
from cran_desktop.viewmodels.workspace import Workspace

STATUSES = ("running", "paused", "prepared", "over")
LARGEST_PARTY_ADDED_UNASKED = 8
_EDITS = {
    "name": message("undo.fight.name", "the fight's name"),
    "notes": message("undo.fight.notes", "the fight's notes"),
    "opening_distance": message("undo.fight.opening_distance", "the fight's opening distance"),
}


class Fights:
    """The fights of a campaign, and the one way to change the open one.

    `scene` is the open fight as of the last `reload`, or None while the campaign has no fight.
    """

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.open_id = ""
        self.scene: Scene | None = None

    @property
    def open_scene(self) -> Scene:
        """The `scene`, for whatever is only offered while there is one."""
        assert self.scene
        return self.scene

    @property
    def place(self) -> ScreenLink:
        """Where undoing a step of the open fight leads."""
        return ScreenLink("fight", self.open_id)

    def listed(self, status: str) -> list[Heading]:
        """The fights with a status. Of those that are over, the latest comes first."""
        headings = self.workspace.headings(Fight, status)
        return headings[::-1] if status == "over" else headings

    def reload(self) -> None:
        """Reads the open fight again. If it is gone, opens the one that runs, was last changed, or comes first."""
        workspace = self.workspace
        if not workspace.find(Fight, self.open_id):
            latest = workspace.history.to_undo
            last_changed = [latest.place.subject] if latest and latest.place.screen == "fight" else []
            running, *others = ([one.id for one in self.listed(status)] for status in STATUSES)
            ids = chain(running, last_changed, *others)
            self.open_id = next((one for one in ids if workspace.find(Fight, one)), "")
        self.scene = workspace.scene(self.open_id) if self.open_id else None

    def change(self, name: Message, change: Callable[[Scene], Scene], typing: str = "") -> None:
        """Makes one undo step on the open fight. Steps in a row with the same `typing` key are one."""
        before = self.workspace.scene(self.open_id)
        scene = fog.with_opened_eyes(before, _with_automatic_opening(change(before), self.workspace.random))
        scene = self._with_use_noted(before, scene)
        with self.workspace.step(name, self.place, typing and f"{typing} {self.open_id}") as step:
            self.workspace.put_scene(step, scene)
            if scene.campaign is not before.campaign:  # It keeps the bench.
                step.put(scene.campaign.info)
            if scene.fight.status == "running":
                self._pause_others(step)

    def _with_use_noted(self, before: Scene, scene: Scene) -> Scene:
        """The scene with what the party has used up since `before` in their histories."""
        if self.workspace.system.gear:
            dealer = dealer_of(self.workspace)
            for who in before.sheets.keys() & scene.sheets.keys():
                scene = scene.with_sheet(with_use_noted(dealer, before.sheets[who], scene.sheets[who]))
        return scene

    def _pause_others(self, step: Draft) -> None:
        others = [heading.id for heading in self.listed("running") if heading.id != self.open_id]
        step.put(*(replace(fight, status="paused") for fight in self.workspace.find_all(Fight, others)))

    def edit(self, field: str, value: object) -> None:
        """Sets the open fight's name, notes or opening distance, which sides that nobody has arranged follow."""

        def edited(scene: Scene) -> Scene:
            scene = scene.with_fight(**{field: value})
            return fog.looked_round(formation.placed(scene)) if field == "opening_distance" else scene

        self.change(_EDITS[field], edited, typing=field)

    def new(self) -> None:
        """Prepares a fight with the party in it, on the ground if the campaign uses that, and opens it."""
        self.new_on(OPEN_GROUND)

    def new_on(self, ground_map: GroundMap) -> None:
        workspace = self.workspace
        taken = {heading.name for status in STATUSES for heading in self.listed(status)}
        names = (f"Fight {number}" for number in count(1))
        ground = Ground(on=workspace.campaign.info.uses_ground, map=ground_map.id)
        fight = Fight(id=new_id(), name=next(name for name in names if name not in taken), ground=ground)
        scene = Scene(workspace.system, workspace.campaign, fight, map=ground_map)
        if len(workspace.headings(Sheet, "party")) <= LARGEST_PARTY_ADDED_UNASKED:
            for sheet in workspace.sheets("party"):
                if sheet.finished:
                    scene = sides.join(scene, sheet, PARTY)
        self._add(message("undo.fight.new", "the new fight"), scene)

    def prepare_again(self) -> None:
        """Prepares and opens a fight between the same sides, with every foe unhurt and the same treasure."""
        played = self.workspace.scene(self.open_id)
        scene = sides.rematch(played, new_id)
        treasure = [replace(one, id=treasure_id(scene.fight)) for one in self._treasure(played.fight)]
        self._add(message("undo.fight.prepare_again", "preparing the fight again"), scene, *treasure)

    def _treasure(self, fight: Fight) -> list[Sheet]:
        return self.workspace.find_all(Sheet, [treasure_id(fight)])

    def _add(self, name: Message, scene: Scene, *treasure: Sheet) -> None:
        self.open_id = scene.fight.id
        with self.workspace.step(name, self.place) as step:
            self.workspace.put_scene(step, scene)
            step.put(*treasure)

    def delete(self) -> None:
        """Deletes the open fight, with its treasure and its copies of foes."""
        scene = self.workspace.scene(self.open_id)
        name = message("undo.fight.delete", "deleting {fight}", fight=scene.fight.name)
        with self.workspace.step(name, self.place) as step:
            step.delete(scene.fight, *(sheet for sheet in scene.sheets.values() if sheet.role == "copy"))
            step.delete(*self._treasure(scene.fight))

    def start(self) -> None:
        self.change(message("undo.fight.start", "starting the fight"), turn_order.start)

    def pause(self) -> None:
        name = message("undo.fight.pause", "pausing the fight")
        self.change(name, lambda scene: scene.with_fight(status="paused"))

    def resume(self) -> None:
        name = message("undo.fight.resume", "resuming the fight")
        self.change(name, lambda scene: turn_order.settled(scene.with_fight(status="running")))

    def fighting_elsewhere(self) -> set[str]:
        """The ids of all who are in another fight that is under way."""
        others = (one for one in self.workspace.fights_under_way() if one.id != self.open_id)
        return {combatant.id for fight in others for combatant in fight.combatants}

    def finish(self) -> None:
        """Ends the open fight. Whoever is also in another keeps their conditions."""
        name = message("undo.fight.end", "ending the fight")
        self.change(name, lambda scene: turn_order.finish(scene, self.fighting_elsewhere()))

    def add_note(self, text: str) -> None:
        """Writes the GM's own note in the log. The players' window never shows it."""
        fight = self.workspace.get(Fight, self.open_id)
        with self.workspace.step(message("undo.fight.note", "the note"), self.place) as step:
            step.say(note(text), secret=True, fight=fight.id, round=fight.round)


def _with_automatic_opening(scene: Scene, random: Random) -> Scene:
    """The scene with morale or the start of a turn rolled, if the app rolls for whoever is asked."""
    pending = scene.fight.pending
    if pending and scene.fight.status == "running" and play.rolls_itself(scene, pending):
        return play.advance(scene, pending, random)
    return scene
