"""The Move tool: what the pointer does on a fight's ground."""

import math
from collections.abc import Callable, Collection
from typing import Literal

from cran_desktop.rules.combat import planning
from cran_desktop.rules.ground import geometry
from cran_desktop.rules.ground.geometry import Box, Point
from cran_desktop.rules.ground.walker import Path
from cran_desktop.rules.interface.turn import Plan
from cran_desktop.viewmodels.fight.ground import ground_words, move_overlays
from cran_desktop.viewmodels.fight.ground.area_tool import AreaTool
from cran_desktop.viewmodels.fight.ground.move_keys import MoveKeys
from cran_desktop.viewmodels.fight.ground.placing import Placing
from cran_desktop.viewmodels.fight.ground.steering import Steering
from cran_desktop.viewmodels.fight.ground.where_to_stand import WhereToStand
from cran_desktop.viewmodels.fight.turn import Turn
from cran_desktop.viewmodels.ground.grid import rounded
from cran_desktop.viewmodels.ground.overlays import Handles, Outline, Overlay, Tag
from cran_desktop.viewmodels.ground.tool import Cursor, Pointer, Tool

_TURN_SNAP = 15  # In degrees.
_NOSE = 1.6  # In radii.
_LEAST_RADIUS = 10  # In pixels, as is the next.
_HANDLE_GAP = 8


Gesture = Literal["", "steer", "face", "carry", "turn", "band"]


class MoveTool(Tool):
    """Dragging whoever is acting steers their move. Dragging anyone else, or with Shift anyone, places them.

    A small handle in front of a token turns it. A click on a token calls `look_at`, and a double click `pick`.
    While an area is aimed, the `area` tool comes first.
    """

    def __init__(
        self,
        turn: Turn,
        steering: Steering,
        placing: Placing,
        places: WhereToStand,
        keys: MoveKeys,
        area: AreaTool,
        pick: Callable[[str], object],
        look_at: Callable[[str], object],
    ) -> None:
        self._turn = turn
        self._steering = steering
        self._placing = placing
        self._places = places
        self._keys = keys
        self._area = area
        self._pick = pick
        self._look_at = look_at
        self.has_keyboard = False
        self._pointer: Pointer | None = None
        self.pixel = 1 / 30  # In metres, as the ground is now zoomed.
        self._gesture: Gesture = ""
        self._pressed = Pointer((0, 0))
        self._held = ""
        self._has_moved = False
        self._waypoints: Path = ()
        self._preview: Plan | None = None
        self._previewed: object = None

    @property
    def _has_ground(self) -> bool:
        """A canvas still asks what to draw while it is being put away."""
        return self._turn.has_fight and self._turn.scene.on_ground

    def note_keyboard(self, has_keyboard: bool) -> None:
        """Once the keyboard has gone, Enter no longer puts down whoever the arrows carried, so they are let go."""
        self.has_keyboard = has_keyboard
        if not has_keyboard and not self._gesture:
            self._placing.carried = {}

    def hover(self, pointer: Pointer | None) -> None:
        self._pointer = pointer
        self._area.hover(pointer)

    def press(self, pointer: Pointer) -> bool:
        self.hover(pointer)
        self._pressed = pointer
        self._has_moved = False
        if self._area.press(pointer):
            return True
        self._gesture, self._held = self._grip(pointer)
        if self._gesture == "steer" and not pointer.token:
            self._waypoints = self._steering.waypoints
        return bool(self._gesture)

    def _grip(self, pointer: Pointer) -> tuple[Gesture, str]:
        """What a drag from here would do, and to whom."""
        selected = self._placing.selected
        acting = self._steering.who
        for who, handle in self._handles().items():
            if math.dist(handle, pointer.at) <= pointer.slack:
                return "turn" if selected else "face", who
        if pointer.token:
            is_own = self._steering.is_moved_by(pointer.token)
            steers = is_own and pointer.token not in selected and not pointer.adding
            return ("steer", acting) if steers else ("carry", pointer.token)
        if pointer.adding:
            return "band", ""
        if (
            self._steering.can_move
            and not pointer.door
            and math.dist(self._steering.end.at, pointer.at) <= self._radius(acting)
        ):
            return "steer", acting
        return "", ""

    def _radius(self, who: str) -> float:
        """As it is drawn, which from far off is larger than life."""
        return max(self._turn.scene.radius(who), _LEAST_RADIUS * self.pixel)

    def _handles(self) -> dict[str, Point]:
        """Where the handle is of each who can be turned by one."""
        facing = {who: self._placing.position(who) for who in self._placing.selected}
        acting = self._steering.who
        if acting and not facing and not self._steering.plan.attacks:
            facing = {acting: self._steering.end}
        return {
            who: geometry.ahead(one.at, one.facing, _NOSE * self._radius(who) + _HANDLE_GAP * self.pixel)
            for who, one in facing.items()
        }

    def move(self, pointer: Pointer) -> None:
        self.hover(pointer)
        self._has_moved = True
        placing = self._placing
        held = self._held
        if self._area.is_dragged:
            self._area.move(pointer)
        elif self._gesture == "steer":
            self._look_ahead(pointer)
        elif self._gesture == "face":
            degrees = _bearing(self._steering.end.at, pointer)
            self._preview = planning.plan(self._turn.scene, self._steering.plan.command.but(face=degrees))
        elif self._gesture == "carry":
            placing.carry(placing.selected if held in placing.selected else [held], held, pointer.in_cell)
        elif self._gesture == "turn":
            placing.turn_to(placing.selected, _bearing(placing.position(held).at, pointer))

    def _look_ahead(self, pointer: Pointer) -> None:
        """Plans the move to where the pointer is. On an enemy it is the app's own way to them."""
        turn = self._turn
        end = pointer.in_cell
        if self._steering.is_moved_by(pointer.token) and not self._waypoints:
            end = turn.scene.position(self._held).at
        elif turn.keeps_manoeuvre and self._steering.plan.movement.value < pointer.grid.cell:
            end = rounded(pointer.at)  # No cell is within a move so short.
        enemy = pointer.token if pointer.token in turn.enemies and not self._waypoints else ""
        if (enemy or end, self._waypoints) == self._previewed:
            return
        self._previewed = (enemy or end, self._waypoints)
        if enemy:
            self._preview = planning.plan(turn.scene, turn.amended(target=enemy, steered=False))
        else:
            self._preview = self._steering.plan_to(end, self._waypoints)

    def release(self, pointer: Pointer) -> None:
        gesture = self._gesture
        if self._area.is_dragged:
            self._area.release(pointer)
        if not gesture:
            return
        if not self._has_moved:
            self.cancel()
            self.click(self._pressed)
            return
        self.move(pointer)
        preview = self._preview
        waypoints = self._waypoints
        self._end_gesture()
        if preview:
            self._steering.take(preview.command, waypoints)
        elif gesture == "band":
            self._placing.select_within(Box.around([self._pressed.at, pointer.at]))
        else:
            self._placing.put_down()

    def double_click(self, pointer: Pointer) -> bool:
        if not pointer.token or pointer.adding or not self._turn.takes_as_target(pointer.token):
            return False
        self._pick(pointer.token)
        return True

    def click(self, pointer: Pointer) -> None:
        if pointer.token and pointer.adding:
            self._placing.toggle(pointer.token)
        elif pointer.token:
            self._placing.select(())
            self._look_at(pointer.token)
        elif pointer.door:
            self._placing.toggle_door(pointer.door)
        elif self._placing.selected:
            self._placing.select(())
        elif pointer.adding and self._steering.who:
            self._steering.go_on_to(pointer.in_cell)
        elif self._area.is_active:
            self._area.click(pointer)
        elif spot := self._places.spot_at(pointer.at):
            self._steering.take(spot.command)

    def wanted_keys(self) -> Collection[str]:
        return ("Esc", "Space") if self._gesture else (*self._area.wanted_keys(), *self._keys.verbs())

    def key(self, name: str) -> None:
        if name in self._area.wanted_keys():
            self._area.key(name)
        elif not self._gesture:
            self._pointer = (
                None  # So that the hint tells of the keys, and not of whatever the pointer was left on.
            )
            self._keys.verbs()[name]()
        elif name == "Esc":
            self.cancel()
        elif self._gesture == "steer" and self._preview:
            self._waypoints = self._preview.command.path

    def cancel(self) -> None:
        self._end_gesture()
        self._area.cancel()
        self._placing.carried = {}

    def _end_gesture(self) -> None:
        self._gesture = ""
        self._waypoints = ()
        self._preview = None
        self._previewed = None

    def overlays(self) -> tuple[Overlay, ...]:
        if not self._has_ground:
            return ()
        scene = self._turn.scene
        pointer = self._pointer
        shown: list[Overlay] = [*self._area.overlays(self._preview)]
        if plan := self._preview or self._turn.plan:
            if self._shows_allowances():
                shown += move_overlays.allowances(scene, plan)
            else:
                shown += self._places.labels(self.pixel)
            shown += move_overlays.route_of(scene, plan, named=self._preview is not None)
        shown += move_overlays.ghosts(scene, self._placing.carried)
        if pointer and self._gesture == "band":
            shown.append(Outline.band(self._pressed.at, pointer.at))
        if pointer and not self._gesture:
            if handles := self._handles():
                shown.append(Handles(tuple(handles.values())))
            if not pointer.token and (spot := self._places.spot_at(pointer.at)) and spot.chance is not None:
                above = geometry.ahead(spot.at, 0, 3 * pointer.slack)
                words = self._places.words_for(spot)
                shown = [one for one in shown if not (isinstance(one, Tag) and one.text == words)]
                shown += [Handles((spot.at,)), Tag(above, words, "accent")]
        return tuple(shown)

    def _shows_allowances(self) -> bool:
        if self._gesture:
            return self._gesture == "steer"
        pointed_at = self._pointer is not None and self._pointer.token == self._steering.who
        return not self._placing.selected and (self.has_keyboard or pointed_at)

    def cursor(self) -> Cursor:
        pointer = self._pointer
        if pointer is None or not self._has_ground:
            return "arrow"
        if (
            self._gesture
            or self._area.cursor() == "move"
            or self._grip(pointer)[0] in ("steer", "face", "turn")
        ):
            return "move"
        return "hand" if pointer.token or pointer.door else "arrow"

    def _cover_of_held(self) -> str:
        if self._gesture != "carry":
            return ""
        scene = self._turn.scene
        cover = ground_words.of_cover(scene, self._held, self._placing.position(self._held).at)
        return f"{scene.sheets[self._held].name} has {cover}. " if cover else ""

    def hint(self) -> str:
        if not self._has_ground:
            return ""
        scene = self._turn.scene
        pointer = self._pointer
        selected = self._placing.selected
        if self._area.is_dragged:
            return self._area.hint()
        if self._preview:
            return (
                " ".join(self._preview.faults) or "Space fixes a waypoint, Alt ignores the grid, Esc lets go."
            )
        if self._gesture and self._has_moved:
            return f"{self._cover_of_held()}Alt ignores the grid, and Esc lets go."
        if self._placing.carried:
            return ground_words.of_carrying(scene, *next(iter(self._placing.carried.items())))
        if pointer and pointer.token in scene.sheets:
            return ground_words.about(scene, pointer.token)
        if pointer and pointer.door:
            return (
                "A click closes the door."
                if self._placing.is_open(pointer.door)
                else "A click opens the door."
            )
        if selected:
            count = f"{len(selected)} selected" if len(selected) > 1 else "Selected"
            return f"{ground_words.about(scene, selected[-1])}. {count}: drag or use the arrows."
        if self._turn.plan is None:
            return "Drag tokens to place them. Drop or paste a map here."
        if self.has_keyboard:
            return f"{ground_words.of_move(scene, self._turn.plan)} {self._area.hint()}".strip()
        if self._area.is_active:
            return self._area.hint()
        if not self._steering.can_move:
            return f"{scene.sheets[self._steering.who].name} cannot move now. Drag anyone to place them."
        return (
            f"Drag {scene.sheets[self._steering.who].name} to go another way, or anyone else to place them."
        )


def _bearing(centre: Point, pointer: Pointer) -> float:
    degrees = geometry.bearing(centre, pointer.at)
    return degrees if pointer.free else round(degrees / _TURN_SNAP) * _TURN_SNAP % 360
