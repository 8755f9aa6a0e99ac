"""The search across the lattice on which every path rests. It is bounded by its effort, so none can take long."""

import heapq
import math
from collections.abc import Callable, Iterator
from itertools import product
from typing import NamedTuple

from cran_desktop.rules.ground.geometry import Point
from cran_desktop.rules.ground.lattice import Cell, Step, lattice_for
from cran_desktop.rules.ground.walker import Walker

# In ordinary places searched, of which there are four to the square metre for a person.
_EFFORT_IN_THE_OPEN = 4000
_MOST_EFFORT = 10_000
# Trusting the estimate a little too much finds a path that is nearly the shortest in a fraction of the time.
_HASTE = 1.25


class Reached(NamedTuple):
    """A place that a search has come to, with what that costs and the place that it came from."""

    point: Point
    cost: float
    before: "Reached | None"

    def trail(self) -> list[Point]:
        """The places from the start to here."""
        points = []
        here: Reached | None = self
        while here:
            points.append(here.point)
            here = here.before
        return points[::-1]


class Search:
    """The places that a walker can get to, those on the likeliest way first.

    `estimate` is what is left to go from a point, and no way that is over `longest`, which may be lowered meanwhile, is
    followed. Once it has gone wide, the search crosses open ground only straight for its goal. So it gets round a long
    wall without covering the field.
    """

    def __init__(
        self, walker: Walker, estimate: Callable[[Point], float] | None = None, longest: float = math.inf
    ) -> None:
        self._walker = walker
        self._estimate = estimate
        self.longest = longest
        self._lattice = lattice_for(walker.terrain.index, 2 * walker.radius, walker.flying)
        self._effort = 0.0

        # Squares so large that a step can meet an enemy only in the enemy's own and those next to it.
        widest = max((enemy.radius for enemy in walker.enemies), default=0)
        self._square = widest + walker.radius + self._lattice.longest_step
        self._near_enemies = {
            (column + right, row + down)
            for column, row in (self._square_of(enemy.centre) for enemy in walker.enemies)
            for right, down in product((-1, 0, 1), repeat=2)
        }

    @property
    def has_gone_wide(self) -> bool:
        """Whether it has covered more ground than a few rooms."""
        return self._effort >= _EFFORT_IN_THE_OPEN

    def __iter__(self) -> Iterator[Reached]:
        walker = self._walker
        terrain = walker.terrain
        bounds = walker.bounds
        uneven = terrain.has_slow_going and not walker.flying
        queue: list[tuple[float, Cell]] = []
        found: dict[Cell, Reached] = {}
        done: set[Cell] = set()

        def offer(cell: Cell, point: Point, cost: float, before: Reached) -> None:
            left = self._estimate(point) if self._estimate else 0
            if cost + left <= self.longest and bounds.contains(point):
                found[cell] = Reached(point, cost, before)
                heapq.heappush(queue, (cost + _HASTE * left, cell))

        start = Reached(walker.at, 0, None)
        for cell in self._lattice.cells_around(walker.at):
            point = self._lattice.place(cell).point
            if point and walker.is_clear(walker.at, point):
                offer(cell, point, walker.cost([point]), start)

        while queue and self._effort < _MOST_EFFORT:
            _, cell = heapq.heappop(queue)
            if cell in done:
                continue
            done.add(cell)
            here = found[cell]
            yield here
            self._effort += self._lattice.place(cell).effort
            near_enemy = self._square_of(here.point) in self._near_enemies
            going = terrain.going_at(here.point) if uneven else 1
            for step in self._steps_from(cell, near_enemy):
                if step.cell in done or not step.doors <= terrain.open_doors:
                    continue
                cost = here.cost + step.length * going
                if step.cell in found and found[step.cell].cost <= cost:
                    continue
                if not near_enemy or not walker.enemy_in_the_way(here.point, step.point):
                    offer(step.cell, step.point, cost, here)

    def _steps_from(self, cell: Cell, near_enemy: bool) -> list[Step]:
        steps = self._lattice.steps(cell)
        estimate = self._estimate
        if estimate and self.has_gone_wide and not near_enemy and not self._lattice.place(cell).walls:
            return sorted(steps, key=lambda step: estimate(step.point))[:1]
        return steps

    def _square_of(self, point: Point) -> tuple[int, int]:
        return int(point[0] // self._square), int(point[1] // self._square)
