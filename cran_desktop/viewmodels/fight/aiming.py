"""Aiming the area of whoever is acting: at a point on the ground, or with no positions by ticking who is caught."""

from collections.abc import Callable
from functools import partial
from typing import Any

from cran_desktop.rules.combat import areas, planning
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.ground import geometry
from cran_desktop.rules.ground.footprint import Footprint
from cran_desktop.rules.ground.geometry import Point
from cran_desktop.rules.interface.action import Context
from cran_desktop.rules.interface.turn import Command, Plan
from cran_desktop.viewmodels.fight.keys import ARROWS, SHORT_STEP, STEP
from cran_desktop.viewmodels.fight.turn import Turn
from cran_desktop.viewmodels.ground.grid import rounded
from cran_desktop.viewmodels.shared.menu_items import SEPARATOR, MenuItem

_MOST_LISTED = 40


def grip_of(footprint: Footprint) -> Point:
    """The point by which an area is moved: a circle's centre, or the middle of the far end of a cone or line."""
    if footprint.area.is_circle:
        return footprint.point
    return rounded(geometry.ahead(footprint.origin, footprint.direction, footprint.length))


class Aiming:
    """The verbs and the menu of an area. It calls `aimed` after each change, since most store nothing."""

    def __init__(self, turn: Turn, aimed: Callable[[], object]) -> None:
        self._turn = turn
        self._aimed = aimed

    @property
    def _plan(self) -> Plan:
        plan = self._turn.plan
        if plan is None or plan.area is None:
            raise Refusal("Nothing with an area is being aimed.")
        return plan

    @property
    def footprint(self) -> Footprint | None:
        """The area that can be moved now. None once its dice are rolling."""
        context = self._turn.area_context
        return context.footprint if context and not self._turn.scene.fight.pending else None

    def plan_at(self, point: Point) -> Plan:
        """What aiming at a point would mean."""
        return planning.plan(self._turn.scene, self._plan.command.but(point=point, auto_aimed=False))

    def context_of(self, plan: Plan) -> Context[Any]:
        scene = self._turn.scene
        return planning.context_of(scene, scene.fight.acting, plan.command)

    def aim_at(self, point: Point) -> None:
        self._take(self.plan_at(point).command)

    def step(self, direction: float, metres: float) -> None:
        """Moves the area a little."""
        if footprint := self.footprint:
            self.aim_at(rounded(geometry.ahead(grip_of(footprint), direction, metres)))

    def take_best_point(self) -> None:
        self._take(self._plan.command.but(point=None))

    def keys(self) -> dict[str, Callable[[], object]]:
        """What each key does that moves it, while there is one to move."""
        if self.footprint is None:
            return {}
        verbs: dict[str, Callable[[], object]] = {"Alt+Home": self.take_best_point}
        for key, direction in ARROWS.items():
            verbs[f"Alt+{key}"] = partial(self.step, direction, STEP)
            verbs[f"Alt+Shift+{key}"] = partial(self.step, direction, SHORT_STEP)
        return verbs

    def pick(self, who: str) -> None:
        """Aims at someone. With no positions it ticks them, or unticks them."""
        self._take(self._turn.amended(target=who) if self._turn.scene.on_ground else self._toggled(who))

    def _toggled(self, who: str) -> Command:
        ticked = self._plan.command.targets
        return self._catching([one for one in ticked if one != who] if who in ticked else [*ticked, who])

    def _catching(self, ids: list[str]) -> Command:
        return self._plan.command.but(target=next(iter(ids), ""), more_targets=tuple(ids[1:]))

    def catch(self, ids: list[str]) -> None:
        """Ticks just these."""
        self._take(self._catching(ids))

    def _take(self, command: Command) -> None:
        try:
            self._turn.adopt(command)
        finally:
            self._aimed()

    def menu(self) -> list[MenuItem]:
        """All that a click or a drag can do to it."""
        plan = self._plan
        assert plan.area
        scene = self._turn.scene
        everyone = areas.catchable(scene, scene.fight.acting, plan.area)
        everyone.sort(key=lambda who: who not in self._turn.enemies)
        keys = self._turn.target_keys()
        people = [
            MenuItem(
                scene.sheets[who].name if not scene.on_ground else f"At {scene.sheets[who].name}",
                partial(self.pick, who),
                ticked=None if scene.on_ground else who in plan.command.targets,
                aside=f"Alt+{keys[who]}" if who in keys else "",
            )
            for who in (everyone[:_MOST_LISTED] if scene.on_ground else everyone)
        ]
        return [*(self._places(plan) if scene.on_ground else self._groups(everyone)), SEPARATOR, *people]

    def _places(self, plan: Plan) -> list[MenuItem]:
        steps = tuple(
            MenuItem(key, partial(self.step, direction, STEP), aside=f"Alt+{key}")
            for key, direction in ARROWS.items()
        )
        best = "Where it catches most of those for whom it is meant, and fewest others."
        return [
            MenuItem(
                "The best spot", self.take_best_point, plan.command.auto_aimed, tip=best, aside="Alt+Home"
            ),
            MenuItem("Move it", items=steps, why_not="" if self.footprint else "Its dice are rolling."),
        ]

    def _groups(self, everyone: list[str]) -> list[MenuItem]:
        scene = self._turn.scene
        side = scene.combatant(scene.fight.acting).side
        friends = [who for who in everyone if scene.combatant(who).side == side]
        return [
            MenuItem("All enemies who are up", partial(self.catch, self._turn.enemies)),
            MenuItem("All friends", partial(self.catch, friends)),
            MenuItem("Everyone", partial(self.catch, everyone)),
        ]
