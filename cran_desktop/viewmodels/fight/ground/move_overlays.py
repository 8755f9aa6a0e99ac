"""How a move is shown on the ground: its path, and how far each manoeuvre would go."""

from collections.abc import Mapping
from functools import lru_cache
from math import dist

from cran_desktop.rules.combat import planning, positions
from cran_desktop.rules.combat.fight import Position, Scene
from cran_desktop.rules.core.formatting import metres
from cran_desktop.rules.interface.turn import Command, Plan
from cran_desktop.viewmodels.fight.intention_state import metres_of_allowance
from cran_desktop.viewmodels.ground.overlays import Ring, Route

SHORTEST_LABELLED = 4  # In metres. The label of a shorter offered walk would only hide the melee.


def manoeuvre_of(plan: Plan) -> str:
    """The name of a plan's manoeuvre."""
    return next((one.label for one in plan.manoeuvres if one.key == plan.command.manoeuvre), "")


def route_of(scene: Scene, plan: Plan, named: bool = False) -> tuple[Route, ...]:
    """The plan's path, unless it neither moves nor turns them. If it is `named`, its label has the manoeuvre."""
    command = plan.command
    if not command.path and (command.face is None or plan.attacks):
        return ()
    circle = scene.circles[scene.fight.acting]
    is_worth_a_label = command.steered or named or plan.metres_moved >= SHORTEST_LABELLED
    label = metres_of_allowance(plan) if command.path and is_worth_a_label else ""
    if named:
        label = f"{manoeuvre_of(plan)} {label}".strip()
    facing = positions.after(scene, plan).facing
    return (Route((circle.centre, *command.path), label, circle.radius, facing, bool(plan.faults)),)


def allowances(scene: Scene, plan: Plan) -> tuple[Ring, ...]:
    """A ring for each distance that some manoeuvre allows, named after the plan's own or else the first."""
    centre = scene.circles[scene.fight.acting].centre
    names = _names_by_allowance(scene) | {plan.movement.value: manoeuvre_of(plan)}
    return tuple(
        Ring(centre, allowance, f"{name} {metres(allowance)}", allowance == plan.movement.value)
        for allowance, name in names.items()
        if allowance
    )


@lru_cache(maxsize=1)
def _names_by_allowance(scene: Scene) -> dict[float, str]:
    names: dict[float, str] = {}
    for option in planning.plan(scene, Command()).manoeuvres:
        if not (option.unavailable or option.hidden):
            allowance = planning.plan(scene, Command(manoeuvre=option.key)).movement.value
            names.setdefault(allowance, option.label)
    return names


def ghosts(scene: Scene, carried: Mapping[str, Position]) -> tuple[Route, ...]:
    """Where those whom the GM carries would be put down. Only the first has a line and its metres."""
    routes: list[Route] = []
    for who, position in carried.items():
        start, radius = scene.circles[who]
        if routes or start == position.at:
            routes.append(Route((position.at,), "", radius, position.facing))
        else:
            label = f"Place · {metres(dist(start, position.at))}"
            routes.append(Route((start, position.at), label, radius, position.facing))
    return tuple(routes)
