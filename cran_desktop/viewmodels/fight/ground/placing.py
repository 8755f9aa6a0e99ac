"""The GM's hand on the ground: placing and turning anyone at any time, and opening doors."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial

from cran_desktop.rules.combat import movement
from cran_desktop.rules.combat.fight import Position
from cran_desktop.rules.core.messages import Message, message
from cran_desktop.rules.ground import geometry
from cran_desktop.rules.ground.geometry import Box, Point
from cran_desktop.viewmodels.fight.fights import Fights
from cran_desktop.viewmodels.ground.grid import rounded


class Placing:
    """Who is selected, and where those who are `carried` would be put down, which is one undo step.

    It calls `changed` when the selection has. The turn order has the same selection, also with no ground.
    """

    def __init__(self, fights: Fights, changed: Callable[[], object]) -> None:
        self._fights = fights
        self._changed = changed
        self.selected: tuple[str, ...] = ()
        self.carried: dict[str, Position] = {}

    def follow(self, is_another_turn: bool) -> None:
        """Lets go of what is carried, after a step. A selection lasts until the turn ends."""
        scene = self._fights.open_scene
        present = scene.circles if scene.on_ground else scene.sheets
        self.selected = () if is_another_turn else tuple(who for who in self.selected if who in present)
        self.carried = {}

    def select(self, ids: Iterable[str]) -> None:
        self.selected = tuple(dict.fromkeys(ids))
        self.carried = {}
        self._changed()

    def toggle(self, *ids: str) -> None:
        """Adds some to the selection, or if they are all in it, takes them out."""
        others = [one for one in self.selected if one not in ids]
        self.select(others if set(ids) <= set(self.selected) else [*others, *ids])

    def select_side_of(self, who: str) -> None:
        scene = self._fights.open_scene
        side = scene.combatant(who).side
        self.select(one.id for one in scene.fight.combatants if one.side == side and scene.is_present(one.id))

    def select_within(self, box: Box) -> None:
        """Adds all who stand in a box to the selection."""
        circles = self._fights.open_scene.circles
        self.select([*self.selected, *(who for who, one in circles.items() if box.contains(one.centre))])

    def position(self, who: str) -> Position:
        """Where someone is carried to, or else stands."""
        return self.carried.get(who) or self._fights.open_scene.position(who)

    def carry(self, ids: Iterable[str], leader: str, to: Point) -> None:
        """Carries the leader to a point, and the others as far in the same direction."""
        from_x, from_y = self.position(leader).at
        carried = {}
        for who in ids:
            position = self.position(who)
            x, y = position.at
            carried[who] = replace(position, at=rounded((x + to[0] - from_x, y + to[1] - from_y)))
        self.carried = carried

    def step(self, direction: float, metres: float) -> None:
        """Carries the selected a little further."""
        leader = self.selected[0]
        self.carry(self.selected, leader, geometry.ahead(self.position(leader).at, direction, metres))

    def turn_by(self, degrees: float) -> None:
        """Turns the selected, who are then still to be put down."""
        self.carried = {who: self._facing(who, self.position(who).facing + degrees) for who in self.selected}

    def turn_to(self, ids: Iterable[str], degrees: float) -> None:
        self.carried = {who: self._facing(who, degrees) for who in ids}

    def _facing(self, who: str, degrees: float) -> Position:
        return replace(self.position(who), facing=degrees % 360)

    def face(self, ids: Iterable[str], degrees: float) -> None:
        """Turns some at once."""
        self.turn_to(ids, degrees)
        self.put_down()

    def put_at(self, ids: tuple[str, ...], point: Point) -> None:
        """Places some at once, as they stand to each other, with the first on the point."""
        self.carry(ids, ids[0], point)
        self.put_down()

    def put_down(self) -> None:
        carried = self.carried
        self.carried = {}
        if carried:
            self._fights.change(self._name_of(carried), partial(movement.place, positions=carried))

    def _name_of(self, carried: Mapping[str, Position]) -> Message:
        scene = self._fights.open_scene
        only_turns = all(position.at == scene.position(who).at for who, position in carried.items())
        if len(carried) > 1 and only_turns:
            return message("undo.fight.turn_many", "turning {count} combatants", count=len(carried))
        if len(carried) > 1:
            return message("undo.fight.place_many", "placing {count} combatants", count=len(carried))
        [who] = carried
        if only_turns:
            return message("undo.fight.turn_round", "turning {who}", who=scene.sheets[who].person)
        return message("undo.fight.place", "placing {who}", who=scene.sheets[who].person)

    def doors_near(self, point: Point) -> dict[str, Point]:
        """The middle of each door by its id, the nearest first."""
        doors = (wall for wall in self._fights.open_scene.map.walls if wall.kind == "door")
        middles = {wall.id: geometry.along(wall.start, wall.end, 0.5) for wall in doors}
        return dict(sorted(middles.items(), key=lambda door: math.dist(point, door[1])))

    def is_open(self, door: str) -> bool:
        return door in self._fights.open_scene.fight.ground.open_doors

    def toggle_door(self, door: str) -> None:
        if self.is_open(door):
            name = message("undo.fight.close_door", "closing the door")
        else:
            name = message("undo.fight.open_door", "opening the door")
        self._fights.change(name, partial(movement.toggle_door, door=door))
