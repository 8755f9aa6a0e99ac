"""A fight as tactics see it and as the simulator changes it: plain lists, with each combatant at one place in all."""

import math
from collections.abc import Container, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import compress
from operator import attrgetter
from typing import Any, NamedTuple

from cran_desktop.rules.analysis.repertoire import TurnOption
from cran_desktop.rules.analysis.state_cache import CachedState, StateCache
from cran_desktop.rules.combat import engaging, reinforcements
from cran_desktop.rules.combat.fight import Scene
from cran_desktop.rules.ground.engagement import UNPLACED, Engagement
from cran_desktop.rules.ground.footprint import Footprint
from cran_desktop.rules.ground.geometry import TOLERANCE, Circle, Point
from cran_desktop.rules.ground.maps import Zone
from cran_desktop.rules.ground.terrain import Shelter, Terrain
from cran_desktop.rules.ground.walker import Path, Walker
from cran_desktop.rules.interface.turn import Command, Fighter

_STANDING = attrgetter("standing")
_COUNTS = attrgetter("counts")
_MOST_ENGAGEMENTS = 2**15
_PRIVATE = ("id", "name", "description", "notes", "history")


class Order(NamedTuple):
    """What someone does with their turn: an option, after a `path`, on the combatant at `target` or at a `point`."""

    option: TurnOption
    target: int | None = None
    path: Path = ()
    engagement: Engagement = UNPLACED
    point: Point | None = None


def anonymous(scene: Scene, who: str) -> Fighter[Any]:
    """A fighter known only by their side, so that five goblins share what is worked out for one."""
    combatant = scene.combatant(who)
    sheet = scene.sheets[who].but(
        id=combatant.side, name=combatant.side, description="", notes="", history=()
    )
    return Fighter(sheet, combatant.stance)


class Battlefield:
    """The combatants of a scene, by their place in `ids`. With no `terrain`, nobody has a circle or a facing.

    `targets` has for each the enemies who are standing and of whom they know. Call `recount` when that changes.
    """

    def __init__(self, states: StateCache, scene: Scene) -> None:
        self.states = states
        self.ids = list(scene.sheets)
        self.places = {who: place for place, who in enumerate(self.ids)}
        combatants = [scene.combatant(who) for who in self.ids]
        self.sides = [one.side for one in combatants]
        self.manners = [one.manner for one in combatants]
        self._engagement = lru_cache(_MOST_ENGAGEMENTS)(self._work_out_engagement)
        self._named: dict[str, tuple[Any, CachedState]] = {}
        self.load(scene)

    def copy(self) -> "Battlefield":
        """A battlefield that starts as this one is, and shares what it has worked out."""
        twin = object.__new__(Battlefield)
        twin.__dict__ = self.__dict__.copy()
        twin.lineup = self.lineup.copy()
        if self.terrain:
            twin.circles = self.circles.copy()
            twin.facings = self.facings.copy()
        return twin

    def load(self, scene: Scene) -> None:
        """Takes everything from a scene of the same fight."""
        self.scene = scene
        self.lineup = [self._state_in(scene, who) for who in self.ids]
        self._combatants = [scene.combatant(who) for who in self.ids]
        self.terrain: Terrain | None = scene.terrain if scene.on_ground else None
        self.circles = [scene.circles[who] for who in self.ids] if self.terrain else []
        self.facings = [scene.position(who).facing for who in self.ids] if self.terrain else []
        self.has_zone_effects = bool(self.terrain and any(zone.has_effects for zone in self.terrain.zones))
        # Those whose turns, and whatever is done to whom, only the table can play.
        tied = (place for place, state in enumerate(self.lineup) if state.in_a_hold)
        self.at_the_table = frozenset(tied)
        self.hidden = frozenset(place for place, one in enumerate(self._combatants) if one.hidden)
        self.next_arrival = min((one.arrives for one in reinforcements.awaited(scene)), default=math.inf)
        self.recount()

    def _state_in(self, scene: Scene, who: str) -> CachedState:
        """Someone's state, without looking it up if the scene has left them as they were."""
        sheet, state = self._named.get(who, (None, None))
        out = scene.absence(who)
        is_same = state and (state.fighter.stance, state.out) == (scene.combatant(who).stance, out)
        if state is None or sheet is not scene.sheets[who] or not is_same:
            state = self.states.of(anonymous(scene, who), out)
            self._named[who] = (scene.sheets[who], state)
        return state

    def as_scene(self, round_number: int, turns: Sequence[int], begun: Container[int]) -> Scene:
        """The scene in which those `turns` are left of a round. Whoever is first is acting, if theirs has `begun`."""
        scene = self.scene
        sheets = dict(scene.sheets)
        combatants = []
        for one in scene.fight.combatants:
            place = self.places[one.id]
            state = self.lineup[place]
            known, known_state = self._named[one.id]
            if known_state is not state:
                known = state.fighter.sheet.but(**{name: getattr(known, name) for name in _PRIVATE})
                self._named[one.id] = (known, state)
            sheets[one.id] = known
            turn = "begun" if place in begun else "to come"
            one = self._combatants[place].but(
                stance=state.fighter.stance, turn=turn if place in turns else "taken"
            )
            if self.terrain:
                position = scene.position(one.id).but(
                    at=self.circles[place].centre, facing=self.facings[place]
                )
                one = one.but(position=position)
            combatants.append(one)
        acting = self.ids[turns[0]] if turns and turns[0] in begun else ""
        fight = scene.fight.but(round=round_number, acting=acting, pending=None, combatants=tuple(combatants))
        return replace(scene, fight=fight, sheets=sheets, log=())

    def command_of(self, place: int, order: Order) -> Command:
        """An order as the table takes it."""
        is_on_another = order.target is not None and order.target != place
        command = order.option.command.but(target=self.ids[order.target or 0] if is_on_another else "")
        if not self.terrain:
            return command.but(distance=order.engagement.metres)
        return command.but(path=order.path, steered=True, point=order.point)

    def recount(self) -> None:
        """Works out `targets` again."""
        standing = list(compress(range(len(self.lineup)), map(_STANDING, self.lineup)))
        combatants = self._combatants
        known: dict[tuple[str, bool, bool], list[int]] = {}
        self.targets = []
        for own in combatants:
            alike = (own.side, own.hidden, own.unseen)
            if alike not in known:
                known[alike] = [other for other in standing if own.knows_as_enemy(combatants[other])]
            self.targets.append(known[alike])

    def sides_left(self) -> set[str]:
        """The sides on which someone stands, or has yet to arrive."""
        return set(compress(self.sides, map(_COUNTS, self.lineup)))

    def is_decided(self) -> bool:
        """Whether nobody stands, or no two sides are left."""
        return len(self.sides_left()) < 2 or not any(map(_STANDING, self.lineup))

    def needs_the_table(self, place: int, order: Order) -> bool:
        """Whether an order can change more than two states: an area, a hold, or a blow that gives away the hidden."""
        if (
            order.point
            or order.option.may_hold
            or place in self.at_the_table
            or order.target in self.at_the_table
        ):
            return True
        return place in self.hidden and order.option.is_hostile and order.target is not None

    def is_down(self, place: int) -> bool:
        return self.lineup[place].vitals.state != "active"

    def friends_of(self, place: int) -> list[int]:
        """The people on someone's side who are alive, themselves included."""
        side = self.sides[place]
        return [
            other
            for other, state in enumerate(self.lineup)
            if self.sides[other] == side and not (state.is_dead or state.out or state.fighter.sheet.is_object)
        ]

    def affecting_zones(self, place: int, point: Point | None = None) -> tuple[Zone, ...]:
        """The zones that would act on someone as their turn begins, where they are or at a point."""
        assert self.terrain
        zones = self.terrain.zones_at(point or self.circles[place].centre)
        return tuple(one for one in zones if one.has_effects)

    def walker(self, place: int) -> Walker:
        """Someone about to move from where they stand."""
        assert self.terrain
        side = self.sides[place]
        enemies: list[Circle] = []
        friends: list[Circle] = []
        for other, state in enumerate(self.lineup):
            if state.solid and other != place:
                (friends if self.sides[other] == side else enemies).append(self.circles[other])
        own = self.circles[place]
        flying = self.lineup[place].flying
        return Walker(self.terrain, own.centre, own.radius, tuple(enemies), tuple(friends), flying)

    def aimed(self, place: int, option: TurnOption, target: int, path: Path = ()) -> Order | None:
        """The order to use an option on a target after a path. None if it cannot get to them from there."""
        if not self.terrain:
            return Order(option, target, (), option.unplaced)
        engagement = self.engagement(place, option, target, path[-1] if path else None)
        return engagement and Order(option, target, path, engagement)

    def aimed_at_point(self, place: int, option: TurnOption, target: int) -> Order | None:
        """The order to aim an area at a target's centre. None if it would not catch them."""
        assert self.terrain
        assert option.area
        other = self.circles[target]
        footprint = Footprint(self.terrain, option.area, self.circles[place], other.centre)
        if option.area.is_circle:
            in_range = footprint.metres <= (option.max_range or 0) + TOLERANCE
            catches = in_range and self.terrain.in_sight(footprint.attacker.centre, other.centre)
        else:
            catches = footprint.metres > TOLERANCE and footprint.catches(other)
        return Order(option, point=other.centre) if catches else None

    def engagement(
        self,
        place: int,
        option: TurnOption,
        target: int,
        end: Point | None = None,
        at: Point | None = None,
        however_far: bool = False,
    ) -> Engagement | None:
        """How an option meets a target, with only what makes a difference to it. None if it cannot get to them.

        Its owner may be at the `end` of a path, and the target `at` another point than now.
        """
        start = self.circles[place]
        own = start if end is None else Circle(end, start.radius)
        other = self.circles[target] if at is None else Circle(at, self.circles[target].radius)
        crowded = option.attacks and option.reach is None and self._is_crowded(place, own)
        return self._engagement(
            self.terrain,
            start.centre,
            own,
            other,
            self.facings[target],
            (option.attacks, math.inf if however_far else option.reach, option.max_range),
            crowded,
            (self.lineup[place].flying, self.lineup[target].flying),
        )

    def _is_crowded(self, place: int, own: Circle) -> bool:
        side = self.sides[place]
        enemies = (
            circle
            for circle, state, other in zip(self.circles, self.lineup, self.sides, strict=True)
            if other != side and state.standing
        )
        return engaging.is_crowded(self.states.system.ground, self.states.campaign, own, enemies)

    def _work_out_engagement(
        self,
        terrain: Terrain,
        start: Point,
        own: Circle,
        other: Circle,
        facing: float,
        kind: tuple[bool, float | None, float | None],
        crowded: bool,
        flying: tuple[bool, bool],
    ) -> Engagement | None:
        attacks, reach, max_range = kind
        metres = None
        shelter: Shelter = "none"
        if reach is not None and not engaging.is_in_reach(terrain, own, other, reach):
            return None
        if reach is None:
            metres = round(math.dist(own.centre, other.centre), 6)
            if metres > (max_range or 0) + TOLERANCE:
                return None
            shelter = terrain.shelter(own.centre, other, any(flying))
            metres = self._typical_distance(metres, max_range or 0)
        if shelter == "total":
            return None
        if not attacks:
            return UNPLACED
        hooks = self.states.system.ground
        arc = engaging.arc(hooks, terrain.campaign, other.centre, facing, start, own.centre)
        if not terrain.zones:
            return Engagement(metres, arc, shelter, crowded)
        in_zones = engaging.in_zones(hooks, terrain, own.centre, other.centre, flying)
        return in_zones._replace(metres=metres, arc=arc, cover=shelter, crowded=crowded)

    def _typical_distance(self, metres: float, max_range: float) -> float:
        """One distance for all that the rules treat alike, so that they share a tree."""
        band = self.states.system.ground.range_band(self.states.campaign, metres)
        typical: float = self.states.appraisals.setdefault((band, max_range), min(metres, max_range))
        return typical

    def move(self, place: int, order: Order) -> None:
        """Takes someone along an order's path, and turns them as it leaves them."""
        own = self.circles[place]
        is_on_another = order.target is not None and order.target != place and order.option.action.turns == 1
        aimed_at = self.circles[order.target or 0].centre if is_on_another else None
        self.facings[place] = engaging.facing_after(own.centre, self.facings[place], order.path, aimed_at)
        if order.path:
            self.circles[place] = Circle(order.path[-1], own.radius)
