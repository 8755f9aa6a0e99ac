"""A fight as tactics see it and as the simulator changes it: plain lists, with each combatant at one place in all."""

import math
from collections.abc import Container, Hashable, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import compress
from operator import attrgetter
from typing import Any, NamedTuple

from cran_desktop.rules.analysis import engagements
from cran_desktop.rules.analysis.repertoire import Repertoire, TurnOption
from cran_desktop.rules.analysis.state_cache import CachedState, StateCache
from cran_desktop.rules.combat import carriers, engaging, morale, reinforcements
from cran_desktop.rules.combat.fight import Combatant, Scene
from cran_desktop.rules.ground.engagement import UNPLACED, Engagement
from cran_desktop.rules.ground.footprint import Footprint
from cran_desktop.rules.ground.geometry import TOLERANCE, Circle, Point
from cran_desktop.rules.ground.maps import Zone
from cran_desktop.rules.ground.terrain import Terrain
from cran_desktop.rules.ground.walker import Path, Walker
from cran_desktop.rules.interface.turn import Command, Fighter
from cran_desktop.rules.model.sheet import Sheet

_STANDING = attrgetter("standing")
_COUNTS = attrgetter("counts")
_SOLID = attrgetter("solid")
_FOOTING = attrgetter("footing")
_MOST_ENGAGEMENTS = 2**14
_MOST_LAYOUTS = 5000
_PRIVATE = ("id", "name", "description", "notes", "history")


class Order(NamedTuple):
    """What someone does with their turn: an option, after a `path`, on the combatant at `target` or at a `point`.

    A move may end at a door that it `opens`.
    """

    option: TurnOption
    target: int | None = None
    path: Path = ()
    engagement: Engagement = UNPLACED
    point: Point | None = None
    opens: str = ""


def anonymous(scene: Scene, who: str) -> Fighter[Any]:
    """A fighter known only by their side, so that five goblins share what is worked out for one."""
    combatant = scene.combatant(who)
    sheet = scene.sheets[who].but(
        id=combatant.side, name=combatant.side, description="", notes="", history=()
    )
    return Fighter(sheet, combatant.stance)


class Battlefield:
    """The combatants of a scene, by their place in `ids`. With no `terrain`, nobody has a circle or a facing.

    `targets` has for each the enemies who are standing and of whom they know. Call `recount` once anyone's footing has
    changed. Stances are in `lineup`, and positions in `circles` and `facings`: those of `combatants` are out of date.
    """

    def __init__(self, states: StateCache, scene: Scene) -> None:
        self.states = states
        self.ids = list(scene.sheets)
        self.places = {who: place for place, who in enumerate(self.ids)}
        combatants = [scene.combatant(who) for who in self.ids]
        self.manners = [one.manner for one in combatants]
        can_roll = states.system.effects.resisting is not None
        self.checking_morale = frozenset(
            at for at, one in enumerate(combatants) if one.checks_morale and can_roll
        )
        self._engagement = lru_cache(_MOST_ENGAGEMENTS)(partial(engagements.work_out, states))
        self._layouts: dict[Hashable, dict[Hashable, Any]] = {}
        self._layout: dict[Hashable, Any] | None = None
        self._named: dict[str, tuple[Sheet, CachedState]] = {}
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
        by_id = {one.id: one for one in scene.fight.combatants}
        self.combatants = [by_id[who] for who in self.ids]
        self.sides = tuple(one.side for one in self.combatants)
        self._movers = tuple(self.places[carriers.mover_of(scene, who)] for who in self.ids)
        self.terrain: Terrain | None = scene.terrain if scene.on_ground else None
        positions = [one.position for one in self.combatants if one.position and self.terrain]
        self.circles = [scene.circles[who] for who in self.ids] if self.terrain else []
        self.facings = [one.facing for one in positions]
        self.has_zone_effects = bool(self.terrain and any(zone.has_effects for zone in self.terrain.zones))
        self._note_what_needs_the_table(scene)
        self.recount()

    def _note_what_needs_the_table(self, scene: Scene) -> None:
        now = self.round = scene.fight.round
        movers = {place: self.combatants[mover] for place, mover in enumerate(self._movers)}
        # Carriers and those aboard them. The table plays their moves, and the turn of a driver who is under way.
        self.riding = frozenset(place for place, one in movers.items() if one.aboard or one.moves_from > now)
        self._seats_as_loaded = self._seats()
        drivers = [self.places[one.aboard[0]] for one in self.combatants if one.aboard and one.pace]
        held = (place for place, state in enumerate(self.lineup) if state.in_a_hold)
        # Those whose turns, and whatever is done to whom, only the table can play.
        self.tied = frozenset(held).union(drivers if self.terrain else self.riding)
        # Those whose turns it must at least begin: a rider may fall or make off, and a zone may run out.
        mounted = (
            at
            for at in self.riding
            if at in self.checking_morale or not scene.sheets[movers[at].id].is_object
        )
        zones = [(one.ends_in_round, one.maker) for one in scene.fight.ground.zones if one.ends_in_round]
        makers = (self.places[maker] for ends, maker in zones if ends <= now and maker in self.places)
        self.opened_at_the_table = self.tied.union(mounted, makers)
        # The next round that it must begin.
        rounds = [one.arrives for one in reinforcements.awaited(scene)] + [ends for ends, _ in zones]
        self.next_change = min(rounds, default=math.inf)

    def _seats(self) -> list[tuple[int, tuple[str, ...]]]:
        states = (self.lineup[place] for place in self.riding)
        return [(state.footing, state.fighter.stance.situations) for state in states]

    def is_unsettled(self) -> bool:
        """Whether something has befallen a carrier or one aboard, after which the table must see who stays on."""
        return self._seats() != self._seats_as_loaded

    def _sheet_at(self, place: int) -> Sheet:
        """Someone's sheet as it is now, with their own name."""
        who = self.ids[place]
        state = self.lineup[place]
        sheet, known_state = self._named[who]
        if known_state is not state:
            sheet = state.fighter.sheet.but(**{name: getattr(sheet, name) for name in _PRIVATE})
            self._named[who] = (sheet, state)
        return sheet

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
            sheets[one.id] = self._sheet_at(place)
            turn = ("begun" if place in begun else "to come") if place in turns else "taken"
            position = one.position
            if position and self.terrain:
                position = position.but(at=self.circles[place].centre, facing=self.facings[place])
            combatants.append(
                self.combatants[place].but(stance=state.fighter.stance, turn=turn, position=position)
            )
        acting = self.ids[turns[0]] if turns and turns[0] in begun else ""
        fight = scene.fight.but(round=round_number, acting=acting, pending=None, combatants=tuple(combatants))
        return morale.noted(replace(scene, fight=fight, sheets=sheets, log=()))

    def command_of(self, place: int, order: Order) -> Command:
        """An order as the table takes it."""
        is_on_another = order.target is not None and order.target != place
        command = order.option.command.but(target=self.ids[order.target or 0] if is_on_another else "")
        if not self.terrain:
            return command.but(distance=order.engagement.metres)
        return command.but(path=order.path, steered=True, point=order.point, opens=order.opens)

    def recount(self) -> None:
        """Works out `targets` again."""
        self._layout = None
        standing = list(compress(range(len(self.lineup)), map(_STANDING, self.lineup)))
        combatants = self.combatants
        known: dict[tuple[str, bool, bool], tuple[int, ...]] = {}
        self.targets = []
        for own in combatants:
            alike = (own.side, own.hidden, own.unseen)
            if alike not in known:
                known[alike] = tuple([other for other in standing if own.knows_as_enemy(combatants[other])])
            self.targets.append(known[alike])

    def change(self, place: int, combatant: Combatant) -> None:
        self.combatants = [*self.combatants[:place], combatant, *self.combatants[place + 1 :]]

    def layout(self) -> dict[Hashable, Any]:
        """What has been worked out before, in any fight in which all who are up stood as they do now."""
        if self._layout is None:
            if len(self._layouts) >= _MOST_LAYOUTS:
                self._layouts.clear()
            up = tuple(compress(self.circles, map(_SOLID, self.lineup)))
            key = (self.terrain, up, tuple(map(_FOOTING, self.lineup)), self.sides, self._movers)
            self._layout = self._layouts.setdefault(key, {})
        return self._layout

    def repertoire(self, place: int) -> Repertoire:
        """All that someone could do. On or under another, they go as far as the table's scene allows."""
        state = self.lineup[place]
        states = self.states
        on_foot = state.repertoire or states.repertoire(state)
        if place not in self.riding:
            return on_foot
        who = self.ids[place]
        mover = self._movers[place]
        carrier = self.lineup[mover]
        sheets = {**self.scene.sheets, who: self._sheet_at(place), self.ids[mover]: self._sheet_at(mover)}
        scene = replace(self.scene, fight=self.scene.fight.but(round=self.round), sheets=sheets)
        key = (on_foot, carrier.as_seen or states.seen(carrier), carriers.why_still(scene, who) is None)
        if key not in states.appraisals:
            allowance = partial(carriers.allowance, scene, who)
            states.appraisals[key] = Repertoire(states.system, states.campaign, on_foot.fighter, allowance)
        riding: Repertoire = states.appraisals[key]
        return riding

    def sides_left(self) -> set[str]:
        """The sides on which someone stands, or has yet to arrive."""
        return set(compress(self.sides, map(_COUNTS, self.lineup)))

    def must_hand_over(self, place: int, has_begun: bool) -> bool:
        """Whether it is for the table to go on from the start of someone's turn."""
        return place in (self.tied if has_begun else self.opened_at_the_table) or self.is_unsettled()

    def needs_the_table(self, place: int, order: Order) -> bool:
        """Whether an order can change more than two states, as an area, a hold, a ride or a door can."""
        if order.option.command.use and self.combatants[place].hidden:  # It gives them away only if it works.
            return True
        if order.opens or (order.path and (place in self.riding or self._has_cover(place))):
            return True
        return bool(order.point) or order.option.may_hold or place in self.tied or order.target in self.tied

    def _has_cover(self, place: int) -> bool:
        """Whether someone has cover by the GM's word, which a move ends."""
        states = self.states
        lasting = self.lineup[place].fighter.stance.situations
        return any(key in states.system.ground.covers(states.campaign) for key in lasting)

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
        """The zones that would act on someone as their turn begins, where they are or at a point.

        They have no id or shape, so that all fires that are alike share their trees.
        """
        assert self.terrain
        zones = self.terrain.zones_at(point or self.circles[place].centre)
        return tuple(one.but(id="", corners=()) for one in zones if one.has_effects)

    def walker(self, place: int) -> Walker:
        """Someone about to move from where they stand."""
        assert self.terrain
        side = self.sides[place]
        mover = self._movers[place]
        enemies: list[Circle] = []
        friends: list[Circle] = []
        for other, state in enumerate(self.lineup):
            if state.solid and self._movers[other] != mover:
                (friends if self.sides[other] == side else enemies).append(self.circles[other])
        own = self.circles[place]
        flying = self.lineup[mover].flying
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
        reach = math.inf if however_far else option.reach
        crowded = option.attacks and reach is None and self._is_crowded(place, own)
        movers = self._movers
        is_aboard = movers[target] not in (target, movers[place])
        return self._engagement(
            self.terrain,
            (option.attacks, reach, option.max_range or 0),
            start.centre,
            own,
            other,
            self.facings[target],
            crowded,
            (self.lineup[movers[place]].flying, self.lineup[movers[target]].flying),
            self.lineup[movers[target]].fighter.sheet.cover if is_aboard else "none",
        )

    def _is_crowded(self, place: int, own: Circle) -> bool:
        known = self.layout()
        crowded: bool | None = known.get((place, own))
        if crowded is None:
            side = self.sides[place]
            enemies = (
                circle
                for circle, state, other in zip(self.circles, self.lineup, self.sides, strict=True)
                if other != side and state.standing
            )
            crowded = engaging.is_crowded(self.states.system.ground, self.states.campaign, own, enemies)
            known[place, own] = crowded
        return crowded

    def begin(self, place: int, order: Order) -> None:
        """Does what an order does before any dice: the move, the turn to face, and giving away the hidden."""
        option, target, path = order[:3]
        if target == place or option.action.turns > 1:
            target = None
        if self.terrain:
            own = self.circles[place]
            aimed_at = None if target is None else self.circles[target].centre
            self.facings[place] = engaging.facing_after(own.centre, self.facings[place], path, aimed_at)
            if path:
                self.circles[place] = Circle(path[-1], own.radius)
                self._layout = None
        one = self.combatants[place]
        if one.hidden and option.is_hostile and target is not None and not self.combatants[target].is_secret:
            self.change(place, one.but(hidden=False))
            self.recount()
