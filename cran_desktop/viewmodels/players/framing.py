"""Where the players' view of the ground looks. It is given only what they know, and moves as seldom as it can."""

from dataclasses import dataclass, replace

from cran_desktop.rules.ground.geometry import Box
from cran_desktop.viewmodels.ground.camera import Camera

# In the camera's pixels to a metre.
_CLOSEST = 44
_CLOSEST_TO_A_PART = 30  # Of a place that is too large to show whole.
_FURTHEST_FOR_SCENERY = (
    19  # The view draws back this far to show the place, and further only to show the action.
)
# In the camera's pixels.
_ROOM_TO_MOVE = 64
_NEAR_THE_EDGE = 20
_WORTH_COMING_CLOSER = 1.6
_ROOM_TO_GROW = 24  # Round what is known, while there is fog yet to lift.


@dataclass(frozen=True)
class Focus:
    """The `action`, which must be in view, and all that is `known` of the place, which is if there is room.

    What is known `may_grow` as fog lifts.
    """

    action: Box
    known: Box | None = None
    may_grow: bool = False


def framed(camera: Camera, focus: Focus) -> Camera:
    """The best view of that size."""
    if whole := _whole(camera, focus):
        return camera.fitted(whole, _ROOM_TO_GROW if focus.may_grow else 0, _CLOSEST)
    close = camera.fitted(focus.action, _ROOM_TO_MOVE, _CLOSEST_TO_A_PART)
    return _drawn_inside(close, box_around(focus.action.grown(1), focus.known)) if focus.known else close


def followed(camera: Camera, focus: Focus) -> Camera:
    """The view as it is, while it still serves. Otherwise the best one."""
    best = framed(camera, focus)
    wanted = _whole(camera, focus) or focus.action.grown(_NEAR_THE_EDGE / camera.scale)
    # Where even the best view does not hold it all, as at a map's edge, no other need do so.
    holds_it = _holds(camera.box.grown(0.01), clipped(wanted, best.box))
    return camera if holds_it and best.scale < camera.scale * _WORTH_COMING_CLOSER else best


def box_around(one: Box, other: Box) -> Box:
    return Box.around([one[:2], one[2:], other[:2], other[2:]])


def clipped(box: Box, to: Box) -> Box:
    return Box(
        max(box.left, to.left), max(box.top, to.top), min(box.right, to.right), min(box.bottom, to.bottom)
    )


def _whole(camera: Camera, focus: Focus) -> Box | None:
    """The action with all that is known, if tokens can still be made out at that size."""
    if focus.known is None:
        return None
    whole = box_around(focus.action, focus.known)
    return whole if camera.fitted(whole).scale >= _FURTHEST_FOR_SCENERY else None


def _holds(outer: Box, inner: Box) -> bool:
    return outer.contains(inner[:2]) and outer.contains(inner[2:])


def _drawn_inside(camera: Camera, box: Box) -> Camera:
    """The view, slid so that it shows as little as it can beyond a box."""
    x = _within(camera.centre[0], camera.width / camera.scale, box.left, box.right)
    y = _within(camera.centre[1], camera.height / camera.scale, box.top, box.bottom)
    return replace(camera, centre=(x, y))


def _within(middle: float, length: float, low: float, high: float) -> float:
    if high - low <= length:
        return (low + high) / 2
    return min(max(middle, low + length / 2), high - length / 2)
