"""The ground as the players' window shows it, and what its view is to hold."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache, reduce

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPolygonF

from cran_desktop.rules.combat import fog
from cran_desktop.rules.combat.fight import Scene
from cran_desktop.rules.core.caching import cached_by_identity
from cran_desktop.rules.ground import geometry
from cran_desktop.rules.ground.geometry import Box, Point
from cran_desktop.viewmodels.ground.camera import Camera
from cran_desktop.viewmodels.ground.overlays import Patch
from cran_desktop.viewmodels.ground.state import FogArea, FogState, GroundState, Token
from cran_desktop.viewmodels.players.framing import Focus, box_around
from cran_desktop.viewmodels.players.presenter import Presenter

_NOWHERE = Box(-10, -6, 10, 6)
_LARGEST_REVEAL_FOLLOWED = 40  # In metres.
_is_inside = cached_by_identity(geometry.is_inside, most=8192)


@dataclass(frozen=True)
class PublicGround:
    """What is drawn, and where the view looks: at the `focus`, or on a TV laid flat through the locked `tv`."""

    state: GroundState
    focus: Focus
    tv: Camera | None = None


def public_ground(scene: Scene, state: GroundState, presenter: Presenter | None) -> PublicGround:
    """The players' state of a scene without its hidden, as the GM has chosen to present it."""
    tokens = tuple(one for one in state.tokens if _is_in_view(scene, state.fog, one))
    state = replace(state, tokens=tokens)
    known = _lifted_box(state.fog) if state.fog else state.box_of_map()
    pings = presenter.pings_in(scene.fight.id) if presenter else ()
    shows_tokens = presenter is None or presenter.shows_tokens

    boxes = [Box(*ping.at, *ping.at).grown(2) for ping in pings]
    if shows_tokens:
        boxes += [_box_of(one) for one in tokens if one.face.state == "active" or one.face.side == "party"]
        boxes += _latest_reveal(scene)
    elif watchers := fog.watchers(scene):
        boxes += [_box_of(one) for one in tokens if one.id in watchers]
    elif known:
        # Nobody need move the tokens, so they say nothing of where the action is.
        boxes.append(known)
    action = reduce(box_around, boxes or [known or _NOWHERE])
    tv = presenter.tv_camera(scene) if presenter else None
    if tv:
        state = replace(state, scenery=replace(state.scenery, bold_grid=True))
    else:
        # The turn order beside the ground has each one's word, which in a crowd would cover their neighbours.
        tokens = tuple(one._replace(face=one.face._replace(word="")) for one in tokens)
    return PublicGround(
        replace(
            state,
            tokens=tokens if shows_tokens else (),
            overlays=(*_area(scene, state.fog, presenter), *pings),
        ),
        Focus(action, known, may_grow=state.fog is not None or state.scenery.edges is None),
        tv,
    )


def _area(scene: Scene, covering: FogState | None, presenter: Presenter | None) -> tuple[Patch, ...]:
    """The area that one of the party is aiming, or else the last that took effect, as far as the fog has lifted."""
    acting = scene.sheets.get(scene.fight.acting)
    aimed = presenter.aim_in(scene.fight) if presenter and acting and acting.role == "party" else ()
    outline = aimed or scene.fight.ground.last_blast
    seen = tuple(corner for corner in outline if covering is None or _is_lifted(covering, corner))
    return (Patch(seen, "aimed" if aimed else "past"),) if len(seen) > 2 else ()


def _box_of(token: Token) -> Box:
    return Box(*token.at, *token.at).grown(token.radius)


def _is_in_view(scene: Scene, covering: FogState | None, token: Token) -> bool:
    """False for a foe whom the party knows of, but who has gone off into the fog."""
    if covering is None or token.face.side == "party" or _is_lifted(covering, token.at):
        return True
    return any(scene.terrain.in_sight(scene.position(who).at, token.at) for who in fog.watchers(scene))


def _is_lifted(covering: FogState, point: Point) -> bool:
    over_it = (area for area in reversed(covering.areas) if area.corners and _is_inside(point, area.corners))
    return next((area.lifted for area in over_it), False)


def _latest_reveal(scene: Scene) -> list[Box]:
    """What the GM has just revealed by hand, which they want looked at."""
    boxes = [Box.around(mark.points) for mark in scene.fight.ground.fog_marks[-1:] if mark.kind == "reveal"]
    return [
        box for box in boxes if max(box.right - box.left, box.bottom - box.top) <= _LARGEST_REVEAL_FOLLOWED
    ]


def _lifted_box(covering: FogState) -> Box | None:
    """The box that holds all from which the fog has ever lifted. A map's edge bears on it only where that is seen."""
    measure = _measurer(covering.extent)
    boxes = [box for area in covering.areas if area.lifted and (box := measure(area))]
    return Box.around([corner for box in boxes for corner in (box[:2], box[2:])]) if boxes else None


@lru_cache(maxsize=2)
def _measurer(extent: Box) -> Callable[[FogArea], Box | None]:
    """A function that gives the box of an area's part within the extent, and remembers it."""
    within = QPolygonF(QRectF(QPointF(*extent[:2]), QPointF(*extent[2:])))

    def measure(area: FogArea) -> Box | None:
        part = QPolygonF([QPointF(*corner) for corner in area.corners]).intersected(within).boundingRect()
        if part.isEmpty():
            return None
        return Box(*(round(side, 2) for side in (part.left(), part.top(), part.right(), part.bottom())))

    return cached_by_identity(measure, most=8192)
