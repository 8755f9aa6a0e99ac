"""An area as it lies on the ground: whom it catches, and its outline."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from cran_desktop.rules.ground import geometry
from cran_desktop.rules.ground.geometry import TOLERANCE, Circle, Point
from cran_desktop.rules.ground.terrain import Terrain
from cran_desktop.rules.model.area import Area

_OFF_THE_WALL = 0.001  # In metres. What lay on a wall would be cut off from both sides of it.
_OUTLINE_STEP = 4  # In degrees.


@dataclass(frozen=True)
class Footprint:
    """An area that the `attacker` aims at a `point`. For a cone or a line, the point gives only the direction."""

    terrain: Terrain
    area: Area
    attacker: Circle
    point: Point

    @property
    def origin(self) -> Point:
        """Where it spreads from."""
        return self.point if self.area.is_circle else self.attacker.centre

    @property
    def metres(self) -> float:
        """The distance from the attacker to the point."""
        return self.metres_to(self.attacker.centre)

    def metres_to(self, other: Point) -> float:
        """The distance from its point to another."""
        return round(math.dist(self.point, other), 6)

    @property
    def length(self) -> float:
        """How far from its origin it goes. A cone or a line is measured from the attacker's edge."""
        return self.area.size + (0 if self.area.is_circle else self.attacker.radius)

    @cached_property
    def direction(self) -> float:
        return geometry.bearing(self.attacker.centre, self.point)

    @cached_property
    def half_angle(self) -> float:
        """Half of how wide a cone is, in degrees. A line has none."""
        return self.terrain.campaign.number("cone_angle") / 2 if self.area.shape == "cone" else 0

    @cached_property
    def half_width(self) -> float:
        """Half of how wide a line is, in metres. A cone has none."""
        return self.terrain.campaign.number("line_width") / 200 if self.area.shape == "line" else 0

    def catches(self, circle: Circle) -> bool:
        """Whether it touches someone whom no full wall shelters."""
        return self.touches(circle) and self.terrain.in_sight(self.origin, circle.centre)

    def touches(self, circle: Circle) -> bool:
        """Whether it would catch someone if there were no walls."""
        return bool(self.touched((circle,)))

    def touched(self, circles: Iterable[Circle]) -> list[Circle]:
        """Those whom it would catch if there were no walls."""
        origin = self.origin
        furthest = self.length + TOLERANCE
        near = [one for one in circles if math.dist(origin, one.centre) - one.radius <= furthest]
        if self.area.is_circle:
            return near
        return [one for one in near if self._off_course(one.centre) <= one.radius + TOLERANCE]

    def _off_course(self, point: Point) -> float:
        """The metres from a point to the cone's angle or the line's strip, however long these are."""
        origin = self.attacker.centre
        distance = math.dist(origin, point)
        degrees = geometry.angle_between(geometry.bearing(origin, point), self.direction)
        outside = math.radians(max(0, degrees - self.half_angle))
        aside = max(0, distance * math.sin(outside) - self.half_width)
        behind = max(0, -distance * math.cos(outside))
        return math.hypot(aside, behind)

    def aimed_at(self, point: Point) -> "Footprint":
        return Footprint(self.terrain, self.area, self.attacker, point)

    def scattered(self, direction: float, metres: float) -> "Footprint":
        """A circle that lands so far off its point, or at the full wall that stops it."""
        return replace(self, point=self._as_far_as(geometry.ahead(self.point, direction, metres)))

    def _as_far_as(self, end: Point) -> Point:
        """The end of a straight way from the origin, or the point just before a full wall on it."""
        start = self.origin
        walls = self.terrain.obstacles_near(start, end, flying=True)
        crossings = (geometry.crossing(start, end, wall.start, wall.end) for wall in walls)
        share = min((one for one in crossings if one is not None), default=None)
        if share is None:
            return end
        length = max(math.dist(start, end), TOLERANCE)
        return geometry.along(start, end, max(0, share - _OFF_THE_WALL / length))

    @cached_property
    def outline(self) -> tuple[Point, ...]:
        """Its corners, cut back where full walls shelter. A cone or a line leaves the attacker out."""
        corners = (self._as_far_as(corner) for corner in self._open_outline())
        return tuple((round(x, 3), round(y, 3)) for x, y in corners)

    def _open_outline(self) -> list[Point]:
        origin = self.origin
        if self.area.is_circle:
            return [geometry.ahead(origin, turn, self.length) for turn in range(0, 360, _OUTLINE_STEP)]
        steps = max(1, math.ceil(self.half_angle / _OUTLINE_STEP)) * 2
        shares = [2 * step / steps - 1 for step in range(steps + 1)]

        def edge(share: float, metres: float) -> Point:
            ahead = geometry.ahead(origin, self.direction + share * self.half_angle, metres)
            return geometry.ahead(ahead, self.direction + 90, share * self.half_width)

        near = [edge(share, self.attacker.radius) for share in reversed(shares)]
        return [*(edge(share, self.length) for share in shares), *near]
