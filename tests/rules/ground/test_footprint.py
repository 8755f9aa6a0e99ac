"""Whom a circle, a cone and a line catch, and where they are best aimed."""

import math
from random import Random

import pytest

from cran_desktop.rules.combat import areas
from cran_desktop.rules.core.errors import Refusal
from cran_desktop.rules.ground import geometry
from cran_desktop.rules.ground.aiming import best_point
from cran_desktop.rules.ground.geometry import Circle
from cran_desktop.rules.model.area import Area
from tests.area_fights import FLASK, area_fight


def footprint(shape, size, point, *walls):
    """Aimed by someone 1 m wide at 0, 0."""
    scene = area_fight("cran", FLASK, (50, 50), walls=walls)
    return areas.footprint_of(scene, "Ansa", Area(shape=shape, size=size), point)


def person(x, y):
    return Circle((x, y), 0.5)


@pytest.mark.parametrize("size", [0, -1])
def test_an_area_with_no_size_is_refused(size):
    with pytest.raises(Refusal, match="An area needs a size: give the length of the cone"):
        Area(shape="cone", size=size)


def test_a_circle_catches_whoever_it_touches():
    circle = footprint("circle", 2, (8, 0))
    assert [circle.catches(person(x, 0)) for x in (10.5, 10.51)] == [True, False]


def test_a_cone_goes_by_the_gap_and_by_any_part_of_a_circle():
    cone = footprint("cone", 9, (0.1, 0))
    assert [cone.catches(person(x, 0)) for x in (10, 10.01, -1)] == [True, False, False]
    touching = 120 + math.degrees(math.asin(0.5 / 5))
    beside = [Circle(geometry.ahead((0, 0), touching + more, 5), 0.5) for more in (0, 0.01)]
    assert [cone.catches(one) for one in beside] == [True, False]


def test_a_line_is_one_metre_wide_all_along():
    line = footprint("line", 20, (1, 0))
    places = [(2, 1), (19, -1), (19, 1.01), (21, 0), (21.01, 0), (-1, 0)]
    assert [line.catches(person(*at)) for at in places] == [True, True, False, True, False, False]


@pytest.mark.parametrize(("kind", "caught"), [("wall", False), ("low", True), ("parapet", True)])
def test_only_a_full_wall_between_the_origin_and_a_centre_shelters(kind, caught):
    wall = ((9, -5), (9, 5), kind)
    assert footprint("circle", 3, (8, 0), wall).catches(person(10, 0)) == caught
    assert footprint("cone", 12, (8, 0), wall).catches(person(10, 0)) == caught


def test_what_a_wall_stops_still_catches_those_on_its_own_side():
    landed = footprint("circle", 3, (8, 0), ((9, -5), (9, 5), "wall")).scattered(90, 4)
    assert landed.point == pytest.approx((9, 0), abs=0.01)
    assert [landed.catches(person(x, 0)) for x in (7, 10)] == [True, False]


@pytest.mark.parametrize("shape", ["circle", "cone", "line"])
def test_whoever_stands_inside_the_outline_is_caught(shape):
    chance = Random(5)
    aimed = footprint(shape, 6, (4, 1), ((5, -9), (5, 9), "wall"))
    points = [(chance.uniform(-3, 11), chance.uniform(-6, 8)) for _ in range(1500)]
    inside = [one for one in points if geometry.is_inside(one, aimed.outline)]
    assert len(inside) > 10
    assert all(aimed.catches(person(*one)) for one in inside)


def test_the_best_point_takes_the_most_enemies_and_steps_aside_from_a_friend():
    enemies = [person(10, 0), person(11, 1), person(10, 2), person(-9, 0)]
    friend = person(9, 1)
    circle = footprint("circle", 2, (0, 0))
    aimed = circle.aimed_at(best_point(circle, 20, enemies, [friend]))
    assert [aimed.catches(one) for one in (*enemies, friend)] == [True, True, True, False, False]


@pytest.mark.parametrize("shape", ["circle", "cone", "line"])
@pytest.mark.parametrize("seed", range(5))
def test_the_best_point_is_allowed_and_no_worse_than_aiming_at_anyone(shape, seed):
    chance = Random(seed)
    people = [person(chance.uniform(-9, 9), chance.uniform(-9, 9)) for _ in range(12)]
    enemies, friends = people[:8], people[8:]
    start = footprint(shape, 3 if shape == "circle" else 9, (0, 0), ((3, -2), (3, 4), "wall"))

    def gain(point):
        aimed = start.aimed_at(point)
        return sum(map(aimed.catches, enemies)) - sum(map(aimed.catches, friends))

    def is_allowed(point):
        return shape != "circle" or (math.hypot(*point) <= 7 and start.terrain.in_sight((0, 0), point))

    best = best_point(start, 7, enemies, friends)
    hits = [
        one.centre for one in enemies if is_allowed(one.centre) and start.aimed_at(one.centre).catches(one)
    ]
    assert is_allowed(best)
    assert all(gain(best) >= gain(point) for point in hits)


def test_there_is_no_best_point_when_nobody_can_be_caught():
    assert best_point(footprint("cone", 5, (0, 0)), None, [person(9, 0)], []) is None
