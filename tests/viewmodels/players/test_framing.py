from random import Random

from cran_desktop.rules.ground.geometry import Box
from cran_desktop.viewmodels.ground.camera import Camera
from cran_desktop.viewmodels.players.framing import Focus, followed, framed

VIEW = Camera(width=740, height=480)
WIDE = Box(0, 0, 200, 200)


def holds(camera, box):
    return camera.box.grown(0.02).contains(box[:2]) and camera.box.grown(0.02).contains(box[2:])


def test_a_map_that_fits_is_shown_whole_and_never_moves():
    whole = Box(0, 0, 30, 20)
    camera = framed(VIEW, Focus(Box(1, 1, 3, 3), whole))
    assert holds(camera, whole)
    assert followed(camera, Focus(Box(26, 17, 29.5, 19.5), whole)) == camera


def test_on_a_large_map_it_shows_the_action_and_nothing_beyond_the_edge():
    camera = framed(VIEW, Focus(Box(1, 1, 4, 4), WIDE))
    assert (round(camera.box.left, 6), round(camera.box.top, 6), camera.scale) == (0, 0, 30)


def test_a_long_walk_moves_the_view_seldom_and_is_never_lost():
    random = Random(1)
    x = y = 60
    camera = framed(VIEW, Focus(Box(x, y, x + 5, y + 4), WIDE))
    moves = 0
    for _ in range(60):
        x += random.uniform(0, 2)
        y += random.uniform(-1, 1)
        focus = Focus(Box(x, y, x + 5, y + 4), WIDE)
        after = followed(camera, focus)
        moves += after != camera
        camera = after
        assert holds(camera, focus.action)
        assert followed(camera, focus) == camera
    assert 3 <= moves <= 8


def test_it_comes_closer_once_the_sides_have_met():
    far = framed(VIEW, Focus(Box(10, 90, 160, 100), WIDE))
    assert followed(far, Focus(Box(20, 90, 150, 100), WIDE)) == far
    assert followed(far, Focus(Box(80, 90, 90, 100), WIDE)).scale > 5 * far.scale
