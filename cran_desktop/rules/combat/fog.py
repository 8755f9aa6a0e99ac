"""The fog: where the party's sight or the GM has lifted it, and which foes are still under it.

A foe under the fog is `unseen`, which keeps them from the players as being hidden does.
"""

from collections.abc import Collection, Container, Mapping, Sequence
from dataclasses import replace

from cran_desktop.rules.combat.fight import PARTY, Fight, Scene
from cran_desktop.rules.core.messages import message
from cran_desktop.rules.ground import geometry
from cran_desktop.rules.ground.geometry import Box, Point
from cran_desktop.rules.ground.state import Fog, FogMark
from cran_desktop.rules.model.log import LogLine, say
from cran_desktop.rules.model.sheet import Sheet

_ALL_OPEN_GROUND = Box(-5000, -5000, 5000, 5000)


def with_fog(scene: Scene, fog: Fog) -> Scene:
    """The scene with that kind of fog. Coming from none, it covers everything."""
    if scene.fight.ground.fog == "none" or fog == "none":
        return laid_afresh(scene.with_ground(fog=fog))
    return looked_round(scene.with_ground(fog=fog))


def with_first_fog(scene: Scene) -> Scene:
    """A fight that has just come onto a map while players are watching: with fog by sight, if there are walls."""
    if scene.fight.ground.fog == "none" and any(wall.is_full for wall in scene.map.walls):
        return with_fog(scene, "by sight")
    return scene


def laid_afresh(scene: Scene) -> Scene:
    """The scene with its fog, if it has any, over all but what the party sees now."""
    return _reviewed(scene.with_ground(fog_marks=()))


def marked(scene: Scene, corners: Sequence[Point], lifted: bool) -> Scene:
    """The scene with the fog lifted from a polygon, or laid over it, by the GM's hand."""
    mark = FogMark(kind="reveal" if lifted else "cover", points=tuple(corners))
    scene = scene.with_ground(fog_marks=(*scene.fight.ground.fog_marks, mark))
    inside = [who for who in _foes(scene) if geometry.is_inside(scene.circles[who].centre, corners)]
    return _spotted(scene, inside) if lifted else _with_unseen(scene, inside, True)


def marked_everywhere(scene: Scene, lifted: bool) -> Scene:
    """The scene with all of its fog lifted, or all of it laid again, even over what the party sees."""
    left, top, right, bottom = scene.map.edges or _ALL_OPEN_GROUND
    corners = ((left, top), (right, top), (right, bottom), (left, bottom))
    scene = scene.with_ground(fog_marks=(FogMark(kind="reveal", points=corners),) if lifted else ())
    return _spotted(scene, _foes(scene)) if lifted else _with_unseen(scene, _foes(scene), True)


def depends_on(fight: Fight, sheet_ids: Container[str]) -> bool:
    """Whether a change to those sheets could lift some of the fight's fog, by waking one who then looks round."""
    return fight.ground.fog == "by sight" and any(one.id in sheet_ids for one in fight.combatants)


def after_sheets_change(scene: Scene, changed: Mapping[str, Sheet]) -> Scene | None:
    """The scene once sheets are changed outside the fight, as by healing someone. None if nobody looks round."""
    after = replace(scene, sheets={who: changed.get(who, old) for who, old in scene.sheets.items()})
    looked = with_opened_eyes(scene, after)
    return None if looked is after else looked


def with_opened_eyes(before: Scene, scene: Scene) -> Scene:
    """The scene once those who have woken since `before`, or have come over to the party, have looked round."""
    if scene.fight.ground.fog != "by sight":
        return scene
    opened = set(watchers(scene)) - set(watchers(before))
    return looked_round(scene, opened) if opened else scene


def watchers(scene: Scene) -> list[str]:
    """Those whose sight lifts the fog."""
    if scene.fight.ground.fog != "by sight":
        return []
    return [one.id for one in scene.fight.combatants if one.side == PARTY and scene.can_act(one.id)]


def looked_round(scene: Scene, moved: Collection[str] | None = None) -> Scene:
    """The scene once some have moved or arrived, or with None once a door or a wall has changed."""
    ground = scene.fight.ground
    if ground.fog == "none" or not scene.on_ground:
        return scene
    if scene.fight.status == "prepared" and not ground.explored:
        # Setting the party down here and there in preparation explores nothing.
        return _reviewed(
            scene.with_ground(fog_marks=tuple(one for one in ground.fog_marks if one.kind != "look"))
        )
    return _looked(scene, scene.circles.keys() if moved is None else moved)


def glanced(scene: Scene, who: str, points: Sequence[Point]) -> Scene:
    """The scene with the fog lifted from what someone of the party saw at some points on their way."""
    if scene.fight.ground.fog != "by sight" or scene.combatant(who).side != PARTY:
        return scene
    return _with_looks(scene, points)


def shown(scene: Scene, who: str) -> Scene:
    """The scene once someone has given themselves away, as by attacking."""
    return _spotted(scene, [who])


def with_newcomers_unseen(scene: Scene, newcomers: Collection[str]) -> Scene:
    """The scene with those who have just joined under the fog, unless they arrive where it has lifted."""
    if scene.fight.ground.fog == "none" or not scene.on_ground:
        return scene
    scene = _with_unseen(scene, [who for who in _foes(scene) if who in newcomers], True)
    return replace(looked_round(scene, newcomers), log=scene.log)


def hidden_without_ground(scene: Scene) -> Scene:
    """The scene with the unseen hidden instead, if the campaign has turned the ground off and so no fog can lift."""
    if scene.on_ground or not any(one.unseen for one in scene.fight.combatants):
        return scene
    combatants = tuple(
        one.but(hidden=one.hidden or one.unseen, unseen=False) for one in scene.fight.combatants
    )
    return scene.with_fight(combatants=combatants)


def comes_into_sight(sheet: Sheet) -> LogLine:
    return say(message("fight.appears", "{who} comes into sight.", who=sheet.person))


def _reviewed(scene: Scene) -> Scene:
    """Works out afresh who is unseen. Nobody comes into sight by it."""
    foggy = scene.fight.ground.fog != "none" and scene.on_ground
    reviewed = _with_unseen(_with_unseen(scene, scene.sheets, False), _foes(scene), foggy)
    return replace(_looked(reviewed, scene.sheets), log=scene.log) if foggy else reviewed


def _looked(scene: Scene, moved: Collection[str]) -> Scene:
    eyes = {who: scene.circles[who].centre for who in watchers(scene)}
    scene = _with_looks(scene, [point for who, point in eyes.items() if who in moved])

    def is_seen(foe: str) -> bool:
        at = scene.circles[foe].centre
        if foe in moved and _lifted_by_hand(scene, at):
            return True
        return any(
            scene.terrain.in_sight(point, at) for who, point in eyes.items() if who in moved or foe in moved
        )

    return _spotted(scene, [one.id for one in scene.fight.combatants if one.unseen and is_seen(one.id)])


def _with_looks(scene: Scene, points: Sequence[Point]) -> Scene:
    ground = scene.fight.ground
    marks = list(ground.fog_marks)
    covered_at = max((at for at, mark in enumerate(marks) if mark.kind == "cover"), default=-1)
    for x, y in points:
        look = FogMark(kind="look", points=((round(x, 2), round(y, 2)),), open_doors=ground.open_doors)
        if look not in marks[covered_at + 1 :]:
            marks.append(look)
    return scene if len(marks) == len(ground.fog_marks) else scene.with_ground(fog_marks=tuple(marks))


def _lifted_by_hand(scene: Scene, point: Point) -> bool:
    for mark in reversed(scene.fight.ground.fog_marks):
        if mark.kind != "look" and geometry.is_inside(point, mark.points):
            return mark.kind == "reveal"
    return False


def _foes(scene: Scene) -> list[str]:
    return [one.id for one in scene.fight.combatants if one.side != PARTY]


def _with_unseen(scene: Scene, ids: Collection[str], unseen: bool) -> Scene:
    combatants = tuple(one.but(unseen=unseen) if one.id in ids else one for one in scene.fight.combatants)
    return scene.with_fight(combatants=combatants)


def _spotted(scene: Scene, ids: Collection[str]) -> Scene:
    found = [one for one in scene.fight.combatants if one.unseen and one.id in ids]
    if not found:
        return scene
    scene = _with_unseen(scene, ids, False)
    if scene.fight.status == "prepared":
        return scene
    return scene.saying(
        *(comes_into_sight(scene.sheets[one.id]) for one in found if not one.but(unseen=False).is_secret)
    )
