import math
from fractions import Fraction
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cran_desktop.rules.ground import geometry
from cran_desktop.rules.ground.wall_index import WallIndex
from tests.rules.ground.fields import square, wall

# On a coarse lattice of tenths, segments often touch, overlap or have no length.
tenths = st.tuples(st.integers(0, 6), st.integers(0, 6))


def touch_exactly(a, b, c, d):
    def side(p, q, r):
        return (q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0])

    boxes_meet = all(
        min(a[i], b[i]) <= max(c[i], d[i]) and min(c[i], d[i]) <= max(a[i], b[i]) for i in (0, 1)
    )
    return boxes_meet and side(a, b, c) * side(a, b, d) <= 0 and side(c, d, a) * side(c, d, b) <= 0


@given(st.lists(st.tuples(tenths, tenths, tenths, tenths), min_size=20))
def test_crossing_agrees_with_exact_arithmetic(cases):
    for points in cases:
        in_metres = [(float(Fraction(x + 107, 10)), float(Fraction(y - 33, 10))) for x, y in points]
        assert (geometry.crossing(*in_metres) is not None) == touch_exactly(*points)


@pytest.mark.parametrize("size", [5, 60, 5000])
def test_the_index_misses_no_wall_near_a_segment(size):
    random = Random(size)

    def point():
        return random.choice([round, float])(random.uniform(-size, size)), random.choice(
            [0, random.uniform(-size, size)]
        )

    walls = [wall(point(), point()) for _ in range(40)]
    index = WallIndex(walls)
    for _ in range(60):
        start = point()
        end = random.choice([start, point(), (start[0], point()[1])])
        found = list(index.near(start, end, 0.5))
        for one in walls:
            gaps = [geometry.distance_to_segment(corner, start, end) for corner in (one.start, one.end)]
            gaps += [geometry.distance_to_segment(corner, one.start, one.end) for corner in (start, end)]
            if min(gaps) < 0.499 or geometry.crossing(start, end, one.start, one.end) is not None:
                assert one in found


def test_directions_are_clockwise_from_up():
    assert [geometry.bearing((0, 0), point) for point in ((0, -1), (1, 0), (0, 1), (-1, 0))] == [
        0,
        90,
        180,
        270,
    ]
    assert math.dist(geometry.ahead((0, 0), 90, 4), (4, 0)) < 1e-9


def test_overlapping_polygons_count_once():
    assert geometry.length_inside(
        (0, 0), (10, 0), [square(2, -1, 5, 1), square(4, -1, 6, 1)]
    ) == pytest.approx(4)
