"""Whether the open fight has a ground, and which map it is on."""

from collections.abc import Callable
from functools import partial

from cran_desktop.rules.combat import fog, movement
from cran_desktop.rules.combat.fight import Fight, Scene
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.messages import Message, message
from cran_desktop.rules.core.text import sort_key
from cran_desktop.rules.ground.maps import OPEN_GROUND, GroundMap
from cran_desktop.storage.history import ScreenLink
from cran_desktop.viewmodels.fight.fights import Fights
from cran_desktop.viewmodels.ground.drawing.saving import save_in_fight
from cran_desktop.viewmodels.maps import ground_switch
from cran_desktop.viewmodels.players.presenter import Presenter
from cran_desktop.viewmodels.shared.menu_items import SEPARATOR, MenuItem

MOST_MAPS_AT_HAND = 8  # Any more go in a submenu.
_CAMPAIGN_HAS_NONE = (
    f"This campaign has no ground. Tick “{ground_switch.CAMPAIGN_SWITCH}” in the menu of fights."
)


class FightMap:
    """The verbs and menus for the open fight's map. Each verb is one undo step."""

    def __init__(self, fights: Fights, presenter: Presenter) -> None:
        self._presenter = presenter
        self._fights = fights
        self._workspace = fights.workspace

    def switches(self) -> list[MenuItem]:
        """The ticks that turn the ground on and off, for the fight and for the campaign."""
        scene = self._fights.open_scene
        in_campaign = scene.campaign.info.uses_ground
        return [
            MenuItem(
                "Use the ground in this fight",
                partial(self.use_ground, not scene.on_ground),
                ticked=scene.on_ground,
                why_not="" if in_campaign else "The ground is off for the whole campaign.",
                tip="Everyone stands somewhere, and distances and cover fill themselves in.",
            ),
            MenuItem(
                ground_switch.CAMPAIGN_SWITCH,
                partial(ground_switch.use_ground, self._workspace, not in_campaign, self._fights.place),
                ticked=in_campaign,
                tip=ground_switch.CAMPAIGN_SWITCH_TIP,
            ),
        ]

    def use_ground(self, on: bool) -> None:
        if on:
            name = message("undo.fight.ground_on", "turning the ground on")
        else:
            name = message("undo.fight.ground_off", "turning the ground off")
        self._fights.change(name, partial(movement.with_ground_on, on=on))

    def menu(self, *of_the_window: MenuItem) -> list[MenuItem]:
        """The Map menu. `of_the_window` are the commands that need one, such as opening a file."""
        current = self._fights.open_scene.map.id
        headings = sorted(self._workspace.headings(GroundMap), key=lambda one: sort_key(one.name))
        maps = [
            MenuItem(one.name, partial(self.choose, one.id), ticked=one.id == current) for one in headings
        ]
        if len(maps) > MOST_MAPS_AT_HAND:
            maps = [MenuItem("The campaign's maps", items=tuple(maps))]
        return [
            MenuItem(OPEN_GROUND.name, partial(self.choose, ""), ticked=not current),
            *maps,
            SEPARATOR,
            *of_the_window,
            MenuItem("Line the sides up", self.line_up, tip="In ranks, at the opening distance."),
            SEPARATOR,
            *self.switches(),
        ]

    def choose(self, map_id: str) -> None:
        """Moves the fight to one of the campaign's maps, or with "" to open ground."""
        if map_id != self._fights.open_scene.map.id:
            ground_map = self._workspace.get(GroundMap, map_id) if map_id else OPEN_GROUND
            self._fights.change(_moving_to(ground_map), partial(self._on_map, ground_map=ground_map))

    def _on_map(self, scene: Scene, ground_map: GroundMap) -> Scene:
        """Players who are watching must not see all of a new dungeon."""
        scene = movement.on_map(scene, ground_map)
        return fog.with_first_fog(scene) if self._presenter.window else scene

    def line_up(self) -> None:
        name = message("undo.fight.line_up", "lining the sides up")
        self._fights.change(name, lambda scene: movement.line_up(scene.with_fight(pending=None)))

    def receiver(self) -> Callable[[GroundMap], None]:
        """What stores a map once it has been read, in the fight that is open now. Raises Refusal if none can."""
        if not self._workspace.campaign.info.uses_ground:
            raise Refusal(_CAMPAIGN_HAS_NONE)
        return partial(self._receive, self._fights.open_id)

    def _receive(self, fight_id: str, ground_map: GroundMap) -> None:
        workspace = self._workspace
        fight = workspace.find(Fight, fight_id) if fight_id else None
        if fight is None or fight.status == "over":
            self._fights.new_on(ground_map)
            return
        with workspace.step(_moving_to(ground_map), ScreenLink("fight", fight_id)) as step:
            workspace.put_scene(step, self._on_map(workspace.scene(fight_id), ground_map))

    def save_drawing(self, ground_map: GroundMap, undo_name: Message) -> None:
        save_in_fight(self._workspace, self._fights.open_id, self._fights.place, ground_map, undo_name)


def _moving_to(ground_map: GroundMap) -> Message:
    return message("undo.fight.map", "moving the fight to {map}", map=ground_map.name)
