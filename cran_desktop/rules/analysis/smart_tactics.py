"""Smart tactics: of all that someone could do, to whomever, the one that is worth most and can be done."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from operator import itemgetter

from cran_desktop.rules.analysis import appraisal, footwork, plain_tactics, routes
from cran_desktop.rules.analysis.battlefield import Battlefield, Order
from cran_desktop.rules.analysis.repertoire import AttackLine, Repertoire, TurnOption
from cran_desktop.rules.analysis.state_cache import CachedState
from cran_desktop.rules.combat import doors
from cran_desktop.rules.ground import aiming, paths
from cran_desktop.rules.ground.engagement import UNPLACED, Engagement
from cran_desktop.rules.ground.footprint import Footprint
from cran_desktop.rules.ground.geometry import TOLERANCE, Circle
from cran_desktop.rules.ground.paths import Route
from cran_desktop.rules.ground.walker import Path, Walker

_NEEDS_HEALING = 0.5  # The share of health left.
_FRIENDLY_FIRE = 2  # How much more harm to a friend counts than harm to an enemy.
_HOPELESS = appraisal.TURN / 4  # Tricks are weighed only by someone whose best attack is worth less.
_MOST_AIMED_ROUND = 2  # An area is tried round so many, where the table's own aim takes more trouble.
_STAYING = ("holds its ground", "keeps away")

# What an option on someone is worth, and the turns of running that it takes to get to them.
Idea = tuple[float, TurnOption, int, int]

_best_point = lru_cache(maxsize=4096)(aiming.best_point)


def choose(field: Battlefield, place: int, own: Repertoire, enemies: tuple[int, ...]) -> Order:
    """What someone does about some enemies, of whom there is at least one."""
    turn = _Turn(field, place, own, enemies)
    ideas = [idea for line in own.attacks for idea in turn.attacks(line)]
    to_beat = max((worth for worth, _, _, _ in ideas), default=0)
    if to_beat < _HOPELESS:
        ideas += [idea for line in own.tricks for idea in turn.attacks(line) if not idea[3]]
    for option in own.aids:
        ideas += turn.aids(option, to_beat)
    ideas.sort(key=itemgetter(0), reverse=True)
    for worth, option, target, runs in ideas:
        if worth <= 0:
            break
        if order := turn.approach(option, target) if runs else turn.carried_out(option, target):
            return order
    return plain_tactics.choose(field, place, own, enemies)


class _Turn:
    """One combatant's thinking about one turn."""

    def __init__(self, field: Battlefield, place: int, own: Repertoire, enemies: tuple[int, ...]) -> None:
        self._field = field
        self._states = field.states
        self._place = place
        self._own = own
        self._enemies = routes.by_distance(field, place, enemies) if field.terrain else enemies
        self._stays = field.manners[place] in _STAYING
        self._self_seen = self._seen(place)
        self._friends = field.friends_of(place)
        self._hurt = [one for one in self._friends if field.lineup[one].share_left <= _NEEDS_HEALING]
        self._blasts: dict[TurnOption, Order] = {}
        self._walker: Walker | None = None
        self._urgencies: dict[int, float] = {}

    def _seen(self, place: int) -> CachedState:
        state = self._field.lineup[place]
        return state.as_seen or self._states.seen(state)

    def _walking(self) -> Walker:
        self._walker = self._walker or self._field.walker(self._place)
        return self._walker

    def _urgency(self, enemy: int) -> float:
        """What taking a share of an enemy's health counts for: more if they are nearly down, or dangerous."""
        if enemy not in self._urgencies:
            danger = appraisal.danger(self._states, self._seen(enemy), self._self_seen)
            self._urgencies[enemy] = danger / self._field.lineup[enemy].share_left
        return self._urgencies[enemy]

    def _runs_to(self, option: TurnOption, other: int) -> int | None:
        """The turns of running, in a straight line, before an option gets to someone. None if they would not go."""
        field = self._field
        if not field.terrain:
            return 0
        gap = field.circles[self._place].gap_to(field.circles[other])
        beyond = gap - TOLERANCE - (option.closes_to if option.max_range is None else option.max_range)
        if beyond <= 0:
            return 0
        if self._stays and (option.reach is not None or field.manners[self._place] == "holds its ground"):
            return None
        if option.reach is not None:
            beyond -= (self._own.charging(option) or option).allowance
        run = self._own.run.allowance
        return 0 if beyond <= 0 else math.ceil(beyond / run) if run else None

    def _engagement(self, option: TurnOption, enemy: int) -> Engagement | None:
        """How an attack meets an enemy: a shot from here, and a blow as it would if it reached from here."""
        if not self._field.terrain:
            return option.unplaced
        if not option.attacks and option.reach is not None:
            return UNPLACED
        return self._field.engagement(self._place, option, enemy, however_far=option.reach is not None)

    def attacks(self, line: AttackLine) -> Iterator[Idea]:
        """A line of attack on each enemy whom it gets to in this turn, or else on the nearest."""
        lead = line[0]
        if lead.area and self._field.terrain and (idea := self._blast(lead)):
            yield idea
            return
        found = False
        for enemy in self._enemies if not (lead.area and self._field.terrain) else ():
            runs = self._runs_to(lead, enemy)
            if runs and found:
                break  # The rest are further off still.
            if runs == 0 and (engagement := self._engagement(lead, enemy)):
                worth, option = appraisal.rating(self._states, line, self._seen(enemy), engagement)
                found = True
                yield worth * self._urgency(enemy), option, enemy, 0

        # Also in case that no way to those is free.
        nearest = self._enemies[0]
        runs = self._runs_to(lead, nearest) if self._field.terrain else None
        if runs is not None and not (found and lead.reach is None) and self._may_close(lead):
            worth, option = appraisal.rating(self._states, line, self._seen(nearest), lead.unplaced)
            turns = option.action.turns
            yield (
                worth * self._urgency(nearest) * turns / (turns + max(1, runs)),
                option,
                nearest,
                max(1, runs),
            )

    def _may_close(self, option: TurnOption) -> bool:
        manner = self._field.manners[self._place]
        return not self._stays or (manner == "keeps away" and option.max_range is not None)

    def _aimed_over(
        self, option: TurnOption, wanted: Sequence[int], spared: Sequence[int]
    ) -> tuple[list[int], list[int]]:
        """Aims an area where it catches most of the wanted and fewest of the spared, and gives those of each."""
        field = self._field
        assert field.terrain
        assert option.area
        if not wanted:
            return [], []
        own = field.circles[self._place]
        if not option.area.is_circle:
            wanted, spared = ([one for one in some if one != self._place] for some in (wanted, spared))
        footprint = Footprint(field.terrain, option.area, own, own.centre)
        circles = (tuple(field.circles[one] for one in some) for some in (wanted, spared))
        point = _best_point(footprint, option.max_range, *circles, _MOST_AIMED_ROUND)
        if point is None:
            return [], []
        self._blasts[option] = Order(option, point=point) if option.is_aimed else Order(option)
        aimed = footprint.aimed_at(point)
        caught = {one for one in aimed.touched(field.circles) if aimed.catches(one)}
        return (
            [one for one in wanted if field.circles[one] in caught],
            [one for one in spared if field.circles[one] in caught],
        )

    def _blast(self, option: TurnOption) -> Idea | None:
        """A hostile area, if it can catch any enemy."""

        def worth(victim: int) -> float:
            return appraisal.worth(self._states, option, self._seen(victim), option.unplaced)

        enemies, friends = self._aimed_over(option, self._enemies, self._friends)
        gain = sum(worth(enemy) * self._urgency(enemy) for enemy in enemies)
        return (gain - _FRIENDLY_FIRE * sum(map(worth, friends)), option, enemies[0], 0) if enemies else None

    def _help_for_an_area(self, option: TurnOption) -> Iterator[Idea]:
        """A helpful area over the friends who could use it, less what it does for the enemies among them."""
        states = self._states
        lineup = self._field.lineup

        def worth(other: int) -> float:
            if option.heals:
                return min(
                    1 - lineup[other].share_left, appraisal.rough_healing(states, option, lineup[other])
                )
            return appraisal.help_given(states, option, appraisal.fresh(states, lineup[other]), False)

        wanted = [one for one in self._friends if self._could_use(option, one)]
        friends, enemies = self._aimed_over(option, wanted, self._enemies)
        if friends:
            yield sum(map(worth, friends)) - sum(map(worth, enemies)), option, friends[0], 0

    def _could_use(self, option: TurnOption, friend: int) -> bool:
        """Whether a friend is hurt enough for healing, or for other help is in the thick of it."""
        field = self._field
        state = field.lineup[friend]
        if option.heals:
            return friend in self._hurt
        return state.standing and (
            friend == self._place or not field.terrain or footwork.is_engaged(field, friend)
        )

    def aids(self, option: TurnOption, to_beat: float) -> Iterator[Idea]:
        """Healing for each friend who needs it, or help for each who is in the thick of it."""
        field = self._field
        states = self._states
        is_for_others = option.reach is not None or option.max_range is not None
        if option.area and field.terrain:
            yield from self._help_for_an_area(option)
            return
        wanted = self._hurt if option.heals else self._friends
        for friend in wanted if is_for_others else [self._place]:
            runs = 0 if friend == self._place else self._runs_to(option, friend)
            if runs is None or (runs and not option.heals) or not self._could_use(option, friend):
                continue
            state = field.lineup[friend]
            share = option.action.turns / (option.action.turns + runs)
            if option.heals and share * appraisal.rough_healing(states, option, state) <= to_beat:
                continue
            patient = states.at_ease(state) if option.heals else appraisal.fresh(states, state)
            yield (
                share * appraisal.help_given(states, option, patient, friend == self._place),
                option,
                friend,
                runs,
            )

    def carried_out(self, option: TurnOption, target: int) -> Order | None:
        """The order to use an option on someone in this turn, if a straight walk is all that it takes."""
        field = self._field
        place = self._place
        if option in self._blasts:
            return self._blasts[option]
        if target == place:
            return Order(option, place)
        order = field.aimed(place, option, target) if option.is_aimed else Order(option)
        if order is None and option.reach is not None:
            path = paths.direct_path(self._walking(), routes.goal_of(field, place, target, option.reach))
            return self._struck(option, Route(target, path)) if path else None
        if order is None or not option.is_hostile:
            return order
        if option.is_aimed and option.attacks:
            order = order._replace(option=self._manoeuvres(option, target)[0])
        if not field.terrain or field.manners[place] == "holds its ground":
            return order
        if option.reach is None:
            return footwork.from_best_place(field, place, order, target)
        return footwork.round_the_flank(field, place, order) if option.is_aimed and option.attacks else order

    def _manoeuvres(self, option: TurnOption, target: int) -> list[TurnOption]:
        """An attack in each manoeuvre, the best first."""
        field = self._field
        friends = sum(field.lineup[one].standing for one in self._friends)
        outnumbered = len(field.targets[self._place]) > friends
        return appraisal.manoeuvres(
            self._states, self._own, option, self._self_seen, self._seen(target), outnumbered
        )

    def _struck(self, option: TurnOption, route: Route) -> Order | None:
        """A blow or a touch at the end of a route, in the best manoeuvre that goes so far."""
        best = self._manoeuvres(option, route.goal) if option.attacks else [option]
        options = [*best, option, self._own.charging(option)]
        order = plain_tactics.struck_on_arrival(self._field, self._walking(), self._place, options, route)
        return (
            footwork.round_the_flank(self._field, self._place, order) if order and option.attacks else order
        )

    def approach(self, option: TurnOption, target: int) -> Order | None:
        """The order to go for a friend, or for the enemy who is nearest on foot. None if no way leads there."""
        field = self._field
        walker = self._walking()
        others = self._enemies if option.is_hostile else (target,)
        route = routes.to_nearest(field, walker, self._place, others, option.closes_to)
        if route.leads_on and (order := self._on_the_way(option, route)):
            return order
        if order := self._by_a_door(option, others, route):
            return order
        if not route.leads_on:
            return None
        path = walker.cut_short(route.path, self._own.run.allowance)
        if option.is_hostile:
            path = footwork.short_of_a_first_blow(field, walker, path, route.goal)
        return self._only_moving(path) if path else None

    def _on_the_way(self, option: TurnOption, route: Route) -> Order | None:
        """The order to use an option after as much of a route as it allows, if it then gets to its target."""
        if not option.is_aimed or option.area:
            return None
        if option.reach is not None:
            return self._struck(option, route)
        path = self._walking().cut_short(route.path, option.allowance)
        return self._field.aimed(self._place, option, route.goal, path)

    def _by_a_door(self, option: TurnOption, others: Sequence[int], route: Route) -> Order | None:
        """The order to go to a closed door and open it, if that saves a turn's run on the route without it."""
        field = self._field
        walker = self._walking()
        creature = self._states.system.ground.creature
        if (
            self._place in field.riding
            or creature(self._states.campaign, self._own.fighter.sheet) != "person"
        ):
            return None
        run = self._own.run.allowance
        longest = walker.cost(route.path) - run if route.arrives else math.inf
        found = routes.to_a_door(field, walker, self._place, others, option.closes_to, longest)
        if found is None:
            return None
        way, door = found
        path = walker.cut_short(way, run)
        end = Circle(path[-1] if path else walker.at, walker.radius)
        if doors.is_at_hand(end, door) and walker.terrain.in_sight(end.centre, (end.centre, *way)[-1]):
            return self._only_moving(path)._replace(opens=door.id)
        return self._only_moving(path) if path else None

    def _only_moving(self, path: Path) -> Order:
        is_a_walk = self._walking().cost(path) <= self._own.wait.allowance + TOLERANCE
        return Order(self._own.wait if is_a_walk else self._own.run, path=path)
