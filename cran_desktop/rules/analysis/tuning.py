"""Tuning a prepared fight: finding a few different changes that each bring a side's chance near to a target."""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from cran_desktop.rules.analysis.forecast import Forecast
from cran_desktop.rules.analysis.levers import Lever, Levers
from cran_desktop.rules.combat.fight import Scene

DIFFICULTIES = {"easy": 90, "hard": 70, "deadly": 35}  # The chance to win, in percent.
NEAR_ENOUGH = 0.08
MOST_WAYS = 3
_MOST_OF_A_KIND = 2
_USUAL_TRIALS = 3
_LONGEST_LEAP = 3  # A search goes at most so many times as far as it has been.
_SURE_ENOUGH = 0.09  # A margin of error, which one tactics alone needs the last look to reach.
_LOOKS = (20, 60, 120)  # A change gets more fights only while the target is within its margin of error.

# Simulates a scene until each tactics has had so many fights, going on from what is known of it.
Simulate = Callable[[Scene, Forecast | None, int], Forecast]


@dataclass(frozen=True, eq=False)
class Way:
    """A changed fight with its figures. `changes` says what was changed, and is empty for the fight as it is."""

    changes: tuple[str, ...]
    scene: Scene
    forecast: Forecast

    @property
    def words(self) -> str:
        return _in_words(self.changes)

    def miss(self, target: float) -> float:
        """By how much it is easier than was asked. Below 0, it is harder."""
        return self.forecast.wins.share - target

    def is_near(self, target: float) -> bool:
        return round(abs(self.miss(target)), 9) <= NEAR_ENOUGH

    @property
    def is_stalemate(self) -> bool:
        """Whether it is mostly a draw under any tactics, so that its chance says nothing of how hard it is."""
        return all(one.share >= 0.5 for one in self.forecast.draws.estimates.values())


class Tuner:
    """Searches for ways to a `target`, which is the middle of the range of the chance to win.

    It tells `on_trial` what it is about to simulate, and how far the search has come, from 0 to 1.
    """

    def __init__(
        self, levers: Levers, target: float, simulate: Simulate, on_trial: Callable[[str, float], None]
    ) -> None:
        self._levers = levers
        self._target = target
        self._simulate = simulate
        self._on_trial = on_trial
        self._progress = 0.0
        # Each trial closes a part of the gap to this, as nobody knows how many trials a lever takes.
        self._next_mark = 0.0

    def as_it_is(self) -> Way:
        return self._tried((), self._levers.scene)

    def ways(self, now: Way) -> Iterator[Way]:
        """Those that come near enough, as they are found, and then to make up the number the best of the rest.

        So that there is soon something to apply, the first may also be one that is twice as far off.
        """
        harder = now.miss(self._target) > 0
        levers = self._levers.that_make_it(harder)
        found = Counter[str]()
        near_misses: list[Way] = []
        seen = [_cast_of(now)]
        for done, lever in enumerate(levers):
            self._next_mark = max((done + 1) / len(levers), (found.total() + 1) / MOST_WAYS)
            if found[lever.kind] >= _MOST_OF_A_KIND:
                continue
            way = self._best_of(lever, now, harder)
            if not way.is_near(self._target) and not lever.unsure:
                way = self._finished(way, lever, now)
            if _cast_of(way) in seen or way.is_stalemate:
                continue
            seen.append(_cast_of(way))
            if way.is_near(self._target) or (not found and self._gap(way) <= 2 * NEAR_ENOUGH):
                found[lever.kind] += 1
                yield way
            elif self._gap(way) < self._gap(now) - NEAR_ENOUGH:
                near_misses.append(way)
            if found.total() == MOST_WAYS:
                return
        yield from sorted(near_misses, key=self._gap)[: MOST_WAYS - found.total()]

    def _gap(self, way: Way) -> float:
        return abs(way.miss(self._target))

    def _best_of(self, lever: Lever, start: Way, harder: bool) -> Way:
        """The first step of a lever that is found to be near enough, or else the nearest."""
        # A hopeless fight is beyond most levers, which one trial of the last step shows. Skill nearly always gets
        # there, and its last step makes for very long fights.
        is_hopeless = start.forecast.wins.share < NEAR_ENOUGH and not harder and lever.kind != "skill"
        step = lever.most if lever.unsure or is_hopeless else min(2, lever.most)
        tried: dict[int, Way] = {}
        too_few = 0
        too_many = lever.most + 1
        while too_few < step < too_many:
            change = lever.pull(step)
            way = tried[step] = self._tried((*start.changes, change.words), change.scene)
            if way.is_near(self._target):
                break
            if (way.miss(self._target) > 0) == harder:
                too_few = step
            else:
                too_many = step
            step = _next_step({0: start} | tried, too_few, too_many, self._target)
        return min(tried.values(), key=self._gap)

    def _finished(self, way: Way, lever: Lever, now: Way) -> Way:
        """A way that got well along or went too far, with a second and finer change if that brings it nearer."""
        if abs(way.miss(self._target) - now.miss(self._target)) < NEAR_ENOUGH:
            return way
        harder = way.miss(self._target) > 0
        fine = replace(self._levers, scene=way.scene).fine(harder)
        untouched = [one for one in fine if one.subject != lever.subject]
        if not untouched:
            return way
        return min(way, self._best_of(untouched[0], way, harder), key=self._gap)

    def _tried(self, changes: tuple[str, ...], scene: Scene) -> Way:
        self._progress += (self._next_mark - self._progress) / _USUAL_TRIALS
        self._on_trial(_in_words(changes), self._progress)
        forecast = None
        for fights in _LOOKS:
            forecast = self._simulate(scene, forecast, fights)
            margin = forecast.wins.margin
            if margin <= _SURE_ENOUGH or abs(forecast.wins.share - self._target) > margin:
                break
        assert forecast
        return Way(changes, scene, forecast)


def _next_step(tried: dict[int, Way], too_few: int, too_many: int, target: float) -> int:
    """The step between two at which the target should lie, taking the log of the odds to change evenly with steps.

    Until `too_many` has been tried, it goes on as from step 0 to `too_few`.
    """
    first, last = (too_few, too_many) if too_many in tried else (0, too_few)
    at_first, at_last = (_log_odds(tried[step].forecast.wins.share) for step in (first, last))
    to_go = _log_odds(target) - at_first
    is_on_course = (at_last - at_first) * to_go > 0
    guess = first + (last - first) * to_go / (at_last - at_first) if is_on_course else math.inf
    if too_many not in tried:
        guess = min(guess, _LONGEST_LEAP * too_few)
    return max(too_few + 1, round(min(guess, too_many - 1)))


def _log_odds(chance: float) -> float:
    """A few fights cannot tell a sure thing from a very likely one, so neither counts as more than 49 to 1."""
    chance = min(max(chance, 0.02), 0.98)
    return math.log(chance / (1 - chance))


def _in_words(changes: tuple[str, ...]) -> str:
    return ". ".join(changes)


def _cast_of(way: Way) -> object:
    """What tells two ways apart, since different levers can make the same fight."""
    scene = way.scene
    return tuple(
        (scene.sheets[one.id].but(id=""), one.arrives, one.position) for one in scene.fight.combatants
    )
