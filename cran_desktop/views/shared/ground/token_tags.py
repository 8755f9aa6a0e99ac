"""Finding each token's tag a place where it covers nobody."""

import math
from collections.abc import Iterator, Sequence

from PySide6.QtCore import QPointF, QRectF

from cran_desktop.viewmodels.ground.overlays import Overlay, Tag, TokenTag
from cran_desktop.viewmodels.ground.spreading import Drawn
from cran_desktop.views.shared.ground.strokes import centred, pill

_SIZE = 10
_GAP = 1  # In pixels.


def with_tags_placed(
    overlays: Sequence[Overlay], tokens: Sequence[Drawn], scale: float, ratio: float
) -> tuple[Overlay, ...]:
    """The overlays with each TokenTag as a Tag beside its token, as that is drawn. The optional ones choose last."""
    placed: list[Overlay] = [one for one in overlays if not isinstance(one, TokenTag)]
    tags = sorted((one for one in overlays if isinstance(one, TokenTag)), key=lambda one: one.optional)
    taken: list[QRectF] = []
    for tag in tags:
        own = next((one for one in tokens if one.token.id == tag.who), None)
        if own is None:
            continue
        label = pill(tag.text, tag.tone, ratio, size=_SIZE)
        places = list(_places(centred(label, QPointF(*own.at) * scale), own.radius * scale, tag.above))
        # A rider's tag may lie on what they ride.
        others = [one for one in tokens if one is not own and tag.who not in one.token.aboard]
        free = [
            place
            for place in places
            if not any(map(place.intersects, taken)) and not any(_covers(place, one, scale) for one in others)
        ]
        if free or not tag.optional:
            taken.append((free or places)[0])
            centre = taken[-1].center() / scale
            placed.append(Tag((centre.x(), centre.y()), tag.text, tag.tone, _SIZE))
    return tuple(placed)


def _places(on_token: QRectF, radius: float, above: bool) -> Iterator[QRectF]:
    """The four sides of a token, the best first."""
    down = (radius + on_token.height() / 2 + _GAP) * (-1 if above else 1)
    across = radius + on_token.width() / 2 + _GAP
    for x, y in ((0, down), (0, -down), (across, 0), (-across, 0)):
        yield on_token.translated(x, y)


def _covers(place: QRectF, token: Drawn, scale: float) -> bool:
    for x, y in (token.at, *token.ends):
        nearest = (
            min(max(x * scale, place.left()), place.right()),
            min(max(y * scale, place.top()), place.bottom()),
        )
        if math.dist(nearest, (x * scale, y * scale)) < token.radius * scale:
            return True
    return False
