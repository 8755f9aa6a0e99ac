"""Sight, grids, the camera, and tokens that step aside."""

import math
from itertools import combinations
from random import Random

import pytest

from cran_desktop.rules.ground import geometry
from cran_desktop.rules.ground.geometry import Box
from cran_desktop.rules.ground.maps import Grid
from cran_desktop.viewmodels.ground.camera import Camera
from cran_desktop.viewmodels.ground.grid import cell_centre, grid_point
from cran_desktop.viewmodels.ground.sight import Sight
from cran_desktop.viewmodels.ground.spreading import spread
from cran_desktop.viewmodels.ground.state import Face, Token
from tests.rules.ground.fields import square, wall


@pytest.mark.parametrize("seed", range(12))
def test_the_polygon_of_sight_holds_just_what_no_full_wall_hides(seed):
    chance = Random(seed)
    # Whole numbers give walls that share ends, overlap, and point at the eye.
    number = chance.randint if seed % 2 else chance.uniform
    walls = []
    for _ in range(chance.choice((5, 40, 150))):
        x, y = number(-20, 20), number(-20, 20)
        kind = chance.choice(("wall", "wall", "low"))
        walls.append(wall((x, y), (x + number(-4, 4), y + number(-4, 4)), kind))
    eye = (number(-9, 9) + 0.31, number(-9, 9))
    corners = Sight(walls).polygon(eye)
    for _ in range(150):
        point = geometry.ahead(eye, chance.uniform(0, 360), chance.uniform(0, 25))
        in_sight = all(
            geometry.crossing(eye, point, one.start, one.end) is None for one in walls if one.is_full
        )
        if bool(corners and geometry.is_inside(point, corners)) != in_sight:
            assert (
                min(geometry.distance_to_segment(point, *edge) for edge in geometry.edges_of(corners)) < 0.01
            )


def test_a_room_is_seen_whole_and_an_open_door_lets_sight_out():
    *sides, last = geometry.edges_of(square(0, 0, 4, 4))
    sight = Sight([*(wall(*side) for side in sides), wall(*last, "door")])
    assert Box.around(sight.polygon((1, 1))) == (0, 0, 4, 4)
    assert geometry.is_inside((2, 9), sight.polygon((1, 1), ["door"]))
    assert sight.polygon((2, 4)) == ()


@pytest.mark.parametrize(
    ("grid", "point", "centre", "corner"),
    [
        (Grid(), (1.4, -0.2), (0.75, -0.75), (1.5, 0)),
        (Grid(cell=2, origin=(0.5, 0.5)), (1.4, 2.4), (1.5, 1.5), (1.5, 2.5)),
        (Grid(shape="hex rows", cell=2), (1.05, 0.7), (1, 1.732), (1, 0.577)),
        (Grid(shape="hex columns", cell=2), (0.7, 1.05), (1.732, 1), (0.577, 1)),
        (Grid(shape="none"), (1.23456, 2), (1.235, 2), (1.235, 2)),
    ],
)
def test_snapping(grid, point, centre, corner):
    assert (cell_centre(grid, point), grid_point(grid, point)) == (centre, corner)


def test_the_camera_zooms_about_a_pixel_fits_a_box_and_pans_no_more_than_it_must():
    camera = Camera((3, 4), 20, 800, 600)
    assert camera.zoomed(3, (100, 50)).to_metres((100, 50)) == pytest.approx(camera.to_metres((100, 50)))
    assert camera.fitted(Box(0, 0, 80, 10)).box == (0, -25, 80, 35)
    assert camera.showing((3, 5), 50) == camera
    assert camera.showing((100, 5), 50).to_pixels((100, 5)) == (750, 320)


def test_from_far_off_tokens_step_aside_and_keep_their_order():
    tokens = [Token(str(n), (n // 7 * 1.5, n % 7 * 1.5), 0.5, Face("G", "foes")) for n in range(18)]
    assert {one.at for one in spread(tokens, 0.3)} == {one.at for one in tokens}
    drawn = {int(one.token.id): one for one in spread(tokens, 2.5)}
    assert min(math.dist(one.at, other.at) for one, other in combinations(drawn.values(), 2)) >= 5
    assert sorted(range(7), key=lambda n: drawn[n].at[1]) == list(range(7))


def test_a_token_in_a_press_steps_aside_and_not_through_the_enemy():
    party = [Token(f"p{n}", (-5.0 * n, 0), 0.5, Face("P", "party")) for n in range(3)]
    foes = [Token(f"f{n}", (x, 0), 0.5, Face("F", "foes")) for n, x in enumerate((1, 2, 40))]
    assert max(math.dist(one.at, one.token.at) for one in spread([*party, *foes], 2)) < 6


def test_a_mount_does_not_hide_whoever_stands_at_its_nose():
    horse = Token("horse", (0, 0), 1, Face("Ho", "foes", facing=90, is_carrier=True))
    mount, dog = spread([horse, Token("dog", (1.3, 0), 0.3, Face("Do", "foes"))], 0.2)
    assert not mount.covers(dog.at)


def test_whoever_lies_under_a_dragon_is_drawn_over_it():
    dragon = Token("dragon", (0, 0), 3.5, Face("Dr", "foes", acting=True))
    fallen = Token("fallen", (1, 0), 0.5, Face("Ys", "party", state="unconscious"))
    assert [one.token.id for one in spread([fallen, dragon], 0.2)] == ["dragon", "fallen"]


def test_two_cars_step_apart_nose_to_nose_but_not_side_by_side():
    def cars(at, facing):
        first = Token("a", (0, 0), 2, Face("A", "party", facing=90, is_carrier=True))
        return spread([first, Token("b", at, 2, Face("B", "foes", facing=facing, is_carrier=True))], 0.2)

    one, other = cars((5, 0), 270)
    assert math.dist(one.at, other.at) >= one.room + other.room
    assert {one.at for one in cars((0, 4), 90)} == {(0, 0), (0, 4)}
