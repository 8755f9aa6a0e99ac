"""Which part of the ground is in view."""

from dataclasses import dataclass, replace

from cran_desktop.rules.ground.geometry import Box, Point
from cran_desktop.rules.ground.maps import MAX_METRES

LEAST_SCALE = 0.02
MOST_SCALE = 400.0


@dataclass(frozen=True)
class Camera:
    """A view of `width` by `height` pixels, with `centre` in its middle and `scale` pixels to a metre."""

    centre: Point = (0, 0)
    scale: float = 30
    width: float = 1
    height: float = 1

    @property
    def box(self) -> Box:
        """What is in view, in metres."""
        return Box(*self.to_metres((0, 0)), *self.to_metres((self.width, self.height)))

    def to_pixels(self, point: Point) -> Point:
        return (
            (point[0] - self.centre[0]) * self.scale + self.width / 2,
            (point[1] - self.centre[1]) * self.scale + self.height / 2,
        )

    def to_metres(self, pixel: Point) -> Point:
        return (
            (pixel[0] - self.width / 2) / self.scale + self.centre[0],
            (pixel[1] - self.height / 2) / self.scale + self.centre[1],
        )

    def panned(self, right: float, down: float) -> "Camera":
        """The view once the ground has slid by so many pixels."""
        x = self.centre[0] - right / self.scale
        y = self.centre[1] - down / self.scale
        return replace(self, centre=(_on_the_ground(x), _on_the_ground(y)))

    def zoomed(self, factor: float, about: Point) -> "Camera":
        """The view closer by a factor, with what is at the pixel `about` staying there."""
        closer = replace(self, scale=_allowed(self.scale * factor))
        x, y = closer.to_pixels(self.to_metres(about))
        return closer.panned(about[0] - x, about[1] - y)

    def fitted(self, box: Box, margin: float = 0, closest: float = MOST_SCALE) -> "Camera":
        """The view that holds all of a box, with a margin in pixels."""
        across = max(1, self.width - 2 * margin) / max(1, box.right - box.left)
        down = max(1, self.height - 2 * margin) / max(1, box.bottom - box.top)
        return replace(self, centre=box.centre, scale=_allowed(min(across, down, closest)))

    def showing(self, point: Point, margin: float) -> "Camera":
        """The view, moved as little as will bring a point that many pixels inside it."""
        x, y = self.to_pixels(point)
        margin = min(margin, self.width / 2, self.height / 2)
        right = min(max(x, margin), self.width - margin) - x
        down = min(max(y, margin), self.height - margin) - y
        return self.panned(right, down) if right or down else self


def _allowed(scale: float) -> float:
    return min(MOST_SCALE, max(LEAST_SCALE, scale))


def _on_the_ground(metres: float) -> float:
    return min(MAX_METRES, max(-MAX_METRES, metres))
