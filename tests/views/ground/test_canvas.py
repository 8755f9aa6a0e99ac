"""The canvas: what it draws, what it repaints, and how it is moved."""

from dataclasses import replace
from itertools import combinations
from typing import get_args

import pytest
from PySide6.QtCore import QPoint, QPointF, QRect, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from cran_desktop.rules.combat import fog, movement
from cran_desktop.rules.combat.public import Disguise
from cran_desktop.rules.ground.geometry import Box, edges_of
from cran_desktop.rules.ground.maps import Grid, Surface, Zone
from cran_desktop.viewmodels.ground import overlays
from cran_desktop.viewmodels.ground.building import gm_state, players_state
from cran_desktop.viewmodels.ground.measure import Measure
from cran_desktop.viewmodels.ground.picture import Picture
from cran_desktop.viewmodels.ground.state import Face, FogArea, FogState, GroundState, Scenery, Token
from cran_desktop.viewmodels.ground.tool import Tool
from cran_desktop.views.kit.ground_theme import DARK_GROUND, LIGHT_GROUND
from tests.rules.ground.fields import field, square, wall
from tests.views.ground.pointing import NO_KEYS, click_at, drag

EDGES = Box(0, 0, 20, 15)
WALLS = [wall((10, 0), (10, 6)), wall((10, 6), (10, 7.5), "door"), wall((10, 7.5), (10, 15))]


def two_rooms(walls=WALLS, zones=()):
    scene = field((3.75, 6.75), (6.75, 6.75), walls=walls, zones=zones)
    return replace(scene, map=replace(scene.map, width=20, height=15))


def picture_of(canvas):
    return canvas.grab().toImage()


def on_screen(canvas):
    """What its repaints have left in the window, without painting it afresh."""
    QApplication.processEvents()
    return canvas.screen().grabWindow(canvas.winId()).toImage().convertToFormat(QImage.Format.Format_RGB32)


def bytes_of(image, in_format):
    converted = image.convertToFormat(in_format)
    return bytes(converted.constBits())


def largest_difference(one, other):
    """The most by which any colour of any pixel differs."""
    difference = one.copy()
    with QPainter(difference) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Difference)
        painter.drawImage(0, 0, other)
    return max(set(bytes_of(difference, QImage.Format.Format_RGB888)))


def test_every_surface_has_colours_and_a_look_of_its_own(show):
    assert set(DARK_GROUND.surfaces) == set(LIGHT_GROUND.surfaces) == set(get_args(Surface))
    canvas = show(GroundState())
    looks = []
    for surface in get_args(Surface):
        canvas.show_state(
            gm_state(two_rooms(zones=[Zone(id="z", corners=square(1, 1, 8, 5), surface=surface)]))
        )
        looks.append(picture_of(canvas))
    assert all(one != other for one, other in combinations(looks, 2))


def test_no_state_of_a_token_is_told_by_colour_alone(show):
    plain = Face("G2", "party", facing=90, share_left=1)
    changes = [
        *({"side": side} for side in ("party", "foes", "others")),
        *({"state": state} for state in ("unconscious", "dead")),
        *({mark: True} for mark in ("acting", "targeted", "selected", "hidden", "unseen", "is_object")),
        {"facing": 200},
        {"share_left": 0.6},
        {"share_left": None, "word": "hurt"},
    ]
    canvas = show(GroundState())
    greys = []
    for change in changes:
        canvas.show_state(GroundState("one", tokens=(Token("a", (0, 0), 0.5, plain._replace(**change)),)))
        middle = picture_of(canvas).copy(QRect(270, 190, 100, 100))
        greys.append(bytes_of(middle, QImage.Format.Format_Grayscale8))
    for one, other in combinations(greys, 2):
        assert sum(abs(a - b) > 40 for a, b in zip(one, other, strict=True)) > 20


def test_repainting_only_what_changed_leaves_what_painting_afresh_would(show):
    scene = two_rooms()
    foe = scene.enemies_of(scene.fight.acting)[0]
    some = (
        overlays.Ring((4, 7), 3, "Attack 3 m", chosen=True),
        overlays.Route(((4, 7), (6, 10), (8, 9)), "5.8 m of 3", 0.5, 90, faulty=True),
        overlays.Shading((((5, 5), 0.5), ((6, 5), None))),
        overlays.Tag((7, 3), "flank 40%"),
        overlays.Outline.band((1, 1), (3, 3)),
        overlays.Handles(((1, 1),)),
        overlays.Frame(Box(1, 9, 6, 13), "TV"),
    )
    opened = movement.toggle_door(scene, "door")
    moved = movement.place(opened, {foe: replace(opened.position(foe), at=(14, 3))})
    canvas = show(gm_state(scene))
    for state in (
        gm_state(scene, overlays=some, targets=[foe]),
        gm_state(opened, overlays=some[:1]),
        gm_state(moved),
        gm_state(fog.with_fog(moved, "by sight")),
        gm_state(fog.with_fog(scene, "by sight")),
    ):
        before = on_screen(canvas)
        canvas.show_state(state)
        after = on_screen(canvas)
        assert after != before
        assert largest_difference(after, picture_of(show(state)).convertToFormat(after.format())) < 24


@pytest.mark.parametrize("scale", [3, 9, 32, 120])
@pytest.mark.parametrize("grid", ["square", "hex rows"])
def test_nothing_behind_a_wall_changes_a_pixel_for_the_players(show, scale, grid):
    slanted = [wall((9, -1), (11, 16))]
    fire = Zone(
        id="z",
        name="Burning oil",
        corners=((10.9, 7), (15, 7), (15, 9), (11.2, 9)),
        surface="wood",
        slow=True,
    )
    beyond = [wall(*edge) for edge in edges_of(square(12, 2, 15, 5))]
    looks = []
    for scene in (two_rooms(slanted), two_rooms([*slanted, *beyond, wall((10, 7.5), (14, 7))], [fire])):
        scene = replace(scene, map=replace(scene.map, grid=Grid(shape=grid)))
        canvas = show(players_state(fog.with_fog(scene, "by sight"), Disguise()))
        canvas.look_through(replace(canvas.camera, scale=scale))
        looks.append(picture_of(canvas))
    assert largest_difference(*looks) <= 8
    assert looks[0].pixelColor(canvas.pixel_of((8.5, 8.5))) != looks[0].pixelColor(
        canvas.pixel_of((11.5, 8.5))
    )


@pytest.mark.parametrize("scale", [4, 12, 32, 200])
def test_no_pixel_of_a_picture_shows_beyond_the_edge_of_the_fog(show, scale):
    lifted = FogState(EDGES, (FogArea(True, square(0, 0, 10, 15)),), opaque=True)
    looks = []
    for beyond in ("red", "lime"):
        image = QImage(2000, 1500, QImage.Format.Format_RGB32)
        image.fill(QColor("blue"))
        with QPainter(image) as painter:
            painter.fillRect(1000, 0, 1000, 1500, QColor(beyond))
        canvas = show(GroundState("map", Scenery(EDGES, picture="p"), fog=lifted))
        canvas.show_picture("p", Picture(image))
        canvas.look_through(replace(canvas.camera, scale=scale))
        looks.append(picture_of(canvas))
    assert largest_difference(*looks) <= 8
    assert looks[0].pixelColor(canvas.pixel_of((8.6, 7))).blue() > 200


def test_taking_areas_back_puts_the_fog_back(show):
    areas = tuple(FogArea(n % 5 != 4, square(n / 3, n % 7, n / 3 + 2, n % 7 + 3)) for n in range(50))

    def with_areas(count):
        return GroundState("map", Scenery(EDGES), fog=FogState(EDGES, areas[:count], opaque=True))

    canvas = show(with_areas(50))
    for count in (49, 40, 44, 3):
        picture_of(canvas)
        canvas.show_state(with_areas(count))
        assert picture_of(canvas) == picture_of(show(with_areas(count)))


def test_a_picture_is_asked_for_once_and_a_late_one_is_ignored(show):
    canvas = show(GroundState())
    asked = []
    canvas.picture_wanted.connect(asked.append)
    state = GroundState("map", Scenery(EDGES, picture="new", grid=Grid(shape="none")))
    canvas.show_state(state)
    canvas.show_state(replace(state, overlays=(overlays.Ping((1, 1)),)))
    for name, shade in (("new", "#102030"), ("old", "#ff0000")):
        image = QImage(900, 700, QImage.Format.Format_RGB32)
        image.fill(QColor(shade))
        canvas.show_picture(name, Picture(image))
    assert (asked, picture_of(canvas).pixelColor(320, 240).name()) == (["new"], "#102030")


@pytest.mark.parametrize("shape", ["square", "hex rows"])
@pytest.mark.parametrize("shade", ["#202020", "#e0e0e0"])
def test_the_grid_shows_on_a_dark_picture_and_on_a_light_one(show, shape, shade):
    image = QImage(900, 700, QImage.Format.Format_RGB32)
    image.fill(QColor(shade))
    seen = []
    for grid in (Grid(shape="none"), Grid(shape=shape)):
        canvas = show(GroundState("map", Scenery(EDGES, picture="new", grid=grid)))
        canvas.show_picture("new", Picture(image))
        seen.append(picture_of(canvas).copy(200, 150, 100, 100))
    assert largest_difference(*seen) >= 30


def test_it_pans_zooms_and_fits(show):
    canvas = show(gm_state(two_rooms()))
    assert canvas.camera.box == EDGES
    drag(canvas, (15, 10), (13, 9))
    assert canvas.camera.centre == (12, 8.5)
    QTest.keyClick(canvas, Qt.Key.Key_Left)
    assert canvas.camera.centre == (9.5, 8.5)
    pixel = QPointF(canvas.pixel_of((4, 4)))
    wheel = (QPoint(), QPoint(0, 120), Qt.MouseButton.NoButton, NO_KEYS, Qt.ScrollPhase.NoScrollPhase, False)
    QApplication.sendEvent(canvas, QWheelEvent(pixel, pixel, *wheel))
    assert (canvas.camera.scale, canvas.pixel_of((4, 4))) == (40, pixel.toPoint())
    QTest.keyClick(canvas, Qt.Key.Key_Minus)
    assert canvas.camera.scale == 32
    canvas.keep_in_view((90, 90))
    assert canvas.camera.box.contains((90, 90))
    QTest.keyClick(canvas, Qt.Key.Key_Plus)
    assert canvas.camera.scale == 40
    QTest.keyClick(canvas, Qt.Key.Key_Home)
    assert (canvas.camera.scale, canvas.camera.centre) == (32, EDGES.centre)


def test_a_tool_is_told_what_is_under_the_pointer(show):
    class Clicks(Tool, list):
        def click(self, pointer):
            self.append((pointer.token, pointer.door, pointer.zone, pointer.in_cell))

    scene = two_rooms(zones=[Zone(id="mud", name="<b>Mud", corners=square(12, 1, 15, 4), slow=True)])
    canvas = show(gm_state(scene))
    canvas.set_tool(Clicks())
    click_at(canvas, (3.9, 6.6), (10.1, 7), (13, 2))
    drag(canvas, (13, 2), (15, 2))
    hero = next(who for who, circle in scene.circles.items() if circle.centre == (3.75, 6.75))
    assert canvas.tool == [
        (hero, "", "", (3.75, 6.75)),
        ("", "door", "", (9.75, 6.75)),
        ("", "", "mud", (12.75, 2.25)),
    ]
    assert canvas.tip_at(canvas.pixel_of((13, 2))) == "<b>Mud\nSlow going"


def test_measuring_snaps_adds_legs_and_does_not_pan(show):
    canvas = show(gm_state(two_rooms()))
    canvas.set_tool(Measure())
    drag(canvas, (3.9, 6.6), (8.1, 12.9))
    assert (canvas.tool.overlays()[0].label, canvas.camera.box) == ("7.5 m", EDGES)
    click_at(canvas, (11.3, 12.7), keys=Qt.KeyboardModifier.ShiftModifier)
    assert canvas.tool.overlays()[0].label == "10.5 m"
    QTest.keyClick(canvas, Qt.Key.Key_Escape)
    assert canvas.tool.overlays() == ()
    drag(canvas, (15, 10), (13, 10), Qt.MouseButton.MiddleButton)
    assert canvas.camera.centre == (12, 7.5)


def test_zooming_is_rough_at_once_and_sharp_after_a_pause(show, qtbot):
    state = gm_state(two_rooms())
    canvas = show(state)
    before = on_screen(canvas)
    canvas.zoom(2)
    sharp = show(state)
    sharp.look_through(replace(sharp.camera, scale=64))
    wanted = on_screen(sharp)
    sharp.close()
    assert on_screen(canvas) != before
    qtbot.waitUntil(lambda: largest_difference(on_screen(canvas), wanted) < 24)
