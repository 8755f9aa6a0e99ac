"""The ground in words, for the keyboard and for screen readers. North is up."""

import math

from cran_desktop.rules.combat import carriers, positions
from cran_desktop.rules.combat.fight import Position, Scene
from cran_desktop.rules.core.formatting import metres
from cran_desktop.rules.ground import geometry
from cran_desktop.rules.ground.geometry import Point
from cran_desktop.rules.interface.turn import Plan
from cran_desktop.viewmodels.fight.ground.move_overlays import manoeuvre_of
from cran_desktop.viewmodels.fight.intention_state import metres_of_allowance

DIRECTIONS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")
DIRECTION_STEP = 360 // len(DIRECTIONS)
_NEAR_MISS = 4  # Within so many times the distance that gives cover, someone seems meant to have it.


def direction(degrees: float) -> str:
    return DIRECTIONS[round(degrees / DIRECTION_STEP) % len(DIRECTIONS)]


def way(start: Point, end: Point) -> str:
    """How far a point is, and in which direction: "4 m north-east"."""
    return f"{metres(math.dist(start, end))} {direction(geometry.bearing(start, end))}"


def viewer_of(scene: Scene) -> str:
    """From whom places are told: whoever is acting, or else the first in the turn order."""
    return scene.fight.acting or next((one.id for one in scene.fight.combatants), "")


def about(scene: Scene, who: str) -> str:
    """Where someone is: "Goblin 2, 4 m, on your flank, light cover; to the north, facing west"."""
    viewer = viewer_of(scene)
    position = scene.position(who)
    facts = [f"facing {direction(position.facing)}"] if scene.can_act(who) else [scene.vitals(who).word]
    if who != viewer:
        facts.insert(0, f"to the {direction(geometry.bearing(scene.position(viewer).at, position.at))}")
    if cover := of_cover(scene, who, position.at, told_from=viewer):
        facts.insert(0, cover)
    return f"{positions.in_words(scene, viewer, who)}; {', '.join(facts)}"


def of_cover(scene: Scene, who: str, at: Point, told_from: str = "") -> str:
    """The cover that someone at a point has from the nearest enemy, or that they stand too far back for it.

    Cover from the one whom it is `told_from` is left out, since `positions.in_words` has it.
    """
    side = scene.combatant(who).side
    enemies = [one.id for one in scene.fight.combatants if one.side != side and scene.can_act(one.id)]
    if not (enemies and scene.map.walls):
        return ""
    enemy = min(enemies, key=lambda one: (one != told_from, math.dist(at, scene.circles[one].centre)))
    shooter = scene.circles[enemy].centre
    circle = scene.circles[who]._replace(centre=at)
    flying = carriers.is_flying(scene, who) or carriers.is_flying(scene, enemy)
    shelter = scene.terrain.shelter(shooter, circle, flying)
    if shelter != "none":
        return "" if enemy == told_from else f"{shelter} cover from {scene.sheets[enemy].name}"
    within = scene.campaign.number("cover_within") / 100
    if not flying and scene.terrain.low_walls_before(shooter, circle, _NEAR_MISS * within):
        return f"no cover: over {metres(within)} behind the wall"
    return ""


def nearest_first(scene: Scene) -> list[str]:
    """Everyone's id, beginning with the viewer."""
    circles = scene.circles
    return sorted(circles, key=lambda who: math.dist(circles[viewer_of(scene)].centre, circles[who].centre))


def of_move(scene: Scene, plan: Plan) -> str:
    """What a plan's move comes to, and where it leaves the target."""
    who = scene.fight.acting
    command = plan.command
    end = positions.after(scene, plan)
    goes = (
        f"{metres_of_allowance(plan)}, to {way(scene.position(who).at, end.at)}"
        if command.path
        else "no move"
    )
    told = [f"{manoeuvre_of(plan)}: {goes}, facing {direction(end.facing)}."]
    if command.target in scene.sheets and command.target != who:
        told.append(f"{positions.in_words(scene, who, command.target, command.path)}.")
    return " ".join([*plan.faults, *told])


def of_carrying(scene: Scene, who: str, position: Position) -> str:
    """Where someone would be put down."""
    start = scene.position(who).at
    goes = way(start, position.at) if start != position.at else "in place"
    facts = [goes, f"facing {direction(position.facing)}", of_cover(scene, who, position.at)]
    return f"{', '.join(filter(None, facts))}. Enter puts down, and Esc does not."
