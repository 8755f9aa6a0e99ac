"""Changing who is in a fight and how far apart they start, as a GM would in preparing it."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from statistics import fmean

from cran_desktop.rules.analysis.simulator import contenders
from cran_desktop.rules.combat import carriers, fog, formation, positions, sides
from cran_desktop.rules.combat.fight import Position, Scene
from cran_desktop.rules.combat.mobs import name_and_number
from cran_desktop.rules.ground import geometry, paths
from cran_desktop.rules.ground.engagement import USUAL_REACH
from cran_desktop.rules.ground.walker import Path
from cran_desktop.rules.model.sheet import Sheet

NewId = Callable[[], str]
_FANNED = (
    0,
    30,
    -30,
    60,
    -60,
)  # The ways in which someone tries to draw back, in degrees from straight back.


@dataclass(frozen=True)
class Group:
    """One character, or the copies of a foe that are on one side and come at one time.

    Reinforcements have the round in which each `arrives`.
    """

    name: str
    side: str
    members: tuple[str, ...]
    arrives: int = 0

    @property
    def label(self) -> str:
        """Its name, which for reinforcements tells them from the like who are there."""
        return f"{self.name} (round {self.arrives})" if self.arrives else self.name


def groups(scene: Scene) -> list[Group]:
    """Those who can act or have yet to arrive, with the numbered copies of each foe together."""
    found: dict[tuple[str, str, int, str], list[str]] = {}
    for who in contenders(scene):
        sheet = scene.sheets[who]
        one = scene.combatant(who)
        arrives = one.arrives if one.out == "awaited" else 0
        if sheet.role == "copy":
            key = (name_and_number(sheet.name)[0], one.side, arrives, "")
        else:
            key = (sheet.name, one.side, arrives, who)  # With the id, so that two of one name stay apart.
        found.setdefault(key, []).append(who)
    return [Group(name, side, tuple(ids), arrives) for (name, side, arrives, _), ids in found.items()]


def as_stored(scene: Scene) -> Scene:
    """The scene as a library would give it back. The order of its sheets decides who is the first enemy."""
    scene = fog.looked_round(scene)
    return replace(scene, sheets={one.id: scene.sheets[one.id] for one in scene.fight.combatants}, log=())


def with_sheets(scene: Scene, changed: Iterable[Sheet]) -> Scene:
    """The scene with some sheets changed, in the turn order that it should be fought in.

    A change of initiative counts, unless the fight has begun. Otherwise the GM's own order stays.
    """
    sheets = {one.id: one for one in changed}
    rank = scene.system.turn_rank
    same = all(
        rank(scene.campaign, one) == rank(scene.campaign, scene.sheets[who]) for who, one in sheets.items()
    )
    scene = replace(scene, sheets={**scene.sheets, **sheets})
    return scene if same or scene.fight.status != "prepared" else as_stored(sides.by_initiative(scene))


def without(scene: Scene, leaving: Iterable[str]) -> Scene:
    for who in leaving:
        scene = sides.leave(scene, who)
    return as_stored(formation.placed(scene))


def with_copies(
    scene: Scene, foe: Sheet, number: int, side: str, new_id: NewId, near: Position | None
) -> Scene:
    return _placed(sides.join_copies(scene, foe, number, side, new_id), scene, near)


def with_more(
    scene: Scene, group: Group, number: int, new_id: NewId, foe: Sheet | None = None, arrives: int = 0
) -> Scene:
    """The scene with more of a group, or of another `foe`, who stand by that group and behave as it does."""
    model = scene.combatant(min(group.members, key=lambda who: scene.vitals(who).damage))
    foe = foe or replace(scene.sheets[model.id], name=group.name)
    joined = sides.join_copies(scene, foe, number, group.side, new_id, model.hidden, arrives or group.arrives)
    new = [who for who in joined.sheets if who not in scene.sheets]
    joined = joined.with_combatants(
        new,
        manner=model.manner,
        checks_morale=model.checks_morale,
        auto_roll=model.auto_roll,
        auto_defend=model.auto_defend,
    )
    return _placed(joined, scene, model.position)


def _placed(joined: Scene, before: Scene, near: Position | None) -> Scene:
    """The scene with its newcomers near a position, unless the sides line themselves up."""
    if not _lines_itself_up(joined):
        new = joined.sheets.keys() - before.sheets.keys()
        joined = formation.with_newcomers_placed(joined.with_combatants(new, position=None), near)
    return as_stored(joined)


def _lines_itself_up(scene: Scene) -> bool:
    return scene.fight.status == "prepared" and not scene.fight.ground.arranged


def _members_and_enemies(scene: Scene, side: str) -> tuple[list[str], list[str]]:
    acting = [who for who in scene.sheets if scene.can_act(who)]
    members = [who for who in acting if scene.combatant(who).side == side]
    return members, [who for who in acting if who not in members]


def distance_to(scene: Scene, who: str, others: Iterable[str]) -> float:
    """The metres from someone to the nearest of some others, or 0 if there are none."""
    at = scene.position(who).at
    return min((math.dist(at, scene.position(other).at) for other in others), default=0)


def approach(scene: Scene, side: str) -> float:
    """How far those of a side are from their nearest enemies, on average. Only for a scene on the ground."""
    members, enemies = _members_and_enemies(scene, side)
    return fmean(distance_to(scene, who, enemies) for who in members) if members else 0


def with_approach(scene: Scene, side: str, further: float) -> Scene:
    """The scene with a side starting so many metres further off, or nearer, as far as walls and edges allow.

    Its enemies keep the places that the GM gave them.
    """
    members, enemies = _members_and_enemies(scene, side)
    if not members or not enemies:
        return scene
    if _lines_itself_up(scene):
        apart = max(USUAL_REACH, formation.opening_distance(scene) + further)
        return as_stored(formation.placed(scene.with_fight(opening_distance=apart)))
    threat = geometry.Box.around([scene.position(who).at for who in enemies]).centre
    middle = geometry.Box.around([scene.position(who).at for who in members]).centre
    # Those in front go first, whichever way that is, and so leave room for the rest.
    members.sort(key=lambda who: distance_to(scene, who, enemies), reverse=further > 0)
    for who in dict.fromkeys(carriers.mover_of(scene, one) for one in members):
        if further > 0:
            path = _way_back(scene, who, geometry.bearing(threat, middle), further)
        else:
            path = _way_forward(scene, who, enemies, -further)
        if path:
            x, y = path[-1]
            scene = carriers.moved(scene, who, scene.position(who).but(at=(round(x, 2), round(y, 2))))
    return as_stored(scene)


def _way_back(scene: Scene, who: str, back: float, metres: float) -> Path:
    walker = positions.walker_of(scene, who)

    def gained(path: Path) -> float:
        end = path[-1] if path else walker.at
        return round(-math.dist(end, geometry.ahead(walker.at, back, metres)), 3)

    return max(
        (walker.cut_short(walker.straight_on(back + turn, metres), math.inf) for turn in _FANNED), key=gained
    )


def _way_forward(scene: Scene, who: str, enemies: list[str], metres: float) -> Path:
    walker = positions.walker_of(scene, who)
    circles = (scene.circles[enemy] for enemy in enemies)
    goals = tuple(paths.Goal(one.centre, one.radius + walker.radius + USUAL_REACH) for one in circles)
    return walker.cut_short(paths.route_to(walker, goals).path, metres)
