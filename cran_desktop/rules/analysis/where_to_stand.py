"""The exact chance to hit a target from each place that whoever is acting can reach."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial

from cran_desktop.rules.analysis.odds import attack_results
from cran_desktop.rules.combat import planning, positions
from cran_desktop.rules.combat.fight import Scene
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.ground import paths
from cran_desktop.rules.ground.engagement import Engagement
from cran_desktop.rules.ground.geometry import TOLERANCE, Point
from cran_desktop.rules.ground.walker import Path
from cran_desktop.rules.interface.turn import Command, Plan


@dataclass(frozen=True)
class Spot:
    """A place that can be reached, and the attack from there. `chance` is None where the target cannot be got at."""

    at: Point
    command: Command
    engagement: Engagement | None = None
    chance: Fraction | None = None


def spots(scene: Scene, command: Command) -> Iterator[Spot]:
    """The places, the nearest first, each as soon as it is worked out. There are none unless the command attacks.

    A blow is a Charge where only that gets there. The target makes their best defence.
    """
    who = scene.fight.acting
    plans = _attacks(scene, command)
    if not plans or command.target not in scene.circles or command.target == who:
        return
    walker = positions.walker_of(scene, who)
    chances: dict[tuple[str, Engagement], Fraction | None] = {}

    def spot(at: Point, path: Path) -> Spot:
        cost = walker.cost(path)
        plan = next(one for one in plans if cost <= one.movement.value + TOLERANCE)
        attack = plan.command.but(path=path)
        if positions.reach_fault(scene, who, plan, attack):
            return Spot(at, attack)
        engagement = positions.engagement(scene, who, attack.target, path)
        alike = (attack.manoeuvre, _in_its_class(scene, plan, engagement))
        if alike not in chances:
            chances[alike] = _chance(scene, attack)
        return Spot(at, attack, engagement, chances[alike])

    yield spot(walker.at, ())
    for at, path in paths.places_within(walker, max(one.movement.value for one in plans)):
        yield spot(at, path)

    # The walk that the app offers may end in a sliver between the lattice's places, with odds that none of them has.
    offered = planning.plan(scene, replace(plans[0].command, steered=False))
    if offered.command.path and not offered.faults:
        kinds = len(chances)
        sliver = spot(offered.command.path[-1], offered.command.path)
        if len(chances) > kinds:
            yield sliver


def _attacks(scene: Scene, command: Command) -> list[Plan]:
    """The attack that is intended, or that a Run is in aid of, and for a blow the Charge."""
    gaits = scene.system.ground.gaits(scene.campaign)
    command = replace(command, path=(), steered=True)
    if command.manoeuvre in (gaits.charge, gaits.run, gaits.wait):
        command = replace(command, manoeuvre="")
    first = planning.plan(scene, command)
    if not first.attacks or first.area:
        return []
    if first.reach is None or not gaits.charge:
        return [first]
    return [first, planning.plan(scene, replace(command, manoeuvre=gaits.charge))]


def _in_its_class(scene: Scene, plan: Plan, engagement: Engagement) -> Engagement:
    """The engagement without what makes no difference to this attack."""
    if plan.reach is not None:
        return engagement._replace(metres=None, cover="none", crowded=False)
    return engagement._replace(metres=scene.system.ground.range_band(scene.campaign, engagement.metres or 0))


def _chance(scene: Scene, attack: Command) -> Fraction | None:
    start = partial(scene.system.act, planning.context_of(scene, scene.fight.acting, attack))
    try:
        return attack_results(start, ()).get("hit", Fraction(0))
    except Refusal:  # Such as a crossbow that is not loaded.
        return None
