"""The menus of a fight's ground. Between them they have all that the pointer can do."""

from collections.abc import Callable
from functools import partial
from itertools import islice

from cran_desktop.rules.combat import blasts
from cran_desktop.rules.combat.fight import Scene
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.ground import geometry
from cran_desktop.rules.ground.geometry import Box, Point
from cran_desktop.rules.ground.state import FightZone
from cran_desktop.viewmodels.fight.aiming import Aiming
from cran_desktop.viewmodels.fight.fights import Fights
from cran_desktop.viewmodels.fight.ground import ground_words
from cran_desktop.viewmodels.fight.ground.ground_words import DIRECTION_STEP, DIRECTIONS
from cran_desktop.viewmodels.fight.ground.placing import Placing
from cran_desktop.viewmodels.fight.ground.steering import Steering
from cran_desktop.viewmodels.fight.ground.where_to_stand import WhereToStand
from cran_desktop.viewmodels.fight.turn import Turn
from cran_desktop.viewmodels.ground.grid import rounded
from cran_desktop.viewmodels.ground.tool import Pointer
from cran_desktop.viewmodels.shared.menu_items import SEPARATOR, MenuItem

MOST_LISTED = 15
MOST_PEOPLE_LISTED = 40


class GroundMenus:
    """The menus as they are now. `pick` is a click on someone, and `to_the_ground` gives the canvas the keyboard."""

    def __init__(
        self,
        fights: Fights,
        turn: Turn,
        steering: Steering,
        aiming: Aiming,
        placing: Placing,
        places: WhereToStand,
        pick: Callable[[str], object],
        to_the_ground: Callable[[], object],
    ) -> None:
        self._fights = fights
        self._turn = turn
        self._steering = steering
        self._aiming = aiming
        self._placing = placing
        self._places = places
        self._pick = pick
        self._to_the_ground = to_the_ground

    @property
    def _scene(self) -> Scene:
        return self._turn.scene

    def general(self) -> list[MenuItem]:
        """The move of whoever is acting, and who and what is where."""
        everyone = ground_words.nearest_first(self._scene)[:MOST_PEOPLE_LISTED]
        zones = self._scene.fight.ground.zones
        people = [
            MenuItem(ground_words.about(self._scene, who), partial(self._pick, who)) for who in everyone
        ]
        return [
            *self._move(),
            SEPARATOR,
            _submenu("Who is where", people, "Nobody is in this fight."),
            _submenu("Doors", self._doors(), "This ground has no doors."),
            *([MenuItem("End a zone", items=tuple(map(self._zone_item, zones)))] if zones else []),
            _submenu("Best places", self._best_places(), "Turn on Where to stand, with a target to attack."),
        ]

    def _move(self) -> list[MenuItem]:
        steering = self._steering
        if not steering.who:
            return []
        command = steering.plan.command
        as_offered = not command.steered and command.face is None
        return [
            MenuItem("Move with the arrow keys", partial(self._select, ())),
            MenuItem("Stay in place", steering.stay),
            MenuItem(
                "Back to the offered path",
                steering.take_offered_path,
                why_not="This is the offered path." if as_offered else "",
            ),
            MenuItem(
                "End the turn facing",
                items=_directions(steering.face),
                why_not="An attacker ends up facing the target." if steering.plan.attacks else "",
            ),
        ]

    def of_combatant(self, who: str) -> list[MenuItem]:
        """What the ground adds to someone's own menu. If they are selected, it is for all who are."""
        ids = self._placing.selected if who in self._placing.selected else (who,)
        return [
            MenuItem("Place with the arrow keys", partial(self._select, ids)),
            MenuItem("Turn to face", items=_directions(partial(self._placing.face, ids))),
            MenuItem("Select their whole side", partial(self._select_side_of, who)),
        ]

    def at(self, pointer: Pointer) -> list[MenuItem]:
        """The menu of a place where nobody stands."""
        steering = self._steering
        point = pointer.in_cell
        items = []
        if pointer.door:
            verb = "Close" if self._placing.is_open(pointer.door) else "Open"
            items.append(MenuItem(f"{verb} the door", partial(self._placing.toggle_door, pointer.door)))
        for zone in self._scene.fight.ground.zones:
            if geometry.is_inside(pointer.at, zone.zone.corners):
                items.append(
                    MenuItem(f"End {zone.zone.name}", partial(self._end_zone, zone), aside=_time_left(zone))
                )
        if self._aiming.footprint:
            items.append(MenuItem("Aim here", partial(self._aiming.aim_at, rounded(pointer.at))))
        if steering.who:
            items += [
                MenuItem("Go here", partial(steering.go_to, point)),
                MenuItem("Go on to here", partial(steering.go_on_to, point), aside="Shift+click"),
            ]
            if not steering.plan.attacks:
                degrees = geometry.bearing(steering.end.at, pointer.at)
                items.append(MenuItem("Face this way", partial(steering.face, degrees)))
        if ids := self._placing.selected or tuple(filter(None, [steering.who])):
            whom = self._scene.sheets[ids[0]].name if len(ids) == 1 else f"all {len(ids)}"
            items.append(MenuItem(f"Place {whom} here", partial(self._placing.put_at, ids, point)))
        return [*items, SEPARATOR, *self.general()]

    def _zone_item(self, zone: FightZone) -> MenuItem:
        where = ground_words.way(self._here(), Box.around(zone.zone.corners).centre)
        return MenuItem(f"{zone.zone.name}, {where}", partial(self._end_zone, zone), aside=_time_left(zone))

    def _end_zone(self, zone: FightZone) -> None:
        name = message("undo.fight.end_zone", "ending {zone}", zone=zone.named())
        self._fights.change(name, partial(blasts.remove_zone, zone_id=zone.zone.id))

    def _select(self, ids: tuple[str, ...]) -> None:
        self._placing.select(ids)
        self._to_the_ground()

    def _select_side_of(self, who: str) -> None:
        self._placing.select_side_of(who)
        self._to_the_ground()

    def _here(self) -> Point:
        """From where doors are told: whoever is selected, or the end of the move."""
        if self._placing.selected:
            return self._placing.position(self._placing.selected[-1]).at
        if self._steering.who:
            return self._steering.end.at
        viewer = ground_words.viewer_of(self._scene)
        return self._scene.position(viewer).at if viewer else (0, 0)

    def _doors(self) -> list[MenuItem]:
        here = self._here()
        return [
            MenuItem(
                f"{'Close' if self._placing.is_open(door) else 'Open'} the door {ground_words.way(here, middle)}",
                partial(self._placing.toggle_door, door),
            )
            for door, middle in islice(self._placing.doors_near(here).items(), MOST_LISTED)
        ]

    def toggle_nearest_door(self) -> str:
        """Opens or closes it, and returns what to tell the GM."""
        here = self._here()
        for door, middle in self._placing.doors_near(here).items():
            self._placing.toggle_door(door)
            now = "open" if self._placing.is_open(door) else "closed"
            return f"The door {ground_words.way(here, middle)} is {now}."
        raise Refusal("This ground has no doors.")

    def _best_places(self) -> list[MenuItem]:
        items = []
        for spot in self._places.best[:MOST_LISTED]:
            start = self._scene.position(self._steering.who).at
            where = ground_words.way(start, spot.at) if spot.command.path else "here"
            items.append(
                MenuItem(
                    f"{self._places.words_for(spot)}, {where}", partial(self._steering.take, spot.command)
                )
            )
        return items


def _time_left(zone: FightZone) -> str:
    return f"until round {zone.ends_in_round}" if zone.ends_in_round else ""


def _submenu(text: str, items: list[MenuItem], why_empty: str) -> MenuItem:
    return MenuItem(text, items=tuple(items), why_not="" if items else why_empty)


def _directions(face: Callable[[float], object]) -> tuple[MenuItem, ...]:
    return tuple(
        MenuItem(name.capitalize(), partial(face, number * DIRECTION_STEP))
        for number, name in enumerate(DIRECTIONS)
    )
