"""The open fight's ground without its widgets."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QObject, Signal

from cran_desktop.rules.ground.geometry import Point
from cran_desktop.viewmodels.fight.aiming import Aiming, grip_of
from cran_desktop.viewmodels.fight.fights import Fights
from cran_desktop.viewmodels.fight.ground import ground_words
from cran_desktop.viewmodels.fight.ground.area_tool import AreaTool
from cran_desktop.viewmodels.fight.ground.fight_map import FightMap
from cran_desktop.viewmodels.fight.ground.ground_menus import GroundMenus
from cran_desktop.viewmodels.fight.ground.move_keys import MoveKeys
from cran_desktop.viewmodels.fight.ground.move_tool import MoveTool
from cran_desktop.viewmodels.fight.ground.placing import Placing
from cran_desktop.viewmodels.fight.ground.steering import Steering
from cran_desktop.viewmodels.fight.ground.where_to_stand import WhereToStand
from cran_desktop.viewmodels.fight.turn import Turn
from cran_desktop.viewmodels.fight.victims import Victims
from cran_desktop.viewmodels.ground.building import gm_state, portraits_in
from cran_desktop.viewmodels.ground.drawing.model import Drawing
from cran_desktop.viewmodels.ground.state import GroundState
from cran_desktop.viewmodels.players.presenter import presenter_of
from cran_desktop.viewmodels.preferences import Preferences


@dataclass(frozen=True)
class FightGroundState:
    """The ground's card. The view follows the points that are `in_play`, of which the last matters most."""

    canvas: GroundState
    in_play: tuple[Point, ...]
    map_id: str
    shows_places: bool
    why_no_places: str
    is_prepared: bool


class FightGround(QObject):
    """The ground's view-models. The path and whatever is dragged are the overlays of its `tool`.

    `pick` and `look_at` are as for a combatant's card.
    """

    changed = Signal()  # With no step.
    keyboard_wanted = Signal()
    keyboard_done = Signal()

    def __init__(
        self,
        fights: Fights,
        turn: Turn,
        victims: Victims,
        preferences: Preferences,
        pick: Callable[[str], object],
        look_at: Callable[[str], object],
    ) -> None:
        super().__init__()
        self._fights = fights
        self._turn = turn
        self._turn_key: object = None
        self.presenter = presenter_of(fights.workspace, preferences)
        self.map = FightMap(fights, self.presenter)
        self.drawing = Drawing(self.map.save_drawing)
        self.steering = Steering(turn, self._steered)
        self.placing = Placing(fights, self.changed.emit)
        self.places = WhereToStand(turn, preferences, self)
        self.places.found.connect(self.changed)
        keys = MoveKeys(turn, self.steering, self.placing, pick, look_at, self.keyboard_done.emit)
        self.aiming = Aiming(turn, self._steered)
        self._area = AreaTool(turn, self.aiming, victims)
        self.tool = MoveTool(turn, self.steering, self.placing, self.places, keys, self._area, pick, look_at)
        self.menus = GroundMenus(
            fights,
            turn,
            self.steering,
            self.aiming,
            self.placing,
            self.places,
            pick,
            self.keyboard_wanted.emit,
        )

    def follow(self) -> None:
        """Turns to the fight and the intention as they are now."""
        self.tool.cancel()
        self.placing.follow(is_another_turn=self._turn.key != self._turn_key)
        self._turn_key = self._turn.key
        self.places.follow()
        self.presenter.show_aim(self._turn.key, self._area.outline())

    def _steered(self) -> None:
        self._turn.reload()
        self.follow()
        self.changed.emit()

    def follow_drawing(self) -> None:
        """Gives the drawing tools the map as it is now. They need it only while they are in hand."""
        scene = self._turn.scene
        self.drawing.show(scene.system, scene.campaign, scene.map)

    def state(self) -> FightGroundState | None:
        """None while the ground is off."""
        scene = self._turn.scene
        if not scene.on_ground:
            return None
        canvas = gm_state(
            scene,
            portraits_in(self._fights.workspace, scene),
            targets=self._turn.targets,
            selected=self.placing.selected,
            overlays=self.places.overlays,
        )
        return FightGroundState(
            canvas,
            self.in_play(),
            scene.map.id,
            self.places.is_on,
            self.places.why_not,
            scene.fight.status == "prepared",
        )

    def in_play(self) -> tuple[Point, ...]:
        """The points to keep in view."""
        scene = self._turn.scene
        if self.placing.selected:
            return (self.placing.position(self.placing.selected[-1]).at,)
        if scene.fight.status == "prepared":
            return () if scene.fight.ground.arranged else tuple(one.centre for one in scene.circles.values())
        ids = (*self._turn.targets, scene.fight.acting)
        points = [scene.circles[who].centre for who in ids if who in scene.circles]
        if self._turn.plan and self._turn.plan.command.steered:
            points.append(self.steering.end.at)
        if footprint := self.aiming.footprint:
            points.append(grip_of(footprint))
        return tuple(points)

    def in_words(self) -> str:
        """Where everyone is, the nearest first."""
        scene = self._turn.scene
        lines = [ground_words.about(scene, who) for who in ground_words.nearest_first(scene)]
        return "\n".join([scene.map.name, *lines])
