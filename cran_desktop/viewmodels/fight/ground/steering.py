"""Moving whoever is acting another way than the app offers. It changes the intention, so it undoes with the turn."""

from collections.abc import Callable
from dataclasses import replace

from cran_desktop.rules.combat import approach, carriers, planning, positions
from cran_desktop.rules.combat.fight import Position
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.ground import geometry, paths
from cran_desktop.rules.ground.geometry import Point
from cran_desktop.rules.ground.walker import Path
from cran_desktop.rules.interface.turn import Command, Plan
from cran_desktop.viewmodels.fight.turn import Turn
from cran_desktop.viewmodels.ground.grid import rounded


class Steering:
    """The verbs of a move, for a turn that has a plan. It calls `steered` after each, since most store nothing."""

    def __init__(self, turn: Turn, steered: Callable[[], object]) -> None:
        self._turn = turn
        self._steered = steered
        self._waypoints: Path = ()

    @property
    def who(self) -> str:
        """The id of whoever can be steered, if anyone can."""
        return self._turn.scene.fight.acting if self._turn.plan else ""

    @property
    def can_move(self) -> bool:
        """False for a passenger, and where a carrier has had its move."""
        return bool(self.who) and not carriers.why_still(self._turn.scene, self.who)

    def is_moved_by(self, token: str) -> bool:
        """Whether a drag of that token steers: their own, or any that goes where they go."""
        return self.can_move and token in carriers.together(self._turn.scene, [self.who])

    @property
    def plan(self) -> Plan:
        if self._turn.plan is None:
            raise Refusal("Nobody has a turn to move in. Select someone to place them.")
        return self._turn.plan

    @property
    def end(self) -> Position:
        """Where the plan leaves them."""
        return positions.after(self._turn.scene, self.plan)

    @property
    def waypoints(self) -> Path:
        """The start of the path, as far as it has been fixed."""
        command = self.plan.command
        still_so = command.steered and command.path[: len(self._waypoints)] == self._waypoints
        return self._waypoints if still_so else ()

    def plan_to(self, end: Point, waypoints: Path = ()) -> Plan:
        """What going to a point would mean. Where no way is found the last leg is straight, and the plan says so."""
        scene = self._turn.scene
        if reason := carriers.why_still(scene, self.who):
            raise Refusal(f"{scene.sheets[self.who].name} cannot move: {reason}.")
        command = self.plan.command
        walker = positions.walker_of(scene, self.who)
        if waypoints:
            walker = replace(walker, at=waypoints[-1])
        path = waypoints
        if end != walker.at:
            path += paths.path_to(walker, end) or (end,)
        if self._turn.keeps_manoeuvre:
            return planning.plan(scene, replace(command, path=path, steered=True))
        return planning.plan(scene, approach.along(scene, command, path))

    def go_to(self, end: Point, waypoints: Path = ()) -> None:
        self.take(self.plan_to(end, waypoints).command, waypoints)

    def go_on_to(self, end: Point) -> None:
        """Adds a leg to the GM's own path, or begins one."""
        command = self.plan.command
        self.go_to(end, command.path if command.steered else ())

    def step(self, direction: float, metres: float) -> None:
        """Moves the end of the path."""
        end = rounded(geometry.ahead(self.end.at, direction, metres))
        start = self._turn.scene.position(self.who).at
        self.go_to(start if end == rounded(start) else end, self.waypoints)

    def fix_waypoint(self) -> None:
        """Makes the path go on from where it now ends."""
        command = self.plan.command
        self.take(replace(command, steered=True), command.path)

    def stay(self) -> None:
        if self.can_move:
            self.go_to(self._turn.scene.position(self.who).at)

    def face(self, degrees: float) -> None:
        if self.plan.attacks:
            raise Refusal(
                "An attacker ends up facing the target. Choose another manoeuvre to face elsewhere."
            )
        self.take(replace(self.plan.command, face=degrees % 360), self.waypoints)

    def turn_by(self, degrees: float) -> None:
        self.face(self.end.facing + degrees)

    def take_offered_path(self) -> None:
        self._waypoints = ()
        try:
            self._turn.take_offered_path()
        finally:
            self._steered()

    def take(self, command: Command, waypoints: Path = ()) -> None:
        """Makes a whole command the intention."""
        self._waypoints = waypoints
        try:
            self._turn.adopt(command)
        finally:
            self._steered()
